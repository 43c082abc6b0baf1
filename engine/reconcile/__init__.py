"""When two facts are the same one, and what comes of joining them."""
