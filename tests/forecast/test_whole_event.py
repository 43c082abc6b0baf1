"""Forecasts that count all of an event's money: later stages, categories, arenas and seasons."""

import datetime
from dataclasses import replace
from decimal import Decimal
from functools import cache

import pytest

from engine.errors import InputError
from engine.evaluation import evaluate
from engine.forecast.bounds.outlook import outlook
from engine.forecast.forecast import Forecast
from engine.forecast.model import DEFAULT, GameModel
from engine.forecast.needs import needs
from engine.forecast.odds import odds
from engine.forecast.scope import joined
from engine.forecast.scores import score_chances, score_needed, to_pass_the_line, winning_scores
from engine.results import Entry, Game, MatchScore, Player, Results, Standing
from engine.rules.loader import load_rules, rules_data, rules_from
from engine.scenarios.changes import AddGames, AddScore, SetWinner
from engine.scenarios.scenario import play
from sample_data.catalogue import SAMPLES, load
from tests.forecast import events
from tests.scoresheet import sheet

EVEN = GameModel(white_advantage=0, draw_rate=0)
ONE_ROUND = {"format": "swiss", "rounds": 1}
SAMPLE = {sample.id.removeprefix("sample-"): sample for sample in SAMPLES}


def money(found):
    return {each.player: float(each.expected_prize) for each in found.players}


def with_prizes(rules, *tables, **rulings):
    data = rules_data(rules)
    return rules_from(data | {"prizes": [*data.get("prizes", ()), *tables], "rulings": rulings})


def test_a_seat_is_worth_what_the_later_stage_pays():
    rules = with_prizes(events.club(ONE_ROUND, {"3-4": 10}, seats=2), {"stage": "next", "places": [300, 100]})
    found = odds(evaluate(rules, sheet("A-B 1-0, C-D *")), model=EVEN)
    assert money(found) == pytest.approx({"A": 200, "B": 10, "C": 105, "D": 105}, abs=4)
    assert {each.paid_place for each in found.players} == {1}
    assert {each.prize for each in found.outlook.players.values()} == {"clinched"}


def test_a_later_stage_that_is_not_a_bracket_makes_the_money_unknown():
    data = rules_data(events.club(ONE_ROUND, {"3-4": 10}, seats=2))
    data["stages"][1] = {"id": "next", "format": "round_robin", "size": 2, "entrants": data["stages"][1]["entrants"]}
    found = odds(evaluate(with_prizes(rules_from(data), {"stage": "next", "places": [300]}), sheet("A-B 1-0, C-D *")))
    assert {each.player: each.expected_prize for each in found.players} == {"A": None, "B": 10, "C": None, "D": None}
    assert "unknown" in found.note


def test_every_player_of_a_chesskid_group_is_sure_of_a_prize():
    sample = SAMPLE["chesskid-championship-midway"]
    found = odds(evaluate(load_rules(sample.event), load(sample)), sample.stage, simulations=500, with_swings=False)
    assert [each.paid_place for each in found.players] == [1] * 6
    assert found.by_prospects()[0].expected_prize > 2 * found.by_prospects()[-1].expected_prize


WOMAN = {"id": "woman", "name": "Top woman", "stage": "main", "category": {"woman": True}, "places": [40]}
WOMEN = [Player(name, woman=name in "BC") for name in "ABCD"]


@pytest.mark.parametrize("adds", [True, False])
def test_a_category_prize_is_counted(adds):
    """A has beaten B. If C wins she shares first with A, and else she is level with B."""
    rules = with_prizes(events.club(ONE_ROUND, [100]), WOMAN, category_prizes_add=adds)
    report = evaluate(rules, sheet("A-B 1-0, C-D *", *WOMEN))
    found = odds(report, model=EVEN)
    ends = [evaluate(rules, events.filled(report.results, [halves])) for halves in (0, 2)]
    paid = {name: sum(float(each.winnings(name).value) for each in ends) / 2 for name in "ABCD"}
    assert money(found) == pytest.approx(paid, abs=2)
    assert sum(money(found).values()) == pytest.approx(140, abs=0.1)
    b = next(each for each in found.players if each.player == "B")
    assert (b.paid_place, found.outlook.players["B"].prize) == (0, "open") and found.any_prize["B"] > 0.45


def test_an_unknown_amount_does_not_put_the_champion_last():
    rules = events.club({"format": "bracket", "shape": "single", "size": 4, "match": "two"}, ["?", 50, 20, 20])
    seeds = [Entry(name, seed=seed) for seed, name in enumerate("ABCD", 1)]
    for played, order in ((["AD"], "ABCD"), (["AD", "BC", "BA"], "BACD")):
        report = evaluate(rules, Results.of(*seeds, *(MatchScore(*pair, winner=pair[0]) for pair in played)))
        found = [each.player for each in odds(report).by_prospects()]
        assert found[0] == order[0] and set(found[1:3]) <= set(order[1:]) and found[-1] in "CD"
    assert report.earnings()[0][0] == "B"


