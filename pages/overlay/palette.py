"""Every colour of a picture, from the two that a streamer chooses. All text is readable on the panel."""

from typing import NamedTuple

_READABLE = 4.5  # WCAG's contrast for body text
_WHITE, _BLACK = "#ffffff", "#000000"


class Palette(NamedTuple):
    panel: str
    accent: str  # as it was chosen, for lines
    strong: str  # the accent, as near as text can have it
    text: str
    muted: str
    gold: str
    up: str
    down: str
    stripe: str
    edge: str


def palette(accent: str, panel: str) -> Palette:
    accent, panel = f"#{accent}", f"#{panel}"
    text, away = sorted((_WHITE, _BLACK), key=lambda each: -contrast(each, panel))
    stripe = _mixed(panel, text, 0.06)
    stripe = stripe if contrast(text, stripe) >= _READABLE else _mixed(panel, away, 0.1)

    def readable(colour: str) -> str:
        nearer = (_mixed(colour, text, step / 20) for step in range(20))
        return next((c for c in nearer if min(contrast(c, panel), contrast(c, stripe)) >= _READABLE + 1), text)

    strong, muted, gold, up, down = map(readable, (accent, _mixed(panel, text, 0.75), "#f5c451", "#5fdc8a", "#ff8f8f"))
    return Palette(panel, accent, strong, text, muted, gold, up, down, stripe, _mixed(panel, text, 0.35))


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (each / 255 for each in bytes.fromhex(colour[1:]))
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _mixed(one: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + share * (end - start)) for start, end in pairs).hex()
