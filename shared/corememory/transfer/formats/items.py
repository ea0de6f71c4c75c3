"""What a format's reader yields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from corememory.base.errors import CoreMemoryError, InvalidInput

MAX_ITEMS = 250_000
"""The most that one value of a file may give, as a conversation gives its turns."""


class Unreadable(InvalidInput):
    """The whole file is refused, and nothing that was read from it is written."""

    place = ""


@dataclass(frozen=True)
class Former:
    """What an earlier release made of a record, so that importing it again finds those memories."""

    key: tuple[str, ...] | None = None
    id: str | None = None
    fields: dict[str, Any] | None = None
    """For a note, which is also known by what it says."""
    fragments: tuple[tuple[str, ...], ...] = ()
    """The keys of memories that each held a part of it, and that it replaces."""
    within: tuple[str, ...] | None = None
    """The key of a memory that held it beside other text. If that was deleted, this stays away too."""


@dataclass(frozen=True)
class Record:
    """One memory to be. `key` names it in its source, so that importing it again finds the same memory."""

    place: str
    key: tuple[str, ...]
    fields: dict[str, Any]
    seen_at: datetime | None = None
    """Its time if it has none of its own, such as the file's. A change to this alone is no change."""
    divisible: bool = True
    """Text that is too long for one memory becomes several."""
    movable: bool = False
    """Its key is a file's name, so the same text under another key is the same note, moved."""
    former: Former = Former()

    @property
    def is_named(self) -> bool:
        """Whether its author chose its key, so that two records may clash under one."""
        return self.movable or "id" in self.fields or "path" in self.fields


@dataclass(frozen=True)
class Refused:
    place: str
    cause: str


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int = 1
    key: tuple[str, ...] | None = None
    """The key that it had if an earlier import took it, as before it was put in the trash."""


@dataclass(frozen=True)
class Notice:
    """Something that the person should know, though nothing was refused."""

    text: str


Item = Record | Refused | Skipped | Notice


def cut_off(detail: str) -> Unreadable:
    return Unreadable(f"The file is cut off: {detail}. Save or download it again.")


def one_record(place: str, value: object, read: Callable[..., Iterator[Item]], *arguments: Any) -> list[Item]:
    """All that `read` makes of a value, or a refusal alone, so that a bad record does not end its file."""
    if isinstance(value, Refused):
        return [value]
    try:
        items = list(islice(read(place, value, *arguments), MAX_ITEMS + 1))
        if len(items) > MAX_ITEMS:
            raise InvalidInput(f"It has more than {MAX_ITEMS:,} parts, the limit for one record.")
        return items
    except Unreadable as error:
        error.place = error.place or place
        raise
    except CoreMemoryError as error:
        return [Refused(place, error.message)]
    except KeyError as error:
        return [Refused(place, f"It has no {error}, which this format's records have.")]
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError):
        # These formats have no schema, so a part may be of any type or missing.
        return [Refused(place, "It does not have the shape that this format's records have.")]
