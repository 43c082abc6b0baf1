"""Rules as data: their schema, their loader, and a folder of files for each season."""
