"""Doubts about who takes a table's prizes that no result can settle: categories, conditions and amounts."""

from collections.abc import Collection, Iterator, Sequence

from .. import words
from ..doubts import Doubt
from ..rules.base import questions
from .boards import Board
from .payout import Payout
from .pools import Ladder, Member
from .unknown_amounts import most


def doubts_of(ladders: Sequence[Ladder], paid: Sequence[Payout], by_amount: Collection[Member]) -> Iterator[Doubt]:
    """Of tables that are paid together. `by_amount` holds those whose choice of board turns on an unknown amount."""
    tables = [ladder.board.table.key for ladder in ladders]
    yield from _categories(ladders, paid)
    for ladder in ladders:
        board = ladder.board
        own = [each.player for each in paid if each.table is board.table]
        if unchecked := [player for player in own if player in board.unchecked]:
            what = f"It is not known whether {words.listing(unchecked, 4)} met the streaming conditions."
            below = own[own.index(unchecked[0]) :]
            yield Doubt(
                "conditions", what, "Fill in the checklist.", board.table.stage, below, tables=[board.table.key]
            )
    if players := [each.player for each in paid if each.player in by_amount]:
        what = (
            "Each player takes only their largest prize, and some amounts are not published. "
            f"That affects {words.listing(players, 4)}."
        )
        yield Doubt("amount", what, "Enter the amounts.", ladders[0].board.table.stage, players, tables=tables)


def _categories(ladders: Sequence[Ladder], paid: Sequence[Payout]) -> Iterator[Doubt]:
    if not (rivals := {ladder: names for ladder in ladders if (names := _rivals(ladder, paid))}):
        return
    boards = [ladder.board for ladder in rivals]
    who = words.listing(dict.fromkeys(name for names in rivals.values() for name in names), 4)
    what = f"It is not known whether the {boards[0].category.words()} include {who}."
    above = _outranked(boards[0], paid)
    if len(boards) == 1 and above and len(names := boards[0].rivals[above[-1]]) > 4:
        among = boards[0].category.words()
        what = f"It is not known whether any of {len(names):,} players above {above[-1]} is among the {among} too."
    elif len(boards) > 1:
        what = f"It is not known whether {words.listing(map(_name, boards), 9, joint='or')} should include {who}."
    holders = {ladder: _holders(ladder, set(names), ladders, paid) for ladder, names in rivals.items()}
    yield Doubt(
        "category",
        what,
        f"Say {questions(field for board in boards for field in board.category.fields)}, from the top down.",
        boards[0].table.stage,
        list(dict.fromkeys(name for names in holders.values() for name in names)),
        prizes=[_name(ladder.board) for ladder, names in holders.items() if not names],
        tables=[ladder.board.table.key for ladder in ladders],
    )


def _name(board: Board) -> str:
    return board.table.name or board.category.words()


def _outranked(board: Board, paid: Sequence[Payout]) -> list[str]:
    return [each.player for each in paid if each.table is board.table and each.player in board.rivals]


def _rivals(ladder: Ladder, paid: Sequence[Payout]) -> Sequence[str]:
    """Those who would take one of the board's prizes if they belonged on it."""
    board = ladder.board
    if ladder.place <= ladder.last and board.sources[0].unknown:
        return board.sources[0].unknown
    return next((board.rivals[player] for player in reversed(_outranked(board, paid))), ())


def _holders(ladder: Ladder, rivals: Collection[str], ladders: Sequence[Ladder], paid: Sequence[Payout]) -> list[str]:
    """A rival who turns out to belong can take a prize here, and so leave one on another board to those below."""
    holders = _outranked(ladder.board, paid)
    for other in (each for each in ladders if each is not ladder):
        below = False
        for each in (each for each in paid if each.table is other.board.table):
            below = below or (each.player in rivals and (each.amount or 0) <= most(ladder, min(ladder.amounts)))
            holders += [each.player] if below else []
    return holders
