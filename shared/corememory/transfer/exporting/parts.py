"""The files of an export, and the shape of a row in each."""

from typing import Annotated, Final, Literal, Self

import orjson
from pydantic import Field, model_validator

from corememory.base.errors import CoreMemoryError, InvalidInput
from corememory.base.shapes import Shape, fault
from corememory.base.times import Time
from corememory.edits.owner_edits import Analysis, OwnerEdits
from corememory.extraction.reading import Reading
from corememory.memories.episodes.ledger import Ledger
from corememory.memories.episodes.summaries import Compaction
from corememory.memories.links import Link
from corememory.memories.memory import Draft, Id, Source
from corememory.memories.replaced import Replaced
from corememory.overview.prose import Prose
from corememory.profile.explicit import CLEARED
from corememory.profile.namespaces import OVERVIEW, namespace_named
from corememory.search.labels import LabelDraft
from corememory.storage.user_store import DEFAULT_SPACE, SPACES
from corememory.templates.archive import TemplateArchive
from corememory.transfer.importing.history import ImportRow
from corememory.transfer.importing.holdings import Holding
from corememory.transfer.importing.ledger import Line

MANIFEST = "manifest.json"
KIND: Final = "corememory-export"
VERSION = 1

Hash = Annotated[str, Field(pattern=r"^[0-9a-f]{24}$")]


def folder_of(space: str) -> str:
    """Where a space's files lie in the export."""
    return "" if space == DEFAULT_SPACE else f"{SPACES}/{space}/"


class Checksum(Shape):
    sha256: str
    bytes: int


class Manifest(Shape):
    kind: Literal["corememory-export"]
    version: int
    exported_at: Time
    counts: dict[str, int]
    files: dict[str, Checksum]


class OwnerEditsRow(OwnerEdits):
    @model_validator(mode="after")
    def _values_fit_their_fields(self) -> Self:
        for number, value in enumerate(self.explicit):
            try:
                namespace = namespace_named(value.namespace)
                fits = value.path.startswith("/") and namespace.holds(value.path, value.value)
            except InvalidInput:
                fits = False
            if not fits and (value.namespace, value.path) != (OVERVIEW.name, CLEARED):
                raise fault(f"explicit.{number}", "is not a value that the profile can hold")
        return self


class MemoryRow(Draft):
    id: Id
    created_at: Time
    source: Source


class EpisodeRow(Ledger):
    id: Id

    @model_validator(mode="after")
    def _readable(self) -> Self:
        self.messages()
        return self


class ReadingRow(Reading):
    id: Id


class SummaryRow(Compaction):
    id: Id
    inputs: dict[Id, str]
    """The `text_hash` of each turn, since a summary must not outlive one."""


class AnalysisRow(Analysis):
    id: Id


class LedgerRow(Shape):
    key: Hash
    source: Hash
    written: Hash
    sensitive: bool
    origin: Annotated[str, Field(pattern=r"^[0-9a-f]*$")] = ""


class HoldingRow(Holding):
    id: Id


class ReplacedRow(Replaced):
    memory_id: Id
    hangs_on: Id

    @model_validator(mode="after")
    def _readable(self) -> Self:
        try:
            self.draft()
            if line := orjson.loads(self.line):
                Line(*line)
        except (CoreMemoryError, TypeError):
            raise fault("document", "is not a memory") from None
        return self


PARTS: dict[str, type[Shape]] = {
    # In the order of restoring: rejections before the memories that they bear on, and the ledger last,
    # since it would make the memories that are not yet restored look deleted.
    "host.json": OwnerEditsRow,
    "templates.json": TemplateArchive,
    "labels.jsonl": LabelDraft,
    "analyses.jsonl": AnalysisRow,
    "imports.jsonl": ImportRow,
    "memories.jsonl": MemoryRow,
    "import_holdings.jsonl": HoldingRow,
    "replaced.jsonl": ReplacedRow,
    "links.jsonl": Link,
    "episodes.jsonl": EpisodeRow,
    "readings.jsonl": ReadingRow,
    "summaries.jsonl": SummaryRow,
    "prose.json": Prose,
    "import_ledger.jsonl": LedgerRow,
}
