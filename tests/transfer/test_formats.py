import csv
import io
import json
import random
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest

from corememory.base.errors import InvalidInput
from corememory.transfer.formats.dates import read_time
from corememory.transfer.formats.items import Unreadable
from corememory.transfer.formats.quoting import split_body
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.staging import records_in, staged

SAMPLES = Path(__file__).parent / "samples"
TEXT_SAMPLES = [
    "notes.csv", "memories.jsonl", "mcp.jsonl", "chatgpt.json", "claude.json", "mem0.json", "vault/Rowing.md",
    "note.txt", "inbox.mbox", "reply.eml", "calendar.ics",
]  # fmt: skip


def read(path, max_unpacked=10**9, **options):
    """The memories in a path, less the times that only their files gave them, and the report."""
    with staged(ImportOptions.parse(options), max_unpacked=max_unpacked) as stage:
        stage.add_path(path)
        pieces = [piece for batch in stage.batches() for piece in records_in(batch)]
    memories = [p.document if p.dated else p.document | {"created_at": None} for p in pieces]
    return memories, stage.report


def saved(folder, name, content):
    path = folder / Path(name).name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def said(memories):
    return [(memory.get("context", {}).get("role", "user"), memory["content"]) for memory in memories]


def only_refusal(result):
    memories, report = result
    assert memories == [] and report.total == 0
    (refusal,) = report.refusals
    return f"{refusal.place}: {refusal.cause}"


def pdf_with(text):
    stream = f"BT /F1 12 Tf 72 700 Td ({text}) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        "<</Title(My CV)/CreationDate(D:20190203100000Z)>>",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 7\n0000000000 65535 f \n"
    for number, source in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{source}\nendobj\n"
    return f"{body}{table}trailer<</Size 7/Root 1 0 R/Info 6 0 R>>\nstartxref\n{len(body)}\n%%EOF\n".encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_chatgpt_gives_the_current_branch_and_custom_instructions_once():
    memories, report = read(SAMPLES / "chatgpt.json")
    assert said(memories) == [
        ("user", "I teach Latin."),
        ("user", "I live in Porto, above a café."),
        ("assistant", "I live in the cloud, myself."),
        ("user", "I play the oboe."),
    ]
    assert [memory["created_at"] for memory in memories[1:3]] == ["2024-03-09T16:01:00.000000Z"] * 2
    assert [skip.reason for skip in report.skips] == ["a conversation marked as not to be remembered"]


def test_a_chatgpt_tree_with_a_cycle_or_a_broken_conversation_does_not_stop_the_rest(tmp_path):
    message = {"author": {"role": "user"}, "content": {"parts": ["Half an emoji: \ud83d"]}}
    loop = {"id": "loop", "mapping": {"a": {"parent": "b", "message": message}, "b": {"parent": "a"}}}
    memories, report = read(saved(tmp_path, "c.json", json.dumps([loop, {"mapping": 7}, None])))
    assert said(memories) == [("user", "Half an emoji: \ufffd")]
    assert [refusal.place.partition(", ")[2] for refusal in report.refusals] == [
        "item 2 (line 1)",
        "item 3 (line 1)",
    ]


def test_claudes_attachments_and_memories_are_not_the_owners_words(tmp_path):
    assert said(read(SAMPLES / "claude.json")[0]) == [
        ("user", "I keep bees with Zoë."),
        ("other", "I work at Initech."),
        ("assistant", "How many hives?"),
    ]
    written = {"conversations_memory": "Ada keeps bees.", "project_memories": {"p": "The hive project."}}
    for shape in (written, [written]):
        memories, _ = read(saved(tmp_path, "memories.json", json.dumps(shape)))
        assert said(memories) == [("assistant", "Ada keeps bees."), ("assistant", "The hive project.")]


def test_mem0_is_a_models_words_unless_the_owner_vouches_for_it():
    memories, _ = read(SAMPLES / "mem0.json")
    assert said(memories) == [("assistant", "Likes crème brûlée"), ("user", "I row on Sundays.")]
    assert memories[0]["created_at"] == "2024-07-20T08:30:00.000000Z"
    assert said(read(SAMPLES / "mem0.json", role="user")[0])[0][0] == "user"


