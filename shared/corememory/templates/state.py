"""`system/templates`: in one read, which templates a user has now and what their choices have taught."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Annotated

from pydantic import Field

from corememory.base.shapes import Row, Shape, omitted_if_none
from corememory.base.text import stable_hash
from corememory.base.times import Time
from corememory.ports.store import Doc, Write, delete, put, version_of
from corememory.storage.user_store import UserStore, retry_stale

KEPT_FOR = timedelta(days=180)
Hex = Annotated[str, Field(pattern=r"^[0-9a-f]{0,80}$")]
Keys = Annotated[list[Hex], Field(max_length=20)]
MAX_LESSONS = 150
"""For each sensitivity, so that sensitive notes never push out what a client can see."""


class Trace(Shape):
    """Enough of a note to tell that another is like it, and too little to read it. All of it is hex."""

    note: Hex = ""
    """24 bits of a hash of its opening, by which it goes when a memory with that text does."""
    kind: Hex = ""
    """The key of the template that its words alone would get."""
    words: Hex = ""
    """12 bits of a hash of each of a few words. Many words share each value."""
    sketch: Hex = ""
    """A byte that names the embedder, then the side of each of 256 planes on which the note's vector lies."""


class Lesson(Trace):
    """What was offered for one note, and what was chosen. Templates are named by `template_key`."""

    id: Hex
    at: Time
    sensitive: bool = False
    memory: Hex = ""
    offered: Keys = []
    chosen: Keys = []


class Usage(Shape):
    """The memories of one sensitivity that were made with a template."""

    template: Hex
    sensitive: bool
    at: Time
    recent: Keys = []
    """The `memory_key`s of the latest, so that a repeated request counts once."""
    earlier: int = 0


class State(Row):
    revision: str = ""
    """Random, and new with each change to a template. It names the catalogue in a process's cache."""
    lessons: list[Lesson] = []
    usage: list[Usage] = []
    sweep_at: Time | None = omitted_if_none()

    def seen(self, tiers: Sequence[bool], now: datetime) -> "State":
        """The part that has not expired and is of these sensitivities."""
        since = now - KEPT_FOR
        return State(
            revision=self.revision,
            lessons=[row for row in self.lessons if row.sensitive in tiers and row.at > since],
            usage=[row for row in self.usage if row.sensitive in tiers and row.at > since],
        )


def template_key(template_id: str) -> str:
    return stable_hash("template", template_id)[:8]


def memory_key(memory_id: str) -> str:
    return stable_hash("memory", memory_id)[:12]


def note_key(uid: str, opening: str) -> str:
    """`opening` is the note's `excerpt`, which is all that the index remembers of a deleted memory."""
    return stable_hash("note", uid, opening)[:6]


def read_state(space: UserStore) -> State:
    return _state_from(space.store.get(space.path("system", "templates")))


def edit_state(space: UserStore, edit: Callable[[State], Sequence[Write] | None]) -> None:
    """Let `edit` change the state in place, and commit it, trimmed, with any writes that `edit` returns.

    `edit` runs again if another writer came first. Nothing is written if nothing changed.
    """
    path = space.path("system", "templates")

    def attempt() -> None:
        doc = space.store.get(path)
        state = _state_from(doc)
        also = edit(state) or ()
        state = _trimmed(state, space.now())
        if also or state != _state_from(doc):
            version = version_of(doc)
            space.commit(
                delete(path, version) if state == State() else put(path, state.stored(), version), *also
            )

    retry_stale(attempt)


def _state_from(doc: Doc | None) -> State:
    return State.model_validate(doc.data if doc else {})


def _trimmed(state: State, now: datetime) -> State:
    kept = state.seen([False, True], now)
    tiers = [[row for row in kept.lessons if row.sensitive == tier] for tier in (False, True)]
    kept.lessons = [row for rows in tiers for row in sorted(rows, key=lambda row: row.at)[-MAX_LESSONS:]]
    if times := [row.at for row in kept.lessons] + [row.at for row in kept.usage]:
        kept.sweep_at = min(times) + KEPT_FOR
    return kept
