"""Whether two names are one player."""

from dataclasses import replace
from decimal import Decimal

import pytest

from engine import evaluate, load_rules
from engine.formats.read import read, read_path
from engine.importing.assumptions import Assumptions
from engine.importing.names import same_players, without_assumed_aliases
from engine.importing.pipeline import add_to_event, import_event
from engine.importing.review import review
from engine.results import Entry, Game, MatchScore, Player, Results, Standing
from engine.rules.loader import rules_data

INITIAL = "name:ben_ray/ray,b"


def played(*lines, event="", facts=()):
    """Each line is a round, White, Black and perhaps a result, with bars between them."""
    games = []
    for line in lines:
        round_, white, black, result = [*line.split("|"), "1-0"][:4]
        games.append(Game(white, black, result, int(round_) or None, event=event))
    return Results.of(*games, *facts)


def settled(*parts, **answers):
    """Who is joined to whom, and the status and answer of each assumption."""
    assumptions = Assumptions(answers)
    rows = same_players(parts, assumptions)
    return {row.player: set(row.aliases) for row in rows}, [(each.status, each.answer) for each in assumptions.made]


def imported(results, **answers):
    assumptions = Assumptions(answers)
    rows = same_players([results], assumptions)
    return results + Results(players=rows, assumptions=assumptions.made)


def points(results):
    return {row.player: row.points for row in evaluate(load_rules("titled-tuesday"), results).stage().rows}


@pytest.mark.parametrize("other", ["Ray Ben", "Ben Ray", "BEN RAY", "Ray, Bén"])
def test_order_commas_case_and_accents_make_one_player_under_the_commonest_spelling(other):
    results = played(f"1|{other}|Ada Lee", "2|Ray, Ben|Cai Wu", "3|Ray, Ben|Dee Fox")
    assert settled(results) == ({"Ray, Ben": {other}}, [("checked", "same")])
    assert points(imported(results))["Ray, Ben"] == 3


def test_a_saved_spelling_stays_although_another_is_commoner(store):
    event = store.create("Night", {}, played("1|Ben Ray|Ada Lee"), "Created")
    saved = event.results
    incoming = played("2|Ray, Ben|Cai Wu", "3|Ray, Ben|Dee Fox")
    assumptions = Assumptions()
    rows = same_players([saved, incoming], assumptions)
    assert rows == (Player("Ben Ray", aliases=("Ray, Ben",)),)
    merged = saved + incoming + Results(players=rows, assumptions=assumptions.made)
    saved_again = store.change(event.id, 1, "Merged", merged).results
    assert same_players([without_assumed_aliases(saved_again)], Assumptions()) == rows


@pytest.mark.parametrize("other", ["Hao Wang", "Wang, H"])
@pytest.mark.parametrize(
    "parts",
    [
        lambda other: [played(f"1|Wang, Hao|{other}")],
        lambda other: [Results.of(MatchScore("Wang, Hao", other, Decimal(2), Decimal(0)))],
        lambda other: [played("1|Wang, Hao|Ada Lee", f"1|{other}|Ben Ray")],
        lambda other: [played("1|Wang, Hao|Ada Lee", event="top"), played(f"1|{other}|Ben Ray", event="rest")],
        lambda other: [played("1|Wang, Hao|", f"1|{other}|")],
        lambda other: [Results.of(Standing(1, "Wang, Hao", 2), Standing(2, other, 1))],
        lambda other: [Results.of(Entry("Wang, Hao", seed=1), Entry(other, seed=2))],
        lambda other: [Results.of(Player("Wang, Hao", fide_id="1")), Results.of(Player(other, fide_id="2"))],
    ],
)
def test_names_that_meet_or_share_a_round_or_a_table_or_differ_in_id_are_two(parts, other):
    assert settled(*parts(other)) == ({}, [("checked", "different")])


def test_one_fide_id_is_one_player_whatever_the_names():
    ids = [Player("Lee, Ada", fide_id="7"), Player("Fox, Ada", fide_id="7")]
    results = played("1|Lee, Ada|Ben Ray", "2|Lee, Ada|Cai Wu", "3|Fox, Ada|Eli Orr", facts=ids)
    assert settled(results) == ({"Lee, Ada": {"Fox, Ada"}}, [("checked", "same")])


