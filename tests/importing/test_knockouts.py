"""Knockouts from their results alone."""

from itertools import combinations
from random import Random

import pytest

from engine.importing.knockout import size_double_elimination, size_knockout
from engine.results import Entry, Game
from engine.rules.loader import rules_data, rules_from
from tests.brackets.generated import (
    double_elimination,
    games_of,
    imported,
    knockout,
    match,
    reversed_at,
    winners_of,
    won_match,
)
from tests.stages.reports import places, ranked, said

SEMIFINALS = [*match("Ada", "Dee", "WW", 1), *match("Ben", "Cai", "WW", 1)]


def is_right(sizer, facts, expected):
    candidate, _, stage = imported(sizer, facts)
    assert (places(stage), stage.final, candidate.failures) == (expected, True, ())
    assert len(stage.games) == sum(isinstance(fact, Game) for fact in facts)
    assert rules_from(rules_data(candidate.rules)) == candidate.rules
    return stage


@pytest.mark.parametrize("seed", range(12))
def test_any_field_with_any_lengths(seed):
    dice = Random(seed)
    players, lengths = dice.randint(3, 40), dice.choice([(1,), (2,), (4,), (1, 2), (2, 2, 4), (2, 4, 6)])
    matches, expected = knockout(seed, players, lengths, third_place=seed % 2)
    is_right(size_knockout, games_of(matches), expected)
    is_right(size_knockout, games_of(matches, rounds=False), expected)
    matches, expected = knockout(seed, players, lengths, byes_first=False)
    is_right(size_knockout, games_of(matches), expected)


def test_512_players():
    matches, expected = knockout(0, 512, (1,))
    is_right(size_knockout, games_of(matches), expected)


def test_rounds_may_be_numbered_straight_through():
    matches, expected = knockout(3, 13)
    games = [game._replace(round=20 * game.round + game.subround, subround=None) for game in games_of(matches)]
    is_right(size_knockout, games, expected)


def test_a_first_round_of_130_leaves_65():
    candidate, made, stage = imported(size_knockout, [Game(f"W{n}", f"L{n}", "1-0", 1) for n in range(65)])
    assert (candidate.failures, made) == ((), {})
    assert places(stage) == {f"W{n}": None for n in range(65)} | {f"L{n}": 66 for n in range(65)}


@pytest.mark.parametrize("round", [1, 2, 3])
def test_a_forfeited_match_may_be_left_out(round):
    matches, expected = knockout(5, 16)
    forfeited = next(each for each in matches if each[0] == round)
    _, _, stage = imported(size_knockout, games_of([each for each in matches if each is not forfeited]))
    named = {player: place for player, place in expected.items() if round > 1 or player != forfeited[2]}
    assert (places(stage), stage.final) == (named, True)


def test_a_longer_final_is_not_cut_short():
    stage = is_right(
        size_knockout, [*SEMIFINALS, *match("Ada", "Ben", "LLWWWW", 2)], {"Ada": 1, "Ben": 2, "Cai": 3, "Dee": 3}
    )
    assert stage.matches[-1].summary == "Ada won 4–2."


@pytest.mark.parametrize("final", ["W", "WL", "==W", "LLW", "LLWWW"])
def test_a_final_that_is_cut_off_is_not_final(final):
    candidate, _, stage = imported(size_knockout, [*SEMIFINALS, *match("Ada", "Ben", final, 2)])
    assert (stage.final, candidate.failures) == (False, ())


