"""What people change by hand, and what they may enter next."""
