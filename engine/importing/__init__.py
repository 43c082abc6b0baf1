"""From files as people give them to the results of one event."""
