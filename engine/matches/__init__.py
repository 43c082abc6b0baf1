"""A match between two players, played phase by phase."""
