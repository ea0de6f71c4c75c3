"""The model reads the memories that it has not read yet, and the verifier admits what they support."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from corememory.access.caller import Call
from corememory.extraction.claim import MAX_CLAIMS, Reading
from corememory.extraction.model.proposing import Refusal, claims_prompt, proposals_in
from corememory.extraction.verify.verifier import admit
from corememory.memories.episodes.summaries import Compaction, summary_path
from corememory.memories.filter_keys import conversation_key
from corememory.memories.memory import Memory, Proposal
from corememory.memories.queries import load_memories
from corememory.ports.model import ModelError
from corememory.ports.store import Filter, Query, Write, patch, put, scan
from corememory.storage.markers import mark
from corememory.storage.user_store import UserStore
from corememory.upkeep.rebuild.asking import BATCH_ITEMS, PROBE, Asker, batches, isolating, pieces
from corememory.upkeep.rebuild.storing import commit_readings


def read_unread(asker: Asker) -> None:
    """Newest first, so that the profile is current early. Sensitive and normal memories never share a call.

    A memory on which the model fails is set aside once others have been read. Until then it fails the job.
    """
    failed: list[tuple[Memory, ModelError]] = []
    progress = False
    for batch in _unread_batches(asker):
        for memories, result in isolating(batch, lambda some: _read(asker, some), lambda: _probe(asker)):
            if isinstance(result, ModelError):
                failed.append((memories[0], result))
            else:
                _store(asker.space, memories, {m.id: _reading(asker, m, result[m.id]) for m in memories})
                progress = True
        if progress or len(failed) >= BATCH_ITEMS:
            _set_aside(asker, failed)
            failed = []
            asker.pause_if_late()
    if failed:
        raise failed[0][1]


def _unread_batches(asker: Asker) -> Iterator[list[Memory]]:
    for sensitive in (False, True):
        yield from batches(_unread(asker, sensitive), lambda memory: len(memory.content))


def _unread(asker: Asker, sensitive: bool) -> Iterator[Memory]:
    space = asker.space
    where: list[Filter] = [("unread", "==", True), ("sensitive", "==", sensitive)]
    entries = scan(space.store, Query(space.path("index"), where, ["-created_at"], fields=()), BATCH_ITEMS)
    while ids := [entry.id for entry in islice(entries, BATCH_ITEMS)]:
        memories = [memory for memory in load_memories(Call(space), ids) if memory.sensitive == sensitive]
        # An assistant's words say nothing about the owner, so they cost no call.
        if unheard := [memory for memory in memories if memory.role == "assistant"]:
            _store(space, unheard, {memory.id: _reading(asker, memory, []) for memory in unheard})
        yield from (memory for memory in memories if memory.role != "assistant")


def _read(asker: Asker, memories: Sequence[Memory]) -> dict[str, list[Proposal]]:
    proposed: dict[str, list[Proposal]] = {memory.id: [] for memory in memories}
    for batch in batches((piece for memory in memories for piece in pieces(memory)), lambda p: len(p.text)):
        for memory, proposal in proposals_in(asker.ask(claims_prompt(batch)), batch):
            proposed[memory.id].append(proposal)
    return proposed


def _probe(asker: Asker) -> object:
    return list(proposals_in(asker.ask(claims_prompt([PROBE])), [PROBE]))


def _reading(asker: Asker, memory: Memory, proposals: list[Proposal]) -> Reading:
    admitted = admit(memory, proposals)[:MAX_CLAIMS]
    return Reading(text_hash=memory.text_hash, model=asker.model.name, proposals=admitted)


def _set_aside(asker: Asker, failed: Sequence[tuple[Memory, ModelError]]) -> None:
    for memory, error in failed:
        refusal = Refusal(text_hash=memory.text_hash, model=asker.model.name, refused=error.cause)
        _store(asker.space, [memory], {memory.id: refusal})
        asker.count_set_aside(error)


def _store(space: UserStore, memories: Sequence[Memory], readings: Mapping[str, Reading]) -> None:
    def build(valid: set[str]) -> list[Write]:
        kept = [memory for memory in memories if memory.id in valid]
        writes = [put(space.path("readings", memory.id), readings[memory.id].stored()) for memory in kept]
        return [*writes, *_summaries_outdated(space, kept), *mark(space, "reading", sorted(valid))]

    commit_readings(space, {memory.id: memory.text_hash for memory in memories}, build)


def _summaries_outdated(space: UserStore, memories: Sequence[Memory]) -> list[Write]:
    ids = {memory.context.conversation_id for memory in memories if memory.context}
    paths = [summary_path(space, conversation_key(id)) for id in ids if id]
    return [
        patch(path, {"stale": True}, doc.version) if doc else put(path, Compaction(stale=True).stored())
        for path, doc in zip(paths, space.store.get_many(paths, ["stale"]), strict=True)
    ]
