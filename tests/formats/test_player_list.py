import pytest

from engine.formats.player_list import read_player_list
from engine.results import Player

ANN = Player("Ann Lee", rating=2100)


@pytest.mark.parametrize(
    "line",
    [
        *("Ann Lee 2100", "Ann Lee (2100)", "Ann Lee(2100)", "Ann Lee, 2100", "Ann Lee - 2100", "2100 Ann Lee"),
        *("3. Ann Lee 2,100", "- Ann Lee 2100", "1\tAnn\tLee\t2100", "Ann Lee;2100", "  Ann   Lee\u00a02100 "),
        *("Name\tRating\nAnn Lee\t2100", "Name Rating\nAnn Lee 2100", "Surname,First name,Elo\nLee,Ann,2100"),
    ],
)
def test_a_name_and_a_rating_as_people_type_them(line):
    assert read_player_list(line) == ([ANN], [], [])


@pytest.mark.parametrize(
    ("line", "player"),
    [
        ("Lee, Ann-Marie 1900 2012 F", Player("Lee, Ann-Marie", rating=1900, birth_year=2012, woman=True)),
        ("Hal Oak 2011 1650 m ENG", Player("Hal Oak", rating=1650, birth_year=2011, woman=False, federation="ENG")),
        ("WIM Kay Elm 450", Player("Kay Elm", title="WIM", rating=450)),
        ("Gus Fir b.2011", Player("Gus Fir", birth_year=2011)),
        ("Di Poe\t1500\t03/04/2011\t1234567", Player("Di Poe", rating=1500, birth_year=2011, fide_id="1234567")),
        ("Flo Ash unrated", Player("Flo Ash")),
        ("Hal Ash N/A", Player("Hal Ash")),
        ("Fi Ash 1500P", Player("Fi Ash", rating=1500)),
        ("Ho Ash ~1400", Player("Ho Ash", rating=1400)),
        ("Ned Ash 0", Player("Ned Ash")),
        ("Player 12", Player("Player 12")),
        ("Jo F", Player("Jo F")),
        ("$1$ *b* - c: d 🇳🇴", Player("$1$ *b* - c: d 🇳🇴")),
        ("Al Oak (NOR): 1500", Player("Al Oak", rating=1500, federation="NOR")),
        ("Magnus99", Player("Magnus99")),
        ("Wu, W 1500", Player("Wu, W", rating=1500)),
    ],
)
def test_what_may_follow_a_name_and_what_is_part_of_it(line, player):
    assert read_player_list(line) == ([player], [], [])


def test_in_columns_a_year_is_not_taken_for_a_missing_rating():
    listed = read_player_list("Ann Lee\t2100\t1990\nKit Oak\t\t2015\nBo\tLEE\nFir, Cy\t1500\t")
    assert [(p.player, p.rating, p.birth_year) for p in listed.players] == [
        ("Ann Lee", 2100, 1990),
        ("Kit Oak", None, 2015),
        ("Bo LEE", None, None),
        ("Fir, Cy", 1500, None),
    ]


def test_a_title_above_the_header_is_no_player_and_letters_stay_as_typed():
    listed = read_player_list("```csv\nClub night\n,,\nName,Rating\nZoë ✅ 王,1500\n```")
    assert listed[:2] == ([Player("Zoë ✅ 王", rating=1500)], [])
    assert listed.unused[0] == '"Club night" above the header'


@pytest.mark.parametrize("between", [" ", "\t"])
def test_a_list_has_one_order_of_years_and_ratings_and_nobody_is_born_in_the_future(between):
    listed = read_player_list("Ann 1985 1700\nCy 1960 2100\nDee 1950 2005".replace(" ", between))
    assert [(p.birth_year, p.rating) for p in listed.players] == [(1985, 1700), (1960, 2100), (1950, 2005)]
    assert read_player_list("Ann 1800 2100").players == [Player("Ann", rating=1800)]


def test_one_line_of_several_names_is_a_list():
    assert [(p.player, p.rating) for p in read_player_list("Ann, Ben 1500, Cai Lee, 1300").players] == [
        ("Ann", None),
        ("Ben", 1500),
        ("Cai Lee", 1300),
    ]


def test_nothing_is_dropped_in_silence():
    listed = read_player_list("Ann Lee 2100 Leeds\n\n1500\nann lee 1400\nBo 1500 1600")
    assert listed.players == [ANN, Player("Bo", rating=1500)]
    assert listed.problems == ['Line 3: "1500" has no name.', "Line 4: ann lee is on line 1 too. Tell the two apart."]
    assert listed.unused == ['"Leeds" after Ann Lee', '"1600" after Bo']
