"""The bundled files against the rulebook. Every figure here is typed from it, or from the reports that a file names."""

import datetime

import pytest

from engine.rules.base import UNKNOWN, span
from engine.rules.loader import event_ids, load_rules
from engine.rules.shape import shape_of

QUALIFIERS = " ".join(f"qualifier-{number}" for number in range(1, 9))
CCT = "qualifier play-in placement-1 placement-2 placement-3 division-1 division-2 division-3"
LEGS = ("chessable", "classic", "crunchlabs", "generation")
#: People script against these ids. The default stage is starred.
STAGES = {
    "titled-tuesday": "*swiss",
    "titled-cup": "*open women juniors seniors girls",
    "bullet-brawl": "*arena",
    "arena-kings": "*arena",
    "puzzles-championship": "royale *knockout",
    "cct-event": CCT.replace("division-1", "*division-1"),
    "cct-tour": " ".join(f"{leg}/{stage}" for leg in LEGS for stage in CCT.split()) + " *leaderboard",
    "bullet-championship": "arena-1 knockout-1 arena-2 knockout-2 *main",
    "hyperbullet-championship": f"{QUALIFIERS} *main",
    "chess960-championship": f"{QUALIFIERS} *main",
    "chesskid-championship": "u13-group-a u13-group-b *u13-knockout u16-group-a u16-group-b u16-knockout",
    "team-battle": "*main",
    "speed-championship": "leaderboard swiss knockout *main",
    "titled-tuesday-2025": "*swiss",
    "titled-tuesday-grand-prix-2025": "split-1 *split-2 split-3",
    "speed-championship-2025": "*main",
    "freestyle-friday": "*swiss",
    "three-0-thursday": "*swiss",
}
TIEBREAKS_UNKNOWN = ("freestyle-friday", "three-0-thursday")
EVENTS = pytest.mark.parametrize("event", STAGES)


def amounts(prize):
    """One amount for each place paid, or two for each round."""
    rows = [amount for key, amount in prize.places.items() for _ in range(span(key)[0], span(key)[1] + 1)]
    return rows + [amount for purse in prize.rounds.values() for amount in (purse.winner, purse.split)]


def covered(rules, fund):
    return [amount for p in rules.prizes if p.key in fund.prizes or not fund.prizes for amount in amounts(p)]


def stages_of(event, format):
    return [stage for stage in load_rules(event).stages if stage.format == format]


def test_the_bundled_events_are_the_public_ones():
    assert sorted(event_ids()) == sorted(STAGES)


@EVENTS
def test_stage_ids_and_the_default(event):
    rules = load_rules(event)
    assert rules.id == event
    assert " ".join("*" * (stage == rules.stage()) + stage.id for stage in rules.stages) == STAGES[event]


@EVENTS
def test_an_event_says_what_it_is_and_where_it_comes_from(event):
    rules = load_rules(event)
    assert rules.summary and rules.keywords
    assert all(word == word.lower() for word in rules.keywords)
    if event.endswith("-2025"):
        assert (rules.season, rules.source) == ("2025-26", "reported")
    elif event in TIEBREAKS_UNKNOWN:
        assert (rules.season, rules.source, rules.schedule) == ("After 2024", "reported", ())
    else:
        assert (rules.season, rules.source) == ("2024", "rulebook")
        assert rules.schedule
        assert {duty.topic for duty in rules.checklist} == {"fair play", "broadcast"}


@pytest.mark.parametrize(
    ("event", "stated_and_paid"),
    [
        ("titled-tuesday", [(2500, 2500)]),
        ("bullet-brawl", [(1000, 1000)]),
        ("arena-kings", [(400, 400)]),
        ("bullet-championship", [(2000, 1000), (2000, 1000), (96_000, 98_000), (100_000, 100_000)]),
        ("hyperbullet-championship", [(2000, 2000)]),
        ("chess960-championship", [(7000, 7000), (7500, 7500)]),
        ("team-battle", [(25_000, 25_000)]),
        ("titled-cup", [(100_000, None)]),
        ("puzzles-championship", [(25_000, None)]),
        ("cct-event", [(300_000, None)]),
        ("cct-tour", [(300_000, None)] * 4 + [(1_200_000, None)]),
        ("chesskid-championship", [(15_000, None)]),
        ("speed-championship", [(2000, 2000), (173_000, None), (175_000, None)]),
        ("speed-championship-2025", [(250_000, None)]),
    ],
)
def test_prize_rows_against_the_stated_totals(event, stated_and_paid):
    rules = load_rules(event)
    for fund, (stated, paid) in zip(rules.funds, stated_and_paid, strict=True):
        rows = covered(rules, fund)
        known = sum(amount for amount in rows if amount != UNKNOWN)
        assert (fund.total, None if UNKNOWN in rows else known) == (stated, paid)
        if paid is None:
            assert known < stated
        elif paid != stated:
            assert fund.note


