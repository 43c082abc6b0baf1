"""Second looks for an official: published standings against the games, and the games against the rules."""
