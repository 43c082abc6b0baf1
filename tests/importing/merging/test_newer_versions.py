"""A newer version of a file replaces what the older one said, whether it is merged or followed."""

import re
from dataclasses import replace

import pytest

from engine import cli
from engine.editing.edits import correct
from engine.formats.event_file import write_event
from engine.formats.read import read
from engine.importing.assemble import assemble
from engine.importing.assumptions import Assumptions
from engine.importing.merging.merge import merge
from engine.results import KINDS, Results
from engine.rules.loader import load_rules, rules_data
from engine.sources import documents
from engine.sources.following import poll
from engine.store.events import Store
from engine.store.followed import pack_reading

SWISS, ARENA = load_rules("titled-tuesday"), load_rules("bullet-brawl")
ROUND_1 = "1,Ann,Bob,1-0 1,Cy,Di,0-1 1,Ed,Flo,1-0"
ROUND_2 = "2,Di,Ann,* 2,Bob,Ed,* 2,Flo,Cy,*"


def csv(rows):
    header = "round,white,black,result" if rows[:1].isdigit() else "white,black,result"
    return "".join(f"{row}\n" for row in (header, *rows.split()))


class Event:
    """Takes files through the Files tab, or by following one."""

    def __init__(self, store, folder, followed, rules=SWISS):
        self.store, self.folder, self.followed, self.rules = store, folder, followed, rules
        self.id = store.create("Club", rules_data(rules), Results(), "Created").id

    @property
    def saved(self):
        return self.store.load(self.id)

    def take(self, rows, name="games.csv", answer=None):
        text = rows if "\n" in rows else csv(rows)
        if self.followed:
            (self.folder / name).write_text(text)
            self.store.follow(self.id, str(self.folder / name))
            return poll(self.store, self.id)
        incoming = assemble(read(str(self.folder / name), text.encode()), rules=self.rules, sourced=True)
        asked = Assumptions()
        merged = merge(self.saved.results, incoming, self.rules, assumptions=asked)
        if answer:
            answers = Assumptions({asked.made[-1].id: answer})
            merged = merge(self.saved.results, incoming, self.rules, assumptions=answers)
        return self.store.change(self.id, self.saved.revision, "Merged", merged.apply())

    def edit(self, at, **fields):
        saved = self.saved
        self.store.change(self.id, saved.revision, "By hand", correct(saved.results.games[at], **fields)(saved.results))

    def has(self, rows):
        games = self.saved.results.games
        saved = [",".join(map(str, filter(None, (game.round, *game[:3])))) for game in games]
        return sorted(saved) == sorted(rows.split())

    @property
    def questions(self):
        """Those about the files, and not about the rounds that these small events lack."""
        asked = (each for each in self.saved.results.assumptions if each.status == "open" and each.scope == "files")
        return [each.id.partition("-")[0] for each in asked]


@pytest.fixture(autouse=True)
def no_settling(monkeypatch):
    monkeypatch.setattr(documents, "SETTLE", 0)


@pytest.fixture(params=[False, True], ids=["merged", "followed"])
def event(request, store, tmp_path):
    return Event(store, tmp_path, request.param)


@pytest.fixture
def merged(store, tmp_path):
    return Event(store, tmp_path, followed=False)


@pytest.fixture
def followed(store, tmp_path):
    return Event(store, tmp_path, followed=True)


