"""The Stream page: a channel's control desk."""
