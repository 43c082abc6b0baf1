"""Which round a table follows and which round pairings are for: checked where that can be done, and else asked."""

from datetime import date

import pytest

from engine import Game, Results, Standing, evaluate
from engine.formats.collector import PASTED
from engine.formats.reading import Reading
from engine.importing.assumptions import Assumptions
from engine.importing.pasted import place_in_rounds
from engine.importing.pipeline import add_to_event, import_event
from engine.importing.stage_choice import suggest_stages
from engine.importing.table_round import ALWAYS_FINAL, FINAL_IF_THEY_FIT
from engine.importing.weeks import set_aside
from engine.rules.loader import load_rules
from engine.rules.own import own_rules
from tests.scoresheet import games

TUESDAY = load_rules("titled-tuesday")
SIX = "A 6, B 6, C 5.5, D 5"
TEN = "A 9.5, B 9, C 8.5, D 8.5, E 8, F 8"
LAST_BOARDS = "A-B *, C-D *"


def table(text, name=PASTED, first=1, after=None):
    rows = (each.split() for each in text.split(","))
    standings = (Standing(rank, who, float(score), after_round=after) for rank, (who, score) in enumerate(rows, first))
    return Reading(name, "standings", Results.of(*standings))


def pairings(text, name="boards"):
    return Reading(name, "games", Results.of(*(game._replace(round=None) for game in games(text))))


class Event:
    """An event that files are added to, with what each addition asked."""

    def __init__(self, rules=TUESDAY):
        self.rules = rules
        self.report = None
        self.asked = []

    def add(self, *readings, **answers):
        if self.report:
            stages = {reading.name: self.rules.stage().id for reading in readings}
            addition = add_to_event(self.report, readings, stages, answers)
            made, results = addition.made, addition.apply().results
        else:
            results = import_event(self.rules, readings, answers).results
            made = results.assumptions
        self.report = evaluate(self.rules, results)
        self.asked = [each for each in made if each.status == "open"]
        return self

    @property
    def stage(self):
        return self.report.stage()

    @property
    def state(self):
        return self.stage.progress, [each.id for each in self.asked]


def before_the_last_round():
    return Event().add(table(TEN, after=10)).add(pairings(LAST_BOARDS))


def test_a_table_that_fits_several_rounds_is_asked_about_with_each_outcome():
    event = Event().add(table(TEN))
    (question,) = event.asked
    assert dict(zip(question.options, question.outcomes, strict=True)) == {
        "10": "A leads with 9½, 1 round to play",
        "final": "A wins with 9½",
        "playing": "A leads with 9½, no prize is settled",
    }
    assert not any(prize.settled for prize in event.report.prizes())


@pytest.mark.parametrize(
    ("answer", "progress"),
    [("10", "After round 10 of 11"), ("final", "Final, as published"), ("playing", "During round 11 of 11")],
)
def test_each_answer_is_followed(answer, progress):
    assert Event().add(table(TEN), table_round=answer).state == (progress, [])


@pytest.mark.parametrize(
    ("pasted", "progress"),
    [
        ("A 7, B 6.5, C 6, D 5", "After round 7 of 11"),
        ("A 7, B 6, C 5.5, D 5", "During round 7 of 11"),
        (SIX, "After round 6 of 11"),
        ("a 6.5, b 6.5, c 6, d 5.5", "After round 7 of 11"),
    ],
)
def test_the_table_before_settles_the_round_and_its_answer_is_not_used_again(pasted, progress):
    assert Event().add(table(SIX), table_round="6").add(table(pasted)).state == (progress, [])


def test_a_round_in_play_is_finished_by_the_next_table():
    event = Event().add(table(SIX, after=6)).add(table("A 7, B 6, C 5.5, D 5"))
    assert event.add(table("A 7, B 7, C 6.5, D 5.5")).state == ("After round 7 of 11", [])


def test_a_few_more_results_may_end_one_round_or_begin_the_next():
    event = Event().add(table("A 6, B 5.5, C 5.5, D 5", after=7)).add(table("B 6.5, A 6, C 5.5, D 5"))
    assert [each.labels[:2] for each in event.asked] == [("After round 7", "During round 8")]


def test_a_question_left_open_lapses_with_the_next_table():
    event = Event().add(table(SIX)).add(table("A 8, B 7, C 7, D 6", after=8))
    assert [doubt.kind for doubt in event.report.doubts()] == []


def test_a_file_is_final_where_only_the_last_round_holds_its_scores_but_a_paste_may_be_live():
    assert Event().add(table("A 10.5, B 9", "top.csv")).state == ("Final, as published", [])
    assert Event().add(table("A 10.5, B 9")).state == ("Provisional", ["table_round"])


@pytest.mark.parametrize(
    ("text", "manual", "asked"),
    [
        (TEN, FINAL_IF_THEY_FIT, []),
        ("A 8, B 7.5", FINAL_IF_THEY_FIT, ["table_round"]),
        ("A 8, B 7.5", ALWAYS_FINAL, []),
    ],
)
def test_a_command_takes_standings_as_final_as_its_manual_says(text, manual, asked):
    event = Event().add(table(text, "top.csv"), **manual)
    assert (event.stage.over, event.stage.final, event.state[1]) == (True, not asked, asked)