def test_mem0_with_several_users_needs_a_choice_and_a_full_page_gets_a_warning(tmp_path):
    rows = [{"id": str(n), "memory": f"Fact {n}", "userId": "ada" if n else "bo"} for n in range(20)]
    path = saved(tmp_path, "mem0.json", json.dumps({"results": rows}))
    assert "(ada, bo). Choose with --source-user" in only_refusal(read(path))
    memories, report = read(path, source_user="bo")
    assert [memory["content"] for memory in memories] == ["Fact 0"]
    assert any("top_k" in notice for notice in report.notices)


def test_the_mcp_file_is_read_in_all_its_shapes(tmp_path):
    expected, _ = read(SAMPLES / "mcp.jsonl")
    assert [memory["content"] for memory in expected] == [
        "Renée Varn: Keeps bees", "Renée Varn: Speaks Estonian", "Tartu (city)", "Renée Varn lives in Tartu.",
    ]  # fmt: skip
    lines = (SAMPLES / "mcp.jsonl").read_text("utf-8").splitlines()
    rows = [{name: value for name, value in json.loads(line).items() if name != "type"} for line in lines]
    graph = json.dumps({"entities": rows[:2], "relations": rows[2:]}, indent=2)
    for text in ("\n".join(lines), f"{lines[0]}{lines[1]}\n{lines[2]}", graph):
        assert read(saved(tmp_path, "memory.json", text))[0] == expected


def test_a_vault_keeps_front_matter_as_text_and_honours_sensitivity():
    health, rowing, daily = read(SAMPLES / "vault")[0]
    assert (health["sensitivity"], health["tags"]) == ("sensitive", ["health", "private"])
    assert (rowing["tags"], rowing["metadata"]) == (["sport", "no", "habits"], {"start": "12:30"})
    assert (rowing["title"], rowing["related_entities"]) == ("Rowing with Zoë", ["Zoë Marsh"])
    assert [note["created_at"][:10] for note in (rowing, daily)] == ["2019-04-17", "2021-10-05"]


def test_malformed_front_matter_loses_neither_text_nor_sensitivity(tmp_path):
    text = "---\ntitle: a: b: [\nsensitivity: sensitive\n---\nMy diagnosis."
    (memory,), report = read(saved(tmp_path, "n.md", text))
    assert (memory["content"], memory["sensitivity"]) == (text, "sensitive")
    assert "not valid YAML" in report.notices[0]


def test_only_the_owners_mail_less_its_quotes_is_their_words():
    memories, _ = read(SAMPLES / "inbox.mbox")
    assert said(memories) == [
        ("other", "I work at Initech now, next to the café.\nFrom Monday I commute."),
        ("user", "Congratulations! I live in Porto."),
    ]
    assert memories[0]["context"]["speaker"] == "Zoë Marsh"
    assert len({memory["context"]["conversation_id"] for memory in memories}) == 1
    unknown, report = read(SAMPLES / "reply.eml")
    assert said(unknown) == [("other", "I like crêpes & cider.")] and "--me" in report.notices[0]
    assert said(read(SAMPLES / "reply.eml", me=["ADA@example.org"])[0])[0][0] == "user"


@pytest.mark.parametrize(
    "quoted",
    [
        "On Mon, 4 Mar 2024 at 09:00, Bo <bo@example.org> wrote:\nI live in Oslo.",
        "Am 04.03.2024 um 09:00 schrieb Bo:\n\n> I live in Oslo.",
        "-----Original Message-----\nI live in Oslo.",
        "________________\nFrom: Bo\nSent: Monday\nTo: Ada\n\nI live in Oslo.",
        "---------- Forwarded message ---------\nI live in Oslo.",
    ],
)
def test_an_earlier_message_is_never_the_senders_own(quoted):
    assert split_body(f"On Monday I row.\n{quoted}")[0] == "On Monday I row."


def test_answers_between_quoted_lines_are_kept():
    assert split_body("On 4 May 2024, Bo wrote:\n> Where?\nIn Porto.\n> When?\nNow.")[0] == "In Porto.\nNow."


def test_events_keep_their_time_zone_and_organizer():
    (rowing, party), report = read(SAMPLES / "calendar.ics")
    assert (rowing["created_at"], rowing["timezone"]) == ("2024-07-14T08:00:00.000000Z", "Europe/Lisbon")
    assert (party["context"], party["sensitivity"]) == (
        {"role": "other", "speaker": "Zoë Marsh"},
        "sensitive",
    )
    assert report.skipped == 1