NEWER = {
    "paired again": (f"{ROUND_1} {ROUND_2}", f"{ROUND_1} 2,Di,Ed,* 2,Bob,Ann,* 2,Flo,Cy,*"),
    "all paired again": (ROUND_2, "2,Di,Ed,* 2,Bob,Flo,* 2,Ann,Cy,*"),
    "paired again after the results": (ROUND_1, "1,Ann,Bob,1-0 1,Cy,Flo,0-1 1,Ed,Di,1-0"),
    "a corrected result": (ROUND_1, ROUND_1.replace("Di,0-1", "Di,1-0")),
    "a row deleted": (ROUND_1, "1,Ann,Bob,1-0 1,Ed,Flo,1-0"),
    "the first row deleted": (ROUND_1, "1,Cy,Di,0-1 1,Ed,Flo,1-0"),
    "a name half written": ("1,Ann,Bob,1-0 1,Cy,D,0-1", ROUND_1),
    "the only name half written": ("1,Ann,Bo,1-0", ROUND_1),
    "the only name cut before the second": ("1,An,,1-0", ROUND_1),
    "a result taken back": (ROUND_1, f"1,Ann,Bob,* 1,Cy,Di,0-1 1,Ed,Flo,1-0 {ROUND_2}"),
}


@pytest.mark.parametrize(("older", "newer"), NEWER.values(), ids=NEWER)
def test_a_newer_version_replaces_the_older(event, older, newer):
    event.take(older)
    saved = event.take(newer)
    assert event.has(newer) and not event.questions
    assert event.take(newer).revision == saved.revision


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("A,B,1-0 C,D,0-1 A,Ed,1-0", "A,B,1-0 C,D,0-1 A,Edna,1-0 B,C,1-0"),
        ("A,B,1-0 C,D,0-1 A,C,1-0", "A,B,1-0 C,D,1-0 A,C,1-0"),
        ("A,B,1-0 C,D,0-1 A,C,1-0", "A,B,1-0 A,C,1-0"),
        ("A,B,1-0 B,A,1-0", "A,B,1-0 B,A,1-0 A,B,1-0"),
    ],
)
def test_so_it_does_without_rounds(store, tmp_path, event, older, newer):
    arena = Event(store, tmp_path, event.followed, ARENA)
    arena.take(older)
    arena.take(newer)
    assert arena.has(newer) and not arena.questions


@pytest.mark.parametrize(
    ("first", "second"),
    [(ROUND_1, ROUND_2), ("1,Ann,Bob,1-0 1,Cy,Di,0-1", "1,Ed,Flo,1-0 1,Gus,Hal,1-0")],
    ids=["the next round", "more boards"],
)
def test_another_file_of_the_same_name_adds_to_the_first(event, first, second):
    event.take(first)
    event.take(second)
    assert event.has(f"{first} {second}") and not event.questions


def test_each_file_of_one_name_has_its_own_newer_versions(event):
    for rows in (ROUND_1, ROUND_2, newer := "2,Di,Ed,1-0 2,Bob,Ann,* 2,Flo,Cy,*"):
        event.take(rows)
    assert event.has(f"{ROUND_1} {newer}") and not event.questions


def test_a_file_of_the_last_two_rounds_keeps_those_before(event):
    event.take(f"{ROUND_1} {ROUND_2}")
    event.take(f"{ROUND_2} 3,Ann,Ed,*")
    assert event.has(f"{ROUND_1} {ROUND_2} 3,Ann,Ed,*") and not event.questions


def test_a_second_day_without_rounds_under_the_same_name_loses_nothing(store, tmp_path, event):
    arena = Event(store, tmp_path, event.followed, ARENA)
    first, second = "A,B,1-0 B,A,1-0 A,B,1-0", "A,B,0-1 B,A,0-1"
    for rows in (first, second, f"{second} A,B,0-1"):
        arena.take(rows)
    assert arena.has(f"{first} {second} A,B,0-1") and arena.questions == ["repeats"]


def test_a_round_that_wholly_contradicts_its_namesake_is_asked_about(event):
    event.take(ROUND_1)
    event.take(other := "1,Di,Ann,1-0 1,Bob,Ed,1-0 1,Flo,Cy,1-0")
    assert event.has(f"{ROUND_1} {other}") and event.questions == ["missing"]


