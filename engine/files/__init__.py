"""The import path that release 1.0 documents. The readers are in `formats`."""