def test_two_games_in_a_round_against_one_opponent_are_no_sign_of_two_players():
    results = played("1|Ray, Ben|Ada Lee", "1|Ada Lee|Ben Ray")
    assert settled(results)[1] == [("checked", "same")]


@pytest.mark.parametrize(
    "names", [("Lee, Ada", "Ray, Ben", "Wu, Cai", "Fox, Dee"), ("Lee,A", "Ray,B", "Wu,C", "Fox,D")]
)
def test_overlapping_files_give_one_game_under_both_spellings(names):
    ada, ben, cai, dee = names
    first = played("1|Ada Lee|Ben Ray", "1|Cai Wu|Dee Fox", event="first")
    second = played(f"1|{ada}|{ben}", f"1|{cai}|{dee}", f"2|{cai}|{ada}", f"2|{dee}|{ben}", event="second")
    joined, made = settled(first, second)
    assert joined == {ada: {"Ada Lee"}, ben: {"Ben Ray"}, cai: {"Cai Wu"}, dee: {"Dee Fox"}}
    assert made == [("checked", "same")] * 4


def test_a_playoff_that_counts_its_rounds_from_1_again_does_not_part_a_player():
    event = played("1|Lee, Ada|Wu, Cai", "1|Ray, Ben|Fox, Dee", event="main")
    playoff = played("1|Ada Lee|Ben Ray", event="playoff")
    assert settled(event, playoff)[0] == {"Lee, Ada": {"Ada Lee"}, "Ray, Ben": {"Ben Ray"}}


@pytest.mark.parametrize("other", ["Ray,B", "B. Ray", "Ray", "Ben Rey", "Benjamin Ray", "Ben Ray2"])
def test_a_short_form_or_a_near_miss_is_asked_with_the_outcome_of_each_answer(other):
    results = played("1|Ben Ray|Ada Lee", "2|Ben Ray|Cai Wu", f"3|{other}|Dee Fox|1/2-1/2")
    [asked] = imported(results).assumptions
    assert (asked.status, asked.answer) == ("open", "different")
    assert asked.outcome_of("same") == "Together they have 2½"
    assert points(imported(results))["Ben Ray"] == 2
    assert points(imported(results, **{asked.id: "same"}))["Ben Ray"] == 2.5
    assert settled(results, **{asked.id: "different"}) == ({}, [("stated", "different")])


def test_a_near_miss_is_asked_even_where_two_files_give_the_same_game():
    assert settled(played("1|Ben Ray|Ada Lee"), played("1|Ben Rey|Ada Lee")) == ({}, [("open", "different")])


def test_an_initial_that_fits_two_players_joins_one_of_them_at_most():
    results = played("1|Lee, Ada|Ben Ray", "2|Lee, Ann|Cai Wu", "3|Lee, A|Dee Fox")
    assert settled(results)[1] == [("open", "different")] * 2
    joined, made = settled(results, **{"name:lee,a/lee,ada": "same"})
    assert (joined, made) == ({"Lee, Ada": {"Lee, A"}}, [("stated", "same"), ("checked", "different")])


def test_a_file_of_initials_is_one_question():
    first = played("1|Ada Lee|Ben Ray", "1|Cai Wu|Dee Fox")
    second = played("2|Wu,C|Lee,A", "2|Fox,D|Ray,B")
    [asked] = imported(first + second).assumptions
    assert asked.status == "open"
    assert "Ray,B is Ben Ray" in asked.outcome_of("same")
    joined = imported(first + second, **{asked.id: "same"})
    assert points(joined) == {"Cai Wu": 2, "Ada Lee": 1, "Dee Fox": 1, "Ben Ray": 0}
    assert {each.status for each in joined.assumptions} == {"stated"}
    assert settled(first, second, **{asked.id: "different"}) == ({}, [("stated", "different")] * 5)
    assert settled(first, second, **{asked.id: "each"})[1] == [("stated", "each")] + [("open", "different")] * 4


def test_a_faint_likeness_is_asked_only_among_the_leaders():
    leaders = [f"{round_}|{name}|" for name in ("Ada Lee", "Cai Wu", "Dee Fox") for round_ in (1, 2)]
    for result, status in (("0-1", "checked"), ("1-0", "open")):
        results = played(*leaders, "1|Vasyl Ray|Eli Orr", f"2|Vassily Ray|Fay Poe|{result}")
        assert settled(results) == ({}, [(status, "different")])


