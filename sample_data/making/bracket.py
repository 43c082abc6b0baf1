"""Playing a stage's matches, round by round, as the engine says they fall due."""

from collections.abc import Callable, Mapping
from decimal import Decimal

from engine.matches.match import Match
from engine.results import MatchScore, Pick

from .event import Event
from .match import Sitting

Wish = Callable[[Match], bool]


def from_below(match: Match) -> bool:
    """In a grand final, this brings on the reset."""
    return match.winner == match.players[1]


def ends(how: str) -> Wish:
    return lambda match: how in match.how


def play_matches(
    event: Event, stage: str, wishes: Mapping[str, Wish] | None = None, scores: bool = False, until: str = ""
) -> Match | None:
    """Play each match again until it goes as wished, by its id. Stop before the match `until`, and give it back."""
    rules = event.rules.stage(stage)
    while ready := [match for match in event.report(stage).matches if match.ready]:
        wave = [match for match in ready if match.round == ready[0].round] if rules.format == "bracket" else ready[:1]
        if stop := next((match for match in wave if match.id == until), None):
            return stop
        ended = event.clock
        for due in _with_picks(event, stage, wave):
            wish = (wishes or {}).get(due.id, bool)
            while not wish((sitting := Sitting(event, rules, due)).match):
                pass
            event.facts += [_score(sitting.match, event.cell(stage))] if scores else [*sitting.games, *sitting.bids]
            ended = max(ended, sitting.clock)
        event.clock = ended + 600
    return None


def _with_picks(event: Event, stage: str, wave: list[Match]) -> list[Match]:
    """Where opponents are picked, each picker takes one of the two weakest left."""
    if not any(match.assumed for match in wave):
        return wave
    pool = sorted((match.names[1] for match in wave), key=event.strength.__getitem__)
    for match in wave:
        event.facts.append(Pick(match.names[0], pool.pop(event.dice.randrange(min(2, len(pool)))), stage))
    return [match for match in event.report(stage).matches if match.ready and match.round == wave[0].round]


def _score(match: Match, stage: str) -> MatchScore:
    assert match.halves and match.winner
    return MatchScore(*match.names, Decimal(match.halves[0]) / 2, Decimal(match.halves[1]) / 2, match.winner, stage)