@pytest.mark.parametrize("seed", range(6))
def test_a_half_played_knockout_passes(seed):
    matches, expected = knockout(seed, 16, (2, 4))
    games = games_of(matches)
    candidate, _, stage = imported(size_knockout, games[: len(games) * 3 // 4])
    assert (candidate.failures, stage.final, said(stage, "error")) == ((), False, "")
    assert all(place in (None, expected[player]) for player, place in places(stage).items())


@pytest.mark.parametrize(
    ("results", "how"), [("WL=", "by drawing the Armageddon with Black"), ("WL", "in a tiebreak that the results")]
)
def test_a_level_match_goes_to_whoever_plays_on(results, how):
    games = [*match("Dee", "Ada", results, 1), *match("Ben", "Cai", "WW", 1), *match("Ada", "Ben", "W=", 2)]
    stage = is_right(size_knockout, games, {"Ada": 1, "Ben": 2, "Cai": 3, "Dee": 3})
    assert how in stage.draw.path("Dee")[0].summary


def test_an_earlier_armageddon_shows_how_a_level_final_ends():
    games = [*match("Dee", "Ada", "WL=", 1), *match("Ben", "Cai", "WW", 1), *match("Ada", "Ben", "===", 2)]
    is_right(size_knockout, games, {"Ben": 1, "Ada": 2, "Cai": 3, "Dee": 3})


def test_matches_of_no_one_length_are_asked_about():
    games = [*match("A", "H", "WLW==W=LW", 1), *match("B", "G", "WW=LW", 1), *match("C", "F", "W=L=W==", 1)]
    games += [*match("D", "E", "W==", 1), *match("A", "D", "W==", 2), *match("B", "C", "=W=W=", 2)]
    _, made, stage = imported(size_knockout, games)
    assert (made["last_matches"].status, places(stage)["D"]) == ("open", 3)
    assert places(imported(size_knockout, games, last_matches="more")[2])["D"] is None


def test_seeds_are_followed():
    seeds = [Entry(player, seed=seed) for seed, player in enumerate(["Ada", "Ben", "Cai", "Dee"], 1)]
    games = [*SEMIFINALS, *match("Ada", "Ben", "LLWWWW", 2)]
    is_right(size_knockout, [*seeds, *games], {"Ada": 1, "Ben": 2, "Cai": 3, "Dee": 3})


@pytest.mark.parametrize("players", [4, 6, 11, 16, 23])
def test_a_double_elimination_from_its_winners_or_its_games(players):
    truth, dice = double_elimination(players, players), Random(players)
    is_right(size_double_elimination, winners_of(truth), truth.places)
    games = [game for winner, loser, _ in truth.played for game in match(winner, loser, won_match(dice, 2))]
    is_right(size_double_elimination, games, truth.places)
    assert imported(size_knockout, games)[0].failures


def test_a_grand_final_that_the_challenger_wins_may_be_the_end():
    games = [Game(*pair, "1-0") for pair in ("AD", "BC", "CD", "AB", "BC", "BA")]
    _, made, stage = imported(size_double_elimination, games)
    assert (made["grand_final"].status, stage.over) == ("open", False)
    stage = imported(size_double_elimination, games, grand_final="single")[2]
    assert (stage.final, places(stage)) == (True, {"B": 1, "A": 2, "C": 3, "D": 4})


@pytest.mark.parametrize("seed", range(8))
def test_shuffled_results_are_right_or_in_doubt(seed):
    truth = double_elimination(seed, 32)
    scores = winners_of(truth)
    _, _, stage = imported(size_double_elimination, Random(seed).sample(scores, len(scores)))
    assert stage.over and not said(stage, "error")
    assert places(stage) == truth.places if stage.final else "playing order" in said(stage, "warning")


@pytest.mark.slow
@pytest.mark.parametrize("at", [40, 83, 100, 115])
def test_one_reversed_result_is_named(at):
    scores = winners_of(double_elimination(1, 64))
    candidate, _, stage = imported(size_double_elimination, reversed_at(scores, at))
    assert f"Check that {scores[at].player_b} beat {scores[at].player_a} " in candidate.failures[0]
    assert not stage.final


def test_a_slip_is_not_explained_by_another_order():
    games = [*match("Ada", "Ben", "LL", 1), *match("Ada", "Cai", "WW", 2)]
    assert "Ada was knocked out by Ben" in imported(size_knockout, games)[0].failures[0]


def swiss(players, rounds):
    """The top half of each score group meets the next player down, and wins."""
    score, games = dict.fromkeys((f"P{n}" for n in range(players)), 0), []
    for round in range(1, rounds + 1):
        order = sorted(score, key=score.get, reverse=True)
        for white, black in zip(order[::2], order[1::2], strict=True):
            score[white] += 1
            games.append(Game(white, black, "1-0", round))
    return games


@pytest.mark.slow
@pytest.mark.parametrize("sizer", [size_knockout, size_double_elimination])
@pytest.mark.parametrize(
    "games",
    [
        swiss(16, 3),
        swiss(400, 5),
        swiss(800, 9),
        [Game(*pair, "1-0") for pair in combinations("ABCDE", 2)],
        [game for pair in combinations("ABCD", 2) for game in match(*pair, "W=")],
        match("Ada", "Ben", "W=W"),
    ],
)
def test_other_formats_fail(sizer, games):
    assert imported(sizer, games)[0].failures


@pytest.mark.parametrize(("players", "third_place"), [(4, True), (8, False), (8, True), (13, True)])
def test_a_single_elimination_is_no_double_one(players, third_place):
    matches, _ = knockout(1, players, third_place=third_place)
    assert imported(size_double_elimination, games_of(matches))[0].failures


@pytest.mark.parametrize("pinned", ["", "@F"])
def test_under_fixed_rules_late_games_keep_it_from_being_final(pinned):
    rules = rules_data(imported(size_knockout, SEMIFINALS)[0].rules)
    rules["matches"]["match"]["length"] = "fixed"
    final = [game._replace(match=pinned) for game in match("Ada", "Ben", "LLWWWW", 2)]
    stage = ranked(rules_from(rules), SEMIFINALS, final)
    assert (stage.over, stage.final, len(stage.set_aside)) == (True, False, 4)
    assert "4 games between Ada and Ben came after their match had ended" in stage.doubts[0].what
