"""Changing an event through the pages."""

from decimal import Decimal

from engine.editing.edits import correct
from engine.facts.references import unnumbered
from engine.results import Entry, Game, MatchScore, Player, Results, Standing
from engine.rules.loader import load_rules, read_rules, rules_data
from pages.shell import library
from tests.pages.driver import checked, markup, press, set_cell, set_result, visit, widget, words
from tests.scoresheet import sheet


def saved(event, results, owner=""):
    return library.store().create("Test", rules_data(load_rules(event)), results, "Made", owner).id


def seeds(*names, stage=""):
    return Results.of(*(Entry(name, stage, seed) for seed, name in enumerate(names, 1)))


def now(id):
    return library.report(id, library.store().revision(id))


def test_a_swiss_from_nothing_with_a_bye_a_correction_and_undo():
    id = saved("titled-tuesday", Results())
    app = visit("results", id)
    app.text_area[0].set_value("Ash\nBirch\nCedar")
    press(app, "Add them")
    widget(app, "selectbox", "White").set_value("Ash").run()
    widget(app, "selectbox", "Black").set_value("Birch").run()
    press(app, "1–0")
    widget(app, "selectbox", "White").set_value("Cedar").run()
    press(app, "Bye, half a point")
    assert [(row.player, row.points) for row in now(id).stage().rows] == [("Ash", 1), ("Cedar", 0.5), ("Birch", 0)]
    assert widget(app, "number_input", "In round").value == 2
    set_result(id, now(id).results.games[0], "0-1")
    assert now(id).stage().rows[0].player == "Birch"
    press(visit("manage", id, tab="History"), "Undo the last change")
    assert now(id).stage().rows[0].player == "Ash"


def test_a_click_on_a_result_that_someone_else_has_just_set_is_refused():
    id = saved("titled-tuesday", sheet("A-B *, C-D *"))
    first, second = (results := now(id).results).games
    library.store().change(id, 1, "Someone else", correct(first, result="1-0")(results))
    assert "Problem" in words(set_result(id, first, "0-1"))
    set_result(id, second, "0-1")
    assert [game.result for game in now(id).results.games] == ["1-0", "0-1"]


def test_a_level_match_asks_for_bids_and_black_wins_a_drawn_armageddon():
    id = saved("cct-event", seeds(*"ACDEFGHB"))
    app = visit("results", id)
    for _ in range(4):
        press(app, "Draw")
    for name, bid in (("A", "11:00"), ("B", "8:00")):
        widget(app, "text_input", f"{name} bids").set_value(bid)
    assert "cannot be above the base time" in words(press(app, "Enter the bids"))
    widget(app, "text_input", "A bids").set_value("7:30")
    assert "B has White" in words(press(app, "Enter the bids"))
    assert "A won 2½–2½ by drawing the Armageddon with Black." in words(press(app, "Draw"))
    press(app, "Clear the match")
    assert unnumbered(now(id).results) == seeds(*"ACDEFGHB")


def test_an_impossible_score_is_refused_before_it_is_saved():
    id = saved("cct-event", seeds(*"ACDEFGHB"))
    app = visit("results", id)
    widget(app, "number_input", "A").set_value(4.0)
    widget(app, "number_input", "B").set_value(0.0)
    assert "impossible" in words(press(app, "Save the score"))
    assert library.store().revision(id) == 1


def test_a_pick_replaces_the_assumed_one():
    id = saved("cct-event", seeds(*"ABCDEFGHIJKLMNO", stage="placement-1"))
    app = visit("results", id, "placement-1")
    widget(app, "selectbox", "F picks").set_value("K")
    press(app, "Enter the pick")
    first = now(id).stage("placement-1").matches[0]
    assert (first.players, first.assumed) == (("F", "K"), False)


def test_a_chess960_position_is_drawn_for_each_pair_of_games():
    id = saved("chess960-championship", seeds("A", "B", "C", "D"))
    app = press(visit("results", id), "Draw a position")
    press(press(press(app, "Draw"), "Draw"), "Draw a position")
    assert [(each.pair, 0 <= each.number < 960) for each in now(id).results.positions] == [(1, True), (2, True)]


def test_a_puzzle_battle_goes_to_the_fewer_strikes():
    id = saved("puzzles-championship", seeds("A", "B"))
    app = visit("results", id)
    for label, value in (("A: solved", 50), ("B: solved", 50), ("A: strikes", 3), ("B: strikes", 2)):
        widget(app, "number_input", label).set_value(value)
    assert "B leads 1–0" in words(press(app, "Add the battle"))


