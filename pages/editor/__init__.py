"""Forms that change a copy of the rules."""
