"""How much one import may hold. Every limit is far above any real event."""

from ..errors import InputError
from ..words import ANY_PLACE

MAX_BYTES = 200_000_000  # of a file, and of all that is packed in one
PUBLIC_BYTES = 20_000_000  # in its place on a public server, where reading may take some twenty times as much
MAX_GAMES = 500_000
MAX_PLAYERS = ANY_PLACE
MAX_ROWS = 1_100_000  # blank ones included; a spreadsheet ends at 1,048,576
MAX_COLUMNS = 500
MAX_FILES = 1_000  # in a zip, or sheets in a workbook
MAX_ROUNDS = 999
MAX_NAME = 200  # characters


def restrict_to_public() -> None:
    global MAX_BYTES
    MAX_BYTES = PUBLIC_BYTES


def check_size(name: str, size: int, *, unpacked: bool = False) -> None:
    if size > MAX_BYTES:
        state = "unpacks to" if unpacked else "is"
        raise InputError(f"{name}: the file {state} more than the limit of {MAX_BYTES / 1e6:g} MB. Split it up.")


def check_count(name: str, number: int, limit: int, things: str) -> None:
    if number > limit:
        raise InputError(f"{name}: there are more {things} than the limit of {limit:,}. Split the file up.")
