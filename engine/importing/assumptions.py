"""Check or ask: how an import settles what the files leave unsaid.

Whoever meets a gap lists its few possible answers as `Option`s, says which checks each one fails, and hands them to
`Assumptions.choose`. That gives back the answer to go on with, and keeps a record of it as an `Assumption`.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..results import Assumption, AssumptionScope, AssumptionStatus

Value = TypeVar("Value")


@dataclass(frozen=True)
class Option(Generic[Value]):
    """One possible answer to a question."""

    answer: str  # short and stable, as it is typed after `--answer ID=`
    label: str  # the answer in words: "One match of nine games"
    value: Value  # what the caller goes on with, if this is the answer
    outcome: str = ""  # what would follow from it: "Ju wins 6½–2½"
    failures: Sequence[str] = ()  # a sentence for each check that it fails
    effect: Hashable | None = None  # equal for options that give the same places and prizes; None if not worked out


class Assumptions:
    """The answers that the user has given, and the assumptions that an import has made so far."""

    def __init__(self, answers: Mapping[str, str] | None = None) -> None:
        self.answers = dict(answers or {})
        self._made: dict[str, Assumption] = {}

    @property
    def made(self) -> tuple[Assumption, ...]:
        """In the order in which they arose, which is the order to ask them in."""
        return tuple(self._made.values())

    def add(self, made: Sequence[Assumption]) -> None:
        """Take over what a reader or a candidate has assumed."""
        for assumption in made:
            self._made[assumption.id] = assumption

    def choose(
        self,
        id: str,
        question: str,
        options: Sequence[Option[Value]],
        *,
        scope: AssumptionScope,
        cause: str = "",
        stage: str = "",
    ) -> Value:
        """The value of the user's answer, or else of the first option that passes the checks. List the simplest first.

        `cause` says what in the files makes this a question.
        """
        passing = [option for option in options if not option.failures]
        chosen = (passing or options)[0]
        status: AssumptionStatus
        answered = _named(self.answers[id], options) if id in self.answers else None
        if answered:
            chosen = answered
            status = "stated"
        elif _all_come_to_the_same(passing):
            status = "checked"
        else:
            status = "open"
        if not passing and not cause:
            cause = chosen.failures[0]
        self._made[id] = Assumption(
            id,
            question,
            chosen.answer,
            options=tuple(option.answer for option in options),
            status=status,
            labels=tuple(option.label for option in options),
            outcomes=tuple(option.outcome for option in options),
            cause=cause,
            scope=scope,
            stage=stage,
        )
        return chosen.value


def _named(answer: str, options: Sequence[Option[Value]]) -> Option[Value] | None:
    """None where the answer is not among them. One that was saved may be about files that have changed since."""
    for option in options:
        if option.answer.casefold() == answer.casefold():
            return option
    return None


def _all_come_to_the_same(passing: Sequence[Option[Value]]) -> bool:
    if len(passing) == 1:
        return True
    effects = {option.effect for option in passing}
    return len(effects) == 1 and None not in effects
