"""`mirrored/{hash}`: what one of the app's documents last contributed. It holds a path and hashes.

A record outlives its memory, so that a memory which the owner deleted stays away. It lies with the account,
since the owner may delete a whole space.
"""

from typing import Literal

from pydantic import Field

from corememory.base.shapes import Row, Shape
from corememory.base.times import Time
from corememory.ports.store import Filter, Index, Query
from corememory.storage.user_store import UserStore

COLLECTION = "mirrored"
INDEXES = (Index(COLLECTION, ("space", "state")),)
State = Literal["copied", "no_text", "refused", "forgotten", "gone"]
"""`forgotten`: the owner deleted its memory. `gone`: the document is deleted, or is now another user's."""


class Mirrored(Row):
    path: str
    space: str
    mirror: str
    """The name of its mirror's trigger."""
    mapping: str
    """A hash of the mirror as it was defined then."""
    version: int
    born: int
    state: State
    parts: list[dict[str, str]] = []
    """For each of its memories, a hash of each field that it gave."""
    at: Time


class MirrorCounts(Shape):
    """The user's documents in the collections that the app mirrors."""

    copied: int
    no_text: int = Field(description="Skipped, since they have no text.")
    refused: int = Field(description="Not valid as memories. `corememory backfill` says why.")
    forgotten: int = Field(description="Edited since their memories were deleted here, which stay away.")


def count_mirrored(space: UserStore) -> MirrorCounts:
    def count(state: str) -> int:
        where: list[Filter] = [("space", "==", space.name), ("state", "==", state)]
        return space.store.count(Query(space.account.path(COLLECTION), where))

    return MirrorCounts(**{state: count(state) for state in MirrorCounts.model_fields})