@pytest.mark.parametrize(
    ("event", "prize", "rows"),
    [
        ("titled-tuesday", "swiss", [1000, 750, 350, 200, 100]),
        ("bullet-brawl", "arena", [400, 250, 150, 100]),
        ("arena-kings", "arena", [75, 50, 40, 30, 20] + [15] * 5 + [10] * 5),
        ("cct-event", "division-1", [30_000, 20_000, 15_000, "?", 10_000, 10_000, 7500, 7500]),
        ("cct-event", "placement-3", [500] * 20),
        ("cct-event", "top-woman", [500, 300, 200]),
        ("bullet-championship", "knockout-2", [350, 350, 200, 100]),
        (
            "bullet-championship",
            "main",
            [20_000, 16_000, 12_000, 9000, 6000, 6000, 4500, 4500, *[3000] * 4, *[2000] * 4],
        ),
        ("hyperbullet-championship", "main", [600, 350, 250, 200, 150, 150, 100, 100]),
        ("chess960-championship", "main", [2000, 1400, 800, 800, 500, 500, 500, 500]),
        ("chess960-championship", "top-streamer", [250, 150, 100]),
        ("team-battle", "main", [7000, 4000, 3000, 3000, 2000, 2000, 2000, 2000]),
        ("speed-championship", "knockout", [375, 375, 300, 250, 200, 200, 150, 150]),
        ("titled-tuesday-2025", "swiss", [1000, 750, 350, 250, 150, 100]),
        ("titled-tuesday-grand-prix-2025", "split-2", [5000, 3000, 2500, 1500, 1000, 750, 500, 350, 250, 150]),
    ],
)
def test_prize_rows(event, prize, rows):
    assert [amounts(table) for table in load_rules(event).prizes if table.key == prize] == [rows]


def test_a_known_amount_in_a_table_with_gaps_is_marked_as_reported():
    tables = [(rules, prize) for rules in map(load_rules, event_ids()) for prize in rules.prizes]
    gapped = [(rules, prize) for rules, prize in tables if {UNKNOWN} < set(amounts(prize))]
    assert {prize.source or rules.source for rules, prize in gapped} == {"reported"}


@pytest.mark.parametrize("event", [event for event in event_ids() if stages_of(event, "bracket")])
def test_the_rows_of_a_bracket_are_places_that_it_gives(event):
    rules = load_rules(event)
    for stage in stages_of(event, "bracket"):
        tables = [p.places for p in rules.prizes if p.stage == stage.id and p.basis == "place"] + [stage.points]
        assert {span(key) for table in tables for key in table} <= set(shape_of(stage).places.values())


def test_feeders_fill_every_seat():
    sized = [
        stage for event in event_ids() for format in ("bracket", "round_robin") for stage in stages_of(event, format)
    ]
    assert {len(stage.seat_feeders) - stage.size for stage in sized if stage.entrants} == {0}


@EVENTS
def test_every_swiss_has_the_eight_tiebreaks_unless_they_are_not_known(event):
    eight = "buchholz_cut1 buchholz sonneborn_berger direct_encounter wins black_wins opponent_rating_cut1 rating"
    listed = "" if event in TIEBREAKS_UNKNOWN else eight
    assert all(" ".join(stage.tiebreaks) == listed for stage in stages_of(event, "swiss"))
    assert all(" ".join(stage.event_tiebreaks) == eight for stage in stages_of(event, "leaderboard"))


@pytest.mark.parametrize(
    ("event", "stage", "length", "time_control"),
    [
        ("titled-tuesday", "swiss", 11, "3+1"),
        ("titled-tuesday-2025", "swiss", 11, "5+0"),
        ("bullet-brawl", "arena", 120, "1+0"),
        ("arena-kings", "arena", 120, "3+0"),
        ("cct-event", "qualifier", 9, "10+2"),
        ("cct-event", "play-in", 9, "10+2"),
        ("bullet-championship", "arena-2", 60, "1+0"),
        ("hyperbullet-championship", "qualifier-8", 30, "0.5+0"),
        ("chess960-championship", "qualifier-8", 9, "5+2"),
        ("speed-championship", "swiss", 11, "3+1"),
    ],
)
def test_rounds_or_minutes_and_time_control(event, stage, length, time_control):
    found = load_rules(event).stage(stage)
    assert (found.rounds if found.format == "swiss" else found.minutes, found.time_control) == (length, time_control)


