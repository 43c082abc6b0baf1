"""Freeze the checked-out code as a release: `python -m tests.release.freeze COMMIT`.

It writes what users store and what the code answers into a folder named after the commit. Never run it again for a
folder that exists: the point of the files is that a later version did not make them.
"""

import gzip
import io
import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from PIL import Image

from engine import InputError, Player, Results, evaluate, load_rules, report_data
from engine.forecast.odds import odds, odds_data
from engine.formats.event_file import write_event
from engine.rules.loader import rules_data, write_rules
from engine.scenarios.changes import (
    AddGames,
    AddScore,
    Rewind,
    RewindTo,
    SetResult,
    SetStatus,
    SetWinner,
    encode,
    set_result,
)
from engine.scenarios.scenario import play
from engine.sources.following import poll
from engine.store.events import Store
from pages.overlay.desk import Clock, Desk, Shot, read_desk
from sample_data.catalogue import SAMPLES, load
from tests.release import program
from tests.release.own_events import own_events
from tests.scoresheet import sheet
from tests.store.club_night import RESULTS

ROOT = Path(__file__).parents[2]
FEED = "round,white,black,result\n1,Ann,Bob,1-0\n1,Cy,Di,*\n"
OTHER_FEED = "round,white,black,result\n1,Eve,Fay,*\n"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content if isinstance(content, bytes) else json.dumps(content, ensure_ascii=False, indent=1).encode()
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


def freeze_samples(folder):
    reports = {}
    events = {sample.id: (sample.name, load_rules(sample.event), load(sample)) for sample in SAMPLES}
    events |= {event: (event, rules, results) for event, (rules, results) in own_events().items()}
    for event, (name, rules, results) in events.items():
        reports[event] = report = evaluate(rules, results)
        answers = {"report": {id: report_data(report, id) for id in report.stages}, "odds": {}}
        for id in (id for id, stage in report.stages.items() if not stage.over):
            with suppress(InputError):  # an arena or a leaderboard that is under way has no odds
                answers["odds"][id] = odds_data(odds(report, id))
        write(folder / f"events/{event}.crosstable.json.gz", write_event(name, rules_data(rules), results))
        write(folder / f"answers/{event}.json.gz", answers)
    return reports


def freeze_rules(folder):
    """Each event as the Rules page saves it, and files as people write them, with `like` and `legs`."""
    files = {f"saved-{each.event}": write_rules(load_rules(each.event)) for each in SAMPLES if each.event != "cct-tour"}
    files |= {f"saved-{event}": write_rules(rules) for event, (rules, _) in own_events().items()}
    for id in ("cct-tour", "chesskid-championship"):
        files[f"written-{id}"] = (ROOT / f"engine/rules/2024/{id}.toml").read_text("utf-8")
    files["manual"] = re.search(r"```toml\n(.*?)```", (ROOT / "docs/own-rules.md").read_text("utf-8"), re.S)[1]
    for name, text in files.items():
        write(folder / f"rules/{name}.toml", text.encode())
    write(folder / "rules.json.gz", {name: rules_data(load_rules(folder / f"rules/{name}.toml")) for name in files})


def freeze_links(folder, reports):
    swiss, bracket = reports["sample-titled-tuesday"], reports["sample-cct-event"]
    leader, match = swiss.stage().rows[0].player, bracket.stage().matches[0]
    last_game = next(game for game in reversed(swiss.results.games) if leader in (game.white, game.black))
    third = {id: report.stage().rows[2].player for id, report in reports.items() if len(report.stage().rows) > 2}
    scenarios = [
        ("sample-titled-tuesday", [Rewind("swiss"), set_result(swiss, "swiss", last_game, "1/2-1/2")]),
        ("sample-titled-tuesday", [SetStatus("swiss", leader, "disqualified")]),
        ("sample-cct-event", [SetWinner("division-1", match.id, match.loser, match.winner)]),
        ("sample-cct-event", [set_result(bracket, "division-1", match.games[2].game, "0-1")]),
        ("sample-bullet-brawl-midway", [AddGames("arena", third["sample-bullet-brawl-midway"], "WWWDWWWWL")]),
        ("sample-titled-cup-midway", [AddScore("open", third["sample-titled-cup-midway"], 11)]),
        ("own-swiss", [RewindTo("swiss", 1)]),
        ("own-swiss", [RewindTo("swiss", 1, paired=True), SetResult("swiss", "C", "A", 2, "1-0")]),
        ("sample-titled-tuesday", [RewindTo("swiss", 9, paired=True)]),
    ]
    links = []
    for id, changes in scenarios:
        scenario = play(reports[id], changes)
        assert not scenario.dropped
        named = [[type(change).__name__, *change] for change in changes]
        links.append({"event": id, "link": encode(changes), "changes": named, "report": report_data(scenario.report)})
    write(folder / "links.json.gz", links)


