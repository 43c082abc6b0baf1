"""What a place is worth: the prizes that its holder would lose, found by paying the event again without it."""

from collections.abc import Mapping, Sequence

from ..results import Award
from ..rules.figures import Amount, Figures, total
from ..stages.report import StageReport
from .allocate import allocate
from .payout import Payout


def prizes_lost(
    figures: Figures, held: Sequence[Payout], swapped: Mapping[str, StageReport], awards: Sequence[Award]
) -> list[str]:
    """In words, what one player's payouts have over those that they would get from these stages."""
    player, unit = held[0].player, figures.rules.unit
    before = {(each.table.key, each.prize, each.amount): each for each in held if each.table.basis != "panel"}
    paid = (each for each in allocate(figures, swapped, awards).paid if each.player == player)
    after = {(each.table.key, each.prize, each.amount): each for each in paid if each.table.basis != "panel"}
    lost, gained = (
        [each for key, each in one.items() if key not in other] for one, other in ((before, after), (after, before))
    )
    extras = [each for each in lost if not (each.table.category.open or each.table.one_prize)]
    if any(not each.table.category.open for each in gained) or not figures.rules.rulings.category_prizes_add:
        extras = []  # one prize would make way for another, so only the difference counts
    ours, theirs = total(each.worth for each in lost if each not in extras), total(each.worth for each in gained)
    worth = []
    if ours.value is None or (ours.value and theirs.value is None):
        worth.append("an amount that is not published")
    elif theirs.value is not None and ours.value > theirs.value:
        worth.append(Amount(ours.value - theirs.value, total([ours, theirs]).source).text(unit))
    return [*worth, *(f"the prize “{each.prize}” ({each.worth.text(unit)})" for each in extras)]
