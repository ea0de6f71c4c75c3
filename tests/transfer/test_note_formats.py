import csv
import io
import json
from datetime import datetime

import pytest

from tests.support.import_files import SAMPLES, only_refusal, pdf_with, read, said, saved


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


def test_a_pdf_is_someone_elses_unless_the_owner_says_so(tmp_path):
    path = saved(tmp_path, "cv.pdf", pdf_with("I work at Brackwater Clinic."))
    (memory,), _ = read(path)
    assert said([memory]) == [("other", "I work at Brackwater Clinic.")]
    assert (memory["title"], memory["created_at"][:10]) == ("My CV", "2019-02-03")
    assert said(read(path, role="user")[0])[0][0] == "user"


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_table_may_have_any_delimiter_title_rows_empty_rows_and_header_case(tmp_path, delimiter):
    header, *rows = csv.reader(io.StringIO((SAMPLES / "notes.csv").read_text("utf-8")))
    rows = [[f"{datetime.fromisoformat(r[0]):%d.%m.%Y}", *r[1:4], r[4].replace(".", ",")] for r in rows]
    text = io.StringIO()
    lines = [["Notes"], [], [f" {name.upper()}" for name in header], rows[0], [""] * 5, *rows[1:]]
    csv.writer(text, delimiter=delimiter).writerows(lines)
    assert read(saved(tmp_path, "notes.csv", text.getvalue()))[0] == read(SAMPLES / "notes.csv")[0]


def test_other_json_keeps_its_unknown_fields_and_can_be_mapped(tmp_path):
    path = saved(tmp_path, "app.json", json.dumps({"app": "x", "items": [{"Words": "Hi", "mood": 3}]}))
    assert "--field content=NAME" in only_refusal(read(path))
    (memory,), _ = read(path, fields={"content": "words"})
    assert (memory["content"], memory["metadata"]) == ("Hi", {"mood": 3})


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


def test_a_drawing_in_a_vault_is_no_note(tmp_path):
    memories, report = read(saved(tmp_path, "d.md", "---\nexcalidraw-plugin: parsed\n---\nN4KAkARALgngDgUw"))
    assert (memories, report.skipped) == ([], 1)
