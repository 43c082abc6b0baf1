"""The same standings, however they were copied."""

import pytest

from engine.errors import InputError
from engine.formats.collector import PASTED
from tests.formats.readings import clean, problem_lines

ROWS = [
    (1, "GM", "ada_x", 2910, 6, 27.5),
    (2, "", "Ben99", 2750, 5.5, 26),
    (3, "IM", "cleo-m", 2801, 5, 25.5),
    (4, "WGM", "DevF", 2644, 5, 5),
    (5, "", "Eve", 2590, 5, 4),
    (6, "FM", "1234", 2500, 4.5, 24),
]
FORMS = {
    "tabs": "{0}\t{1}\t{2}\t{3}\t{4}\t{5}\n",
    "one cell for the player": "#{0}\t{1} {2} ({3})\t{4}\t{5}\n",
    "single spaces": "{0}. {1} {2} ({3}) {4} {5}\n",
    "a cell to a line": "{0}\n{1}\n{2}\n{3}\n{4}\n{5}\n",
    "with empty lines": "#{0}\n\n{1}\n{2}\n({3})\n\n{4}\n\n{5}\n\n",
    "tabs and lines": "{0}\t\n{1}\n{2}\n({3})\n\t{4}\t{5}\n",
    "the seed too": "{0}\t1{3}\t{1}\t{2}\t{3}\t{4}\t{5}\n",
}
HEADERS = ["", "Rank\nPlayer\nPoints\nTie Break\n", "Standings\n#\tPlayer\tPoints\tTie Break\n"]


def pasted(text):
    return clean(text, PASTED).standings


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows(form, header):
    rows = pasted(header + "".join(FORMS[form].format(*row) for row in ROWS))
    assert [(row.rank, row.title, row.player, row.rating, row.score, row.tie_break) for row in rows] == ROWS


@pytest.mark.parametrize("gap", ["\t", ",", "\n"])
@pytest.mark.parametrize("header", ["", "Number,Rk,Fed,Title,Username,Name,Rating,Score,Tiebreak 1\n"])
def test_real_names_and_federations(header, gap):
    text = "1,3,NOR,GM,@ada_x,Ada Example,2900,9.5,77\n2,9,ESP,,@ben_s,Ben Sample,2700,9.5,74\n"
    text += "3,1,IND,GM,@cleo,Cleo M,3100,9,70"
    assert [(row.rank, row.player, row.name, row.federation) for row in pasted((header + text).replace(",", gap))] == [
        (1, "ada_x", "Ada Example", "NOR"),
        (2, "ben_s", "Ben Sample", "ESP"),
        (3, "cleo", "Cleo M", "IND"),
    ]


def test_a_country_is_no_real_name_and_what_follows_the_table_is_no_row():
    text = "1\nada\nNorway\n4½\n12\n2\nben\nSpain\n4\n11\n3\ncai\nEngland\n4\n9\nNext page\n1\n2\n3\nHelp"
    assert [(row.player, row.name, row.federation, row.score, row.tie_break) for row in pasted(text)] == [
        ("ada", "", "Norway", 4.5, 12),
        ("ben", "", "Spain", 4, 11),
        ("cai", "", "England", 4, 9),
    ]


def test_a_second_page_shared_places_and_names_with_commas():
    text = "26\tExample, Ada\t2310\t4\n\tSample, Ben\t2150\t4\n28\tMadeup, Cleo\t1990\t3,5\n29\tFictive, Dev\t1900\t3"
    assert [row[:3] for row in pasted(text)] == [
        (26, "Example, Ada", 4),
        (26, "Sample, Ben", 4),
        (28, "Madeup, Cleo", 3.5),
        (29, "Fictive, Dev", 3),
    ]


@pytest.mark.parametrize("heading", ["Rank after Round 6", "Final Ranking after 6 Rounds", "Round 6"])
@pytest.mark.parametrize("header", ["", "Rk.\tName\tPts.\n"])
def test_a_heading_says_which_round(heading, header):
    assert [row.after_round for row in pasted(f"{heading}\n{header}1\tAda\t5\n2\tBen\t4")] == [6, 6]


@pytest.mark.parametrize(
    "text",
    ["1\tAda\t2\n2\tBen\t3\n3\tCai\t5", "1,Ada,Ben,1\n1,Cai,Dee,1\n1,Eve,Fay,0", "apples\t5\npears\t3\nplums\t1"],
)
def test_nothing_is_taken_for_standings_unless_the_scores_fall_as_the_places_rise(text):
    with pytest.raises(InputError):
        pasted(text)


