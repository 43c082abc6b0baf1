import datetime
from fractions import Fraction

import pytest

from engine.evaluation import evaluate
from engine.exports.data import report_data
from engine.exports.sheets import standings_in_words
from engine.results import Decision, Entry, Player, Results, Standing
from engine.rules.loader import load_rules
from tests.scoresheet import games
from tests.stages.reports import order, places, points, qualified, ranked, report, said
from tests.stages.standings import finish


def week(number, year=2024):
    return f"{datetime.date(year, 1, 9) + datetime.timedelta(weeks=number)} late"


def season(player, *scores):
    """A score of 0 has no rounds that are known to be played."""
    return [Standing(1, player, s, wins=int(s), draws=int(2 * s) % 2, event=week(at)) for at, s in enumerate(scores)]


def test_the_best_twenty_count():
    stage = ranked("titled-cup", season("A", *[7] * 19, 5, 8, 6.5), season("B", 9))
    assert points(stage)["A"] == 19 * 7 + 8
    assert [row[3].struck for row in stage.breakdown("A").rows] == [False] * 20 + [True] * 2
    assert stage.to_improve("A") == "To improve, A needs a score of 7½ or more."
    assert "next 19 events" in stage.to_improve("B")


def test_nothing_is_needed_of_one_who_has_no_event_to_come():
    last = Standing(1, "B", 9, event="2024-12-31 late")
    for more in (last, Decision("final"), Player("A", status="disqualified")):
        assert ranked("titled-cup", season("A", *[7] * 20), more).breakdown("A").notes == []
    assert ranked("titled-cup", season("A", *[11] * 20)).to_improve("A") == "This cannot improve."
    late = [Standing(1, "A", 9, event=f"2024-12-{day} late") for day in (10, 17)]
    assert "next 2 events" in ranked("titled-cup", late).to_improve("A")


def test_the_latest_of_a_week_s_tables_counts_and_keeps_it_open():
    rows = [Standing(1, "A", after, event="2024-12-31 late", after_round=after) for after in (3, 9)]
    stage = ranked("titled-cup", rows)
    assert (points(stage), stage.over) == ({"A": 9}, False)


def test_highest_scores_then_events_played():
    stage = ranked("titled-cup", season("A", 9, 7, 7), season("B", 9, 8, 6))
    assert (order(stage), stage.why(0)) == (["B", "A"], "Highest scores: 8 to 7 (2nd best)")
    stage = ranked("titled-cup", season("A", *[7] * 20), season("B", *[7] * 20, 6))
    assert (order(stage), stage.rows[0].decided_by) == (["B", "A"], "events_played")


def test_an_event_of_fewer_than_six_rounds_scores_but_is_not_played():
    short = games("B-X 1-0; B-Y 1-0", event=week(30))
    assert places(ranked("titled-cup", season("A", *[7] * 20), season("B", *[7] * 20), short))["B"] == 1
    assert places(ranked("titled-cup", season("A", *[7] * 20), season("B", *[7] * 20), short))["A"] == 1
    assert points(ranked("titled-cup", short))["B"] == 2


def test_where_standings_cannot_show_the_rounds_it_says_so():
    stage = ranked("titled-cup", season("A", *[7] * 20), season("B", *[7] * 20, 2))
    assert places(stage) == {"A": 1, "B": 1}
    assert "events played" in said(stage, "info")


def test_a_least_number_of_events_is_shown_and_breaks_no_tie():
    whole = report("titled-cup", season("A", *[7] * 20), season("B", *[7] * 21, 2), season("C", *[6] * 20, 2))
    assert places(whole.stage()) == {"A": 1, "B": 1, "C": 3}
    sheet = standings_in_words(whole, whole.stage())
    assert [row["Played"] for row in sheet.records()] == ["20", "21+", "20+"]
    assert [row["tiebreaks"]["events_played"] for row in report_data(whole)["standings"]] == [20, None, None]


def test_the_excluded_event_and_other_years_do_not_count():
    names = ("Early Titled Tuesday January 02 2024", "Late Titled Tuesday January 02 2024", week(0, 2023))
    stage = ranked("titled-cup", [Standing(1, "A", score, event=name) for score, name in enumerate(names, 5)])
    assert points(stage) == {"A": 6}
    assert "does not count" in said(stage, "info") and "outside its dates" in said(stage, "info")


