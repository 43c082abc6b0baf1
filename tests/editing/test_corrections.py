"""A correction changes the fact that it names, and a match keeps what belongs to it."""

from decimal import Decimal

import pytest

from engine.editing import edits, match_edits
from engine.editing.next_steps import checked_bids, may_reopen, score_refusal
from engine.editing.renaming import likeliest_stage, move_stages, rename_player, stages_in_use
from engine.errors import InputError
from engine.evaluation import evaluate
from engine.facts.references import numbered
from engine.facts.roster import names_in
from engine.importing.merging.placing import misfits
from engine.results import Bid, Decision, Game, Player, Position, Results, Standing
from engine.rules.loader import load_rules
from engine.sources.inputs import read_results
from tests.editing.desk import EIGHT, Desk, seeds
from tests.scoresheet import sheet
from tests.store.club_night import RESULTS


@pytest.fixture
def cct(store):
    """Division I, where a match is four games and then an Armageddon. Ada meets Hal, and Dee meets Eli."""
    return Desk(store, "cct-event", seeds(*EIGHT))


@pytest.fixture
def timed(store):
    """Thirty minutes, and then a lead of two."""
    return Desk(store, "bullet-championship", seeds("Ada", "Ben"))


def bid(desk, one, other, times, meeting=1):
    match = desk.match(one, other, meeting)
    typed = times if match.names[0] == one else times[::-1]
    desk.change(match_edits.set_bids((None, None), checked_bids(desk.stage.stage.id, match, typed, "black")))


def test_of_like_games_the_one_that_is_named_changes_however_it_is_spelt(store):
    draws = (Game(*pair, "1/2-1/2") for pair in (("Ada", "Ben"), ("Ben", "Ada"), ("ada", "Ben")))
    desk = Desk(store, "bullet-brawl", Results.of(*draws))
    desk.change(edits.correct(desk.stage.games[0], result="1-0"))
    assert [game[:3] for game in desk.results.games] == [
        ("Ada", "Ben", "1-0"),
        ("Ben", "Ada", "1/2-1/2"),
        ("ada", "Ben", "1/2-1/2"),
    ]


def test_a_game_that_has_gone_is_not_mistaken_for_its_twin(store):
    desk = Desk(store, "bullet-brawl", Results.of(*[Game("Ada", "Ben", "1-0")] * 3))
    first = desk.stage.games[0]
    desk.change(edits.remove(first))
    with pytest.raises(InputError, match="has been removed"):
        desk.change(edits.correct(first, result="0-1"))
    assert [game.result for game in desk.results.games] == ["1-0", "1-0"]


def test_a_second_editor_corrects_game_1_after_the_first_has_entered_game_4(store, cct):
    cct.click("Ada", "Hal", "=", "=", "=")
    other = Desk(store, cct.rules, id=cct.id)
    cct.click("Ada", "Hal", "Hal")
    other.change(match_edits.correct_game(other.match("Ada", "Hal").games[0].game, "Ada", "1-0"))
    assert [played.halves for played in other.match("Ada", "Hal").games] == [(2, 0), (1, 1), (1, 1), (0, 2)]


def test_a_leaderboard_score_is_corrected_under_any_spelling(store):
    weeks = Standing(1, "Hikaru", 9, event="2024-02-06 early"), Standing(2, "hikaru", 8, event="tt-late-2024-02-06")
    desk = Desk(store, "titled-cup", Results.of(*weeks))
    desk.change(edits.set_week_result(desk.report, Standing(1, "Hikaru", 10, stage="open", event="2024-02-06 late")))
    assert (len(desk.results.standings), desk.stage.rows[0].points) == (2, 19)


def test_one_result_cannot_stand_in_for_a_week_that_was_given_as_games(store):
    desk = Desk(store, "titled-cup", sheet("A-B 1-0", event="2024-02-06 late"))
    with pytest.raises(InputError, match="come from its games"):
        edits.set_week_result(desk.report, Standing(1, "B", 5, event="2024-02-06 late"))


@pytest.mark.parametrize("name", ["cct-crunchlabs-division-1.pgn", "cct-crunchlabs-division-1.games.csv"])
def test_a_corrected_quarterfinal_reopens_and_takes_no_game_of_the_later_match(store, real, name):
    given = read_results(real / "brackets" / name)
    desk, (carlsen, nepo) = Desk(store, "cct-event", given), given.games[4].players
    later = [played.game.ref for played in desk.match(carlsen, nepo, 2).games]
    desk.change(match_edits.correct_game(desk.match(carlsen, nepo).games[2].game, carlsen, "0-1"))
    match = desk.match(carlsen, nepo)
    assert (match.score_for(carlsen), match.winner, match.next.number) == ("2–1", None, 4)
    assert later in [[fact.ref for fact in each.facts] for each in misfits(desk.report, "division-1")]

    assert desk.merge(given).summary == "1 conflict"
    desk.click(carlsen, nepo, "=")
    assert [played.game.ref for played in desk.match(carlsen, nepo, 2).games] == later
    assert desk.stage.final and not misfits(desk.report, "division-1")


