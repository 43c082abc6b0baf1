"""What speaks for the rounds of a single elimination, where its results do not number them."""

from ..matches.meetings import Meetings, Pair
from .draw import Draw


def has_inferred_rounds(draw: Draw) -> bool:
    """Whether it has reached its final, and neither seeds, round numbers nor the user gave its matches their rounds."""
    is_free = draw.stage.free_byes and draw.stage.shape == "single" and not draw.seeds
    is_entered = any(queue.pinned for queue in draw.meetings.queues.values())
    in_the_final = bool(draw.matches and draw.matches[-1].facts)
    return is_free and in_the_final and not (draw.by_stated_rounds or is_entered)


def has_byes_first(draw: Draw) -> bool:
    """As in a standard bracket, where everyone who is still in plays in each round after the first."""
    return not any(_byes_by_round(draw)[1:])


def has_usual_byes(draw: Draw) -> bool:
    """They are all in the first round, or else one player has one in each round with an odd number."""
    return has_byes_first(draw) or max(_byes_by_round(draw)) == 1


def is_listed_by_round(draw: Draw) -> bool:
    """Whether the results give all of each round together. Only a usual bracket is taken to be listed backwards."""
    round_of = {
        Pair(node.match.names): draw.shape.rounds.index(node.round)
        for node in draw.nodes
        if node.round.key != "third-place"
    }
    as_listed = Meetings(draw.stage, draw.facts).queues
    rounds = [round_of[pair] for pair in as_listed if pair in round_of]
    return rounds == sorted(rounds) or (rounds == sorted(rounds, reverse=True) and has_usual_byes(draw))


def _byes_by_round(draw: Draw) -> list[int]:
    matches = [len(round_.slots) for round_ in draw.shape.rounds if round_.key != "third-place"]
    still_in = sum(matches) + 1
    byes = []
    for count in matches:
        byes.append(still_in - 2 * count)
        still_in -= count
    return byes
