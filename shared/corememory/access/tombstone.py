"""The tombstones of an erased account, and of a space while it is being deleted.

Triggers, folds, jobs, tokens and rules obey the first. The second takes the place of the space's
`system/fold`, so only code that finds no such state needs to look for it.
"""

from corememory.storage.folding import queue_in_window
from corememory.storage.user_store import UserStore


def tombstone_path(space: UserStore) -> str:
    """The account's, whichever of its spaces this is."""
    return space.account.path("system", "erased")


def deletion_path(space: UserStore) -> str:
    return space.path("system", "deleting")


def is_erased(space: UserStore) -> bool:
    return space.store.get(tombstone_path(space)) is not None


def is_being_deleted(space: UserStore) -> bool:
    return not space.is_default and space.store.get(deletion_path(space)) is not None


def queue_erasure(space: UserStore) -> None:
    """Have whatever was written after a tombstone deleted."""
    queue_in_window(space, "erase", 5)
