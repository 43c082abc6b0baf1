"""One module for each format of stage."""
