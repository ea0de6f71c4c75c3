"""How rare the terms of a query are."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Statistics:
    """Of the passages that the caller may see."""

    passages: int
    frequencies: Mapping[str, int]
    """In how many each query term occurs."""
    speakers: Collection[str] = ()
    """The query terms that name someone who speaks."""

    def rarity(self, term: str) -> float:
        found = self.frequencies[term]
        return math.log(1 + (max(self.passages - found, 0) + 0.5) / (found + 0.5))
