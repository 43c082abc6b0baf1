"""What a newer file would change in an event, to be shown before it is applied."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple, cast

from ...facts.describe import describe, describe_update
from ...facts.references import unnumbered
from ...grouping import grouped
from ...results import KINDS, Fact, Game, MatchScore, Player, Results, Standing, changes
from ...rules.schema import Rules
from ...words import count
from ..assumptions import Assumptions
from .answers import latest_assumptions
from .clashes import clashes, scores_after
from .holdings import Held, Holdings
from .identity import Identity
from .placing import kept_in_place
from .recognition import recognise
from .respelt import without_doubles
from .tables import is_same_table, replacements
from .versions import join


class Update(NamedTuple):
    old: Fact | None  # None for a new fact
    new: Fact | None  # None for one that goes
    said: str = ""  # where it is about more than one fact

    @property
    def text(self) -> str:
        """One line of plain text, with names as typed."""
        return self.said or describe_update(self.old, self.new)


class Merge(NamedTuple):
    new: tuple[Update, ...]
    changed: tuple[Update, ...]  # gaps filled, games finished, and what the file shows to be out of date
    conflicts: tuple[Update, ...]  # the file contradicts something settled
    unchanged: int
    keeping: Results
    taking: Results
    by_order: int = 0  # games of the file that only their order shows to be games of the event
    look_alike: int = 0  # those that order could have matched, and that are taken to be further games
    withheld: tuple[Fact, ...] = ()  # new facts that come in only with the file's side of the conflicts

    def apply(self, take_conflicts: bool = False) -> Results:
        """The event with what is new and changed, and with the file's side of the conflicts if asked."""
        return self.taking if take_conflicts else self.keeping

    @property
    def summary(self) -> str:
        """Such as "3 new, 1 changed, 2 conflicts"."""
        parts = [f"{len(self.new):,} new"] if self.new else []
        parts += [f"{len(self.changed):,} changed"] if self.changed else []
        parts += [count(len(self.conflicts), "conflict")] if self.conflicts else []
        return ", ".join(parts) or "nothing new"


def merge(
    current: Results,
    incoming: Results,
    rules: Rules | None = None,
    earlier: Results | None = None,
    *,
    further: bool | None = None,
    assumptions: Assumptions | None = None,
) -> Merge:
    """Compare a file's facts with an event's.

    `earlier` is what the same source said before. With it, the source's corrections of its own facts are changes
    rather than conflicts, and what was corrected or removed in the event since then stays that way.

    `further` overrules the guess of whether games that nothing tells apart from the event's are other games.
    """
    made = latest_assumptions(current.assumptions + unnumbered(incoming).assumptions)
    current, incoming = replace(current, assumptions=()), replace(incoming, assumptions=())
    identity = Identity(current.players + incoming.players, rules)
    doubles: Sequence[Game] = ()
    distinct = current
    if any(player.aliases for player in incoming.players):
        distinct, doubles = without_doubles(current, identity)
    merger = _Merger(Holdings(identity), distinct, earlier)
    merger.changed += [Update(game, None) for game in doubles]
    incoming = unnumbered(incoming)
    entered = {entry.player for entry in incoming.entries}  # a row of a players table may say no more than that
    incoming = incoming.without(
        {each for each in incoming.players if each == Player(each.player) and each.player in entered}
    )
    for kind in KINDS:
        merger.take(kind, getattr(incoming, kind), further if kind == "games" else None)
    if rules:
        merger.weigh_scores(rules)
    found = merger.finish(current)
    keeping, taking = (replace(each, assumptions=made) for each in (found.keeping, found.taking))
    return found._replace(keeping=keeping, taking=taking)


