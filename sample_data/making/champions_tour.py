"""The Champions Chess Tour: one event game by game, and a season as standings and match scores."""

from engine.results import Award, Decision, Entry

from .bracket import ends, from_below, play_matches
from .event import Event
from .moves import add_moves
from .people import LONG_NAMES
from .swiss import play_swiss, published

_PLACEMENTS = ("placement-1", "placement-2", "placement-3")
_DIVISIONS = ("division-1", "division-2", "division-3")


def _grandmasters(event: Event, size: int) -> list[str]:
    field = event.field(size, 2850, 90)
    for at, player in enumerate(field):
        born = event.dice.randint(1968, 2007)
        event.people[player] = event.people[player]._replace(title="GM", woman=at % 12 == 10, birth_year=born)
    return field


def _qualifier(event: Event, size: int) -> list[str]:
    field = event.field(size, 2560, 90)
    for player in field:
        person = event.people[player]
        title = person.title.replace("GM", "IM")
        event.people[player] = person._replace(title=title, birth_year=event.dice.randint(1980, 2009))
    return field


def _pre_seed(event: Event, leg: str, field: list[str]) -> list[str]:
    """Seat the best seven as the event before would have, and give back the rest."""
    event.enter(f"{leg}division-1", field[:3], invited=False)
    event.facts += [Entry(player, f"{leg}placement-1", seed) for seed, player in enumerate(field[3:7], 2)]
    return field[7:]


def one_event(event: Event) -> None:
    event.begin("2024-02-01 16:00")
    field = _pre_seed(event, "", _grandmasters(event, 88))
    event.facts += play_swiss(event, _qualifier(event, 40), 9, "qualifier")
    event.facts += play_swiss(event, [*field, *event.qualified("qualifier")], 9, "play-in")
    for stage in _PLACEMENTS:
        play_matches(event, stage)
    wishes = {"W1-2": ends("drawing"), "W2-1": ends("in Armageddon"), "GF": from_below, "Reset": ends("Armageddon")}
    play_matches(event, "division-1", wishes)
    play_matches(event, "division-2")
    play_matches(event, "division-3")
    add_moves(event, "division-1")
    best, third = ([row.player for row in event.report(stage).rows] for stage in ("division-1", "division-3"))
    event.facts += [Award("Brilliant move", third[4]), Award("Best game", best[1])]
    event.rename(dict(zip(third[::7], LONG_NAMES, strict=True)))


def season(event: Event) -> None:
    masters, hopefuls = _grandmasters(event, 84), _qualifier(event, 24)
    _pre_seed(event, "chessable/", masters)
    event.facts.append(Decision("estimate"))
    qualified: list[str] = []
    for leg in ("chessable/", "classic/", "crunchlabs/", "generation/"):
        event.facts += published(event, [each for each in hopefuls if each not in qualified], 9, f"{leg}qualifier")
        qualified += event.qualified(f"{leg}qualifier")
        seated = [row.player for stage in ("placement-1", "division-1") for row in event.report(leg + stage).rows]
        field = [player for player in [*masters, *qualified] if player not in seated]
        event.facts += published(event, field, 9, f"{leg}play-in")
        stops = event.midway and leg == "crunchlabs/"
        for stage in (*_PLACEMENTS, *_DIVISIONS):
            play_matches(event, leg + stage, scores=True, until="W3-1" if stops else "")
        if stops:
            return
        best = [row.player for row in event.report(f"{leg}division-1").rows]
        event.facts += [Award(f"{leg}brilliant-move", best[3]), Award(f"{leg}best-game", best[0])]
