"""Bringing one document's memories level with it.

An event is only a hint. The document's record is read first and the document after it, and every commit is
conditional on the record and rewrites it. So of two racing events, the one with the older view cannot win.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from corememory.access.tombstone import is_erased
from corememory.app.mirror import Mirror
from corememory.app.naming import trigger_name
from corememory.base.caching import cached_property
from corememory.base.errors import CoreMemoryError
from corememory.base.text import stable_hash
from corememory.memories.memory import Draft, Memory, Source
from corememory.memories.queries import live
from corememory.memories.writing import commit_marked, deletion_writes, replacing_write
from corememory.mirroring.records import COLLECTION, Mirrored, State
from corememory.ports.store import ABSENT, Doc, StaleWrite, Write, put, version_of
from corememory.storage.app_copy import app_of
from corememory.storage.user_store import Services, UserStore, is_user, retry_stale
from corememory.transfer.importing.collection import Plan, memory_id_for
from corememory.transfer.importing.ledger import Line, key_of, read_ledger
from corememory.transfer.importing.pieces import Piece, part_id
from corememory.transfer.importing.sync import wording

_SOURCE = Source(origin="import")


@dataclass(frozen=True)
class Outcome:
    change: Literal["created", "updated", "deleted"] | None = None
    state: State | None = None
    """None if the account is erased."""
    cause: str = ""
    """Why it was refused."""


def on_source_write(
    services: Services, collection: str, path: str, in_event: Callable[[str], Sequence[str]]
) -> None:
    """Handle an event. `in_event` gives a field's texts before and after, which name the users concerned."""
    mirror = next(each for each in app_of(services).mirror if each.collection == collection)
    plan = Plan.of(mirror)
    if mirror.user_field is None:
        uids = {plan.user_in(path)}
    else:
        uids = {named.rpartition("/")[2] for named in in_event(mirror.user_field)}
        if not any(uids) and (doc := services.store.get(path)):
            with suppress(CoreMemoryError):
                uids = {plan.user_of(doc)}
    for uid in filter(is_user, uids):
        Follower(services.space(uid, mirror.space), mirror).follow(path, may_be_new=True)


