"""The Manage page: all that an editor does to an event, apart from pairing and entering its games."""
