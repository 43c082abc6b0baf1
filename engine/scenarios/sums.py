"""Quick sums that need no file. Each raises InputError for figures that cannot be."""

from decimal import Decimal
from fractions import Fraction

from .. import words
from ..errors import InputError
from ..matches.armageddon import auction, refusal
from ..prizes.purses import loser_share, shares
from ..results import Bid, Colour
from ..rules.matches import Armageddon
from ..rules.schema import Rules
from ..rules.stages import Arena
from ..stages.arena import score
from .changes import MOST_GAMES

_HALVES = {"W": 2, "1": 2, "D": 1, "=": 1, "½": 1, "L": 0, "0": 0}
_ARENA = Arena.model_construct(format="arena", id="arena", minutes=60)


def suited_to(rules: Rules) -> list[str]:
    """Which of "bid", "payout" and "arena" an event has a use for."""
    phases = (phase for match in rules.matches.values() for phase in match.phases)
    uses = {
        "bid": any(isinstance(phase, Armageddon) for phase in phases),
        "payout": any(table.basis == "match" for table in rules.prizes),
        "arena": any(stage.format == "arena" for stage in rules.stages),
    }
    return [name for name, used in uses.items() if used]


def armageddon_bid(one: int, other: int, minutes: int = 10, colour: Colour = "black") -> str:
    """What two bids in seconds lead to, if the lower bidder takes `colour`."""
    if not 1 <= minutes <= 180:
        raise InputError("The base time must be from 1 to 180 minutes.")
    phase = Armageddon(kind="armageddon", minutes=minutes)
    bids = [Bid("A", "B", one, colour), Bid("B", "A", other, colour)]
    for bid in bids:
        if cause := refusal(bid.seconds, phase):
            raise InputError(f"{bid.player}'s bid is refused: {cause}.")
    return auction(phase, ("A", "B"), bids)[0].text


def speed_payout(
    winner_score: float,
    loser_score: float,
    to_winner: float,
    to_split: float,
    forfeit_cap: int = 100,
    unit: str = "USD",
) -> str:
    """What a match pays. After a forfeit, give the most of the split that the loser may take, in per cent."""
    figures = [Decimal(str(each)) for each in (winner_score, loser_score, to_winner, to_split)]
    if not all(each.is_finite() and 0 <= each < 10**12 for each in figures) or not 0 <= forfeit_cap <= 100:
        raise InputError("Scores and amounts must be numbers from zero up, and the cap at most 100%.")
    won, lost, prize, pool = figures
    if 2 * won % 1 or (won + lost) % 1:
        raise InputError("The scores must be in half points, and add up to a whole number of games.")
    if forfeit_cap == 100 and (won < lost or not won):
        raise InputError("The winner needs at least half of the points, unless the other player forfeited.")
    share = loser_share(Fraction(won), Fraction(lost), forfeit_cap)
    paid = shares(prize, pool, share, unit)
    capped = ", the most after a forfeit" if share != loser_share(Fraction(won), Fraction(lost)) else ""
    return (
        f"At {words.halves(won)}–{words.halves(lost)} the winner takes {words.money(paid[0], unit)}: "
        f"{words.money(prize, unit)} for the win and {words.decimal(100 * (1 - share))}% of {words.money(pool, unit)}. "
        f"The loser takes {words.money(paid[1], unit)} ({words.decimal(100 * share)}%{capped})."
    )


def arena_results(text: str) -> list[int]:
    """Half points for each result in a string such as "WWDL" or "1 1 ½ 0"."""
    marks = [
        mark for mark in text.upper().replace("1/2", "D").replace("0.5", "D") if mark not in ",;-" and mark.strip()
    ]
    if odd := next((mark for mark in marks if mark not in _HALVES), None):
        raise InputError(f"“{odd}” is not a result. Write W for a win, D for a draw and L for a loss, such as WWDL.")
    if not 0 < len(marks) <= MOST_GAMES:
        raise InputError(f"Give from 1 to {MOST_GAMES} results, such as WWDL.")
    return [_HALVES[mark] for mark in marks]


def arena_points(results: str) -> str:
    """What a string of results scores, by an arena's usual rules."""
    scored = score(arena_results(results), _ARENA)
    each, streak = tuple(game.points for game in scored), max(game.streak for game in scored)
    total, longest = words.count(sum(each), "point"), words.count(streak, "win")
    return f"{' + '.join(map(str, each))} = {total}. The longest streak is {longest}."
