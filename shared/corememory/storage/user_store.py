"""The ports as one bundle, and one space of one user in the store."""

import random
import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, TypeVar

from pydantic import AfterValidator, WithJsonSchema

from corememory.app.definition import AppDefinition
from corememory.base.errors import InvalidInput, Unavailable
from corememory.base.settings import Settings
from corememory.base.times import utc_now
from corememory.ports.embedder import Embedder, Reranker
from corememory.ports.model import Model
from corememory.ports.queue import Queue, Task, TaskKind
from corememory.ports.store import ABSENT, Doc, StaleWrite, Store, Write

T = TypeVar("T")
SHARED = "~shared"
"""The id beside the users' under which the deployment's own documents lie."""
_ID = re.compile(r"(?!\.\.?\Z)(?!__.*__\Z)[^/\x00-\x1f\x7f\ud800-\udfff]{1,128}")
ID_RULE = "must be 1 to 128 characters, with no slash or control character, and not `.`, `..` or `__x__`"
DEFAULT_SPACE = "default"
SPACES = "spaces"
SPACE_PATTERN = r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}"
SPACE_RULE = "must be 1 to 64 letters, digits, `.`, `_` or `-`, and start with a letter or digit"
_AUTHORED = (
    "memories/", "links/", "labels/", "templates/", "analyses/", "replaced/", "upload_blobs/", "system/host",
)  # fmt: skip


def is_id(text: str) -> bool:
    """Whether the text can name a document."""
    return bool(_ID.fullmatch(text) and text.strip())


def is_user(uid: str) -> bool:
    return is_id(uid) and uid != SHARED


def is_space(name: object) -> bool:
    return isinstance(name, str) and bool(re.fullmatch(SPACE_PATTERN, name))


def _is_named(name: str) -> bool:
    return is_space(name) and name != DEFAULT_SPACE


def _check_space(name: str) -> str:
    if not is_space(name):
        raise ValueError(SPACE_RULE)
    return name


SpaceName = Annotated[
    str, AfterValidator(_check_space), WithJsonSchema({"type": "string", "pattern": f"^{SPACE_PATTERN}$"})
]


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
    app: AppDefinition | None = None
    """The definition in this process's own file. `app_of` gives the one that applies."""
    stored_app: AppDefinition | None = None

    def space(self, uid: str, name: str = DEFAULT_SPACE) -> "UserStore":
        if not isinstance(uid, str) or not is_user(uid):
            raise InvalidInput.at("user", ID_RULE)
        if not is_space(name):
            raise InvalidInput.at("space", SPACE_RULE)
        return UserStore(self, uid, name)

    def space_of(self, path: str) -> "UserStore | None":
        """The space that holds a document, if one does."""
        match path.split("/"):
            case [self.settings.root, uid, _, _] if is_user(uid):
                return UserStore(self, uid)
            case [self.settings.root, uid, "spaces", name, _, _] if is_user(uid) and _is_named(name):
                return UserStore(self, uid, name)
        return None

    def spaces_of(self, docs: Iterable[Doc]) -> Iterator["UserStore"]:
        """Where the results of a group query lie. It also sees an app's own collections of that name."""
        return filter(None, (self.space_of(doc.path) for doc in docs))

    def users(self) -> Iterator[str]:
        return filter(is_user, self.store.document_ids(self.settings.root))

    def shared(self) -> "UserStore":
        """The space for what belongs to no user, such as the deployment's budget."""
        return UserStore(self, SHARED)


@dataclass(frozen=True)
class UserStore:
    """One space. The default one is `{root}/{uid}`, and any other is `spaces/{name}` below that.

    Each has the same layout and its own fold, so no query needs a filter to keep them apart.
    """

    services: Services
    uid: str
    name: str = DEFAULT_SPACE

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT_SPACE

    @property
    def account(self) -> "UserStore":
        """The default space, which also holds what all share: grants, audit trail, budget and tombstone."""
        return UserStore(self.services, self.uid)

    def is_empty(self) -> bool:
        return not self.store.collections(self.path())

    def all_spaces(self) -> list["UserStore"]:
        """The user's default space, and each other that holds anything, by name."""
        names = sorted(filter(_is_named, self.store.document_ids(self.account.path(SPACES))))
        return [UserStore(self.services, self.uid, name) for name in (DEFAULT_SPACE, *names)]

    @property
    def store(self) -> Store:
        return self.services.store

    def now(self) -> datetime:
        return self.services.clock()

    def path(self, *parts: str) -> str:
        """`path("memories")` is a collection, and `path("memories", id)` a document."""
        below = () if self.is_default else (SPACES, self.name)
        return "/".join((self.services.settings.root, self.uid, *below, *parts))

    def paths(self, collection: str, ids: Iterable[str]) -> list[str]:
        prefix = self.path(collection)
        return [f"{prefix}/{id}" for id in ids]

    def enqueue(self, kind: TaskKind, name: str, not_before: datetime | None = None, ref: str = "") -> None:
        """Queue a task for this space. Raises `Unavailable`."""
        task = Task(kind=kind, uid=self.uid, space=self.name, name=name, ref=ref, not_before=not_before)
        self.services.queue.enqueue(task)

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
