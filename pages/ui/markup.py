"""HTML in which text stays text: anything that is not already `Markup` is escaped."""

import re
from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup, escape

ASSETS = Path(__file__).parents[1] / "assets"


Content = str | int | None


def join(parts: Iterable[Content]) -> Markup:
    return Markup().join(escape(part) for part in parts if part is not None)


def tag(element: str, /, *content: Content, **attributes: Content | float) -> Markup:
    """An element. "td.n.tie" is a cell with two classes, and `data_pick` becomes `data-pick`."""
    name, *classes = element.split(".")
    pairs = {"class": " ".join(filter(None, classes)) or None, **attributes}
    shown = "".join(f' {k.replace("_", "-")}="{escape(value)}"' for k, value in pairs.items() if value is not None)
    return Markup(f"<{name}{shown}>" if name in ("input", "img") else f"<{name}{shown}>{join(content)}</{name}>")


def classes(always: str, **wanted: object) -> str:
    """An element or a class, as `tag` takes it, with each of the further classes that is wanted."""
    return ".".join([always, *(name for name, on in wanted.items() if on)])


def badge(text: str, tone: str = "") -> Markup:
    return tag(f"span.ct-badge.{tone}", text)


def titled(name: str, title: str, breaks: bool = True) -> Markup:
    """A name after its chess title, if it has one."""
    return join([tag("span.ct-chess-title", title) if title.isupper() else None, breakable(name) if breaks else name])


def breakable(name: str) -> Markup:
    """A name that a narrow cell can break between its words, even where it has no spaces."""
    return Markup("<wbr>").join(re.split(r"(?<=[a-z_])(?=[A-Z])", name))


def literal(text: str) -> str:
    """Text for a widget's label, which Streamlit reads as Markdown.

    Escapes do not stop it making links, emoji and arrows, so an invisible joiner breaks those up.
    """
    broken = re.sub(r"(?<=[:@])(?=\S)|(?<=\.)(?=[^\s\d])|(?<=[-<>~])(?=[->=])", "\u2060", text)
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", broken)
