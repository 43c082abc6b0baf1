"""The changes that people make by hand. Each gives a function from the results before to the results after."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ..errors import InputError
from ..facts.names import fold, tidy
from ..facts.roster import Roster
from ..matches.match import Match
from ..prizes.payout import Payout
from ..report import Report
from ..results import KIND_OF, Award, Decision, Entry, Fact, Figure, Game, MatchScore, Pick, Player, Result, Results
from ..rules.base import pgn_time_control

Edit = Callable[[Results], Results]
_GONE = "That has been changed or removed since the page was shown."


def add(*facts: Fact) -> Edit:
    return lambda results: results + Results.of(*facts)


def together(*edits: Edit) -> Edit:
    def edit(results: Results) -> Results:
        for each in edits:
            results = each(results)
        return results

    return edit


def swap(old: Fact, new: Fact | None, occurrence: int = -1) -> Edit:
    """Replace a fact, or with None remove it. Of several that are alike, `occurrence` says which."""

    def edit(results: Results) -> Results:
        kind = KIND_OF[type(old)]
        facts = list(getattr(results, kind))
        alike = [at for at, fact in enumerate(facts) if fact == old]
        if not -len(alike) <= occurrence < len(alike):
            raise InputError(_GONE)
        facts[alike[occurrence] : alike[occurrence] + 1] = [new] if new else []
        return replace(results, **{kind: tuple(facts)})

    return edit


def without(kind: str, unwanted: Callable[[Any], bool]) -> Edit:
    def edit(results: Results) -> Results:
        kept: dict[str, Any] = {kind: tuple(fact for fact in getattr(results, kind) if not unwanted(fact))}
        return replace(results, **kept)

    return edit


def set_players(names: Iterable[str], **fields: Any) -> Edit:
    """Say something of some players, under any of their spellings. A value of None makes it unknown again."""

    def edit(results: Results) -> Results:
        spelling = Roster(results).spelling
        wanted = dict.fromkeys(map(spelling, names))
        listed = {spelling(player.player) for player in results.players}
        changed = (each._replace(**fields) if spelling(each.player) in wanted else each for each in results.players)
        added = (Player(name)._replace(**fields) for name in wanted if name not in listed)
        return replace(results, players=(*changed, *added))

    return edit


def set_player(name: str, **fields: Any) -> Edit:
    return set_players([name], **fields)


def confirm_holder(report: Report, payout: Payout) -> Edit:
    """Say that a category prize's holder belongs, and that nobody above them of whom it was not known does."""
    category = payout.table.category
    others = [name for name in payout.rivals if category.holds(report.roster[name]) is None]
    said = set_player(payout.player, **dict.fromkeys(category.traits, True))
    return together(said, set_players(others, **dict.fromkeys(category.traits, False)))


def _entries_of(report: Report, stage: str, name: str) -> list[Fact]:
    """A player's entries in a stage, as they stand in the results."""
    return [report.original(entry) for entry in report.stages[stage].setting.facts.entries if entry.player == name]


def set_entry(report: Report, stage: str, name: str, **fields: Any) -> Edit:
    """Set a player's seed, byes or status in one stage."""
    own = _entries_of(report, stage, name)

    def edit(results: Results) -> Results:
        if not any(entry in own for entry in results.entries):
            return results + Results(entries=(Entry(name, stage)._replace(**fields),))
        return replace(results, entries=tuple(e._replace(**fields) if e in own else e for e in results.entries))

    return edit


def enter_players(report: Report, stage: str, names: Iterable[str], seeded: bool) -> Edit:
    """Add players to a stage, with the next seeds in the order given if `seeded`."""
    setting = report.stages[stage].setting
    there = {fold(entry.player) for entry in setting.facts.entries}
    new = list({fold(name): tidy(name) for name in names if fold(name) and fold(name) not in there}.values())
    if not new:
        raise InputError("Type at least one name that is not entered already.")
    taken = {at for at, seat in enumerate(setting.seats, 1) if seat.player and seat.seeded}
    seeds = (seed for seed in range(1, len(taken) + len(new) + 1) if seed not in taken)
    if (size := getattr(setting.stage, "size", None)) and len(there) + len(new) > size:
        raise InputError(
            f"{setting.stage.title} has {size} seats, and that would make {len(there) + len(new)} players."
        )
    return add(*(Entry(name, stage, next(seeds) if seeded else None) for name in new))


