"""Zips and PDFs that unpack to far more than their size."""

import base64
import io
import struct
import tracemalloc
import zipfile

import pytest

from benchmarks.awkward.bombs import understated
from benchmarks.awkward.files import pdf, read_file, shown, zipped
from corememory.transfer.formats import pdf_reader
from corememory.transfer.formats.items import Unreadable
from corememory.transfer.formats.limits import MB
from corememory.transfer.importing import namesakes
from corememory.transfer.importing.sources import File, files_in_zip
from corememory.transfer.uploads import receiving
from tests.support.imports import memories_in, refusal_of

PACKED = [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, *PACKED])
def test_each_compression_is_read(method):
    text = " ".join(f"word{number}" for number in range(30_000))
    assert "".join(m["content"] for m in memories_in("a.zip", zipped({"a.txt": text}, method))) == text


@pytest.mark.parametrize("method", PACKED)
def test_a_member_is_not_unpacked_beyond_the_size_that_its_zip_gives(method):
    data = understated(method, 16 * MB)
    tracemalloc.start()
    try:
        cause = refusal_of("a.zip", data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "damaged" in cause and peak < 8 * MB


@pytest.mark.parametrize("method", PACKED)
def test_a_damaged_member_is_refused(method):
    data = bytearray(zipped({"a.txt": "I row on Sundays. " * 50}, method))
    data[50:54] = b"\xff\x00\xff\x00"
    assert "damaged" in refusal_of("a.zip", bytes(data))


def test_an_unknown_compression_is_named():
    data = bytearray(zipped({"a.txt": "Hello"}))
    struct.pack_into("<H", data, data.rfind(b"PK\x01\x02") + 10, 98)
    assert "compression is not supported" in refusal_of("a.zip", bytes(data))


def test_members_that_share_their_bytes_are_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a.txt", "Hello " * 1000)
        archive.filelist *= 3
    assert "damaged" in refusal_of("a.zip", data.getvalue())


def test_a_very_long_name_is_refused():
    assert "name longer than" in refusal_of("a.zip", zipped({"a/" * 3000 + "a.txt": "Hello"}))


def test_the_deadline_is_looked_at_while_a_member_is_unpacked():
    data, ticks = zipped({"a.txt": "a" * MB}), []
    file = File("a.zip", len(data), None, lambda: io.BytesIO(data), tick=lambda: ticks.append(1))
    with files_in_zip(file) as (member,), member.open() as stream:
        ticks.clear()
        stream.readline()
    assert len(ticks) >= 10


@pytest.mark.parametrize(
    ("name", "form"),
    [("a.txt", "{}"), ("a.csv", "content\n{}\n"), ("a.json", '[{{"text": "{}"}}]'), ("a.jsonl", '"{}"\n')],
)
def test_a_text_in_an_uploaded_zip_is_no_larger_than_an_upload(sqlite_world, monkeypatch, name, form):
    monkeypatch.setattr(receiving, "MAX_BYTES", MB)
    ada, data = sqlite_world.user(), zipped({name: form.format("a" * 3 * MB)})
    id = ada.start_upload(name="a.zip", size=len(data)).upload.id
    ada.upload_part(id=id, offset=0, data=base64.b64encode(data).decode())
    (refusal,) = ada.import_upload(id=id, dry_run=True).report.refusals
    assert "larger than 1 MB" in refusal.cause


def test_many_tables_of_one_name_are_not_each_compared_with_all_others(monkeypatch):
    looked_up, key_of = [], namesakes.key_of
    monkeypatch.setattr(namesakes, "key_of", lambda id: looked_up.append(id) or key_of(id))
    tables = {f"{number}/a.csv": f"id,content\n1,Note {number}\n" for number in range(100)}
    assert len(memories_in("a.zip", zipped(tables))) == 100
    assert len(looked_up) < 100 * 20


def test_pages_that_share_a_stream_count_it_each_time():
    padded = shown("Hello") + b" " * 200_000
    assert memories_in("a.pdf", pdf(padded))[0]["content"] == "Hello"
    assert "500 times its size" in refusal_of("a.pdf", pdf(padded, pages=50))


def test_a_page_is_refused_by_its_size_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(pdf_reader, "MAX_PAGE", MB)
    assert "page that unpacks to more than 1 MB" in refusal_of("a.pdf", pdf(shown("a" * MB), padding=10_000))


def test_the_deadline_ends_a_pdf_between_its_pages():
    ticks = iter(range(100))

    def tick():
        if next(ticks, None) is None:
            raise Unreadable("It takes too long.")

    assert read_file("a.pdf", pdf(shown("Hello"), pages=200), tick).refusals[0].cause == "It takes too long."
