"""What a browser sees. Pages show what the engine works out, and compute nothing themselves."""