def freeze_database(folder, scratch):
    store, rules = Store(scratch), rules_data(load_rules("titled-tuesday"))
    night = store.create("Club night", rules, sheet("Ann-Bob 1-0"), "Created")
    store.change(night.id, 1, "Every kind of fact", RESULTS)
    store.change(night.id, 2, "Slip", sheet("Ann-Bob 0-1"))
    store.undo(night.id, 3)
    store.change(night.id, 4, "Changed the rules", rules=rules | {"unit": "EUR"})
    store.revert(night.id, 5, 2)
    # Three followed files: a good one, one held back by a bad row, and one read in spite of a row that stays bad.
    contents = [FEED, FEED + "2,Bob,Cy,postponed\n", FEED + "2,Bob,Cy,postponed\n2,Di,Ann,*\n"]
    for polls, name in enumerate(("Followed", "Held back", "Read in part"), 1):
        id = store.follow(store.create(name, rules, Results(), "Created").id, str(scratch / "feed.csv"), "swiss").id
        for content in contents[:polls]:
            (scratch / "feed.csv").write_text(content)
            poll(store, id)
    store.create("A visitor's", rules, sheet("Eve-Fay ="), "Created", owner="visitor")
    store.delete(store.create("Deleted", rules, sheet("Gus-Hal 0-1"), "Created").id)
    store.remember(Player("Ann", woman=True, birth_year=2008, aliases=("annie",)))
    store.remember(Player("Eve", streamer=False), "visitor")
    follow_two_files(store, scratch)
    put_on_air(store, night.id)
    for name, (own_rules, results) in own_events().items():
        store.create(name, rules_data(own_rules), results, "Created")
    asked = store.create("Asked", rules, sheet("Ivy-Jon 1-0"), "Created")
    answer = Player("Ivy", woman=True)
    store.change(asked.id, 1, "Answered", asked.results + Results.of(answer), along=store.answer(asked.id, [answer]))
    store.sources.set_contact("", "arbiter@example.org")
    store.close()
    with closing(sqlite3.connect(scratch / "events.sqlite")) as db, db:
        db.execute("UPDATE sources SET source = replace(source, ?, '/events')", (str(scratch),))
    with closing(sqlite3.connect(scratch / "events.sqlite")) as db:
        db.execute("VACUUM INTO ?", (str(folder / "events.sqlite"),))
    write(folder / "database.json.gz", contents_of(store))


def follow_two_files(store, scratch):
    id = store.create("Two files", rules_data(load_rules("titled-tuesday")), Results(), "Created").id
    for name, content in (("feed.csv", FEED), ("other.csv", OTHER_FEED)):
        (scratch / name).write_text(content)
        store.follow(id, str(scratch / name), "swiss")
    poll(store, id)


def put_on_air(store, event):
    """A channel with all that its desk can choose, a visitor's empty one, and a hold on the event."""
    logo = io.BytesIO()
    Image.new("RGBA", (8, 8), "red").save(logo, "PNG")
    table = Shot(event=event).given(rows=5, pin=("Bob",), place="side", right=1)
    desk = Desk(
        name="Club channel",
        title="Live from the club",
        accent="ff8800",
        panel="ffffff",
        logo="red",
        delay=0,
        preview=Shot(event=event, scene="player").given(player="Bob"),
        on_air=(table,),
        since=1_700_000_000,
        turn=15,
        presets={"Table": table, "Podium": Shot(event="", scene="podium")},
        rotation=("Table", "Podium"),
    ).with_clock(event, "F", Clock(1_700_000_000, 540, False, 1, "3+1"))
    channel = store.channels.create("", desk.model_dump_json())
    store.channels.change(channel.id, lambda stored: stored, logo.getvalue())
    store.channels.create("visitor", Desk().model_dump_json())
    store.hold_back(event, 900)


def contents_of(store):
    """All that a database holds, as plain data. Deleted events are restored to be read."""
    owners = {}
    for owner in ("", "visitor"):
        deleted = [each.id for each in store.events(owner, deleted=True)]
        for id in deleted:
            store.restore(id)
        events = {each.name: _event(store, each.id) | {"deleted": each.id in deleted} for each in store.events(owner)}
        owners[owner] = {
            "events": events,
            "remembered": [each._asdict() for each in store.remembered(owner)],
            "channels": [_channel(store, each) for each in store.channels.of(owner)],
            "contact": store.sources.contact(owner),
        }
    owners[""]["host_key"] = store.host_key()
    return json.loads(json.dumps(owners))


def _channel(store, channel):
    desk = read_desk(channel.desk).model_dump()
    return {"id": channel.id, "key": channel.key, "desk": desk, "logo": store.channels.logo(channel.id).hex()}


def _event(store, id):
    revisions = []
    for revision in store.history(id):
        then = store.load(id, revision.number)
        exported = json.loads(write_event(then.name, then.rules, then.results))
        revisions.append(revision._asdict() | {"rules": exported["rules"], "results": exported["results"]})
    saved = store.load(id)
    following = {"following": saved.following, "follow_error": saved.follow_error}
    sources = [{"source": each.source, "stage": each.stage, "ended": each.last.ended} for each in saved.sources]
    sharing = {"key": store.key(id), "hold": store.head(id).hold}
    return {"id": id, "revisions": revisions, "sources": sources, **following, **sharing}


def main(commit):
    folder = Path(__file__).parent / commit
    folder.mkdir()
    freeze_links(folder, freeze_samples(folder))
    freeze_rules(folder)
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        freeze_database(folder, Path(one))
        write(folder / "program.json", program.run(Path(other)))


if __name__ == "__main__":
    main(sys.argv[1])