def test_a_pdf_is_someone_elses_unless_the_owner_says_so(tmp_path):
    path = saved(tmp_path, "cv.pdf", pdf_with("I work at Brackwater Clinic."))
    (memory,), _ = read(path)
    assert said([memory]) == [("other", "I work at Brackwater Clinic.")]
    assert (memory["title"], memory["created_at"][:10]) == ("My CV", "2019-02-03")
    assert said(read(path, role="user")[0])[0][0] == "user"


@pytest.mark.parametrize("name", TEXT_SAMPLES)
def test_encodings_and_line_ends_do_not_change_the_result(tmp_path, name):
    text = (SAMPLES / name).read_text("utf-8")
    expected, _ = read(SAMPLES / name)
    forms = [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")]
    forms += [text.replace("\n", end).encode() for end in ("\r\n", "\r")]
    for data in forms:
        memories, report = read(saved(tmp_path, name, data))
        assert (memories, report.refusals) == (expected, [])


def test_a_code_page_is_detected_or_asked_for_and_never_garbled(tmp_path):
    russian = "Я живу в Казани и по воскресеньям хожу на вёслах по Волге вместе с моей старшей сестрой."
    assert read(saved(tmp_path, "n.txt", russian.encode("cp1251")))[0][0]["content"] == russian
    for text, encoding in [("Mieszkam w Łodzi, mała żaba.", "cp1250"), ("Grüße aus Köln", "cp850")]:
        path = saved(tmp_path, "n.txt", text.encode(encoding))
        assert "--encoding" in only_refusal(read(path))
        assert read(path, encoding=encoding)[0][0]["content"] == text


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_table_may_have_any_delimiter_title_rows_empty_rows_and_header_case(tmp_path, delimiter):
    header, *rows = csv.reader(io.StringIO((SAMPLES / "notes.csv").read_text("utf-8")))
    rows = [[f"{datetime.fromisoformat(r[0]):%d.%m.%Y}", *r[1:4], r[4].replace(".", ",")] for r in rows]
    text = io.StringIO()
    lines = [["Notes"], [], [f" {name.upper()}" for name in header], rows[0], [""] * 5, *rows[1:]]
    csv.writer(text, delimiter=delimiter).writerows(lines)
    assert read(saved(tmp_path, "notes.csv", text.getvalue()))[0] == read(SAMPLES / "notes.csv")[0]


def test_a_date_that_could_be_either_way_round_is_never_guessed(tmp_path):
    path = saved(tmp_path, "n.csv", "text,date\nOne,05/05/2024\nTwo,01/02/2024\n")
    assert "line 3: The date 01/02/2024 could be day-first or month-first" in only_refusal(read(path))
    assert read(path, dates="day-first")[0][1]["created_at"][:10] == "2024-02-01"
    assert read(path, dates="month-first")[0][1]["created_at"][:10] == "2024-01-02"
    both = saved(tmp_path, "n.csv", "text,date\nOne,13/05/2024\nTwo,05/13/2024\nThree,01/02/2024\n")
    assert "day-first or month-first" in only_refusal(read(both))


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-19T14:30:00Z", "2024/03/19 14:30", "19.03.2024 14:30", "3/19/24 2:30 PM",
        "19-Mar-2024 14:30",
        "March 19th, 2024 at 2:30pm", "Tue, 19 Mar 2024 15:30:00 +0100", "2024-03-19 16:30 GMT+2",
        "2024年3月19日 14:30", 1710858600, "1710858600000", "20240319143000", "45370.6041666667",
    ],
)  # fmt: skip
def test_other_spellings_of_a_time_agree(written):
    assert read_time(written, ImportOptions()) == datetime(2024, 3, 19, 14, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "written",
    ["March 19", "Tuesday", "2024", "31/31/2024", "2024-03-19 14:30 IST", "2024-03-19 14:" + "9" * 40],
)
def test_a_time_that_is_not_whole_or_clear_is_refused(written):
    with pytest.raises(InvalidInput, match="is not a date"):
        read_time(written, ImportOptions())


def test_short_dates_in_either_order_are_ambiguous_too():
    for written in ("1.2.24", "01-02-2024 10:00", "Thu 1/2/2024"):
        with pytest.raises(Unreadable):
            read_time(written, ImportOptions())


