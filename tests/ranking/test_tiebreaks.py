"""A tiebreak is one object. These add new ones, as docs/architecture.md says to, and look for them everywhere."""

import csv
import io
from itertools import product

import numpy as np
import pytest

from engine import evaluate, odds, outlook, report_data
from engine.exports.downloads import DOWNLOADS
from engine.forecast.bounds import outlook as bounds
from engine.forecast.open_table import OpenTable
from engine.forecast.ranker import Ranker
from engine.ranking.rank import Wording
from engine.ranking.tiebreaks.base import GameTiebreak
from engine.ranking.tiebreaks.games import GAME_TIEBREAKS
from engine.results import Entry, Player, Results
from engine.rules.loader import rules_data, rules_from
from pages.shell import library
from tests.forecast import events
from tests.forecast.test_bounds import check_every_method
from tests.pages.driver import visit, widget, words
from tests.scoresheet import sheet


class Draws(GameTiebreak):
    """It has only a value, and one that a better result can lower, so nothing may be assumed of it."""

    def value(self, table, player):
        return sum(line.halves % 2 for line in table.lines(player).values() if line.opponent)


#: A and B have 2½, C 2, D 1½, E 1½, F 1, H 1 and G 0.
#: Of A's opponents C, F and D, Cut 2 keeps C's 2. Of B's, who are E, H and G, it keeps E's 1½.
EVENT = "A-C =, B-E =, D-G 1-0, F-H 1-0; A-F 1-0, B-H 1-0, C-D =, E-G 1-0; A-D 1-0, B-G 1-0, C-E 1-0, F-H 0-1"
OPEN = EVENT.replace("F-H 0-1", "F-H *")


@pytest.fixture(autouse=True)
def added():
    new = [Draws("draws", Wording("Draws", "draws", "Games drawn."))]
    GAME_TIEBREAKS.extend(new)
    yield
    del GAME_TIEBREAKS[-len(new) :]


def club(rounds=3, tiebreak="buchholz_cut2"):
    return events.club({"format": "swiss", "rounds": rounds, "tiebreaks": [tiebreak]}, [100])


def test_it_is_in_the_table_the_comparison_and_the_card():
    report = evaluate(club(), sheet(EVENT))
    assert [(row.player, row.decided_by) for row in report.stage().rows[:2]] == [
        ("A", "buchholz_cut2"),
        ("B", "points"),
    ]
    assert (
        report.compare("B", "A")
        == "A is above B on Buchholz Cut 2, 2 to 1½ (the first tiebreak), and that is worth $100."
    )
    card = report.stage().breakdown("A")
    assert [row[5] for row in card.rows] == [("2", False), ("1", True), ("1½", True)]
    assert card.notes == ["Buchholz Cut 2 leaves out 1 and 1½, so 4½ becomes 2."]


def test_it_is_in_the_exports():
    report = evaluate(club(), sheet(EVENT))
    assert [row["tiebreaks"] for row in report_data(report)["standings"][:2]] == [
        {"buchholz_cut2": 2},
        {"buchholz_cut2": 1.5},
    ]
    made = {each.id: each.make(report, "main", "Club") for each in DOWNLOADS}
    rows = list(csv.DictReader(io.StringIO(made["standings-csv"].decode("utf-8-sig"))))
    assert [row["buchholz_cut2"] for row in rows[:2]] == ["2", "1.5"]
    assert b"| Cut 2 |" in made["markdown"] and b"leaving out the two lowest" in made["report-html"]


def test_it_is_on_the_standings_page_and_in_the_editor():
    id = library.store().create("Club", rules_data(club(tiebreak="wins")), sheet(EVENT), "Made").id
    editor = visit("manage", id, tab="Settings")
    assert "Buchholz Cut 2" in widget(editor, "multiselect", "Tiebreaks, in the order that you add them").options
    library.store().change(id, 1, "Changed the rules", rules=rules_data(club()))
    assert "Cut 2: 2 to 1½" in words(visit("standings", id))


