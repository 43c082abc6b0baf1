"""Who meets whom: starting numbers, FIDE's Dutch system for a Swiss, and its Berger tables for a round robin."""
