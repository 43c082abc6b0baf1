"""Moving a saved event between machines as one file."""

from __future__ import annotations

from ..facts.names import tidy
from ..formats.event_file import read_event, write_event
from ..rules.loader import rules_data, rules_from
from .events import Saved, Store


def export_event(store: Store, id: str) -> bytes:
    """The latest revision, with no id, key, history or followed source."""
    saved = store.load(id)
    return write_event(saved.name, saved.rules, saved.results)


def import_event(store: Store, file_name: str, data: bytes, owner: str = "") -> Saved:
    """A new event, or nothing at all if its facts or its rules cannot be used."""
    name, rules, results = read_event(file_name, data)
    checked = rules_from(rules, f"{file_name}: rules")
    return store.create(tidy(name) or checked.name, rules_data(checked), results, f"Imported from {file_name}", owner)
