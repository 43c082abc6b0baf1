"""The championships: qualifiers of one kind or another, then a bracket."""

from collections.abc import Callable

from engine.results import Decision, Entry, Game

from .arena import play_arena
from .bracket import ends, from_below, play_matches
from .event import Event
from .group import play_group
from .match import Sitting
from .moves import add_moves
from .rush import play_royale
from .swiss import play_swiss
from .weekly import play_season

_TEAMS = (
    *("Paper Rooks", "Tin Knights", "Soggy Gambits", "Polite Skewers"),
    *("Sleepy Bishops", "Doubled Prawns", "Bouncy Castles", "Tuning Forks"),
)
#: What each group's scores must show, from the top down.
_GROUPS: dict[str, Callable[[list[int]], bool]] = {
    "u13-group-a": lambda top: top[0] > top[1] == top[3] > top[4],
    "u13-group-b": lambda top: top[0] > top[1] > top[2] == top[3],
    "u16-group-a": lambda top: top[0] > top[1] == top[2] > top[3],
    "u16-group-b": lambda top: top[0] == top[1] > top[2],
}


def puzzles(event: Event) -> None:
    rounds = ((1, 24), (1, 16), (2, 10), (2, 6), (2, 0))
    play_royale(event, "royale", event.field(40, 2700, 130), rounds[:3] if event.midway else rounds)
    if not event.midway:
        event.begin("2024-01-12 17:00")
        play_matches(event, "knockout", {"W1-2": ends("puzzles solved"), "L2-1": ends("game score")})


def bullet(event: Event) -> None:
    invited, field = event.field(12, 3130, 60), event.field(22, 2900, 130)
    event.enter("main", invited)
    event.begin("2024-05-24 16:00")
    for number in (1, 2):
        play_arena(event, f"arena-{number}", field)
        play_matches(event, f"knockout-{number}", {"W1-2": ends("sudden death")})
        through = event.qualified(f"knockout-{number}")
        field = [player for player in field if player not in through]
    event.begin("2024-06-10 16:00")
    wishes = {"W2-2": ends("by two in overtime"), "L4-1": ends("10 overtime games"), "GF": from_below}
    if due := play_matches(event, "main", wishes, until="W4-1" if event.midway else ""):
        *played, going = Sitting(event, event.rules.stage("main"), due).games[:15]
        event.facts += [*played, going._replace(result="*", end_time=None)]


def _streamers(event: Event, field: list[str]) -> None:
    for at, player in enumerate(field):
        event.people[player] = event.people[player]._replace(streamer=at % 4 == 1)


def hyperbullet(event: Event) -> None:
    field = event.field(36, 2850, 140)
    _streamers(event, field)
    event.begin("2024-05-30 15:00")
    for number in range(1, 9):
        play_arena(event, f"qualifier-{number}", event.dice.sample(field, 12))
        field.remove(*event.qualified(f"qualifier-{number}"))
    event.begin("2024-05-31 16:00")
    if due := play_matches(event, "main", {"W1-2": ends("overtime")}, until="L3-1"):
        sitting = Sitting(event, event.rules.stage("main"), due)
        games = [game for game in sitting.games if (game.end_time or 0) < event.clock + 14 * 60]
        behind, ahead = sorted(due.names, key=lambda player: _wins(games, player))
        event.facts += [*games, Decision("forfeit", "main", behind, ahead, "14", due.meeting)]
        event.clock = sitting.clock
    play_matches(event, "main")


def _wins(games: list[Game], player: str) -> int:
    return sum(game.result == ("1-0" if game.white == player else "0-1") for game in games)


def chess960(event: Event) -> None:
    field = event.field(70, 2600, 150)
    _streamers(event, field)
    for number in range(1, 9):
        event.facts += play_swiss(event, event.dice.sample(field, 32), 9, f"qualifier-{number}")
        field.remove(*event.qualified(f"qualifier-{number}"))
    event.begin("2024-06-21 16:00")
    play_matches(event, "main", {"R2-1": ends("drawing"), "F": lambda match: len(match.games) == 6})
    add_moves(event, "main")


def chesskid(event: Event) -> None:
    event.begin("2024-06-29 17:00")
    for stage, wish in _GROUPS.items():
        field = event.field(6, 2450, 50)
        for player in field:
            born = (2011 if stage.startswith("u13") else 2008) + event.dice.randrange(3)
            event.people[player] = event.people[player]._replace(birth_year=born, agreement=True)
        event.enter(stage, field)
        play_group(event, stage, field, wish, 7 if event.midway else None)
        play_matches(event, stage)
    play_matches(event, "u13-knockout", {"F": ends("tiebreak games")})
    play_matches(event, "u16-knockout", {"F": ends("Armageddon")})
    event.facts.append(Decision("estimate"))


def teams(event: Event) -> None:
    field = event.field(16, 2600, 90)
    for at, team in enumerate(_TEAMS):
        for player in (field[at], field[-1 - at]):
            person = event.people[player]
            event.people[player] = person._replace(team=team, fide_rating=person.rating, rating=None)
        event.strength[team] = (event.strength[field[at]] + event.strength[field[-1 - at]]) // 2
    event.facts += [Entry(team, status="invited") for team in _TEAMS]
    event.begin("2024-02-21 17:00")
    play_matches(event, "main", {"F": ends("Armageddon")})


def speed(event: Event) -> None:
    invited, field = event.field(9, 3120, 60), event.field(56, 2880, 110)
    event.enter("main", invited)
    play_season(event, [*invited[:3], *field], "2024-01-09", range(0, 25, 2), "leaderboard")
    through = event.qualified("leaderboard")
    event.facts += play_swiss(event, [player for player in field if player not in through], 11, "swiss")
    event.begin("2024-06-28 16:00")
    play_matches(event, "knockout", {"W2-1": ends("Armageddon")})
    event.begin("2024-07-25 16:00")
    play_matches(event, "main", {"R2-2": ends("tiebreak games"), "R3-2": ends("Armageddon")})
    event.facts.append(Decision("estimate"))


def speed_2025(event: Event) -> None:
    event.enter("main", event.field(16, 3100, 70), invited=False)
    play_matches(event, "main", scores=True)
