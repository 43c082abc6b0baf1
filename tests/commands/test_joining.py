"""`report a b` gives what `save a` and then `save b --into` gives, and each game once."""

import json
from pathlib import Path

import pytest

from engine import cli, evaluate, report_data
from engine.formats.read import read, read_path
from engine.importing.assemble import assemble
from engine.importing.merging.merge import merge
from engine.rules.loader import load_rules, rules_from
from engine.store.events import Store

GAMES, TIMED, ROUNDS = "white,black,result\n", "white,black,result,end_time\n", "round,white,black,result\n"
LINKED = "white,black,result,url\n"
ARENA = "Ada,Ben,1-0,17:00:11\nBen,Ada,0-1,17:03:12\n"
FIRST_HALF = "A,B,1-0\nC,A,0-1\nB,C,1-0\nA,B,0-1\nC,A,1-0\nB,C,1/2-1/2\n"
SECOND_HALF = "B,C,0-1\nA,B,1-0\nC,A,1/2-1/2\nA,B,1-0\nB,C,1-0\nC,A,0-1\n"
SEEDS = "player,seed\nA,1\nB,2\n"
WINS, LOSSES = "A,B,1-0\nB,A,0-1\nA,B,1-0\n", "A,B,0-1\nB,A,1-0\nA,B,0-1\n"
SEGMENT = "white,black,result,time_control\nA,B,1-0,{0}\nB,A,1-0,{0}\nA,B,1-0,{0}\nB,A,0-1,{0}\n"

#: An event, its files, and how many games or scores they hold between them.
CASES = {
    "a stage by its title": (
        "bullet-brawl",
        [TIMED + ARENA, "white,black,result,end_time,stage\n" + ARENA.replace("\n", ",Arena\n")],
        2,
    ),
    "an alias, known last": (
        "bullet-brawl",
        [TIMED + ARENA, TIMED + ARENA.replace("Ada", "Old"), "player,aliases\nAda,Old\n"],
        2,
    ),
    "an alias, known first": (
        "bullet-brawl",
        ["player,aliases\nAda,Old\n", TIMED + ARENA, TIMED + ARENA.replace("Ada", "Old")],
        2,
    ),
    "both names in one file": (
        "bullet-brawl",
        [TIMED + ARENA + ARENA.replace("Ada", "Old"), "player,aliases\nAda,Old\n"],
        2,
    ),
    "another zone": ("bullet-brawl", [TIMED + ARENA, TIMED + ARENA.replace("17:", "09:")], 2),
    "without times, then with": ("bullet-brawl", [GAMES + "Ada,Ben,1-0\nben,ada,0-1\n", TIMED + ARENA], 2),
    "halves of an arena": ("bullet-brawl", [GAMES + FIRST_HALF, GAMES + SECOND_HALF], 12),
    "a later save of an arena": ("bullet-brawl", [GAMES + FIRST_HALF, GAMES + FIRST_HALF + SECOND_HALF], 12),
    "parts of an arena that overlap": ("bullet-brawl", [GAMES + FIRST_HALF, GAMES + FIRST_HALF[24:] + SECOND_HALF], 12),
    "one id": (
        "bullet-brawl",
        [
            LINKED + "Ada,Ben,*,https://lichess.org/aaaaaaaa\n",
            LINKED + "Ada,Ben,0-1,lichess.org/bbbbbbbb\nAda,Ben,1-0,lichess.org/aaaaaaaa/black\n",
        ],
        2,
    ),
    "two ids": ("bullet-brawl", [LINKED + f"A,B,1-0,https://www.chess.com/game/live/{n}\n" for n in (1, 2)], 2),
    "rounds that overlap": ("titled-tuesday", [ROUNDS + "1,A,B,1-0\n2,B,C,*\n", ROUNDS + "2,b,c,0-1\n3,A,C,1-0\n"], 3),
    "a match in two files": ("cct-event", [SEEDS, GAMES + "A,B,1-0\nB,A,0-1\n", GAMES + "A,B,1/2-1/2\n"], 3),
    "games 3 and 4 like games 1 and 2": (
        "cct-event",
        [SEEDS, GAMES + "A,B,1-0\nB,A,1-0\n", GAMES + "A,B,1/2-1/2\nB,A,1-0\n"],
        4,
    ),
    "an Armageddon like game 4": ("cct-event", [SEEDS, GAMES + "A,B,1-0\nB,A,1-0\n" * 2, GAMES + "B,A,1-0\n"], 5),
    "games numbered within a round": (
        "cct-event",
        [SEEDS, *(f"{ROUNDS}1.{n},{game}\n" for n, game in enumerate(WINS.split(), 1))],
        3,
    ),
    "a rematch": ("cct-event", [SEEDS, GAMES + WINS, GAMES + LOSSES], 6),
    "a match and then the whole": ("cct-event", [SEEDS, GAMES + WINS, GAMES + WINS + LOSSES], 6),
    "a rematch by its score": ("cct-event", [SEEDS, *(f"player_a,player_b,winner\nA,B,{name}\n" for name in "AB")], 2),
    "like segments": ("speed-championship", [SEEDS, *map(SEGMENT.format, ("300+1", "180+1", "60+1"))], 12),
}


@pytest.mark.parametrize(("event", "texts", "count"), CASES.values(), ids=CASES)
def test_files_give_one_answer_together_or_one_by_one(event, texts, count, tmp_path, capsys):
    def run(*arguments):
        assert cli.main(list(arguments)) == 0, capsys.readouterr().err
        return capsys.readouterr().out

    paths = [str(tmp_path / f"{name}.csv") for name in "abcd"[: len(texts)]]
    for path, text in zip(paths, texts, strict=True):
        Path(path).write_text(text)
    together = json.loads(run("report", event, *paths, "--format", "json"))
    id = run("save", event, paths[0]).strip()
    for path in (*paths[1:], paths[-1]):
        run("save", event, path, "--into", id)
    saved = Store().load(id)
    in_turn = json.loads(json.dumps(report_data(evaluate(rules_from(saved.rules), saved.results))))
    assert len(saved.results.games) + len(saved.results.matches) == count
    assert together | {"notices": []} == in_turn | {"notices": []}


def test_files_that_differ_on_a_match_say_how_to_tell_its_games_apart(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(GAMES + WINS)
    (tmp_path / "b.csv").write_text(GAMES + WINS.replace("B,A,0-1", "B,A,1/2-1/2"))
    assert cli.main(["report", "cct-event", *map(str, tmp_path.glob("*.csv"))]) == 2
    assert "If these are two games, give them rounds, times or match labels" in capsys.readouterr().err


@pytest.mark.parametrize("shared", [0, 7])
def test_the_real_bracket_cut_anywhere_is_the_whole(real, shared):
    rules, path = load_rules("cct-event"), real / "brackets/cct-crunchlabs-division-1.games.csv"
    head, *rows = path.read_text().splitlines(keepends=True)
    players = read_path(path.with_name(path.name.replace("games", "players")))
    for cut in range(10, len(rows) - 4):
        parts = [
            read(name, "".join([head, *own]).encode())[0]
            for name, own in (("a", rows[:cut]), ("b", rows[cut - shared :]))
        ]
        together = assemble([*players, *parts], rules=rules)
        assert [game[:3] for game in together.games] == [tuple(row.strip().split(",")) for row in rows], cut
        assert merge(assemble([*players, parts[0]], rules=rules), parts[1].results, rules).apply() == together, cut
