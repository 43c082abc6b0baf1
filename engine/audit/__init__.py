"""A stage's games against the standings that were published for it."""
