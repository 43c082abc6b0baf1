"""Which event a visitor has open, and what they may do with it."""
