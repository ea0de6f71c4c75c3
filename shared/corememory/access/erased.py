"""Keeping an erased account empty."""

from corememory.access.tombstone import is_being_deleted, is_erased, tombstone_path
from corememory.base.errors import Conflict, Forbidden
from corememory.ports.store import ABSENT, StaleWrite, Write, delete
from corememory.storage.user_store import UserStore

ERASED = "This account was erased. It holds and takes nothing until `reopen_account` is called."


def refuse_if_erased(space: UserStore) -> None:
    if is_erased(space):
        raise Forbidden(ERASED)


def refuse_if_being_deleted(space: UserStore) -> None:
    if is_being_deleted(space):
        raise Conflict(f"The space `{space.name}` is being deleted. Try again when that has finished.")


def commit_unless_erased(space: UserStore, *writes: Write) -> None:
    """Commit, or raise `Forbidden` if there is a tombstone, however lately it was left."""
    try:
        # Deleting what must be absent changes nothing: it is only a precondition.
        space.commit(*writes, delete(tombstone_path(space), ABSENT))
    except StaleWrite:
        refuse_if_erased(space)
        raise