def test_edits_by_hand_stay_on_top(event):
    event.take(ROUND_1)
    event.edit(0, result="0-1")
    event.edit(1, result="1-0")
    event.take("1,Ann,Bob,1/2-1/2 1,Ed,Flo,1-0 2,Ed,Ann,*")
    assert event.has("1,Ann,Bob,0-1 1,Cy,Di,1-0 1,Ed,Flo,1-0 2,Ed,Ann,*")


def test_a_file_removes_nothing_of_another_file(event):
    event.take("1,Ann,Bob,1-0 1,Cy,Di,0-1", "top.csv")
    event.take("1,Ann,Bob,1-0 1,Ed,Flo,1-0")
    assert event.has(ROUND_1) and not event.questions


def test_unplayed_pairings_give_way_to_new_ones_under_any_name(event):
    event.take(ROUND_2, "pairings.csv")
    event.take(played := "2,Di,Ed,1-0 2,Bob,Ann,0-1 2,Flo,Cy,1-0", "results.csv")
    assert event.has(played)


def test_a_half_written_name_leaves_no_player_behind(event):
    head = "round,white,black,result,white_title,black_title\n"
    event.take(head + "1,Ann,Bob,1-0,GM,IM\n1,Cy,D,0-1,FM,CM\n")
    event.take(head + "1,Ann,Bob,1-0,GM,IM\n1,Cy,Di,0-1,FM,CM\n")
    assert sorted(row.player for row in event.saved.results.players) == ["Ann", "Bob", "Cy", "Di"]


def test_a_newer_list_of_players_drops_a_name_and_a_status(event):
    event.take("player,seed,status\nAnn,1,withdrawn\nBob,2,\nCy,3,\n", "players.csv")
    results = event.take("player,seed,status\nAnn,1,\nCy,2,\n", "players.csv").results
    assert [(entry.player, entry.seed) for entry in results.entries] == [("Ann", 1), ("Cy", 2)]
    assert not any(row.status for row in (*results.entries, *results.players))


def test_a_download_that_the_browser_numbered_is_a_newer_version(merged):
    merged.take(ROUND_1)
    merged.take(newer := ROUND_1.replace("Di,0-1", "Di,1-0"), "games (1).csv")
    assert merged.has(newer)


def test_a_paste_is_no_version_of_another(merged):
    merged.take(ROUND_1, "pasted text")
    merged.take("1,Ann,Bob,1-0 1,Ed,Flo,0-1", "pasted text")
    assert merged.has(ROUND_1) and not merged.questions


@pytest.mark.parametrize(("answer", "rows"), [("keep", ROUND_1), ("remove", ROUND_1[:-13])])
def test_a_file_without_its_last_row_is_asked_about(merged, answer, rows):
    merged.take(ROUND_1)
    merged.take(ROUND_1[:-13], answer=answer)
    assert merged.has(rows) and not merged.questions


def test_an_older_copy_removes_nothing_unless_that_is_the_answer(merged):
    merged.take(whole := f"{ROUND_1} {ROUND_2.replace('*', '1-0')}")
    merged.take(ROUND_1)
    assert merged.has(whole) and merged.questions == ["missing"]
    merged.take(whole)
    assert merged.has(whole) and not merged.questions


@pytest.mark.parametrize("ending", ["\n", ""])
def test_a_followed_file_that_is_cut_anywhere_loses_nothing_for_good(followed, ending):
    whole = "result,round,white,black\n1-0,1,Ann,Bob\n0-1,1,Cy,Diana\n1-0,1,Ed,Flora" + ending
    good = followed.take(whole).results.games
    for end in range(whole.index("\n") + 1, len(whole)):
        assert len(followed.take(whole[:end]).results.games) >= 3, whole[:end]
        results = followed.take(whole).results
        assert [game[:4] for game in results.games] == [game[:4] for game in good], whole[:end]
        assert not followed.questions


def test_a_followed_file_that_is_cut_and_corrected_at_once_keeps_the_rest(followed):
    followed.take(ROUND_1)
    followed.take("1,Ann,Bob,0-1")
    corrected = ROUND_1.replace("Bob,1-0", "Bob,0-1")
    assert followed.has(corrected) and followed.questions == ["missing"]
    followed.take(corrected)
    assert followed.has(corrected) and not followed.questions


