"""Knockout brackets: their shape, and results fitted to it."""
