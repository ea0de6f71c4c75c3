"""Writing a user's export: all that is true of them, and what a model was paid to read. No credentials."""

import hashlib
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

import orjson

from corememory.access.caller import Call
from corememory.access.erased import refuse_if_erased
from corememory.access.tombstone import is_being_deleted
from corememory.base.errors import CoreMemoryError
from corememory.edits.owner_edits import read_owner_edits
from corememory.extraction.reading import Reading
from corememory.memories.links import link_from
from corememory.memories.memory import memory_from
from corememory.memories.queries import entries_with
from corememory.ports.store import Doc, Query, scan
from corememory.search.labels import saved_labels
from corememory.storage.user_store import UserStore
from corememory.templates.archive import export_templates
from corememory.transfer.exporting import readable
from corememory.transfer.exporting.parts import KIND, MANIFEST, VERSION, Checksum, Manifest, folder_of
from corememory.transfer.importing.ledger import read_ledger
from corememory.upkeep.fold.run import freshen

Data = dict[str, Any]


def write_export(space: UserStore, target: IO[bytes]) -> Manifest:
    """Write the zip of every space. The same data gives the same files, but for the time in the manifest."""
    refuse_if_erased(space)
    manifest = Manifest(kind=KIND, version=VERSION, exported_at=space.now(), counts={}, files={})
    with zipfile.ZipFile(target, "w") as zipped:
        for each in space.all_spaces():
            if not is_being_deleted(each):
                freshen(each)
                _Export(each, zipped, manifest).write()
        text = orjson.dumps(manifest.wire(), option=orjson.OPT_INDENT_2)
        zipped.writestr(_member(MANIFEST, manifest), text)
    return manifest


class _Export:
    """The files of one space."""

    def __init__(self, space: UserStore, zipped: zipfile.ZipFile, manifest: Manifest) -> None:
        self._space, self._zipped, self._manifest = space, zipped, manifest
        self._text_hashes: dict[str, str] = {}
        self._malformed: list[Data] = []

    def write(self) -> None:
        space = self._space
        self._object("host.json", read_owner_edits(space).wire())
        self._object("templates.json", export_templates(space))
        self._memories()
        self._lines("labels.jsonl", (label.wire() for label in saved_labels(Call(space))))
        self._lines("links.jsonl", self._links())
        for collection in ("analyses", "imports", "import_holdings", "episodes"):
            self._lines(f"{collection}.jsonl", map(_row, self._all(collection)))
        versions = (doc.data for doc in self._all("replaced") if doc.data["hangs_on"] in self._text_hashes)
        self._lines("replaced.jsonl", versions)
        readings = (
            doc
            for doc in self._all("readings")
            if self._stand(Reading.model_validate(doc.data).inputs(doc.id))
        )
        self._lines("readings.jsonl", map(_row, readings))
        self._lines("summaries.jsonl", self._summaries())
        if (prose := space.store.get(space.path("system", "prose"))) and self._stand(prose.data["inputs"]):
            self._object("prose.json", prose.data)
        self._lines("import_ledger.jsonl", self._ledger())
        if self._malformed:
            self._lines("malformed.jsonl", self._malformed)

    def _memories(self) -> None:
        # A zip takes one file at a time, and reading each memory twice would double the cost on Firestore.
        with tempfile.TemporaryFile() as rows:
            for doc in self._all("memories"):
                try:
                    memory = memory_from(doc)
                except CoreMemoryError:
                    self._malformed.append({"collection": "memories", "id": doc.id, "data": doc.data})
                    continue
                if memory.expires is None or memory.expires > self._space.now():
                    self._text_hashes[memory.id] = memory.text_hash
                    source = memory.source.model_dump(exclude_none=True)
                    rows.write(_line({"id": memory.id, **memory.document(), "source": source}))
                    self._file(readable.file_name(memory), [readable.markdown(memory).encode()])
            rows.seek(0)
            self._count("memories", self._file("memories.jsonl", rows))

    def _links(self) -> Iterator[Data]:
        for doc in self._all("links"):
            try:
                link = link_from(doc)
            except CoreMemoryError:
                self._malformed.append({"collection": "links", "id": doc.id, "data": doc.data})
                continue
            if all(id in self._text_hashes for id in link.memory_ids):
                yield link.wire()

    def _summaries(self) -> Iterator[Data]:
        for doc in self._all("summaries"):
            turns = scan(self._space.store, entries_with(Call(self._space), doc.id, ["text_hash"]))
            inputs = {turn.id: turn.data["text_hash"] for turn in turns}
            if inputs and self._stand(inputs):
                yield _row(doc) | {"inputs": inputs}

    def _ledger(self) -> Iterator[Data]:
        for key, line in sorted(read_ledger(self._space).items()):
            if not line.restored:
                yield {
                    "key": key,
                    "source": line.source,
                    "written": line.written,
                    "sensitive": line.sensitive,
                    "origin": line.origin,
                }

    def _stand(self, inputs: Mapping[str, str]) -> bool:
        """What a model made of a memory that has just gone or changed may still be waiting for the fold."""
        return all(self._text_hashes.get(id) == text_hash for id, text_hash in inputs.items())

    def _all(self, collection: str) -> Iterator[Doc]:
        return scan(self._space.store, Query(self._space.path(collection)), 200)

    def _object(self, name: str, data: Data) -> None:
        self._file(name, [orjson.dumps(data, option=orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS) + b"\n"])

    def _lines(self, name: str, rows: Iterable[Data]) -> None:
        self._count(name.removesuffix(".jsonl"), self._file(name, map(_line, rows)))

    def _count(self, name: str, rows: int) -> None:
        self._manifest.counts[name] = self._manifest.counts.get(name, 0) + rows

    def _file(self, name: str, blocks: Iterable[bytes]) -> int:
        member = _member(folder_of(self._space.name) + name, self._manifest)
        checksum, size, count = hashlib.sha256(), 0, 0
        with self._zipped.open(member, "w", force_zip64=name == "memories.jsonl") as stream:
            for block in blocks:
                checksum.update(block)
                size += stream.write(block)
                count += 1
        self._manifest.files[member.filename] = Checksum(sha256=checksum.hexdigest(), bytes=size)
        return count


def _member(name: str, manifest: Manifest) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name, manifest.exported_at.timetuple()[:6])
    member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o600 << 16
    return member


def _row(doc: Doc) -> Data:
    return doc.data | {"id": doc.id}


def _line(row: Data) -> bytes:
    return orjson.dumps(row, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)
