import pytest

from tests.support.import_files import SAMPLES, only_refusal, read, saved

TEXT_SAMPLES = [
    "notes.csv", "memories.jsonl", "mcp.jsonl", "chatgpt.json", "claude.json", "mem0.json", "vault/Rowing.md",
    "note.txt", "inbox.mbox", "reply.eml", "calendar.ics",
]  # fmt: skip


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
