"""Saved events: their revisions, merging newer files into them, and following a source."""