def unplayed(report: Report, stage: str) -> list[str]:
    """Those who were entered in a stage and have no result in it, so that they can still be taken out."""
    own = report.stages[stage]
    facts = own.setting.facts
    played = {name for game in facts.games for name in game.players}
    played |= {name for match in own.matches if match.facts for name in match.names}
    played |= {row.player for rows in (facts.rushes, facts.standings) for row in rows}
    given = set(report.results.entries)
    return list(
        dict.fromkeys(e.player for e in facts.entries if e.player not in played and report.original(e) in given)
    )


def remove_player(report: Report, stage: str, name: str) -> Edit:
    """Take back an entry. A team takes its members with it."""
    own = _entries_of(report, stage, name)
    return together(
        without("entries", own.__contains__), without("players", lambda each: fold(each.team) == fold(name))
    )


def set_figures(values: Mapping[str, Decimal | None]) -> Edit:
    entered = [Figure(id, value) for id, value in values.items() if value is not None]
    return together(without("figures", lambda figure: figure.figure in values), add(*entered))


def set_awards(names: Iterable[str], prize: str, winners: Iterable[str]) -> Edit:
    """Name a panel's winners, in place of those under any of the prize's `names`."""
    known = set(map(fold, names))
    return together(without("awards", lambda a: fold(a.prize) in known), add(*(Award(prize, p) for p in winners)))


def set_estimate(on: bool) -> Edit:
    return together(without("decisions", lambda d: d.kind == "estimate"), add(*([Decision("estimate")] if on else [])))


def match_decision(stage: str, match: Match, kind: Any, player: str = "", value: str = "") -> Decision:
    one, other = match.names[:: -1 if player == match.names[1] else 1]
    return Decision(kind, stage, one, other, value, match.meeting)


def play_game(stage: str, match: Match, white: str, result: Result, control: str = "", **more: Any) -> Edit:
    """Add a match's next game. The first game of a timed match starts its timer, which runs until `time_up`."""
    assert match.next
    black = match.names[white == match.names[0]]
    timed = match.timed
    regulation = match.running or not match.games
    phase = "armageddon" if match.next.armageddon else "overtime" if timed and not regulation else ""
    played = "" if match.next.armageddon else pgn_time_control(control or match.next.time_control)
    game = Game(white, black, result, stage=stage, time_control=played, match=f"@{match.id}")._replace(**more)
    started = [match_decision(stage, match, "running")] if timed and not match.games else []
    return add(game._replace(phase=phase), *started)  # type: ignore[arg-type]


def time_up(stage: str, match: Match) -> Edit:
    return add(match_decision(stage, match, "final"))


def set_opponent(stage: str, match: Match, opponent: str, picked: bool) -> Edit:
    """Give the match's first player another opponent, by their own pick or by a panel's pairing."""
    player, assumed = match.names
    if not picked:
        return add(MatchScore(player, opponent, stage=stage, match=f"@{match.id}"))
    old = without("picks", lambda pick: (pick.player, pick.opponent) == (player, assumed))
    return together(old, add(Pick(player, opponent, stage)))


def set_score(report: Report, stage: str, match: Match, scores: tuple[Decimal, Decimal] | None, winner: str) -> Edit:
    """Give a match's result as a whole, in place of any score that was given before."""
    a, b = scores or (None, None)
    new = MatchScore(*match.names, a, b, winner, stage, f"@{match.id}")
    old = [report.original(fact) for fact in match.facts if isinstance(fact, MatchScore)]
    if not old:
        return add(new)
    assert isinstance(old[-1], MatchScore)
    return swap(old[-1], new._replace(match=old[-1].match))


def clear_match(report: Report, match: Match) -> Edit:
    """Take away all that was entered for a match. Of facts that are alike, a first meeting's are the earliest."""
    return together(*(swap(report.original(fact), None, 0 if match.meeting == 1 else -1) for fact in match.facts))


def occurrence(report: Report, fact: Fact) -> int:
    """Which of the facts that are alike this very one is."""
    for stage in report.stages.values():
        alike = [each for each in getattr(stage.setting.facts, KIND_OF[type(fact)]) if each == fact]
        if any(each is fact for each in alike):
            return next(at for at, each in enumerate(alike) if each is fact)
    return -1
