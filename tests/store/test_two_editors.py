import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.facts.references import numbered, unnumbered
from engine.results import Game, Player, Results
from engine.store.errors import Conflict
from engine.store.events import Store
from engine.store.rebase import rebase
from tests.scoresheet import sheet
from tests.store.club_night import RULES

START = "A-B *, C-D *, E-F *"


def edited(text, *more):
    """The event at START, edited to this. A game of the same pair and round is the same game, corrected."""
    refs = {(game.players, game.round): game.ref for game in numbered(sheet(START), 1).games}
    return Results.of(*(g._replace(ref=refs.get((g.players, g.round), "")) for g in sheet(text).games), *more)


@pytest.fixture
def id(store):
    return store.create("Club night", RULES, sheet(START), "Created").id


@pytest.mark.parametrize(
    ("first", "second", "both"),
    [
        ("A-B 1-0, C-D *, E-F *", "A-B *, C-D =, E-F *", "A-B 1-0, C-D =, E-F *"),
        ("C-D *, E-F *", "A-B *, C-D *, E-F 0-1", "C-D *, E-F 0-1"),
        (START + ", G-H *", START + ", I-J *", START + ", G-H *, I-J *"),
        ("A-B 1-0, C-D *, E-F *", "A-B 1-0, C-D *, E-F *", "A-B 1-0, C-D *, E-F *"),
        ("A-B 1-0, C-D *, E-F *", START, "A-B 1-0, C-D *, E-F *"),
        (START + ", G-H *", "A-B *, C-D *, E-F =, I-J *", "A-B *, C-D *, E-F =, G-H *, I-J *"),
    ],
)
def test_edits_that_agree_or_touch_different_facts_are_both_kept(store, id, first, second, both):
    store.change(id, 1, "First", edited(first))
    assert set(unnumbered(Store().change(id, 1, "Second", edited(second)).results).games) == set(sheet(both).games)


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("A-B 1-0, C-D *, E-F *", "A-B 0-1, C-D *, E-F *", "changed “Round 1: A v B, in progress → Round 1: A 1–0 B”"),
        ("C-D *, E-F *", "A-B 0-1, C-D *, E-F *", "removed “Round 1: A v B, in progress”"),
        ("A-B 1-0, C-D *, E-F *", "C-D *, E-F *", "changed"),
        (START + "; A-C 1-0", START + "; c-a =", "entered “Round 2: A 1–0 C”"),
        (START + "; A-C 1-0", START + "; A-C 1-0", "entered"),
    ],
)
def test_the_second_edit_of_one_fact_is_refused_and_told_why(store, id, first, second, message):
    saved = store.change(id, 1, "First", edited(first))
    with pytest.raises(Conflict, match=message):
        Store().change(id, 1, "Second", edited(second))
    assert store.load(id) == saved


def test_rules_and_results_are_edited_apart(store, id):
    renamed = {**RULES, "name": "Renamed"}
    store.change(id, 1, "Rules", rules=renamed)
    saved = store.change(id, 1, "Result", edited("A-B 1-0"), RULES)
    assert (saved.rules, saved.results) == (renamed, edited("A-B 1-0"))
    with pytest.raises(Conflict, match="changed the rules"):
        store.change(id, 1, "Rules", rules={**RULES, "name": "Otherwise"})


def test_many_editors_at_once_lose_nothing(store, id):
    stores = [store, store, Store(), Store()]

    def add(number):
        stores[number % 4].change(id, 1, "Add", edited(START, Player(f"Player {number}")))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(24)))
    saved = Store().load(id)
    assert (saved.revision, len(set(saved.results.players))) == (25, 24)


def test_of_many_editors_of_one_result_exactly_one_succeeds(store, id):
    def enter(result):
        try:
            return Store().change(id, 1, result, edited(START.replace("*", result, 1)))
        except Conflict:
            return None

    with ThreadPoolExecutor(4) as pool:
        assert list(filter(None, pool.map(enter, ["1-0", "0-1", "=", "+/-"]))) == [store.load(id)]


def test_any_two_edits_are_both_kept_or_refused():
    base = [Game(f"W{board}", f"B{board}", "*", ref=f"1.{board}") for board in range(8)]

    def edit(chance, who):
        games = list(base)
        for step in range(chance.randrange(1, 4)):
            at = chance.randrange(len(games))
            added = Game(who, f"N{step}", "*")
            games[at : at + 1] = chance.choice([[], [games[at]._replace(result="1-0")], [added, games[at]]])
        return games

    for seed in range(2000):
        chance = random.Random(seed)
        mine, theirs = edit(chance, "Me"), edit(chance, "Them")
        try:
            joined = rebase(Results.of(*base), Results.of(*mine), Results.of(*theirs)).games
        except Conflict:
            assert (set(base) - set(mine)) & (set(base) - set(theirs)), seed
        else:
            assert sorted(joined) == sorted(({*mine} & {*theirs}) | ({*mine, *theirs} - {*base})), seed