def test_a_bad_line_is_refused_with_its_place_and_cause_and_the_rest_is_read(tmp_path):
    lines = ['{"content": "a\u2028b"}', "{oops}", '{"content": " "}', '{"content": "c", "colour": 1}',
             '{"content": "d", "id": "a/b"}', '{"content": "e", "tags": 5}', "[" * 5000,
             '{"content": "f"}']  # fmt: skip
    memories, report = read(saved(tmp_path, "m.jsonl", "\n".join(lines)))
    assert [memory["content"] for memory in memories] == ["a\u2028b", "f"]
    found = [(r.place.rpartition(" ")[2], r.cause.partition(":")[0]) for r in report.refusals]
    json_fault = "It is not valid JSON"
    assert found == [
        ("2", json_fault),
        ("3", "content"),
        ("4", "colour"),
        ("5", "id"),
        ("6", "tags"),
        ("7", json_fault),
    ]


def test_other_json_keeps_its_unknown_fields_and_can_be_mapped(tmp_path):
    path = saved(tmp_path, "app.json", json.dumps({"app": "x", "items": [{"Words": "Hi", "mood": 3}]}))
    assert "--field content=NAME" in only_refusal(read(path))
    (memory,), _ = read(path, fields={"content": "words"})
    assert (memory["content"], memory["metadata"]) == ("Hi", {"mood": 3})


