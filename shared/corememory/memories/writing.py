"""Creating, changing and deleting memories. Each write carries its marker in the same batch."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from corememory.access.caller import DELETE, READ, SENSITIVE_WRITE, Call
from corememory.base.errors import Conflict, CoreMemoryError, Forbidden, InvalidInput, Unavailable
from corememory.base.merge_patch import merge_patch
from corememory.base.shapes import FORMAT
from corememory.base.slices import slices
from corememory.base.text import new_id, stable_hash
from corememory.base.times import stamp
from corememory.memories import paths
from corememory.memories.memory import CORE_ID, Draft, Memory, Source, is_style_path, memory_from
from corememory.memories.queries import find_memory, live
from corememory.ports.store import ABSENT, Doc, StaleWrite, Write, delete, put, version_of
from corememory.storage.folding import ask_for_fold
from corememory.storage.markers import MarkerKind, mark
from corememory.storage.user_store import UserStore, retry_stale

_BATCH_BYTES = 4_000_000
_DELETES_PER_BATCH = 40
"""A deleted document counts toward a commit's 10 MiB, and a memory may be 200 KB."""
Alongside = Callable[[Sequence[Draft]], Sequence[Write]]
"""Given the memories that a commit is about to store, with their ids, the writes that belong in it too."""


@dataclass(frozen=True)
class Created:
    memory: Memory
    new: bool
    """False if it was there already, and nothing was written."""


def commit_marked(space: UserStore, kind: MarkerKind, ids: Sequence[str], writes: Sequence[Write]) -> int:
    """Commit changes to memories or links with their markers, and see that a fold follows."""
    version = space.commit(*writes, *mark(space, kind, ids))
    if not space.services.triggers:
        ask_for_fold(space)
    return version


def create_memories(
    call: Call,
    drafts: Sequence[Draft],
    source: Source | None = None,
    also: Sequence[Write] = (),
    alongside: Alongside = lambda drafts: (),
) -> list[Created | CoreMemoryError]:
    """Create each memory that does not exist yet, and give a result for each, in order.

    With `also`, everything goes in one batch, and a `StaleWrite` is the caller's to retry.
    """
    source = source or Source(origin="api", actor=call.caller.actor)
    if also:
        outcomes = _create_batch(call, drafts, source, lambda drafts: also)
        if not any(isinstance(each, Created) and each.new for each in outcomes):
            _require_current(call.space, also)
        return outcomes
    results: list[Created | CoreMemoryError] = []
    for batch in _batches(drafts):
        try:
            results += retry_stale(partial(_create_batch, call, batch, source, alongside))
        except Unavailable as error:
            if not results:
                raise
            results += [error] * len(batch)
    return results


def create_memory(call: Call, draft: Draft, alongside: Alongside = lambda drafts: ()) -> Created:
    (result,) = create_memories(call, [draft], alongside=alongside)
    if isinstance(result, CoreMemoryError):
        raise result
    return result


def update_memory(
    call: Call,
    id: str,
    patch: dict[str, Any],
    expected_version: int | None = None,
    expand: Callable[[Memory, dict[str, Any]], dict[str, Any]] = lambda memory, patch: patch,
    alongside: Alongside = lambda drafts: (),
) -> tuple[Memory, Memory]:
    """Apply a merge patch to the writer's fields, and return the memory before and after.

    `expand` may add to the patch. It is given the very version that is replaced, so no racing edit is lost.
    """
    for name in patch:
        if name == "id" or name not in Draft.model_fields:
            known = name in Memory.model_fields
            raise InvalidInput.at(f"patch.{name}", "cannot be changed" if known else "is not a known field")

    def attempt() -> tuple[Memory, Memory]:
        old = find_memory(call, id)
        if expected_version not in (None, old.version):
            raise Conflict(
                f"The memory is now at version {old.version}. Read it again, then repeat the change."
            )
        current = old.document()
        if "priority_score" in patch:
            current.pop("weight", None)
        if not is_style_path(old.path) and is_style_path(str(patch.get("path"))):
            del current["sensitivity"]
        draft = _checked(call, Draft.parse(merge_patch(current, expand(old, patch)), "patch"), old)
        if old.sensitive or draft.sensitive:
            call.caller.require(SENSITIVE_WRITE)
        return old, rewrite(call, old, draft, also=alongside([draft]))

    return retry_stale(attempt)


def write_page(call: Call, draft: Draft, expected_version: int | None = None) -> Created:
    """Create the memory at `draft.path`, or rewrite the one there. Unless given, sensitivity is kept."""
    assert draft.path is not None
    path = draft.path

    def attempt() -> Created:
        old = live(call.space, paths.resolve(call.space, path)[1])
        if old is None:
            if expected_version is not None:
                raise _path_taken()
            (result,) = _create_batch(call, [draft], Source(origin="api", actor=call.caller.actor))
            if isinstance(result, CoreMemoryError):
                raise result
            return result
        theirs = old.source.actor == call.caller.actor
        if old.path != path or draft.id not in (None, old.id) or expected_version not in (None, old.version):
            raise _path_taken()
        if old.sensitive and not theirs and old.sensitive not in call.caller.tiers:
            raise _path_taken()
        kept = {} if "sensitivity" in draft.model_fields_set else {"sensitivity": old.sensitivity}
        page = _checked(call, draft.model_copy(update=kept), old)
        if page.sensitive != old.sensitive or (old.sensitive and not theirs):
            call.caller.require(SENSITIVE_WRITE)
        return Created(rewrite(call, old, page), new=False)

    return retry_stale(attempt)


