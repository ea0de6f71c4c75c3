"""The bounded summary of a user's rows from which the core memory is rendered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from corememory.base.shapes import Shape
from corememory.base.times import Time
from corememory.ports.store import Filter

TopRow = dict[str, Any]
"""The top list's fields of one stored row, and its `id`."""


@dataclass(frozen=True)
class TopList:
    """The first `size` rows of a query. The fold keeps each top list exact, mostly without running the query.

    Filters are `==` or `contains`, and an `Index` must serve the query. With `group_by`, at most `per_group`
    rows that agree on those fields are kept, so that repeats cannot crowd out the rest.
    """

    collection: str
    where: Sequence[Filter]
    order: Sequence[str]
    size: int
    fields: Sequence[str]
    group_by: Sequence[str] = ()
    per_group: int = 1


class ProfileInputs(Shape):
    """Everything here is of normal memories only, but `sensitive_memories` and the app's sensitive fields."""

    memories: int = 0
    sensitive_memories: int = 0
    links: int = 0
    by_type: dict[str, int] = {}
    by_month: dict[str, int] = {}
    """Keyed `2025-03`, in each memory's own time zone."""
    by_weekday: dict[str, int] = {}
    """Keyed `0` (Monday) to `6`."""
    boards: dict[str, list[TopRow]] = {}
    quotes: dict[str, str] = {}
    """The quote behind each `Citation.key` of the edits that still has one. For the owner alone."""
    update_count: int = 0
    last_updated: Time | None = None
    last_full_rebuild: Time | None = None
