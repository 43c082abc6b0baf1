"""Published standings after some round, and what is entered after them."""

import itertools
import json

import pytest

from engine import Decision, Game, Plan, Results, SetResult, Standing, evaluate, needs, odds, outlook, play
from engine.cli import main
from engine.errors import InputError
from engine.importing.merging.merge import merge
from engine.rules.loader import load_rules
from engine.rules.own import own_rules
from engine.words import ANY_PLACE
from tests.scoresheet import games
from tests.stages.reports import varied

TUESDAY = load_rules("titled-tuesday")


def table(text, after=None, first=1):
    rows = (each.split() for each in text.split(","))
    return [Standing(rank, name, float(score), after_round=after) for rank, (name, score) in enumerate(rows, first)]


def stage_of(*facts, rules=TUESDAY):
    return evaluate(rules, Results.of(*facts)).stage()


def shown(stage):
    return ", ".join(f"{row.place_text} {row.player} {float(row.points):g}" for row in stage.rows)


def kinds(stage):
    return [doubt.kind for doubt in stage.doubts if doubt.moves_places]


SIX, EIGHT = table("A 6, B 6, C 5.5, D 5", 6), table("B 7.5, E 7, A 7, C 6.5", 8)
TEN = table("A 9.5, B 8.5, C 8.5, D 8, E 7.5, F 7.5, G 7", 10)
BOARDS = [Game("A", "B", "*", 11), Game("C", "D", "*", 11), Game("E", "X", "*", 11)]


def test_a_table_before_the_last_round_is_not_final_and_settles_nothing():
    report = evaluate(TUESDAY, Results.of(*SIX))
    assert (report.stage().progress, report.stage().final, kinds(report.stage())) == ("After round 6 of 11", False, [])
    assert not any(prize.settled for prize in report.prizes())
    assert {bounds.first for bounds in outlook(report).players.values()} == {"open"}


@pytest.mark.parametrize("tables", [SIX + EIGHT, EIGHT + SIX])
def test_the_latest_table_counts_and_earlier_ones_give_the_race_and_the_places_gained(tables):
    stage = stage_of(*tables)
    assert (shown(stage), [row.status for row in stage.rows]) == ("1 B 7.5, 2 E 7, 3 A 7, 4 C 6.5", [""] * 4)
    assert stage.gained == {"B": 1, "E": None, "A": -2, "C": -1}
    assert stage.race(["A", "E"]).lines == {"A": [(6, 1), (8, 3)], "E": [(8, 2)]}
    assert (stage.rounds_shown, shown(stage.after(6))) == ([6, 8], "1 A 6, 2 B 6, 3 C 5.5, 4 D 5")


def test_pairings_leave_the_table_as_it_is_and_results_add_to_it():
    stage = stage_of(*TEN, *BOARDS)
    assert (shown(stage), stage.progress) == (shown(stage_of(*TEN)), "Round 11 of 11, 3 games in progress")
    results = [game._replace(result="0-1") for game in BOARDS]
    stage = stage_of(*TEN, *results)
    assert shown(stage) == "1= A 9.5, 1= B 9.5, 3 D 9, 4 C 8.5, 5= E 7.5, 5= F 7.5, 7 G 7"
    assert (stage.progress, stage.final) == ("During round 11 of 11", False)


def test_the_next_table_holds_the_games_that_were_entered_before_it():
    last = table("B 9.5, A 9.5, D 9, C 8.5, X 8", 11)
    stage = stage_of(*TEN, BOARDS[0]._replace(result="0-1"), *BOARDS[1:], *last)
    assert (shown(stage), stage.progress) == ("1 B 9.5, 2 A 9.5, 3 D 9, 4 C 8.5, 5 X 8", "Final, as published")


def test_a_table_that_names_no_round_is_not_final_beside_open_pairings():
    stage = stage_of(*(row._replace(after_round=None) for row in TEN), *BOARDS)
    assert (shown(stage), stage.over, kinds(stage)) == (shown(stage_of(*TEN)), False, ["snapshot"])


def test_a_whole_table_with_the_whole_last_round_is_over_but_for_its_ties():
    rules, before = varied("titled-tuesday", rounds=3), table("A 2, B 1, C 1, D 0", 2)
    stage = stage_of(*before, *games(";; A-B 1-0, C-D 1-0"), rules=rules)
    assert (shown(stage), stage.final) == ("1 A 3, 2 C 2, 3 B 1, 4 D 0", True)
    stage = stage_of(*before, *games(";; A-B 0-1, C-D 1-0"), rules=rules)
    assert (stage.progress, kinds(stage)) == ("Provisional", ["snapshot"])


