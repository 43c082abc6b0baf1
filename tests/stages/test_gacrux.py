"""Generated Swisses against FIDE's own tiebreak checker."""

from random import Random

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from engine.results import Game
from tests.stages.reports import places, points, ranked, values, varied

ROUNDS = 7
OURS = ("buchholz_cut1", "buchholz", "sonneborn_berger", "wins", "black_wins")
THEIRS = ["PTS", "BH/C1", "BH", "SB", "WIN", "BWG"]
CODES = {"1-0": "10", "0-1": "01", "1/2-1/2": "==", "+/-": "+-", "-/+": "-+", "-/-": "--"}
BYES = {"1-0": "U", "+/-": "F", "1/2-1/2": "H", "0-1": "Z"}


def generated(seed, unplayed, size=30):
    dice, met, played = Random(seed), set(), []
    leaves = {str(n): dice.randint(2, 20) if unplayed else ROUNDS for n in range(1, size + 1)}
    results = ["1-0", "0-1", "1/2-1/2"] * 6 + ["+/-", "-/+", "-/-"] * unplayed
    for number in range(1, ROUNDS + 1):
        here = [player for player, last in leaves.items() if number <= last]
        for player in dice.sample(here, 3 * unplayed):
            played.append(Game(player, "", dice.choice(("+/-", "1/2-1/2", "0-1")), number))
            here.remove(player)
        while met & (pairs := set(map(frozenset, zip(here[::2], here[1::2], strict=False)))):
            dice.shuffle(here)
        met |= pairs
        played += [Game(*pair, dice.choice(results), number) for pair in zip(here[::2], here[1::2], strict=False)]
        played += [Game(here[-1], "", "1-0", number)] * (len(here) % 2)
    return played


def checked(played, date, tiebreaks=THEIRS):
    """Each player as the checker has them."""
    cells = {}
    for game in played:
        white, black, result, number = game[:4]
        if black:
            cells.setdefault(white, {})[number] = f"{black:>4} w {CODES[result][0]}"
            cells.setdefault(black, {})[number] = f"{white:>4} b {CODES[result][1]}"
        else:
            cells.setdefault(white, {})[number] = f"0000 - {BYES[result]}"
    lines = ["012 Generated", f"042 {date}", "092 Individual: Swiss-System"]
    for player in sorted(cells, key=int):
        card = [cells[player].get(number, "0000 - Z") for number in range(1, ROUNDS + 1)]
        score = sum((cell[-1] in "1+UF") + (cell[-1] in "=H") / 2 for cell in card)
        start = f"001 {player:>4}      {player:<33} 2000 {'':3} {0:>11} {'':10} {score:4.1f} {player:>4}"
        lines.append("  ".join([start, *card]))
    file = trf2json()
    file.parse_file("\n".join(lines), 0)
    event, params = file.get_tournament(1), {"tiebreak": tiebreaks, "swiss": True, "check": False}
    found = tiebreak(event, -1, params).compute_tiebreaks(event, params)["competitors"]
    return {str(each["cid"]): each for each in found}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("edition", "date"), [("literal", "2024/10/01"), ("fide-2024", "2024/10/01"), ("fide-2026", "2026/06/01")]
)
def test_the_checker_agrees(edition, date, seed):
    played = generated(seed, unplayed=edition != "literal")
    stage = ranked(varied("titled-tuesday", rounds=ROUNDS, unplayed=edition), played)
    columns = [points(stage), *(values(stage, id) for id in OURS)]
    theirs = {player: list(map(float, each["tiebreakScore"])) for player, each in checked(played, date).items()}
    assert {player: [column[player] for column in columns] for player in columns[0]} == theirs


@pytest.mark.parametrize("seed", range(40))
def test_the_checker_agrees_on_direct_encounter_among_any_number(seed):
    played = generated(seed, unplayed=False, size=12)
    rules = varied("titled-tuesday", rounds=ROUNDS, unplayed="fide-2026", tiebreaks=["direct_encounter", "wins"])
    theirs = checked(played, "2026/06/01", ["PTS", "DE", "WIN"])
    assert places(ranked(rules, played)) == {player: each["rank"] for player, each in theirs.items()}


@pytest.mark.parametrize("seed", range(10))
def test_shuffling_rows_and_renaming_players_change_no_place(seed):
    dice, played = Random(seed), [game for game in generated(seed, unplayed=True) if game.round <= 3]
    names = dict(zip(map(str, range(1, 31)), (f"N{n}" for n in dice.sample(range(99), 30)), strict=True))
    renamed = [game._replace(white=names[game.white], black=names.get(game.black, "")) for game in played]
    dice.shuffle(renamed)
    before = places(ranked("titled-tuesday", played))
    assert places(ranked("titled-tuesday", renamed)) == {names[player]: place for player, place in before.items()}