@pytest.mark.parametrize("budget", [bounds._BUDGET, 0], ids=["enumerated", "safe"])
def test_it_decides_the_bounds_and_the_odds(budget, monkeypatch):
    """However F-H ends, A keeps at least 2 and B at most 1½. On wins, the two would share first."""
    monkeypatch.setattr(bounds, "_BUDGET", budget)
    report = evaluate(club(), sheet(OPEN))
    assert {name: each.first for name, each in outlook(report).players.items()} == {"A": "clinched"}
    assert [(each.player, each.first, each.expected_prize) for each in odds(report).players] == [("A", 1, 100)]
    assert set(outlook(evaluate(club(tiebreak="wins"), sheet(OPEN))).players) == {"A", "B"}


def with_first(tiebreak, rules, results):
    data = rules_data(rules)
    data["stages"][0]["tiebreaks"] = [tiebreak, *data["stages"][0]["tiebreaks"]]
    return rules_from(data), results


FIDES = ("buchholz_median", "progressive", "koya", "black_games", "opponent_rating", "performance")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tiebreak", "seed"), [*product(["buchholz_cut2", "draws"], range(40)), *product(FIDES, range(12))]
)
def test_the_bounds_and_the_array_ranker_agree_with_evaluate(tiebreak, seed, monkeypatch):
    rules, results = with_first(tiebreak, *events.swiss(seed, 3))
    if tiebreak in FIDES and seed % 4:  # the others keep their unrated players
        names = sorted({name for game in results.games for name in game.players if name})
        results += Results.of(*(Player(name, rating=1500 + 37 * at) for at, name in enumerate(names)))
    report, outcomes = evaluate(rules, results), events.outcomes(results)
    assert sum(each.first for each in odds(report, simulations=50).players) >= 1 - 1e-9
    table = OpenTable(report.stage())
    place = Ranker(table, table.players, range(len(table.games))).rank(np.array(outcomes).T, len(table.players))[0]
    stages = [evaluate(rules, events.filled(results, each)).stage() for each in outcomes]
    assert place.T.tolist() == [[stage.row(player).place for player in table.players] for stage in stages]
    check_every_method(rules, results, monkeypatch)


@pytest.mark.parametrize("tiebreak", ["direct_encounter", "koya"])
@pytest.mark.parametrize("seed", range(12))
def test_so_they_do_in_a_round_robin_under_fides_rules(tiebreak, seed, monkeypatch):
    rules, results = events.round_robin(seed, 3)
    data = rules_data(rules)
    data["stages"][0] |= {"unplayed": "fide-2026", "playoff": None, "break_ties_to": None, "tiebreaks": [tiebreak]}
    rules, outcomes = rules_from(data), events.outcomes(results)
    table = OpenTable(evaluate(rules, results).stage())
    if len(table.games) == len(outcomes[0]):  # unless a withdrawal has annulled one
        place = Ranker(table, table.players, range(len(table.games))).rank(np.array(outcomes).T, len(table.players))[0]
        stages = [evaluate(rules, events.filled(results, each)).stage() for each in outcomes]
        assert place.T.tolist() == [[stage.row(player).place for player in table.players] for stage in stages]
    check_every_method(rules, results, monkeypatch)


@pytest.mark.parametrize("byes_win", [True, False])
@pytest.mark.parametrize("seed", range(20))
def test_the_totals_give_what_each_tiebreak_itself_does(seed, byes_win):
    rules = events.club({"format": "swiss", "rounds": 4}, rulings={"bye_counts_as_win": byes_win})
    table = evaluate(rules, Results(games=events.swiss(seed)[1].games)).stage().table
    quick = {each: read for each in GAME_TIEBREAKS if (read := each.from_totals(table))}
    assert table.at_face_value and len(quick) >= 5
    for tiebreak, read in quick.items():
        assert list(map(read, table.cards)) == [tiebreak.value(table, name) for name in table.cards], tiebreak.id


def test_a_game_lost_to_a_disqualified_player_is_no_unplayed_round():
    """B's missed second round is followed by a game, so under FIDE's 16.3 it stays 0 and does not become a draw."""
    stage = {"format": "swiss", "rounds": 3, "tiebreaks": ["buchholz"], "unplayed": "fide-2024"}
    rules = events.club(stage, rulings={"disqualified_games_count": False})
    played = sheet("A-B 1-0, C-X 1-0; A-C =; A-D 1-0, X-B 1-0", Entry("X", status="disqualified"))
    card = evaluate(rules, played).stage().breakdown("A")
    assert card.rows[0][1:6:4] == ["B", ("0", False)]
