import base64
import json

import pytest

from corememory.base.errors import Conflict, Forbidden, InvalidInput, NotFound, TooLarge
from corememory.transfer.uploads import receiving as uploads
from corememory.upkeep.sweep import sweep


def send(user, name, data):
    upload = user.start_upload(name=name, size=len(data)).upload
    while upload.received < upload.size:
        part = base64.b64encode(data[upload.received :][: upload.part_bytes]).decode()
        upload = user.upload_part(id=upload.id, offset=upload.received, data=part).upload
    return upload.id


def left_over(world):
    return [path for path in world.documents("ada") if "upload" in path]


def test_an_upload_is_imported_over_several_requests_and_then_deleted(world, monkeypatch):
    monkeypatch.setattr(uploads, "WRITE_SECONDS", 0)
    lines = [json.dumps({"content": f"Note {n}"}) for n in range(260)]
    ada = world.user()
    id = send(ada, "notes.jsonl", "\n".join([*lines, " " * uploads.PART_BYTES, "{oops}\n"]).encode())
    for dry_run in (True, False):
        reports = [ada.import_upload(id=id, dry_run=dry_run).report for _ in range(3)]
        assert [(r.processed, r.done) for r in reports] == [(0, False), (250, False), (260, True)]
        assert (reports[-1].created, reports[-1].refusals[0].place) == (260, "notes.jsonl, line 262")
        assert ("notes.jsonl" in str(world.documents("ada", ["system"]))) == dry_run
    assert left_over(world) == ["system/upload"] and ada.get_upload().upload is None
    assert ada.import_upload(id=id).report.created == 260, "A last reply that was lost can be had again"
    (listed,) = ada.list_imports().imports
    assert (listed.id, listed.created, listed.refused, listed.done) == (reports[-1].import_id, 260, 1, True)
    world.clock.advance(2 * 86400)
    sweep(world.services)
    world.deliver()
    assert left_over(world) == []


def test_a_refused_file_can_be_tried_with_other_options_without_sending_it_again(sqlite_world):
    ada = sqlite_world.user()
    id = send(ada, "n.csv", b"text;date\nOne;01/02/2024\n")
    assert "--dates" in ada.import_upload(id=id).report.refusals[0].cause
    assert ada.import_upload(id=id, options={"dates": "day-first"}).report.created == 1


def test_parts_must_fit_and_may_be_repeated(sqlite_world):
    ada = sqlite_world.user()
    with pytest.raises(TooLarge, match="30 MB"):
        ada.start_upload(name="a.zip", size=uploads.MAX_BYTES + 1)
    id = ada.start_upload(name="a.txt", size=3).upload.id
    with pytest.raises(Conflict, match="0 of 3 bytes"):
        ada.import_upload(id=id)
    for offset, data, field in [(1, "YWJj", "offset"), (0, "YQ==", "data"), (0, "é", "data")]:
        with pytest.raises(InvalidInput, match=field):
            ada.upload_part(id=id, offset=offset, data=data)
    for _ in range(2):
        ada.upload_part(id=id, offset=0, data="YWJj")
    assert ada.get_upload().upload.received == 3
    with pytest.raises(NotFound):
        sqlite_world.user("bo").import_upload(id=id)
    with pytest.raises(Forbidden):
        sqlite_world.user(client="helper").import_upload(id=id)


def test_an_abandoned_upload_goes_with_the_next_or_after_a_day(sqlite_world):
    first = send(sqlite_world.user(), "a.txt", b"One")
    send(sqlite_world.user(), "b.txt", b"Two")
    assert len(left_over(sqlite_world)) == 2 and first not in str(left_over(sqlite_world))
    sqlite_world.clock.advance(25 * 3600)
    sweep(sqlite_world.services)
    sqlite_world.deliver()
    assert left_over(sqlite_world) == []
