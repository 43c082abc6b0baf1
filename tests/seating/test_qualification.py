"""Stages that feed each other, and who may go on."""

import pytest

from engine.evaluation import evaluate
from engine.results import UNTITLED, Decision, Entry, Player, Standing
from engine.rules.loader import load_rules
from tests.brackets.seeded import favourites, pairs, wins
from tests.scoresheet import games, sheet
from tests.stages.reports import paid, qualified, ranked, report, said
from tests.stages.standings import finish

PRE_SEEDS = [
    *(Entry(str(100 + seed), "division-1", seed) for seed in (1, 2, 3)),
    *(Entry(str(110 + seed), "placement-1", seed) for seed in (2, 3, 4, 5)),
]


def seated(whole, stage):
    return [seat.player for seat in whole.stage(stage).setting.seats]


def numbers(first, last):
    return [str(number) for number in range(first, last + 1)]


def pre_seeds_first(player):
    return int(player) - 1000 * (int(player) > 100)


@pytest.fixture(scope="module")
def placed():
    """A Play-In finished in the order 1 to 75, and Placements won by the favourites."""
    facts = [*PRE_SEEDS, *finish(numbers(1, 75), "play-in")]
    for stage in ("placement-1", "placement-2", "placement-3"):
        facts += favourites("cct-event", stage, facts, better=pre_seeds_first)
    return facts


def test_the_play_in_s_five_bands(placed):
    whole = report("cct-event", placed)
    assert seated(whole, "placement-1") == ["1", *numbers(112, 115), *numbers(2, 11)]
    assert (seated(whole, "placement-2"), seated(whole, "placement-3")) == (numbers(12, 29), numbers(30, 69))
    assert qualified(whole.stage("play-in")) == numbers(1, 69)


def test_the_divisions_are_seeded_from_the_placements(placed):
    whole = report("cct-event", placed)
    assert seated(whole, "division-1") == [*numbers(101, 103), *numbers(112, 115), "1"]
    assert (seated(whole, "division-2"), seated(whole, "division-3")) == (numbers(2, 17), numbers(18, 49))
    assert paid(whole) == dict.fromkeys(numbers(50, 69), 500)


def test_women_and_seniors_go_by_the_highest_placing(placed):
    people = [Player(name, woman=True) for name in ("72", "55", "20", "5")] + [Player("70", birth_year=1974)]
    whole = report(
        "cct-event",
        placed,
        people,
        favourites("cct-event", "division-2", placed),
        favourites("cct-event", "division-3", placed),
    )
    assert paid(whole, "top-woman") == {"5": 500, "20": 300, "55": 200}
    assert paid(whole, "top-senior") == {"70": 500}


def test_the_next_event_is_pre_seeded_by_the_last():
    facts = []
    for stage, first, last in (("division-1", 1, 8), ("division-2", 9, 24), ("division-3", 25, 28)):
        entries = [Entry(name, f"chessable/{stage}", seed) for seed, name in enumerate(numbers(first, last), 1)]
        facts += [*entries, *favourites("cct-tour", f"chessable/{stage}", entries)]
    whole = report("cct-tour", facts, finish("3 60 61", "classic/play-in"))
    assert seated(whole, "classic/division-1")[:3] == ["1", "2", "9"]
    assert seated(whole, "classic/placement-1")[:6] == ["60", "3", "4", "10", "25", "61"]


def test_a_correction_carries_through():
    def main(first_game):
        arena = games(f"{first_game}; C-D 1-0; A-C =; B-D =", stage="qualifier-1")
        return seated(report("hyperbullet-championship", arena), "main")[0]

    assert (main("A-B 1-0, A-B 1-0"), main("A-B 0-1, A-B 0-1")) == ("A", "B")


def test_a_seat_passes_over_someone_who_has_one():
    whole = report("hyperbullet-championship", finish("A B", "qualifier-1"), finish("A C", "qualifier-2"))
    assert seated(whole, "main")[:3] == ["A", "C", None]
    assert "already has a seat" in whole.stage("qualifier-2").barred["A"]


def test_chess960_seeds_go_by_score_then_the_earlier_qualifier():
    scores = (7.5, 8, 7.5, 9, 7, 8, 7, 7)
    rows = [Standing(1, f"Q{n}", score, stage=f"qualifier-{n}") for n, score in enumerate(scores, 1)]
    assert seated(report("chess960-championship", rows), "main") == [f"Q{n}" for n in (4, 2, 6, 1, 3, 5, 7, 8)]


