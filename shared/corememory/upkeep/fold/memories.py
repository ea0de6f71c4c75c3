"""The fold's step for memories: compare each with its index entry, and plan the differences."""

from collections.abc import Mapping

from corememory.base.errors import CoreMemoryError
from corememory.base.logs import log_failure
from corememory.base.text import stable_hash
from corememory.base.times import stamp
from corememory.edits.owner_edits import infers
from corememory.extraction.reading import Reading
from corememory.index.rows import Entry, passage_id
from corememory.memories import paths
from corememory.memories.episodes.summaries import Compaction
from corememory.memories.memory import Memory, memory_from
from corememory.ports.store import ABSENT, Doc, delete
from corememory.storage.markers import Marker
from corememory.upkeep.fold.contribution import Conditions, Contribution, contribution
from corememory.upkeep.fold.plan import Plan
from corememory.upkeep.fold.surroundings import Neighbourhood, Surroundings, outdated_by

_ENTRY_FIELDS = tuple(Entry.model_fields)
_VECTOR_FIELDS = ("embedder",)
_NOT_INDEXED = "It could not be indexed. Please report this."


def fold_memories(plan: Plan, work: Mapping[str, bool]) -> list[str]:
    """Plan as many of these memories as fit, and return the other memories that this leaves out of date.

    Each id comes with whether a reading of it was just written.
    """
    space, conditions = plan.space, Conditions.of(plan.state, plan.owner_edits, plan.app)
    docs = dict(zip(work, space.store.get_many(space.paths("memories", work)), strict=True))
    olds = {
        doc.id: Entry.model_validate(doc.data)
        for doc in space.store.get_many(space.paths("index", work), _ENTRY_FIELDS)
        if doc
    }
    read = [id for id in work if work[id] or (id in olds and olds[id].read)]
    readings = {
        doc.id: Reading.model_validate(doc.data)
        for doc in space.store.get_many(space.paths("readings", read))
        if doc
    }
    memories, faults = _parsed(docs)
    used, pretends = readings if conditions.infer else {}, plan.state.make_believe > 0
    neighbourhood = Neighbourhood(space, list(memories.values()), used, any_make_believe=pretends)
    errors: dict[str, CoreMemoryError | None] = {}
    changed, any_rest = [], plan.state.resting > 0
    # Questions are planned before their answers.
    for id in sorted(work, key=lambda id: id not in memories or memories[id].role != "assistant"):
        if plan.full:
            break
        doc, old, memory, new = docs[id], olds.get(id), memories.get(id), None
        plan.exists[id], errors[id] = doc is not None, faults.get(id)
        plan.attempt.last = id
        if memory and memory.expires and memory.expires <= space.now():
            _plan_expired(plan, memory)
        elif memory and id == plan.attempt.set_aside:
            errors[id] = CoreMemoryError(_NOT_INDEXED)
        elif memory:
            new, errors[id] = _contribution(memory, neighbourhood.of(memory, plan.entries), conditions)
        entry = new.entry if new else None
        plan.entries[id] = (old, entry)
        _plan_rows(plan, id, old, new)
        _plan_withdrawals(plan, id, old, new, has_reading=id in readings)
        _plan_path(plan, id, old, doc)
        _plan_expiry(plan, id, old, entry)
        if not plan.exists[id]:
            plan.drop("forget_requests", id)
        if (old and old.fingerprint) != (entry and entry.fingerprint):
            plan.count_update(*(side.sensitive for side in (old, entry) if side))
            plan.forgets |= doc is not None and doc.version != doc.born
        if not (old and entry) or (old.fingerprint, old.asks) != (entry.fingerprint, entry.asks):
            changed.append(id)
        plan.forgets |= not plan.exists[id]
        if doc is None or not plan.exists[id]:
            plan.rewritten[id] = None
        elif doc.version not in (doc.born, old and old.version):
            plan.rewritten[id] = doc
    plan.report("memory", errors)
    return outdated_by(space, plan.entries, changed, any_rest=any_rest)


def _parsed(docs: Mapping[str, Doc | None]) -> tuple[dict[str, Memory], dict[str, CoreMemoryError]]:
    """The well-formed memories, and what is wrong with each of the others."""
    memories, faults = {}, {}
    for doc in filter(None, docs.values()):
        try:
            memory = memory_from(doc)
            memory.check_size()
            memories[doc.id] = memory
        except CoreMemoryError as error:
            faults[doc.id] = error
    return memories, faults


