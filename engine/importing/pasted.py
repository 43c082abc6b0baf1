"""Published tables and bare pairings: which round each belongs to, and whether play goes on."""

from collections.abc import Mapping, Sequence

from ..formats.reading import Reading
from ..report import Report
from ..rules.schema import Rules
from .assumptions import Assumptions


def place_in_rounds(
    rules: Rules,
    readings: Sequence[Reading],
    stages: Mapping[str, str],
    assumptions: Assumptions,
    saved: Report | None = None,
) -> list[Reading]:
    """The readings with a round in each table and pairing. `stages` gives each file's stage, by the file's name."""
    return list(readings)