@pytest.mark.parametrize("rating", ["2,910", "2 910", "2910.0", "2.91E+03", "２９１０"])
def test_a_rating_as_a_spreadsheet_writes_it(rating):
    rows = pasted(f"1\tAda\t{rating}\t5 1/2\t20\n2\tBen\t2800\t5\t19")
    assert (rows[0].rating, rows[0].score, rows[0].tie_break) == (2910, 5.5, 20)


@pytest.mark.parametrize("line", [1, 3, 6])
@pytest.mark.parametrize("cell", ["", "n/a"])
def test_a_tiebreak_is_never_taken_for_a_missing_score(line, cell):
    rows = [[f"{n}", f"P{'abcdef'[n - 1]}", f"{7 - n}", f"{30 - n}"] for n in range(1, 7)]
    rows[line - 1][2] = cell
    assert problem_lines("\n".join(map("\t".join, rows))) == [line]
    assert len(pasted("1\tAda\t6\t20\n2\tBen\t5\n3\tCai\t4\t18")) == 3


SCORED = [
    ("Lee, Ada", 4.5, 7, "1½111", "4\t1\t0"),
    ("Ng, Ben", 4, 6, "01111", "4\t0\t1"),
    ("Wu, Cai", 2.5, 9, "101½0", "2\t1\t2"),
]


@pytest.mark.parametrize(
    "form",
    [
        "{place} {name} {comma} {tie}",
        "{place}. {name} {half}",
        "{place}. {name} (ENG) – {score} pts",
        "{name}: {score}",
        "{place}\n{name} (2500)\n{score} / 5\n{tie}",
        "T{place}\t{name}\t{score}\t$1,000",
        "{medal}\tGM\t{name}\t{score}",
        "GM\n{name}\n2500\n{score}/5",
        "{place}\t{name}\t2500\t5\t{score}\t{tie}",
        "{place}\t{name}\t0\t{score}\t{tie}",
        "{place}\t{name} 2500\t{sheet}\t{score}\t{tie}",
        "{place}\t{name}\t{rounds}\t{score}",
        "{place}\t{name}\t{record}\t{score}",
    ],
)
def test_the_score_is_found_among_other_figures(form):
    lines = [
        form.format(
            place=at + 1,
            medal="🥇🥈🥉"[at],
            name=name,
            score=score,
            comma=str(score).replace(".", ","),
            half=str(score).replace(".5", " ½"),
            tie=tie,
            sheet=sheet,
            rounds="\t".join(sheet),
            record=record,
        )
        for at, (name, score, tie, sheet, record) in enumerate(SCORED)
    ]
    assert [row[:3] for row in pasted("\n".join(lines))] == [
        (1, "Lee, Ada", 4.5),
        (2, "Ng, Ben", 4),
        (3, "Wu, Cai", 2.5),
    ]


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Standings\nRound 8 of 11\n512 players\n", "1\n2\n3\nNext"),
        ("57\tFM\tme\t2500\t3\t11\n", ""),
        ("Rank after Round 6\n", ""),
        ("Rg.\tTitle\tName\tElo\tWtg1\tWtg2\n", "(Full standings here.)"),
        ("Rk.\t\tName\tRtg\tTB1\tTB2\n", "Annotation:\nTie Break1: points"),
    ],
)
def test_what_stands_around_a_table_is_no_row(above, below):
    rows = pasted(above + "".join(FORMS["tabs"].format(*row) for row in ROWS) + below)
    assert [(row.rank, row.title, row.player, row.rating, row.score, row.tie_break) for row in rows] == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "Date,Description,Amount,Balance\n01/02/2024,Grocer,40.00,900.00\n02/02/2024,Fuel,30.00,870.00",
        "01/02/2024,Grocer,40.00,900.00\n02/02/2024,Fuel,30.00,870.00\n03/02/2024,Cafe,5.00,865.00",
        "No,Payee,Amount\n1,Grocer,40\n2,Fuel,30\n3,Cafe,5",
        "1. Lee, Ada 2100  W3  W2  2.0\n2. Ng, Ben 2000  W4  L1  1.0\n3. Wu, Cai 1900  L1  D4  0.5",
    ],
)
def test_falling_figures_alone_make_no_standings(text):
    with pytest.raises(InputError):
        pasted(text)


def test_a_leader_whose_score_cannot_be_read_is_not_dropped_in_silence():
    rows = [f"{place}\tP{place}\t2500\t8\t{8 - place / 2}\t40" for place in range(2, 7)]
    assert problem_lines("\n".join(["1\tAda\t2500\t8\tNaN\t41", *rows])) == [1]
