"""The same games, or more games? Each answer is tried on the whole batch, and the checks or the user choose one."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from ... import words
from ...facts.provenance import name_in
from ...facts.references import numbered, unnumbered
from ...results import KIND_OF, Fact, Game, Results, stated
from ...rules.own import OWN_EVENTS
from ..assumptions import Assumptions, Option
from ..candidates import Candidate, outcome_of
from .answers import short_digest
from .identity import Identity
from .placing import uncounted
from .ways import LIKELIEST, MORE, NEXT, SAME, Dilemma

REPEATS = "repeats-"  # how the id of the question begins
_NOUNS = {"games": "game", "matches": "score", "bids": "bid", "awards": "award"}


class MergeAttempt(Protocol):
    """The files joined or merged under one answer."""

    identity: Identity
    dilemmas: list[Dilemma]
    failures: list[str]

    @property
    def contradictions(self) -> int: ...

    def results(self) -> Results: ...


AnyAttempt = TypeVar("AnyAttempt", bound=MergeAttempt)


def check_or_ask(attempt: Callable[[str], AnyAttempt], assumptions: Assumptions) -> AnyAttempt:
    """The attempt to go on with. Where nothing is in doubt there is only one, and nothing is assumed."""
    likeliest = attempt(LIKELIEST)
    dilemmas = likeliest.dilemmas
    if not dilemmas:
        return likeliest
    facts = [fact for dilemma in dilemmas for fact in dilemma.facts]
    noun = _NOUNS.get(KIND_OF[type(facts[0])], "result")
    labels = _answers(dilemmas, noun)
    first, *others = labels
    attempts = {first: likeliest} | {answer: attempt(answer) for answer in others}
    trials = {answer: _Trial(each, facts, noun) for answer, each in attempts.items()}
    fewest = min(trial.uncounted for trial in trials.values())
    options = [
        Option(answer, labels[answer], attempts[answer], trial.outcome(), trial.failures(fewest))
        for answer, trial in trials.items()
    ]
    question = f"Are these the same {noun}s, or more {noun}s?"
    if len(dilemmas) == 1 and dilemmas[0].which_match:
        question = f"Which match {'are these games' if noun == 'game' else 'is this score'} from?"
    id = REPEATS + _digest(facts, trials[first].total)
    return assumptions.choose(id, question, options, scope="files", cause=_cause(dilemmas, facts, noun))


def _answers(dilemmas: Sequence[Dilemma], noun: str) -> dict[str, str]:
    """Each possible answer with its label, the likeliest first."""
    labels = {SAME: f"The same {noun}s", MORE: f"More {noun}s"}
    if len(dilemmas) == 1:
        return {way.answer: way.label or labels[way.answer] for way in dilemmas[0].ways}
    if any(dilemma.about_a_timer for dilemma in dilemmas):
        labels[NEXT] = "The same games, and then the next match"
    likeliest = {dilemma.ways[0].answer for dilemma in dilemmas}
    if len(likeliest) > 1:
        return {LIKELIEST: f"The same where they repeat, and otherwise more {noun}s"} | labels
    (first,) = likeliest
    return {first: labels[first]} | labels


def _digest(facts: Sequence[Fact], total: int) -> str:
    """It stands for these files at this point of the event, so that an answer decides nothing about others."""
    said = (stated(fact) | {"stage": "", "source": name_in(fact.source)} for fact in facts)
    return short_digest([total, *(sorted(fields.items()) for fields in said)])


def _cause(dilemmas: Sequence[Dilemma], facts: Sequence[Fact], noun: str) -> str:
    files = words.listing(dict.fromkeys(name_in(fact.source) or "the file" for fact in facts), 3)
    if len(dilemmas) == 1 and dilemmas[0].about_a_timer:
        players = " v ".join(getattr(facts[0], "players", ()))
        return f"{players} is still running, and {files} has more games. It does not say when time was up."
    if len(dilemmas) == 1 and dilemmas[0].which_match:
        players = " and ".join(getattr(facts[0], "players", ()))
        return f"{players} meet more than once, and {files} does not say which match it is."
    cause = f"{words.count(len(facts), noun)} in {files} may have been given already."
    return f"{cause} No round, time or moves tell them apart." if noun == "game" else cause


class _Trial:
    """What an attempt comes to."""

    def __init__(self, attempt: MergeAttempt, facts: Sequence[Fact], noun: str) -> None:
        self._attempt, self._facts, self._noun = attempt, facts, noun
        self._identity, self._results = attempt.identity, attempt.results()
        scope = self._identity.scope(facts[0])
        of_its_kind = getattr(self._results, KIND_OF[type(facts[0])])
        self._in_scope = [fact for fact in of_its_kind if self._identity.scope(fact) == scope]
        self.total = len(self._in_scope)
        self._candidate = self._as_candidate(scope[0])
        self.uncounted = len(uncounted(self._candidate.report)) if self._candidate else 0

    def _as_candidate(self, stage: str) -> Candidate | None:
        """Rules that were sized by their files would be sized again by more games, so they can say nothing here."""
        rules = self._identity.rules
        if rules is None or not rules.stage_named(stage):
            return None
        if rules.id in OWN_EVENTS and self._identity.format(self._facts[0]) in ("bracket", "round_robin"):
            return None
        return Candidate(rules, numbered(unnumbered(self._results), "trial"), stage=stage)

    def failures(self, fewest_uncounted: int) -> list[str]:
        """Every game counts, or at least as many as under any other answer."""
        lost = self.uncounted - fewest_uncounted
        lost_games = [f"{words.count(lost, 'result')} would not count."] if lost else []
        return self._attempt.failures + lost_games

    def outcome(self) -> str:
        sentences = [self._score() or f"{words.count(self.total, self._noun)} in all"]
        if self._candidate:
            stage = self._candidate.report.stage()
            if stage.over or not stage.draw:  # an unfinished bracket has no leader
                sentences.append(outcome_of(self._candidate.report))
        if self._attempt.contradictions:
            sentences.append(words.count(self._attempt.contradictions, "result differs", "results differ"))
        return ". ".join(sentences)

    def _score(self) -> str:
        """Where all the doubt is about one pair: how their matches stand, or else their points from all their games."""
        subjects = set(map(self._identity.of, self._facts))
        names = getattr(self._facts[0], "players", None)
        if len(subjects) > 1 or names is None:
            return ""
        pair = self._identity.pair(*names)
        matches = self._candidate.report.stage().matches if self._candidate else ()
        scores = [
            f"{match.round}: {match.names[0]} {match.score_for(match.names[0])} {match.names[1]}"
            for match in matches
            if match.score and self._identity.pair(*match.names) == pair
        ]
        if scores:
            return ". ".join(scores)
        games = [fact for fact in self._in_scope if isinstance(fact, Game) and self._identity.of(fact) in subjects]
        if not games or not all(names):
            return ""
        points = (words.halves(self._halves(name, games) / 2) for name in names)
        return f"{words.count(len(games), 'game')}: {names[0]} {'–'.join(points)} {names[1]}"

    def _halves(self, name: str, games: Sequence[Game]) -> int:
        person = self._identity.person
        finished = (game for game in games if game.result != "*")
        return sum(game.halves_of(each) for game in finished for each in game.players if person(each) == person(name))
