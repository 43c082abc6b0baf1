"""A link for a phone's camera."""

import segno
from markupsafe import Markup

from .markup import tag


def qr_code(link: str) -> Markup:
    picture = segno.make(link, micro=False).svg_data_uri(light="#fff", scale=8, border=3)
    return tag("img.ct-qr", src=picture, alt=f"QR code of {link}")
