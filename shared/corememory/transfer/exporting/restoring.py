"""Restoring an export's rows. What the account already has wins, so restoring twice changes nothing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from corememory.access.caller import Call
from corememory.access.erased import commit_unless_erased
from corememory.base.errors import Conflict, CoreMemoryError, InvalidInput, NotFound, TooLarge, Unavailable
from corememory.base.merge_patch import difference
from corememory.base.shapes import FORMAT
from corememory.base.text import stable_hash
from corememory.base.times import parse_time
from corememory.edits.owner_edits import OwnerEdits, change_owner_edits, read_owner_edits
from corememory.extraction.reading import Reading
from corememory.memories.memory import Draft, Memory, Source
from corememory.memories.queries import load_memories
from corememory.memories.replaced import Replaced
from corememory.memories.writing import commit_marked, create_memories, update_memory
from corememory.ports.store import Write, put
from corememory.search.labels import LabelDraft, save_label, saved_labels
from corememory.storage.folding import ask_for_fold
from corememory.storage.markers import mark
from corememory.templates.archive import missing_templates, restore_templates
from corememory.transfer.exporting.merging import merge_owner_edits
from corememory.transfer.exporting.parts import PARTS
from corememory.transfer.importing.ledger import RESTORED, Line, key_of, pages
from corememory.transfer.importing.pieces import Kept
from corememory.transfer.importing.report import DELETED, Report
from corememory.upkeep.fold.run import fold_now
from corememory.upkeep.jobs.book import JobBook, edit_book
from corememory.upkeep.rebuild.storing import commit_readings

Data = dict[str, Any]
_REPORTED = ("host", "templates", "labels", "analyses", "links")


class Restorer:
    def __init__(self, call: Call, ledger: Mapping[str, Line], report: Report, *, force: bool) -> None:
        self._call, self._space, self._ledger = call, call.space, ledger
        self._report, self._force = report, force
        self._steps: dict[str, Callable[[str, list[Data]], None]] = {
            "host": self._host,
            "templates": self._templates,
            "labels": self._labels,
            "replaced": self._replaced,
            "links": self._links,
            "readings": self._readings,
            "summaries": self._summaries,
            "prose": self._prose,
            "import_ledger": self._import_ledger,
        }

    def write(self, records: Sequence[Kept]) -> None:
        for part, group in groupby(records, lambda record: record.part):
            kept, name = list(group), part.partition(".")[0]
            if name == "memories":
                self._memories(kept)
            elif not self._report.dry_run or name in _REPORTED:
                rows = [PARTS[part].model_validate(record.data).stored() for record in kept]
                try:
                    self._steps.get(name, self._plain)(name, rows)
                except (InvalidInput, TooLarge) as error:
                    self._report.refuse(part, error.message)

    def _restores(self, name: str, anything: object) -> bool:
        """Report that a part has something to restore. Returns whether to write it."""
        if anything and name in _REPORTED and name not in self._report.restored:
            self._report.restored.append(name)
        return bool(anything) and not self._report.dry_run

    def _memories(self, kept: list[Kept]) -> None:
        report = self._report
        here = {m.id: m for m in load_memories(self._call, [record.data["id"] for record in kept])}
        new: dict[str, list[tuple[Kept, Draft]]] = {}
        for record in kept:
            draft = Draft.parse({name: value for name, value in record.data.items() if name != "source"})
            if draft.expires and draft.expires <= self._space.now():
                report.skip("expired")
            elif memory := here.get(record.data["id"]):
                self._compare(record.place, draft, memory)
            elif key_of(record.data["id"]) in self._ledger and not self._force:
                report.skip(DELETED)
            elif report.dry_run:
                report.wrote("created", None if record.read else draft.document())
            else:
                source = Source.model_validate(record.data["source"]).model_dump_json()
                new.setdefault(source, []).append((record, draft))
        self._add_lines(self._unlisted(here))
        for source, drafts in new.items():
            results = create_memories(
                self._call,
                [draft for _, draft in drafts],
                Source.model_validate_json(source),
                alongside=lambda made: pages(self._space, self._unlisted(str(draft.id) for draft in made)),
            )
            for (record, draft), result in zip(drafts, results, strict=True):
                if isinstance(result, Unavailable):
                    raise result
                if isinstance(result, CoreMemoryError):
                    report.refuse(record.place, result.message)
                else:
                    report.wrote("created", None if record.read else draft.document())

    def _unlisted(self, memory_ids: Iterable[str]) -> dict[str, Line]:
        return {key: RESTORED for key in map(key_of, memory_ids) if key not in self._ledger}

    def _compare(self, place: str, draft: Draft, memory: Memory) -> None:
        wanted = draft.document() | ({"sensitivity": "sensitive"} if memory.sensitive else {})
        patch = difference(memory.document(), wanted)
        if not self._force:
            patch = {name: value for name, value in patch.items() if name == "sensitivity"}
        if not patch:
            self._report.skip("here already" if memory.document() == wanted else "here already, and edited")
            return
        try:
            if not self._report.dry_run:
                update_memory(self._call, memory.id, patch)
            self._report.wrote("updated", wanted)
        except (Conflict, InvalidInput, NotFound) as error:
            self._report.refuse(place, error.message)

    def _host(self, _: str, rows: list[Data]) -> None:
        for row in rows:
            merge = partial(merge_owner_edits, exported=OwnerEdits.model_validate(row), force=self._force)
            dry = self._report.dry_run
            parts = merge(read_owner_edits(self._space)) if dry else change_owner_edits(self._space, merge)
            self._report.restored += [part for part in parts if part not in self._report.restored]
            if parts and not dry:
                ask_for_fold(self._space)

    def _templates(self, _: str, rows: list[Data]) -> None:
        for row in rows:
            self._restores("templates", missing_templates(self._space, row))
            if not self._report.dry_run:
                restore_templates(self._space, row)

    def _labels(self, _: str, rows: list[Data]) -> None:
        here = {label.name for label in saved_labels(self._call)}
        for label in map(LabelDraft.parse, rows):
            if self._restores("labels", label.name not in here):
                save_label(self._call, label)

    def _plain(self, collection: str, rows: list[Data]) -> None:
        documents = {
            row["id"]: row if collection in ("analyses", "imports") else _without(row, "id") for row in rows
        }
        if self._restores(collection, writes := self._missing(collection, documents)):
            commit_unless_erased(self._space, *writes)

    def _replaced(self, _: str, rows: list[Data]) -> None:
        """Only for a memory that stands as one of its imports left it, since an edit forgets the rest."""
        versions = [Replaced.model_validate(row) for row in rows]
        memories = load_memories(self._call, list({version.hangs_on for version in versions}))
        left = {(version.hangs_on, version.left) for version in versions}
        standing = {memory.id for memory in memories if (memory.id, stable_hash(memory.content)) in left}
        if writes := [version.put(self._space) for version in versions if version.hangs_on in standing]:
            commit_unless_erased(self._space, *writes)

    def _links(self, _: str, rows: list[Data]) -> None:
        members = list({id for row in rows for id in row["memory_ids"]})
        here = {memory.id for memory in load_memories(self._call, members)}
        whole = {row["id"]: _without(row, "id") for row in rows if here.issuperset(row["memory_ids"])}
        if self._restores("links", writes := self._missing("links", whole)):
            commit_marked(self._space, "link", list(whole), writes)

    def _readings(self, _: str, rows: list[Data]) -> None:
        inputs = {row["id"]: Reading.model_validate(row).inputs(row["id"]) for row in rows}

        def build(valid: set[str]) -> list[Write]:
            whole = {row["id"]: _without(row, "id") for row in rows if valid.issuperset(inputs[row["id"]])}
            writes = self._missing("readings", whole)
            return writes and [*writes, *mark(self._space, "reading", sorted(whole))]

        self._commit_made_from({id: hash for each in inputs.values() for id, hash in each.items()}, build)

    def _summaries(self, _: str, rows: list[Data]) -> None:
        def build(valid: set[str]) -> list[Write]:
            whole = [row for row in rows if row["inputs"] and valid.issuperset(row["inputs"])]
            return self._missing("summaries", {row["id"]: _without(row, "id", "inputs") for row in whole})

        self._commit_made_from({id: hash for row in rows for id, hash in row["inputs"].items()}, build)

    def _prose(self, _: str, rows: list[Data]) -> None:
        prose = rows[-1]

        def build(valid: set[str]) -> list[Write]:
            writes = self._missing("system", {"prose": prose}) if valid.issuperset(prose["inputs"]) else []
            return writes and [*writes, *mark(self._space, "prose")]

        def spare_the_rebuild(book: JobBook) -> None:
            """It would only pay for the same prose again."""
            book.last_rebuild = book.last_rebuild or parse_time(prose["generated_at"])
            for job in book.unfinished:
                job.type = "extract" if job.patient else job.type

        self._commit_made_from(prose["inputs"], build)
        fold_now(self._space)
        stored = self._space.store.get(self._space.path("system", "prose"))
        if self._space.services.model and stored and stored.data == prose:
            edit_book(self._space, spare_the_rebuild, mark(self._space, "host"))

    def _import_ledger(self, _: str, rows: list[Data]) -> None:
        lines = {
            row["key"]: Line(row["source"], row["written"], row["sensitive"], "", row["origin"])
            for row in rows
        }
        self._add_lines({key: v for key, v in lines.items() if self._ledger.get(key, RESTORED).restored})

    def _add_lines(self, lines: Mapping[str, Line]) -> None:
        if lines and not self._report.dry_run:
            commit_unless_erased(self._space, *pages(self._space, lines))

    def _commit_made_from(self, inputs: dict[str, str], build: Callable[[set[str]], list[Write]]) -> None:
        """A model's output is checked against index entries, so its inputs are folded first."""
        fold_now(self._space, list(inputs), seconds=0)
        if commit_readings(self._space, inputs, build):
            ask_for_fold(self._space)

    def _missing(self, collection: str, documents: Mapping[str, Data]) -> list[Write]:
        paths = self._space.paths(collection, documents)
        found = self._space.store.get_many(paths, ())
        rows = zip(paths, documents.values(), found, strict=True)
        return [put(path, data | {"format": FORMAT}) for path, data, doc in rows if doc is None]


def _without(row: Data, *names: str) -> Data:
    return {name: value for name, value in row.items() if name not in names}
