import csv
import io
import json
from decimal import Decimal
from html.parser import HTMLParser

import openpyxl
import pytest

from engine import Decision, Entry, Game, MatchScore, Player, Results, Standing, evaluate, load_rules, report_data
from engine.exports.downloads import DOWNLOADS
from engine.formats.read import read
from engine.importing.assemble import assemble
from sample_data.catalogue import SAMPLES, load
from tests.scoresheet import sheet

BY_ID = {download.id: download for download in DOWNLOADS}
SWISS = load_rules("titled-tuesday")
#: Points 2½, 2 and 1½; Sonneborn-Berger 2.75, 1.5 and 1.25.
BYES = sheet("A-B 1-0, C bye; C-A =, B bye; B-C 1-0, A bye", Player("C", woman=True))
AWKWARD = ["=1+1", "<b>Bo</b>", "*Cy* | [x](y)", "Novák, Ján"]


def make(id, results, rules=SWISS, stage=None):
    return BY_ID[id].make(evaluate(rules, results, stage), rules.stage(stage).id, "<i>Club</i> night")


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def awkward():
    return Results.of(Game(*AWKWARD[:2], "1-0", 1), Game(*AWKWARD[2:], "1/2-1/2", 1))


def test_standings_carry_tiebreaks_and_reasons():
    rows = rows_of(make("standings-csv", BYES))
    assert [(row["player"], row["points"], row["sonneborn_berger"]) for row in rows] == [
        ("A", "2.5", "2.75"),
        ("B", "2", "1.5"),
        ("C", "1.5", "1.25"),
    ]
    assert rows[0]["why"] == "Points: 2½ to 2"


def test_the_payout_sheet_totals_each_player_once():
    rows = [row for row in rows_of(make("payouts-csv", BYES)) if row["player"] == "C"]
    assert [(row["amount"], row["total"]) for row in rows] == [("350.00", "450.00"), ("100.00", "")]
    assert "unconfirmed" in rows[1]["note"] and "unconfirmed" not in rows[0]["note"]
    totals = {row["player"]: row["total"] for row in json.loads(make("payouts-json", BYES))["totals"]}
    assert totals == {"A": "1000.00", "B": "750.00", "C": "450.00"}
    book = openpyxl.load_workbook(io.BytesIO(make("payouts-xlsx", BYES)))
    assert [row[2] for row in book["Totals"].values] == ["total", 1000, 750, 450]


@pytest.mark.parametrize("id", ["standings-csv", "payouts-csv", "payouts-json", "markdown", "report-html"])
def test_unknown_and_estimated_amounts_say_so(id):
    rules, results = load_rules("titled-cup"), Results.of(Standing(1, "A", 9, event="2024-03-05"))
    assert b"unknown" in make(id, results, rules) and b"estimate" not in make(id, results, rules)
    assert b"estimate" in make(id, results + Results.of(Decision("estimate")), rules)


@pytest.mark.parametrize("id", ["standings-xlsx", "payouts-xlsx"])
def test_a_workbook_holds_no_formula(id):
    cells = [cell for page in openpyxl.load_workbook(io.BytesIO(make(id, awkward()))) for row in page for cell in row]
    assert set(AWKWARD) <= {cell.value for cell in cells}
    assert "f" not in {cell.data_type for cell in cells}


@pytest.mark.parametrize("id", ["standings-csv", "payouts-csv"])
def test_nor_does_a_csv(id):
    rows = rows_of(make(id, awkward()))
    assert rows[0]["player"] == "'=1+1"
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]


def test_the_printable_report_stands_alone_and_shows_names_as_text():
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed(make("report-html", awkward()).decode())
    assert {*AWKWARD, "<i>Club</i> night"} <= set(texts)
    assert not {"b", "i", "script", "link", "src", "href"} & set(tags)


def test_markdown_shows_names_as_text():
    text = make("markdown", awkward()).decode()
    assert r"| \*Cy\* \| \[x\](y) |" in text and "| &lt;b&gt;Bo&lt;/b&gt; |" in text and "<" not in text


@pytest.mark.parametrize("id", ["trf", "pgn", "tables"])
@pytest.mark.parametrize("results", [BYES, awkward(), sheet("A-B +/-, C-D *")], ids=["byes", "names", "open"])
def test_a_swiss_reads_back_to_the_same_standings(id, results):
    back = assemble(read("export", make(id, results)))
    assert report_data(evaluate(SWISS, back))["standings"] == report_data(evaluate(SWISS, results))["standings"]


def test_trf_holds_the_byes_of_the_players_table():
    back = assemble(read("export", make("trf", sheet("A-B 1-0; A-C 1-0", Entry("C", byes=1)))))
    assert evaluate(SWISS, back).stage().row("C").points == 1


def test_tables_keep_the_stage_that_was_in_view():
    rules = load_rules("cct-event")
    results = Results.of(MatchScore("A", "B", Decimal("2.5"), Decimal("0.5")))
    assert assemble(read("export", make("tables", results, rules, "division-2"))).matches[0].stage == "division-2"


def test_an_empty_event_offers_nothing():
    assert not [each.id for each in DOWNLOADS if each.fits(evaluate(SWISS, Results()), "swiss")]


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.id)
def test_every_sample_downloads_and_its_tables_read_back(sample):
    rules = load_rules(sample.event)
    report = evaluate(rules, load(sample))
    made = {
        each.id: each.make(report, sample.stage, sample.name) for each in DOWNLOADS if each.fits(report, sample.stage)
    }
    assert all(made.values()) and len(rows_of(made["standings-csv"])) == len(report.stage(sample.stage).rows)
    back = evaluate(rules, assemble(read("export", made["tables"])))
    assert all(report_data(back, id) == report_data(report, id) for id in report.stages)
