"""Invented events to try the app on, and the seeded script that makes them."""
