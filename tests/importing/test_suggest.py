import datetime
import random

import pytest

from engine.formats.reading import Reading
from engine.importing.sizing import series_rules
from engine.importing.stage_choice import suggest_stage
from engine.importing.suggest import bundled_event, is_series, misfit, series_event
from engine.results import Game, MatchScore, Results, Rush, Standing
from engine.rules.loader import load_rules


def swiss(control="", rounds=11):
    pairs = ((turn, board, (board + turn) % 20) for turn in range(1, rounds + 1) for board in range(20))
    return Results.of(*(Game(f"w{a}", f"b{b}", "1-0", turn, time_control=control) for turn, a, b in pairs))


def arena(control=""):
    rng = random.Random(1)
    return Results.of(*(Game(*map(str, rng.sample(range(40), 2)), "1-0", time_control=control) for _ in range(500)))


KNOCKOUT = Results.of(MatchScore("A", "B", winner="A"))
GROUP = Results.of(*(Game(a, b, "1-0") for a in "ABCDEF" for b in "ABCDEF" if a != b))
RUSH = Results.of(Rush("A", 1, 50))


def suggest_event(readings):
    return bundled_event(readings, readings[0].results)


def reading(results=KNOCKOUT, title="", date=None, name="file"):
    return Reading(name, "games", results, title=title, date=date and datetime.date.fromisoformat(date))


@pytest.mark.parametrize(
    ("title", "date", "event"),
    [
        ("Late-Titled-Tuesday-Blitz", "2023-11-07", "titled-tuesday"),
        ("Titled Tuesday Blitz", "2025-12-02", "titled-tuesday-2025"),
        ("titled_tuesday", None, "titled-tuesday"),
        ("Titled Tuesday Grand Prix", None, "titled-tuesday-grand-prix-2025"),
        ("Hyperbullet Championship", None, "hyperbullet-championship"),
        ("Bullet Championship", None, "bullet-championship"),
        ("SCC 2025 final", None, "speed-championship-2025"),
        ("SCC 2024 final", None, "speed-championship"),
        ("CCT leaderboard", None, "cct-tour"),
        ("Chess.com Classic", None, "cct-event"),
    ],
)
def test_a_title_names_the_event(title, date, event):
    assert suggest_event([reading(title=title, date=date)]).event == event


def test_a_keyword_is_a_whole_word():
    assert suggest_event([reading(Results(), title="Acct of the BCCA")]) is None


@pytest.mark.parametrize(
    ("results", "event"),
    [
        (swiss("180+1"), "titled-tuesday"),
        (swiss("300"), "titled-tuesday-2025"),
        (swiss("600+2", 9), "cct-event"),
        (arena("60"), "bullet-brawl"),
        (arena("180"), "arena-kings"),
        (arena("30"), "hyperbullet-championship"),
        (RUSH, "puzzles-championship"),
        (Results.of(MatchScore("A", "B", winner="A", stage="Division II")), "cct-event"),
    ],
)
def test_without_a_title_an_event_is_only_offered(results, event):
    assert suggest_event([reading(results)]) == (event, False)


@pytest.mark.parametrize("results", [swiss(), GROUP, KNOCKOUT, arena()])
def test_a_format_alone_points_to_no_bundled_event(results):
    assert suggest_event([reading(results)]) is None


@pytest.mark.parametrize(
    ("names", "event", "paid_as"),
    [
        (["Titled Tuesday 2025-12-02", "Titled Tuesday 2025-12-09"], "titled-tuesday-grand-prix-2025", 1),
        (["Titled Tuesday 2023-03-07", "Titled Tuesday 2023-03-14"], "series", 2),
        (["Titled Tuesday 2024-03-05", "Titled Tuesday 2025-12-09"], "series", 2),
        (["Titled Tuesday 2024-03-05", "Club night 2024-03-12"], "series", 0),
        (["Club night 2024-03-05", "Club night 2024-03-12"], "series", 0),
    ],
)
def test_weeks_get_a_bundled_leaderboard_and_its_prizes_only_if_they_are_its_own(names, event, paid_as):
    weeks = [reading(Results.of(Standing(1, "A", 9, event=name)), name, name[-10:], name) for name in names]
    assert is_series(weeks) and series_event(weeks) == event
    rules = series_rules(weeks, None) if event == "series" else load_rules(event)
    assert len(rules.stage().event_rules) == paid_as


def test_several_weeks_are_a_leaderboard():
    names = ["Titled Tuesday 2024-03-05", "Titled Tuesday 2024-03-12"]
    weeks = [reading(Results.of(Standing(1, "A", 9, event=name)), name, name[-10:], name) for name in names]
    assert series_event(weeks) == "titled-cup"
    assert misfit(load_rules("titled-cup"), "open", weeks) == ""
    assert "series of 2 tournaments" in misfit(load_rules("titled-tuesday"), "swiss", weeks)


@pytest.mark.parametrize(
    ("event", "given", "stage"),
    [
        ("cct-event", reading(title="CrunchLabs Masters Div II"), "division-2"),
        ("cct-event", reading(title="Division III Placement"), "placement-3"),
        ("cct-event", reading(swiss(), name="folder/play_in.csv"), "play-in"),
        ("cct-event", reading(), "division-1"),
        ("cct-tour", reading(name="cct-crunchlabs-division-1.pgn"), "crunchlabs/division-1"),
        ("chesskid-championship", reading(GROUP, "Under 16 Group B"), "u16-group-b"),
        ("hyperbullet-championship", reading(arena(), name="qualifier3.pgn"), "qualifier-3"),
        ("bullet-championship", reading(arena()), "arena-1"),
        ("puzzles-championship", reading(RUSH), "royale"),
        ("speed-championship", reading(swiss()), "swiss"),
        (
            "speed-championship",
            reading(Results.of(Standing(1, "A", 9, event="2024-03-05")), "", "2024-03-05"),
            "leaderboard",
        ),
        ("speed-championship", reading(Results()), "main"),
    ],
)
def test_a_file_finds_its_stage(event, given, stage):
    assert suggest_stage(load_rules(event), given) == stage


@pytest.mark.parametrize(
    ("event", "given", "said"),
    [
        ("titled-tuesday", reading(arena()), "look like an arena"),
        ("bullet-brawl", reading(swiss()), "look like a Swiss"),
        ("cct-event", reading(swiss()), "is a knockout"),
        ("bullet-brawl", reading(arena("180")), "at 3+0"),
        ("bullet-brawl", reading(arena(), "Arena Kings"), "Arena Kings"),
        ("titled-tuesday", reading(swiss(), "Titled Tuesday", "2026-01-06"), "September 2025"),
    ],
)
def test_a_wrong_type_draws_a_warning(event, given, said):
    assert said in misfit(load_rules(event), None, [given])


@pytest.mark.parametrize(
    ("event", "stage", "given"),
    [
        ("titled-tuesday", "swiss", reading(swiss("180+1"), "Titled Tuesday", "2023-01-24")),
        ("titled-tuesday", "swiss", reading(swiss(rounds=1))),
        ("titled-cup", "open", reading(swiss(), "Titled Tuesday")),
        ("bullet-brawl", "arena", reading(arena("60+0"))),
        ("cct-event", "division-1", reading()),
        ("chesskid-championship", "u13-group-a", reading(GROUP)),
    ],
)
def test_a_right_one_does_not(event, stage, given):
    assert misfit(load_rules(event), stage, [given, given]) == ""
