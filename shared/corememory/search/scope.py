"""Which memories a search may return."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from corememory.base.times import stamp
from corememory.memories.period import created_within
from corememory.ports.store import Filter
from corememory.search.rows import PassageRow


@dataclass(frozen=True)
class Scope:
    groups: Sequence[Sequence[str]] = ()
    """Index keys. A memory must have one of each group."""
    start: str = ""
    end: str = ""
    """Stamps, or empty for no bound. `end` itself is outside."""
    without: str | None = None
    """The id of a memory to leave out."""
    system: bool = False
    """Whether system and tool messages count."""

    @property
    def narrows(self) -> bool:
        return bool(self.groups or self.start or self.end)

    @property
    def dates(self) -> list[Filter]:
        return created_within(self.start, self.end)

    def during(self, start: datetime | None, end: datetime | None) -> "Scope":
        ends = [bound for bound in (self.end, stamp(end) if end else "") if bound]
        return replace(self, start=max(self.start, stamp(start) if start else ""), end=min(ends, default=""))

    def admits(self, row: PassageRow) -> bool:
        return (
            row.memory_id != self.without
            and (self.system or not row.system)
            and self.start <= row.created_at
            and (not self.end or row.created_at < self.end)
            and (not self.groups or all(any(key in row.keys for key in group) for group in self.groups))
        )
