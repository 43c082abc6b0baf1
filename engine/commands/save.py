"""`crosstable save`."""

from __future__ import annotations

import argparse
from contextlib import closing

from .. import words
from ..errors import InputError, Notice
from ..evaluation import evaluate
from ..live.merge import merge
from ..live.store import Saved, Store, UnknownEvent
from ..rules.loader import load_rules, rules_data, rules_from
from ..rules.schema import Rules
from .given import Given
from .output import tell


def run(options: argparse.Namespace) -> int:
    rules = load_rules(options.event)
    with closing(Store()) as store:
        saved = _create(store, rules, options) if options.into is None else _add(store, rules, options)
    print(saved.id)
    return 0


def _create(store: Store, rules: Rules, options: argparse.Namespace) -> Saved:
    given = Given(options, rules)
    given.evaluate()
    titles = {each.title for each in given.readings if each.kind != "players"}
    name = options.name or (titles.pop() if len(titles) == 1 else "") or rules.name
    saved = store.create(name, rules_data(rules), given.results, _note(given))
    tell(given.notices)
    return saved


def _add(store: Store, named: Rules, options: argparse.Namespace) -> Saved:
    """The saved event keeps its own rules, which may have been edited since it was made."""
    try:
        saved = store.load(options.into)
    except UnknownEvent as error:
        raise InputError(f"--into {options.into}: {error}") from None
    rules = rules_from(saved.rules, saved.name)
    if rules.id != named.id:
        raise InputError(f'--into {saved.id}: “{saved.name}” was saved as "{rules.id}", not as "{named.id}".')
    given = Given(options, rules)
    merged = merge(saved.results, given.results, saved.rules)
    results = merged.apply(options.overwrite)
    given.evaluate(results, known=evaluate(rules, saved.results).notices(given.stage))
    saved = store.change(saved.id, saved.revision, f"{_note(given)}: {merged.summary}", results)
    side = "Overwritten" if options.overwrite else "Kept as saved (--overwrite takes the file's side)"
    tell([*given.notices, *(Notice("warning", f"{side}: {change.text}") for change in merged.conflicts)])
    tell([Notice("info", f"{saved.name}: {merged.summary}.")])
    return saved


def _note(given: Given) -> str:
    return f"Read {words.listing((each.name for each in given.readings), 3)}"
