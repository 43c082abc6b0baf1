"""Knockouts of any size, played out at random without the engine, as an organiser's own files would give them."""

from random import Random

from engine.evaluation import evaluate
from engine.importing.assumptions import Assumptions
from engine.results import Game, MatchScore, Results
from engine.rules.own import own_rules
from engine.rules.stages import Bracket
from tests.brackets.simulated import Simulated

RESULTS = {"W": ("1-0", "0-1"), "L": ("0-1", "1-0"), "=": ("1/2-1/2", "1/2-1/2"), "*": ("*", "*")}


def match(one, other, results, round=None):
    """Games from the first player's side, as "W=L". That player has White in the first."""
    games = []
    for at, letter in enumerate(results):
        white, black = (other, one) if at % 2 else (one, other)
        games.append(Game(white, black, RESULTS[letter][at % 2], round, subround=round and at + 1))
    return games


def imported(sizer, facts, **answers):
    """The candidate, its assumptions by id, and the stage as the user would see it."""
    assumptions = Assumptions(answers)
    candidate = sizer(Results.of(*facts), assumptions, None)
    stage = evaluate(candidate.rules, candidate.results + Results.of(*assumptions.made)).stage()
    return candidate, {each.id: each for each in assumptions.made}, stage


def won_match(dice, games):
    """The winner's results in a match of so many games, which stops once it is won, with pairs of tiebreak games."""
    while True:
        results, planned, lead = "", games, 0
        while abs(lead) <= planned - len(results):
            if len(results) == planned:
                planned += 1 if games == 1 else 2
            results += dice.choice("WW=L")
            lead = results.count("W") - results.count("L")
        if lead > 0:
            return results


def knockout(seed, players, lengths=(2,), byes_first=True, third_place=False):
    """Its matches as (round, winner, loser, the winner's results), and everyone's place."""
    dice = Random(seed)
    alive = [f"P{number}" for number in range(1, players + 1)]
    matches, places, round, losers = [], {}, 0, []
    while len(alive) > 1:
        round += 1
        length = lengths[min(round, len(lengths)) - 1]
        if third_place and len(alive) == 2 and len(losers) == 2:
            matches.append((round, *losers, won_match(dice, length)))
            places[losers[1]] = 4
        dice.shuffle(alive)
        count = len(alive) - 2 ** ((len(alive) - 1).bit_length() - 1) if byes_first else len(alive) // 2
        alive, losers = alive[count:], alive[:count]
        matches += [(round, alive[at], loser, won_match(dice, length)) for at, loser in enumerate(losers)]
        places |= dict.fromkeys(losers, len(alive) + 1)
    return matches, places | {alive[0]: 1}


def games_of(matches, rounds=True):
    return [game for round, *rest in matches for game in match(*rest, round if rounds else None)]


def double_elimination(seed, players):
    rules = own_rules("double-elimination", Results())
    size = 1 << (players - 1).bit_length()
    stage = Bracket(format="bracket", id="main", shape="double", size=size, match="match")
    return Simulated(rules.model_copy(update={"stages": (stage,)}), "main", seed, players=players)


def winners_of(simulated):
    return [MatchScore(winner, loser, winner=winner) for winner, loser, _ in simulated.played]


def reversed_at(scores, at):
    return [*scores[:at], scores[at]._replace(winner=scores[at].player_b), *scores[at + 1 :]]
