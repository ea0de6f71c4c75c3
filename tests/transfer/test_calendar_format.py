import pytest

from benchmarks.awkward.files import calendar, event
from tests.support.import_files import APP_SAMPLES, SAMPLES, read, saved


def test_events_keep_their_time_zone_and_organizer():
    (rowing, party), report = read(SAMPLES / "calendar.ics")
    assert (rowing["created_at"], rowing["timezone"]) == ("2024-07-14T08:00:00.000000Z", "Europe/Lisbon")
    assert (party["context"], party["sensitivity"]) == (
        {"role": "other", "speaker": "Zoë Marsh"},
        "sensitive",
    )
    assert report.skipped == 1


def test_a_zone_that_one_calendar_defines_does_not_reach_the_next(tmp_path):
    for offset, expected in (("+0300", "06:00"), ("-0500", "14:00")):
        rule = f"DTSTART:16010101T000000\nTZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}"
        zone = f"BEGIN:VTIMEZONE\nTZID:Custom Zone\nBEGIN:STANDARD\n{rule}\nEND:STANDARD\nEND:VTIMEZONE"
        event = "BEGIN:VEVENT\nSUMMARY:Lunch\nDTSTART;TZID=Custom Zone:20240714T090000\nEND:VEVENT"
        text = f"BEGIN:VCALENDAR\n{event}\n{zone}\nEND:VCALENDAR"
        (memory,), _ = read(saved(tmp_path, "c.ics", text))
        assert memory["created_at"][11:16] == expected


def test_times_in_utc_are_worded_in_the_zone_that_the_calendar_names(tmp_path):
    event = "BEGIN:VEVENT\nSUMMARY:Choir\nDTSTART:20240605T010000Z\nDTEND:20240605T020000Z\nEND:VEVENT"
    text = f"BEGIN:VCALENDAR\nX-WR-TIMEZONE:America/Chicago\n{event}\nEND:VCALENDAR"
    (memory,), _ = read(saved(tmp_path, "c.ics", text))
    assert memory["content"] == "Choir\nWhen: 2024-06-04 20:00 to 21:00 CDT"
    assert (memory["created_at"][:16], memory["timezone"]) == ("2024-06-05T01:00", "America/Chicago")


def test_a_series_is_dated_on_the_first_day_that_is_neither_excluded_nor_moved():
    (series, moved, _), _ = read(APP_SAMPLES / "calendar")
    assert series["created_at"][:16] == "2024-04-02T17:00"
    assert "When: 2024-04-02 19:00 to 20:30 CEST" in series["content"]
    assert series["content"].endswith("Except: 2024-03-19, 2024-03-26")
    assert moved["content"] == "Choir\nWhen: 2024-03-28 19:00 CET\nInstead of: 2024-03-26"


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ("FREQ=MONTHLY;BYDAY=-1WE", ["2024-03-27"]),
        ("FREQ=DAILY;INTERVAL=3", ["2024-02-03"]),
        ("FREQ=WEEKLY;COUNT=1", []),
        ("FREQ=MONTHLY;BYDAY=-1WE;UNTIL=20240301", []),
        ("FREQ=MONTHLY;BYMONTH=2;BYMONTHDAY=30", []),
    ],
)
def test_excluded_and_cancelled_days_are_passed_over(tmp_path, rule, days):
    series = f"UID:a\nDTSTART;VALUE=DATE:20240131\nRRULE:{rule}\nEXDATE;VALUE=DATE:20240131"
    cancelled = "UID:a\nRECURRENCE-ID;VALUE=DATE:20240228\nSTATUS:CANCELLED"
    memories, report = read(saved(tmp_path, "c.ics", calendar(event(cancelled), event(series))))
    assert [memory["created_at"][:10] for memory in memories] == days and report.skipped == 2 - len(days)


def test_an_event_that_is_still_to_come_is_dated_when_it_was_written(tmp_path):
    text = calendar(event("DTSTART:22000101T100000Z\nCREATED:20240203T100000Z"))
    (memory,), _ = read(saved(tmp_path, "c.ics", text))
    assert memory["created_at"][:10] == "2024-02-03" and "When: 2200-01-01" in memory["content"]
