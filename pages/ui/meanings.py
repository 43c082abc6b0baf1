"""Words that explain themselves on a tap. The browser opens these without asking the server."""

from collections.abc import Mapping

from markupsafe import Markup

from engine import words
from engine.ranking.rank import Wording

from .markup import Content, join, tag


class Meanings:
    """The explanations for one part of a page. `group` keeps its ids apart from another part's."""

    def __init__(self, group: str, wordings: Mapping[str, Wording]) -> None:
        self.group, self.wordings = group, wordings

    def term(self, id: str | None, content: Content) -> Content:
        """The words as a button, if they have an explanation."""
        if not content or id not in self.wordings:
            return content
        return tag("button.ct-term", content, popovertarget=f"{self.group}-{id}")

    def mark(self, id: str) -> Markup:
        label = f"What is {self.wordings[id].name}?"
        return tag("button.ct-ask", "?", popovertarget=f"{self.group}-{id}", aria_label=label)

    def notes(self) -> Markup:
        return join(
            tag(
                "div.ct-meaning", tag("b", words.sentence(each.name)), each.meaning, id=f"{self.group}-{id}", popover=""
            )
            for id, each in self.wordings.items()
        )
