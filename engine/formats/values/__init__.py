"""Single values as people and programs spell them: names, numbers, results and times."""
