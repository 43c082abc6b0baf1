"""A user's program, written against each release in turn: every library name, flag and route that their manuals give.

It notes what it sees, and a later version must show it the same. Add to it for a new release; change nothing in it.
"""

import csv
import io
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path

import httpx
from crosstable import engine
from crosstable.engine import (
    Award,
    Bid,
    Decision,
    Entry,
    Figure,
    Game,
    InputError,
    MatchScore,
    Notice,
    Pick,
    Player,
    Position,
    Report,
    Results,
    Rules,
    Rush,
    Standing,
    evaluate,
    event_ids,
    load_rules,
    read_results,
    report_data,
)
from crosstable.engine.files.read import AmbiguousColumns, ColumnChoice, read, read_path
from crosstable.engine.scenarios.bounds import outlook
from crosstable.engine.scenarios.changes import AddGames, AddScore, Rewind, SetResult, SetStatus, SetWinner
from crosstable.engine.scenarios.effects import effects
from crosstable.engine.scenarios.needs import needs
from crosstable.engine.scenarios.odds import odds
from crosstable.engine.scenarios.scenario import play

COMMAND = str(Path(sys.executable).with_name("crosstable"))
HEADER = "round,white,black,result\n"
FILES = {
    "games.csv": HEADER + "1,Ada,Ben,1-0\n1,Cai,Dee,1-0\n2,Cai,Ada,1/2-1/2\n2,Dee,Ben,0-1\n",
    "last.csv": HEADER + "3,Ada,Dee,1/2-1/2\n3,Ben,Cai,0-1\n",
    "corrected.csv": HEADER + "3,Ada,Dee,1-0\n3,Ben,Cai,0-1\n",
    "bad.csv": HEADER + "1,Ada,Ben,1-0\n1,Cai,Dee,banana\n",
    "players.csv": "player,woman\nAda,no\nBen,no\nCai,no\nDee,yes\n",
    "rules.toml": 'id = "club"\nname = "Club"\n[[stages]]\nid = "swiss"\nformat = "swiss"\nrounds = 3\n'
    'tiebreaks = ["buchholz_cut1", "wins"]\n[[prizes]]\nstage = "swiss"\nplaces = [100, 50]\n',
}
SCENES = ("standings", "bracket", "match", "prizes", "player", "odds")
OPTIONS = "stage=swiss&rows=1&pages=2&seconds=5&pin=Dee&ticker=0&side=winners&match=W1-1&player=Ben&size=120"
OPTIONS += "&accent=ff0000&panel=ffffff&delay=0"


def run(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text)
    seen = {"library": library(folder), "files": files(folder), "what_if": what_if(folder)}
    seen["commands"], id = commands(folder)
    seen["routes"] = routes(folder, id)
    seen["42aca6e"] = {"library": library_of_42aca6e(folder), "commands": commands_of_42aca6e(folder)}
    return json.loads(json.dumps(seen, default=str))


