"""Published standings, the shortest way to give a stage a result."""

from engine.results import Standing


def finish(players, stage="", event=""):
    """The players in this order, each half a point behind the one before."""
    players = players.split() if isinstance(players, str) else list(players)
    return [
        Standing(rank, player, (len(players) - rank + 1) / 2, stage=stage, event=event)
        for rank, player in enumerate(players, 1)
    ]
