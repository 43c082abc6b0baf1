"""`crosstable save`."""

import argparse
from contextlib import closing

from .. import words
from ..errors import InputError, Notice
from ..evaluation import evaluate
from ..reconcile.merge import merge
from ..reconcile.recognition import order_guess
from ..rules.loader import load_rules, rules_data, rules_from
from ..rules.schema import Rules
from ..store.errors import UnknownEvent
from ..store.events import Saved, Store
from .inputs import Inputs
from .output import tell


def run(options: argparse.Namespace) -> int:
    rules = load_rules(options.event)
    with closing(Store()) as store:
        saved = _create(store, rules, options) if options.into is None else _add(store, rules, options)
    print(saved.id)
    return 0


def _create(store: Store, rules: Rules, options: argparse.Namespace) -> Saved:
    inputs = Inputs(options, rules)
    inputs.evaluate()
    titles = {each.title for each in inputs.readings if each.kind != "players"}
    name = options.name or (titles.pop() if len(titles) == 1 else "") or rules.name
    saved = store.create(name, rules_data(rules), inputs.results, _note(inputs))
    tell(inputs.notices)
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
    inputs = Inputs(options, rules)
    merged = merge(saved.results, inputs.results, rules)
    results = merged.apply(options.overwrite)
    inputs.evaluate(results, known=evaluate(rules, saved.results).notices(inputs.stage))
    saved = store.change(saved.id, saved.revision, f"{_note(inputs)}: {merged.summary}", results)
    side = "Overwritten" if options.overwrite else "Kept as saved (--overwrite takes the file's side)"
    tell([*inputs.notices, *(Notice("warning", f"{side}: {change.text}") for change in merged.conflicts)])
    guess = order_guess(merged.by_order, merged.look_alike)
    tell([Notice("info", f"{saved.name}: {merged.summary}. {guess}".strip())])
    return saved


def _note(inputs: Inputs) -> str:
    return f"Read {words.listing((each.name for each in inputs.readings), 3)}"