def delete_memories(
    call: Call, ids: Sequence[str], alongside: Callable[[list[str]], Sequence[Write]] = lambda ids: ()
) -> list[str]:
    """Delete those that the caller may see, and return their ids. The owner may delete malformed ones too."""
    space = call.space

    def attempt(batch: Sequence[str]) -> list[str]:
        docs = [doc for doc in space.store.get_many(space.paths("memories", batch)) if doc]
        if not call.caller.is_owner:
            seen = [(doc, memory) for doc in docs if (memory := live(space, doc))]
            seen = [(doc, memory) for doc, memory in seen if memory.sensitive in call.caller.tiers]
            if any(memory.sensitive for _, memory in seen):
                call.caller.require(SENSITIVE_WRITE)
            docs = [doc for doc, _ in seen]
        if docs:
            going = [doc.id for doc in docs]
            commit_marked(space, "memory", going, [*deletion_writes(space, docs), *alongside(going)])
        return [doc.id for doc in docs]

    unique = list(dict.fromkeys(ids))
    deleted: list[str] = []
    for some in slices(unique, _DELETES_PER_BATCH):
        deleted += retry_stale(partial(attempt, some))
    return deleted


def creation_writes(call: Call, drafts: Sequence[Draft], alongside: Alongside) -> list[Write]:
    """What would create those of a few drafts that are new, for a commit of the caller's own."""
    _, planned, writes = _plan_batch(call, drafts, Source(origin="api", actor=call.caller.actor), alongside)
    return [*writes, *mark(call.space, "memory", planned)]


def replacing_write(space: UserStore, id: str, draft: Draft, source: Source, expect: int) -> Write:
    """What would store a draft whose path stays as it is, in place of that very version."""
    return _put(space, id, _document(draft, source, stamp(space.now())), expect)


def deletion_writes(space: UserStore, docs: Sequence[Doc]) -> list[Write]:
    """The same for deleting these very versions."""
    held = {doc.id: doc.data["path"] for doc in docs if isinstance(doc.data.get("path"), str)}
    return [delete(doc.path, doc.version) for doc in docs] + paths.release(space, held)


def _require_current(space: UserStore, writes: Sequence[Write]) -> None:
    """Check the versions that a commit would have: the ids may be taken only because another writer won."""
    for write, doc in zip(writes, space.store.get_many([write.path for write in writes]), strict=True):
        if write.expect not in (None, version_of(doc)):
            raise StaleWrite(write.path)


def _create_batch(
    call: Call, drafts: Sequence[Draft], source: Source, alongside: Alongside = lambda drafts: ()
) -> list[Created | CoreMemoryError]:
    outcomes, planned, writes = _plan_batch(call, drafts, source, alongside)
    version = commit_marked(call.space, "memory", list(planned), writes) if planned else ABSENT
    return [
        Created(_written(call.space, o[0], planned[o[0]], version), o[1]) if isinstance(o, tuple) else o
        for o in outcomes
    ]


def _plan_batch(
    call: Call, drafts: Sequence[Draft], source: Source, alongside: Alongside
) -> tuple[list[Created | CoreMemoryError | tuple[str, bool]], dict[str, dict[str, Any]], list[Write]]:
    """Each draft's outcome or, if that awaits the commit, its id and whether it is new; the new documents;
    and the writes."""
    space = call.space
    named = [draft.id for draft in drafts if draft.id]
    existing = {doc.id: doc for doc in space.store.get_many(space.paths("memories", named)) if doc}
    writes: list[Write] = []
    planned: dict[str, dict[str, Any]] = {}
    new: list[Draft] = []
    taken: set[str] = set()
    outcomes: list[Created | CoreMemoryError | tuple[str, bool]] = []
    now = space.now()
    for number, draft in enumerate(drafts):
        id = draft.id or new_id()
        try:
            draft = _checked(call, draft)
            request = stable_hash(draft.document()) if draft.id and source.origin == "api" else None
            # A microsecond apart, so that a batch keeps its order.
            created_at = stamp(now + timedelta(microseconds=number))
            data = _document(draft, source.model_copy(update={"request": request}), created_at)
            doc = existing.get(id)
            if id in planned:
                _refuse_differences(draft, _written(space, id, planned[id], ABSENT))
                outcomes.append((id, False))
            elif doc and not _expired(space, doc):
                outcomes.append(_repeat(call, doc, draft, data))
            else:
                writes += _claim_path(space, id, draft.path, taken)
                writes.append(_put(space, id, data, version_of(doc)))
                planned[id] = data
                new.append(draft.model_copy(update={"id": id}))
                outcomes.append((id, True))
        except Unavailable:
            raise
        except CoreMemoryError as error:
            outcomes.append(error)
    return outcomes, planned, [*writes, *alongside(new)] if new else []