def test_a_table_from_the_middle_of_the_last_round_is_not_final_and_proves_nothing():
    report = evaluate(TUESDAY, Results.of(*table("A 10, B 9", 11), Plan(state="running")))
    assert (report.stage().progress, outlook(report).players) == ("During round 11 of 11", {})
    merged = merge(report.results, Results.of(*table("A 10, B 10", 11), Plan()), TUESDAY).apply()
    assert evaluate(TUESDAY, merged).stage().progress == "Final, as published"


def test_marking_the_top_boards_as_the_end_is_a_doubt():
    assert kinds(stage_of(*TEN, BOARDS[0]._replace(result="1-0"), Decision("final"))) == ["snapshot"]


def test_with_every_game_an_earlier_table_is_checked_at_its_own_round():
    played = games("A-B 1-0, C-D 1-0; A-C 1-0, B-D 1-0; A-D 0-1, B-C 0-1")
    rules = varied("titled-tuesday", rounds=3)
    stage = stage_of(*played, *table("A 2, B 1, C 1, D 0", 2), rules=rules)
    assert (shown(stage), stage.final) == (shown(stage_of(*played, rules=rules)), True)
    assert kinds(stage_of(*played, *table("A 1.5, C 1.5, B 1, D 0", 2), rules=rules)) == ["standings_differ"]


def test_a_table_from_later_than_the_games_takes_over_from_them():
    stage = stage_of(*games("A-B 1-0, C-D 1-0"), *table("C 3, A 2, B 1", 3))
    assert (shown(stage), stage.progress, kinds(stage)) == ("1 C 3, 2 A 2, 3 B 1", "After round 3 of 11", [])


@pytest.mark.parametrize(
    ("tables", "kind"),
    [
        (table("A 7, B 6", 6), "misfit"),
        (SIX + table("A 5, B 5, C 4, D 4", 7), "snapshot"),
        (SIX + table("A 6, B 6, C 5.5, D 5", 7), "snapshot"),
    ],
)
def test_a_table_under_the_wrong_round_is_a_doubt(tables, kind):
    assert kinds(stage_of(*tables)) == [kind]


def test_a_round_robin_has_snapshots_too():
    rows = table("A 2, B 1, C 1, D 0", 2)
    report = evaluate(own_rules("round-robin", Results.of(*rows)), Results.of(*rows, Game("A", "D", "1/2-1/2", 3)))
    assert (report.stage().progress, outlook(report).players["A"].first) == ("During round 3 of 3", "clinched")


def test_bounds_go_by_points_and_hold_in_every_ending():
    report = evaluate(TUESDAY, Results.of(*TEN, *BOARDS))
    proven = outlook(report).players
    assert (proven["A"][:4], proven["D"][:2]) == ((1, 3, "open", "clinched"), (2, ANY_PLACE))
    start, seen = {row.player: row.score for row in TEN}, {name: set() for name in proven}
    for a, c, e, f, g in itertools.product((0, 0.5, 1), repeat=5):
        gains = {"A": a, "B": 1 - a, "C": c, "D": 1 - c, "E": e, "F": f, "G": g}
        ends = {name: start[name] + gain for name, gain in gains.items()}
        for name in proven:
            seen[name] |= {
                1 + sum(end > ends[name] for end in ends.values()),
                sum(end >= ends[name] for end in ends.values()),
            }
    assert {name: min(places) for name, places in seen.items()} == {name: own.best for name, own in proven.items()}
    assert {name: max(seen[name]) for name in "ABC"} == {name: proven[name].worst for name in "ABC"}


def test_the_forecast_says_which_ties_it_cannot_break_and_what_it_assumes():
    report = evaluate(TUESDAY, Results.of(*TEN, *BOARDS))
    chances = odds(report)
    assert "these ties cannot be broken: A, B and C on 9½" in chances.note
    assert "assumed to have had at most 7, and so can reach 8" in chances.note and "drawn by lot" in chances.note
    # Between equals White wins 48.4% and 10.2% are drawn. After a loss A is level with B, and with C if C wins.
    white, draw, black = 0.4835, 0.1017, 0.4148
    assert chances.players[0].first == pytest.approx(white + draw + black * (white / 3 + (1 - white) / 2), abs=0.015)
    assert "A draw with B clinches first place, and A finishes 1st." in needs(report, None, "A", "first")


def test_a_scenario_sets_a_later_game():
    report = evaluate(TUESDAY, Results.of(*SIX, *TEN, *BOARDS))
    tried = play(report, [SetResult("swiss", "A", "B", 11, "1/2-1/2")]).report
    assert (tried.stage().row("A").points, outlook(tried).players["A"].first) == (10, "clinched")


def test_a_table_of_level_players_gives_bounds_and_no_chances():
    report = evaluate(TUESDAY, Results.of(*table("A 2, B 2, C 2", 2)))
    assert outlook(report).players["A"][:2] == (1, ANY_PLACE)
    with pytest.raises(InputError, match="more of the table"):
        odds(report)