def test_teams_are_typed_with_their_members_and_paired_by_the_panel():
    id = saved("team-battle", Results())
    app = visit("results", id)
    app.text_area[0].set_value("Owls: A, B\nElks: C, D\nBees: E, F\nYaks: G, H")
    press(app, "Add them")
    widget(app, "selectbox", "Owls is paired with").set_value("Yaks")
    press(app, "Enter the pairing")
    assert {match.players for match in now(id).stage().matches[:2]} == {("Owls", "Yaks"), ("Elks", "Bees")}


def test_the_top_woman_is_confirmed_or_changed_and_remembered():
    results = sheet("A-B 1-0, C-D 1-0; A-C 1-0, B-D 1-0; A-D 1-0, B-C 1-0", Player("C", title="WIM"))
    id = saved("titled-tuesday", results)
    app = visit("prizes", id)
    assert "unconfirmed" in words(app)
    assert "unconfirmed" not in words(press(app, "Confirm C"))
    widget(app, "selectbox", "Is a player among the women?").set_value("B")
    press(app, "Yes")
    assert [payout.player for payout in now(id).prizes() if payout.prize == "Top woman"] == ["B"]
    assert Player("B", woman=True) in library.store().recall(sheet("A-B 1-0")).players


def test_an_unknown_amount_is_typed_in_and_the_rest_estimated():
    id = saved("cct-event", Results())
    app = visit("prizes", id, amounts="Division I")
    checked(widget(app, "text_input", "4th").set_value("12 500").run())
    assert [figure.value for figure in now(id).results.figures] == [Decimal(12_500)]
    assert "The prizes add up to the stated fund" in words(press(app, "Estimate the rest from the fund"))


def test_a_withdrawal_is_entered_for_a_player():
    id = saved("titled-tuesday", sheet("A-B 1-0"))
    set_cell(id, "A", "status", "withdrawn")
    assert [row.player for row in now(id).stage().rows] == ["B", "A"]


def test_changing_a_sample_makes_a_copy():
    sample = "sample-titled-tuesday-midway"
    before = library.report(sample, 0).results
    app = set_result(sample, before.games[0], "remove")
    (copy,) = library.store().events()
    assert app.session_state["event"] == copy.id
    assert library.store().load(copy.id).results.games == before.games[1:]


def test_a_view_link_changes_nothing_and_a_visitor_lists_nothing(monkeypatch):
    monkeypatch.setenv("CROSSTABLE_PUBLIC", "1")
    id = saved("titled-tuesday", sheet("A-B *", Player("B", title="WIM")), owner="someone else")
    game = now(id).results.games[0]
    assert "view link" in words(set_result(id, game, "1-0", key="a guess"))
    assert not visit("prizes", id).button
    assert "Saved events" not in words(visit("home"))
    assert library.store().revision(id) == 1
    assert "key" not in set_result(id, game, "1-0", key=library.store().key(id)).query_params
    assert library.store().revision(id) == 2


MIXED = """
id = "village-cup"
name = "Village Cup"
unit = "EUR"
default_stage = "final"
[[stages]]
id = "dash"
format = "arena"
minutes = 20
[[stages]]
id = "group"
format = "round_robin"
size = 3
tiebreaks = ["sonneborn_berger"]
entrants = [{ stage = "dash", places = [1, 3] }]
[[stages]]
id = "final"
format = "bracket"
shape = "single"
size = 2
match = "short"
entrants = [{ stage = "group", places = [1, 2] }]
[matches.short]
phases = [{ kind = "games", games = 2 }, { kind = "first_win" }]
[[prizes]]
stage = "final"
places = [70, 30]
"""


def test_a_new_mix_of_formats_works_on_every_page_from_its_rules_file_alone():
    results = sheet("Ash-Dock 1-0; Ash-Birch 1-0; Birch-Dock 1-0; Cedar-Dock =; Cedar-Ash =", stage="dash")
    results += sheet("Ash-Birch 0-1; Birch-Cedar 1-0; Cedar-Ash 0-1", stage="group")
    results += sheet("Birch-Ash 0-1; Ash-Birch =", stage="final")
    rules = read_rules("village.toml", MIXED.encode())
    id = library.store().create(rules.name, rules_data(rules), results, "Made").id
    expected = {
        "standings": "Final: beat Birch 1½–½",
        "bracket": "From stage to stage",
        "prizes": "1st Ash",
        "what_if": "Pick the winners",
        "results": "Ash won 1½–½",
        "manage": "Add players",
        "stream": "In OBS",
        "rules": "Matches",
        "open": "Village Cup",
    }
    for page, text in expected.items():
        assert text in words(visit(page, id, "final")), page
        for stage in ("dash", "group"):
            assert "Problem" not in words(visit(page, id, stage)), (page, stage)
    assert "€70" in words(visit("standings", id))


