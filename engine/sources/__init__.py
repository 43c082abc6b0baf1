"""Results from outside: a tournament's link, and a file or a link that an event follows."""
