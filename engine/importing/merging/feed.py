"""What is known of a followed source, beyond what it says now."""

from collections.abc import Container
from typing import NamedTuple

from ...results import Results


class FeedHistory(NamedTuple):
    """A source may correct itself. What was corrected or removed in the event since it last spoke stays that way."""

    earlier: Results  # what it said before
    whole_rounds: Container[int | None] | None = None  # of a service: the rounds of which it lists every game
    may_be_cut: bool = False  # of a file: its last game may be half written