@pytest.mark.parametrize(
    ("text", "progress"),
    [
        ("A 1, B 1, C 0, D 0", "After round 1 of 3"),
        ("A 1.5, B 1, C 1, D 0.5", "After round 2 of 3"),
        ("A 2, B 1, C 0, D 0", "During round 2 of 3"),
        ("A 2, B 1.5, C 1.5, D 1", "Final, as published"),
    ],
)
def test_the_total_of_a_round_robin_gives_its_round(text, progress):
    rules = own_rules("round-robin", table("A 3, B 2, C 1, D 0").results)
    assert Event(rules).add(table(text, "group.csv")).state == (progress, [])


def test_the_games_so_far_give_the_round():
    event = Event().add(Reading("games", "games", Results.of(*games("A-B 1-0, C-D 1-0; A-C 1-0, B-D 1-0"))))
    assert event.add(table("A 3, C 2, B 1, D 0")).state == ("After round 3 of 11", [])


def test_a_batch_is_asked_about_once():
    batch = table("A 8, B 7.5, C 7, D 6", "c"), table(SIX, "a"), table("A 7, B 7, C 6, D 5", "b")
    assert [each.id for each in Event().add(*batch).asked] == ["table_round"]
    event = Event().add(*batch, table_round="8")
    assert (event.state, list(event.stage.rounds_shown)) == (("After round 8 of 11", []), [6, 7, 8])


@pytest.mark.parametrize(
    "page",
    [table("G 8, H 7.5", first=7), table("G 8, H 7.5"), table("F 8, G 8, H 7.5", first=6)],
    ids=["with places", "without places", "overlapping"],
)
@pytest.mark.parametrize(
    ("answers", "progress"),
    [
        ({"table_round": "final"}, "Final, as published"),
        ({"table_round": "playing"}, "During round 11 of 11"),
        ({"table_round": "10"}, "After round 10 of 11"),
        (FINAL_IF_THEY_FIT, "Final, as published"),
    ],
)
def test_a_second_page_belongs_to_the_round_of_the_first(page, answers, progress):
    one_by_one = Event().add(table(TEN), **answers).add(page)
    together = Event().add(page, table(TEN, "first"), **answers)
    for event in (one_by_one, together):
        assert event.state == (progress, [])
        assert [(row.place, row.player, row.status) for row in event.stage.rows] == [
            (place, name, "") for place, name in enumerate("ABCDEFGH", 1)
        ]


def test_a_correction_of_the_final_table_stays_final():
    event = Event().add(table(TEN), table_round="final").add(table("A 9.5, C 9, B 9, D 8.5, E 8, F 8"))
    assert (event.state, event.stage.rows[1].player) == (("Final, as published", []), "C")


@pytest.mark.parametrize(
    "midway",
    ["A 9.5, C 9.5, B 9, E 9, D 8.5, F 8.5", "A 10.5, B 9, E 9, F 9, C 8.5, D 8.5", "A 10.5, B 9, E 9, F 9, C 8.5"],
)
@pytest.mark.parametrize("after", [None, 11])
def test_a_table_that_lacks_the_result_of_a_known_pairing_is_not_final(midway, after):
    event = before_the_last_round().add(table(midway, after=after))
    assert event.state == ("During round 11 of 11", [])
    assert not any(prize.settled for prize in event.report.prizes())
    event.add(table("A 10.5, C 9.5, B 9, E 9, F 9, D 8.5", after=11))
    assert (event.stage.final, event.report.prizes()[0].settled) == (True, True)


def test_a_table_that_is_older_than_a_typed_result_is_not_final():
    event = before_the_last_round().add(pairings("A-B 0-1"))
    assert not event.add(table("A 9.5, C 9.5, B 9, E 9, D 8.5, F 8.5", after=11)).stage.over


def test_a_table_beside_unfinished_pairings_is_not_final():
    event = Event().add(table(TEN, "top"), pairings(LAST_BOARDS), **FINAL_IF_THEY_FIT)
    assert not event.stage.over
    event = Event().add(table(TEN, "top", after=11), pairings(LAST_BOARDS))
    assert not event.stage.final


def test_the_user_can_say_that_a_round_is_over_all_the_same():
    """Both players of a game can lose it by forfeit."""
    event = before_the_last_round().add(table("A 10.5, B 9, E 9, F 9, C 8.5, D 8.5"), table_round="final")
    assert event.stage.final


def test_pairings_and_their_results_find_their_round():
    event = Event().add(table(SIX, after=6))
    for pasted in ("A-B *", "C-D *", "A-B 1-0, C-D 1-0", "A-C *"):
        assert event.add(pairings(pasted)).asked == []
    played = [(game.round, game.white, game.black, game.result) for game in event.report.results.games]
    assert played == [(7, "A", "B", "1-0"), (7, "C", "D", "1-0"), (8, "A", "C", "*")]


