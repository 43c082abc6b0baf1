"""Results as a round robin: its field, its cycles and its playoff."""

import datetime
from collections import Counter
from collections.abc import Sequence

from .. import words
from ..ranking.playoff_games import (
    ExtraGames,
    beyond_the_cycles,
    is_faster,
    is_labelled,
    pair_of,
    plain_scores,
    players_of,
    sort_extra_games,
    usual_time_control,
)
from ..results import Game, Results
from ..rules.own import own_rules
from ..rules.schema import Rules
from ..rules.stages import MOST_CYCLES, RoundRobin
from . import shapes
from .assumptions import Assumptions, Option
from .candidates import Candidate
from .trial import StageTrial, ask_about_armageddon, note_the_playoff


def size_round_robin(results: Results, assumptions: Assumptions, day: datetime.date | None) -> Candidate:
    """Plain round-robin rules for these results. Its failures say why they may be no round robin.

    Raises InputError where the rules cannot hold them, as with a field that is too large.
    """
    games = shapes.games_in(results)
    rules = own_rules("round-robin", results, None, day)
    failures = _failures(results, games, _stage_of(rules))
    if not failures or "cycles" in assumptions.answers:
        rules = _choose_cycles(rules, results, games, assumptions)
        trial = StageTrial(rules, rules.stage().id, results, assumptions)
        ask_about_armageddon(trial, note_the_playoff(trial, trial.supposing()))
    return Candidate(rules, results, failures)


def _stage_of(rules: Rules) -> RoundRobin:
    stage = rules.stage()
    assert isinstance(stage, RoundRobin)
    return stage


def _split(games: Sequence[Game], stage: RoundRobin, cycles: int) -> tuple[list[Game], ExtraGames]:
    main, extra = beyond_the_cycles(games, cycles)
    return main, sort_extra_games(main, extra, plain_scores(main, stage.scoring.by_halves))


def _failures(results: Results, games: Sequence[Game], stage: RoundRobin) -> list[str]:
    if other_system := shapes.said_to_be_another(results, "round_robin"):
        return [other_system]
    if results.plan.system == "round_robin":
        return []
    if not games:
        return [] if _table_adds_up(results, stage) else ["The standings do not add up to a round robin."]
    main, extra = _split(games, stage, stage.cycles)
    next_cycle_begun = not _why_no_further_cycle(games, main, extra, stage.cycles)
    without_playoff = [*main, *extra.unexplained]
    meetings = shapes.meetings_in(without_playoff)
    failures = [
        shapes.only_two_players(games, results),
        shapes.losers_go_out(shapes.meetings_in(games)) if _some_never_meet(main) else "",
        shapes.matches_with_deciders(meetings),
        "" if next_cycle_begun else _pairs_meet_unequally(games, extra.unexplained),
        shapes.paired_as_a_swiss(main, stage.cycles),
        shapes.some_meet_again_and_some_never(meetings),
        _nobody_waits(main),
    ]
    return [failure for failure in failures if failure]


def _table_adds_up(results: Results, stage: RoundRobin) -> bool:
    """Whether standings alone hold all the points of one cycle or more."""
    each_game = float(stage.scoring.win + stage.scoring.loss)
    in_a_cycle = each_game * stage.size * (stage.size - 1) / 2
    return not results.standings or sum(row.score for row in results.standings) % in_a_cycle == 0


def _some_never_meet(games: Sequence[Game]) -> bool:
    field = len(players_of(games))
    return len(set(map(pair_of, games))) < field * (field - 1) // 2


def _pairs_meet_unequally(games: Sequence[Game], unexplained: Sequence[Game]) -> str:
    if len(unexplained) > 1 and shapes.is_most(len(players_of(unexplained)), len(players_of(games))):
        return "Most players meet some opponents more often than others."
    return ""


def _nobody_waits(games: Sequence[Game]) -> str:
    """In an arena, a quick player meets an opponent again while others have yet to meet."""
    if any(game.round for game in games) or not all(game.end_time or game.start_time for game in games):
        return ""
    games_each = Counter(name for game in games for name in game.players)
    most = max(games_each.values(), default=0)
    behind = sum(played < most - 1 for played in games_each.values())
    return "Most players are far behind the busiest." if shapes.is_most(behind, len(games_each)) else ""


def _why_no_further_cycle(games: Sequence[Game], main: Sequence[Game], extra: ExtraGames, cycles: int) -> str:
    """Why the games beyond these cycles cannot be the start of one more. Nothing if they can."""
    beyond = [*extra.playoff, *extra.unexplained]
    usual = usual_time_control(main)
    if not beyond or cycles == MOST_CYCLES:
        return "No pair has played more."
    if any(is_labelled(game) or is_faster(game, usual) for game in beyond):
        return "The further games have another time control."
    if max(Counter(map(pair_of, beyond)).values()) > 1:
        return "Some pairs have played more than one further game."
    seats = {(name, game.round) for game in main if game.round for name in game.players}
    if any((name, game.round) in seats for game in beyond for name in game.players):
        return "The further games are in rounds that their players have played already."
    whites = Counter((pair_of(game), game.white) for game in (*main, *beyond))
    colours_swap = sum(whites[pair_of(game), game.white] <= (cycles + 2) // 2 for game in beyond)
    most_play_on = shapes.is_most(len(players_of(beyond)), len(players_of(games)))
    if not (shapes.is_most(colours_swap, len(beyond)) or most_play_on):
        return "The further games do not swap the colours."
    if _some_never_meet(main) and not all(game.round for game in games):
        return "Some pairs meet again before others have met."
    return ""


def _choose_cycles(rules: Rules, results: Results, games: Sequence[Game], assumptions: Assumptions) -> Rules:
    """Most pairs have met equally often. Games beyond that are a playoff, strays, or the start of another cycle."""
    stage = _stage_of(rules)
    main, extra = _split(games, stage, stage.cycles)
    beyond = [*extra.playoff, *extra.unexplained]
    answer = assumptions.answers.get("cycles")
    is_in_question = not (results.plan.rounds or _why_no_further_cycle(games, main, extra, stage.cycles))
    if answer is None and not is_in_question:
        return rules

    def option(cycles: int, label: str, failures: Sequence[str] = ()) -> Option[Candidate]:
        tried = rules.model_copy(update={"stages": (stage.model_copy(update={"cycles": cycles}),)})
        candidate = StageTrial(tried, stage.id, results, assumptions).supposing(failures)
        return candidate.as_option(str(cycles), label)

    no_playoff = ["The further games are no playoff."] if extra.unexplained else []
    then_a_playoff = ", and then a playoff" if extra.playoff and not no_playoff else ""
    options = [option(stage.cycles, _times(stage.cycles) + then_a_playoff, no_playoff)]
    for cycles in range(1, MOST_CYCLES + 1):
        if cycles != stage.cycles and (cycles == stage.cycles + 1 or str(cycles) == answer):
            options.append(option(cycles, _times(cycles)))
    cause = f"{beyond[0].white} and {beyond[0].black} have met more often than most pairs." if beyond else ""
    return assumptions.choose("cycles", "How often does each pair meet?", options, scope="rules", cause=cause).rules


def _times(cycles: int) -> str:
    return {1: "Once", 2: "Twice"}.get(cycles) or words.sentence(f"{words.number(cycles)} times")
