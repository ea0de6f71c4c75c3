"""Who proposes claims, and how far each is believed."""

from dataclasses import dataclass
from typing import Literal

ClaimSource = Literal["owner", "client", "model", "rule"]


@dataclass(frozen=True)
class Trust:
    rank: int
    """Of two claims about one thing, the higher prevails."""
    confidence: float
    """The most that its claims can have. Only an explicit value has 1."""
    is_writer: bool
    """It wrote the memory, so it is trusted with the meaning, and no model overrules it."""


SOURCES: dict[ClaimSource, Trust] = {
    "owner": Trust(rank=3, confidence=0.95, is_writer=True),
    "client": Trust(rank=2, confidence=0.9, is_writer=True),
    "model": Trust(rank=1, confidence=0.8, is_writer=False),
    "rule": Trust(rank=0, confidence=0.7, is_writer=False),
}
