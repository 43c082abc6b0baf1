"""The samples on offer. Each is a folder of the same files that a user would give."""

from pathlib import Path
from typing import NamedTuple

from engine.formats.read import read_path
from engine.results import Results


class Sample(NamedTuple):
    id: str
    name: str
    event: str  # the id of its rules
    stage: str  # the one to open on
    blurb: str

    @property
    def folder(self) -> Path:
        return Path(__file__).parent / self.id.removeprefix("sample-")

    @property
    def midway(self) -> bool:
        """Whether the event is caught before its end."""
        return self.id.endswith("-midway")


def _whole(event: str, name: str, stage: str, blurb: str) -> Sample:
    return Sample(f"sample-{event}", name, event, stage, blurb)


def _midway(event: str, name: str, stage: str, blurb: str) -> Sample:
    return Sample(f"sample-{event}-midway", name, event, stage, blurb)


SAMPLES: tuple[Sample, ...] = (
    _whole("titled-tuesday", "Titled Tuesday", "swiss", "450 players, and a prize that turns on a late tiebreak."),
    _whole("titled-cup", "Titled Cup", "open", "Five boards and one prize each, with estimated amounts."),
    _whole("bullet-brawl", "Bullet Brawl", "arena", "Two hours of bullet, where streaks count for more."),
    _whole("arena-kings", "Arena Kings", "arena", "Prizes pass down when a streamer misses a condition."),
    _whole("puzzles-championship", "Puzzles World Championship", "knockout", "Five rounds of Rush, then Battles."),
    _whole("cct-event", "Champions Chess Tour event", "division-1", "Picks, bids, a reset and a bracket of 32."),
    _whole(
        "cct-tour", "Champions Chess Tour season", "leaderboard", "Four events fill the Finals, on estimated points."
    ),
    _whole("bullet-championship", "Bullet Chess Championship", "main", "Two Play-Ins, then matches against the clock."),
    _whole("hyperbullet-championship", "Hyperbullet Championship", "main", "Eight arenas, overtime and a forfeit."),
    _whole("chess960-championship", "Chess960 Championship", "main", "Starting positions, and games to replay."),
    _whole("chesskid-championship", "ChessKid Youth Championships", "u13-group-a", "A three-way playoff in a group."),
    _whole("team-battle", "Team Chess Battle", "main", "Eight pairs, and a final that goes to Armageddon."),
    _whole("speed-championship", "Speed Chess Championship", "main", "Three ways in, and money split by the score."),
    _whole(
        "titled-tuesday-2025", "Titled Tuesday since September 2025", "swiss", "Six places and three streamers paid."
    ),
    _whole(
        "titled-tuesday-grand-prix-2025", "Titled Tuesday Grand Prix", "split-2", "Points by place in three splits."
    ),
    _whole("speed-championship-2025", "Speed Chess Championship 2025", "main", "A bracket given only as match scores."),
    _whole("freestyle-friday", "Freestyle Friday", "swiss", "A Chess960 Swiss, from the tables of its last rounds."),
    _whole("three-0-thursday", "3 0 Thursday", "swiss", "A top woman's prize whose amount is not known."),
    _midway("titled-tuesday", "Titled Tuesday, last round", "swiss", "Round 11 is paired and most games are open."),
    _midway("bullet-brawl", "Bullet Brawl, under way", "arena", "Seventy minutes into the arena."),
    _midway("chesskid-championship", "ChessKid groups, under way", "u13-group-a", "Three rounds are left to play."),
    _midway("bullet-championship", "Bullet Championship, under way", "main", "The winners final is on the clock."),
    _midway("puzzles-championship", "Puzzle Rush Royale, under way", "royale", "Three of five rounds have been run."),
    _midway("titled-cup", "Titled Cup, in September", "open", "Who needs what score to improve."),
    _midway("cct-tour", "Champions Chess Tour, under way", "leaderboard", "The third of four events is being played."),
)


def load(sample: Sample) -> Results:
    paths = sorted(path for path in sample.folder.iterdir() if path.suffix in (".csv", ".pgn"))
    return sum((reading.results for path in paths for reading in read_path(path)), Results())
