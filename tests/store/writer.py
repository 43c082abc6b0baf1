"""Adds games to an event until it is killed, printing each revision once it is confirmed."""

import os
import sys

from engine.results import Game, Results
from engine.store.events import Store


def game(revision):
    """Long enough to span several pages of the database."""
    return Game("A", "B", "1-0", revision, moves=f"{revision} " * 3000)


def write(id):
    store = Store()
    saved = store.load(id)
    while True:
        saved = store.change(id, saved.revision, "Add", saved.results + Results.of(game(saved.revision + 1)))
        os.write(sys.stdout.fileno(), b"%d\n" % saved.revision)


if __name__ == "__main__":
    write(sys.argv[1])
