import pytest

from engine.editing.edits import correct, set_player
from engine.facts.provenance import from_source, name_in, source_name, unused_source
from engine.facts.references import numbered
from engine.formats.event_file import read_event, write_event
from engine.results import KINDS, Game, Player, Results

SAVED = numbered(from_source(Results.of(Game("Ada", "Ben", "1-0"), Player("Ada")), "games.csv"), 1)


@pytest.mark.parametrize("kind", KINDS.values())
def test_every_fact_ends_with_its_source_and_its_reference(kind):
    assert kind._fields[-2:] == ("source", "ref")


@pytest.mark.parametrize("path", ["games.csv", "/home/ada/games.csv", r"C:\Users\Ada\games (2).csv", "games(1).csv"])
def test_every_version_of_a_file_has_one_name_without_its_folder(path):
    assert source_name(path) == "games.csv"


def test_other_files_of_that_name_are_numbered():
    source = unused_source("games.csv", {"games.csv", "games.csv #2"})
    assert (source, name_in(source)) == ("games.csv #3", "games.csv")


def test_a_correction_marks_a_fact_as_edited_and_a_pin_does_not():
    (game,) = SAVED.games
    assert correct(game, result="0-1")(SAVED).games[0].source == "games.csv (edited)"
    assert correct(game, match="@W1-1")(SAVED).games[0].source == "games.csv"
    assert set_player("Ada", woman=True)(SAVED).players[0].source == "games.csv (edited)"


def test_an_exported_event_keeps_its_sources():
    assert read_event("event.json", write_event("Club", {}, SAVED)).results.games[0].source == "games.csv"


def test_a_sheet_keeps_the_name_of_its_workbook():
    assert source_name("/home/ada/club (1).xlsx/Sheet1") == "club.xlsx/Sheet1"
