import csv
import io
import json
import os
import re
import socket
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import pytest

from engine import cli
from engine.commands import open_browser, serve
from engine.store.events import Store
from tests.store.club_night import exported

HEADER = "round,white,black,result\n"
#: A and B finish on 2, and B is first on Cut 1, 3.5 to 3. C and F share fifth.
ROUNDS = [
    "1,A,B,1-0\n1,C,D,0-1\n1,E,F,1-0\n",
    "2,C,A,1/2-1/2\n2,B,E,1-0\n2,F,D,1/2-1/2\n",
    "3,A,F,1/2-1/2\n3,D,B,0-1\n3,E,C,1/2-1/2\n",
]
GAMES = HEADER + "".join(ROUNDS)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run the command in a folder that holds `games.csv` and the files given as keywords."""
    monkeypatch.chdir(tmp_path)
    Path("games.csv").write_text(GAMES)

    def run(line, **files):
        for name, text in files.items():
            Path(f"{name}.csv").write_text(text, encoding="utf-8")
        return cli.main(line.split()), *capsys.readouterr()

    return run


def process(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-m", "crosstable.engine.cli", *arguments], **options)


def test_the_json_has_the_fixed_keys(run):
    status, out, err = run("report titled-tuesday games.csv --format json")
    data = json.loads(out)
    assert (status, err) == (0, "")
    assert (data["event"], data["stage"], data["final"]) == ("titled-tuesday", "swiss", False)
    assert data["matches"] == data["qualified"] == []
    first = data["standings"][0]
    assert (first["place"], first["player"], first["points"], first["decided_by"]) == (1, "B", 2, "buchholz_cut1")
    assert first["tiebreaks"]["buchholz_cut1"] == 3.5
    assert [row["place"] for row in data["standings"][-2:]] == [5, 5]
    assert data["prizes"][0].items() >= {"player": "B", "prize": "1st", "amount": "1000.00", "unit": "USD"}.items()
    assert data["notices"] and all(notice.keys() == {"level", "text"} for notice in data["notices"])


def test_the_table_gives_prizes_and_reasons_and_notices_go_aside(run):
    status, out, err = run("report titled-tuesday games.csv")
    first = next(line for line in out.splitlines() if line.split()[:2] == ["1", "B"])
    assert status == 0 and "$1,000" in first and "Buchholz Cut 1: 3½ to 3" in first
    assert "info: " in err and "info: " not in out


def test_the_csv_is_one_table(run):
    rows = list(csv.DictReader(io.StringIO(run("report titled-tuesday --format csv games.csv")[1])))
    assert [(row["player"], row["buchholz_cut1"], row["amount"]) for row in rows[:2]] == [
        ("B", "3.5", "1000.00"),
        ("A", "3", "750.00"),
    ]
    assert len(rows) == 6


def test_files_come_in_any_order_and_around_options(run):
    files = {f"r{number}": HEADER + games for number, games in enumerate(ROUNDS, 1)}
    whole = run("report titled-tuesday games.csv --format json")
    assert run("report titled-tuesday r3.csv --format json r1.csv r2.csv r1.csv games.csv", **files) == whole


def test_a_stage_works_alone_and_by_its_title(run):
    for stage in ("play-in", "Play-In"):
        data = json.loads(run(f"report cct-event games.csv --stage {stage} --format json")[1])
        assert (data["stage"], data["qualified"][0]) == ("play-in", "B")


def test_a_rules_file_is_an_event(run):
    rules = 'id = "club"\nname = "Club"\n[[stages]]\nid = "s"\nformat = "swiss"\nrounds = 3\n'
    Path("club.toml").write_text(rules + '[[prizes]]\nstage = "s"\nplaces = [30]\n')
    data = json.loads(run("report club.toml games.csv --format json")[1])
    assert data["final"] and [prize["amount"] for prize in data["prizes"]] == ["15.00", "15.00"]


@pytest.mark.parametrize(
    ("line", "bad", "said"),
    [
        ("report titled-tuesday bad.csv", GAMES + "4,A,C,banana\n", ["bad.csv, line 11", "banana"]),
        ("report titled-tuesday bad.csv", GAMES + "3,A,C,1-0\n", ["bad.csv, line 11", "two games in round 3"]),
        ("report titled-tuesday bad.csv", "white,black,result\nA,B,1-0\n", ["bad.csv, line 2", "round"]),
        ("report titled-tuesday games.csv bad.csv", GAMES.replace("B,1-0", "B,0-1"), ["bad.csv, line 2", "games.csv"]),
        ("report cct-event bad.csv", "stage,white,black,result\nmoon,A,B,1-0\n", ["bad.csv, line 2", "moon"]),
        ("save titled-tuesday bad.csv", GAMES + "4,A,C,banana\n", ["bad.csv, line 11"]),
        ("report titled-tuesday bad.csv", "", ["bad.csv"]),
        ("report titled-tuesday missing-123", "", ["missing-123"]),
        ("report titled-tuesday .", "", ["folder"]),
        ("report titled-tuesday https://example.invalid/games", "", ["not a link to a Chess.com tournament"]),
        ("report titled-monday games.csv", "", ["titled-monday", "titled-tuesday"]),
        ("report titled-tuesday games.csv --stage final", "", ["final", "swiss"]),
        ("report titled-tuesday games.csv --format xml", "", ["xml"]),
        ("report titled-tuesday", "", ["FILE"]),
        ("save titled-tuesday games.csv --into 123", "", ["123", "no saved event"]),
        ("rapport", "", ["rapport", "report"]),
        ("--port 0", "", ["--port"]),
    ],
)
def test_unusable_input_is_one_message_and_exit_2(run, line, bad, said):
    status, out, err = run(line, bad=bad)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert [part for part in said if part not in err] == []


def test_bad_rows_can_be_skipped(run):
    bad = GAMES + "4,A,C,banana\n3,A,C,1-0\n"
    status, out, _ = run("report titled-tuesday bad.csv --skip-bad-rows --format json", bad=bad)
    data = json.loads(out)
    assert status == 0
    assert data["standings"] == json.loads(run("report titled-tuesday games.csv --format json")[1])["standings"]
    skipped = [notice["text"].split(":")[0] for notice in data["notices"] if notice["level"] != "info"]
    assert skipped[:2] == ["Skipped bad.csv, line 11", "Skipped bad.csv, line 12"]
    assert [doubt["kind"] for doubt in data["doubts"]] == ["skipped_rows", "misfit"]


def test_saving_adds_and_does_not_repeat(run):
    status, out, _ = run("save titled-tuesday r1.csv --name Club", r1=HEADER + ROUNDS[0])
    id = out.strip()
    assert status == 0 and Store().load(id).name == "Club"
    for _ in range(2):
        assert run(f"save titled-tuesday games.csv --into {id}")[:2] == (0, out)
        assert (len(Store().load(id).results.games), Store().load(id).revision) == (9, 2)
    assert run(f"save bullet-brawl games.csv --into {id}")[0] == 2
    assert run(f"save titled-tuesday bad.csv --into {id}", bad=HEADER + "3,A,C,1-0\n")[0] == 2
    assert Store().load(id).revision == 2


def test_a_contradiction_is_saved_only_on_request(run):
    id = run("save titled-tuesday games.csv")[1].strip()
    status, _, err = run(f"save titled-tuesday fix.csv --into {id}", fix=HEADER + "1,A,B,0-1\n")
    assert status == 0 and "--overwrite" in err and Store().load(id).results.games[0].result == "1-0"
    run(f"save titled-tuesday fix.csv --into {id} --overwrite")
    assert Store().load(id).results.games[0].result == "0-1"


def test_a_saved_event_keeps_the_stage_and_its_file_can_be_reported(run):
    id = run("save cct-event games.csv --stage play-in")[1].strip()
    assert {game.stage for game in Store().load(id).results.games} == {"play-in"}
    Path("event.json").write_bytes(exported(Store().load(id)))
    line = "report cct-event {} --stage play-in --format csv"
    assert run(line.format("event.json"))[1] == run(line.format("games.csv"))[1]


def test_odds_repeat_with_their_seed(run):
    live = HEADER + ROUNDS[0] + ROUNDS[1] + "3,A,F,*\n3,D,B,*\n3,E,C,*\n"
    rules = 'id = "club"\nname = "Club"\n[[stages]]\nid = "s"\nformat = "swiss"\nrounds = 3\n'
    Path("club.toml").write_text(rules + '[[prizes]]\nstage = "s"\nplaces = [30]\n')
    line = "odds club.toml live.csv --seed 7 --format "
    status, out, _ = run(line + "json", live=live)
    players = json.loads(out)["players"]
    assert status == 0 and out == run(line + "json")[1]
    assert sum(float(row["expected_prize"]) for row in players) == pytest.approx(30, abs=0.1)
    assert [row["player"] for row in csv.DictReader(io.StringIO(run(line + "csv")[1]))] == [
        p["player"] for p in players
    ]
    assert "Paid place" in run(line + "table")[1]


def test_a_report_loads_nothing_heavy(run):
    code = "import sys; from crosstable.engine.cli import main; main(); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, "report", "titled-tuesday", "games.csv"], capture_output=True)
    loaded = set(done.stdout.decode().splitlines()[-1].split())
    assert "pydantic" in loaded and not loaded & {"streamlit", "pandas", "numpy", "plotly", "chess", "openpyxl"}


@pytest.mark.parametrize(("format", "shown"), [("table", "Novak"), ("csv", "Novák"), ("json", r"Nov\u00e1k")])
def test_an_ascii_terminal_and_standard_input(format, shown):
    games = GAMES.replace("A", "Novák").encode()
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = process("report", "titled-tuesday", "-", "--format", format, input=games, env=environment)
    assert done.returncode == 0 and shown in done.stdout.decode()


def test_a_closed_pipe_is_no_error(run):
    reading, writing = os.pipe()
    os.close(reading)
    done = process("report", "titled-tuesday", "games.csv", "--format", "json", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.fixture
def listener():
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        yield server, server.getsockname()[1]


@pytest.fixture
def launch(run, monkeypatch):
    """What the command would start, without starting it or touching a socket."""
    started = {"opened": []}
    monkeypatch.setattr(os, "environ", {name: os.environ[name] for name in os.environ if name != "CROSSTABLE_PUBLIC"})
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(serve, "_claim", lambda host, port: serve.ipaddress.ip_address(host))
    monkeypatch.setattr(serve.subprocess, "Popen", lambda command, **_: started["opened"].append(command[-1]))
    monkeypatch.setattr(serve.runpy, "run_module", lambda name, **_: started.update(command=[name, *sys.argv[1:]]))
    return lambda line: (run(line)[1], started)


@pytest.mark.parametrize(
    ("line", "address", "public", "opens"),
    [
        ("", "127.0.0.1", None, True),
        ("--no-browser", "127.0.0.1", None, False),
        ("--public", "0.0.0.0", "1", False),
        ("--host 0.0.0.0", "0.0.0.0", "1", False),
        ("--public --host 127.0.0.1", "127.0.0.1", "1", False),
    ],
)
def test_the_dashboard_is_private_unless_asked(launch, line, address, public, opens):
    out, started = launch(f"--port 8765 {line}")
    command, url = started["command"], "http://127.0.0.1:8765"
    flags = dict(zip(command[3::2], command[4::2], strict=True))
    assert command[:2] == ["streamlit", "run"] and Path(command[2]).is_file()
    assert (flags["--server.address"], flags["--server.port"], flags["--server.headless"]) == (address, "8765", "true")
    assert flags["--browser.serverAddress"] == "127.0.0.1"
    assert (os.environ.get("CROSSTABLE_PUBLIC"), started["opened"]) == (public, [url] * opens)
    assert url in out


def test_every_option_given_to_streamlit_is_one_that_it_documents(request):
    shown = subprocess.run([sys.executable, "-m", "streamlit", "config", "show"], capture_output=True, text=True).stdout
    sections = re.findall(r"^\[([\w.]+)\]$(.*?)(?=^\[|\Z)", shown, re.MULTILINE | re.DOTALL)
    public = {f"{name}.{key}" for name, text in sections for key in re.findall(r"^(?:# )?(\w+) =", text, re.MULTILINE)}
    settings = tomllib.loads((serve.APP.parent / ".streamlit/config.toml").read_text())
    ours = {f"{name}.{key}" for name, section in settings.items() for key in section}
    launch = request.getfixturevalue("launch")  # only now, since it stops processes from starting
    ours |= {flag.removeprefix("--") for flag in launch("")[1]["command"][3::2]}
    assert "server.port" in ours and "logger.hideWelcomeMessage" not in public
    assert ours <= public


def test_a_taken_port_is_named(run, listener):
    server, port = listener
    server.listen()
    status, _, err = run(f"--port {port}")
    assert status == 2 and f"port {port} is in use" in err


def test_the_browser_opens_once_the_port_answers(listener, monkeypatch):
    server, port = listener
    opened = []
    monkeypatch.setattr(open_browser.webbrowser, "open", opened.append)
    waiting = threading.Thread(target=open_browser.open_when_ready, args=[f"http://127.0.0.1:{port}"])
    waiting.start()
    waiting.join(0.2)
    assert opened == []
    server.listen()
    waiting.join()
    assert opened == [f"http://127.0.0.1:{port}"]


def test_chances_are_printed_as_the_pages_give_them(run):
    rules = 'id = "club"\nname = "Club"\n[[stages]]\nid = "s"\nformat = "swiss"\nrounds = 2\n'
    Path("club.toml").write_text(rules + '[[prizes]]\nstage = "s"\nplaces = [30]\n')
    live = "round,white,black,result\n1,A,C,1-0\n1,B,D,1-0\n2,A,B,*\n2,C,D,*\n"
    out = run("odds club.toml live.csv", live=live)[1]
    assert re.search(r"^A +1 +[1-9]\d% +[1-9]\d%", out, re.MULTILINE) and "100" not in out
