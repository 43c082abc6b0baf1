"""Running `crosstable report` on files that a test writes, and reading its JSON."""

import contextlib
import io
import json

from engine import cli


def run(*arguments):
    """The exit code, the output and the messages."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = cli.main(list(map(str, arguments)))
    return status, out.getvalue(), err.getvalue()


def report(*arguments):
    status, out, err = run("report", *arguments, "--format", "json")
    assert status == 0, err
    return json.loads(out)


def questions(data):
    return [each["id"] for each in data["assumptions"] if each["status"] == "open"]


def points(data):
    return {row["player"]: row["points"] for row in data["standings"]}


def doubts(data):
    return " ".join(doubt["text"] for doubt in data["doubts"])
