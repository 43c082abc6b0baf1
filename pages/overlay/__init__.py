"""Plain pages for a browser source, and the JSON API."""
