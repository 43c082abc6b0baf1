"""What a user has said about players, remembered for later events."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ..errors import InputError
from ..facts.names import fold, tidy
from ..facts.roster import names_in
from ..formats.event_file import read_facts, write_fact
from ..results import Player, Results
from .caps import ROW_BYTES, Caps
from .database import Database

_TRAITS = ("woman", "birth_year", "streamer")


class RememberedPlayers:
    def __init__(self, database: Database, caps: Caps) -> None:
        self._database = database
        self._caps = caps

    def remember(self, player: Player, owner: str = "") -> None:
        """Keep a player's `woman`, `birth_year`, `streamer` and `aliases`, in place of whatever was kept before."""
        name = tidy(player.player)
        if not name:
            raise InputError("A player needs a name to be remembered.")
        aliases = {fold(alias): tidy(alias) for alias in player.aliases if fold(alias) not in ("", fold(name))}
        kept = Player(name, aliases=tuple(aliases.values()), **{trait: getattr(player, trait) for trait in _TRAITS})
        facts = json.dumps([write_fact(kept)])
        read_facts("players", json.loads(facts))
        size = ROW_BYTES + len(facts) + 2 * len(fold(name).encode())
        with self._database.writing() as db:
            db.execute("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?)", (owner, fold(name), size, facts))
            self._caps.check_player(db, owner, size)

    def forget(self, name: str, owner: str = "") -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM players WHERE owner = ? AND folded = ?", (owner, fold(name)))

    def remembered(self, owner: str = "") -> list[Player]:
        with self._database.reading() as db:
            rows = db.execute("SELECT facts FROM players WHERE owner = ? ORDER BY folded", (owner,)).fetchall()
        try:
            return [cast(Player, player) for (facts,) in rows for player in read_facts("players", json.loads(facts))]
        except ValueError as error:
            raise self._database.damaged() from error

    def recall(self, results: Results, owner: str = "") -> Results:
        """The results with what is remembered of their players, wherever they do not say otherwise themselves."""
        remembered = self.remembered(owner)
        return _with_memory(results, remembered) if remembered else results


def _with_memory(results: Results, remembered: Sequence[Player]) -> Results:
    spellings = {fold(name): name for name in reversed(names_in(results))}
    players = list(results.players)
    rows: dict[str, list[int]] = {}
    for at, player in enumerate(players):
        for name in (player.player, *player.aliases):
            rows.setdefault(fold(name), []).append(at)
    claims = Counter(fold(name) for memory in remembered for name in (memory.player, *memory.aliases))

    for memory in remembered:
        # An alias that two remembered players share identifies neither.
        names = [memory.player, *(alias for alias in memory.aliases if claims[fold(alias)] == 1)]
        stated = list(dict.fromkeys(at for name in names for at in rows.get(fold(name), ())))
        if not stated:
            present = next((spellings[fold(name)] for name in names if fold(name) in spellings), None)
            if present is None or memory == Player(memory.player):
                continue
            stated = [len(players)]
            players.append(Player(present))
        row = players[stated[0]]
        unsaid = {
            trait: getattr(memory, trait)
            for trait in _TRAITS
            if all(getattr(players[at], trait) is None for at in stated)
        }
        aliases = [name for name in names if fold(name) not in rows and fold(name) != fold(row.player)]
        players[stated[0]] = row._replace(aliases=(*row.aliases, *aliases), **unsaid)
    return results if tuple(players) == results.players else replace(results, players=tuple(players))
