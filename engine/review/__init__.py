"""Second looks for an official: the games against the rules."""
