"""The one error that bad input raises, and the notices that do not stop anything."""

from typing import Literal, NamedTuple

from .results import Fact

NO_MEMORY = "This machine has run out of memory, and nothing was lost. Try again later, or with a smaller event."


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the cause, and is fit to show to a user."""


class Notice(NamedTuple):
    """Something worth telling the user. An `error` is a fact that cannot fit and was left out of the count."""

    level: Literal["info", "warning", "error"]
    text: str
    fact: Fact | None = None
