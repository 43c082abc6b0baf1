"""Whatever a report calls final, settled or clinched while an event is on is still true at its end.

Begun games are open, as in a feed. `EXCEPTIONS` names the cases where facts cannot show that play goes on.
"""

from dataclasses import replace
from random import Random

import pytest

from engine import Decision, Game, Results, Rush, evaluate, load_rules
from sample_data.catalogue import SAMPLES, load
from tests.doubts.feed import false_claims, steps, stopped
from tests.forecast.events import club
from tests.real.published import read_all
from tests.scoresheet import games
from tests.stages.reports import report, varied

ROUND_ROBIN = club({"format": "round_robin", "size": 10, "tiebreaks": ["sonneborn_berger"]})
REAL = {
    "brackets/cct-crunchlabs-division-1.pgn": "cct-event",
    "brackets/cct-crunchlabs-division-1.*s.csv": "cct-event",
    "brackets/cct-chessable-division-1.*": "cct-event",
    "brackets/bullet-championship-main.*": "bullet-championship",
    "brackets/speed-championship-main.*": "speed-championship",
    "brackets/scc-2024.pgn": "speed-championship",
    "brackets/scc-2025.pgn": "speed-championship-2025",
    "round-robins/uzchess-2025.pgn": ROUND_ROBIN,
    "round-robins/sinquefield-2025.pgn": ROUND_ROBIN,
    "over-the-board/womens-world-rapid-2024.pgn": "titled-tuesday",
    "over-the-board/fide-exercise.trf": varied("titled-tuesday", rounds=5),
    "titled-tuesday-2026/*.games.csv": "titled-tuesday-2025",
    "titled-tuesday-2025-26/*.json": "titled-tuesday-grand-prix-2025",
    "titled-tuesday-2024/*.json": "titled-cup",
}


def check(whole, seed, stops):
    """At random moments, and always just before the end of some stage."""
    dice = Random(seed)
    lengths = {id: len(steps(stage)) for id, stage in whole.stages.items() if steps(stage)}
    ids = dice.choices(list(lengths), k=stops)
    for id, count in [(ids[0], lengths[ids[0]] - 1), *((id, dice.randrange(lengths[id])) for id in ids[1:])]:
        now = stopped(whole, id, count, dice)
        assert list(false_claims(now, whole, id)) == [], (id, count)


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda each: each.id)
def test_a_sample(sample):
    check(evaluate(load_rules(sample.event), load(sample)), sample.id, 12)


@pytest.mark.parametrize("files", REAL)
def test_a_real_event(real, files):
    check(report(REAL[files], read_all(*sorted(real.glob(files)))), files, 3 if "2024/" in files else 8)


@pytest.mark.parametrize("number", range(19))
def test_a_titled_tuesday_of_2023(real, number):
    path = sorted(real.glob("titled-tuesday-2023/*.games.csv"))[number]
    whole = report("titled-tuesday", read_all(path, path.with_name(path.name.replace("games", "players"))))
    check(whole, number, 3)


def test_the_check_notices_a_false_claim():
    rules = varied("titled-tuesday", rounds=1)
    now, whole = report(rules, games("A-B 1-0")), report(rules, games("A-B 0-1"))
    assert {claim[0] for claim in false_claims(now, whole, "swiss")} == {"final", "prize", "bounds", "first"}


EXCEPTIONS = {
    "a timed match without times": (
        club(
            {"format": "bracket", "shape": "single", "size": 2, "match": "timed"},
            matches={
                "timed": {
                    "phases": [
                        {"kind": "timed", "segments": [{"minutes": 30, "time_control": "1+0"}]},
                        {"kind": "first_win"},
                    ]
                }
            },
        ),
        [Game("A", "B", "1-0")],
        Decision("running", player="A", other="B"),
    ),
    "an arena without times": (load_rules("bullet-brawl"), [Game("A", "B", "1-0")], Decision("running")),
    "an arena in its last minutes": (
        load_rules("bullet-brawl"),
        [Game("A", "B", "1-0", start_time=60, end_time=120), Game("A", "B", "1-0", start_time=7100, end_time=7200)],
        Decision("running"),
    ),
    "a Swiss whose last round lists only finished games": (
        varied("titled-tuesday", rounds=2, tiebreaks=[]),
        games("A-B 1-0, C-D 1-0, E-F 1-0, G-H 1-0, I-J 1-0, K-L 1-0; A-C 1-0, E-G 1-0, I-K 1-0, B-D 1-0, F-H 1-0"),
        Decision("running"),
    ),
    "a last round of Puzzle Rush in which all have made an attempt, without minutes": (
        varied("puzzles-championship", rounds=2),
        [Rush(f"P{n}", number, 60 - n, stage="royale") for number in (1, 2) for n in range(10)],
        Decision("running", "royale"),
    ),
}


@pytest.mark.parametrize("name", EXCEPTIONS)
def test_the_exceptions(name):
    """These read as over, as docs/doubts.md says, until an official says that they are not."""
    rules, facts, word = EXCEPTIONS[name]
    rules = rules if "Swiss" not in name else rules.model_copy(update={"prizes": (), "funds": ()})
    results, id = Results.of(*facts), rules.stages[0].id
    assert evaluate(rules, results).stages[id].final
    assert not evaluate(rules, replace(results, decisions=(word,))).stages[id].over
