"""The story of a season: many events, each ranked and paid by `evaluate`, and what they add up to."""
