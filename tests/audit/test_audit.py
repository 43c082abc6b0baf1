from engine import Game, Player, Results, Standing, evaluate, load_rules
from tests.scoresheet import sheet

GAMES = "A-B 1-0, C-D 0-1, E-F 1-0; C-A =, B-E 1-0, F-D =; A-F =, D-B 0-1, E-C ="
#: Score and Cut 1, worked by hand.
PUBLISHED = {"B": (2, 3.5), "A": (2, 3), "D": (1.5, 3), "E": (1.5, 3), "C": (1, 3.5), "F": (1, 3.5)}


def audited(games=GAMES, published=PUBLISHED, *facts, event="titled-tuesday", byes=()):
    rows = (Standing(at, name, *row, byes=int(name in byes)) for at, (name, row) in enumerate(published.items(), 1))
    return evaluate(load_rules(event), sheet(games, *rows, *facts)).audits.get("swiss")


def test_an_audit_needs_games_and_standings():
    assert audited(published={}) is None and audited(games="") is None


def test_all_agree():
    found = audited()
    assert (found.matched, found.agreeing, found.differences, found.renames) == (6, 6, [], [])


def test_one_matched_player_is_singular():
    assert audited(published={"B": PUBLISHED["B"]}).summary.startswith("The one matched player agrees")


def test_a_changed_result_comes_first_and_the_rest_follow_from_it():
    found = audited(GAMES.replace("B-E 1-0", "B-E ="))
    assert found.differences[0][1:4] == ("B–E, round 2", "1/2-1/2", "1-0")
    assert "B–E, round 2" in found.summary and found.agreeing < 5
    assert all("follows from" in each.cause for each in found.differences[1:])


def test_a_missing_game_is_placed_in_its_round():
    first = audited(GAMES.replace("B-E 1-0,", "")).differences[0]
    assert first[:4] == ("B", "Score", "1", "2") and "round 2" in first.cause


def test_another_published_tiebreak_is_recognised():
    (only,) = audited(published=PUBLISHED | {"B": (2, 5)}).differences
    assert only.player == "B" and "their Buchholz" in only.cause


def test_another_order_is_explained():
    (only,) = audited(published={"A": PUBLISHED["A"]} | PUBLISHED).differences
    assert only[:4] == ("B", "Place", "1st", "2nd") and "Cut 1" in only.cause


def test_a_renamed_account_takes_its_bye_into_its_opponents_tiebreaks():
    games = "A-B 1-0; C-A =, B bye; B-C 1-0, A bye"
    published = {"A": (2.5, 2), "B": (2, 2.5), "Zed": (1.5, 2.5)}
    found = audited(games, published, byes={"Zed"})
    assert [each[:2] for each in found.renames] == [("C", "Zed")]
    assert (found.matched, found.agreeing, found.differences) == (2, 2, [])
    merged = audited(games, published, Player("C", aliases=("Zed",)), byes={"Zed"})
    assert (merged.matched, merged.agreeing, merged.renames) == (3, 3, [])


def test_a_published_name_with_a_title_is_not_a_second_player():
    results = sheet("A-B 1-0", Standing(1, "Zed", 1, 0, "GM"), Standing(2, "B", 0, 0, "IM"))
    assert [row.player for row in evaluate(load_rules("titled-tuesday"), results).stage().rows] == ["A", "B"]


def test_equal_figures_suggest_nothing_unless_the_spelling_tells():
    games = GAMES.replace("C", "Carla_92").replace("F", "Femi")
    rest = {name: row for name, row in PUBLISHED.items() if name not in "CF"}
    assert audited(games, rest | {"X": (1, 3.5), "Y": (1, 3.5)}).renames == []
    found = audited(games, rest | {"X": (1, 3.5), "Carla92": (1, 3.5)})
    assert [each[:2] for each in found.renames] == [("Carla_92", "Carla92"), ("Femi", "X")]


def test_a_changed_result_in_an_arena_is_found_through_the_streak():
    games = [Game("A", "B", "1-0"), Game("A", "C", "0-1"), Game("A", "D", "1-0")]
    rows = [Standing(1, "A", 2 + 3 + 4), *(Standing(2, name, 0) for name in "BCD")]
    first = evaluate(load_rules("bullet-brawl"), Results.of(*games, *rows)).audits["arena"].differences[0]
    assert first[1:4] == ("A–C, A's 2nd game", "0-1", "1-0")
