"""The second half of an import: writing checked records, a batch at a time. Any batch may be repeated."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count, groupby, takewhile
from typing import Literal

from corememory.access.caller import Call
from corememory.access.erased import commit_unless_erased, refuse_if_being_deleted, refuse_if_erased
from corememory.base.errors import CoreMemoryError, Forbidden, Unavailable
from corememory.base.shapes import MAX_NAME
from corememory.base.text import excerpt, whole_characters
from corememory.base.times import stamp
from corememory.memories.memory import Draft, Memory, Source
from corememory.memories.queries import load_memories
from corememory.memories.replaced import Replaced
from corememory.memories.writing import Created, create_memories, delete_memories, update_memory
from corememory.ports.store import Write, delete, put
from corememory.storage.user_store import DEFAULT_SPACE
from corememory.transfer.erase import continue_erasure
from corememory.transfer.exporting.restoring import Restorer
from corememory.transfer.importing.history import HOLD_SECONDS, ImportRow, read_import
from corememory.transfer.importing.holdings import hold, let_go
from corememory.transfer.importing.ledger import Line, key_of, pages, read_ledger, released
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.pieces import Kept, Piece, part_id
from corememory.transfer.importing.report import DELETED, JOINED, KNOWN, REPLACED, TAKEN, Report
from corememory.transfer.importing.sync import Verdict, changes, is_known, judge, line_for, wording
from corememory.transfer.importing.upgrading import as_sensitive_as_before
from corememory.upkeep.jobs.run import hold_jobs

_EDITED = "changed in the file, but edited here too"


class Importer:
    """Adds what it does to `report`, which says whether this is a dry run. Each batch puts jobs on `hold`.

    A memory is committed with its line in the ledger and its count, so no crash can part them.
    """

    def __init__(
        self,
        call: Call,
        import_id: str,
        report: Report,
        options: ImportOptions,
        *,
        name: str = "",
        ledger: dict[str, Line] | None = None,
        held: Callable[[], Sequence[str]] = lambda: (),
        hold: float = HOLD_SECONDS,
    ) -> None:
        self._call, self._space, self._id, self._force = call, call.space, import_id, options.force
        self.report, self._hold, self._held, self._takes_over = report, hold, held, options.update
        refuse_if_erased(call.space)
        self._ledger = read_ledger(call.space) if ledger is None else ledger
        self._earlier = {line.source: line for line in self._ledger.values() if line.import_id != import_id}
        self._name = excerpt(whole_characters(name), MAX_NAME) or None
        self._row = row = read_import(call.space, import_id)
        # What it wrote before an interruption is skipped now, and must not be listed twice.
        self._resumed = max(row.created + row.updated - report.created - report.updated, 0) if row else 0
        self._lines: dict[str, Line | None] = {}
        self._restorers = {DEFAULT_SPACE: Restorer(call, self._ledger, report, force=options.force)}

    def write(self, records: Sequence[Piece | Kept]) -> None:
        try:
            if not self.report.dry_run:
                refuse_if_erased(self._space)
                refuse_if_being_deleted(self._space)
                hold_jobs(self._space, self._hold)
            for name, kept in groupby((r for r in records if isinstance(r, Kept)), lambda row: row.space):
                self._restore(name, list(kept))
            self._sync([record for record in records if isinstance(record, Piece)])
        except Forbidden:
            # The account was erased meanwhile, and this batch may have landed after that.
            continue_erasure(self._space)
            raise
        self.report.processed += len(records)

    def finish(self, *, release_jobs: bool = True) -> None:
        self.report.done = True
        if self.report.dry_run:
            return
        if row := self._row:
            row.done, kept = True, bool(row.created or row.updated)
            unlisted = [] if kept else [delete(self._record(row).path), *let_go(self._space, self._id)]
            commit_unless_erased(self._space, *unlisted or [self._record(row)])
            self.report.import_id = self._id if kept else None
        if release_jobs and self.report.processed:
            for space in self._space.all_spaces() if "spaces" in self.report.restored else [self._space]:
                hold_jobs(space, 0)

    def _restore(self, name: str, rows: list[Kept]) -> None:
        if name != DEFAULT_SPACE:
            call, report = self._call.in_space(name), self.report
            refuse_if_being_deleted(call.space)
            if name not in self._restorers:
                self._restorers[name] = Restorer(call, read_ledger(call.space), report, force=self._force)
            if "spaces" not in report.restored:
                report.restored.append("spaces")
            if not report.dry_run:
                hold_jobs(call.space, self._hold)
        self._restorers[name].write(rows)

    def _sync(self, pieces: list[Piece]) -> None:
        report = self.report
        pieces = [piece for piece in pieces if not self._passed_over(piece)]
        # Creating a memory reads it anyway, so only those that the ledger knows are read first.
        asked = [p.id for p in pieces if key_of(p.id) in self._ledger or (p.named and report.dry_run)]
        asked += {id for piece in pieces for id in piece.drawn_from}.difference(asked)
        memories = {memory.id: memory for memory in load_memories(self._call, asked)}
        pieces = [as_sensitive_as_before(piece, memories) for piece in pieces]
        verdicts = [self._judge(piece, memories) for piece in pieces]
        if {"create", "update", "protect"}.intersection(verdicts) and not (report.dry_run or self._row):
            # Listed before its first memory is written, so that even a crashed import can be undone.
            self._row = self._new_row()
            commit_unless_erased(
                self._space, self._record(self._row), *hold(self._space, self._id, self._held())
            )
        self._create([piece for piece, verdict in zip(pieces, verdicts, strict=True) if verdict == "create"])
        for piece, verdict in zip(pieces, verdicts, strict=True):
            if verdict != "create":
                self._settle(piece, verdict, memories.get(piece.id))
        lines, self._lines = self._lines, {}
        if report.dry_run:
            return
        if lines:
            commit_unless_erased(self._space, *pages(self._space, lines, self._id))
        elif pieces:
            refuse_if_erased(self._space)

    def _judge(self, piece: Piece, memories: Mapping[str, Memory]) -> Verdict:
        verdict = judge(piece, self._ledger.get(key_of(piece.id)), memories.get(piece.id), self._force)
        gone = any(key_of(id) in self._ledger and id not in memories for id in piece.drawn_from)
        return "deleted" if verdict == "create" and gone and not self._force else verdict

    def _passed_over(self, piece: Piece) -> bool:
        line = self._ledger.get(key_of(piece.id))
        if (expires := piece.document.get("expires")) and expires <= stamp(self._space.now()):
            reason = "expired"
        elif self._force:
            return False
        elif is_known(piece, line) and not self._surplus(piece):
            reason = KNOWN
            if line and self._takes_over and line.origin != piece.origin:
                self._lines[key_of(piece.id)] = line._replace(origin=piece.origin)
        elif line is None and piece.movable and piece.source in self._earlier:
            reason = "imported before under another name"
            if not is_known(piece, self._earlier[piece.source]):
                self.report.notice(
                    f"{piece.place} was imported under another name, and was not made sensitive."
                )
        else:
            return False
        self.report.skip(reason)
        return True

    def _create(self, pieces: list[Piece]) -> None:
        if self.report.dry_run:
            for piece in pieces:
                self.report.wrote("created", piece.document)
            return
        source = Source(origin="import", actor=self._call.caller.actor, import_id=self._id)
        by_id = {piece.id: piece for piece in pieces}

        def entered(drafts: Sequence[Draft]) -> list[Write]:
            lines = {key_of(str(d.id)): line_for(by_id[str(d.id)], d, self._id) for d in drafts}
            return self._bookkeeping(lines, created=len(drafts))

        results = create_memories(self._call, [piece.draft() for piece in pieces], source, alongside=entered)
        for piece, result in zip(pieces, results, strict=True):
            if isinstance(result, Unavailable):
                raise result
            if isinstance(result, Created):
                memory, new = result.memory, result.new
            elif rivals := load_memories(self._call, [piece.id]):
                memory, new = rivals[0], False
            else:
                self.report.refuse(piece.place, result.message)
                continue
            if new:
                self._count("created", piece)
                if piece.replaces:
                    self._drop_surplus(piece)
            else:
                self._settle(piece, judge(piece, None, memory, self._force), memory)

    def _settle(self, piece: Piece, verdict: Verdict, memory: Memory | None) -> None:
        report = self.report
        if memory is None:
            report.skip(DELETED)
        elif verdict == "taken":
            report.refuse(piece.place, TAKEN)
        elif verdict == "edited":
            report.skip(_EDITED)
            report.notice(f"{piece.place}: {_EDITED}. --force takes the file's version.")
        elif verdict in ("update", "protect"):
            self._update(piece, memory, whole=verdict == "update")
        else:
            report.skip(KNOWN)
            if verdict == "level":
                self._lines[key_of(piece.id)] = line_for(piece, memory, self._id)
        if memory and verdict != "edited":
            self._drop_surplus(piece)

    def _update(self, piece: Piece, memory: Memory, *, whole: bool) -> None:
        patch = changes(piece, memory) if whole else {"sensitivity": "sensitive"}
        key = key_of(piece.id)
        line = self._ledger.get(key)

        def entered(drafts: Sequence[Draft]) -> list[Write]:
            new = (
                line._replace(sensitive=True) if line and not whole else line_for(piece, drafts[0], self._id)
            )
            return self._bookkeeping({key: new}, updated=1) + (self._keep(memory, piece) if whole else [])

        try:
            if not self.report.dry_run:
                update_memory(self._call, memory.id, patch, memory.version, alongside=entered)
        except Unavailable:
            raise
        except CoreMemoryError as error:
            self.report.refuse(piece.place, error.message)
            return
        self._count("updated", piece)
        if "content" in patch and memory.source.import_id != self._id:
            self.report.notice(REPLACED)

    def _surplus(self, piece: Piece) -> list[str]:
        """The parts of a long text that it had before it got shorter, and the fragments that it replaces."""
        later = (part_id(piece.id, part) for part in count(piece.parts)) if piece.parts else ()
        fragments = (id for id in piece.replaces if key_of(id) in self._ledger)
        return [*takewhile(lambda id: key_of(id) in self._ledger, later), *fragments]

    def _drop_surplus(self, piece: Piece) -> None:
        """The last part first, so that the rest are still found after a crash."""
        if self.report.dry_run or not (ids := self._surplus(piece)):
            return
        for memory in reversed(load_memories(self._call, ids)):
            if wording(memory.document()) == self._ledger[key_of(memory.id)].written:
                delete_memories(self._call, [memory.id], partial(self._dropped, memory, piece))
                if memory.id in piece.replaces:
                    del self._ledger[key_of(memory.id)]
                    self.report.notice(JOINED)

    def _dropped(self, memory: Memory, piece: Piece, ids: list[str]) -> list[Write]:
        return [*released(self._space, ids), *self._keep(memory, piece)]

    def _keep(self, memory: Memory, piece: Piece) -> list[Write]:
        """The write that keeps what a piece replaces, unless undoing this import would delete it anyway."""
        if self._row is None or memory.source.import_id == self._id:
            return []
        line = list(self._ledger.get(key_of(memory.id)) or ())
        return [Replaced.of(memory, self._id, piece.id, piece.document["content"], line).put(self._space)]

    def _bookkeeping(self, lines: Mapping[str, Line], created: int = 0, updated: int = 0) -> list[Write]:
        row = self._row or self._new_row()
        counts = {"created": row.created + created, "updated": row.updated + updated, "done": False}
        self._row = row
        return [*pages(self._space, lines, self._id), self._record(row.model_copy(update=counts))]

    def _count(self, how: Literal["created", "updated"], piece: Piece) -> None:
        self.report.wrote(how, piece.document)
        if self._row and not self.report.dry_run:
            setattr(self._row, how, self._row[how] + 1)
            self.report.import_id = self._id

    def _new_row(self) -> ImportRow:
        return ImportRow(
            id=self._id, name=self._name, formats=self.report.formats, started_at=self._space.now()
        )

    def _record(self, row: ImportRow) -> Write:
        row.total, row.refused = self.report.total, self.report.refused
        row.skipped = max(self.report.skipped - self._resumed, 0)
        return put(self._space.path("imports", self._id), row.stored())
