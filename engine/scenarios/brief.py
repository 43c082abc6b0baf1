"""A Swiss's last finished round in a few sentences, each from its report or its forecast."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations

from .. import words
from ..forecast.forecast import Forecast
from ..forecast.next_round import likely_pairings
from ..forecast.odds import odds_so_far
from ..forecast.ratings import ratings
from ..forecast.rewards import Aim
from ..forecast.scores import score_needed, winning_scores
from ..ranking.crosstable import Crosstable
from ..stages.report import Row, StageReport

_UPSET = 100  # rating points
_NEAR_THE_TOP, _LEADERS, _NAMED = 20, 5, 3
_MOVE = 0.03  # in a chance, which is well beyond sampling error


def briefed_round(stage: StageReport) -> int:
    """The last round of a Swiss whose games are all in; 0 if there is none, or if a round has two games."""
    if not (stage.table and stage.last_round) or stage.table.counting.per_round > 1:
        return 0
    waiting = [game.round or 0 for game in stage.table.open]
    unfinished = min(waiting, default=stage.last_round if stage.unpaired.late else stage.last_round + 1)
    return max(0, unfinished - 1)


def brief(now: Forecast, before: Forecast | None, since: StageReport) -> list[str]:
    """`now` is of the stage as that round ended, and `before` as the one before it did. `since` may have gone on."""
    stage, table = now.stage, now.stage.table
    assert table
    rows = [row for row in stage.rows if row.place and row.points is not None]
    earlier = before or now
    lines = ["The results are in doubt, so all of this is provisional."] if stage.place_doubts else []
    lines += _leaders(stage, table, rows)
    lines += _upsets(stage, table, earlier.stage, ratings(earlier.report, earlier.stage))
    if not stage.over:
        lines += _meetings(table, rows[:_LEADERS])
        lines += [*_next_boards(now, since), *_to_come(now)]
    return [*lines, *(_moves(now, before) if before else ())]


def _leaders(stage: StageReport, table: Crosstable, rows: list[Row]) -> Iterator[str]:
    if not rows:
        return
    top, number = rows[0].points or Fraction(), stage.last_round
    level = [row.player for row in rows if row.points == top and row.has_left == rows[0].has_left]
    first, score = [row.player for row in rows if row.place == 1], words.halves(top)
    perfect = top * table.unit == number * table.worth[2]
    score = f"a perfect {score}" if perfect else score
    if stage.over:
        yield f"{words.listing(first)} {words.noun(len(first), 'wins', 'share first place')} with {score}."
        if level[len(first) :]:
            yield f"{stage.verdict(first[0], level[len(first)])}."
        return
    lead = words.noun(len(level), "leads alone", "share the lead")
    yield f"After round {number} of {stage.setting.rounds}, {words.listing(level)} {lead} on {score}."
    if rest := rows[len(level) :]:
        chasing = [row.player for row in rest if row.points == rest[0].points]
        follow = words.noun(len(chasing), "follows", "follow")
        yield f"{words.listing(chasing)} {follow} on {words.halves(rest[0].points or 0)}."
    if not perfect:
        yield "Nobody has a perfect score."


def _upsets(stage: StageReport, table: Crosstable, earlier: StageReport, rated: Mapping[str, float]) -> Iterator[str]:
    """The widest among those near the top, before the round or after it, or else in the whole field."""
    gaps = {}
    for player, card in table.cards.items():
        line = card.get(stage.last_round)
        if line and line.halves == 2 and not line.forfeit and player in rated and line.opponent in rated:
            gaps[player, line.opponent] = rated[line.opponent] - rated[player]
    upsets = sorted((pair for pair, gap in gaps.items() if gap >= _UPSET), key=lambda pair: -gaps[pair])
    top = {row.player for each in (stage, earlier) for row in each.rows[:_NEAR_THE_TOP]}
    near = [pair for pair in upsets if top.intersection(pair)]
    said = [f"{one} ({rated[one]:.0f}) beat {other} ({rated[other]:.0f})" for one, other in near[:_NAMED] or upsets[:1]]
    if said:
        yield f"{words.noun(len(said), 'Upset', 'Upsets') if near else 'The biggest upset'}: {words.listing(said)}."


def _meetings(table: Crosstable, leaders: list[Row]) -> Iterator[str]:
    met = []
    for one, other in combinations((row.player for row in leaders), 2):
        for number, line in table.cards[one].items():
            if line.opponent == other and line.game and not line.forfeit:
                lead = line.halves - table.cards[other][number].halves
                beat = f"{one} beat {other}" if lead > 0 else f"{other} beat {one}"
                met.append(f"{beat if lead else f'{one} drew with {other}'} in round {number}")
    top = f"the top {words.number(len(leaders))}"
    if len(leaders) > 1:
        yield f"Among {top}, {words.listing(met, len(met))}." if met else f"None of {top} have met."


def _next_boards(now: Forecast, since: StageReport) -> Iterator[str]:
    number = now.stage.last_round + 1
    if paired := since.boards(number):
        top = sorted(paired, key=paired.__getitem__)[:_NAMED]
        yield f"Top boards in round {number}: {words.listing(map(' v '.join, top))}."
    elif (coming := likely_pairings(now)) and coming.boards:
        boards = (f"{each.white} v {each.black} ({words.chance(each.chance)})" for each in coming.boards[:_NAMED])
        yield f"Likely top boards in round {coming.number}: {words.listing(boards)}."


def _to_come(now: Forecast) -> Iterator[str]:
    if scores := [each for each in winning_scores(now)[:2] if each.share >= 0.1]:
        likely = ", then ".join(f"{words.halves(each.score)} ({words.chance(each.share)})" for each in scores)
        yield f"The likeliest winning score is {likely}."
    for aim in (each for each in now.outlook.aims if each != "first"):
        if needed := score_needed(now, aim):
            yield needed


def _moves(now: Forecast, before: Forecast) -> Iterator[str]:
    found = odds_so_far(before), odds_so_far(now)
    aims: dict[Aim, str] = {"first": "first place", "seat": "a seat", "prize": "a prize"}
    for aim in [each for each in aims if each in found[1].outlook.aims][:2]:
        was, is_now = ({each.player: odds.chance(each, aim) for each in odds.players} for odds in found)
        change = {name: is_now.get(name, 0) - was.get(name, 0) for name in was | is_now}
        said = []
        for name in sorted(change, key=lambda name: -abs(change[name]))[:_NAMED]:
            ends = [odds.in_words(name, aim) for odds in found]
            if abs(change[name]) >= _MOVE:
                said.append(f"{name} {'up' if change[name] > 0 else 'down'} from {ends[0]} to {ends[1]}")
        if said:
            yield f"Estimated chances of {aims[aim]}: {words.listing(said)}."
