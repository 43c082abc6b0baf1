"""Plain pages for a browser source, pictures to post, and the JSON API."""
