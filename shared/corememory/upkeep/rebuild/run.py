"""The model's work. Every job reads memories and summarises conversations; `rebuild` adds the prose."""

from contextlib import suppress
from dataclasses import replace

from corememory.access.caller import Call
from corememory.edits.owner_edits import OwnerEdits, infers, read_owner_edits
from corememory.memories.memory import Memory
from corememory.memories.queries import load_memories
from corememory.overview.prose import Prose, explicit_hash
from corememory.overview.prose_prompt import notes_in, prose_prompt, supported_notes
from corememory.overview.view import read_view
from corememory.ports.model import ModelError
from corememory.ports.store import Query, Write, put
from corememory.profile.explicit import cleared_at, shown_to_model
from corememory.profile.provenance import HostReport
from corememory.storage.markers import mark
from corememory.storage.user_store import UserStore
from corememory.upkeep.fold.run import fold_now
from corememory.upkeep.jobs.book import JobType
from corememory.upkeep.jobs.signals import Wait
from corememory.upkeep.rebuild.asking import Asker, InferenceOff, refused_ids
from corememory.upkeep.rebuild.claims import has_unread, read_unread
from corememory.upkeep.rebuild.storing import commit_readings
from corememory.upkeep.rebuild.summaries import has_stale_summaries, summarise

PROSE_MEMORIES = 40
WEIGHTIEST = 8
CITED = 12


def work_left(space: UserStore) -> JobType | None:
    if space.services.model is None or not infers(read_owner_edits(space)):
        return None
    return "extract" if has_unread(space) else "summarise" if has_stale_summaries(space) else None


def run(space: UserStore, job_type: str, *, every_summary: bool) -> None:
    """Make one attempt. Raises `ModelError` or `Wait`; what was stored by then is not done again.

    Unless `every_summary`, conversations that may still be going on are left for later.
    """
    if space.services.model is None or not infers(read_owner_edits(space)):
        return
    asker = Asker(space, space.services.model, space.now())
    with suppress(InferenceOff):
        read_unread(asker)
        # The readings may show that a memory is delicate, or states a rejected fact.
        fold_now(space, seconds=120)
        summarise(asker, every=every_summary)
        if job_type == "rebuild":
            _write_prose(asker)


def _write_prose(asker: Asker, most: int = PROSE_MEMORIES) -> None:
    space, owner_edits = asker.space, read_owner_edits(asker.space)
    memories, stated = _prose_inputs(space, owner_edits, most), shown_to_model(owner_edits)
    try:
        notes = notes_in(asker.ask(prose_prompt(memories, stated)), memories, stated) if memories else []
    except ModelError as error:
        if error.cause != "too_long" or len(memories) < 2:
            raise
        _write_prose(asker, len(memories) // 2)
        return
    notes = supported_notes(asker.ask, notes, memories, stated, asker.judge, asker.app.ignore)
    if not notes:
        return
    prose = Prose(
        inputs={memory.id: memory.text_hash for memory in memories},
        explicit_hash=explicit_hash(owner_edits),
        model=asker.model.name,
        generated_at=space.now(),
        notes=notes,
    )

    def build(valid: set[str]) -> list[Write]:
        writes = [put(space.path("system", "prose"), prose.stored()), *mark(space, "prose")]
        return writes if len(valid) == len(memories) else []

    if len(commit_readings(space, prose.inputs, build)) < len(memories):
        raise Wait(space.now(), "a fresh reading, since a memory changed while the model wrote")


def _prose_inputs(space: UserStore, owner_edits: OwnerEdits, most: int) -> list[Memory]:
    """The owner's showable memories, oldest first: the weightiest, the profile's sources and the latest."""
    index, fields = space.path("index"), ["showable", "role", "text_hash"]
    showable = Query(index, [("showable", "==", True)], fields=fields)
    weightiest = space.store.query(replace(showable, order=["-rank", "-created_at"], limit=WEIGHTIEST))
    latest = space.store.query(replace(showable, order=["-created_at"], limit=2 * PROSE_MEMORIES))
    origins = HostReport.model_validate(read_view(space).host).provenance.values()
    sources = dict.fromkeys(item.evidence[0].memory_id for origin in origins for item in origin.inferred)
    cited = space.store.get_many(space.paths("index", list(sources)[:CITED]), fields)
    hashes = {
        entry.id: entry.data["text_hash"]
        for entry in (*weightiest, *cited, *latest)
        if entry and entry.data["showable"] and entry.data["role"] == "user"
    }
    ids = list(hashes)[:most]
    refused, cleared = refused_ids(space, ids), cleared_at(owner_edits)
    memories = [
        memory
        for memory in load_memories(Call(space), [id for id in ids if id not in refused])
        if memory.text_hash == hashes[memory.id] and not (cleared and memory.created_at <= cleared)
    ]
    return sorted(memories, key=lambda memory: (memory.created_at, memory.id))