@cache
def finished(name):
    return evaluate(load_rules(SAMPLE[name].event), load(SAMPLE[name]))


def caught_in(report, id, share):
    """The results when only some of a stage had been played, and nothing after it."""
    ids = list(report.stages)
    later, cut = ids[ids.index(id) + 1 :], {}
    for kind in ("games", "matches", "standings", "rushes", "bids", "picks", "positions", "entries", "decisions"):
        facts = [(report.rules.stage_named(f.stage) or report.default_stage, f) for f in getattr(report.results, kind)]
        own = [fact for home, fact in facts if home == id]
        if kind == "games" and (last := report.stages[id].last_round):
            own = [game for game in own if game.round <= share * last]
        elif kind in ("games", "matches"):
            own = own[: int(share * len(own))]
        elif kind != "entries":
            own = []
        before = (fact for home, fact in facts if home != id and (home not in later or kind == "entries"))
        cut[kind] = (*before, *own, *(fact for _, fact in facts if getattr(fact, "kind", "") == "estimate"))
    return evaluate(report.rules, replace(report.results, awards=(), **cut))


@pytest.mark.parametrize("share", [0.5, 0.9])
@pytest.mark.parametrize(
    ("name", "stage"),
    [
        ("cct-event", "play-in"),
        ("cct-event", "placement-1"),
        ("cct-event", "placement-3"),
        ("cct-event", "division-3"),
        ("bullet-championship", "arena-2"),
        ("bullet-championship", "knockout-1"),
        ("chess960-championship", "qualifier-8"),
        ("hyperbullet-championship", "qualifier-8"),
        ("chesskid-championship", "u13-group-b"),
        ("speed-championship", "swiss"),
        ("speed-championship", "knockout"),
        ("titled-tuesday-2025", "swiss"),
        ("arena-kings", "arena"),
    ],
)
def test_no_sample_and_no_real_ending_contradicts_a_proof(name, stage, share):
    final = finished(name)
    forecast = Forecast(caught_in(final, stage, share), stage, simulations=100).complete()
    assert not forecast.refusal and not forecast.stage.over
    players, scope = list(forecast.stage.index), joined(final, [stage])
    to_come = [id for id, each in forecast.event.scope.items() if not (each.started or each.stage.entrants)]
    won = forecast.worth(players).aims["prize"].mean(axis=1)
    for player, chance in zip(players, won, strict=True):
        verdict = forecast.proven.players[player].prize if player in forecast.proven.players else "gone"
        if verdict == "gone" and any(player in scope[each].index for each in to_come):
            assert "by entering" in forecast.proven.note
            continue
        prizes = (each for each in final.prizes_of(player) if each.table.basis != "panel" and each.table.stage in scope)
        paid = any(each.amount != 0 for each in prizes)
        assert verdict == "open" or chance == paid == (verdict == "clinched"), player
    assert won.any()


def test_the_later_stages_pay_out_their_whole_fund():
    final = finished("chesskid-championship")
    forecast = Forecast(caught_in(final, "u13-group-b", 0.5), "u13-group-b", simulations=100).complete()
    fund = sum(each.amount for each in final.payouts.paid if each.table.stage.startswith("u13"))
    assert forecast.worth(forecast.winners()).money.sum(axis=0) == pytest.approx(float(fund), abs=0.1)


def test_the_score_needed_is_the_share_of_those_on_it_who_win():
    """On 1 a player always has a share of first. On ½, only if both games are drawn."""
    forecast = Forecast(evaluate(events.club(ONE_ROUND, [100]), sheet("A-B *, C-D *"))).complete()
    draw = DEFAULT.chances(None, None)[1]
    assert dict(score_chances(forecast, "prize")) == pytest.approx({0: 0, 0.5: draw, 1: 1}, abs=0.03)
    assert dict(winning_scores(forecast)) == pytest.approx({1: 1 - draw**2, 0.5: draw**2}, abs=0.005)
    said = score_needed(forecast, "prize", "A")
    assert said.startswith("For A, a final score of ½ wins a prize ")
    assert said.endswith("% of the time and 1 does in every simulation.")


