from itertools import combinations

import pytest

from engine.facts import likeness as module
from engine.facts.likeness import Likeness, alike_pairs, likeness

CASES = {
    Likeness.SPELLING: [
        ("Ray, Ben", "Ray Ben"),
        ("Ray,Ben", "BEN RAY"),
        ("Muñoz, José", "Jose Munoz"),
        ("Bjørn Løk", "Lok, Bjorn"),
        ("Dale-Moor, Eva", "Eva Dale Moor"),
        ("O’Hara, Kit", "Kit OHara"),
        ("Ray, Ben L *)", "Ray, Ben L."),
        ("Иванов, Пётр", "Петр Иванов"),
    ],
    Likeness.SHORT_FORM: [
        ("Ray,B", "Ben Ray"),
        ("B. Ray", "Ray, Ben"),
        ("Ray", "Ray, Ben"),
        ("Ben R", "Ben Ray"),
        ("Lee, Ada", "Lee, Ada Marie"),
        ("Lee, A M", "Lee, Ada Marie"),
        ("GM Ada Lee", "Lee, Ada"),
    ],
    Likeness.NEAR_MISS: [
        ("Ray, Ben", "Rey, Ben"),
        ("Ray, Jon", "John Ray"),
        ("Lee, Ada", "Lee, Aad"),
        ("Müller, Ida", "Mueller, Ida"),
        ("Yusin, Ida", "Jusin, Ida"),
        ("Alex Ray", "Ray, Alexander"),
        ("Lin, Wen Jun", "Lin, Wenjun"),
        ("Lee, AM", "Lee, Ada Marie"),
        ("Benjamin", "Benjamn"),
    ],
    Likeness.FAINT: [("Ray, Vasyl", "Ray, Vassily"), ("Ray, Ben", "Ray, Ben2")],
    None: [
        ("Ray, Ben", "Ray, Bob"),
        ("Ray, Ben", "Lee, Ben"),
        ("Ray, B", "Ray, C"),
        ("Ray, Ben A", "Ray, Ben C"),
        ("Lee, Robert", "Eames, Robert L"),
        ("Li, Yi", "Li, Yu"),
        ("Dan", "Dana"),
        ("Player 1", "Player 2"),
        ("Ray, Ben (101)", "Ray, Ben (102)"),
        ("राम", "रमा"),
        ("Ray, Ben", ""),
    ],
}
PAIRS = [(*pair, kind) for kind, pairs in CASES.items() for pair in pairs]


@pytest.mark.parametrize(("one", "other", "kind"), PAIRS)
def test_how_alike_two_names_are(one, other, kind):
    assert likeness(one, other) == likeness(other, one) == kind


def test_the_index_finds_what_comparing_every_pair_finds():
    names = sorted({name for one, other, _ in PAIRS for name in (one, other)} - {""})
    every_pair = {pair: likeness(*pair) for pair in combinations(names, 2)}
    assert alike_pairs(names) == {pair: kind for pair, kind in every_pair.items() if kind}


def test_a_field_of_numbered_names_is_not_compared_pair_by_pair(monkeypatch):
    compared = []
    monkeypatch.setattr(module, "likeness", lambda *pair: compared.append(pair))
    assert alike_pairs([f"Test Player {number}" for number in range(500)]) == {}
    assert compared == []
