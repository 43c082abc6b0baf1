"""What can go wrong with a saved event. Every message is fit to show to a user."""

from ..errors import InputError


class StoreError(InputError):
    """The database is damaged, newer than this program, or cannot be reached."""


class UnknownEvent(InputError):
    """No saved event has this id, or it has no such revision."""


class Conflict(InputError):
    """Someone else changed the same thing first. Nothing was saved."""
