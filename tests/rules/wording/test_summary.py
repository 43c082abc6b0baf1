import re
from pathlib import Path

import pytest

from engine.rules.loader import event_ids, load_rules
from engine.rules.schema import Rulings
from engine.rules.wording import summary
from engine.rules.wording.rulings import RULING_LABELS, rulings_for

MANUAL = (Path(__file__).parents[3] / "docs" / "rulings.md").read_text(encoding="utf-8")


def told(describe, event, stage=None):
    rules = load_rules(event)
    return " ".join(map(str, describe(rules, rules.stage(stage))))


@pytest.mark.parametrize(
    ("describe", "event", "stage", "said"),
    [
        (summary.describe_stage, "titled-tuesday", None, ["11 rounds at 3+1", "a draw ½", "Black's 30th move"]),
        (summary.describe_stage, "arena-kings", None, ["120 minutes at 3+0", "2, 3 and then 4", "move 20"]),
        (summary.describe_stage, "cct-event", "play-in", ["top 11 go on to Division I Placement", "30th–69th"]),
        (summary.describe_stage, "team-battle", None, ["8 teams at 10+10", "may not be agreed"]),
        (summary.describe_stage, "titled-cup", None, ["best 20", "2 January 2024 does not count"]),
        (summary.describe_stage, "speed-championship", None, ["top six of Titled Tuesday leaderboard"]),
        (summary.describe_matches, "team-battle", None, ["Semifinal', '2 games", "Final', '4 games", "Armageddon"]),
        (summary.describe_matches, "hyperbullet-championship", None, ["Every match", "20 minutes", "lead of 2"]),
        (summary.describe_eligibility, "cct-event", "qualifier", ["GM title may not enter"]),
        (summary.describe_eligibility, "chess960-championship", "qualifier-1", ["25 rated Chess960 games"]),
    ],
)
def test_the_words_follow_the_rulebook(describe, event, stage, said):
    text = told(describe, event, stage)
    assert [part for part in said if part not in text] == []


def test_tiebreaks_are_in_order():
    names = [name for name, _ in summary.describe_tiebreaks(load_rules("titled-tuesday").stage())]
    assert names[:4] == ["Buchholz Cut 1", "Buchholz", "Sonneborn-Berger", "Direct encounter"] and len(names) == 8


def test_prizes_name_their_amounts_or_say_unknown():
    rules, cup = load_rules("titled-tuesday"), load_rules("titled-cup")
    assert [summary.describe_prize(rules, prize) for prize in rules.prizes] == [
        "Paid by place: 1st $1,000, 2nd $750, 3rd $350, 4th $200, 5th $100.",
        "Paid to women, by place: $100.",
    ]
    assert "1st–10th unknown. A player takes only one prize" in summary.describe_prize(cup, cup.prizes[0])


@pytest.mark.parametrize("event", event_ids())
def test_every_event_is_told_in_whole_sentences(event):
    rules = load_rules(event)
    lines = [summary.describe_prize(rules, prize) for prize in rules.prizes]
    lines += [ruling.text for ruling in rulings_for(rules)]
    for stage in rules.stages:
        lines += summary.describe_stage(rules, stage) + summary.describe_eligibility(rules, stage)
        lines += [text for _, text in summary.describe_matches(rules, stage)]
    assert [line for line in lines if not re.fullmatch(r"[A-Z0-9].*\.", line) or re.search("None|  |_", line)] == []


def test_only_the_rulings_of_an_events_formats_apply():
    settings = {ruling.setting for ruling in rulings_for(load_rules("bullet-brawl"))}
    assert "rulings.draw_ends_streak" in settings and not {"unplayed", "grand_final"} & settings


@pytest.mark.parametrize("field", Rulings.model_fields)
def test_a_ruling_follows_its_setting(field):
    def rulings(value):
        events = (load_rules(id).model_copy(update={"rulings": Rulings(**{field: value})}) for id in event_ids())
        return {each for rules in events for each in rulings_for(rules) if each.setting == f"rulings.{field}"}

    (on,), (off,) = rulings(True), rulings(False)
    assert on.text == f"{RULING_LABELS[field]}." != off.text and off.kind == "choice"


def test_the_manual_gives_each_setting_the_same_ground():
    rows = [line.split("|")[2:4] for line in MANUAL.splitlines() if line.count("|") == 4]
    for ruling in {each for id in event_ids() for each in rulings_for(load_rules(id)) if each.setting}:
        assert any(ruling.kind in ground.lower() and f"`{ruling.setting}`" in keys for ground, keys in rows), ruling
