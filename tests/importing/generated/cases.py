"""One seeded case: an invented event, split into files and respelt. Nothing here uses the engine."""

import random
from typing import NamedTuple

from .events import FORMATS, Event
from .files import CARDS, KINDS, RESPELLINGS, Style, with_a_slip

#: Those that a row for each player can hold.
ONE_GAME_A_ROUND = ("swiss", "round_robin", "double_round_robin")
COMBINATIONS = [
    (format, kind) for format in FORMATS for kind in KINDS if kind not in CARDS or format in ONE_GAME_A_ROUND
]


class Case(NamedTuple):
    event: Event
    files: dict[str, bytes]
    person: dict[str, str]  # for each spelling
    overlaps: bool  # the second file repeats the first
    names_are_plain: bool  # they differ in nothing but order, commas and accents


def make_case(format, kind, seed):
    """Even seeds are finished events."""
    rng = random.Random(f"{format} {kind} {seed}")
    event = FORMATS[format](rng, finished=seed % 2 == 0)
    while kind in CARDS and event.has_playoff:
        event = FORMATS[format](rng, finished=True)
    has_two_files = rng.random() < 0.4
    overlaps = has_two_files and (kind in CARDS or rng.random() < 0.4)
    respell = rng.choice(RESPELLINGS) if rng.random() < 0.5 and (has_two_files or kind not in CARDS) else None
    cut = rng.choice(_places_to_cut(event))

    respelt = {}
    if respell:
        is_everyone = has_two_files and respell is not with_a_slip
        respelt = {name: respell(name) for name in (event.players if is_everyone else [event.games[-1].white])}
    later_games = [_respelt(game, respelt) for game in event.games]
    later_players = [respelt.get(name, name) for name in event.players]
    if has_two_files:
        parts = [(event.games[:cut], event.players), (later_games[0 if overlaps else cut :], later_players)]
    else:
        parts = [(event.games[:cut] + later_games[cut:], event.players)]

    ending, write = KINDS[kind]
    style = Style(time_controls=rng.random() < 0.6, states_rounds=rng.random() < 0.3)
    files = {f"village-part-{number}.{ending}": write(event, *part, style) for number, part in enumerate(parts, 1)}
    person = {name: name for name in event.players} | {spelling: name for name, spelling in respelt.items()}
    return Case(event, files, person, overlaps, respell in (None, *RESPELLINGS[:2]))


def _places_to_cut(event):
    """Between two rounds or, without those, between two pairs' games. With only one round, anywhere."""
    groups = [game.round or frozenset(game[:2]) for game in event.games]
    between = [at for at in range(1, len(groups)) if groups[at] != groups[at - 1]]
    return between or range(1, max(2, len(groups)))


def _respelt(game, respelt):
    return game._replace(white=respelt.get(game.white, game.white), black=respelt.get(game.black, game.black))
