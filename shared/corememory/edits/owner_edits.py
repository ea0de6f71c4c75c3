"""`system/host`: the explicit edits, which with the memories are the only truth."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

import orjson
from pydantic import Field

from corememory.base.errors import TooLarge
from corememory.base.shapes import Row, Shape, omitted_if_none
from corememory.base.text import stable_hash
from corememory.base.times import Time
from corememory.edits.preferences import Preferences
from corememory.ports.store import Doc, Write, put, version_of
from corememory.storage.markers import mark
from corememory.storage.user_store import UserStore, retry_stale

T = TypeVar("T")
MAX_BYTES = 600_000


class Citation(Shape):
    """Where a quote lies in a memory. The text is joined on reading, so that it goes when the memory does."""

    memory_id: str
    start: int
    end: int
    hash: str

    @property
    def key(self) -> str:
        return stable_hash(self.memory_id, self.hash)

    def quote_from(self, content: str) -> str | None:
        quote = content[self.start : self.end]
        return quote if stable_hash(quote) == self.hash else None


class Explicit(Shape):
    """One value that the owner or a client set. The owner's None holds the field empty."""

    namespace: str
    path: str
    value: Any
    actor: str
    at: Time
    evidence: list[Citation] = []
    begun_at: Time | None = omitted_if_none()
    """For a list that has only been added to since, when it was set."""


class Analysis(Shape):
    """One Big Five analysis."""

    id: str
    openness: float
    conscientiousness: float
    extraversion: float
    agreeableness: float
    neuroticism: float
    summary: str
    analyzed_at: Time


class OwnerEdits(Row):
    explicit: list[Explicit] = []
    rejections: list[str] = []
    """Fact keys, which are hashes."""
    carried: list[str] = []
    """The rejections that only carry one over to another name of its entity, and end if the two part."""
    merges: list[list[str]] = []
    """Groups of entity keys that the owner says are one entity."""
    placed: list[str] = []
    """The keys in `merges` that are known to be of today's form. See `upkeep/fold/former_keys.py`."""
    dismissed_merges: list[str] = []
    """Hashes of the pairs of entities that are no longer to be suggested for a merge."""
    sensitive_fields: list[str] = []
    """The app's sensitive fields, past ones too. The fold keeps it, since a definition forgets its past."""
    analysis: Analysis | None = None
    """The latest of `analyses/`."""
    preferences: Preferences = Field(default_factory=Preferences)

    def place(self, group: list[str]) -> None:
        """Make these names one entity, apart from any that they were merged with."""
        self.unmerge(group)
        self.merges, self.placed = [*self.merges, group], [*self.placed, *group]

    def unmerge(self, keys: Collection[str]) -> None:
        """A group of one sets a name apart, so none is left behind by accident."""
        pairs = ((group, [key for key in group if key not in keys]) for group in self.merges)
        self.merges = [rest for group, rest in pairs if len(rest) > 1 or rest == group]
        self.placed = [key for key in self.placed if any(key in group for group in self.merges)]


def owner_edits_path(space: UserStore) -> str:
    return space.path("system", "host")


def owner_edits_from(doc: Doc | None) -> OwnerEdits:
    return OwnerEdits.model_validate(doc.data if doc else {})


def read_owner_edits(space: UserStore) -> OwnerEdits:
    return owner_edits_from(space.store.get(owner_edits_path(space)))


def change_owner_edits(space: UserStore, edit: Callable[[OwnerEdits], T], also: Sequence[Write] = ()) -> T:
    """Let `edit` change them in place, and commit it with the markers that the change needs.

    `edit` runs again if another writer came first. With no change and no `also`, nothing is written.
    """

    def attempt() -> T:
        result, writes = owner_edit_writes(space, edit, also)
        if writes:
            space.commit(*writes)
        return result

    return retry_stale(attempt)


def owner_edit_writes(
    space: UserStore, edit: Callable[[OwnerEdits], T], also: Sequence[Write] = ()
) -> tuple[T, list[Write]]:
    doc = space.store.get(owner_edits_path(space))
    before, owner_edits = owner_edits_from(doc), owner_edits_from(doc).model_copy(deep=True)
    result = edit(owner_edits)
    if owner_edits == before and not also:
        return result, []
    data = owner_edits.stored()
    if len(orjson.dumps(data)) > MAX_BYTES:
        raise TooLarge("The profile is full, so this change was not saved. Remove a value first.")
    writes = [put(owner_edits_path(space), data, version_of(doc)), *also, *mark(space, "host")]
    writes += mark(space, "fact", sorted(set(before.rejections) ^ set(owner_edits.rejections)))
    if (infers(owner_edits), owner_edits.sensitive_fields) != (infers(before), before.sensitive_fields):
        writes += mark(space, "all")
    return result, writes


def infers(owner_edits: OwnerEdits) -> bool:
    return owner_edits.preferences.core_memory.enable_profile_inference


def set_inference(owner_edits: OwnerEdits, *, on: bool) -> None:
    """This one switch holds for the whole account, so each space keeps a copy of the default space's."""
    owner_edits.preferences.core_memory.enable_profile_inference = on
