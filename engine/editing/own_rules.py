"""What follows from a change to a copy of some rules, which are plain data while they are edited."""

import re
from typing import Any

from ..rules.shape import round_keys
from ..rules.stages import Bracket


def as_own(data: dict[str, Any], original: dict[str, Any]) -> dict[str, Any]:
    """Changed rules are the user's, and so is any prize table that they changed. The rest keep their source."""
    if data == original:
        return data
    tables = [
        table | {"source": (table["source"] or original["source"]) if table in original["prizes"] else "entered"}
        for table in data["prizes"]
    ]
    renamed = (
        re.sub(r"[^a-z0-9]+", "-", data["name"].lower()).strip("-")[:50] if data["name"] != original["name"] else ""
    )
    id = renamed or (original["id"] if original["source"] == "entered" else f"my-{original['id']}"[:60])
    reset = {"summary": "", "keywords": []} if original["source"] != "entered" else {}
    return data | reset | {"id": id, "source": "entered", "prizes": tables}


def fit_to_size(data: dict[str, Any], stage: dict[str, Any], original: dict[str, Any]) -> None:
    """Keep what the rules say of the rounds and seats that the bracket now has. Going back brings the rest back."""
    was = next(each for each in original["stages"] if each["id"] == stage["id"])
    keys = round_keys(Bracket.model_construct(**{**stage, "size": max(2, min(128, stage["size"]))}))
    stage["matches"] = {key: id for key, id in was["matches"].items() if key in keys}
    stage["entrants"] = was["entrants"] if stage["size"] == was["size"] else []
    purses = {table["id"]: table["rounds"] for table in original["prizes"] if table["stage"] == stage["id"]}
    for table in (each for each in data["prizes"] if each["stage"] == stage["id"]):
        every = purses.get(table["id"], {}) | table["rounds"]
        table["rounds"] = {key: purse for key, purse in every.items() if key in keys}
