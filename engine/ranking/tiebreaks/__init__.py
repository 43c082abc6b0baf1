"""Every tiebreak as one object, listed by the kind of stage that can use it."""
