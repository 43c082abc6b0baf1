"""Lichess's broadcasts, Swisses and arenas."""