def test_a_missed_streaming_condition_passes_the_prize_down_and_can_be_taken_back():
    id = saved("arena-kings", sheet("A-B 1-0"))
    assert "A is unconfirmed" in words(visit("prizes", id))
    click = {"streamer": "A", "conditions-picked": "failed title"}
    assert "A has missed a condition" in words(visit("prizes", id, state=click))
    assert now(id).prizes()[0].player == "B"
    assert "A has met the conditions" in words(press(visit("prizes", id, state=click), "A met them all"))
    assert now(id).prizes()[0].player == "A"


def test_an_empty_stage_leads_to_those_that_feed_it():
    app = press(visit("results", saved("chesskid-championship", Results())), "Under 13 · Group A")
    assert app.session_state["stage"] == "u13-group-a"


def test_an_attempt_without_a_player_is_refused_in_words():
    app = visit("results", saved("puzzles-championship", Results()), "royale")
    assert "Choose or type the player first" in words(press(app, "Add the attempt"))


def test_a_segment_entered_by_hand_goes_on_until_the_next_is_chosen():
    app = visit("results", saved("speed-championship", seeds("A", "B")))
    assert "next: game 2, 5+1" in words(press(app, "A wins"))
    widget(app, "radio", "Segment").set_value("1+1")
    assert "next: game 3, 1+1" in words(press(app, "Draw"))
    assert "A won 1½–½" in words(press(app, "Time is up"))


def test_game_checks_are_counted_by_kind_and_a_click_replays_one():
    games = Game("A", "B", "1-0", 1, moves="1. d4 d5"), Game("C", "D", "1/2-1/2", 1, moves="1. e4 e5 2. Nf3")
    app = visit("manage", saved("titled-tuesday", Results.of(*games)), tab="Checks")
    assert "1 early agreed draw." in words(press(app, "Check the games"))
    app.session_state["findings-picked"] = "0"
    assert widget(checked(app.run()), "slider", "Half-moves played").value == 3
    assert widget(press(app, "Back"), "slider", "Half-moves played").value == 2


def test_a_mistyped_name_is_removed_and_its_seed_goes_to_the_next_one_added():
    id = saved("speed-championship", seeds("A", "Typo", "C", "D") + sheet("A-D 1-0"))
    shown = markup(visit("manage", id, tab="Players"))
    assert [name for name in ("A", "Typo", "C", "D") if f"Remove {name}" in shown] == ["Typo", "C"]
    assert "cannot be removed" in words(set_cell(id, "A", "remove", ""))
    set_cell(id, "Typo", "remove", "")
    app = visit("manage", id, tab="Players")
    app.text_area[0].set_value("B")
    press(app, "Add them")
    assert {entry.player: entry.seed for entry in now(id).results.entries} == {"A": 1, "B": 2, "C": 3, "D": 4}


def test_a_team_of_the_wrong_size_is_refused_and_the_text_kept():
    id = saved("team-battle", Results())
    app = visit("results", id)
    app.text_area[0].set_value("Owls\tA\tB\nElks: C")
    assert "“Elks” has 1" in words(press(app, "Add them"))
    assert (library.store().revision(id), app.text_area[0].value) == (1, "Owls\tA\tB\nElks: C")


def test_a_doubt_over_every_prize_is_said_once():
    results = Results.of(*(Standing(at, name, 12 - at, event="2024-02-06 late") for at, name in enumerate("ABC", 1)))
    results += Results.of(*(Player(name, woman=True) for name in "ABC"))
    assert words(visit("prizes", saved("titled-cup", results), "open")).count("It depends on prize amounts") == 1


def test_a_name_does_not_decide_whether_a_prize_is_still_to_come():
    results = Results.of(
        Entry("Zayets", seed=1, status="ineligible"), Entry("Ada", seed=2), MatchScore("Zayets", "Ada", winner="Zayets")
    )
    id = library.store().create("Final", rules_data(load_rules("speed-championship-2025")), results, "Made").id
    shown = words(visit("prizes", id))
    assert "Not awarded Zayets is not eligible" in shown and "Not awarded yet" not in shown
