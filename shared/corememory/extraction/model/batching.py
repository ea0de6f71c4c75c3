"""How much goes into one call."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

BATCH_ITEMS = 30
BATCH_CHARACTERS = 12_000


def batches(
    items: Iterable[T], size: Callable[[T], int], most: int = BATCH_ITEMS, room: int = BATCH_CHARACTERS
) -> Iterator[list[T]]:
    """In order, within both limits. An item that is over the limit by itself has a batch of its own."""
    batch: list[T] = []
    characters = 0
    for item in items:
        if batch and (len(batch) == most or characters + size(item) > room):
            yield batch
            batch, characters = [], 0
        batch.append(item)
        characters += size(item)
    if batch:
        yield batch
