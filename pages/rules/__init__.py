"""The Rules page, and the forms that change the rules."""
