"""Where release 1.0 kept `odds`. `crosstable.engine` has it too."""

from ..forecast.odds import odds

__all__ = ["odds"]
