"""What the imports of a saved event took for granted, and the questions that are still open."""

from functools import partial

from engine.importing.review import review

from ..shell.view import View
from ..ui import questions


def show(view: View) -> None:
    made = view.report.results.assumptions
    key, answer = view.key("assumed"), partial(_save, view)
    waiting = [each for each in made if each.status == "open"]
    if waiting:
        questions.question(waiting[0], key, answer, more=len(waiting) - 1, has_files=False)
    questions.settled(made, key, answer, has_files=False)


def _save(view: View, id: str, answer: str) -> None:
    asked = next(each for each in view.report.results.assumptions if each.id == id)
    rules, results = review(view.rules, view.report.results, {id: answer})
    note = f"Answered “{asked.question}” with “{asked.label_of(answer)}”"
    view.change(note, lambda saved: results, rules if rules != view.rules else None)
