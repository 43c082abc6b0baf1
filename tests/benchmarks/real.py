"""The real events that benchmarks read in place, where the folder exists."""

from tests.conftest import REAL

REAL_PGN = REAL / "titled-tuesday-2023" / "late-titled-tuesday-blitz-november-07-2023.pgn"
REAL_SEASON = sorted((REAL / "titled-tuesday-2024").glob("*.json"))
