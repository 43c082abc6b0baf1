"""Samples in which everybody has a long name, a real name and a federation."""

from engine.facts.roster import names_in
from engine.results import KINDS, Player, Results
from engine.rules.loader import load_rules, rules_data
from sample_data.catalogue import SAMPLES, load

_NAMING = ("player", "white", "black", "player_a", "player_b", "winner", "opponent", "other")
TITLE = "The Twenty-Seventh Invented Open Championship of the Upper and Lower Valleys, for Everybody"


def with_long_names(store, id):
    """Handles have 40 letters and no place to break."""
    sample = next(each for each in SAMPLES if each.id == id)
    results = load(sample)
    long = {name: (name + "wmwm" * 10)[:40] for name in names_in(results)}

    def renamed(fact):
        fields = {name: long.get(value := getattr(fact, name), value) for name in _NAMING if name in fact._fields}
        if isinstance(fact, Player):
            fields |= {
                "name": f"Maximiliana {fact.player} Featherstonehaugh"[:40],
                "federation": "United Arab Emirates",
            }
        return fact._replace(**fields)

    results = Results.of(*(renamed(fact) for kind in KINDS for fact in getattr(results, kind)))
    return store.create(TITLE, rules_data(load_rules(sample.event)), results, "Made").id
