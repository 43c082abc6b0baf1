"""The parts of a JSON object, whatever was sent in their place."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any


def object_in(item: dict[str, Any], name: str) -> dict[str, Any]:
    return found if isinstance(found := item.get(name), dict) else {}


def list_in(item: dict[str, Any], name: str) -> list[Any]:
    return found if isinstance(found := item.get(name), list) else []


def field(item: dict[str, Any], name: str) -> str:
    return cell_of(item.get(name))


def cells_of(column: Sequence[Any]) -> Iterable[str]:
    """`cell_of` for each value. A column of plain words or of whole numbers, as most are, needs no call for each."""
    kinds = set(map(type, column))
    if kinds == {str} and "".join(column).isascii():
        return map(str.strip, column)
    if kinds == {int}:
        return map(str, column)
    if kinds <= {int, float, str, type(None)}:
        return map({value: cell_of(value) for value in set(column)}.get, column, repeat(""))
    return map(cell_of, column)


def cell_of(value: object) -> str:
    """A JSON value as a table would hold it."""
    if isinstance(value, str):
        return (value if value.isascii() else value.encode(errors="replace").decode()).strip()
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return str(int(value) if value.is_integer() else value)
    if isinstance(value, list):
        return "".join(f"{cell_of(part)}; " for part in value if isinstance(part, str | int)).strip()
    return "" if value is None or isinstance(value, dict) else str(value)