@dataclass
class Follower:
    """Follows one mirror for one user. With `force`, memories that the owner deleted come back."""

    space: UserStore
    mirror: Mirror
    dry_run: bool = False
    force: bool = False
    plan: Plan = field(init=False)

    def __post_init__(self) -> None:
        self.plan = Plan.of(self.mirror)

    @cached_property
    def _ledger(self) -> Mapping[str, Line]:
        """What a backfill copied before there was a mirror."""
        return read_ledger(self.space)

    def record_path(self, path: str) -> str:
        return self.space.account.path(COLLECTION, stable_hash(self.space.name, memory_id_for(path)))

    def is_level(self, record: Mirrored | None, source: Doc | None) -> bool:
        level = record is not None and (record.version, record.mapping) == (
            version_of(source),
            self.mirror.digest,
        )
        return level and not (self.force and record and record.state == "forgotten")

    def follow(self, path: str, *, may_be_new: bool = False) -> Outcome:
        """With `may_be_new`, a document that was never edited is first tried as one with no memory yet."""
        with suppress(StaleWrite):
            return self._attempt(path, may_be_new)
        return retry_stale(lambda: self._attempt(path, False))

    def _attempt(self, path: str, may_be_new: bool) -> Outcome:
        space = self.space
        stored = space.store.get(self.record_path(path))
        source, old = space.store.get(path), Mirrored.model_validate(stored.data) if stored else None
        # Erasure deletes the records, so one that is there shows that the account is open.
        if old is None and is_erased(space):
            return Outcome()
        state, pieces, cause = self._read(source)
        if old and self.is_level(old, source):
            return Outcome(state=old.state, cause=cause)
        parts = [{name: stable_hash(value)[:8] for name, value in each.document.items()} for each in pieces]
        is_same = old is not None and source is not None and old.born == source.born
        written: dict[str, Write] = {}
        gone: list[Doc] = []
        if old is None and source and may_be_new and source.version == source.born:
            written = {
                each.id: replacing_write(space, each.id, each.draft(), _SOURCE, ABSENT) for each in pieces
            }
        elif old and is_same and old.state == "forgotten" and state != "gone" and not self.force:
            state, parts = "forgotten", []
        elif not (old and is_same and old.parts == parts and not self.force):
            docs = self._memories(path, max(len(parts), len(old.parts) if old else 1), whole=old is None)
            had = bool(old.parts) and is_same if old else key_of(memory_id_for(path)) in self._ledger
            if had and state != "gone" and not self.force and not live(space, docs[0]):
                state, parts, pieces = "forgotten", [], []
            written = self._changes(pieces, parts, docs, old)
            gone = [doc for doc in docs[len(pieces) :] if doc]
        record = Mirrored(
            path=path,
            space=space.name,
            mirror=trigger_name(self.mirror.collection),
            mapping=self.mirror.digest,
            version=version_of(source),
            born=source.born if source else ABSENT,
            state=state,
            parts=parts,
            at=space.now(),
        )
        if not self.dry_run:
            self._commit(written, gone, put(self.record_path(path), record.stored(), version_of(stored)))
        is_new = any(write.expect == ABSENT for write in list(written.values())[:1])
        change: Any = (
            "created" if is_new else "updated" if written or (gone and pieces) else gone and "deleted"
        )
        return Outcome(change or None, state, cause)

    def _read(self, source: Doc | None) -> tuple[State, list[Piece], str]:
        try:
            if source is None or self.plan.user_of(source) != self.space.uid:
                return "gone", [], ""
            pieces = self.plan.pieces(source)
        except CoreMemoryError as error:
            return "refused", [], error.message
        return "copied" if pieces else "no_text", pieces, ""

    def _memories(self, path: str, count: int, *, whole: bool) -> list[Doc | None]:
        """With `whole`, no record says how many parts there are, so a long text's are read to their end."""
        space, id = self.space, memory_id_for(path)
        docs = space.store.get_many(space.paths("memories", (part_id(id, n) for n in range(max(count, 1)))))
        while whole and docs[-1]:
            docs.append(space.store.get(space.path("memories", part_id(id, len(docs)))))
        return docs

    def _changes(
        self,
        pieces: Sequence[Piece],
        parts: Sequence[dict[str, str]],
        docs: Sequence[Doc | None],
        old: Mirrored | None,
    ) -> dict[str, Write]:
        """A field that has changed in the document replaces the memory's. Other edits made here stay."""
        writes = {}
        for number, (piece, doc) in enumerate(zip(pieces, docs, strict=False)):
            memory = live(self.space, doc)
            before = old.parts[number] if old and number < len(old.parts) else None
            if memory is None:
                if before is None or self.force or number == 0:
                    writes[piece.id] = replacing_write(
                        self.space, piece.id, piece.draft(), _SOURCE, version_of(doc)
                    )
                continue
            changed = self._changed(piece, parts[number], before, memory)
            kept = {name: value for name, value in memory.document().items() if name not in changed}
            draft = Draft.parse(
                kept | {name: piece.document[name] for name in changed & piece.document.keys()}
            )
            if draft.document() != memory.document():
                source = _SOURCE if "content" in changed else memory.source
                writes[piece.id] = replacing_write(self.space, piece.id, draft, source, memory.version)
        return writes

    def _changed(
        self, piece: Piece, now: dict[str, str], before: dict[str, str] | None, memory: Memory
    ) -> set[str]:
        if before is not None and not self.force:
            return {name for name in {*before, *now} if before.get(name) != now.get(name)}
        line = self._ledger.get(key_of(piece.id))
        is_edited = line and not line.restored and line.written != wording(memory.document())
        taken = set() if is_edited and not self.force else set(now)
        return taken - {"sensitivity"} | ({"sensitivity"} if piece.sensitive else set())

    def _commit(self, written: Mapping[str, Write], gone: Sequence[Doc], record: Write) -> None:
        space = self.space
        # The trigger of a deletion always writes a marker itself.
        marked = [*written, *(doc.id for doc in gone if not space.services.triggers)]
        writes = [*written.values(), *deletion_writes(space, gone), record]
        if marked:
            commit_marked(space, "memory", marked, writes)
        else:
            space.commit(*writes)
