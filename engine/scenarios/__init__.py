"""What if: a copy of an event with some results changed, and who gains by it."""
