"""A search's cursor. It names what was shown, so that no change between pages skips or repeats a result."""

import base64
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from corememory.base.errors import InvalidInput
from corememory.base.slices import slices
from corememory.base.text import stable_hash
from corememory.search.shapes import Search
from corememory.storage.paging import decode_cursor, encode_cursor

MOST_SEEN = 250
"""As many as fit a cursor. A listing goes on without end, since it needs to name only its position."""
_BYTES = 4
Position = tuple[str, str]
"""A memory's `created_at` and id."""


@dataclass(frozen=True)
class Progress:
    listing: str
    seen: frozenset[bytes] = frozenset()
    after: Position | None = None
    """In a listing, every memory down to this one has been shown."""

    @classmethod
    def of(cls, args: Search) -> "Progress":
        listing = stable_hash(
            "search", args.model_dump(mode="json", exclude={"cursor", "limit", "token_budget"})
        )
        if args.cursor is None:
            return cls(listing)
        match decode_cursor(listing, args.cursor):
            case [str(packed), *after] if len(after) in (0, 2) and len(packed) % 5 == 0:
                try:
                    data = base64.b85decode(packed)
                except ValueError:
                    data = b""
                seen = frozenset(slices(data, _BYTES))
                return cls(listing, seen, (str(after[0]), str(after[1])) if after else None)
        raise InvalidInput.at("cursor", "is not a `next_cursor` of this search; leave it out to start again")

    def has_shown(self, memory_id: str) -> bool:
        return bool(self.seen) and _mark(memory_id) in self.seen

    def next_cursor(self, shown: Iterable[str], listed: Sequence[Position] = ()) -> str | None:
        """`listed` is what a listing read for this page, newest first."""
        seen, after = {*self.seen, *map(_mark, shown)}, self.after
        for position in listed:
            if _mark(position[1]) not in seen:
                break
            seen.discard(_mark(position[1]))
            after = position
        packed = base64.b85encode(b"".join(sorted(seen))).decode()
        return encode_cursor(self.listing, [packed, *(after or ())]) if len(seen) <= MOST_SEEN else None


def _mark(memory_id: str) -> bytes:
    return bytes.fromhex(stable_hash(memory_id))[:_BYTES]
