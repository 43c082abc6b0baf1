"""What can go wrong with a saved event. Every message is fit to show to a user."""

from ..errors import InputError

NO_EVENT = "There is no saved event with this id. It may have been deleted."
NO_CHANNEL = "There is no such channel. It may have been deleted."


class StoreError(InputError):
    """The database is damaged, newer than this program, or cannot be reached."""


class UnknownEvent(InputError):
    """No saved event has this id, or it has no such revision."""


class Conflict(InputError):
    """Someone else changed the same thing first. Nothing was saved."""
