"""The overlay's routes and the API, without a browser."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pages.overlay.options import SCENES, Options, read_options
from pages.shell import library
from sample_data.catalogue import SAMPLES
from tests.pages.broadcast import as_served, names, new_client, saved
from tests.scoresheet import sheet

client = new_client()


def test_the_api_gives_the_report_with_an_etag():
    id = saved("A-B 1-0")
    reply = client.get(f"/api/events/{id}")
    assert [(row["player"], row["points"]) for row in reply.json()["standings"]] == [("A", 1), ("B", 0)]
    known = {"If-None-Match": reply.headers["etag"]}
    assert client.get(f"/api/events/{id}", headers=known).status_code == 304
    library.store().change(id, 1, "Corrected", sheet("A-B 0-1"))
    assert client.get(f"/api/events/{id}", headers=known).json()["standings"][0]["player"] == "B"


def test_what_is_unknown_is_a_404_and_an_overlay_shows_nothing_of_it():
    id = saved("A-B 1-0")
    for path in ("/api/events/nope", f"/api/events/{id}?stage=nope", f"/overlay/{id}/nope/picture"):
        assert client.get(path).status_code == 404
    page = client.get("/overlay/nope/standings")
    assert page.status_code == 404
    assert re.search(r"<body><main[^>]*></main></body>", page.text)


def test_the_last_result_makes_it_final():
    id = saved("A-B 1-0; B-A *", rounds=2)
    assert "Round 2 of 2" in client.get(f"/overlay/{id}/standings").text
    library.store().change(id, 1, "Entered", sheet("A-B 1-0; B-A ="))
    shown = client.get(f"/overlay/{id}/standings").text
    assert "Final" in shown
    assert "Round" not in shown


def test_a_delay_holds_a_result_back(monkeypatch):
    id = saved("A-B 1-0")
    library.store().change(id, 1, "Corrected", sheet("A-B 0-1"))
    assert names(client.get(f"/overlay/{id}/standings?delay=60")) == ["A", "B"]
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert names(client.get(f"/overlay/{id}/standings?delay=60")) == ["B", "A"]


def test_rows_pages_and_pins():
    id = saved("A-B 1-0, C-D 1-0; A-C 1-0, B-D 1-0; A-D 1-0, B-C 1-0")
    assert names(client.get(f"/overlay/{id}/standings?rows=1&pin=d&pin=A")) == ["A", "pinned D"]
    assert client.get(f"/overlay/{id}/standings?rows=1&pages=3").text.count('class="page"') == 3


def test_many_viewers_cost_one_evaluation(monkeypatch):
    calls, evaluate = [], library.evaluate
    monkeypatch.setattr(library, "evaluate", lambda *given: calls.append(1) or evaluate(*given))
    id = saved("A-B 1-0")
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(client.get, [f"/overlay/{id}/standings/picture?rows={n + 2}" for n in range(24)]))
    assert all(names(reply) == ["A", "B"] for reply in replies)
    assert len(calls) == 1


def test_options_survive_a_link_and_nonsense_falls_back():
    options = Options("main", rows=5, pin=("a&b", "c"), accent="ff0000", delay=30)
    assert read_options(client.build_request("GET", f"/?{options.query()}").url.params.multi_items()) == options
    assert read_options([("rows", "x"), ("accent", "red;}"), ("size", "9999"), ("what", "1")]) == Options(size=200)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.id)
def test_every_scene_of_every_sample(sample):
    stage = library.report(sample.id, 0).stage(sample.stage)
    for scene in SCENES:
        shown = client.get(f"/overlay/{sample.id}/{scene}/picture").text
        assert (sample.name in shown) == (scene != "match" or bool(stage.matches)), scene
    assert names(client.get(f"/overlay/{sample.id}/standings"))[0] == stage.rows[0].player


def test_a_private_server_answers_only_to_loopback_names(monkeypatch):
    guarded = as_served(monkeypatch)
    path = "/crosstable/overlay.css"
    assert guarded.get(path, headers={"host": "localhost:8501"}).status_code == 200
    assert guarded.get(path, headers={"host": "elsewhere.example"}).status_code == 403
    assert guarded.get(path, headers={"host": "localhost", "origin": "https://elsewhere.example"}).status_code == 403


def test_the_chances_scene_shows_seats_and_leaves_out_prizes_that_are_not_on_offer():
    group = client.get("/overlay/sample-chesskid-championship-midway/odds/picture?stage=u13-group-a")
    assert names(group)[0] == "FizzyTempo"
    assert ">Seat<" in group.text
    assert ">Prize<" not in client.get("/overlay/sample-cct-event/odds/picture?stage=qualifier").text
