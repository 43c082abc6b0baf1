"""The Results page: the games, and pairing and entering them by hand."""
