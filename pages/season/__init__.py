"""The Season page."""
