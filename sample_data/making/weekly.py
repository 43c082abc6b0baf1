"""The weekly events, and the seasons that are made of them."""

import datetime
from collections.abc import Sequence
from random import Random

from engine.results import Award, Decision, Entry, Game, Standing

from .arena import play_arena
from .close_finish import tighten
from .event import Event
from .swiss import play_swiss, published, standings_of

#: A seed with which the finish is soon tightened, and leaves a prize to the wins or the wins with Black.
_LATE_TIEBREAK = 11


def _open_swiss(event: Event, field: Sequence[str]) -> list[Game]:
    """Eleven rounds as they go online: some join late, many drift away, and a few withdraw."""
    dice, present = event.dice, {}
    for player in field[20:]:
        first = dice.randint(2, 4) if dice.random() < 0.1 else 1
        last = dice.randint(first + 1, 10) if dice.random() < 0.35 else 11
        present[player] = range(first, last + 1)
        if last < 11 and dice.random() < 0.3:
            event.facts.append(Entry(player, status="withdrawn"))
    return play_swiss(event, field, 11, present=present)


def titled_tuesday(event: Event) -> None:
    field = event.field(450, 2590, 210)
    event.dice = Random(_LATE_TIEBREAK)
    games = _open_swiss(event, field)
    tighten(event, games, 5)
    if event.midway:
        last = [game for game in games if game.round == 11 and game.black]
        going = {game for board, game in enumerate(last) if board < 8 or board % 5}
        games = [game._replace(result="*") if game in going else game for game in games]
    event.facts += games


def titled_tuesday_2025(event: Event) -> None:
    field = event.field(160, 2620, 200)
    for player in field:
        event.people[player] = event.people[player]._replace(streamer=event.dice.random() < 0.12)
    games = _open_swiss(event, field)
    games[30] = games[30]._replace(result="+/-" if games[30].result == "1-0" else "-/+")
    event.facts += [*games, Entry(field[8], status="disqualified")]


def reported_swiss(event: Event) -> None:
    """Its tiebreaks are not known, so it comes as the tables that were published after its last rounds."""
    games = play_swiss(event, field := event.field(60, 2620, 200), 11)
    for number in (8, 9, 10, 11):
        rows = standings_of(event, [game for game in games if (game.round or 0) <= number], field)
        event.facts += [row._replace(after_round=number) for row in rows]


def play_season(event: Event, field: Sequence[str], first: str, weeks: range, stage: str, late: bool = True) -> None:
    """The published standings of the Titled Tuesdays that many weeks after the first."""
    keen = {player: event.dice.uniform(0.45, 0.98) for player in field}
    for week in weeks:
        day = datetime.date.fromisoformat(first) + datetime.timedelta(weeks=week)
        here = [player for player in field if event.dice.random() < keen[player]]
        event.facts += published(event, here, 11, stage, f"{day} late" if late else f"{day}")


def titled_cup(event: Event) -> None:
    dice, field = event.dice, event.field(110, 2680, 170)
    for at, player in enumerate(field):
        born = dice.choice((dice.randint(2006, 2011), dice.randint(1976, 2005), dice.randint(1960, 2009)))
        woman = at % 3 == 2 and at > 3
        person = event.people[player]
        title = person.title if woman or not person.title.startswith("W") else "FM"
        event.people[player] = person._replace(title=title, woman=woman, birth_year=born)
    event.facts += published(event, field[::2], 11, name="2024-01-02 early")
    play_season(event, field, "2024-01-02", range(0, 38 if event.midway else 53, 2), "")
    renamed, former = field[1], "FormerlyKnownAsPawn"
    event.people[renamed] = event.people[renamed]._replace(aliases=(former,))
    for at, row in enumerate(event.facts):
        if isinstance(row, Standing) and row.player == renamed and row.event < "2024-04":
            event.facts[at] = row._replace(player=former)
    event.facts.append(Decision("estimate"))


def grand_prix(event: Event) -> None:
    play_season(event, event.field(44, 2900, 90), "2025-09-02", range(39), "", late=False)


def bullet_brawl(event: Event) -> None:
    event.begin("2024-03-02 17:00")
    play_arena(event, "arena", event.field(56, 2700, 200), 70 if event.midway else None)


def arena_kings(event: Event) -> None:
    event.begin("2024-03-06 17:00")
    dice, field = event.dice, event.field(84, 1800, 480, titled=False)
    play_arena(event, "arena", field)
    order = [row.player for row in event.report("arena").rows]
    for place, player in enumerate(order, 1):
        platform = dice.choice(("twitch", "twitch", "youtube", "kick"))
        asked = tuple(each.id for each in event.rules.conditions if platform in (each.platforms or (platform,)))
        person = event.people[player]._replace(woman=None)
        if place in (2, 9):
            person = person._replace(platform=platform, met=tuple(id for id in asked if id != "minutes"))
            person = person._replace(failed=("minutes",))
        elif place % 5 == 0:
            person = person._replace(streamer=False)
        elif place != 7:
            person = person._replace(platform=platform, met=asked)
        event.people[player] = person
    event.facts.append(Award("Staff choice", order[26]))
