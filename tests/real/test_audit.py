import random
from dataclasses import replace

from engine import evaluate, load_rules, read_results

RULES = load_rules("titled-tuesday")


def with_standings(games):
    return read_results(games, games.with_name(games.name.replace("games.csv", "standings.json")))


def test_every_matched_player_of_the_19_events_agrees_and_a_changed_result_is_found(real):
    events, rng = sorted((real / "titled-tuesday-2023").glob("*.games.csv")), random.Random(1)
    assert len(events) == 19
    for path in events:
        results = with_standings(path)
        found = evaluate(RULES, results).audits["swiss"]
        assert found.agreeing == found.matched >= len(results.standings) - 5, path.name
        assert {each.what for each in found.differences} <= {"Not in the standings"}, path.name

        games = list(results.games)
        game = games[at := rng.randrange(len(games))]
        games[at] = game._replace(result=rng.choice(sorted({"1-0", "0-1", "1/2-1/2"} - {game.result})))
        first = evaluate(RULES, replace(results, games=tuple(games))).audits["swiss"].differences[0]
        assert first[1:4] == (f"{game.white}–{game.black}, round {game.round}", games[at].result, game.result)


def test_the_pgn_and_the_table_of_one_event_count_once(real):
    (pgn,) = (real / "titled-tuesday-2023").glob("*.pgn")
    assert len(read_results(pgn, pgn.with_suffix(".games.csv")).games) == pgn.read_bytes().count(b"[White ")
