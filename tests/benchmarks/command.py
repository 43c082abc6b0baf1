"""`crosstable report` beside gacrux's checker, as whole processes that read one TRF file and print the standings."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.rules.loader import write_rules
from tests.benchmarks.events import USUAL, swiss, trf
from tests.benchmarks.figures import Figure, against
from tests.benchmarks.ranking import GACRUX, shared_rules
from tests.benchmarks.timing import medians

CROSSTABLE = Path(sys.executable).with_name("crosstable")


def run():
    with TemporaryDirectory() as folder:
        Path(folder, "event.trf").write_text(trf(swiss()))
        Path(folder, "rules.toml").write_text(write_rules(shared_rules()))
        ours = [CROSSTABLE, "report", "rules.toml", "event.trf", "--format", "csv"]
        theirs = ["-m", "gacrux.tiebreakchecker", "-i", "event.trf", "-s", "-r", "-d", "C", "-t", "PTS", *GACRUX]

        def python(*arguments):
            done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True, check=True)
            assert done.stdout.count("\n") > USUAL
            return done

        imported = {line.split("|")[-1].strip() for line in python("-X", "importtime", *ours).stderr.splitlines()}
        times = medians({"ours": partial(python, *ours), "gacrux": partial(python, *theirs)}, 3)
    yield against("`crosstable report`, 800 players, whole process", times["ours"], "gacrux", times["gacrux"], aim=4)
    heavy = sorted(imported & {"streamlit", "pandas", "numpy"})
    yield Figure("Streamlit, pandas or NumPy loaded by it", ", ".join(heavy) or "none", "aim none", not heavy)
