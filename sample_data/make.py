"""Write every sample's files, the same each time: `python -m sample_data.make`."""

import json
from dataclasses import replace

from engine.evaluation import evaluate
from engine.formats.write import write_pgn, write_tables
from engine.rules.loader import load_rules

from .catalogue import SAMPLES, Sample, load
from .glimpses import FEATURED, FILE, Lines
from .making import champions_tour, championships, weekly
from .making.event import Event

SCRIPTS = {
    "titled-tuesday": weekly.titled_tuesday,
    "titled-tuesday-2025": weekly.titled_tuesday_2025,
    "freestyle-friday": weekly.reported_swiss,
    "three-0-thursday": weekly.reported_swiss,
    "titled-cup": weekly.titled_cup,
    "titled-tuesday-grand-prix-2025": weekly.grand_prix,
    "bullet-brawl": weekly.bullet_brawl,
    "arena-kings": weekly.arena_kings,
    "cct-event": champions_tour.one_event,
    "cct-tour": champions_tour.season,
    "puzzles-championship": championships.puzzles,
    "bullet-championship": championships.bullet,
    "hyperbullet-championship": championships.hyperbullet,
    "chess960-championship": championships.chess960,
    "chesskid-championship": championships.chesskid,
    "team-battle": championships.teams,
    "speed-championship": championships.speed,
    "speed-championship-2025": championships.speed_2025,
}


def files(sample: Sample) -> dict[str, str]:
    """The text of each of a sample's files. Games with moves go in a PGN."""
    event = Event(sample.event, sample.midway)
    SCRIPTS[sample.event](event)
    results = event.results()
    tables = write_tables(replace(results, games=tuple(game for game in results.games if game.moves is None)))
    written = {f"{table}.csv": text for table, text in tables.items()}
    if replayable := [game for game in results.games if game.moves is not None]:
        written["games.pgn"] = write_pgn(replayable)
    return written


def glimpses() -> dict[str, Lines]:
    reports = {each: evaluate(load_rules(each.event), load(each)) for each in SAMPLES if each.id in FEATURED}
    return {each.id: FEATURED[each.id].lines(report, report.stage(each.stage)) for each, report in reports.items()}


def main() -> None:
    for sample in SAMPLES:
        written = files(sample)
        sample.folder.mkdir(exist_ok=True)
        for path in sample.folder.iterdir():
            if path.name not in written:
                path.unlink()
        for name, text in written.items():
            (sample.folder / name).write_bytes(text.encode())
    FILE.write_bytes(f"{json.dumps(glimpses(), ensure_ascii=False)}\n".encode())


if __name__ == "__main__":
    main()
