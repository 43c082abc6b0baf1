import base64
import re
import zlib

import pytest

from engine.errors import InputError
from engine.scenarios.changes import (
    AddGames,
    AddScore,
    Rewind,
    SetResult,
    SetStatus,
    SetWinner,
    decode,
    describe_change,
    encode,
    with_change,
)

WORDS = {
    SetResult("swiss", "Ana", "Jörg & 李", 11, "1/2-1/2"): "Ana draws with Jörg & 李 in round 11",
    SetResult("arena", "A", "B", None, "0-1", 1): "B beats A (second game with these colours)",
    SetWinner("main", "F", "A", "B"): "A beats B",
    SetStatus("swiss", "A", "withdrawn"): "A withdraws",
    AddGames("arena", "A", "WWDL"): "A plays 4 more games: WWDL",
    AddScore("open", "A", 9.5): "A scores 9½ in one more event",
    AddScore("split-1", "A", 0, 2): "A finishes 2nd in one more event",
    Rewind("swiss"): "The last round is still to be played",
}


def link(data):
    return "1." + base64.urlsafe_b64encode(zlib.compress(data.encode())).decode().rstrip("=")


def test_each_change_reads_as_a_sentence():
    assert {change: describe_change(change) for change in WORDS} == WORDS


def test_a_link_holds_every_kind_of_change():
    text = encode(list(WORDS))
    assert re.fullmatch(r"1\.[\w-]+", text, re.ASCII)
    assert [(type(each), each) for each in decode(text)] == [(type(each), each) for each in WORDS]
    assert decode(encode(())) == ()


@pytest.mark.parametrize(
    "text",
    [
        "junk",
        "1.",
        "1.A",
        "3" + encode([Rewind("swiss")])[1:],
        encode(list(WORDS))[:-3],
        link("{}"),
        link('[["x"]]'),
        link("[[[]]]"),
        link('[["b"]]'),
        link('[["r","s","A","B",1,"2-0",0]]'),
        link('[["r","s","A","B",true,"1-0",0]]'),
        link('[["p","s","A",NaN,null]]'),
        link('[["s","s","\\ud800",""]]'),
        link("[" * 100_000),
        link("[" + " " * 5_000_000 + "]"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_link_is_refused(text):
    with pytest.raises(InputError, match="scenario link"):
        decode(text)


def test_a_change_replaces_an_earlier_one_to_the_same_thing():
    changes = tuple(WORDS)
    for again in (changes[0]._replace(result="1-0"), SetWinner("main", "F", "C", "B"), SetStatus("swiss", "A", "")):
        assert len(with_change(changes, again)) == len(changes)
        assert with_change(changes, again)[-1] == again
    for other in (changes[0]._replace(round=10), SetStatus("swiss", "B", ""), AddScore("open", "A", 9.5)):
        assert with_change(changes, other) == (*changes, other)
