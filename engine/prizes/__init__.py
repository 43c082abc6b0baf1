"""Who is paid what, and why."""
