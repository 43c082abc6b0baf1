import json
from pathlib import Path

import pytest

from engine.errors import InputError
from engine.facts.references import numbered
from engine.formats.event_file import is_event_file, read_event, write_event
from engine.results import Results
from tests.store.club_night import RESULTS, RULES

TEXT = (Path(__file__).parent / "event-1.json").read_text(encoding="utf-8")


def test_format_1_is_read_and_written_as_format_5():
    assert read_event("night.json", TEXT.encode()) == ("Club night", RULES, RESULTS)
    assert write_event("Club night", RULES, RESULTS) == TEXT.replace('"version": 1', '"version": 5').encode()


def test_format_1_can_be_imported(store):
    assert store.import_file("night.json", TEXT.encode()).results == numbered(RESULTS, 1)


def test_an_event_with_no_facts():
    assert read_event("night.json", write_event("Empty", RULES, Results())).results == Results()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        json.dumps(json.loads(TEXT), sort_keys=True).encode(),
    ],
    ids=["bom", "utf-16", "crlf", "reordered"],
)
def test_a_file_saved_again_by_an_editor(data):
    assert is_event_file(data)
    assert read_event("night.json", data).results == RESULTS


@pytest.mark.parametrize("data", [b"", b"\xff\xfe\x00", b"{}", b'[Event "crosstable-event"]', b"white,black,result"])
def test_other_files_are_not_events(data):
    assert not is_event_file(data)
    with pytest.raises(InputError):
        read_event("night.json", data)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 6', "a newer Crosstable wrote this file"),
        ('"version": 1', '"version": true', '"version": should be a valid integer'),
        ('"result": "1-0"', '"result": "2-0"', """games, item 1, "result": should be '1-0'"""),
        ('"result": "1-0", ', "", 'games, item 1, "result": this is missing'),
        ('"seed": 1', '"seed": 1.5', 'entries, item 1, "seed": should be a valid integer'),
        ('"seed": 1', '"seed": 1' + "0" * 400, '"seed": should be a number of at most 15 digits'),
        ('"seed": 1', '"seed": true', '"seed": should be a number'),
        ('"seed": 1', '"seed": "1"', '"seed": should be a number'),
        ('"seed": 1', '"sead": 1', '"sead": this is not known'),
        ('"seed": 1', r'"\ud800": 1', "entries, item 1"),
        ('"seed": 1', '"seed": 1, "seed": 2', '"seed" is given twice'),
        ('"picks"', '"pics"', 'results, "pics": this is not known'),
        ('"picks"', r'"\ud800"', '"results"'),
        ('"100.50"', '"NaN"', 'figures, item 1, "value": should be a finite number'),
        ('"100.50"', '"1e-999999"', '"value": should be a number of at most 15 digits and 40 decimals'),
        ('"rounds": 2', '"rounds": NaN', '"rules", "stages".*should be a finite number'),
        ('"rounds": 2', r'"rounds": "\ud800"', '"rules", "stages".*should be a valid string'),
        ('"annie"', r'"\ud800"', '"aliases", item 1: should be a valid string'),
        pytest.param('"rounds": 2', '"rounds": ' + "[" * 5000 + "]" * 5000, "nested too deeply", id="nested"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(old, new, message):
    data = TEXT.replace(old, new).encode()
    assert is_event_file(data)
    with pytest.raises(InputError, match=rf"^night\.json: .*{message}") as refusal:
        read_event("night.json", data)
    assert str(refusal.value).isprintable()


def test_a_file_cut_anywhere_is_refused():
    data = TEXT.strip().encode()
    for end in range(len(data)):
        with pytest.raises(InputError):
            read_event("night.json", data[:end])
