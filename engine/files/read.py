"""The import path that release 1.0 documents for these names. `crosstable.engine` has them too."""

from ..formats.read import read, read_path
from ..formats.reading import AmbiguousColumns, ColumnChoice

__all__ = ["AmbiguousColumns", "ColumnChoice", "read", "read_path"]