class _Merger:
    def __init__(self, holdings: Holdings, current: Results, earlier: Results | None) -> None:
        self._holdings, self._identity, self._earlier = holdings, holdings.identity, earlier
        self._players = self._people(current.players)
        for kind in KINDS:
            holdings.hold(kind, self._players if kind == "players" else getattr(current, kind))
        self._new: dict[Held, Fact] = {}  # with the fact as the file has it
        self._theirs: dict[Held, Fact | None] = {}  # what taking the file's side makes of a row
        self._withheld: set[Held] = set()
        self._corrected: set[str] = set()  # stages with a result that may change
        self.changed: list[Update] = []
        self._conflicts: list[Update] = []
        self._unchanged = self._by_order = self._look_alike = 0

    def take(self, kind: str, told: Sequence[Fact], further: bool | None) -> None:
        told = self._people(told) if kind == "players" else told
        if kind == "standings" and told:
            told = self._replace_tables(cast(Sequence[Standing], told))
        found = recognise(self._holdings, kind, told, False if self._earlier else further)
        said, new = self._said(kind, told), found.new(told)
        for at, fact in enumerate(told):
            if at in found.same:
                self._compare(found.same[at], fact, said.get(at))
            elif at in said and not self._is_news(said[at], fact):
                self._unchanged += 1
                del new[at]
        rows = self._holdings.add(kind, new, found.same)
        self._new.update({row: told[at] for at, row in rows.items()})
        if kind == "games":
            self._by_order, self._look_alike = len(found.by_order), len(found.look_alike)
        if self._earlier is None:  # a source that is followed has not said its last word on either
            if self._holdings.follow_order(kind, found.same | rows, bool(rows)) and not rows:
                self.changed.append(Update(None, None, "The results are put in the file's order."))
            for row in found.lapsed:
                row.gone = True
                self.changed.append(Update(row.fact, None))

    def _replace_tables(self, told: Sequence[Standing]) -> Sequence[Standing]:
        """Put each table in the place of the event's, where the two differ. Gives the rows that are left to merge."""
        rows = {id(row.fact): row for row in self._holdings.rows("standings")}
        held = [cast(Standing, row.fact) for row in rows.values()]
        said = {row[:-1] for row in self._earlier.standings} if self._earlier else set()
        taken: set[int] = set()
        for old, new, _, is_older in replacements(held, told, self._identity):
            if not old or said.issuperset(row[:-1] for row in new):
                continue
            if old[0].after_round != new[0].after_round:
                for row in old:
                    rows[id(row)].gone = True
                moved = f"The standings after round {old[0].after_round} become those after round {new[0].after_round}"
                self.changed.append(Update(old[0], new[0], moved))
                continue
            if is_same_table(old, new, self._identity):
                continue
            taken.update(map(id, new))
            added = self._holdings.hold("standings", new)
            which = f"The standings after round {new[0].after_round}" if new[0].after_round else "The standings"
            if is_older:
                self._withheld.update(added)
                self._new.update(zip(added, new, strict=True))
                self._theirs.update(dict.fromkeys(rows[id(row)] for row in old))
                self._conflicts.append(
                    Update(old[0], new[0], f"{which} → a table with lower scores, which seems older")
                )
            else:
                for row in old:
                    rows[id(row)].gone = True
                self.changed.append(Update(old[0], new[0], f"{which} are replaced: {count(len(new), 'row')}"))
        return [row for row in told if id(row) not in taken]

    def _said(self, kind: str, told: Sequence[Fact]) -> dict[int, Fact]:
        """What the source said before of each of these facts."""
        if not (told and (before := getattr(self._earlier, kind, ()))):
            return {}
        holdings = Holdings(self._identity)
        holdings.hold(kind, self._people(before) if kind == "players" else before)
        return {at: row.fact for at, row in recognise(holdings, kind, told, further=False).same.items()}

    def _compare(self, row: Held, new: Fact, earlier: Fact | None) -> None:
        old, after = row.fact, self._after_score(row.fact)
        covers = False
        if after and isinstance(old, MatchScore) and isinstance(new, MatchScore):
            scores = scores_after(old, [cast(Game, each.fact) for each in after], self._identity)
            (theirs,) = scores_after(new, [], self._identity)
            new = old._replace(winner=old.winner or new.winner) if theirs in scores else new
            covers = theirs not in scores and theirs.total() >= scores[-1].total()
        row.fact, whole = join(old, new, self._identity, earlier)
        for game in after if covers else ():  # they would count twice
            self._theirs[game] = covered = cast(Game, game.fact)._replace(after_score=False)
            game.fact = covered if whole == row.fact else game.fact
        if row.fact != old:
            self.changed.append(Update(old, row.fact))
        if whole != row.fact:
            self._conflicts.append(Update(row.fact, whole))
            self._theirs[row] = whole
        in_a_match = isinstance(old, Game) and self._identity.format(old) in ("bracket", "round_robin")
        if in_a_match and getattr(old, "result", "") not in ("*", getattr(whole, "result", "")):
            self._corrected.add(self._identity.scope(old)[0])
        self._unchanged += whole == old

    def _after_score(self, fact: Fact) -> list[Held]:
        """The games that were entered after a typed score."""
        if not isinstance(fact, MatchScore):
            return []
        games = self._holdings.about("games", self._identity.scope(fact), self._identity.of(fact))
        return [
            row for row in games if isinstance(row.fact, Game) and row.fact.after_score and row.fact.match == fact.match
        ]

    def _is_news(self, earlier: Fact, new: Fact) -> bool:
        """Whether a fact that was removed from the event has changed enough at its source to come back."""
        whole = join(earlier, new, self._identity)[1]
        return getattr(whole, "result", whole) != getattr(earlier, "result", earlier)

    def _people(self, rows: Sequence[Fact]) -> list[Fact]:
        """A player's several rows as one."""
        people = grouped(rows, self._identity.of).values()
        return [reduce(lambda old, new: join(old, new, self._identity)[1], each) for each in people]

    def weigh_scores(self, rules: Rules) -> None:
        """A score on one side and games on the other conflict, where they cannot both be true of their match."""
        results = [row for row in self._new if isinstance(row.fact, Game | MatchScore)]
        if not (results and self._holdings.rows("games") and self._holdings.rows("matches")):
            return
        numbered, rows = self._holdings.numbered()
        for clash in clashes(rules, numbered):
            score, games = rows[clash.score.ref], [rows[game.ref] for game in clash.games]
            theirs = [score] if score in self._new else [row for row in games if row in self._new]
            ours = [row for row in (games if score in self._new else [score]) if row not in self._new]
            if theirs and ours:
                self._withheld.update(theirs)
                self._theirs.update(dict.fromkeys(ours))
                sides = [describe(clash.score._replace(stage="")), clash.by_games][:: -1 if score in self._new else 1]
                self._conflicts.append(Update(ours[0].fact, theirs[0].fact, " → ".join(sides)))

    def finish(self, current: Results) -> Merge:
        keeping = self._results(current, dict.fromkeys(self._withheld))
        taking = self._results(current, self._theirs) if self._theirs else keeping
        rules = self._identity.rules
        if rules and self._corrected:
            keeping, taking = (kept_in_place(rules, current, each, self._corrected) for each in (keeping, taking))
        new = tuple(Update(None, row.fact) for row in self._new if row not in self._withheld)
        withheld = tuple(fact for row, fact in self._new.items() if row in self._withheld)
        found = new, tuple(self.changed), tuple(self._conflicts), self._unchanged
        return Merge(*found, keeping, taking, self._by_order, self._look_alike, withheld)

    def _results(self, current: Results, instead: dict[Held, Fact | None]) -> Results:
        kinds: dict[str, Any] = {}
        for kind in KINDS:
            facts = tuple(filter(None, (instead.get(row, row.fact) for row in self._holdings.rows(kind))))
            facts = self._as_rows(current.players, facts) if kind == "players" else facts
            if facts != getattr(current, kind):
                kinds[kind] = facts
        return replace(current, **kinds)

    def _as_rows(self, rows: Sequence[Player], people: Sequence[Fact]) -> tuple[Fact, ...]:
        """The players' rows as they were, with what changed in the last of each, which has the last word."""
        edited: list[Fact] = list(rows)
        places = grouped(range(len(rows)), lambda at: self._identity.of(rows[at])).values()
        for own, was, now in zip(places, self._players, people, strict=False):
            edited[own[-1]] = rows[own[-1]]._replace(**changes(was, now))
        return (*edited, *people[len(self._players) :])
