"""Where release 1.0 kept `needs`. `crosstable.engine` has it too."""

from ..forecast.needs import needs

__all__ = ["needs"]
