"""Random runs of entering, correcting, removing, merging and undoing, by two editors, against a plain model.

The model is the event as it was really played, and for each of those games that is saved, the result that it should
have. It knows nothing of how games are recognised.
"""

import random
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from engine.editing import edits, match_edits
from engine.editing.next_steps import may_reopen
from engine.errors import InputError
from engine.evaluation import evaluate
from engine.importing.merging.placing import homes
from engine.results import KINDS, Game, changes
from engine.rules.loader import rules_from
from engine.store.events import Store
from tests.editing.desk import Desk, file_of, outcome, seeds

NAMES = ("Ada", "Ben", "Cai", "Dee")  # in seeding order
RESULTS = ("1-0", "1/2-1/2", "0-1")
MATCHES = {
    "fixed": {"phases": [{"kind": "games", "games": 2}, {"kind": "armageddon", "minutes": 5}]},
    "timed": {"phases": [{"kind": "timed", "segments": [{"minutes": 30}]}, {"kind": "first_win"}]},
}
STAGES = {
    "swiss": {"format": "swiss", "rounds": 3, "tiebreaks": ["buchholz", "black_wins"]},
    "arena": {"format": "arena", "minutes": 60},
    "single": {"format": "bracket", "shape": "single", "size": 4, "match": "fixed"},
    "double": {"format": "bracket", "shape": "double", "size": 4, "match": "fixed"},
    "timed": {"format": "bracket", "shape": "single", "size": 4, "match": "timed"},
}


class Real(NamedTuple):
    white: str
    black: str
    result: str
    round: int | None = None
    match: int | None = None  # which of the event's matches it is in


def really_played(kind, dice):
    if kind == "swiss":
        rounds = ("AB CD", "CA DB", "AD BC")
        pairs = [(number, pair) for number, text in enumerate(rounds, 1) for pair in text.split()]
        return [Real(*(NAMES["ABCD".index(at)] for at in pair), dice.choice(RESULTS), number) for number, pair in pairs]
    if kind == "arena":
        return [Real(*dice.choice(list(permutations(NAMES[:3], 2))), dice.choice(RESULTS)) for _ in range(10)]
    games, numbers = [], iter(range(9))

    def match(*players):
        """Gives the winner and the loser. The higher seed begins with White."""
        white, black = sorted(players, key=NAMES.index)
        number, lead = next(numbers), dict.fromkeys(players, 0)
        while True:
            played = sum(game.match == number for game in games)
            result = dice.choice(RESULTS)
            games.append(Real(white, black, result, match=number))
            armageddon = kind != "timed" and played == 2
            if result != "1/2-1/2" or armageddon:
                lead[white if result == "1-0" else black] += 1
            if played >= (2 if kind == "timed" else 1) and len(set(lead.values())) > 1:
                return sorted(players, key=lead.get, reverse=True)
            white, black = black, white

    (a, d), (b, c) = match("Ada", "Dee"), match("Ben", "Cai")
    if kind != "double":
        match(a, b)
        return games
    (survivor, _), (top, dropped) = match(d, c), match(a, b)
    challenger = match(dropped, survivor)[0]
    if match(top, challenger)[0] == challenger:
        match(top, challenger)
    return games


def as_file(games, timed, spelling=str):
    rows = (
        f"{game.round or ''},{spelling(game.white)},{spelling(game.black)},{game.result},{f'12:{at:02}:07' * timed}"
        for at, game in enumerate(games)
    )
    return "\n".join(["round,white,black,result,end_time", *rows, ""])