def _repeat(call: Call, doc: Doc, draft: Draft, data: dict[str, Any]) -> Created:
    memory = live(call.space, doc)
    if memory is None or memory.content != draft.content:
        raise _id_taken()
    readable = call.caller.has(READ) and memory.sensitive in call.caller.tiers
    if not readable and memory.source.actor != call.caller.actor:
        raise _id_taken()
    _refuse_differences(draft, memory)
    if readable:
        return Created(memory, new=False)
    # Writing does not imply reading: answer with what was sent, not with what others have added since.
    return Created(
        _written(call.space, doc.id, data | {"created_at": memory.created_at}, doc.born), new=False
    )


def _refuse_differences(draft: Draft, memory: Memory) -> None:
    """A repeat is the request that made the memory, or asks for nothing that the memory does not have."""
    asked, stored = draft.document(), memory.document()
    if memory.source.request == stable_hash(asked):
        return
    given = draft.model_fields_set - {"id", "priority_score"} | (
        {"sensitivity"} if draft.sensitive else set()
    )
    if differing := sorted(name for name in given if asked.get(name) != stored.get(name)):
        raise Conflict(
            f"That id or request_id was already used, for a memory that differs in {', '.join(differing)}. "
            "Nothing was changed. Use update_memory, or another id."
        )


def rewrite(
    call: Call, old: Memory, draft: Draft, source: Source | None = None, also: Sequence[Write] = ()
) -> Memory:
    """Replace the writer's fields of this very version. Raises `StaleWrite`."""
    space = call.space
    if source is None:
        # The writer's `facts` carry the actor's authority, so whoever changes the words becomes the actor.
        reworded = (draft.content, draft.facts) != (old.content, old.facts)
        source = old.source.model_copy(
            update={"actor": call.caller.actor, "request": None} if reworded else {}
        )
    data = _document(draft, source, stamp(old.created_at))
    if data == _document(old, old.source, "") and not also:
        return old
    writes = [_put(space, old.id, data, old.version), *also]
    if (old.path or "").lower() != (draft.path or "").lower():
        writes += _claim_path(space, old.id, draft.path, set())
        writes += paths.release(space, {old.id: old.path} if old.path else {})
    return _written(space, old.id, data, commit_marked(space, "memory", [old.id], writes))


def _checked(call: Call, draft: Draft, old: Memory | None = None) -> Draft:
    if draft.id == CORE_ID:
        raise InvalidInput.at("id", "`core` is reserved for the core memory")
    draft.check_size()
    sooner = old and draft.expires and (old.expires is None or draft.expires < old.expires)
    if sooner and not call.caller.has(DELETE):
        message = (
            f"Making a memory expire sooner deletes it, and needs the scope {DELETE}. Ask the owner for it."
        )
        raise Forbidden(message, [DELETE])
    owner_said_so = call.caller.is_owner or (
        old is not None and is_style_path(old.path) and not old.sensitive
    )
    if is_style_path(draft.path) and not owner_said_so:
        return draft.model_copy(update={"sensitivity": "sensitive"})
    return draft


def _claim_path(space: UserStore, id: str, path: str | None, taken: set[str]) -> list[Write]:
    if path is None:
        return []
    pointer, holder = paths.resolve(space, path)
    if path.lower() in taken or (holder and not _expired(space, holder)):
        raise _path_taken()
    taken.add(path.lower())
    return [put(paths.pointer_path(space, path), {"format": FORMAT, "memory_id": id}, version_of(pointer))]


def _document(draft: Draft, source: Source, created_at: str) -> dict[str, Any]:
    stored_source = {name: value for name, value in source if value is not None}
    return {"created_at": created_at, **draft.document(), "source": stored_source, "format": FORMAT}


def _put(space: UserStore, id: str, data: dict[str, Any], expect: int) -> Write:
    """`source.write` is new at each of our writes, and no app can set it. A trigger then adds no marker."""
    return put(space.path("memories", id), data | {"source": data["source"] | {"write": new_id()}}, expect)


def _written(space: UserStore, id: str, data: dict[str, Any], version: int) -> Memory:
    return memory_from(Doc(space.path("memories", id), data, version, version))


def _expired(space: UserStore, doc: Doc) -> bool:
    expires = doc.data.get("expires")
    return isinstance(expires, str) and expires <= stamp(space.now()) and live(space, doc) is None


def _batches(drafts: Sequence[Draft]) -> Iterator[Sequence[Draft]]:
    start = size = 0
    for number, draft in enumerate(drafts):
        size += len(draft.model_dump_json(exclude_none=True).encode()) if len(drafts) > 1 else 0
        if size > _BATCH_BYTES or number - start + 1 == 500 or number + 1 == len(drafts):
            yield drafts[start : number + 1]
            start, size = number + 1, 0


def _id_taken() -> Conflict:
    return Conflict("A memory with that id has other content. Use update_memory, or another id.")


def _path_taken() -> Conflict:
    return Conflict(
        "That path belongs to another memory, or its memory has changed. Read it, or use another path."
    )
