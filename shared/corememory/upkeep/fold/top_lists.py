"""Keeps each top list equal to the first rows of its query, as they will be once the fold has committed.

A new row is merged in without a read. The store is asked only when a row leaves, and mostly for just the rows
that move up.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cmp_to_key
from itertools import islice
from typing import Any

from corememory.base.text import stable_hash
from corememory.overview.inputs import TopList, TopRow
from corememory.overview.top_lists import top_lists
from corememory.ports.store import Query, scan
from corememory.storage.user_store import UserStore
from corememory.upkeep.fold.plan import Plan, Rows


def fold_top_lists(plan: Plan) -> None:
    old = plan.inputs.boards
    done: dict[str, list[TopRow]] = {}
    shapes: dict[str, str] = {}
    # The second round is for top lists that depend on the rows of another.
    for _ in range(2):
        wanted = top_lists(old | done, plan.app)
        for name, top_list in wanted.items():
            if shapes.get(name) != (shape := stable_hash(repr(top_list))):
                known = old.get(name) if plan.state.board_shapes.get(name) == shape else None
                rows = [] if plan.state.folds == 0 else known
                done[name] = updated(plan.space, top_list, rows, plan.rows.get(top_list.collection, {}))
                shapes[name] = shape
    plan.inputs.boards = {name: done[name] for name in wanted}
    plan.state.board_shapes = {name: shapes[name] for name in wanted}


def updated(space: UserStore, top_list: TopList, rows: list[TopRow] | None, changes: Rows) -> list[TopRow]:
    """The top list after these changes to its collection. `rows` is what it was before, if known."""
    arrivals = [_project(top_list, id, row) for id, row in changes.items() if row and _matches(top_list, row)]
    kept = [row for row in rows or () if row["id"] not in changes]
    if rows is not None and not arrivals and len(kept) == len(rows):
        return rows
    key = _sort_key(top_list)
    lost = [row for row in rows or () if row["id"] in changes and row not in arrivals]
    if rows is None or (lost and top_list.group_by):
        # A row that its group had crowded out may come back anywhere.
        return _first(
            top_list,
            heapq.merge(
                sorted(arrivals, key=key), _stored(space, top_list, changes, None, top_list.size), key=key
            ),
        )
    known = sorted(kept + arrivals, key=key)
    if len(rows) < top_list.size or not lost:
        return _first(top_list, known)
    missing = top_list.size - sum(key(row) <= key(rows[-1]) for row in known)
    if missing <= 0:
        return _first(top_list, known)
    return _first(
        top_list,
        heapq.merge(known, islice(_stored(space, top_list, changes, rows[-1], missing), missing), key=key),
    )


def _stored(
    space: UserStore, top_list: TopList, changes: Rows, after: TopRow | None, page: int
) -> Iterator[TopRow]:
    position = after and [*(after[name.lstrip("-")] for name in top_list.order), after["id"]]
    query = Query(
        space.path(top_list.collection),
        top_list.where,
        top_list.order,
        after=position or None,
        fields=_fields(top_list),
    )
    # Each changed row that the query still returns is skipped, so a page makes room for some.
    docs = scan(space.store, query, page + min(len(changes) - 1, 100) if changes else page)
    return (_project(top_list, doc.id, doc.data) for doc in docs if doc.id not in changes)


def _first(top_list: TopList, rows: Iterable[TopRow]) -> list[TopRow]:
    seen: Counter[tuple[Any, ...]] = Counter()

    def fits(row: TopRow) -> bool:
        group = tuple(row[name] for name in top_list.group_by)
        seen[group] += 1
        return seen[group] <= top_list.per_group

    return list(islice(filter(fits, rows) if top_list.group_by else rows, top_list.size))


def _matches(top_list: TopList, row: dict[str, Any]) -> bool:
    return all(
        value in row[name] if op == "contains" else row.get(name) == value
        for name, op, value in top_list.where
    )


def _fields(top_list: TopList) -> list[str]:
    return sorted({*top_list.fields, *top_list.group_by, *(name.lstrip("-") for name in top_list.order)})


def _project(top_list: TopList, id: str, row: dict[str, Any]) -> TopRow:
    return {name: row.get(name) for name in _fields(top_list)} | {"id": id}


def _sort_key(top_list: TopList) -> Callable[[TopRow], Any]:
    steps = [(name.lstrip("-"), -1 if name.startswith("-") else 1) for name in top_list.order]
    steps.append(("id", steps[-1][1]))

    def compare(one: TopRow, other: TopRow) -> int:
        for name, direction in steps:
            if one[name] != other[name]:
                return direction if one[name] > other[name] else -direction
        return 0

    return cmp_to_key(compare)
