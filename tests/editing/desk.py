"""An official at a saved event, who edits the revision that they last looked at."""

from engine.editing import match_edits
from engine.evaluation import evaluate
from engine.exports.data import report_data
from engine.formats.read import read
from engine.importing.assemble import assemble
from engine.importing.assumptions import Assumptions
from engine.importing.merging.merge import merge
from engine.results import Entry, Results
from engine.rules.loader import load_rules, rules_data

EIGHT = ("Ada", "Ben", "Cai", "Dee", "Eli", "Fay", "Gus", "Hal")


def seeds(*names):
    return Results.of(*(Entry(name, seed=seed) for seed, name in enumerate(names, 1)))


def file_of(rules, text, name="games.csv"):
    return assemble(read(name, text.encode()), {name: rules.stage().id}, rules=rules)


def outcome(report):
    """What the event comes to: places, matches and money."""
    data = report_data(report)
    matches = [{key: each[key] for key in ("id", "players", "score", "winner")} for each in data["matches"]]
    return {key: data[key] for key in ("final", "standings", "prizes")} | {"matches": matches}


class Desk:
    def __init__(self, store, rules, results=Results(), id=None):  # noqa: B008
        self.store, self.rules = store, load_rules(rules) if isinstance(rules, str) else rules
        self.id = id or store.create("Test", rules_data(self.rules), results, "Made").id
        self.look()

    def look(self):
        saved = self.store.load(self.id)
        self.revision, self.results = saved.revision, saved.results
        self.report = evaluate(self.rules, saved.results)
        self.stage = self.report.stage()

    def change(self, edit):
        try:
            settle = match_edits.in_place(self.report, self.stage.stage.id)
            self.store.change(self.id, self.revision, "Edit", edit(self.results), settle=settle)
        finally:
            self.look()

    def match(self, one, other, meeting=1):
        pair = set(map(self.report.roster.spelling, (one, other)))
        return [each for each in self.stage.matches if set(each.players) == pair][meeting - 1]

    def click(self, one, other, *winners, meeting=1, white=None):
        """Enter games by who won each, or "=" for a draw, with the colours that the page proposes."""
        for winner in winners:
            match = self.match(one, other, meeting)
            first = white or match.next.white or one
            result = "1/2-1/2" if winner == "=" else "1-0" if winner == first else "0-1"
            self.change(match_edits.play_game(self.stage.stage.id, match, first, result))

    def score(self, one, other, ours, theirs, meeting=1, winner="", running=False):
        match = self.match(one, other, meeting)
        scores = (ours, theirs) if match.names[0] == one else (theirs, ours)
        self.change(match_edits.set_score(self.stage.stage.id, match, scores, winner, running))

    def merge(self, incoming, take=False, answer=None, if_asked=None):
        """`answer` is to a question that the merge must ask, and `if_asked` to one that it may."""
        incoming = file_of(self.rules, incoming) if isinstance(incoming, str) else incoming
        merged = merge(self.results, incoming, self.rules, assumptions=(asked := Assumptions()))
        if if_asked and any(each.status == "open" for each in asked.made):
            answer = if_asked
        if answer:
            (question,) = asked.made
            assert question.status == "open"
            merged = merge(self.results, incoming, self.rules, assumptions=Assumptions({question.id: answer}))
        self.store.change(self.id, self.revision, "Merge", merged.apply(take))
        self.look()
        return merged

    @property
    def problems(self):
        return [notice.text for notice in self.report.notices() if notice.level != "info"]
