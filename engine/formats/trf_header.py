"""The records of a TRF that are not players' lines: the event's name, date, system, rounds, scoring and byes."""

import re
from decimal import Decimal
from typing import NamedTuple

from ..facts.dates import date_in
from ..facts.names import tidy
from .collector import Collector
from .values.cells import system

_POINTS = r"([0-9]{1,2}(?:\.[0-9]{1,2})?)"
#: What each code gives the points of: in FIDE's record 162, in JaVaFo's XXS, and as a record of bbpPairings.
_CODES = {"W": "win", "D": "draw", "L": "loss", "P": "bye", "A": "absence"}
_CODES |= {"WW": "win", "BW": "win", "FW": "win", "WD": "draw", "BD": "draw", "HPB": "draw", "WL": "loss", "BL": "loss"}
_CODES |= {"PAB": "bye", "FPB": "bye", "ZPB": "absence", "FL": "forfeit"}
_CODES |= {"BBW": "win", "BBD": "draw", "BBL": "loss", "BBU": "bye", "BBZ": "absence", "BBF": "forfeit"}
#: Words in the name of a pairing system that is not the plain Dutch one.
_SPECIAL_SYSTEMS = {"baku": "Baku acceleration", "accel": "acceleration"}
_SPECIAL_SYSTEMS |= {"dubov": "the Dubov system", "burstein": "the Burstein system"}


class StatedBye(NamedTuple):
    line: int
    code: str
    round: int | None  # None for the next that is to be paired
    number: int


class Header:
    def __init__(self, out: Collector) -> None:
        self._out = out
        self._points: dict[str, list[Decimal]] = {}
        self.players = self.dated_rounds = 0
        self.byes: list[StatedBye] = []

    def read(self, line: int, record: str) -> None:
        out, code, rest = self._out, record[:3], tidy(record[4:3000])
        if code == "012" and rest:
            out.event = out.title = rest[:300]
        elif code == "042" and (date := date_in(rest) or date_in(rest, day_first=True)):
            out.date, out.plan = date, out.plan._replace(first_day=date.isoformat())
        elif code == "062" and re.fullmatch("[0-9]{1,6}", rest):
            self.players = int(rest)
        elif code in ("092", "192"):
            out.plan = out.plan._replace(system=system(rest) or out.plan.system)
            for word, special in _SPECIAL_SYSTEMS.items():
                if word in rest.lower():
                    self._is_paired_with(special)
        elif code in ("142", "XXR") and re.fullmatch("[0-9]{1,2}", rest):
            out.plan = out.plan._replace(rounds=int(rest) or None)
        elif code in ("152", "XXC") and (found := re.search(r"\b(?:(w|white1)|b|black1)\b", rest.lower())):
            out.plan = out.plan._replace(first_colour="white" if found[1] else "black")
        elif code == "XXZ" and re.fullmatch("[0-9]{1,4}( [0-9]{1,4})*", rest):
            self.byes += [StatedBye(line, "Z", None, int(each)) for each in rest.split()]
        elif code in ("250", "XXA", "260", "XXP"):
            self._is_paired_with("acceleration" if code in ("250", "XXA") else "forbidden pairs")
        elif code == "132":
            self.dated_rounds = len(re.findall(r"[0-9]{2,4}[./-][0-9]{2}[./-][0-9]{2,4}", rest))
        elif code in ("162", "XXS") or code in _CODES:
            for name, points in re.findall(rf"\b([A-Z]{{1,3}}) ?=? ?{_POINTS}", f"{code} {rest}".upper()):
                self._points.setdefault(_CODES.get(name, ""), []).append(Decimal(points))
        elif code == "240" and (found := re.fullmatch("([FHZ]?) ?([0-9]{1,2})((?: [0-9]{1,4})+)", rest.upper())):
            self.byes += [StatedBye(line, found[1] or "Z", int(found[2]), int(each)) for each in found[3].split()]
        elif code in ("240", "299", "320"):
            out.remark("warning", line, "this record of points or byes is not read. Only the players' lines count.")

    def _is_paired_with(self, special: str) -> None:
        self._out.plan = self._out.plan._replace(special_pairing=special)

    def add_scoring(self) -> None:
        """A file that states some points leaves the rest at their usual values, with a bye worth a win."""
        if not self._points:
            return
        first = {result: points[0] for result, points in self._points.items()}
        win, draw, loss = first.get("win", Decimal(1)), first.get("draw", Decimal("0.5")), first.get("loss", Decimal(0))
        uneven = any(len(set(points)) > 1 for result, points in self._points.items() if result)
        if uneven or first.get("absence") or first.get("forfeit", loss) != loss:
            text = "the file gives colours, forfeits or some byes points of their own. They score as other games do."
            self._out.notice("warning", text)
        out = self._out
        out.plan = out.plan._replace(
            win_points=win, draw_points=draw, loss_points=loss, bye_points=first.get("bye", win)
        )
