"""The tombstone that an erased account leaves. Triggers, folds, jobs, tokens and rules obey it."""

from corememory.storage.folding import queue_in_window
from corememory.storage.user_store import UserStore


def tombstone_path(space: UserStore) -> str:
    return space.path("system", "erased")


def is_erased(space: UserStore) -> bool:
    return space.store.get(tombstone_path(space)) is not None


def queue_erasure(space: UserStore) -> None:
    """Have whatever was written after the tombstone deleted."""
    queue_in_window(space, "erase", 5)
