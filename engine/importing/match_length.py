"""How long the matches of a plain knockout are, and whether it has one for third place. Only its results tell."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..evaluation import evaluate
from ..facts.names import fold
from ..results import Results
from ..rules.matches import Armageddon, FirstWin, Games, Phase, Segment, Timed
from ..rules.schema import Rules
from ..rules.wording.summary import describe_matches

_LONGEST = 12  # games of regulation that are tried
_TIEBREAK_PAIRS = 4
_NO_LIMIT = 600  # minutes, the most that the rules allow a timed match
_ARMAGEDDON_MINUTES = 180  # the most that the rules allow, so that no bid is refused


def fitted(rules: Rules, results: Results) -> Rules:
    """The plainest of the usual ways to play a knockout that the results fit, or else the one that they fit best."""
    best: tuple[list[int], Rules] | None = None
    for trial in _trials(rules, results):
        stage = evaluate(trial, results).stage()
        levels = Counter(notice.level for notice in stage.notices)
        faults = [levels["error"], sum(match.missing for match in stage.matches), levels["warning"]]
        if not any(faults):
            return trial
        best = best if best and best[0] <= faults else (faults, trial)
    return best[1] if best else rules


def _trials(rules: Rules, results: Results) -> Iterator[Rules]:
    ((id, match),), stage = rules.matches.items(), rules.stage()
    met = Counter(frozenset(map(fold, game.players)) for game in results.games if not game.phase)
    ends: list[list[Phase]] = [[FirstWin(kind="first_win")]]
    if any(game.phase == "armageddon" for game in results.games):
        ends = [[Armageddon(kind="armageddon", minutes=_ARMAGEDDON_MINUTES)]]
    ends += [[*[Games(kind="games", games=2)] * pairs, *ends[0]] for pairs in (1, _TIEBREAK_PAIRS) if met]
    thirds = (False, True) if getattr(stage, "shape", "") == "single" else (False,)
    most = max(met.values(), default=1)
    openings: list[Phase] = [Games(kind="games", games=games) for games in range(1, min(_LONGEST, most) + 1)]
    if most > _LONGEST:
        openings.append(Timed(kind="timed", segments=(Segment(minutes=_NO_LIMIT),)))
    for opening in openings:
        for end, third in ((end, third) for end in ends for third in thirds):
            parts: dict[str, Any] = {"stages": (stage.model_copy(update={"third_place": third}),)}
            parts["matches"] = {id: match.model_copy(update={"phases": (opening, *end)})}
            yield rules.model_copy(update=parts)


def length_guess(rules: Rules, results: Results) -> str:
    """What has to be said where a plain knockout's matches are as long as its results happen to show."""
    remedy = "If that is wrong, change it in the event's settings or in a rules file."
    if not rules.matches:
        return ""
    if results.games:
        how = describe_matches(rules, rules.stage())[0][1].partition(".")[0].lower()
        timed = any(isinstance(match.phases[0], Timed) for match in rules.matches.values())
        how = "all the games that its two players have in a row" if timed else how
        return f"Nothing says how long a match is, so it is taken to be {how}. {remedy}"
    tops = {max(score.score_a or 0, score.score_b or 0) for score in results.matches if not score.winner}
    if tops and max(tops) - min(tops) >= 1:
        return f"The winners' scores differ, and each match is taken to be over at its score. {remedy}"
    return ""
