"""Files whose structure would cost far more than their size: each is read, or refused with its cause."""

import json

import pytest

from benchmarks.awkward.files import calendar, event, mail, mail_of_parts, nested_mail, read_file, zone
from corememory.base.errors import InvalidInput
from corememory.transfer.formats.html import html_text
from corememory.transfer.formats.limits import MB
from corememory.transfer.importing.options import ImportOptions
from tests.support.imports import memories_in, refusal_of


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>One &amp; two</p><p>three<br>four", "One & two\n\nthree\nfour"),
        ("<title>T</title><style>a > b {}</style><script>'<p>'</script>Hi<!-- <p>no</p> -->", "Hi"),
        ('<a title="a > b">Hi</a> if 1 < 2', "Hi if 1 < 2"),
        ("Mine<blockquote>Theirs</blockquote>", "Mine\n> Theirs"),
        ("Hi<!-- never closed <p>", "Hi"),
    ],
)
def test_the_text_of_html(html, text):
    assert html_text(html) == text


def test_a_mail_of_tags_that_are_never_closed():
    (memory,) = memories_in("a.eml", mail("Hi" + "<a " * 10_000, Content_Type="text/html"))
    assert memory["content"].startswith("Hi<a <a")


def test_front_matter_of_spaces_and_hashes():
    (memory,) = memories_in("a.md", f"---\ntags: a{' ' * 25_000}{'#' * 25_000}\n---\nHello")
    assert (memory["content"], memory["tags"]) == ("Hello", ["a"])


@pytest.mark.parametrize("value", ["[" * 5000, "&a [b]\nc: [*a, *a]"], ids=["depth", "aliases"])
def test_costly_front_matter_is_read_line_by_line(value):
    (memory,) = memories_in("a.md", f"---\nsensitivity: private\nb: {value}\n---\nHello")
    assert memory["sensitivity"] == "sensitive" and memory["content"].startswith("---")


def test_tags_are_looked_for_at_the_start_of_a_very_long_note():
    assert memories_in("a.md", f"#early {'a' * MB} #late")[0]["tags"] == ["early"]


REFUSED = {
    "nested more than 40 levels": ("a.eml", lambda: nested_mail(50)),
    "more than 2,000 parts": ("a.eml", lambda: mail_of_parts(2001)),
    "more than 10,000 headers": ("a.eml", lambda: "X-A: b\n" * 10_000 + mail()),
    "text is larger than 10 MB": ("a.eml", lambda: mail("a" * 11 * MB)),
    "tags: is larger than 200 KB": ("a.csv", lambda: f"content,tags\nHello,{'a;' * MB}\n"),
    "header does not end": ("a.csv", lambda: f"content{',a' * 40_000}\nHello\n"),
    "is not a date": ("a.csv", lambda: f"content,date\nHello,{'1 ' * MB}\n"),
    "more than 5,000,000 parts": ("a.json", lambda: f'[{{"text": "a", "b": [{"0," * 5 * MB}0]}}]'),
    "more than 250,000 values": ("a.jsonl", lambda: "1 " * 250_001),
    "id of more than 1,000": ("a.json", lambda: json.dumps([{"uuid": "a" * 1001, "chat_messages": []}])),
    "name: is longer than 200": ("a.json", lambda: json.dumps([{"name": "a" * 201, "observations": []}])),
    "TZID: is not a time zone": ("a.ics", lambda: calendar(event("DTSTART;TZID=Asia:20240101T100000"))),
    "more than 50,000 properties": ("a.ics", lambda: calendar(event("A:b\n" * 50_000))),
    "time zone within itself": ("a.ics", lambda: calendar(event(zone("FREQ=SECONDLY")))),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_limit(cause):
    name, make = REFUSED[cause]
    assert cause in refusal_of(name, make())


def test_a_very_long_subject_is_cut():
    (memory,) = memories_in("a.eml", mail(Subject="=?utf-8?q?a?= " * 10_000))
    assert memory["title"].startswith("aaa") and memory["content"] == "Hello"


def test_punycode_is_no_character_set():
    (memory,) = memories_in("a.eml", mail("bcher-kva", Content_Type="text/plain; charset=punycode"))
    assert memory["content"] == "bcher-kva"
    with pytest.raises(InvalidInput, match="must be a text encoding"):
        ImportOptions.parse({"encoding": "punycode"})


def test_a_short_row_under_a_wide_header():
    (memory,) = memories_in("a.csv", f"content{',a' * 5000}\nHello,b\n")
    assert (memory["content"], memory["metadata"]) == ("Hello", {"a": "b"})


def test_large_metadata_stays_with_the_first_part_of_a_long_text():
    first, *others = memories_in("a.json", json.dumps([{"text": "word " * 20_000, "b": "c" * 10_000}]))
    assert "b" in first["metadata"] and others and not any("b" in part["metadata"] for part in others)


@pytest.mark.parametrize("stamped", [":00010101T000000Z", ";TZID=America/Denver:99991231T235959"])
def test_an_event_that_is_stamped_with_an_impossible_time_has_none(stamped):
    (memory,) = memories_in("a.ics", calendar(event(f"DTSTAMP{stamped}")))
    assert "created_at" not in memory


def test_an_event_is_limited_without_its_attachments():
    folded = f"\n {'a' * 70}" * 20_000
    report = read_file("a.ics", calendar(event(f"ATTACH:{folded}"), event(f"DESCRIPTION:{folded}")))
    assert report.total == 1 and "larger than 1 MB" in report.refusals[0].cause


@pytest.mark.parametrize(
    ("rules", "hour"),
    [
        (["FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU"], "08"),
        (["FREQ=SECONDLY"], "10"),
        (["FREQ=YEARLY;BYDAY=SU"], "10"),
        (["FREQ=YEARLY"] * 50, "10"),
    ],
)
def test_a_calendars_own_zone_is_used_only_if_it_is_like_a_real_one(rules, hour):
    (memory,) = memories_in("a.ics", calendar(zone(*rules), event("DTSTART;TZID=Own:20240601T100000")))
    assert memory["created_at"].startswith(f"2024-06-01T{hour}:00")
