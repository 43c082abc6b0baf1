"""A whole event as one versioned JSON file.

Facts are written by field name and defaults are left out, so a file stays readable when facts gain fields.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from ..errors import InputError
from ..results import KINDS, Fact, Results

FORMAT = "crosstable-event"
VERSION = 1

_LARGEST = 10**15
_DEEPEST = 50
_MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"')
_DECIMAL = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,40})?")
_SURROGATE = re.compile("[\ud800-\udfff]")


class EventFile(NamedTuple):
    name: str
    rules: dict[str, Any]
    results: Results


def write_event(name: str, rules: dict[str, Any], results: Results) -> bytes:
    """The file, with a line for each fact so that two exports can be compared."""
    kinds = [
        f'  "{kind}": [\n' + ",\n".join(f"   {_dump(write_fact(fact))}" for fact in facts) + "\n  ]"
        for kind in KINDS
        if (facts := getattr(results, kind))
    ]
    head = {"format": FORMAT, "version": VERSION, "name": name, "rules": rules}
    lines = ["{", *(f' "{key}": {_dump(value)},' for key, value in head.items())]
    lines += [' "results": {', ",\n".join(kinds), " }", "}\n"]
    return "\n".join(filter(None, lines)).encode()


def is_event_file(data: bytes) -> bool:
    """Whether the file claims to be an event, even a damaged or a newer one."""
    encoding = json.detect_encoding(data)
    if not data[:1024].decode(encoding, "ignore").lstrip().startswith("{"):
        return False
    return _MARK.search(data.decode(encoding, "ignore")) is not None


def read_event(file_name: str, data: bytes) -> EventFile:
    try:
        return _read(_parse(data))
    except InputError as error:
        raise InputError(f"{file_name}: {error}") from None


def write_fact(fact: Fact) -> dict[str, Any]:
    """A fact as a JSON object."""
    defaults = fact._field_defaults
    return {
        field: f"{value:f}" if isinstance(value, Decimal) else value
        for field, value in zip(fact._fields, fact, strict=True)
        if field not in defaults or value != defaults[field]
    }


def read_facts(kind: str, rows: object) -> tuple[Fact, ...]:
    """The facts of one kind from a list of JSON objects, with every field checked."""
    if not isinstance(rows, list):
        raise InputError(f'"{kind}" must be a list, not {_show(rows)}.')
    fact, fields = KINDS[kind], _fields(kind)
    required = set(fields) - set(fact._field_defaults)
    facts = []
    for number, row in enumerate(rows, 1):
        try:
            if not isinstance(row, dict):
                raise InputError(f"it must be an object with named fields, not {_show(row)}.")
            values = {}
            for name, value in row.items():
                if name not in fields:
                    raise InputError(_unknown(name))
                try:
                    values[name] = fields[name].read(value)
                except TypeError:
                    raise InputError(f'"{name}" must be {fields[name].wanted}, not {_show(value)}.') from None
            if not row.keys() >= required:
                raise InputError(f'"{min(required - row.keys())}" is missing.')
            facts.append(fact(**values))
        except InputError as error:
            raise InputError(f"{kind}, item {number}: {error}") from None
    return tuple(facts)


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _parse(data: bytes) -> object:
    try:
        return json.loads(data, object_pairs_hook=_object)
    except InputError:
        raise
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8 text. Save the file as UTF-8, or export it again.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}: the file is cut short or is not valid JSON ({error.msg}).") from None
    except (ValueError, RecursionError):
        raise InputError("a number is too long, or the file is nested too deeply.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen = set()
        for name, _ in pairs:
            if name in seen:
                raise InputError(f"{_show(name)} is given twice in {_show(found)}.")
            seen.add(name)
    return found


def _read(whole: object) -> EventFile:
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise InputError(f'this is not a Crosstable event file: it lacks "format": "{FORMAT}".')
    version = whole.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f'"version" must be a whole number from 1, not {_show(version)}.')
    if version > VERSION:
        raise InputError(
            f"a newer Crosstable wrote this file (format {version}; this one reads {VERSION}). Upgrade to open it."
        )
    for key, kind, wanted in (("name", str, "text"), ("rules", dict, "an object"), ("results", dict, "an object")):
        if key not in whole:
            raise InputError(f'"{key}" is missing.')
        if not isinstance(whole[key], kind):
            raise InputError(f'"{key}" must be {wanted}, not {_show(whole[key])}.')
    if extra := whole.keys() - {"format", "version", "name", "rules", "results"}:
        raise InputError(_unknown(min(extra)))
    if extra := whole["results"].keys() - KINDS.keys():
        raise InputError(f"results: {_unknown(min(extra))}")
    for key in ("name", "rules"):
        _check_plain(key, whole[key])
    kinds: dict[str, Any] = {kind: read_facts(kind, rows) for kind, rows in whole["results"].items()}
    return EventFile(whole["name"], whole["rules"], Results(**kinds))


def _check_plain(place: str, value: object, depth: int = 0) -> None:
    """Refuse what Python's JSON reader lets in but could not be written out again."""
    if depth > _DEEPEST:
        raise InputError(f'"{place}" is nested too deeply.')
    if isinstance(value, dict | list):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_plain(place, item, depth + 1)
    elif (isinstance(value, str) and _SURROGATE.search(value)) or (isinstance(value, float) and value - value != 0):
        raise InputError(f'"{place}" cannot hold {_show(value)}.')


def _unknown(name: str) -> str:
    return f"{_show(name)} is not known. Check its spelling; if a newer Crosstable wrote it, upgrade."


def _show(value: object) -> str:
    text = _SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False))
    return text if len(text) <= 60 else text[:59] + "…"


class _Field(NamedTuple):
    wanted: str
    read: Callable[[Any], Any]  # raises TypeError for any other value


@cache
def _fields(kind: str) -> dict[str, _Field]:
    return {name: _field(hint) for name, hint in get_type_hints(KINDS[kind]).items()}


def _field(hint: Any) -> _Field:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return _checked("one of " + ", ".join(map(_show, parts)), parts.__contains__)
    if origin is tuple:
        item = _field(parts[0])
        wanted = f"a list, each item {item.wanted}"
        return _checked(wanted, lambda value: type(value) is list, lambda value: tuple(map(item.read, value)))
    if origin is UnionType:
        (inner,) = (_field(part) for part in parts if part is not NoneType)
        return _Field(inner.wanted, lambda value: None if value is None else inner.read(value))
    return _PLAIN[hint]


def _checked(wanted: str, fits: Callable[[Any], object], convert: Callable[[Any], Any] | None = None) -> _Field:
    def read(value: Any) -> Any:
        if not fits(value):
            raise TypeError
        return convert(value) if convert else value

    return _Field(wanted, read)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < _LARGEST


_PLAIN: dict[type, _Field] = {
    str: _checked("text", lambda value: type(value) is str and (value.isascii() or not _SURROGATE.search(value))),
    bool: _checked("true or false", lambda value: type(value) is bool),
    int: _checked("a whole number of up to 15 digits", lambda value: _is_number(value) and value % 1 == 0, int),
    float: _checked("a number", _is_number, float),
    Decimal: _checked(
        'a number such as "2.5"',
        lambda value: _is_number(value) or (type(value) is str and _DECIMAL.fullmatch(value)),
        lambda value: Decimal(str(value)),
    ),
}
