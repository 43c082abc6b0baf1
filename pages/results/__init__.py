"""The Results page: everything that is entered by hand or merged in."""
