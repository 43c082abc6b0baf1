"""What each form of the `crosstable` command does."""
