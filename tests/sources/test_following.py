import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from engine.errors import InputError
from engine.results import Results
from engine.rules.loader import load_rules, rules_data
from engine.rules.own import own_rules
from engine.sources import documents
from engine.sources.documents import LIMITS
from engine.sources.follower import Follower
from engine.sources.following import Following, poll
from engine.store.events import Store
from tests.store.club_night import RULES

KEPT = "The last good state is kept."


@pytest.fixture(autouse=True)
def no_settling(monkeypatch):
    monkeypatch.setattr(documents, "SETTLE", 0)


def csv(*rows):
    return "".join(f"{row}\n" for row in ("round,white,black,result", *rows))


def pgn(result, moves="1. e4 e5"):
    return f'[Event "Night"]\n[Round "1"]\n[White "Ann"]\n[Black "Bob"]\n[Result "{result}"]\n\n{moves} {result}\n\n'


def results(saved):
    return [game.result for game in saved.results.games]


def following(store, source, stage=""):
    return store.follow(store.create("Club night", RULES, Results(), "Created").id, str(source), stage).id


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.csv"


@pytest.fixture
def id(store, path):
    return following(store, path)


@pytest.fixture
def write(store, path, id):
    def write(text):
        path.write_text(text)
        return poll(store, id)

    return write


class Feed(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(OSError):
            self.server.answer(self)

    def send(self, text="", status=200, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(text.encode())

    def stall(self):
        self.server.closing.wait()

    def drip(self):
        self.send()
        while not self.server.closing.wait(0.01):
            self.wfile.write(b"\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def feed(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Feed) as server:
        server.link = f"http://127.0.0.1:{server.server_port}/round ½.pgn?token=secret"
        server.answer = lambda request: request.send(pgn("*"))
        server.closing = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


def test_a_growing_file_makes_a_revision_for_each_change(store, id, write):
    write(csv("1,Ann,Bob,*", "1,Cy,Di,*"))
    saved = write(csv("1,Ann,Bob,1-0", "1,Cy,Di,*"))
    assert (results(saved), saved.follow_error) == (["1-0", "*"], "")
    assert [revision.note for revision in store.history(id)[1:]] == [
        "From games.csv: 2 new",
        "From games.csv: Round 1: Ann v Bob, in progress (swiss) → Round 1: Ann 1–0 Bob (swiss)",
    ]


def test_an_unchanged_file_is_not_parsed_again_even_after_a_restart(id, write, home, monkeypatch):
    saved = write(csv("1,Ann,Bob,1-0"))
    before = (home / "events.sqlite").read_bytes()
    monkeypatch.setattr(documents, "read", None)
    assert poll(Store(), id) == saved
    assert (home / "events.sqlite").read_bytes() == before


def test_following_the_same_games_under_another_name_adds_nothing(store, id, path, write):
    saved = write(csv("1,Ann,Bob,1-0"))
    store.unfollow(id)
    store.follow(id, str(path.rename(path.with_name("games (1).csv"))), "swiss")
    assert (poll(store, id).revision, store.load(id).follow_error) == (saved.revision, "")


def test_rows_go_into_the_chosen_stage(store, path):
    path.write_text(csv("1,Ann,Bob,1-0"))
    id = store.create("Masters", rules_data(load_rules("cct-event")), Results(), "Created").id
    assert poll(store, store.follow(id, f'"{path}"', "play-in").id).results.games[0].stage == "play-in"
    assert "a stage that this event no longer has" in poll(store, store.follow(id, str(path), "heat").id).follow_error


def test_the_source_may_correct_itself(write):
    write(csv("1,Ann,Bob,1-0"))
    saved = write(csv("1,Ann,Bob,0-1"))
    assert (results(saved), saved.follow_error) == (["0-1"], "")


def test_corrections_and_removals_by_hand_outlast_the_source(store, id, write):
    saved = write(csv("1,Ann,Bob,1-0", "1,Cy,Di,1-0"))
    store.change(id, saved.revision, "By hand", Results.of(saved.results.games[0]._replace(result="0-1")))
    saved = write(csv("1,Ann,Bob,1-0", "1,Cy,Di,1-0", "2,Bob,Cy,*"))
    assert results(saved) == ["0-1", "*"]
    assert "games.csv differs from this event in 1 place" in saved.follow_error
    assert write(csv("1,Ann,Bob,0-1", "1,Cy,Di,1-0", "2,Bob,Cy,*")).follow_error == ""


def test_an_undone_update_stays_undone(store, id, write):
    undone = store.undo(id, write(csv("1,Ann,Bob,1-0")).revision)
    assert poll(store, id) == undone


@pytest.mark.parametrize(
    "whole",
    [csv("1,Ann,Bob,1-0", "1,Cy,Di,1/2-1/2"), pgn("1-0") + pgn("0-1").replace('"1"', '"2"')],
    ids=["csv", "pgn"],
)
def test_a_file_rewritten_from_its_start_never_harms_the_event(write, whole):
    good = write(whole)
    for end in range(len(whole)):
        saved = write(whole[:end])
        assert (saved.results, saved.revision) == (good.results, good.revision), whole[:end]
    assert write(whole) == good


@pytest.mark.parametrize("half", ["", csv(), csv("1,Ann,Bob,1-0"), csv("1,Ann,Bob,1-0", "1,Cy,Di,*") + "2,Bob,Cy,1/"])
def test_a_half_written_file_is_reported(store, id, write, half):
    good = write(csv("1,Ann,Bob,1-0", "1,Cy,Di,*"))
    for saved in (write(half), poll(store, id)):
        assert saved.revision == good.revision
        assert "games.csv" in saved.follow_error and saved.follow_error.endswith(KEPT)


def test_bad_rows_are_set_aside_and_named_until_they_are_mended(store, id, write):
    saved = write(csv("1,Ann,Bob,1-0", "1,Cy,Di,postponed", "1,Ed,Flo,soon"))
    assert results(saved) == ["1-0"]
    assert saved.follow_error.startswith("games.csv, line 3: ") and "1 more is set aside too" in saved.follow_error
    assert [each.value[:17] for each in saved.results.decisions] == ["games.csv, line 3", "games.csv, line 4"]
    saved = write(csv("1,Ann,Bob,1-0", "1,Cy,Di,1/2-0", "1,Ed,Flo,*"))
    assert (results(saved), saved.follow_error, saved.results.decisions) == (["1-0", "1/2-0", "*"], "", ())


def test_a_bad_last_row_without_a_line_end_is_taken_for_a_cut_only_until_the_file_changes(write):
    assert results(write(csv("1,Ann,Bob,*") + "1,Cy,Di,postponed")) == []
    assert results(write(csv("1,Ann,Bob,1-0") + "1,Cy,Di,postponed")) == ["1-0"]


def test_an_event_follows_several_sources_each_with_its_own_state(store, id, write, tmp_path):
    other = tmp_path / "more.csv"
    store.follow(id, str(other))
    saved = write(csv("1,Ann,Bob,1-0"))
    assert [each.last.held for each in saved.sources] == [False, True]
    other.write_text(csv("1,Cy,Di,0-1", "1,Ann,Bob,1-0"))
    saved = poll(store, id)
    assert (sorted(results(saved)), saved.follow_error) == (["0-1", "1-0"], "")
    assert [each.name for each in store.unfollow(id, str(other)).sources] == ["games.csv"]


def test_a_file_is_left_an_hour_after_the_event_has_ended(store, tmp_path, monkeypatch):
    ids = []
    for name, result in (("over", "1-0"), ("open", "*")):
        (file := tmp_path / f"{name}.csv").write_text(csv(f"1,Ann,Bob,{result}"))
        ids.append(store.create(name, rules_data(own_rules("swiss", Results(), 1)), Results(), "Created").id)
        poll(store, store.follow(ids[-1], str(file)).id)
    assert [poll(store, id).sources[0].last.ended for id in ids] == [False, False]
    monkeypatch.setattr("engine.sources.following.AFTERMATH", 0)
    assert [poll(store, id).sources[0].last.ended for id in ids] == [True, False]
    assert not store.follow(ids[0], str(tmp_path / "over.csv")).sources[0].last.ended


def test_a_link_that_turns_requests_away_is_left_alone_for_a_minute_or_as_long_as_it_asks(store, feed):
    following_it = Following(store, store.load(following(store, feed.link)).sources[0])
    assert following_it.poll() == 5
    feed.answer = lambda request: request.send(status=429)
    assert following_it.poll() == 60
    feed.answer = lambda request: request.send(status=429, Retry_After="300")
    assert following_it.poll() == 300


def test_a_file_that_stops_in_a_name_and_then_grows_is_not_read(store, id, path, monkeypatch):
    path.write_text("result,white,black\n1-0,Ann,Bo")
    monkeypatch.setattr(documents, "SETTLE", 999)
    monkeypatch.setattr(documents.time, "sleep", lambda _: path.write_text("result,white,black\n1-0,Ann,Bob\n"))
    assert poll(store, id).follow_error == f"games.csv is still being written. {KEPT}"
    assert poll(store, id).results.games[0].black == "Bob"


def test_a_file_that_is_missing_a_folder_or_too_large(store, id, path, write):
    good = write(csv("1,Ann,Bob,1-0"))
    assert "is larger than" in poll(store, id, LIMITS._replace(size=10)).follow_error
    path.unlink()
    assert "games.csv was not found" in poll(store, id).follow_error
    path.mkdir()
    assert "games.csv is not a file" in poll(store, id).follow_error
    path.rmdir()
    assert write(csv("1,Ann,Bob,1-0")) == good


@pytest.mark.parametrize(
    "source", ["", "ftp://127.0.0.1/a.pgn", "file:///a.pgn", "http://", "http://127.0.0.1:x", "a\0"]
)
def test_what_cannot_be_followed(store, id, source):
    with pytest.raises(InputError, match="Give the path of a file"):
        store.follow(id, source, "")


def test_nothing_arrives_once_the_user_has_stopped_following(store, id, write, monkeypatch):
    read = documents.read
    monkeypatch.setattr(documents, "read", lambda *given, **named: store.unfollow(id) and read(*given, **named))
    saved = write(csv("1,Ann,Bob,1-0"))
    assert (saved.revision, saved.following, saved.follow_error) == (1, "", "")
    assert poll(store, id) == saved


def test_a_link_is_followed_through_a_redirect(store, feed):
    id = following(store, feed.link)
    assert results(poll(store, id)) == ["*"]
    feed.answer = lambda request: (
        request.send(pgn("0-1", "1. e4 e5 2. Ke2"))
        if request.path == "/new"
        else request.send("", 302, Location="/new")
    )
    assert results(poll(store, id)) == ["0-1"]
    assert "secret" not in repr(store.history(id))


@pytest.mark.parametrize(
    ("answer", "limits", "message"),
    [
        (lambda request: request.send(status=404), LIMITS, "answered with error 404"),
        (lambda request: None, LIMITS, "broke off"),
        (lambda request: request.send(pgn("1-0"), Content_Length="9999"), LIMITS, "broke off before the end"),
        (lambda request: request.send("ff\r\n[Event", Transfer_Encoding="chunked"), LIMITS, "broke off"),
        (lambda request: request.send(pgn("1-0")), LIMITS._replace(size=50), "is larger than"),
        (lambda request: request.send(Content_Length="9" * 12), LIMITS, "is larger than 50 MB"),
        (lambda request: request.send("", 302, Location="/again"), LIMITS, "redirects in a circle"),
        (lambda request: request.send("<!DOCTYPE html><html><body>Sign in</body></html>"), LIMITS, "127.0.0.1"),
        (Feed.stall, LIMITS._replace(silence=0.05), "did not answer within"),
        (Feed.drip, LIMITS._replace(download=0.05), "was still sending after"),
    ],
)
def test_a_bad_link_keeps_the_last_good_state_says_why_and_recovers(store, feed, answer, limits, message):
    id = following(store, feed.link)
    good, working, feed.answer = poll(store, id), feed.answer, answer
    saved = poll(store, id, limits)
    assert (saved.results, saved.revision) == (good.results, good.revision)
    assert message in saved.follow_error and saved.follow_error.endswith(KEPT) and "secret" not in saved.follow_error
    feed.answer = working
    assert poll(store, id) == good


def test_a_link_cannot_redirect_to_a_file(store, feed, path):
    path.write_text(csv("1,Ann,Bob,1-0"))
    feed.answer = lambda request: request.send("", 302, Location=path.as_uri())
    saved = poll(store, following(store, feed.link))
    assert saved.revision == 1 and "not a web link" in saved.follow_error


@pytest.fixture
def follower(store):
    follower = Follower(store, haste=100, limits=LIMITS._replace(silence=999))
    yield follower
    follower.stop(60)


def test_the_follower_picks_up_events_and_a_stalled_link_delays_no_other(store, follower, feed, path):
    feed.answer = Feed.stall
    following(store, feed.link)
    follower.start()
    follower.start()
    id = following(store, path)
    path.write_text(csv("1,Ann,Bob,*"))
    eventually(lambda: results(store.load(id)) == ["*"])
    feed.closing.set()
    follower.stop(60)
    assert "follower" not in [thread.name for thread in threading.enumerate()]
    path.write_text(csv("1,Ann,Bob,1-0"))
    follower.start()
    eventually(lambda: results(store.load(id)) == ["1-0"])
    follower.stop(60)


def test_the_follower_outlives_a_fault_in_a_reader(store, follower, id, path, monkeypatch):
    path.write_text(csv("1,Ann,Bob,1-0"))
    with monkeypatch.context() as patch:
        patch.setattr(documents, "read", None)
        follower.start()
        eventually(lambda: "a fault in Crosstable" in store.load(id).follow_error)
    eventually(lambda: results(store.load(id)) == ["1-0"])
    assert store.load(id).follow_error == ""


def test_a_deleted_event_is_not_followed_until_it_is_restored(store, id):
    store.delete(id)
    assert store.sources.all() == []
    store.restore(id)
    assert [source.event for source in store.sources.all()] == [id]
