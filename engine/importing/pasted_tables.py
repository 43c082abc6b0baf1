"""The tables in a batch of files: which files are pages of one table, and which table is the latest."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..facts.names import fold
from ..facts.snapshots import gains
from ..results import Standing


@dataclass
class PagedTable:
    """One table of standings, which may be spread over several files."""

    pages: dict[int, tuple[Standing, ...]] = field(default_factory=dict)  # by the file's position in the batch

    @property
    def rows(self) -> list[Standing]:
        by_player = {fold(row.player): row for page in self.pages.values() for row in page}
        return list(by_player.values())

    @property
    def after_round(self) -> int | None:
        """As any of its pages says."""
        return next((page[0].after_round for page in self.pages.values() if page[0].after_round), None)


def tables_in(pages: dict[int, tuple[Standing, ...]]) -> list[PagedTable]:
    """The pages gathered into tables."""
    tables: list[PagedTable] = []
    for position, page in sorted(pages.items(), key=lambda each: (_top(each[1]).rank, -_top(each[1]).score)):
        for table in tables:
            same_round = not (page[0].after_round and table.after_round) or page[0].after_round == table.after_round
            continued = as_next_page(page, table.rows) if same_round else None
            if continued:
                table.pages[position] = continued
                break
        else:
            tables.append(PagedTable({position: page}))
    return tables


def as_next_page(page: Sequence[Standing], table: Sequence[Standing]) -> tuple[Standing, ...] | None:
    """The rows as they continue a table, or None if they do not. A page without places is numbered on from it."""
    first = _top(page)
    gained = gains(table, page)
    if any(gained):
        return None
    if first.rank > 1:
        above = [row for row in table if row.rank < first.rank]
        follows_on = bool(above) and first.score <= _bottom(above).score
        return tuple(page) if follows_on else None
    is_all_level = len({row.score for row in (*table, *page)}) == 1
    if gained or first.score > _bottom(table).score or is_all_level:
        return None
    return tuple(row._replace(rank=row.rank + len(table)) for row in page)


def latest_of(tables: Sequence[PagedTable]) -> PagedTable | None:
    """The table that all the others can have led to, if there is one. Scores never fall."""
    for table in sorted(tables, key=lambda each: -_top(each.rows).score):
        if all(can_lead_to(other.rows, table.rows) for other in tables):
            return table
    return None


def can_lead_to(earlier: Sequence[Standing], later: Sequence[Standing]) -> bool:
    return min(gains(earlier, later), default=0) >= 0 and _top(earlier).score <= _top(later).score


def _top(rows: Sequence[Standing]) -> Standing:
    return min(rows, key=lambda row: row.rank)


def _bottom(rows: Sequence[Standing]) -> Standing:
    return max(rows, key=lambda row: row.rank)
