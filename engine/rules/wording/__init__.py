"""Rules in sentences, for people to read."""