def arena(minutes, *streams):
    """Each stream is two players, how many seconds their games take, their results, and when they stop."""
    games = [
        Game(white, black, events.BY_HALVES[int(results[at % len(results)])], end_time=36_000 + (at + 1) * seconds)
        for white, black, seconds, results, stop in streams
        for at in range(60 * min(minutes, stop) // seconds)
    ]
    return evaluate(load_rules("bullet-brawl"), Results.of(*games))


def test_an_arena_goes_by_pace_and_by_who_is_still_playing():
    """After an hour A leads on 117 and has stopped. C has 100, and E plays at a quarter of the pace."""
    report = arena(60, ("A", "B", 60, "2", 30), ("C", "D", 60, "220", 120), ("E", "F", 240, "220", 120))
    assert [(row.player, row.points) for row in report.stage().rows[:2]] == [("A", 117), ("C", 100)]
    found = odds(report)
    first = {each.player: each.first for each in found.players}
    assert first["C"] > 0.99 and first["E"] == first["A"] == 0
    assert "Estimates" in found.note and "61 minutes left" in found.note
    assert {bounds.first for bounds in found.outlook.players.values()} == {"open"}
    assert "(estimate)" in needs(report, None, "C", "first")[0]


def test_games_added_to_an_arena_use_up_its_time():
    """E has time for 15 more games. With those entered as losses, nothing is left to pass F with."""
    report = arena(60, ("E", "F", 240, "20", 120))
    assert 0.2 < odds(report).players[1].first < 0.5
    after = odds(play(report, [AddGames("arena", "E", "L" * 15)]).report)
    assert {each.player: each.first for each in after.players}["F"] > 0.95


def test_an_arena_that_has_just_begun_has_no_chances():
    with pytest.raises(InputError, match="a tenth of its time"):
        odds(arena(5, ("A", "B", 60, "2", 120)))


def season(*weeks, last=datetime.date(2024, 2, 6)):
    board = {"format": "leaderboard", "best": 3, "first_day": datetime.date(2024, 1, 2), "last_day": last}
    rows = [
        Standing(rank, name, Decimal(score), event=f"Weekly {datetime.date(2024, 1, 2 + 7 * at)}")
        for at, week in enumerate(weeks)
        for rank, (name, score) in enumerate(sorted(week.items(), key=lambda each: -each[1]), 1)
    ]
    return evaluate(events.club(board, (), seats=2), Results.of(*rows))


WEEKS = [{"A": 10, "B": 8}, {"A": 10, "B": 8}, {"A": 10, "B": 8, "C": 9}, {"A": 10, "B": 8, "C": 9}]


def test_a_season_goes_as_its_events_have():
    """C passes B by playing either of the two events left. With no knowledge of C's habit, that is 1 − 2/4 × 3/5."""
    found = odds(season(*WEEKS))
    assert {each.player: each.seat for each in found.players} == pytest.approx({"A": 1, "B": 0.3, "C": 0.7}, abs=0.03)
    assert "2 events left" in found.note


def test_the_score_that_would_change_a_seat_does_change_it():
    report = season(*WEEKS)
    assert list(to_pass_the_line(Forecast(report, simulations=1), "seat")) == [
        "C needs 6½ in one more event to pass B for the last seat, if nobody else improves."
    ]
    after = play(report, [AddScore("main", "C", 6.5)]).report
    assert [each.player for each in after.stage().qualified] == ["A", "C"]
    assert {each.player: each.seat for each in odds(after).players}["C"] == 1


@pytest.mark.parametrize(
    ("report", "cause"), [(season(*WEEKS[:3]), "four events"), (season(*WEEKS, last=None), "dates")]
)
def test_a_season_that_shows_too_little_is_refused(report, cause):
    with pytest.raises(InputError, match=cause):
        odds(report)


def test_a_board_with_nobody_on_it_does_not_take_the_others_prizes_away():
    cup = SAMPLE["titled-cup-midway"]
    report = evaluate(load_rules(cup.event), replace(load(cup), players=()))
    assert not report.stage("juniors").rows
    assert odds(report, simulations=100).players[0].paid_place == 1


def test_a_seat_that_is_sure_of_an_estimated_amount_has_clinched_a_prize():
    final = finished("chesskid-championship")
    playoff = final.stage("u13-group-a").matches[0]
    after = play(
        final, [SetWinner("u13-group-a", playoff.id, *sorted(playoff.names, key=playoff.winner.__eq__))]
    ).report
    assert not after.stage("u13-knockout").over
    assert [each.prize for each in outlook(after, "u13-group-a").players.values()] == ["clinched"] * 6


def test_someone_who_withdraws_without_a_game_takes_no_prize():
    facts = Results.of(Entry("A"), Entry("B", status="withdrawn"))
    assert outlook(evaluate(events.club(ONE_ROUND), facts)).players.keys() == {"A"}
