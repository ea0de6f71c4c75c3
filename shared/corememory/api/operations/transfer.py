"""Importing an upload, undoing an import, and erasing the account."""

import base64
from typing import Annotated

from pydantic import AfterValidator, Field, StrictBool

from corememory.access.caller import Call
from corememory.api.table import NoArguments, operation
from corememory.base.errors import InvalidInput
from corememory.base.shapes import Input, Limit, Shape, not_blank
from corememory.base.times import Time
from corememory.memories.memory import Id
from corememory.storage.jobs import Job
from corememory.storage.paging import Cursor
from corememory.transfer import erase
from corememory.transfer.importing import history
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.report import Report
from corememory.transfer.importing.undoing import Undone, undo
from corememory.transfer.uploads import receiving


class NewUpload(Input):
    name: Annotated[str, Field(max_length=255), AfterValidator(not_blank)] = Field(
        description="The file's name, whose ending helps to tell its format."
    )
    size: Annotated[int, Field(ge=1, strict=True)] = Field(description="In bytes; at most 30 MB.")


class UploadId(Input):
    id: Id


class UploadPart(UploadId):
    offset: Annotated[int, Field(ge=0, strict=True)]
    data: str = Field(description="The next `part_bytes` bytes of the file, or all that are left, in base64.")


class UploadImport(UploadId):
    dry_run: StrictBool = False
    options: ImportOptions | None = Field(None, description="If left out, those of the last call.")


class UploadResult(Shape):
    upload: receiving.Upload | None


class ReportResult(Shape):
    report: Report


class ImportsQuery(Input):
    limit: Limit = 20
    cursor: Cursor | None = None


class Imports(Shape):
    imports: list[history.Import]
    next_cursor: str | None


class Confirmation(Input):
    confirm: str = Field(description="The user's id.")

    def check(self, call: Call) -> None:
        if self.confirm != call.space.uid:
            raise InvalidInput.at("confirm", "must be the id of the user")


class Erasing(Shape):
    job: Job


class Erasure(Erasing):
    erased_at: Time
    deleted: int = Field(description="How many documents have been deleted so far.")
    reopen_at: Time = Field(description="From when `reopen_account` works.")


class ErasureResult(Shape):
    erasure: Erasure | None


@operation("Start an upload", "write", audience="owner")
def start_upload(call: Call, args: NewUpload) -> UploadResult:
    """Begin sending a file to import. It replaces any earlier upload, and is kept for a day at most."""
    return UploadResult(upload=receiving.start_upload(call.space, args.name, args.size))


@operation("Send part of an upload", "write", audience="owner")
def upload_part(call: Call, args: UploadPart) -> UploadResult:
    """Send the part of the file that starts at `upload.received`. Sending a part again changes nothing."""
    try:
        data = base64.b64decode(args.data, validate=True)
    except ValueError:
        raise InvalidInput.at("data", "must be base64") from None
    return UploadResult(upload=receiving.add_part(call.space, args.id, args.offset, data))


@operation("Get the upload", "read", audience="owner")
def get_upload(call: Call, args: NoArguments) -> UploadResult:
    """The upload that is under way, if there is one, so that it can be resumed."""
    return UploadResult(upload=receiving.current_upload(call.space))


@operation("Import an upload", "write", audience="owner")
def import_upload(call: Call, args: UploadImport) -> ReportResult:
    """Import the uploaded file for a few seconds. Call again with the same arguments until `report.done`."""
    return ReportResult(report=receiving.import_upload(call, args.id, args.options, dry_run=args.dry_run))


@operation("Discard an upload", "delete", audience="owner")
def discard_upload(call: Call, args: UploadId) -> UploadResult:
    """Delete the uploaded file. Memories that were already imported from it stay."""
    receiving.discard_upload(call.space, args.id)
    return UploadResult(upload=None)


@operation("List imports", "read", audience="owner")
def list_imports(call: Call, args: ImportsQuery) -> Imports:
    """The imports that created or updated memories, newest first."""
    imports, next_cursor = history.list_imports(call.space, args.limit, args.cursor)
    return Imports(imports=imports, next_cursor=next_cursor)


@operation("Undo an import", "delete", audience="owner")
def undo_import(call: Call, args: history.ImportId) -> Undone:
    """Delete the memories that an import created, and bring back the text that it replaced. What a later
    import has too is spared. Call again until `done`."""
    return undo(call, args.id, seconds=20)


@operation("Erase the account", "delete", audience="owner_or_backend", after_erasure=True, whole_account=True)
def erase_account(call: Call, args: Confirmation) -> Erasing:
    """Delete everything that is stored about the user, in every space, for good. Follow it with get_erasure
    or get_status."""
    args.check(call)
    return Erasing(job=erase.begin_erasure(call.space, call.caller.grant))


@operation("Get the erasure", "read", audience="owner_or_backend", after_erasure=True, whole_account=True)
def get_erasure(call: Call, args: NoArguments) -> ErasureResult:
    """How far the account's erasure has come, or null if it is not erased."""
    stone = erase.read_tombstone(call.space)
    if stone is None:
        return ErasureResult(erasure=None)
    progress = Erasure(
        job=stone.job, erased_at=stone.erased_at, deleted=stone.deleted, reopen_at=stone.quiet_at
    )
    return ErasureResult(erasure=progress)


@operation(
    "Reopen an erased account", "write", audience="owner_or_backend", after_erasure=True, whole_account=True
)
def reopen_account(call: Call, args: Confirmation) -> ErasureResult:
    """Let an erased user id start again, with nothing stored. It works from 15 minutes after the erasure."""
    args.check(call)
    erase.reopen(call.space)
    return ErasureResult(erasure=None)