def test_handles_are_ids_but_first_names_may_be_misspelt():
    assert settled(played("1|knight_rider|pawn99", "2|knight-rider|pawn98", "3|Benjamin|Benjamn1")) == ({}, [])
    assert settled(played("1|Benjamin|Ada", "2|Benjamn|Cai"))[1] == [("open", "different")]


def test_names_that_a_stated_alias_joins_are_not_asked_about():
    results = played("1|Ben Ray|Ada Lee", "2|Ray,B|Cai Wu", facts=[Player("Ben Ray", aliases=("Ray,B",))])
    assert settled(results) == ({}, [])


def test_an_answer_can_be_changed_and_a_stated_alias_stays():
    results = played(
        "1|Ben Ray|Ada Lee", "2|Ray,B|Cai Wu", "3|benny|Dee Fox", facts=[Player("Ben Ray", aliases=("benny",))]
    )
    event = imported(results, **{INITIAL: "same"})
    assert points(event)["Ben Ray"] == 3
    for answer, score in (("different", 2), ("same", 3), ("same", 3)):
        event = imported(replace(without_assumed_aliases(event), assumptions=()), **{INITIAL: answer})
        assert points(event)["Ben Ray"] == score
    assert len(event.players) == 2


def as_csv(name, *rows):
    return read(name, "\n".join(["round;white;black;result", *rows]).encode())


def test_a_comma_does_not_add_a_player_to_a_match():
    games = ["1;Lee, Ada;Ray, Ben;0-1", "2;Ray Ben;Lee, Ada;0-1", "3;Lee, Ada;Ray, Ben;1-0", "4;Ray Ben;Lee, Ada;="]
    event = import_event("knockout", as_csv("cup.csv", *games))
    [match] = evaluate(event.rules, event.results).stage().matches
    assert dict(zip(match.players, match.score, strict=True)) == {"Lee, Ada": 2.5, "Ray, Ben": 1.5}


@pytest.mark.parametrize("names", [("Ada Lee", "Ben Ray", "Cai Wu", "Dee Fox"), ("Lee,A", "Ray,B", "Wu,C", "Fox,D")])
def test_a_file_with_other_spellings_counts_in_a_saved_event_under_the_saved_names(store, names):
    ada, ben, cai, dee = names
    first = import_event(
        "swiss", as_csv("one.csv", "1;Lee, Ada;Ray, Ben;1-0", "1;Wu, Cai;Fox, Dee;1-0"), {"rounds": "3"}
    )
    saved = store.create("Night", rules_data(first.rules), first.results, "Created")
    rows = [f"1;{ada};{ben};1-0", f"1;{cai};{dee};1-0", f"2;{cai};{ada};0-1", f"2;{dee};{ben};="]
    addition = add_to_event(evaluate(first.rules, saved.results), as_csv("two.csv", *rows), {"two.csv": "swiss"})
    rules, results = addition.apply()
    report = evaluate(rules, results)
    expected = {"Lee, Ada": 2, "Wu, Cai": 1, "Ray, Ben": 0.5, "Fox, Dee": 0.5}
    assert {row.player: row.points for row in report.stage().rows} == expected
    assert not report.doubts()
    merged = store.change(saved.id, 1, "Merged", results).results
    assert review(rules, merged).results == merged


def test_ding_liren_is_one_player(real):
    [reading] = read_path(real / "tours/20241125-20241212-wch-2024.pgn.gz")
    assert settled(reading.results) == ({"Ding, Liren": {"Ding Liren"}}, [("checked", "same")])


@pytest.mark.parametrize("files", ["tours/*.gz", "titled-tuesday-2023/*.games.csv", "lichess/swiss-*"])
def test_no_real_event_raises_a_question_about_names(real, files):
    paths = list(real.glob(files))
    assert paths
    for path in paths:
        made = settled(*(reading.results for reading in read_path(path)))[1]
        assert ("open", "different") not in made, path.name


def test_a_year_of_weekly_tables_is_quiet(real):
    weeks = [read_path(path)[0].results for path in real.glob("titled-tuesday-2024/*.json")]
    assert len(weeks) == 106
    assert settled(*weeks) == ({}, [])
