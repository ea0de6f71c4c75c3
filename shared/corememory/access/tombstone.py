"""The tombstones of an erased account, and of a space while it is being deleted.

Triggers, folds, jobs, tokens and rules obey the first. The second takes the place of the space's
`system/fold`, so only code that finds no such state needs to look for it.
"""

from corememory.base.shapes import Shape
from corememory.base.times import Time
from corememory.ports.store import Doc, put
from corememory.storage.folding import queue_in_window
from corememory.storage.user_store import UserStore, retry_stale


class Visit(Shape):
    """A sign-in link or a browser's session, by which an owner can see the erasure and start again."""

    hash: str
    expires: Time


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


def admit(space: UserStore, kind: str, visit: Visit) -> bool:
    """Note a visit in place of the last of its kind. False if the account is not erased."""

    def attempt() -> bool:
        if doc := space.store.get(tombstone_path(space)):
            visits = doc.data.get("visits", {}) | {kind: visit.stored()}
            space.commit(put(doc.path, doc.data | {"visits": visits}, doc.version))
        return doc is not None

    return retry_stale(attempt)


def is_admitted(space: UserStore, tombstone: Doc, kind: str, hash: str) -> bool:
    visit = tombstone.data.get("visits", {}).get(kind)
    return bool(visit) and visit["hash"] == hash and Visit.model_validate(visit).expires > space.now()


def end_visit(space: UserStore, kind: str, hash: str) -> bool:
    """Whether there was such a visit. Of two who use one link, one gets True."""

    def attempt() -> bool:
        doc = space.store.get(tombstone_path(space))
        if doc is None or not is_admitted(space, doc, kind, hash):
            return False
        visits = {other: visit for other, visit in doc.data["visits"].items() if other != kind}
        space.commit(put(doc.path, doc.data | {"visits": visits}, doc.version))
        return True

    return retry_stale(attempt)
