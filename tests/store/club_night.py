"""A small invented event with every kind of fact. The fixtures hold it, so add to the tests rather than to this."""

from decimal import Decimal

from engine.formats.event_file import write_event
from engine.results import (
    Award,
    Bid,
    Decision,
    Entry,
    Figure,
    Game,
    MatchScore,
    Pick,
    Player,
    Position,
    Results,
    Rush,
    Standing,
)

RULES = {"id": "club-night", "name": "Club night", "stages": [{"id": "swiss", "format": "swiss", "rounds": 2}]}
RESULTS = Results.of(
    Player("Ann", "Ann Örnberg", "WFM", 2210, woman=True, birth_year=2008, streamer=False, aliases=("annie",)),
    Player("<b>x</b>", status="withdrawn"),
    Entry("Ann", "swiss", seed=1, byes=1),
    Game("Ann", "Bob", "1-0", 1, "swiss", 2210, 1980, 1704211200, 1704211500, "180+1", moves="1. e4 e5 2. Qh5"),
    Game("<b>x</b>", "", "1/2-1/2", 1),
    Game("Bob", "![a](b)", "*", 2, match="@final", phase="armageddon"),
    MatchScore("Ann", "Bob", Decimal("2.5"), Decimal("1.5"), "Ann"),
    Standing(1, "Ann", 1.5, 2.25),
    Rush("Ann", 1, 41, average_time=Decimal("4.20")),
    Bid("Ann", "Bob", 545, "black"),
    Pick("Ann", "Bob"),
    Position("Ann", "Bob", 1, 518, (518, 12)),
    Award("best-game", "Bob"),
    Figure("swiss:1", Decimal("100.50")),
    Decision("tie", "swiss", "Ann"),
)


def exported(saved):
    return write_event(saved.name, saved.rules, saved.results)
