"""Plain pages that only read: for phones in the room, for paper and for a projector."""