def test_pairings_beside_a_round_in_play_may_be_of_it_or_of_the_next():
    event = Event().add(table(SIX, after=6)).add(table("A 7, B 6, C 5.5, D 5")).add(pairings("B-C *"))
    assert [(each.id, each.answer) for each in event.asked] == [("pairings_round", "7")]


def test_an_arena_is_asked_about_once():
    brawl = load_rules("bullet-brawl")
    assert Event(brawl).add(table("A 90, B 80")).state == ("As published", ["arena_over"])
    event = Event(brawl).add(table("A 90, B 80"), arena_over="yes").add(table("C 70, D 60", first=3))
    assert (event.state, len(event.stage.rows)) == (("Final, as published", []), 4)
    assert Event(brawl).add(table("A 90, B 80", "top.csv"), **FINAL_IF_THEY_FIT).stage.final


@pytest.mark.parametrize(
    ("event", "text", "after", "status", "absent"),
    [
        ("titled-tuesday", TEN, 11, "Not known yet", "not in the top 6"),
        ("titled-tuesday", "A 9, B 7, C 4, D 2", 11, "Not awarded", "not in this stage"),
        ("bullet-brawl", "A 90, B 80", None, "Not known yet", "not in the top 2"),
        ("bullet-brawl", "A 90, B 80, C 0", None, "Not awarded", "not in this stage"),
    ],
)
def test_nothing_is_said_of_those_below_a_table(event, text, after, status, absent):
    report = evaluate(load_rules(event), table(text, after=after).results)
    assert [each.status for each in report.payouts.unawarded if each.prize == "Top woman"] == [status]
    assert report.stage().not_listed() == absent


def test_games_with_rounds_are_left_alone():
    reading = Reading("games", "games", Results.of(Game("A", "B", "1-0", 1), Standing(1, "A", 1), Standing(2, "B", 0)))
    assumptions = Assumptions()
    assert (place_in_rounds(TUESDAY, [reading], {"games": "swiss"}, assumptions), assumptions.made) == ([reading], ())


def test_tables_of_different_days_are_not_taken_for_rounds_of_one_event():
    def on(day, reading):
        return Reading(day, "standings", Results.of(*(row._replace(event=day) for row in reading.results.standings)))

    weeks, assumptions = [on("2024-03-05", table("A 9, B 8")), on("2024-03-12", table("A 10, B 9"))], Assumptions()
    placed = place_in_rounds(TUESDAY, weeks, {week.name: "swiss" for week in weeks}, assumptions)
    assert (placed, assumptions.made) == (weeks, ())


def test_a_table_whose_round_was_left_open_is_asked_about_when_it_is_given_again():
    event = Event().add(table(TEN)).add(table(TEN))
    assert event.state == ("After round 10 of 11", ["table_round"])
    assert event.add(table(TEN), table_round="final").state == ("Final, as published", [])
    assert list(event.stage.rounds_shown) == [11]


@pytest.mark.parametrize("later", ["A 9, B 8, C 7.5, D 7", "A 9, B 9, C 8.5, D 7.5"])
def test_a_table_that_was_only_taken_as_final_gives_way(later):
    event = Event().add(table("A 9, B 8, C 7.5, D 7", "top.txt"), **FINAL_IF_THEY_FIT)
    event.add(table(later, "top.txt", after=10), **FINAL_IF_THEY_FIT)
    assert (event.stage.progress, event.report.doubts()) == ("After round 10 of 11", [])


@pytest.mark.parametrize("more", [table("E 7, F 7", first=5), table("A 6, B 6, C 5, D 5", after=6)])
def test_a_page_or_an_earlier_table_does_not_settle_the_round(more):
    event = Event().add(table("A 9, B 8, C 7.5, D 7", "top.txt"), **FINAL_IF_THEY_FIT).add(more)
    assert event.stage.progress == "Provisional"


def test_one_file_name_can_bring_each_round_and_each_page():
    event = Event().add(table(SIX, "top.txt", after=6)).add(table("A 7, B 6.5, C 6, D 5", "top.txt"))
    event.add(table("E 5, F 4", "top.txt", first=5))
    assert (list(event.stage.rounds_shown), len(event.stage.rows)) == ([6, 7], 6)


def test_weeks_go_to_the_leaderboard_and_the_play_in_to_its_own_stage():
    def dated(name, day):
        rows = (row._replace(event=f"{name} {day}") for row in table("A 9, B 8").results.standings)
        return Reading(f"{name} {day}.csv", "standings", Results.of(*rows), date=date.fromisoformat(day))

    rules = load_rules("speed-championship")
    weeks = [dated("tt", "2024-03-05"), dated("tt", "2024-08-06"), dated("Titled Tuesday", "2024-09-03")]
    files = [*weeks, dated("qualifier", "2024-07-10")]
    stages = suggest_stages(rules, files)
    assert list(stages.values()) == ["leaderboard"] * 3 + ["swiss"]
    assert set_aside(rules, files, stages) == ["Set aside, as outside the leaderboard's dates: 2 of 3 events."]