@pytest.mark.parametrize("at", range(14))
def test_a_cleared_match_is_the_only_one_that_is_missing_and_can_be_entered_again(store, real, at):
    desk = Desk(store, "cct-event", read_results(real / "brackets/cct-crunchlabs-division-1.pgn"))
    was, places = desk.stage.matches[at], {row.player: row.place for row in desk.stage.rows}
    desk.change(match_edits.clear_match(was))
    assert all(set(each.players) <= {*was.players, None} for each in desk.stage.matches if each.missing)
    for played in was.games:
        match = next(m for m in desk.stage.matches if set(m.players) == set(was.players) and (m.ready or m.missing))
        desk.change(match_edits.play_game("division-1", match, played.game.white, played.game.result))
    assert desk.stage.final and {row.player: row.place for row in desk.stage.rows} == places


def test_a_file_with_that_correction_reads_the_same_way(real):
    given = read_results(*(real / f"brackets/cct-crunchlabs-division-1.{part}.csv" for part in ("games", "players")))
    games = [game._replace(result="0-1") if at == 6 else game for at, game in enumerate(given.games)]
    stage = evaluate(load_rules("cct-event"), Results.of(*games, *given.entries)).stage()
    match = next(each for each in stage.matches if set(each.players) == {"Carlsen", "Nepomniachtchi"})
    assert (match.score_for("Carlsen"), match.winner) == ("2–1", None)


def test_what_no_longer_fits_is_listed_by_match_and_goes_with_its_bids(cct):
    cct.click("Ada", "Hal", "Ada", "Ada", "Ada")
    cct.click("Dee", "Eli", "Dee", "Dee", "Dee")
    cct.click("Ada", "Dee", *"====")
    bid(cct, "Ada", "Dee", ["7:00", "8:00"])
    cct.click("Ada", "Dee", "=")
    cct.change(match_edits.clear_match(cct.match("Dee", "Eli")))
    (misfit,) = misfits(cct.report, "division-1")
    assert [type(fact) for fact in misfit.facts] == [Game] * 5 + [Bid] * 2

    cct.change(edits.remove(*misfit.facts))
    cct.click("Dee", "Eli", "Dee", "Dee", "Dee")
    cct.click("Ada", "Dee", *"====")
    assert (cct.match("Ada", "Dee").auction.tries, cct.problems) == ((), [])


def test_a_cleared_match_takes_its_bids_though_it_no_longer_needed_them(cct):
    cct.click("Ada", "Hal", *"====")
    bid(cct, "Ada", "Hal", ["7:00", "8:00"])
    cct.change(match_edits.correct_game(cct.match("Ada", "Hal").games[3].game, "Hal", "1-0"))
    cct.change(match_edits.clear_match(cct.match("Ada", "Hal")))
    assert not cct.results.bids


def test_bids_of_one_match_never_decide_another(cct):
    """Ada and Hal first meet in the losers bracket, once their quarterfinals have been paired otherwise."""
    cct.change(
        edits.add(
            *(
                Bid(*pair, seconds, "black", meeting=1, match="@L1-1")
                for pair, seconds in ((("Ada", "Hal"), 400), (("Hal", "Ada"), 500))
            )
        )
    )
    cct.click("Ada", "Hal", *"====")
    assert cct.match("Ada", "Hal").next.white is None


def test_a_pairs_second_match_has_its_own_positions(store):
    rules = load_rules("cct-event")
    games = sheet("A-B 1-0, B-A 0-1, A-B 1-0", match="one") + sheet("B-A 1-0", match="two")
    results = seeds("A", "B") + games + Results.of(Position("A", "B", 1, 100), Position("B", "A", 1, 200))
    matches = evaluate(rules, results).stage().matches
    assert [[each.number for each in match.positions] for match in matches[:2]] == [[100], [200]]


def test_a_bid_and_an_armageddons_colours_can_be_changed(cct):
    cct.click("Ada", "Hal", *"====")
    bid(cct, "Ada", "Hal", ["7:00", "8:00"])
    match = cct.match("Ada", "Hal")
    cct.change(match_edits.set_bids(match.auction.tries[-1], checked_bids("", match, ["9:00", "8:00"], "black")))
    assert (len(cct.results.bids), cct.match("Ada", "Hal").next.white) == (2, "Ada")
    cct.click("Ada", "Hal", "=")
    assert cct.match("Ada", "Hal").winner == "Hal"
    cct.change(match_edits.correct_game(cct.match("Ada", "Hal").games[-1].game, "Hal", "1/2-1/2"))
    assert cct.match("Ada", "Hal").winner == "Ada"


def test_one_of_two_like_decisions_is_taken_back(store):
    said = Decision("tie", player="A"), Decision("tie", player="B"), Decision("tie", player="A")
    desk = Desk(store, "titled-tuesday", sheet("A-B =", *said))
    desk.change(edits.remove(desk.stage.setting.facts.decisions[0]))
    assert [row.player for row in desk.stage.rows] == ["B", "A"]


