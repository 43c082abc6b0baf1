"""Tables that sort by a click on a heading. The order is in the URL: `sort=rating`, or `sort=-rating` in reverse."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from markupsafe import Markup

from ..shell import address
from . import links, tables
from .markup import Content, join

T = TypeVar("T")


class Key(NamedTuple, Generic[T]):
    of: Callable[[T], Any]  # None where it is not known, which goes last either way
    rising: bool = False  # the first click puts the lowest first


class Sorting(Generic[T]):
    """The first key is the order in which the rows come. Rows that are level stay in that order."""

    def __init__(self, keys: Mapping[str, Key[T]]) -> None:
        self.keys, self.usual = keys, next(iter(keys))
        self.asked = address.get("sort", (f"{sign}{id}" for id in keys for sign in ("", "-")), self.usual)
        self.by = self.asked.removeprefix("-")
        self.rising = keys[self.by].rising == (self.asked == self.by)

    @property
    def is_usual(self) -> bool:
        return self.asked == self.usual

    def order(self, rows: Iterable[T]) -> list[T]:
        if self.is_usual:
            return list(rows)
        valued = [(self.keys[self.by].of(row), row) for row in rows]
        known = sorted((each for each in valued if each[0] is not None), key=lambda e: e[0], reverse=not self.rising)
        return [row for _, row in known] + [row for value, row in valued if value is None]

    def column(self, id: str, title: str, kind: str, after: Content = None) -> tables.Column:
        """A column whose heading sorts by a key, or reverses the order if it is that key's already."""
        to = f"-{id}" if self.asked == id else id
        link: Markup = links.here(title, element="a.ct-sort", sort="" if to == self.usual else to, page="")
        way = "ascending" if self.rising else "descending"
        return join([link, after]), f"{kind}.{way}" if id == self.by else kind
