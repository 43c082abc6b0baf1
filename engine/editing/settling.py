"""The edits that settle a doubt in one step."""

from collections.abc import Iterable

from ..audit.renames import Rename
from ..doubts import Doubt
from ..matches.match import Match
from ..matches.meetings import pin
from ..report import Report
from ..results import Decision, Entry, MatchScore
from .edits import Edit, add, remove, set_aliases, together


def dismiss(doubt: Doubt) -> Edit:
    return add(*(Decision("dismiss", doubt.stage, value=each) for each in doubt.dismissals))


def remove_standings(report: Report, stage: str) -> Edit:
    return remove(*report.stages[stage].setting.facts.standings)


def merge_names(report: Report, renames: Iterable[Rename]) -> Edit:
    """Make each name in the games another name of the account in the standings."""
    known = ((each, report.roster[each.published].aliases) for each in renames)
    return together(*(set_aliases(report.rules, each.published, (*aliases, each.played)) for each, aliases in known))


def close_the_field(report: Report, stage: str) -> Edit:
    """Enter everyone who is in a bracket, which makes its other seats byes."""
    own = report.stages[stage]
    entered = {entry.player for entry in own.setting.facts.entries}
    return add(*(Entry(player, stage) for player in own.index if player not in entered))


def add_missing_match(stage: str, match: Match, opponent: str) -> Edit:
    """The opponent in a match that only one player's later results tell of."""
    known = next(filter(None, match.players))
    return add(MatchScore(known, opponent, winner=match.winner or opponent, stage=stage, match=pin(match)))
