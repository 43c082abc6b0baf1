"""A poll is answered early only while its frame is the current one."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from engine.memory import MEGABYTE
from pages.overlay import routes, unchanged
from pages.overlay.desk import Clock, Shot, change_desk
from pages.overlay.scene import chosen_match, clock_name
from pages.shell import library
from tests.pages.broadcast import as_served, channel_showing, names, new_client, saved
from tests.pages.test_delay import AFTER, BEFORE, later
from tests.scoresheet import sheet


class Poller:
    """Asks as `overlay.js` does, often enough at first for the answer to be the early one."""

    def __init__(self, path, client=None):
        self.client, self.path, self.etag = client or new_client(), path, ""
        self.first = self.poll()
        assert (self.first.status_code, self.is_unchanged()) == (200, True)

    def poll(self, **headers):
        reply = self.client.get(self.path, headers={"If-None-Match": self.etag, **headers})
        self.etag = reply.headers.get("etag", self.etag)
        return reply

    def is_unchanged(self):
        return {self.poll().status_code for _ in range(3)} == {304}


@pytest.fixture
def id():
    return saved(BEFORE)


def enter(id):
    library.store().change(id, 1, "Entered", sheet(AFTER))


def test_an_unchanged_poll_reaches_no_route_and_reads_no_event(id, monkeypatch):
    poller = Poller(f"/overlay/{id}/standings/picture")
    monkeypatch.setattr(routes, "_frame", None)
    saved("C-D 1-0")
    assert poller.is_unchanged()
    monkeypatch.setattr(unchanged, "order_for", None)
    reply = poller.poll()
    assert (reply.status_code, reply.headers["cache-control"]) == (304, "no-cache")


def test_a_result_is_in_the_next_poll_of_each_viewer(id):
    pollers = [Poller(f"/overlay/{id}/standings/picture") for _ in range(2)]
    enter(id)
    for poller in pollers:
        assert "Latecomer" in names(poller.poll()) and poller.is_unchanged()


def test_so_is_a_write_by_another_process(id):
    poller = Poller(f"/overlay/{id}/standings/picture")
    script = f"from engine.store.events import Store; Store().rename({id!r}, 'Elsewhere')"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert "Elsewhere" in poller.poll().text


def test_so_is_one_made_while_the_store_was_closed(id):
    poller = Poller(f"/overlay/{id}/standings/picture")
    for name in ("First", "Second"):  # each new connection counts from the same number
        library.store().close()
        library.store().rename(id, name)
        assert name in poller.poll().text and poller.is_unchanged()


def test_so_are_a_take_and_a_hide(id):
    poller = Poller(f"/air/{(channel := channel_showing((id, 'standings')))}/picture")
    other = saved("C-D 1-0")
    change_desk(channel, lambda desk: desk.but(on_air=(Shot(event=other),)))
    assert names(poller.poll()) == ["C", "D"] and poller.is_unchanged()
    change_desk(channel, lambda desk: desk.but(on_air=()))
    assert ((reply := poller.poll()).status_code, reply.text) == (200, "") and poller.is_unchanged()


def test_a_rotation_turns_with_nothing_written(id, monkeypatch):
    channel = channel_showing((id, "standings"), (saved("C-D 1-0"), "standings"), since=time.time(), turn=600)
    poller = Poller(f"/air/{channel}/picture")
    later(monkeypatch, 600)
    assert names(poller.poll()) == ["C", "D"]


def test_a_hold_acts_at_once_and_so_does_lifting_it(id):
    enter(id)
    poller = Poller(f"/overlay/{id}/standings/picture")
    library.store().hold_back(id, 600)
    held = names(poller.poll())
    assert "Ash" in held and "Latecomer" not in held and poller.is_unchanged()
    library.store().hold_back(id, 0)
    assert "Latecomer" in names(poller.poll())


@pytest.mark.parametrize(("hold", "delay"), [(600, 0), (0, 600)])
def test_a_result_shows_when_its_wait_is_over_and_no_sooner(id, monkeypatch, hold, delay):
    library.store().hold_back(id, hold)
    poller = Poller(f"/overlay/{id}/standings/picture?delay={delay}")
    enter(id)
    later(monkeypatch, 500)
    assert poller.is_unchanged()
    later(monkeypatch, 101)
    assert "Latecomer" in names(poller.poll())


def test_a_delayed_clock_starts_with_nothing_written(monkeypatch):
    id = "sample-bullet-championship-midway"
    stage, channel = library.report(id, 0).stages["main"], channel_showing((id, "match"), delay=600)
    name = clock_name(stage, chosen_match(stage, ""))
    change_desk(channel, lambda desk: desk.with_clock(id, name, Clock(time.time(), 1800, True)))
    poller = Poller(f"/air/{channel}/picture")
    later(monkeypatch, 601)
    assert "data-left" not in poller.first.text and "data-left" in poller.poll().text


def test_a_deleted_event_is_refused(id):
    poller = Poller(f"/overlay/{id}/standings/picture")
    library.store().delete(id)
    assert poller.poll().status_code == 404
    library.store().restore(id)
    assert poller.is_unchanged()


def test_a_writer_in_the_way_is_not_waited_for_on_the_loop(id):
    Poller(path := f"/overlay/{id}/standings/picture")
    bare = TestClient(unchanged.UnchangedPolls(Starlette()))  # whatever is passed on gets a 404
    assert bare.get(path, headers={"If-None-Match": "*"}).status_code == 304
    with closing(sqlite3.connect(library.store().home / "events.sqlite")) as db:
        db.execute("BEGIN EXCLUSIVE")
        start = time.monotonic()
        assert bare.get(path, headers={"If-None-Match": "*"}).status_code == 404
        assert time.monotonic() - start < 10


def test_the_host_is_checked_first(id, monkeypatch):
    client = as_served(monkeypatch)
    poller = Poller(f"/overlay/{id}/standings/picture", client)
    assert poller.poll(host="elsewhere.example").status_code == 403


def test_many_long_addresses_take_bounded_memory(id):
    with new_client() as client:
        for at in range(120):
            assert client.get(f"/overlay/{id}/standings/picture?{at}={'x' * 50_000}").status_code == 200
    assert 0 < sum(len(query) for _, query in unchanged._polled) < MEGABYTE
