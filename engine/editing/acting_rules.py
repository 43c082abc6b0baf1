"""The rules that act in a stage and have no field in the settings, so that each can be seen and removed."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from pydantic import BaseModel

from .. import words
from ..errors import InputError
from ..rules.loader import rules_from
from ..rules.schema import Rules
from ..rules.wording import summary
from ..rules.wording.rulings import rulings_for
from .own_rules import with_stand_ins

Path = tuple[str | int, ...]

#: By the name of the model that has them. Each is removed by going back to its default.
REMOVABLE = {
    "Rules": "schedule checklist conditions stream_delay",
    "Eligibility": "titled titles barred_titles born_from chess960_games invited_only not_seated_in not_qualified_from "
    "agreement note",
    "_Stage": "draw_offers draw_offers_after last_game_draw_after entrants qualifies note",
    "RoundRobin": "berger break_ties_to playoff",
    "Bracket": "picks teams points free_byes late_byes may_be_drawn",
    "Leaderboard": "first_day last_day excluded place_points played_rounds event_rules",
    "Tour": "played winners_qualify",
    "Prize": "at_least forfeit_cap without_other_prize figures",
    "MatchRules": "colour_choice fan_vote any_score length",
    "Games": "time_controls colours",
    "Timed": "forfeit_from",
}
#: For those that are not a sentence of their own on the Rules page.
_WORDS = {
    "schedule": "It has a schedule of sessions.",
    "checklist": "It has a checklist for players.",
    "conditions": "Streaming conditions have to be met for a prize.",
    "stream_delay": "Streams are delayed by {} seconds.",
    "length": "A match counts every game that its two players play in a row, whatever its length.",
    "may_be_drawn": "A match that ends level is drawn.",
    "teams": "The entrants are teams of two.",
    "first_day": "Tournaments before {} do not count.",
    "last_day": "Tournaments after {} do not count.",
    "time_controls": "A match's games have time controls of their own.",
    "colours": "A match's colours follow the pattern {}, where A is the higher seed having White.",
    "played_rounds": "For the tiebreak, a tournament is played only from {} rounds.",
    "figures": "A prize table shares its unknown amounts with another.",
}


class ActingRule(NamedTuple):
    text: str
    path: Path
    default: Any = ...  # what removing it leaves; without one, it is deleted

    def remove(self, data: dict[str, Any]) -> None:
        holder = reduce(getitem, self.path[:-1], data)  # type: ignore[arg-type]
        if self.default is ...:
            del holder[self.path[-1]]  # type: ignore[arg-type]
        else:
            holder[self.path[-1]] = deepcopy(self.default)  # type: ignore[index]


def acting_rules(data: dict[str, Any], id: str) -> list[ActingRule]:
    """Each is put in the words that the Rules page would lose with it. Raises InputError if the data are not rules."""
    rules, found = rules_from(data := with_stand_ins(data)), []
    said = _sentences(rules, id)
    for rule in _candidates(rules, id):
        rule.remove(trial := deepcopy(data))
        with suppress(InputError):  # the rules cannot do without it
            left = _sentences(rules_from(trial), id)
            lost = (list(Counter(ours) - Counter(theirs)) for ours, theirs in zip(said, left, strict=True))
            text = rule.text or " ".join(next(filter(None, lost), [])) or f"It has a setting for {rule.path[-1]}."
            found.append(rule._replace(text=text))
    return found


def _sentences(rules: Rules, id: str) -> list[list[str]]:
    stage = rules.stage(id)
    lines = [*summary.describe_stage(rules, stage), *summary.describe_eligibility(rules, stage)]
    lines += [summary.describe_prize(rules, prize) for prize in rules.prizes if prize.stage == id]
    lines += [how for _, how in summary.describe_matches(rules, stage)]
    return [
        [part for line in lines for part in re.split(r"(?<=\.) ", line)],
        [each.text for each in rulings_for(rules)],
    ]


def _candidates(rules: Rules, id: str) -> Iterator[ActingRule]:
    stage = rules.stage(id)
    here: Path = ("stages", rules.stages.index(stage))
    yield from _set_in(stage.eligibility, (*here, "eligibility"))
    yield from _set_in(stage, here)
    for round_ in getattr(stage, "matches", ()):
        yield ActingRule(
            f"{words.sentence(round_.replace('-', ' '))} has a match length of its own.", (*here, "matches", round_)
        )
    for name in summary.match_rounds(stage):
        yield from _set_in(match := rules.matches[name], ("matches", name))
        for at, phase in enumerate(match.phases):
            yield from _set_in(phase, ("matches", name, "phases", at))
            if 0 < at < len(match.phases) - 1:
                yield ActingRule(
                    f"If a match is level: {summary.describe_phase(phase, stage)}.", ("matches", name, "phases", at)
                )
    for at, prize in enumerate(rules.prizes):
        yield from _set_in(prize, ("prizes", at)) if prize.stage == id else ()
    for at, fund in enumerate(rules.funds):
        yield ActingRule(f"“{fund.name}” should come to {words.money(fund.total, rules.unit)}.", ("funds", at))
    yield from _set_in(rules, ())


def _set_in(model: BaseModel, path: Path) -> Iterator[ActingRule]:
    kind = type(model)
    for name in (name for each in kind.__mro__ for name in REMOVABLE.get(each.__name__, "").split()):
        default = kind.model_fields[name].get_default(call_default_factory=True)
        if (value := getattr(model, name)) != default:
            plain = model.model_copy(update={name: default}).model_dump(mode="json", include={name})[name]
            yield ActingRule(_WORDS.get(name, "").format(value), (*path, name), plain)