def test_the_bullet_play_ins_join_the_invited():
    facts = [Entry(str(100 + seed), "main", seed, status="invited") for seed in range(1, 13)]
    for number, field in ((1, ["101", *numbers(1, 9)]), (2, numbers(1, 10))):
        facts += finish(field, f"arena-{number}")
        facts += favourites("bullet-championship", f"knockout-{number}", facts)
    whole = report("bullet-championship", facts)
    assert (seated(whole, "knockout-1"), seated(whole, "knockout-2")) == (numbers(1, 8), numbers(3, 10))
    assert seated(whole, "main") == [*numbers(101, 112), *numbers(1, 4)]


def test_a_stage_under_way_seats_nobody():
    whole = report("speed-championship", games("A-B 1-0", stage="swiss"))
    assert not any(seated(whole, "knockout"))
    assert [(each.player, each.settled) for each in whole.stage("swiss").qualified] == [("A", False), ("B", False)]


def test_a_full_tie_for_a_seat_stays_open_until_it_is_decided():
    level = games("A-B 1-0, C-D 1-0", stage="qualifier-1")
    whole = report("hyperbullet-championship", level)
    assert seated(whole, "main")[0] is None and "stays open" in said(whole.stage("qualifier-1"), "warning")
    assert seated(report("hyperbullet-championship", level, Decision("tie", "qualifier-1", "C")), "main")[0] == "C"


def test_a_later_stage_works_alone():
    stage = ranked("speed-championship", wins("1-4 2-3 5-8 6-7 1-2 3-5 4-6 3-4 2-3 1-2"), stage="knockout")
    assert (stage.final, qualified(stage), pairs(stage, "GF")) == (True, ["1"], "1-2")


def test_a_stage_is_named_by_its_id_or_its_title_and_no_other_way():
    assert report("cct-event", finish("A B", "Play-In")).stage("play-in").started
    assert "has no stage “semis”" in report("cct-event", finish("A B", "semis")).notices()[0].text


@pytest.mark.parametrize(
    ("event", "stage", "known", "reason"),
    [
        ("titled-tuesday", "swiss", {"title": UNTITLED}, "holds no title"),
        ("cct-event", "qualifier", {"title": "GM"}, "GM title"),
        ("chesskid-championship", "u13-group-a", {"birth_year": 2010}, "born in 2010"),
        ("chesskid-championship", "u16-group-a", {"birth_year": 2007}, "born in 2007"),
        ("chess960-championship", "qualifier-1", {"chess960_games": 24}, "24 of the 25"),
        ("bullet-brawl", "arena", {"real_name": False}, "real name"),
    ],
)
def test_a_known_fact_bars_a_player_and_an_unknown_one_does_not(event, stage, known, reason):
    whole = report(event, finish("A B C D"), Player("A", **known), stage=stage)
    assert list(whole.stage().barred) == ["A"] and reason in whole.stage().barred["A"]
    assert whole.stage().row("A").place == 1
    assert "A" not in qualified(whole.stage()) and "A" not in paid(whole)


def test_what_results_cannot_settle_is_only_a_caution():
    play_in = ranked("cct-event", finish("A B"), Player("A", title="IM"), stage="play-in")
    assert ("A" in qualified(play_in), play_in.barred, list(play_in.cautions)) == (True, {}, ["A"])
    main = ranked("bullet-championship", wins("A-B"), Player("A", agreement=False))
    assert "agreement" in main.cautions["A"]


def test_pre_seeded_players_take_no_seat_from_the_play_in():
    table = finish(" ".join(["112", "101", *numbers(1, 69)]), "play-in")
    whole = report("cct-event", table, PRE_SEEDS)
    assert seated(whole, "placement-1") == ["1", "112", "113", "114", "115", *numbers(2, 11)]
    assert seated(whole, "placement-3") == numbers(30, 69)


def test_a_full_list_of_seeds_bars_nobody_from_the_play_in():
    seeds = [Entry(str(seed), "placement-1", seed) for seed in range(1, 12)]
    assert report("cct-event", finish(" ".join(numbers(1, 69)), "play-in"), seeds).stage("play-in").barred == {}


def test_two_level_at_the_top_of_a_group_both_go_on_before_their_seeds_are_known():
    pairs = [(one, other) for one in "ABCDEF" for other in "ABCDEF" if one != other]
    results = ("=" if {one, other} == {"A", "B"} else "1-0" if one < other else "0-1" for one, other in pairs)
    played = ";".join(f"{one}-{other} {result}" for (one, other), result in zip(pairs, results, strict=True))
    found = evaluate(load_rules("chesskid-championship"), sheet(played), "u13-group-a")
    assert [each.player for each in found.stage().qualified] == ["A", "B"]
    assert found.stage("u13-knockout").setting.entrants == []
