"""Reading memories, as a given caller may see them."""

from collections.abc import Iterator, Sequence

from corememory.access.caller import Call
from corememory.base.errors import CoreMemoryError, NotFound
from corememory.base.slices import slices
from corememory.memories import paths
from corememory.memories.memory import Memory, memory_from
from corememory.ports.store import Doc, Query
from corememory.storage.user_store import UserStore

_LOADED_AT_ONCE = 200


def live(space: UserStore, doc: Doc | None) -> Memory | None:
    """The memory in a document, unless it is missing, malformed or expired."""
    try:
        memory = memory_from(doc) if doc else None
    except CoreMemoryError:
        return None
    return None if memory and memory.expires and memory.expires <= space.now() else memory


def visible(call: Call, doc: Doc | None) -> Memory | None:
    memory = live(call.space, doc)
    return memory if memory and memory.sensitive in call.caller.tiers else None


def load_memories(call: Call, ids: Sequence[str]) -> list[Memory]:
    """Those of the memories that exist and that the caller may see, in order."""
    docs = call.space.store.get_many(call.space.paths("memories", ids))
    return [memory for doc in docs if (memory := visible(call, doc))]


def each_memory(call: Call, ids: Sequence[str]) -> Iterator[Memory]:
    """The same for any number of ids, which are loaded a few at a time."""
    for some in slices(ids, _LOADED_AT_ONCE):
        yield from load_memories(call, some)


def find_memory(call: Call, id: str | None = None, path: str | None = None) -> Memory:
    """One memory. A hidden one gives the same error as a missing one."""
    if path is not None:
        memory = visible(call, paths.resolve(call.space, path)[1])
        if memory is None or memory.path != path:
            raise NotFound("No memory has that path.")
        return memory
    assert id is not None
    memory = visible(call, call.space.store.get(call.space.path("memories", id)))
    if memory is None:
        raise no_such_memory()
    return memory


def no_such_memory() -> NotFound:
    return NotFound("No memory has that id. Find ids with memory_search.")


def entries_with(call: Call, key: str | None, fields: Sequence[str] = ()) -> Query:
    """The query for the visible index entries that have a filter key, newest first."""
    where = [call.caller.visible] if key is None else [call.caller.visible, ("keys", "contains", key)]
    return Query(call.space.path("index"), where, ["-created_at"], fields=fields)
