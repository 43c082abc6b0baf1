import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from engine.errors import InputError
from engine.results import Entry
from engine.sources import chesscom
from engine.sources.chesscom import import_tournament, tournament_id
from tests.formats.readings import notices

ID = "spring-blitz-123"
LINK = f"https://www.chess.com/tournament/live/{ID}"


class Handler(BaseHTTPRequestHandler):
    """A path's answer is a reply, a status, or a function of the handler. A list gives them in turn, then its last."""

    def do_GET(self):
        path = self.path.removeprefix("/pub/tournament/")
        self.server.asked.append((path, self.headers["User-Agent"]))
        answer = self.server.answers.get(path, 404)
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        if callable(answer):
            answer(self)
        elif isinstance(answer, int):
            self.send(answer)
        else:
            self.send(200, json.dumps(answer).encode())

    def send(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.base = f"http://127.0.0.1:{server.server_port}/pub"
    server.answers, server.asked, server.waits = {}, [], []
    monkeypatch.setenv("CROSSTABLE_CHESSCOM_API", server.base)
    monkeypatch.setenv("CROSSTABLE_CONTACT", "ada@example.org")
    monkeypatch.setattr("urllib3.util.retry.time", SimpleNamespace(sleep=server.waits.append))
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    publish(server, ROUNDS, SO_FAR)
    yield server
    server.shutdown()
    server.server_close()
    thread.join()


def game(white, black, end):
    return {
        "white": {"username": white, "rating": 2500, "result": "win"},
        "black": {"username": black, "rating": 2400, "result": "resigned"},
        "end_time": 1_700_000_000 + end,
    }


# Cleo has a bye in round 1, and Ben in round 2.
ROUNDS = [[game("Ada", "Ben", 1)], [game("Cleo", "Ada", 2)]]
SO_FAR = [{"ada": 1, "ben": 0, "cleo": 1}, {"ada": 1, "ben": 1, "cleo": 2}]


def publish(site, rounds, points, tournament=None):
    links = [f"{site.base}/tournament/{ID}/{turn}" for turn in range(1, len(rounds) + 1)]
    site.answers[ID] = (tournament or {"name": "Spring Blitz", "status": "finished"}) | {"rounds": links}
    for turn, (games, listed) in enumerate(zip(rounds, points, strict=True), 1):
        site.answers[f"{ID}/{turn}"] = {"groups": [f"{links[turn - 1]}/1"]}
        players = [{"username": name, "points": score} for name, score in listed.items()]
        site.answers[f"{ID}/{turn}/1"] = {"games": games, "players": players}


@pytest.mark.parametrize(
    "link",
    [
        *(LINK, f" {LINK}/?players=2#top\n", LINK.upper(), ID, f"chess.com/de/tournament/live/arena/{ID}"),
        *(f"https://api.chess.com/pub/tournament/{ID}/3", f"https://www.chess.com/play/tournament/{ID}"),
    ],
)
def test_links(link):
    assert tournament_id(link) == ID


@pytest.mark.parametrize("link", ["", "hello", "https://www.chess.com/tournament/live/", f"https://example.org/{ID}"])
def test_what_is_not_a_link(link):
    with pytest.raises(InputError, match="not a link"):
        tournament_id(link)


@pytest.mark.parametrize(
    "points", [SO_FAR, [SO_FAR[1]] * 2, [SO_FAR[0], {"ada": 0, "ben": 1, "cleo": 1}], [{}, SO_FAR[1]]]
)
def test_byes_come_from_the_listed_points_whatever_they_count(site, points):
    publish(site, ROUNDS, points)
    assert {game[:4] for game in import_tournament(LINK).results.games} == {
        ("Ada", "Ben", "1-0", 1),
        ("Cleo", "Ada", "1-0", 2),
        ("Cleo", "", "1-0", 1),
        ("Ben", "", "1-0", 2),
    }


def test_a_bye_of_unknown_round_and_points_that_do_not_fit(site):
    publish(site, ROUNDS, [{}, {"ada": 2, "ben": 0, "cleo": 1, "dev": 1}])
    found = import_tournament(LINK)
    assert found.results.entries == (Entry("dev", byes=1, event="Spring Blitz"),)
    assert "listed for Ada do not fit" in notices(found)


def test_the_recorded_replies(site, real):
    tournament = json.loads((real / "pubapi/tournament.json").read_bytes())
    recorded = json.loads((real / "pubapi/games.json").read_bytes())["games"][:11]
    publish(site, [[each] for each in recorded], [{}] * 11, tournament)
    told = []
    found = import_tournament(LINK, progress=told.append)
    assert [game.round for game in found.results.games] == list(range(1, 12))
    assert (found.title, str(found.date)) == ("Titled-Tuesday-Blitz-October-06-2026", "2026-10-06")
    assert len(site.asked) == 23
    assert all("ada@example.org" in agent for _, agent in site.asked)
    assert told == sorted(told) and told[-1] == 1


def test_an_arena_has_no_rounds_or_byes(site):
    publish(site, [[]], [{}], {"status": "in_progress", "settings": {"type": "arena"}})
    site.answers[f"{ID}/1"] = {"games": ROUNDS[0], "players": [{"username": "ada", "points": 2}]}
    found = import_tournament(LINK)
    assert [game[:4] for game in found.results.games] == [("Ada", "Ben", "1-0", None)]
    assert "not finished" in notices(found)


def test_passing_trouble_is_waited_out(site):
    site.answers[ID] = [lambda handler: handler.send(429, Retry_After=7), 503, site.answers[ID]]
    assert import_tournament(LINK).results.games
    assert site.waits == [7, 3]


def test_a_move_is_followed_on_the_same_site_only(site):
    site.answers["moved-1"] = site.answers[ID]
    site.answers[ID] = lambda handler: handler.send(301, Location=f"{site.base}/tournament/moved-1")
    assert import_tournament(LINK).results.games
    site.answers[ID] = lambda handler: handler.send(301, Location=site.base.replace("http:", "https:"))
    with pytest.raises(InputError, match="another site"):
        import_tournament(LINK)


@pytest.mark.parametrize(
    ("answer", "words", "tries"),
    [
        (403, "CROSSTABLE_CONTACT", 1),
        (404, "Check the link", 1),
        (410, "gone for good", 1),
        (429, "turning requests away", 4),
        (500, "error 500. Try again later", 4),
        (lambda handler: handler.send(200, b'{"games": ['), "incomplete", 4),
        (lambda handler: handler.send(200, b"{}", Content_Length=99), "broke off", 4),
        (lambda handler: None, "broke off", 4),
        ({"players": []}, "incomplete", 1),
        ({"games": []}, "incomplete", 1),
    ],
)
def test_failures_are_put_in_words(site, answer, words, tries):
    site.answers[f"{ID}/1/1"] = answer
    with pytest.raises(InputError, match=words):
        import_tournament(LINK)
    assert len(site.asked) == 2 + tries


def test_silence_and_no_network(monkeypatch):
    monkeypatch.setattr(chesscom, "LIMITS", chesscom.LIMITS._replace(silence=0.2))
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CROSSTABLE_CHESSCOM_API", f"http://127.0.0.1:{ours.getsockname()[1]}")
        with pytest.raises(InputError, match=r"Chess\.com, .* (cannot be reached|did not answer)"):
            import_tournament(LINK)
        ours.listen()
        with pytest.raises(InputError, match="did not answer within"):
            import_tournament(LINK)
