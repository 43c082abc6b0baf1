"""Reports in the forms that leave the app."""
