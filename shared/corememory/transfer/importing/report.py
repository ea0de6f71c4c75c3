"""What an import did, or would do."""

from typing import Any, Literal

from pydantic import Field

from corememory.base.shapes import Shape
from corememory.base.text import whole_characters
from corememory.transfer.importing.estimate import Workload

MAX_LISTED = 100
MAX_REFUSALS = 100_000
"""Further ones are only counted."""
KNOWN = "imported before"
DELETED = "deleted here since it was imported"
TAKEN = "id: a memory with other content has this id. --force replaces it."
BESIDE = (
    "Another file of the same name has been imported, so both are kept. "
    "If this one is its newer version, import it with --update instead."
)
JOINED = "Some notes that were imported in pieces are now one memory each. Undo brings the pieces back."
LEFT_OVER = (
    "An earlier import made the memory {id} of what is now skipped as {reason}. It is not deleted for you."
)
REPLACED = "Some records replace the text of memories that were imported before. Undo brings that text back."


class Skip(Shape):
    reason: str
    count: int


class Refusal(Shape):
    place: str = Field(description="The file, and the line or item in it.")
    cause: str


class Report(Shape):
    import_id: str | None = Field(
        None, description="What `undo_import` takes. Null if there is nothing to undo."
    )
    dry_run: bool = False
    done: bool = False
    formats: list[str] = []
    total: int = Field(0, description="How many records were read and found valid.")
    processed: int = 0
    created: int = 0
    updated: int = 0
    deleted: int = Field(0, description="By a backfill, since the app no longer has their documents.")
    skipped: int = 0
    refused: int = 0
    undated: int = Field(
        0, description="How many records have no date, and so take the time of their file or of the import."
    )
    skips: list[Skip] = []
    refusals: list[Refusal] = Field([], description=f"Over HTTP, the first {MAX_LISTED}.")
    notices: list[str] = []
    restored: list[str] = Field(
        [], description="What an export brings back beside memories, such as `profile` and `templates`."
    )
    model_calls: int = Field(0, description="About how many calls a model needs to read what is new.")
    workload: Workload = Field(default_factory=Workload)

    def wrote(self, how: Literal["created", "updated"], unread: dict[str, Any] | None) -> None:
        """`unread` is the memory's document, if a model has yet to read it."""
        setattr(self, how, self[how] + 1)
        if unread:
            self.workload.add(unread)
            self.model_calls = self.workload.calls()

    def skip(self, reason: str, count: int = 1) -> None:
        if not count:
            return
        self.skipped += count
        if known := next((skip for skip in self.skips if skip.reason == reason), None):
            known.count += count
        else:
            self.skips.append(Skip(reason=reason, count=count))

    def refuse(self, place: str, cause: str) -> None:
        self.refused += 1
        if len(self.refusals) < MAX_REFUSALS:
            self.refusals.append(Refusal(place=_whole(place), cause=_whole(cause)))

    def notice(self, text: str) -> None:
        if len(self.notices) < MAX_LISTED and _whole(text) not in self.notices:
            self.notices.append(_whole(text))

    def add(self, other: "Report") -> None:
        """Take in the report of one more file."""
        self.formats = sorted({*self.formats, *other.formats})
        self.total += other.total
        self.undated += other.undated
        self.refused += other.refused
        self.refusals += other.refusals[: MAX_REFUSALS - len(self.refusals)]
        for skip in other.skips:
            self.skip(skip.reason, skip.count)
        for text in other.notices:
            self.notice(text)


def _whole(text: str) -> str:
    return whole_characters(text[:1000])
