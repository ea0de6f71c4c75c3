"""Keeps each board equal to the first rows of its query, as they will be once the fold has committed.

A new row is merged in without a read. The store is asked only when a row leaves, and mostly for just the rows
that move up.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cmp_to_key
from itertools import islice
from typing import Any

from corememory.base.text import digest
from corememory.overview.inputs import Board, BoardRow
from corememory.overview.top_lists import boards
from corememory.ports.store import Query, scan
from corememory.storage.user_store import Space
from corememory.upkeep.fold.plan import Plan, Rows


def fold_boards(plan: Plan) -> None:
    old = plan.digest.boards
    done: dict[str, list[BoardRow]] = {}
    shapes: dict[str, str] = {}
    # The second round is for boards that depend on the rows of another.
    for _ in range(2):
        wanted = boards(old | done)
        for name, board in wanted.items():
            if shapes.get(name) != (shape := digest(repr(board))):
                known = old.get(name) if plan.state.board_shapes.get(name) == shape else None
                rows = [] if plan.state.folds == 0 else known
                done[name] = updated(plan.space, board, rows, plan.rows.get(board.collection, {}))
                shapes[name] = shape
    plan.digest.boards = {name: done[name] for name in wanted}
    plan.state.board_shapes = {name: shapes[name] for name in wanted}


def updated(space: Space, board: Board, rows: list[BoardRow] | None, changes: Rows) -> list[BoardRow]:
    """The board after these changes to its collection. `rows` is the board before them, if it is known."""
    arrivals = [_project(board, id, row) for id, row in changes.items() if row and _matches(board, row)]
    kept = [row for row in rows or () if row["id"] not in changes]
    if rows is not None and not arrivals and len(kept) == len(rows):
        return rows
    key = _sort_key(board)
    lost = [row for row in rows or () if row["id"] in changes and row not in arrivals]
    if rows is None or (lost and board.group_by):
        # A row that its group had crowded out may come back anywhere.
        return _first(
            board,
            heapq.merge(sorted(arrivals, key=key), _stored(space, board, changes, None, board.size), key=key),
        )
    known = sorted(kept + arrivals, key=key)
    if len(rows) < board.size or not lost:
        return _first(board, known)
    missing = board.size - sum(key(row) <= key(rows[-1]) for row in known)
    if missing <= 0:
        return _first(board, known)
    return _first(
        board, heapq.merge(known, islice(_stored(space, board, changes, rows[-1], missing), missing), key=key)
    )


def _stored(
    space: Space, board: Board, changes: Rows, after: BoardRow | None, page: int
) -> Iterator[BoardRow]:
    position = after and [*(after[name.lstrip("-")] for name in board.order), after["id"]]
    query = Query(
        space.path(board.collection), board.where, board.order, after=position or None, fields=_fields(board)
    )
    # Each changed row that the query still returns is skipped, so a page makes room for some.
    docs = scan(space.store, query, page + min(len(changes) - 1, 100) if changes else page)
    return (_project(board, doc.id, doc.data) for doc in docs if doc.id not in changes)


def _first(board: Board, rows: Iterable[BoardRow]) -> list[BoardRow]:
    seen: Counter[tuple[Any, ...]] = Counter()

    def fits(row: BoardRow) -> bool:
        group = tuple(row[name] for name in board.group_by)
        seen[group] += 1
        return seen[group] <= board.per_group

    return list(islice(filter(fits, rows) if board.group_by else rows, board.size))


def _matches(board: Board, row: dict[str, Any]) -> bool:
    return all(
        value in row[name] if op == "contains" else row[name] == value for name, op, value in board.where
    )


def _fields(board: Board) -> list[str]:
    return sorted({*board.fields, *board.group_by, *(name.lstrip("-") for name in board.order)})


def _project(board: Board, id: str, row: dict[str, Any]) -> BoardRow:
    return {name: row.get(name) for name in _fields(board)} | {"id": id}


def _sort_key(board: Board) -> Callable[[BoardRow], Any]:
    steps = [(name.lstrip("-"), -1 if name.startswith("-") else 1) for name in board.order]
    steps.append(("id", steps[-1][1]))

    def compare(one: BoardRow, other: BoardRow) -> int:
        for name, direction in steps:
            if one[name] != other[name]:
                return direction if one[name] > other[name] else -direction
        return 0

    return cmp_to_key(compare)
