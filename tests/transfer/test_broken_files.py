import json
import random

import pytest

from benchmarks.awkward.files import zipped
from tests.support.import_files import SAMPLES, only_refusal, pdf_with, read, saved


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