def _contribution(
    memory: Memory, around: Surroundings, conditions: Conditions
) -> tuple[Contribution, None] | tuple[None, CoreMemoryError]:
    try:
        return contribution(memory, around, conditions), None
    except Exception as error:
        # One memory that trips a rule must not stop the user's other memories.
        log_failure("derivation failed", error)
        return None, CoreMemoryError(_NOT_INDEXED)


def _plan_expired(plan: Plan, memory: Memory) -> None:
    plan.writes.append(delete(plan.space.path("memories", memory.id), memory.version))
    plan.size += len(memory.model_dump_json().encode())
    plan.exists[memory.id] = False


def _plan_rows(plan: Plan, id: str, old: Entry | None, new: Contribution | None) -> None:
    if old and new and old == new.entry.model_copy(update={"embedder": old.embedder}):
        return
    space = plan.space
    plan.size += len(old.model_dump_json().encode()) * old.parts if old else 0
    old_parts = [passage_id(id, part) for part in range(1, old.parts if old else 0)]
    hashes = {id: old.embed_hash} if old else {}
    if new is None:
        if old:
            plan.drop("index", id)
    else:
        stored = space.store.get_many(space.paths("passages", old_parts), ["embed_hash"])
        hashes |= {doc.id: doc.data["embed_hash"] for doc in stored if doc}
        for row, text in zip([new.entry, *new.passages], new.texts, strict=True):
            collection, row_id = ("passages", passage_id(id, row.part)) if row.part else ("index", id)
            same_text = hashes.get(row_id) == row.embed_hash
            # A row with no `embedder` at all does not wait for a vector.
            data = {name: value for name, value in row.stored().items() if text or name != "embedder"}
            plan.set_row(collection, row_id, data, _VECTOR_FIELDS if same_text else ())
            if text and not same_text:
                plan.to_embed[space.path(collection, row_id)] = text
                plan.attempt.on_text(text)
        if old is None or old.claims_hash != new.entry.claims_hash:
            for claim in new.claims:
                plan.set_row("claims", claim.id, claim.stored())
    for part in old_parts[len(new.passages) if new else 0 :]:
        plan.drop("passages", part)
    for claim_id in set(old.claims if old else ()) - set(new.entry.claims if new else ()):
        plan.drop("claims", claim_id)


def _plan_withdrawals(
    plan: Plan, id: str, old: Entry | None, new: Contribution | None, has_reading: bool
) -> None:
    """Delete what was made from a text that is no longer there."""
    entry = new.entry if new else None
    # A reading may have landed whose marker this fold has not seen, so a deletion does not look first.
    if (has_reading and not (entry and entry.read)) or (old and not entry):
        plan.drop("readings", id)
        plan.forgets = True
    if old is None:
        return
    rejected = (
        new and new.entry.claims_hash != old.claims_hash and any(claim.rejected for claim in new.claims)
    )
    same = entry and (entry.text_hash, entry.conversation) == (old.text_hash, old.conversation)
    if old.conversation and (not same or rejected or not infers(plan.owner_edits)):
        again = infers(plan.owner_edits) and plan.space.services.model is not None
        if old.conversation not in plan.rows["summaries"]:
            plan.set_row("summaries", old.conversation, Compaction(stale=True).stored() if again else None)


def _plan_path(plan: Plan, id: str, old: Entry | None, doc: Doc | None) -> None:
    """Free the path of a memory that expired, or that an app deleted."""
    if old and old.path and not plan.exists[id] and (freed := paths.release(plan.space, {id: old.path})):
        plan.writes += freed
        if doc is None:
            # Only a condition: if the memory has been made again since it was read, the pointer is in use.
            plan.writes.append(delete(plan.space.path("memories", id), ABSENT))


def _plan_expiry(plan: Plan, id: str, old: Entry | None, entry: Entry | None) -> None:
    """A memory that expires has a marker that falls due at that time. Only folds write or replace it."""
    name = f"expiry-{stable_hash(id)}"
    if entry and entry.expires:
        plan.set_row("pending", name, Marker(kind="memory", ids=[id], fold_at=stamp(entry.expires)).stored())
    elif old and old.expires:
        plan.drop("pending", name)
