"""The ports as one bundle, and one user's part of the store."""

import random
import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from corememory.base.errors import InvalidInput, Unavailable
from corememory.base.settings import Settings
from corememory.base.times import utc_now
from corememory.ports.embedder import Embedder, Reranker
from corememory.ports.model import Model
from corememory.ports.queue import Queue
from corememory.ports.store import ABSENT, Doc, StaleWrite, Store, Write

T = TypeVar("T")
SHARED = "~shared"
"""The id beside the users' under which the deployment's own documents lie."""
_ID = re.compile(r"(?!\.\.?\Z)(?!__.*__\Z)[^/\x00-\x1f\x7f\ud800-\udfff]{1,128}")
ID_RULE = "must be 1 to 128 characters, with no slash or control character, and not `.`, `..` or `__x__`"
_AUTHORED = (
    "memories/", "links/", "labels/", "templates/", "analyses/", "replaced/", "upload_blobs/", "system/host",
)  # fmt: skip


def is_id(text: str) -> bool:
    """Whether the text can name a document."""
    return bool(_ID.fullmatch(text) and text.strip())


def is_user(uid: str) -> bool:
    return is_id(uid) and uid != SHARED


@dataclass
class Services:
    store: Store
    queue: Queue
    settings: Settings
    model: Model | None = None
    embedder: Embedder | None = None
    reranker: Reranker | None = None
    clock: Callable[[], datetime] = utc_now
    sleep: Callable[[float], None] = time.sleep
    project: str | None = None
    """The Firebase project, when the store is Firestore."""
    triggers: bool = False
    """Whether Firestore triggers follow each memory write, so that the writer need not queue a fold."""

    def space(self, uid: str) -> "UserStore":
        if not isinstance(uid, str) or not is_user(uid):
            raise InvalidInput.at("user", ID_RULE)
        return UserStore(self, uid)

    def users_of(self, docs: Iterable[Doc]) -> Iterator[str]:
        """Whose the results of a group query are. It also sees an app's own collections of that name."""
        for doc in docs:
            root, uid, *rest = doc.path.split("/")
            if root == self.settings.root and len(rest) == 2 and is_user(uid):
                yield uid

    def shared(self) -> "UserStore":
        """The space for what belongs to no user, such as the deployment's budget."""
        return UserStore(self, SHARED)


@dataclass(frozen=True)
class UserStore:
    """Everything below `{root}/{uid}`. Code that holds a space reaches no other user."""

    services: Services
    uid: str

    @property
    def store(self) -> Store:
        return self.services.store

    def now(self) -> datetime:
        return self.services.clock()

    def path(self, *parts: str) -> str:
        """`path("memories")` is a collection, and `path("memories", id)` a document."""
        return "/".join((self.services.settings.root, self.uid, *parts))

    def paths(self, collection: str, ids: Iterable[str]) -> list[str]:
        prefix = self.path(collection)
        return [f"{prefix}/{id}" for id in ids]

    def commit(self, *writes: Write) -> int:
        """Text that someone wrote is scrubbed once it is replaced or deleted, whichever operation does so."""
        start = len(self.path()) + 1
        authored = (w.expect != ABSENT and w.path.startswith(_AUTHORED, start) for w in writes)
        return self.store.commit(
            [replace(w, forgets=True) if flag else w for w, flag in zip(writes, authored, strict=True)]
        )


def retry_stale(attempt: Callable[[], T], tries: int = 12) -> T:
    """Run a read followed by a conditional write, again whenever another writer came between the two."""
    for number in range(tries):
        try:
            return attempt()
        except StaleWrite:
            time.sleep(random.uniform(0, min(0.005 * 2**number, 0.5)))
    raise Unavailable("Too many writers are changing the same data. Try again.")