def test_a_score_typed_after_two_games_counts_when_time_is_up(timed):
    timed.click("Ada", "Ben", "Ada", "Ada")
    timed.score("Ada", "Ben", Decimal(6), Decimal(10), running=True)
    assert (timed.match("Ada", "Ben").winner, timed.match("Ada", "Ben").score_for("Ben")) == (None, "10–6")
    timed.change(match_edits.set_clock("main", timed.match("Ada", "Ben"), "final"))
    assert (timed.match("Ada", "Ben").summary, timed.problems) == ("Ben won 10–6 in regulation.", [])


def test_a_score_that_leaves_out_entered_games_is_refused(timed):
    timed.click("Ada", "Ben", "Ada", "Ada")
    assert "already make it 2–0" in score_refusal(timed.match("Ada", "Ben"), (Decimal(1), Decimal(10)), "")


def test_games_go_on_from_a_typed_score_through_overtime_and_time_can_be_taken_back(timed):
    timed.score("Ada", "Ben", Decimal(8), Decimal(8), running=True)
    timed.click("Ada", "Ben", "Ada")
    timed.change(match_edits.set_clock("main", timed.match("Ada", "Ben"), "final"))
    match = timed.match("Ada", "Ben")
    assert (match.score_for("Ada"), match.next[:2], may_reopen(match)) == ("9–8", (18, "Overtime"), True)
    timed.change(match_edits.set_clock("main", match, "running"))
    assert timed.match("Ada", "Ben").next[:2] == (18, "Regulation")
    timed.change(match_edits.set_clock("main", timed.match("Ada", "Ben"), "final"))
    timed.click("Ada", "Ben", "Ada")
    assert timed.match("Ada", "Ben").summary == "Ada won 10–8 by leading by two in overtime."
    assert not may_reopen(timed.match("Ada", "Ben"))


def test_bids_and_an_armageddon_go_on_from_a_typed_score(cct):
    cct.score("Ada", "Hal", Decimal(2), Decimal(2))
    bid(cct, "Ada", "Hal", ["9:00", "8:00"])
    cct.click("Ada", "Hal", "=")
    assert (cct.match("Ada", "Hal").summary, cct.problems) == (
        "Hal won 2½–2½ by drawing the Armageddon with Black.",
        [],
    )


def test_a_typed_score_that_hides_a_drawn_armageddon_names_no_winner(cct):
    cct.score("Ada", "Hal", Decimal("2.5"), Decimal("2.5"))
    assert cct.match("Ada", "Hal").winner is None and "name its winner" in cct.problems[0]


def test_a_corrected_score_moves_the_games_that_follow_it(cct):
    cct.score("Ada", "Hal", Decimal(1), Decimal(0))
    cct.click("Ada", "Hal", "Ada")
    cct.change(edits.correct(cct.match("Ada", "Hal").stated, score_b=Decimal(1)))
    assert cct.match("Ada", "Hal").score_for("Ada") == "2–1"


def test_a_player_is_renamed_in_every_kind_of_fact_and_files_with_the_old_name_still_join(store):
    renamed = rename_player("Ann", " Anna  Berg")(numbered(RESULTS, 1))
    assert "Ann" not in names_in(renamed) and renamed.players[0].aliases == ("annie", "Ann")
    desk = Desk(store, "titled-tuesday", sheet("hikaru-B 1-0; B-Hikaru ="))
    desk.change(rename_player("Hikaru", "GMHikaru"))
    assert desk.merge("round,white,black,result\n1,Hikaru,B,1-0\n3,Hikaru,B,1-0\n").summary == "1 new"
    assert [(row.player, row.points) for row in desk.stage.rows] == [("GMHikaru", 2.5), ("B", 0.5)]


@pytest.mark.parametrize(("new", "cause"), [("b", "B is in this event already"), (" ", "Type the new name")])
def test_a_name_that_is_taken_or_empty_is_refused(new, cause):
    with pytest.raises(InputError, match=cause):
        rename_player("A", new)(sheet("A-B 1-0"))


def test_a_team_is_renamed_with_its_members():
    results = sheet("Owls-Elks 1-0", *(Player(name, team="Owls") for name in "AB"))
    renamed = rename_player("Owls", "Larks", keep_old=False)(results)
    assert renamed == sheet("Larks-Elks 1-0", *(Player(name, team="Larks") for name in "AB"))


def test_an_event_takes_another_type_with_its_results():
    report = evaluate(load_rules("titled-tuesday"), sheet("A-B 1-0; B-A 0-1", stage="swiss"))
    rules = load_rules("bullet-brawl")
    stages = {id: likeliest_stage(report, id, rules) for id in stages_in_use(report)}
    after = evaluate(rules, move_stages(report, stages)(report.results))
    assert (after.stage().rows[0].points, after.strays) == (5, [])