def library(folder):
    rules = load_rules("titled-tuesday")
    results = read_results(folder / "games.csv", str(folder / "last.csv"), rules=rules) + Results.of(
        Player("Dee", woman=True), Entry("Ada", seed=1)
    )
    report = evaluate(rules, results, stage="swiss")
    stage = report.stage(id="swiss")
    facts = (
        Player(player="Ada"),
        Entry(player="Ada"),
        Game("Ada", "Ben", "1-0", round=1)._replace(result="0-1"),
        MatchScore("Ada", "Ben", Decimal("2.5"), Decimal("1.5")),
        Standing(1, "Ada", 2.5),
        Rush("Ada", 1, 40),
        Bid("Ada", "Ben", 450),
        Pick("Ada", "Ben"),
        Position("Ada", "Ben", 1, 518),
        Award("best-game", "Ada"),
        Figure("swiss:1", Decimal(5)),
        Decision("tie", player="Ada"),
    )
    kinds = "players entries games matches standings rushes bids picks positions awards figures decisions".split()  # noqa: SIM905
    twice = evaluate(rules, results + Results.of(Game("Ada", "Cai", "1-0", 1))).notices(stage="swiss")[0]
    try:
        load_rules("no-such-event")
    except InputError as error:
        refused = isinstance(error, ValueError)
    return {
        "types": [isinstance(rules, Rules), isinstance(report, Report), isinstance(twice, Notice), refused],
        "events": dict.fromkeys(event_ids(), True),
        "own_rules": load_rules(folder / "rules.toml").name,
        # A fact's fields with their positions, since facts are tuples and may be built without keywords.
        "facts": {
            kind: {field: [at, fact[at]] for fact in getattr(Results.of(*facts), kind) for at, field in _fields(fact)}
            for kind in kinds
        },
        "rows": [[row.player, row.place, row.points, row.decided_by] for row in stage.rows],
        "stage": [stage.matches, stage.qualified, stage.final],
        "compare": report.compare("Ada", "Cai", stage="swiss"),
        "prizes": [[each.player, each.prize, each.amount, bool(each.reason)] for each in report.prizes(stage="swiss")],
        "winnings": [report.winnings("Dee").value, report.winnings("Dee").source, report.money(report.winnings("Dee"))],
        "notice": [twice.level, bool(twice.text), twice.fact.black],
        "data": report_data(report, stage="swiss"),
    }


def _fields(fact):
    """But for `ref`, of which the manual says only that it comes last."""
    assert fact._fields[-1] == "ref"
    return enumerate(fact._fields[:-1])


def files(folder):
    (reading,) = read_path(folder / "bad.csv")
    odd = b"Light,Dark,Outcome\nAda,Ben,1-0\n"
    try:
        read("odd.csv", odd)
    except AmbiguousColumns as error:
        choice = ColumnChoice("games", {"white": "Light", "black": "Dark", "result": "Outcome"})
        (answered,) = read("odd.csv", odd, choices={error.name: choice})
    return {
        "reading": [Path(reading.name).name, reading.kind, reading.summary, len(reading.results.games)],
        "problems": [[line, "banana" in cause] for line, cause in reading.problems],
        "answered": [[game.white, game.black, game.result] for game in answered.results.games],
    }


def what_if(folder):
    results = read_results(folder / "games.csv", folder / "last.csv")
    swiss = evaluate(load_rules(folder / "rules.toml"), results)
    arena = evaluate(load_rules("bullet-brawl"), results)
    season = evaluate(load_rules("titled-cup"), Results.of(Standing(1, "Ada", 9, event="2024-03-05 early")))
    seeds = (Entry(name, seed=seed) for seed, name in enumerate(("Ada", "Ben"), 1))
    bracket = evaluate(load_rules("speed-championship-2025"), Results.of(*seeds))
    seen = {}
    for report, change in (
        (swiss, SetResult("swiss", "Ben", "Cai", 3, "1-0")),
        (swiss, SetStatus("swiss", "Cai", "disqualified")),
        (swiss, Rewind("swiss")),
        (arena, AddGames("arena", "Dee", "WWDL")),
        (season, AddScore("open", "Ada", 8.5)),
        (bracket, SetWinner("main", "F", "Ben", "Ada")),
    ):
        scenario = play(report, [change])
        seen[type(change).__name__] = [[row.player, row.place, row.points] for row in scenario.report.stage().rows]
    flipped = play(swiss, [SetResult("swiss", "Ben", "Cai", 3, "1-0")])
    rewound = play(swiss, [Rewind("swiss")]).report
    return seen | {
        "effects": {each.player: [each.gain, bool(each.reason)] for each in effects(flipped, "swiss")},
        "outlook": {name: [each.best, each.worst, each.prize] for name, each in outlook(rewound).players.items()},
        "needs": bool(needs(rewound, "swiss", "Ada", "first")),
        "odds": {each.player: [each.best_place, each.worst_place] for each in odds(rewound, seed=1).players},
    }


