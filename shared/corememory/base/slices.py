"""A long sequence in pieces of a set size."""

from collections.abc import Iterator
from typing import Protocol, Self, TypeVar


class _Sliceable(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, part: slice, /) -> Self: ...


S = TypeVar("S", bound=_Sliceable)


def slices(whole: S, size: int) -> Iterator[S]:
    """Each is of the type of the whole, and only the last may be shorter."""
    return (whole[start : start + size] for start in range(0, len(whole), size))
