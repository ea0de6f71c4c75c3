from tests.support.import_files import SAMPLES, read, saved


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