@pytest.mark.parametrize(
    ("held", "told", "after", "summary"),
    [
        (SIX, EIGHT, "1 B 7.5, 2 E 7, 3 A 7, 4 C 6.5", "4 new"),
        (SIX, SIX, "1 A 6, 2 B 6, 3 C 5.5, 4 D 5", "nothing new"),
        (SIX, table("B 6, A 6, E 5.5, C 5.5", 6), "1 B 6, 2 A 6, 3 E 5.5, 4 C 5.5", "1 changed"),
        (SIX, table("E 5, F 4", 6, first=5), "1 A 6, 2 B 6, 3 C 5.5, 4 D 5, 5 E 5, 6 F 4", "2 new"),
        (table("A 6, B 6, C 5.5, D 5"), table("B 7.5, E 7, A 7"), "1 B 7.5, 2 E 7, 3 A 7", "1 changed"),
        (table("B 7.5, E 7, A 7"), table("A 6, B 6, C 5.5"), "1 B 7.5, 2 E 7, 3 A 7", "1 conflict"),
        (table("A 6, B 6, C 5.5, D 5"), EIGHT, "1 B 7.5, 2 E 7, 3 A 7, 4 C 6.5", "4 new, 1 changed"),
    ],
)
def test_a_table_is_merged_whole(held, told, after, summary):
    merged = merge(Results.of(*held), Results.of(*told), TUESDAY)
    assert (shown(evaluate(TUESDAY, merged.apply()).stage()), merged.summary) == (after, summary)


def test_where_the_tiebreaks_are_not_known_a_tie_is_a_doubt_until_standings_part_it():
    rules, played = varied("freestyle-friday", rounds=1), games("A-B 1-0, C-D 1-0")
    assert kinds(stage_of(*played, rules=rules)) == ["tie"]
    report = evaluate(rules, Results.of(*played, *table("C 1, A 1, D 0, B 0")))
    assert [(prize.player, prize.amount, prize.settled) for prize in report.prizes()] == [
        ("C", 400, True),
        ("A", 250, True),
        ("D", 150, True),
        ("B", 100, True),
    ]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, rows in (("six", SIX), ("eight", EIGHT), ("ten", TEN)):
        (tmp_path / name).write_text("".join(f"{row.rank}\t{row.player}\t{row.score}\n" for row in rows))
    (tmp_path / "boards").write_text("A - B\nC - D 0-1\n")

    def run(command):
        status = main(command.split())
        said = capsys.readouterr()
        return json.loads(said.out) if "json" in command and not status else (said.out + said.err).strip()

    return run


def test_the_command_line_is_told_the_round(run, store):
    data = run("report titled-tuesday ten boards --after-round 10 --format json")
    assert (data["progress"], data["standings"][1]["player"]) == ("Round 11 of 11, 1 game in progress", "D")
    assert run("odds titled-tuesday ten boards --after-round 10 --format json")["players"][0]["worst_place"] == 2
    id = run("save titled-tuesday six --after-round 6").split()[0]
    assert "conflict" not in run(f"save titled-tuesday eight --after-round 8 --into {id}")
    assert evaluate(TUESDAY, store.load(id).results).stage().progress == "After round 8 of 11"
    assert run("report titled-tuesday eight six --format json")["standings"][0]["points"] == 7.5


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("titled-tuesday ten --after-round 12", "has 11 rounds"),
        ("titled-tuesday ten --after-round 9", "ten, line 1: Nobody can have 9½ points after round 9"),
        ("titled-tuesday boards --after-round 3", "the files hold none"),
        ("bullet-brawl ten --after-round 3", "is neither"),
        ("titled-tuesday ten --rounds 3", "--rounds is for a new swiss"),
    ],
)
def test_a_round_that_cannot_be_is_refused(run, command, said):
    assert said in run(f"report {command}")


def test_a_plain_swiss_is_told_its_rounds_or_says_that_it_guesses(run):
    assert run("report swiss six --after-round 6 --rounds 9 --format json")["progress"] == "After round 6 of 9"
    data = run("report swiss six --after-round 6 --format json")
    assert not data["final"]


def test_a_table_under_too_late_a_round_is_in_doubt_and_moves_when_given_again():
    wrong = Results.of(*SIX, *table("B 8, A 7.5, C 7, D 6", 11))
    assert kinds(evaluate(TUESDAY, wrong).stage()) == ["snapshot"]
    merged = merge(wrong, Results.of(*table("B 8, A 7.5, C 7, D 6", 8)), TUESDAY)
    assert [each.text for each in merged.changed] == ["The standings after round 11 become those after round 8"]
    stage = evaluate(TUESDAY, merged.apply()).stage()
    assert (stage.progress, list(stage.rounds_shown), kinds(stage)) == ("After round 8 of 11", [6, 8], [])
