"""Index keys: bytes that sort as Firestore sorts, so that every query is a scan of one range.

A key is a hash of the index and its equality values, then the ordered values, then the document's name.
"""

import hashlib
import itertools
import struct
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import orjson

from corememory.ports.store import Index, Query

PREFIX = 12
_INVERT = bytes(range(255, -1, -1))
_ABOVE = b"\xff"


@cache
def signature(index: Index) -> str:
    return repr((index.collection, index.equal, index.contains, index.order, index.vector, index.group))


def keys_of(index: Index, parent: str, name: str, data: Mapping[str, Any]) -> list[bytes]:
    """A document's keys in an index. As in Firestore, it has none if it lacks one of the fields."""
    try:
        equal = [data[field] for field in index.equal]
        ordered = [data[field.lstrip("-")] for field in index.order]
        members = data[index.contains] if index.contains else [None]
    except KeyError:
        return []
    if not isinstance(members, list):
        return []
    tail = b"" if index.vector else _position(index, [*ordered, f"{parent}/{name}" if index.group else name])
    head = _head(index, parent, equal)
    return list({_hashed(head + orjson.dumps(_plain(member))) + tail for member in members})


def prefixes(index: Index, query: Query) -> list[bytes]:
    """One prefix for each combination of the query's equality values."""
    choices = {f: v if op == "in" else [v] for f, op, v in query.where if op in ("==", "in")}
    member = next((v for _, op, v in query.where if op == "contains"), None)
    combinations = set(itertools.product(*[map(_plain, choices[field]) for field in index.equal]))
    start, end = [signature(index), "" if index.group else query.collection], orjson.dumps(_plain(member))
    return [_hashed(orjson.dumps([*start, *equal]) + end) for equal in combinations]


def bounds(index: Index, query: Query) -> tuple[bytes, bytes]:
    """What follows the prefix in a matching key is at least the first and less than the second."""
    low, high = b"", _ABOVE
    descending = bool(index.order) and index.order[0].startswith("-")
    for _, op, value in query.where:
        if op in ("<", "<=", ">", ">="):
            edge = _ordered(value, descending)
            # A range matches values of its own type only, which the first byte gives.
            low, high = max(low, edge[:1]), min(high, bytes([edge[0] + 1]))
            if (op[0] == ">") != descending:
                low = max(low, edge if "=" in op else edge + _ABOVE)
            else:
                high = min(high, edge + _ABOVE if "=" in op else edge)
    if query.after is not None:
        low = max(low, _position(index, query.after) + b"\x00")
    return low, high


def _head(index: Index, parent: str, equal: Sequence[Any]) -> bytes:
    return orjson.dumps([signature(index), "" if index.group else parent, *map(_plain, equal)])


def _hashed(values: bytes) -> bytes:
    return hashlib.blake2b(values, digest_size=PREFIX).digest()


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _position(index: Index, values: Sequence[Any]) -> bytes:
    return b"".join([_ordered(*pair) for pair in zip(values, _descending(index.order), strict=True)])


@cache
def _descending(order: tuple[str, ...]) -> list[bool]:
    """For each field, and then for the document's name."""
    descending = [field.startswith("-") for field in order]
    return [*descending, bool(descending) and descending[-1]]


def _ordered(value: Any, descending: bool) -> bytes:
    if isinstance(value, str):
        encoded = b"\x05" + value.encode().replace(b"\x00", b"\x00\xff") + b"\x00\x01"
    elif isinstance(value, bool):
        encoded = b"\x03" + bytes([value])
    elif isinstance(value, int | float):
        packed = struct.pack(">d", value + 0.0)
        encoded = b"\x04" + (
            packed.translate(_INVERT) if value < 0 else bytes([packed[0] | 0x80]) + packed[1:]
        )
    else:
        encoded = b"\x02" if value is None else b"\x06"
    return encoded.translate(_INVERT) if descending else encoded
