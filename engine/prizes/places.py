"""Pay tables by place. Several tables paid together give each player one prize at most."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from .. import words
from ..rules.figures import Amount, Figures, total
from ..stages.report import Tier
from .boards import Board
from .money import split
from .payout import Move, Payout, Payouts, Unawarded, label


class _Offer(NamedTuple):
    players: list[str]
    places: range
    pool: Amount

    @property
    def each(self) -> Decimal | None:
        return None if self.pool.value is None else self.pool.value / len(self.places)


class _Payer:
    """Works down one board."""

    def __init__(self, board: Board, figures: Figures) -> None:
        self.board, self.amounts = board, figures.by_place(board.table)
        self.place, self.last = 1, max(self.amounts)
        self.skipped: list[tuple[str, int]] = []  # those with a prize elsewhere, and the place they passed on
        self.awarded: list[tuple[str, int]] = []
        self._tiers = board.tiers()
        self._tier: Tier | None = next(self._tiers, None)

    def offer(self, paid: dict[str, Payout]) -> _Offer | None:
        """What the best players here who have no prize yet would get."""
        while self._tier and self.place <= self.last:
            gone = [player for player in self._tier.players if player in paid]
            self.skipped += [(player, self.place) for player in gone]
            players = [player for player in self._tier.players if player not in gone]
            self._tier = Tier(self._tier.place, self._tier.span - len(gone), players)
            if self._tier.span:
                places = range(self.place, self.place + self._tier.span)
                return _Offer(players, places, total(self.amounts[at] for at in places if at in self.amounts))
            self._tier = next(self._tiers, None)
        return None

    def pay(self, offer: _Offer, payouts: Payouts, guessed: bool) -> list[Payout]:
        board, table, pool = self.board, self.board.table, offer.pool
        self.place, self._tier = offer.places.stop, next(self._tiers, None)
        if not any(at in self.amounts for at in offer.places):
            return []
        name = label(table, words.places(offer.places[0], offer.places[-1]))
        shares: list[Decimal | None] = [None] * len(offer.places)
        if pool.value is not None:
            shares = [*split(pool.value, [1] * len(shares), board.rules.unit)]
        for share in shares[len(offer.players) :]:
            payouts.unawarded.append(self._unawarded(name, Amount(share, pool.source)))
        self.awarded += [(player, offer.places[0]) for player in offer.players]
        paid = []
        for player, share in zip(offer.players, shares, strict=False):
            doubts = [board.doubts.get(player, ""), "Which board pays more is not known." if guessed else ""]
            reason, settled = self._reason(player, offer), board.settled(player)
            doubt, rivals = " ".join(doubts).strip(), board.rivals.get(player, ())
            paid.append(Payout(player, name, share, pool.source, reason, table, settled, doubt, rivals))
        return paid

    def _reason(self, player: str, offer: _Offer) -> str:
        board, category, home = self.board, self.board.table.category, self.board.home(player)
        at = home.index[player]
        row = home.rows[at]
        place = words.places(row.place, row.place + row.span - 1) if row.place else "Still playing"
        where = f" in {home.stage.title}" if len(board.rules.stages) > 1 else ""
        parts = [f"{place}{where}" + (f" on {words.halves(row.points)}" if row.points is not None else "")]
        if not category.open:
            best = "best" if offer.places[0] == 1 else f"{words.nth(offer.places[0])} best"
            parts[0] += f", the {best} of the {category.words()}" + (" with no other prize" if board.excluded else "")
        elif row.decided_by not in (None, "points", "round"):
            parts.append(home.verdict(player, home.rows[at + 1].player))
        if len({self.amounts.get(each) for each in offer.places}) > 1:
            pool = words.money(offer.pool.value, board.rules.unit)
            parts.append(f"{words.sentence(words.number(len(offer.places)))} players are level and split {pool}")
        if barred := board.passed_over.get(player):
            parts.append(f"Moved up past {words.listing(barred, 3)}, not eligible")
        if self.skipped:
            parts.append(f"Moved up past {words.listing((name for name, _ in self.skipped), 3)}, paid on another board")
        return ". ".join(parts) + "."

    def _unawarded(self, name: str, amount: Amount) -> Unawarded:
        table = self.board.table
        if not all(report.final for report in self.board.sources):
            return Unawarded(name, *amount, "Not decided yet.", table, pending=True)
        if table.category.open:
            return Unawarded(name, *amount, "Nobody eligible holds this place.", table)
        nobody = "No other" if self.awarded or self.skipped else "No"
        return Unawarded(
            name, *amount, f"{nobody} eligible player is known to be among the {table.category.words()}.", table
        )

    def close(self, paid: dict[str, Payout], payouts: Payouts) -> None:
        table = self.board.table
        for place, amount in self.amounts.items():
            if place >= self.place:
                payouts.unawarded.append(self._unawarded(label(table, words.ordinal(place)), amount))
        for player, place in self.skipped:
            gained = tuple(name for name, at in self.awarded if at >= place)
            payouts.moves.append(Move(player, label(table, words.ordinal(place)), paid[player].prize, gained, table))


def pay_boards(boards: Sequence[Board], figures: Figures, payouts: Payouts) -> None:
    """Hand out prizes from the largest down, each to the best player on its board who has none yet.

    Equal amounts go in the boards' order, as does everything while an amount that would be compared is unknown.
    """
    payers = [_Payer(board, figures) for board in boards]
    paid: dict[str, Payout] = {}
    while offers := {payer: offer for payer in payers if (offer := payer.offer(paid))}:
        known = all(offer.each is not None for offer in offers.values())
        payer = max(offers, key=lambda payer: offers[payer].each or 0) if known else next(iter(offers))
        paid.update(
            {payout.player: payout for payout in payer.pay(offers[payer], payouts, not known and len(payers) > 1)}
        )
    payouts.paid += paid.values()
    for payer in payers:
        payer.close(paid, payouts)
