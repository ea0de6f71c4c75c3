"""`paths/`: one pointer for each path in use. Creating it with the memory is what keeps paths unique."""

from corememory.base.text import stable_hash
from corememory.ports.store import Doc, Write, delete
from corememory.storage.user_store import UserStore


def pointer_path(space: UserStore, path: str) -> str:
    # Two paths may not differ by case alone.
    return space.path("paths", stable_hash(path.lower()))


def resolve(space: UserStore, path: str) -> tuple[Doc | None, Doc | None]:
    """A path's pointer, and the memory document that holds the path now, in any case."""
    pointer = space.store.get(pointer_path(space, path))
    doc = pointer and space.store.get(space.path("memories", pointer.data["memory_id"]))
    return pointer, doc if doc and str(doc.data.get("path")).lower() == path.lower() else None


def release(space: UserStore, paths: dict[str, str]) -> list[Write]:
    """The writes that free paths, given by the ids of the memories that held them."""
    pointers = space.store.get_many([pointer_path(space, path) for path in paths.values()])
    return [
        delete(pointer.path, pointer.version)
        for id, pointer in zip(paths, pointers, strict=True)
        if pointer and pointer.data["memory_id"] == id
    ]
