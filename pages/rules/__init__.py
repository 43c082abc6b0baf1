"""The Rules page, and the forms that change a copy of the rules."""
