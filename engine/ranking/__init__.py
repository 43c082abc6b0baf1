"""Ranking a table: the players' cards, the tiebreaks, and the one routine that orders by them."""
