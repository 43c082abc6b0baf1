"""Saved events: their revisions, their remembered players and their followed sources, in one database."""