@pytest.mark.parametrize("name", ["chatgpt.json", "claude.json", "mem0.json", "calendar.ics"])
def test_a_file_that_is_cut_off_anywhere_gives_nothing(tmp_path, name):
    data = (SAMPLES / name).read_bytes().rstrip()
    for size in random.Random(7).sample(range(20, len(data)), 40):
        assert "cut off" in only_refusal(read(saved(tmp_path, name, data[:size]))), size


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("m.jsonl", (SAMPLES / "memories.jsonl").read_bytes()[:-30], "cut off"),
        ("n.csv", (SAMPLES / "notes.csv").read_bytes()[:-20], "cut off"),
        ("r.eml", (SAMPLES / "reply.eml").read_bytes()[:-20], "cut off"),
        ("cv.pdf", pdf_with("Hello")[:-40], "cut off"),
        ("a.zip", zipped({"a.md": "Hello"})[:-10], "cut off"),
        ("a.zip", b"Hello", "is not one"),
        ("cv.pdf", b"Hello", "is not one"),
        ("a.ics", b"Hello", "not a calendar"),
        ("a.mbox", b"Hello there", "not mail"),
        ("a.jsonl", b"Hello there\nagain\n", "not JSON"),
        ("a.json", b"<!DOCTYPE html><p>Sign in", "HTML"),
        ("a.csv", b"x,y\n1,2\n", "No header"),
        ("a.txt", bytes(range(256)), "not text"),
        ("a.docx", zipped({"word/document.xml": "x"}), "office document"),
        ("a.zip", zipped({"a.png": "x"}), "holds no file"),
        ("a.zip", zipped({"a.txt": "x" * 2**21}), "over the limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_or_wrong_file_is_refused_whole_with_its_cause(tmp_path, name, data, cause):
    assert cause in only_refusal(read(saved(tmp_path, name, data), max_unpacked=2**20))


def test_an_export_zip_gives_its_conversations_and_passes_over_the_rest(tmp_path):
    chats = (SAMPLES / "chatgpt.json").read_bytes()
    files = {"conversations-000.json": chats, "user.json": '{"email": "a@example.org"}', "chat.html": "<p>"}
    memories, report = read(saved(tmp_path, "export.zip", zipped(files)))
    assert (memories, report.refusals) == (read(SAMPLES / "chatgpt.json")[0], [])


def test_values_that_straddle_the_readers_window_are_whole(tmp_path, monkeypatch):
    expected = [read(SAMPLES / name)[0] for name in ("chatgpt.json", "mem0.json")]
    for window in range(1, 24):
        monkeypatch.setattr("corememory.transfer.formats.json_stream.MB", window)
        assert [read(SAMPLES / name)[0] for name in ("chatgpt.json", "mem0.json")] == expected


def test_a_zone_that_one_calendar_defines_does_not_reach_the_next(tmp_path):
    for offset, expected in (("+0300", "06:00"), ("-0500", "14:00")):
        rule = f"DTSTART:16010101T000000\nTZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}"
        zone = f"BEGIN:VTIMEZONE\nTZID:Custom Zone\nBEGIN:STANDARD\n{rule}\nEND:STANDARD\nEND:VTIMEZONE"
        event = "BEGIN:VEVENT\nSUMMARY:Lunch\nDTSTART;TZID=Custom Zone:20240714T090000\nEND:VEVENT"
        text = f"BEGIN:VCALENDAR\n{event}\n{zone}\nEND:VCALENDAR"
        (memory,), _ = read(saved(tmp_path, "c.ics", text))
        assert memory["created_at"][11:16] == expected


@pytest.mark.parametrize(
    "bad",
    [b'{"title": "Only"}', b'{"text": "Hi"}', b"[1, 2]", b"[broken", b"{", b"{oops", b"garbage", b"null",
     b'{"content": "\xff\xfe"}', b'{"content": "x", "tags": oops'],
)  # fmt: skip
def test_a_bad_line_costs_no_other_wherever_it_stands(tmp_path, bad):
    good = ['{"content": "Café"}'.encode(), b'{"content": "Tea"}']
    for at in range(2 if bad == b"{" else 3):  # A last `{` is a cut.
        memories, report = read(saved(tmp_path, "m.jsonl", b"\n".join([*good[:at], bad, *good[at:]])))
        assert [memory["content"] for memory in memories] == ["Café", "Tea"]
        assert [refusal.place.rpartition(", ")[2] for refusal in report.refusals] == [f"line {at + 1}"]


def test_a_line_that_is_cut_at_any_character_shows_that_its_file_is_cut_off(tmp_path):
    line = json.dumps({"content": "é🙂", "weight": 1.5e-07, "metadata": {"a": [-1, True, False, None]}})
    for size in range(1, len(line)):
        assert "cut off" in only_refusal(read(saved(tmp_path, "m.jsonl", f"{line}\n{line[:size]}"))), size


def test_two_texts_for_one_path_are_a_refusal_and_no_repeat(tmp_path):
    lines = [json.dumps({"path": "notes/a", "content": text}) for text in ("One", "One", "Two")]
    memories, report = read(saved(tmp_path, "m.jsonl", "\n".join(lines)))
    assert (len(memories), report.skipped, report.refusals[0].place[-6:]) == (1, 1, "line 3")


@pytest.mark.parametrize(
    "note",
    [
        {"content": "Buy milk", "created_at": {"_seconds": 1710858600, "_nanoseconds": 0}},
        {"title": "Errands", "textContent": "Buy milk", "createdTimestampUsec": 1710858600000000},
        {"full_date": "2024-03-19", "date": "March 19", "time": "14:30", "note": "Buy milk"},
    ],
)
def test_the_notes_of_other_apps_keep_their_text_and_time(tmp_path, note):
    (memory,), _ = read(saved(tmp_path, "n.json", json.dumps(note)))
    assert (memory["content"], memory["created_at"]) == ("Buy milk", "2024-03-19T14:30:00.000000Z")


def test_a_system_message_in_a_list_of_messages_is_someone_elses(tmp_path):
    messages = [{"role": role, "content": role} for role in ("system", "user", "assistant")]
    memories, _ = read(saved(tmp_path, "chat.json", json.dumps({"messages": messages})))
    assert said(memories) == [("other", "system"), ("user", "user"), ("assistant", "assistant")]


def test_a_drawing_in_a_vault_is_no_note(tmp_path):
    memories, report = read(saved(tmp_path, "d.md", "---\nexcalidraw-plugin: parsed\n---\nN4KAkARALgngDgUw"))
    assert (memories, report.skipped) == ([], 1)


def test_times_in_utc_are_worded_in_the_zone_that_the_calendar_names(tmp_path):
    event = "BEGIN:VEVENT\nSUMMARY:Choir\nDTSTART:20240605T010000Z\nDTEND:20240605T020000Z\nEND:VEVENT"
    text = f"BEGIN:VCALENDAR\nX-WR-TIMEZONE:America/Chicago\n{event}\nEND:VCALENDAR"
    (memory,), _ = read(saved(tmp_path, "c.ics", text))
    assert memory["content"] == "Choir\nWhen: 2024-06-04 20:00 to 21:00 CDT"
    assert (memory["created_at"][:16], memory["timezone"]) == ("2024-06-05T01:00", "America/Chicago")
