"""How a stage can still end: what is certain, what is likely, and what a player needs."""