class Event(RuleBasedStateMachine):
    kind = ""

    @initialize(seed=st.integers(0, 10**6), timed=st.booleans())
    def start(self, seed, timed):
        self.folder = TemporaryDirectory()
        self.store = Store(Path(self.folder.name))
        self.real = really_played(self.kind, random.Random(seed))
        self.bracket = "shape" in STAGES[self.kind]
        self.timed = self.kind == "arena" or (timed and self.kind != "timed")
        stages, prizes = [{"id": "main", **STAGES[self.kind]}], [{"stage": "main", "places": [70, 30]}]
        self.rules = rules_from({"id": "x", "name": "X", "stages": stages, "matches": MATCHES, "prizes": prizes})
        self.desk = Desk(self.store, self.rules, seeds(*NAMES))
        self.other = Desk(self.store, self.rules, id=self.desk.id)
        self.saved = {}  # a real game's place: its reference, and the result that it should have
        self.past = []
        self.rounds = {}  # by reference, the round of the match in which a game was first seen

    def teardown(self):
        if hasattr(self, "store"):
            self.store.close()
            self.folder.cleanup()

    def on_track(self):
        """Whether what is saved is the start of what was really played."""
        return {at: result for at, (_, result) in self.saved.items()} == {
            at: game.result for at, game in enumerate(self.real[: len(self.saved)])
        }

    def note(self, revision, added=(), results=()):
        """Take in a change. The games that it added are known by their new references, pair by pair in order."""
        before = dict(self.saved)
        known = {ref for ref, _ in before.values()}
        new = [game for game in self.desk.results.games if game.ref not in known]
        assert len(new) == len(added)
        for at in added:
            game = next(
                each
                for each in new
                if each.white.title() == self.real[at].white and each.black.title() == self.real[at].black
            )
            new.remove(game)
            self.saved[at] = game.ref, self.real[at].result
        for at, result in dict(results).items():
            self.saved[at] = self.saved[at][0], result
        self.saved = {at: each for at, each in self.saved.items() if each[1]}
        if self.desk.revision > revision:
            self.past.append(before)

    @precondition(lambda self: self.on_track() and len(self.saved) < len(self.real))
    @rule(count=st.integers(1, 4))
    def enter(self, count):
        for at in range(len(self.saved), min(len(self.real), len(self.saved) + count)):
            real, desk = self.real[at], self.desk
            self.end_finished_matches()
            revision = desk.revision
            if not self.bracket:
                desk.change(edits.add(Game(*real[:4])))
            else:
                met = {game.match for game in self.real[: at + 1] if {*game[:2]} == {*real[:2]}}
                if may_reopen(match := desk.match(real.white, real.black, len(met))):  # a file stopped midway
                    desk.change(match_edits.set_clock("main", match, "running"))
                    self.note(revision)
                    match, revision = desk.match(real.white, real.black), desk.revision
                desk.change(match_edits.play_game("main", match, desk.report.roster.spelling(real.white), real.result))
            self.note(revision, [at])
        self.end_finished_matches()

    def end_finished_matches(self):
        """Press "Time is up" where all of a match's games are in."""
        for match in [each for each in self.desk.stage.matches if each.running]:
            pair, revision = {name.title() for name in match.names}, self.desk.revision
            if all(at in self.saved for at, game in enumerate(self.real) if {*game[:2]} == pair):
                self.desk.change(match_edits.set_clock("main", match, "final"))
                self.note(revision)

    def edit(self, desk, ref, result):
        game = next(each for each in desk.stage.setting.facts.games if each.ref == ref)
        desk.change(edits.correct(game, result=result) if result else edits.remove(game))

    @precondition(lambda self: self.saved)
    @rule(pick=st.integers(0, 99), result=st.sampled_from([*RESULTS, None]))
    def correct_or_remove(self, pick, result):
        at = sorted(self.saved)[pick % len(self.saved)]
        before, revision, ref = self.desk.results, self.desk.revision, self.saved[at][0]
        self.edit(self.desk, ref, result)
        self.note(revision, results={at: result})
        for kind in KINDS:
            others = ([fact for fact in getattr(each, kind) if fact.ref != ref] for each in (before, self.desk.results))
            for old, new in zip(*others, strict=True):
                assert old.ref == new.ref and changes(old, new).keys() <= {"match"}

    @rule()
    def the_other_editor_looks(self):
        self.other.look()

    @precondition(lambda self: self.other.results.games)
    @rule(pick=st.integers(0, 99), result=st.sampled_from([*RESULTS, None]))
    def the_other_editor_corrects_what_they_saw(self, pick, result):
        seen = self.other.results.games[pick % len(self.other.results.games)]
        before, revision = self.desk.results, self.desk.revision
        now = next((game for game in before.games if game.ref == seen.ref), None)
        try:
            self.edit(self.other, seen.ref, result)
        except InputError:
            self.desk.look()
            assert self.desk.results == before
            assert now != seen or self.kind != "swiss"  # elsewhere a merge may have moved it, or an edit pinned others
            return
        self.desk.look()
        if result != seen.result:
            assert now == seen or (now and now.result) == result
            self.note(revision, results={at: result for at, (ref, _) in self.saved.items() if ref == seen.ref})

    @rule(part=st.integers(1, 30), take=st.booleans(), spelling=st.sampled_from([str, str.lower, str.upper]))
    def merge(self, part, take, spelling):
        """Whole or in part, as often as it comes up. A game with only its order can be found if none is missing."""
        games = self.real[:part]
        plain = {game.ref for game in self.desk.results.games if not (game.round or game.end_time)}
        if plain and not self.on_track():
            whole = sorted(self.saved) == list(range(len(self.saved)))
            if not (whole and (self.bracket or len(self.saved) == len(self.real))):
                return
            games = self.real
        if self.kind == "arena" and plain:
            games = self.real[: max(part, len(self.saved), len(games))]
        revision = self.desk.revision
        wrong = {
            at: games[at].result for at, (_, result) in self.saved.items() if games[at:] and games[at].result != result
        }
        added = [at for at in range(len(games)) if at not in self.saved]
        merged = self.desk.merge(as_file(games, self.timed, spelling), take, if_asked="same")
        assert (len(merged.new), len(merged.conflicts)) == (len(added), len(wrong))
        self.note(revision, added, wrong if take else {})
        if games == self.real and self.on_track():
            self.end_finished_matches()  # a file that adds nothing to a match leaves its timer running
            alone = evaluate(self.rules, seeds(*NAMES) + file_of(self.rules, as_file(games, self.timed)))
            assert str(outcome(self.desk.report)).lower() == str(outcome(alone)).lower()

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.store.undo(self.desk.id, self.desk.revision)
        self.desk.look()
        self.saved = self.past.pop()

    @invariant()
    def each_game_has_its_result(self):
        saved = {game.ref: (game.white.title(), game.black.title(), game.result) for game in self.desk.results.games}
        assert len(saved) == len(self.desk.results.games)
        assert saved == {ref: (*self.real[at][:2], result) for at, (ref, result) in self.saved.items()}

    @invariant()
    def a_game_stays_in_its_match(self):
        for ref, match in homes(self.desk.stage).items():
            if self.on_track():
                self.rounds.setdefault(ref, match.id.partition("-")[0])
            assert self.rounds.get(ref) in (None, match.id.partition("-")[0])


@pytest.mark.slow
@pytest.mark.parametrize("kind", STAGES)
def test_any_run_of_changes_leaves_what_the_model_says(kind):
    limits = {"max_examples": 40, "stateful_step_count": 14, "deadline": None, "database": None}
    run_state_machine_as_test(
        type(kind, (Event,), {"kind": kind}),
        settings=settings(derandomize=True, suppress_health_check=list(HealthCheck), **limits),
    )
