"""Importing a file that arrives over HTTP, in requests that are each short and may each be repeated.

The file comes in parts. One request reads it and stores its records in batches, and further requests write
those for a few seconds each. A user has one upload at a time.
"""

import io
import time
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from pydantic import Field

from corememory.access.caller import Call
from corememory.access.erased import commit_unless_erased
from corememory.base.errors import Conflict, InvalidInput, NotFound, TooLarge
from corememory.base.shapes import Row, Shape
from corememory.base.text import new_id, stable_hash
from corememory.base.times import Time
from corememory.ports.store import StaleWrite, Write, delete, put
from corememory.storage.user_store import UserStore
from corememory.transfer.formats.items import Unreadable
from corememory.transfer.formats.limits import MB
from corememory.transfer.importing.history import id_for
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.report import MAX_LISTED, Report
from corememory.transfer.importing.sources import File
from corememory.transfer.importing.staging import records_in, staged
from corememory.transfer.importing.writing import Importer
from corememory.transfer.uploads.blobs import DOCUMENT_BYTES, blob_writes, drop_blobs, read_blob

MAX_BYTES = 30 * MB
MAX_UNPACKED = 200 * MB
PART_BYTES = 4 * DOCUMENT_BYTES
KEPT_FOR = timedelta(days=1)
READ_SECONDS = 35
WRITE_SECONDS = 3
"""With the work around them, both stay under the 60 s after which Firebase Hosting ends a request."""
_WITHDRAWN = "It named someone who has since been forgotten, and was discarded. Send it again to import it."


class Upload(Shape):
    id: str
    name: str
    size: int
    received: int = 0
    part_bytes: int = PART_BYTES
    options: ImportOptions | None = Field(None, description="Those of the last `import_upload`.")


class _Staged(Shape):
    options: str
    """A hash of those that the file was read with."""
    fingerprint: str
    batches: int
    report: Report


class _Run(Shape):
    import_id: str
    report: Report
    batch: int = 0


class _State(Row):
    upload: Upload
    sweep_at: Time
    staged: _Staged | None = None
    run: _Run | None = None
    begun: bool = False
    """Some of it may have been written."""
    ended: Report | None = None
    """The file is gone. This stays to tell how it ended to whoever asks again, and holds none of its text."""


def start_upload(space: UserStore, name: str, size: int) -> Upload:
    if size > MAX_BYTES:
        raise TooLarge(
            f"size: an upload holds at most {MAX_BYTES // MB} MB. Zip it, or use `corememory import`."
        )
    upload = Upload(id=new_id(), name=name.replace("\\", "/").rpartition("/")[2], size=size)
    state = _State(upload=upload, sweep_at=space.now() + KEPT_FOR)
    commit_unless_erased(space, replace(put(_path(space), state.stored()), forgets=True))
    drop_blobs(space, keep=upload.id)
    return upload


def current_upload(space: UserStore) -> Upload | None:
    doc = space.store.get(_path(space), ["upload", "ended"])
    return Upload.model_validate(doc.data["upload"]) if doc and not doc.data.get("ended") else None


def add_part(space: UserStore, id: str, offset: int, data: bytes) -> Upload:
    state, version = _load(space, id)
    upload = state.upload
    if offset > upload.received or offset % PART_BYTES or offset >= upload.size:
        raise InvalidInput.at("offset", f"must be {upload.received}, the number of bytes received")
    if len(data) != (wanted := min(PART_BYTES, upload.size - offset)):
        raise InvalidInput.at("data", f"must hold the next {wanted} bytes of the file, and holds {len(data)}")
    if offset == upload.received:
        upload.received += len(data)
        _save(space, state, version, *blob_writes(space, f"{id}-file-{offset}", data))
    return upload


def import_upload(call: Call, id: str, given: ImportOptions | None, *, dry_run: bool) -> Report:
    """Do the next few seconds of the import, and report on all of it so far."""
    space, deadline = call.space, time.monotonic() + WRITE_SECONDS
    state, version = _load(space, id)
    if state.ended:
        drop_blobs(space)
        return state.ended
    if state.upload.received < state.upload.size:
        raise Conflict(
            f"Only {state.upload.received} of {state.upload.size} bytes have arrived. Send the rest."
        )
    options = state.upload.options = _options(state, given)
    state.begun |= not dry_run
    if state.staged is None or state.staged.options != stable_hash(options.wire()):
        state.staged, state.run = _stage(call, state.upload, options), None
    if state.run is None or state.run.report.dry_run != dry_run:
        report = state.staged.report.model_copy(update={"dry_run": dry_run}, deep=True)
        state.run = _Run(import_id=id_for(space, state.staged.fingerprint), report=report)
        version = _save(space, state, version)
        if state.staged.batches and time.monotonic() > deadline:
            return report
    run, held = state.run, _batch_name(id, state.staged, "held")
    importer = Importer(
        call,
        run.import_id,
        run.report,
        options,
        name=state.upload.name,
        held=lambda: read_blob(space, held).decode().split(),
    )
    while run.batch < state.staged.batches:
        importer.write(
            records_in(zlib.decompress(read_blob(space, _batch_name(id, state.staged, run.batch))))
        )
        run.batch += 1
        del run.report.refusals[MAX_LISTED:]
        version = _save(space, state, version)
        if run.batch < state.staged.batches and time.monotonic() > deadline:
            return run.report
    importer.finish()
    # A file that was refused whole is kept, so that it can be tried with other options.
    if not dry_run and (run.report.total or not run.report.refused):
        _end(space, id, run.report.model_copy(update={"refusals": [], "notices": []}))
    return run.report


