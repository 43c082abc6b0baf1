"""What a huge tie for a prize costs, and how the audit grows."""

from dataclasses import replace
from functools import partial

from engine import Game, Results, Standing, evaluate, load_rules, report_data
from tests.benchmarks.events import EVENT, USUAL, swiss
from tests.benchmarks.figures import Figure, duration
from tests.benchmarks.timing import medians, tenfold

FIELD, TIE_AIM, GROWTH_AIM = 8000, 2, 12


def run():
    rules = load_rules(EVENT)
    level = Results.of(*(Game(f"A{n}", f"B{n}", "1/2-1/2", 1) for n in range(FIELD // 2)))
    rated = replace(
        level, games=tuple(g._replace(white_elo=n + 1, black_elo=FIELD - n) for n, g in enumerate(level.games))
    )
    times = medians({each: partial(_answer, rules, results) for each, results in enumerate((rated, level))}, 5)
    yield _ratio(f"{FIELD:,} who share a prize, against {FIELD:,} whom ratings part", *times.values(), TIE_AIM)
    for name, shift in (("that agree", 0), ("with a tenth of the names changed", 10)):
        works = {size: partial(_audited, rules, _with_standings(rules, size, shift)) for size in (USUAL, 10 * USUAL)}
        yield _ratio(f"Ten times the event, with standings {name}", *tenfold(*works.values()), GROWTH_AIM)


def _ratio(measure, small, large, aim):
    return Figure(
        measure, f"{large / small:.1f}× ({duration(small)} to {duration(large)})", f"aim {aim}×", large <= aim * small
    )


def _answer(rules, results):
    return report_data(evaluate(rules, results))


def _audited(rules, results):
    return evaluate(rules, results).audits["swiss"].differences


def _with_standings(rules, size, every):
    rows = report_data(evaluate(rules, swiss(size)))["standings"]
    table = (
        Standing(
            at,
            f"x{at}" if every and not at % every else row["player"],
            row["points"],
            row["tiebreaks"]["buchholz_cut1"],
        )
        for at, row in enumerate(rows, 1)
    )
    return replace(swiss(size), standings=tuple(table))
