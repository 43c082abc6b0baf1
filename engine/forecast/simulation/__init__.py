"""What is likely: one simulator for each kind of stage. These need NumPy."""
