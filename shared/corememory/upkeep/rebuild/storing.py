"""Storing what a model made, so that nothing lands for a memory that has gone or changed meanwhile."""

from collections.abc import Callable, Mapping, Sequence

from corememory.access.tombstone import tombstone_path
from corememory.edits.owner_edits import infers, owner_edits_from, owner_edits_path
from corememory.memories.queries import live
from corememory.ports.store import Write, patch
from corememory.storage.markers import mark
from corememory.storage.user_store import UserStore, retry_stale
from corememory.upkeep.fold.state import state_path


def commit_readings(
    space: UserStore, inputs: Mapping[str, str], build: Callable[[set[str]], Sequence[Write]]
) -> set[str]:
    """Commit `build(ids)` for the inputs (ids with text hashes) that still stand, and return those ids.

    The commit is conditional on the fold's state. So the fold of any later change either comes after it, and
    withdraws what it wrote, or makes it look again.
    """
    store, ids = space.store, list(inputs)

    def attempt() -> set[str]:
        state = store.get(state_path(space), ["folds"])
        tombstone, owner_edits = store.get_many([tombstone_path(space), owner_edits_path(space)])
        if state is None or tombstone or not infers(owner_edits_from(owner_edits)):
            return set()
        entries = store.get_many(space.paths("index", ids), ["text_hash"])
        memories = [live(space, doc) for doc in store.get_many(space.paths("memories", ids))]
        valid = {
            id
            for id, entry, memory in zip(ids, entries, memories, strict=True)
            if entry and memory and entry.data["text_hash"] == memory.text_hash == inputs[id]
        }
        # If the event of a change was lost, only this tells the fold. Else the work would repeat for ever.
        if writes := [*build(valid), *mark(space, "memory", [id for id in ids if id not in valid])]:
            space.commit(*writes, patch(state.path, {"folds": state.data["folds"] + 1}, state.version))
        return valid

    return retry_stale(attempt)