def test_a_date_can_be_entered():
    row = Standing(1, "A", 9, event="first")
    assert "no date" in said(ranked("titled-cup", row), "warning")
    assert ranked("titled-cup", row, Decision("date", other="first", value="2024-01-02 early")).rows == []


def test_one_event_given_twice_counts_once():
    rows = [Standing(1, "A", 9, event="2024-03-05 late"), Standing(1, "A", 9, event="Late March 5 2024")]
    assert points(ranked("titled-cup", rows, games("A-B 1-0", event="late-march-05-2024"))) == {"A": 9}


def test_an_alias_joins_a_renamed_account():
    rows = [Standing(1, "Old", 9, event=week(0)), Standing(1, "New", 8, event=week(1))]
    assert points(ranked("titled-cup", rows, Player("New", aliases=("old",)))) == {"New": 17}


@pytest.mark.parametrize("status", ["withdrawn", "disqualified"])
def test_leaving_one_week_costs_no_place_in_the_season(status):
    stage = ranked("titled-cup", season("A", 9, 9), season("B", 5), Entry("A", status=status, event=week(5)))
    assert places(stage) == {"A": 1, "B": 2}


def test_the_five_boards():
    people = [
        Player("Girl", title="WFM", birth_year=2006),
        Player("Boy", woman=False, birth_year=2006),
        Player("Woman", title="GM", woman=True, birth_year=2005),
        Player("Senior", woman=False, birth_year=1974),
        Player("Younger", woman=False, birth_year=1975),
    ]
    whole = report("titled-cup", people, finish("Unknown Boy Woman Girl Younger Senior", event=week(0)))
    boards = {id: order(stage) for id, stage in whole.stages.items() if id != "open"}
    assert boards == {"women": ["Woman", "Girl"], "juniors": ["Boy", "Girl"], "seniors": ["Senior"], "girls": ["Girl"]}
    assert whole.stage("women").rivals_unknown("Woman") == ["Unknown"]


def test_grand_prix_points_go_by_place_in_each_split():
    weeks = [finish(list("ABCDEFGHIJK")[::way], event=day) for way, day in ((1, "2025-12-02"), (-1, "2025-11-25"))]
    whole = report("titled-tuesday-grand-prix-2025", *weeks)
    assert list(points(whole.stage()).values()) == [10, 7, 5, 4, 3, 2, 2, 1, 1, 1]
    assert order(whole.stage("split-1"))[0] == "K"
    assert not said(whole.stage(), "info")


@pytest.mark.parametrize("home", ["main", "leaderboard", ""])
def test_speed_seats_pass_over_the_invited(home):
    rows = finish("A B C D E F G H I", "leaderboard", week(0))
    invited = [Entry(player, home, status="invited") for player in "AC"]
    assert qualified(ranked("speed-championship", rows, invited, stage="leaderboard")) == list("BDEFGH")


def test_a_week_named_with_a_dotted_date_is_dated_as_a_file_is():
    """Read either way round, 05.12.2023 is before the season."""
    rows = Standing(1, "Ada", 11, event="tt-05.12.2023"), Standing(1, "Ben", 9, event="tt-2024-03-05")
    assert [row.player for row in evaluate(load_rules("titled-cup"), Results.of(*rows)).stage().rows] == ["Ben"]


@pytest.mark.parametrize(("name", "counts"), [("05.12.2023", False), ("05-12-2023", False), ("05-12-2024", True)])
def test_a_date_that_is_out_of_the_season_read_either_way_does_not_count(name, counts):
    stage = ranked("titled-cup", season("A", 8), Standing(1, "B", 9, event=f"tt-{name}"))
    assert order(stage) == ["B", "A"][not counts :]


def test_one_weeks_games_under_two_names_add_up():
    first, second = games("A-B 1-0; A-C 1-0")
    stage = ranked("titled-cup", first._replace(event=week(0)), second._replace(event=f"{week(0)} (1)"))
    assert points(stage)["A"] == 2


def test_a_published_rank_that_two_share_divides_its_points():
    """First and second are worth 10 and 7, and third 5."""
    rows = [Standing(rank, name, 9, event="2025-12-02") for rank, name in ((1, "A"), (1, "B"), (3, "C"))]
    assert points(ranked("titled-tuesday-grand-prix-2025", rows)) == {
        "A": Fraction(17, 2),
        "B": Fraction(17, 2),
        "C": 5,
    }
