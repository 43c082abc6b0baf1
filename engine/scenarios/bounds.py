"""Where release 1.0 kept `outlook`. `crosstable.engine` has it too."""

from ..forecast.bounds.outlook import outlook

__all__ = ["outlook"]