@pytest.mark.parametrize(
    ("event", "stage", "lengths"),
    [
        # Rounds in playing order; a double elimination runs W1, then L, W, L until the grand final and its reset.
        ("puzzles-championship", "knockout", [8, 4, 8, 4, 4, 8, 4, 8, 4]),
        ("cct-event", "placement-1", [2, 4]),
        ("cct-event", "placement-2", [2, 4]),
        ("cct-event", "placement-3", [4]),
        ("cct-event", "division-1", [4, 2, 4, 2, 2, 4, 2, 4, 2]),
        ("bullet-championship", "knockout-1", [15] * 6),
        ("bullet-championship", "main", [30, 30, 30, 30, 30, 45, 30, 30, 45, 30, 45, 30]),
        ("hyperbullet-championship", "main", [20] * 9),
        ("chess960-championship", "main", [4, 4, 6]),
        ("chesskid-championship", "u16-knockout", [4, 4]),
        ("team-battle", "main", [2, 2, 4]),
        ("speed-championship", "knockout", [6] * 8),
        ("speed-championship", "main", [150, 150, 180, 180, 180]),
        ("speed-championship-2025", "main", [150, 150, 180, 180, 180]),
    ],
)
def test_games_or_minutes_of_each_round(event, stage, lengths):
    rules = load_rules(event)
    bracket = rules.stage(stage)
    ids = [bracket.matches.get(r.key) or bracket.matches.get(r.side, bracket.match) for r in shape_of(bracket).rounds]
    openings = [rules.matches[id].phases[0] for id in ids]
    assert [p.games if p.kind == "games" else sum(s.minutes for s in p.segments) for p in openings] == lengths


def test_a_speed_match_can_be_given_up_in_its_last_ten_minutes():
    matches = load_rules("speed-championship").matches
    assert [matches[id].phases[0].forfeit_from for id in ("standard", "long")] == [140, 170]


def test_the_cct_sends_every_place_to_one_stage():
    taken = {}
    for stage in load_rules("cct-event").stages:
        for source in stage.entrants:
            taken.setdefault(source.stage or f"previous {source.previous}", []).extend(
                range(source.places[0], source.places[1] + 1)
            )
    last = {"play-in": 69, "placement-1": 15, "placement-2": 18, "placement-3": 20}
    last |= {"previous division-1": 4, "previous division-2": 2, "previous division-3": 1}
    assert {id: sorted(places) for id, places in taken.items()} == {id: [*range(1, n + 1)] for id, n in last.items()}


def test_a_chesskid_group_winner_meets_the_other_group_s_second():
    rules = load_rules("chesskid-championship")
    for age, born in (("u13", 2011), ("u16", 2008)):
        knockout = rules.stage(f"{age}-knockout")
        seeds = [f"{s.stage.removeprefix(f'{age}-group-')}{s.places[0]}" for s in knockout.entrants]
        pairs = [[seeds[feed.seed - 1] for feed in slot.feeds] for slot in shape_of(knockout).rounds[0].slots]
        assert pairs == [["a1", "b2"], ["b1", "a2"]]
        assert {s.eligibility.born_from for s in rules.stages if s.id.startswith(age)} == {born}
    assert not rules.rulings.direct_encounter_two_only


def test_the_titled_cup_s_boards_share_one_prize_in_the_rulebook_s_order():
    rules = load_rules("titled-cup")
    assert [rules.stage(prize.stage).category.words() for prize in rules.prizes] == [
        "players",
        "women",
        "players born in 2006 or later",
        "players born in 1974 or earlier",
        "women born in 2006 or later",
    ]
    assert {(prize.one_prize, len(prize.places)) for prize in rules.prizes} == {("boards", 10)}
    assert {(stage.best, stage.played_rounds) for stage in rules.stages} == {(20, 6)}


def test_stream_delays():
    delays = {event: load_rules(event).stream_delay for event in STAGES if load_rules(event).stream_delay}
    assert delays == {
        **dict.fromkeys(["cct-event", "cct-tour", "team-battle"], 60),
        **dict.fromkeys(["chess960-championship", "chesskid-championship", "speed-championship"], 20),
    }


def test_weekly_events_fall_on_their_day():
    sessions = [(event, session) for event in event_ids() for session in load_rules(event).schedule]
    assert all(session.date <= (session.last_date or datetime.date.max) for _, session in sessions)
    days = {(event, f"{day:%a}") for event, each in sessions if each.weekly for day in (each.date, each.last_date)}
    assert {each for each in days if each[1] != "Tue"} == {("bullet-brawl", "Sat"), ("arena-kings", "Wed")}