def waiting_texts(space: UserStore) -> Iterator[str]:
    """The waiting upload's name, the records that were read from it, and its bytes as text."""
    if (doc := space.store.get(_path(space))) is None or doc.data.get("ended"):
        return
    state = _State.model_validate(doc.data)
    yield state.upload.name
    if staged := state.staged:
        for name in (_batch_name(state.upload.id, staged, number) for number in range(staged.batches)):
            yield zlib.decompress(read_blob(space, name)).decode().replace("\\n", " ")
    data = _received_bytes(space, state.upload)
    for at in range(0, len(data), MB):
        yield data[at : at + MB + 1000].decode(errors="ignore").replace("\0", "").replace("\\n", " ")


def _received_bytes(space: UserStore, upload: Upload) -> bytes:
    return b"".join(
        read_blob(space, f"{upload.id}-file-{at}") for at in range(0, upload.received, PART_BYTES)
    )


def discard_upload(space: UserStore, id: str) -> None:
    _load(space, id)
    drop_blobs(space)
    space.commit(replace(delete(_path(space)), forgets=True))


def withdraw_upload(space: UserStore, id: str) -> None:
    """For a file that names someone who is being forgotten."""
    report = Report(done=True)
    report.refuse("The upload", _WITHDRAWN)
    _end(space, id, report)


def _end(space: UserStore, id: str, report: Report) -> None:
    state, version = _load(space, id)
    upload = Upload(id=id, name="", size=state.upload.size, received=state.upload.size)
    husk = _State(upload=upload, sweep_at=state.sweep_at, ended=report)
    _save(space, husk, version, forgets=True)
    drop_blobs(space)


def drop_stale_upload(space: UserStore) -> None:
    """For the sweep."""
    doc = space.store.get(_path(space))
    if doc and (state := _State.model_validate(doc.data)).sweep_at <= space.now():
        discard_upload(space, state.upload.id)


def _options(state: _State, given: ImportOptions | None) -> ImportOptions:
    """Left out, they are those of the last call. Once writing has begun, that holds for each one of them."""
    kept = state.upload.options or ImportOptions()
    if given is None or not state.begun:
        return given or kept
    options = kept.model_copy(update={name: getattr(given, name) for name in given.model_fields_set})
    if kept.sensitive and not options.sensitive:
        raise Conflict(
            "Part of this file was imported as sensitive, so the rest must be too. To change that, undo the "
            "import and send the file again."
        )
    return options


def _stage(call: Call, upload: Upload, options: ImportOptions) -> _Staged:
    space, deadline = call.space, time.monotonic() + READ_SECONDS

    def give_up_if_late() -> None:
        if time.monotonic() > deadline:
            raise Unreadable("It takes too long to read in one request. Use `corememory import`.")

    data = _received_bytes(space, upload)
    with staged(options, call, give_up_if_late, MAX_UNPACKED) as stage:
        file = File(upload.name, upload.size, None, lambda: io.BytesIO(data), max_text=MAX_BYTES)
        stage.add_file(file, upload.name)
        del stage.report.refusals[MAX_LISTED:]
        result = _Staged(
            options=stable_hash(options.wire()),
            fingerprint=stage.fingerprint(),
            batches=0,
            report=stage.report,
        )
        held = f"{' '.join(stage.held)}\n".encode()
        commit_unless_erased(space, *blob_writes(space, _batch_name(upload.id, result, "held"), held))
        writes: list[Write] = []
        for batch in stage.batches():
            writes += blob_writes(
                space, _batch_name(upload.id, result, result.batches), zlib.compress(batch, 1)
            )
            result.batches += 1
            if sum(len(write.data["data"]) for write in writes) > PART_BYTES:
                commit_unless_erased(space, *writes)
                writes = []
        commit_unless_erased(space, *writes)
    return result


def _batch_name(id: str, staged: _Staged, number: int | str) -> str:
    return f"{id}-{staged.options}-{number}"


def _path(space: UserStore) -> str:
    return space.path("system", "upload")


def _load(space: UserStore, id: str) -> tuple[_State, int]:
    doc = space.store.get(_path(space))
    if doc is None or doc.data["upload"]["id"] != id:
        raise NotFound("No upload has that id. It may have been imported, replaced or discarded.")
    return _State.model_validate(doc.data), doc.version


def _save(space: UserStore, state: _State, version: int, *also: Write, forgets: bool = False) -> int:
    """The state is erased with the account, so its version also keeps these writes from outliving that."""
    try:
        return space.commit(replace(put(_path(space), state.stored(), version), forgets=forgets), *also)
    except StaleWrite:
        raise Conflict("Another request is working on this upload. Wait for it, then go on.") from None
