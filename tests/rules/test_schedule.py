import datetime

import pytest

from engine.errors import InputError
from engine.rules.loader import event_ids, load_rules
from engine.rules.schedule import calendar, sessions
from engine.rules.schema import Session

TUESDAY = load_rules("titled-tuesday")


def with_session(**given):
    return TUESDAY.model_copy(update={"schedule": (Session(**{"name": "Final", "date": "2024-06-29"} | given),)})


def lines_of(rules):
    return calendar(rules).replace(b"\r\n ", b"").decode().split("\r\n")


def test_a_weekly_session_moves_while_only_one_side_has_changed_its_clocks():
    """In 2024 the US changed on 10 March and 3 November, and Europe on 31 March and 27 October."""
    early = [each for each in sessions(TUESDAY, "Europe/Paris") if each.name == "Early tournament"]
    starts = [f"{each.start:%m-%d %H:%M}" for each in early]
    assert starts == ["01-02 17:00", "03-12 16:00", "04-02 17:00", "10-29 16:00", "11-05 17:00"]
    assert early[1].repeats == "Every Tuesday until 26 March 2024"
    assert len(sessions(TUESDAY, "America/Los_Angeles")) == 2


def test_the_weekday_is_the_viewers():
    late = next(each for each in sessions(TUESDAY, "Asia/Tokyo") if each.name == "Late tournament")
    assert late.start.hour == 7 and late.repeats.startswith("Every Wednesday")


def test_days_without_a_time_stay_days():
    rules = with_session(last_date="2024-06-30")
    (when,) = sessions(rules, "Pacific/Auckland")
    assert (when.start, when.end) == (datetime.date(2024, 6, 29), datetime.date(2024, 6, 30))
    assert {"DTSTART;VALUE=DATE:20240629", "DTEND;VALUE=DATE:20240701"} <= set(lines_of(rules))


def test_a_length_is_real_time_across_a_change_of_clocks():
    rules = with_session(date="2024-03-10", time="01:30", minutes=60)
    assert f"{sessions(rules, 'America/New_York')[0].end:%H:%M}" == "03:30"
    assert {"DTSTART:20240310T063000Z", "DTEND:20240310T073000Z"} <= set(lines_of(rules))


def test_the_calendar_follows_daylight_saving():
    lines = lines_of(TUESDAY)
    assert {"DTSTART:20240305T160000Z", "DTSTART:20240312T150000Z"} <= set(lines)
    assert lines.count("BEGIN:VEVENT") == 2 * 53


def test_text_is_escaped_and_folded_between_letters():
    rules = with_session(name="a,b;c\n" + "é" * 80)
    assert all(len(line) <= 75 and line.decode() for line in calendar(rules).split(b"\r\n")[:-1])
    assert "SUMMARY:Titled Tuesday: a\\,b\\;c\\n" + "é" * 80 in lines_of(rules)


@pytest.mark.parametrize("event", event_ids())
def test_every_calendar_is_well_formed(event):
    lines = lines_of(load_rules(event))
    assert (lines[0], lines[-2:]) == ("BEGIN:VCALENDAR", ["END:VCALENDAR", ""])
    ids = {line for line in lines if line.startswith("UID:")}
    assert {sum(line.startswith(key) for line in lines) for key in ("END:VEVENT", "DTSTAMP", "DTSTART")} == {len(ids)}


def test_an_unknown_zone_is_named():
    with pytest.raises(InputError, match="Mars/Base"):
        sessions(TUESDAY, "Mars/Base")