def _environment(folder):
    return os.environ | {"CROSSTABLE_HOME": str(folder / "home"), "PYTHONUTF8": "1"}


def commands(folder):
    def call(line, given=""):
        options = {"cwd": folder, "env": _environment(folder), "input": given, "encoding": "utf-8"}
        return subprocess.run([COMMAND, *line.split()], capture_output=True, **options)

    def rows(done):
        return list(csv.DictReader(io.StringIO(done.stdout)))

    both = "rules.toml games.csv last.csv"
    id = call("save titled-tuesday games.csv players.csv --stage swiss --name Night").stdout.strip()
    refused = call("report titled-tuesday bad.csv")
    return {
        "version": call("--version").stdout.split()[0],
        "table": "Cai" in call(f"report {both} --format table").stdout,
        "json": json.loads(call(f"report {both} --stage swiss --format json").stdout),
        "csv": rows(call("report rules.toml - --format csv", FILES["games.csv"])),
        "refused": [refused.returncode, refused.stdout, "bad.csv, line 3" in refused.stderr],
        "skipped": call("report titled-tuesday bad.csv --skip-bad-rows").returncode,
        "odds_table": "Cai" in call(f"odds {both} --format table --skip-bad-rows").stdout,
        "odds_json": json.loads(call(f"odds {both} --stage swiss --seed 3 --format json").stdout),
        "odds_csv": rows(call(f"odds {both} --format csv")),
        "into": call(f"save titled-tuesday last.csv --into {id} --skip-bad-rows").stdout.strip() == id,
        "overwrite": call(f"save titled-tuesday corrected.csv --into {id} --overwrite").returncode,
    }, id


@contextmanager
def dashboard(folder, *flags):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [COMMAND, "--port", str(port), "--host", "127.0.0.1", *flags]
    with (
        subprocess.Popen(command, env=_environment(folder), stdout=subprocess.DEVNULL) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client,
    ):
        try:
            for _ in range(900):
                try:
                    client.get("/")
                    break
                except httpx.TransportError:
                    time.sleep(0.1)
            yield client
        finally:
            server.kill()


def routes(folder, id):
    seen = {}
    for flag in ("--no-browser", "--public"):
        with dashboard(folder, flag) as client:
            reply = client.get(f"/api/events/{id}?stage=swiss")
            paged = client.get(f"/overlay/{id}/standings?{OPTIONS}").text
            seen[flag] = {
                "api": reply.json(),
                "unchanged": client.get(
                    f"/api/events/{id}", headers={"If-None-Match": reply.headers["ETag"]}
                ).status_code,
                "unknown": [client.get(f"/api/events/{path}").status_code for path in ("0" * 32, f"{id}?stage=x")],
                "scenes": {scene: client.get(f"/overlay/{id}/{scene}?{OPTIONS}").status_code for scene in SCENES},
                "shown": {text: text in paged for text in ("Night", "Ada", "Cai", "Ben", "Dee", "ff0000")},
                "42aca6e": routes_of_42aca6e(client, id),
            }
    return seen


# What release 42aca6e added.