def test_two_followed_files_of_one_name_remove_nothing_of_each_other(store, followed, tmp_path):
    (tmp_path / "other").mkdir()
    followed.take("1,Ann,Bob,1-0 1,Cy,Di,0-1 1,Gus,Hal,1-0")
    followed.take("1,Ann,Bob,1-0 1,Ed,Flo,1-0 1,Gus,Hal,1-0", "other/games.csv")
    followed.take("1,Ann,Bob,1-0 1,Cy,Di,0-1 1,Gus,Hal,1-0 2,Di,Ann,*")
    assert followed.has(f"{ROUND_1} 1,Gus,Hal,1-0 2,Di,Ann,*")


def test_a_file_that_was_followed_before_facts_had_sources(store, followed):
    def unsourced(results):
        return replace(results, **{k: tuple(f._replace(source="") for f in getattr(results, k)) for k in KINDS})

    saved = followed.take(f"{ROUND_1} {ROUND_2}")
    record = pack_reading(unsourced(store.sources.reading(saved.sources[0])))
    along = lambda db: db.execute("UPDATE sources SET facts = ?", (record,))  # noqa: E731
    store.change(followed.id, saved.revision, "As it was stored", unsourced(saved.results), along=along)
    followed.take(newer := "1,Ann,Bob,0-1 1,Ed,Flo,1-0 2,Di,Ed,* 2,Bob,Ann,* 2,Flo,Cy,*")
    assert followed.has(newer) and not followed.questions


def test_an_exported_event_has_no_path(event, tmp_path):
    exported = write_event("Club", {}, event.take(ROUND_1).results).decode()
    assert '"source": "games.csv"' in exported and tmp_path.name not in exported


@pytest.mark.parametrize(
    "text", ["white,black,result\nDi,Ann,*\nBob,Ed,*\nFlo,Cy,*\n", "rank,name,score\n1,Ann,1\n2,Di,1\n"]
)
def test_a_followed_file_without_rounds_stays_in_the_round_that_it_was_given(followed, text):
    followed.take(ROUND_1, "round-1.csv")
    followed.take(text)
    followed.edit(2, white_elo=2000)
    edited = followed.saved
    assert poll(followed.store, followed.id).results == edited.results
    later = followed.take(text.replace("Ann,*", "Ann,1-0").replace("Ed,*", "Ed,1-0").replace("Cy,*", "Cy,0-1"))
    followed.edit(2, white_elo=2001)
    assert len(poll(followed.store, followed.id).results.games) == len(later.results.games) == len(edited.results.games)


def test_save_into_replaces_too_and_says_how_where_it_cannot_tell(tmp_path, capsys):
    def save(rows, *more):
        (tmp_path / "games.csv").write_text(csv(rows))
        return cli.main(["save", "titled-tuesday", str(tmp_path / "games.csv"), *more]), *capsys.readouterr()

    def pairs():
        return [game.players for game in Store().load(id).results.games]

    id = save(f"{ROUND_1} {ROUND_2}")[1].strip()
    assert "2 new, 2 removed" in save(f"{ROUND_1} 2,Di,Ed,1-0 2,Bob,Ann,1-0 2,Flo,Cy,*", "--into", id)[2]
    assert sorted(pairs()[3:]) == [("Bob", "Ann"), ("Di", "Ed"), ("Flo", "Cy")]
    other = "1,Ann,Di,1-0 1,Bob,Ed,1-0 1,Cy,Flo,1-0"
    answer = re.search(r"--answer (missing-\w+=remove)", save(other, "--into", id)[2])[1]
    assert save(other, "--into", id, "--answer", answer)[0] == 0
    assert pairs() == [("Ann", "Di"), ("Bob", "Ed"), ("Cy", "Flo")]
