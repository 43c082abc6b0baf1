"""Any ordinary event, in any kind of file, is imported rightly or with a question. Once answered, it is right."""

from functools import cache
from typing import NamedTuple

import pytest

from engine import evaluate
from engine.formats.read import read
from engine.importing.pipeline import import_event

from .cases import COMBINATIONS, make_case

#: Each format in each kind of file: once for the quick tests, finished or half-played in turn, and six times more.
FEW = [(format, kind, at % 2) for at, (format, kind) in enumerate(COMBINATIONS)]
MANY = [(format, kind, seed) for format, kind in COMBINATIONS for seed in range(2, 8)]
#: No file of games says whether more are to come.
FAIR_QUESTIONS = {"rounds", "match_length"}


class Attempt(NamedTuple):
    questions: list  # the open assumptions
    faults: list[str]


def attempt(case, event_type, answers):
    readings = [reading for name, data in case.files.items() for reading in read(name, data, answers=answers)]
    imported = import_event(event_type, readings, answers)
    report = evaluate(imported.rules, imported.results)
    questions = [each for each in imported.results.assumptions if each.status == "open"]
    faults = [problem.cause for reading in readings for problem in reading.problems] + imported.contradictions
    faults += [notice.text for notice in report.notices() if notice.level == "error"]
    assert not (questions and report.stage().final)
    return Attempt(questions, faults + differences(case, report.stage()))


def differences(case, stage):
    event = case.event
    rows = {case.person.get(row.player, row.player): row for row in stage.rows}
    if len(rows) < len(stage.rows) or set(rows) != set(event.players):
        return [f"The players are {sorted(row.player for row in stage.rows)}."]
    faults = []
    for name, points in (event.points or {}).items():
        if rows[name].points != points:
            faults.append(f"{name} has {rows[name].points} points, not {points}.")
    for name, place in (event.places or {}).items():
        is_right = rows[name].place == place if event.finished else (rows[name].place is None) == (place is None)
        if not is_right:
            faults.append(f"{name} has place {rows[name].place}, not {place}.")
    first = {name for name, row in rows.items() if row.place == 1}
    if event.finished and not (first and first <= event.winners):
        faults.append(f"{sorted(first)} won, not {sorted(event.winners)}.")
    if stage.final != event.finished:
        faults.append("It is final." if stage.final else "It is not final.")
    return faults


def true_answer(case, question):
    """What the organiser would say. None if they would not know what is meant."""
    event = case.event
    topic = question.id.partition(":")[0]
    if topic == "name":
        one, other = question.question.removeprefix("Is ").removesuffix("?").split(" the same as ")
        return "same" if case.person[one] == case.person[other] else "different"
    if topic == "match_length":
        over_after = next((option for option in question.options if option.isdecimal()), None)
        return over_after if event.finished else "more"
    if topic.startswith("repeats-"):
        return "same" if case.overlaps else "more"
    return {
        "section": "all",
        "shape": "yes",
        "missing_games": "no",
        "armageddon": "no",
        "grand_final": "reset",
        "event": event.type,
        "rounds": event.rounds and str(event.rounds),
        "cycles": str(event.cycles),
        "games_per_round": str(event.games_per_round),
        "playoff": "yes" if event.has_playoff else "no",
        "short_names": "same",
    }.get(topic)


@cache
def answered(format, kind, seed, is_auto):
    """Answers one question at a time, as the app asks them. Gives the answers, and what is wrong after the last."""
    case, answers = make_case(format, kind, seed), {}
    while True:
        questions, faults = attempt(case, "auto" if is_auto else case.event.type, answers)
        if not questions:
            return answers, faults
        question = questions[0]
        answer = true_answer(case, question)
        if answer is None or question.id in answers:
            return answers, [f"No true answer settles “{question.id}”: {question.cause} {question.question}"]
        answers[question.id] = answer


@pytest.mark.parametrize("is_auto", [True, False], ids=["auto", "typed"])
@pytest.mark.parametrize(
    ("format", "kind", "seed"), FEW + [pytest.param(*each, marks=pytest.mark.slow) for each in MANY]
)
def test_an_import_is_right_once_its_questions_are_answered(format, kind, seed, is_auto):
    answers, faults = answered(format, kind, seed, is_auto)
    assert faults == [], answers


@pytest.mark.parametrize(("is_auto", "share"), [(True, 0.7), (False, 0.9)], ids=["auto", "typed"])
@pytest.mark.parametrize("cases", [FEW, pytest.param(MANY, marks=pytest.mark.slow)], ids=["few", "many"])
def test_most_imports_are_right_with_no_other_question_than_whether_play_is_over(cases, is_auto, share):
    """Asking about everything would pass the test above. A half-played event often does not show its type."""
    outcomes = [answered(*each, is_auto) for each in cases if make_case(*each).names_are_plain]
    quiet = [answers for answers, faults in outcomes if set(answers) <= FAIR_QUESTIONS and not faults]
    assert len(quiet) >= share * len(outcomes)


def test_the_quick_cases_have_all_that_makes_an_import_hard():
    cases = [make_case(*each) for each in FEW]
    features = {
        "playoff": lambda case: case.event.has_playoff,
        "bye": lambda case: any(game.black is None for game in case.event.games),
        "two files": lambda case: len(case.files) == 2 and not case.overlaps,
        "overlap": lambda case: case.overlaps,
        "respelt": lambda case: case.names_are_plain and len(case.person) > len(case.event.players),
        "initial or slip": lambda case: not case.names_are_plain,
    }
    assert [name for name, has in features.items() if not any(map(has, cases))] == []