NAMES = "AddGames AddScore AmbiguousColumns ColumnChoice Plan Rewind RewindTo SetResult SetStatus SetWinner"
NAMES += " effects needs odds outlook play read read_path"
MORE_FILES = {
    "entries.csv": "player,rating\nAda,2200\nBen,2100\nCai,2000\nDee,1900\nEli,1800\n",
    "cup.csv": "player_a,player_b,score_a,score_b\nAda,Dee,2.5,0.5\nBen,Cai,0.5,2.5\nAda,Cai,1.5,2.5\n",
    "double.csv": "player_a,player_b,winner\nAda,Dee,Ada\nBen,Cai,Ben\nAda,Ben,Ada\nCai,Dee,Cai\nBen,Cai,Ben\n"
    "Ada,Ben,Ada\n",
    "arena.csv": "white,black,result,end_time\nAda,Ben,1-0,18:05:00\nAda,Cai,1-0,18:10:00\nBen,Ada,0-1,18:15:00\n",
    "table.csv": "rank,player,score\n1,Ada,2\n2,Ben,1.5\n3,Cai,0.5\n4,Dee,0\n",
    "2024-01-02-early.csv": "rank,player,score\n1,Ada,10\n2,Ben,9.5\n3,Cai,9\n4,Dee,8\n5,Eli,7\n6,Fay,6\n",
    "2024-01-09-early.csv": "rank,player,score\n1,Ben,10\n2,Cai,9.5\n3,Ada,9\n4,Eli,8\n5,Fay,7\n6,Dee,6\n",
}
MORE_SCENES = ("boards", "compare", "needs", "pairings", "podium")
MORE_OPTIONS = "player=Ben&other=Ada&aim=prize&place=side&right=1&delay=0s"


def library_of_42aca6e(folder):
    rules = load_rules(folder / "rules.toml")
    report = evaluate(rules, read_results(folder / "games.csv", folder / "last.csv"))
    rewound = engine.play(report, [engine.RewindTo("swiss", 1, True)]).report
    twice = evaluate(rules, report.results + Results.of(Game("Ada", "Cai", "1-0", 1)))
    (plan,) = Results.of(engine.Plan("swiss", 5)).plans
    return {
        "names": {name: hasattr(engine, name) for name in NAMES.split()},
        "plan": {field: [at, plan[at]] for at, field in _fields(plan)},
        "rewound": [[row.player, row.place, row.points] for row in rewound.stage().rows],
        "settled": [[each.settled for each in one.prizes()] for one in (report, twice)],
        "doubts": [[each.kind, bool(each.text), each.players, each.prizes, each.seats] for each in twice.doubts()],
    }


def commands_of_42aca6e(folder):
    for name, text in MORE_FILES.items():
        (folder / name).write_text(text)

    def printed(line):
        options = {"cwd": folder, "env": _environment(folder), "encoding": "utf-8"}
        return subprocess.run([COMMAND, *line.split()], stdout=subprocess.PIPE, check=True, **options).stdout

    weeks = "2024-01-02-early.csv 2024-01-09-early.csv"
    as_json = (
        "report swiss games.csv --rounds 3",
        "report round-robin games.csv last.csv",
        "report knockout cup.csv",
        "report double-elimination double.csv",
        "report arena arena.csv",
        f"report series {weeks} --rounds 11",
        "report titled-tuesday table.csv --after-round 2",
        "pair swiss entries.csv --rounds 3",
        "pair rules.toml games.csv --stage swiss",
        f"season titled-tuesday {weeks}",
    )
    as_csv = ("pair round-robin entries.csv", f"season titled-cup {weeks} --stage open")
    seen = {line: json.loads(printed(f"{line} --format json")) for line in as_json}
    return seen | {line: list(csv.DictReader(io.StringIO(printed(f"{line} --format csv")))) for line in as_csv}


def routes_of_42aca6e(client, id):
    cards = ("standings", "player", "compare", "podium")
    pictures = {scene: client.get(f"/card/{id}/{scene}.png?shape=square&player=Ben") for scene in cards}
    pages = ("pairings?round=all&by=name", "standings?round=1", "crosstable")
    return {
        "scenes": {scene: client.get(f"/overlay/{id}/{scene}?{MORE_OPTIONS}").status_code for scene in MORE_SCENES},
        "picture": "ETag" in client.get(f"/overlay/{id}/standings/picture").headers,
        "cards": {scene: [reply.status_code, reply.headers["Content-Type"]] for scene, reply in pictures.items()},
        "wall": {page: "Ada" in client.get(f"/wall/{id}/{page}").text for page in pages},
    }
