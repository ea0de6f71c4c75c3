"""The Embedder port, and the optional reranker."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, Protocol

Purpose = Literal["document", "query"]
someone_waits: ContextVar[bool] = ContextVar("someone_waits", default=False)
"""A request can do without vectors, so a remote embedder gives up on it sooner than on background work."""


@contextmanager
def waited_for() -> Iterator[None]:
    outer = someone_waits.set(True)
    try:
        yield
    finally:
        someone_waits.reset(outer)


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Names the vector space. Vectors are compared only with those of the same name."""

    def embed(self, texts: Sequence[str], purpose: Purpose) -> list[list[float]]:
        """One vector of length 1 for each text. Raises `Unavailable`."""


class Reranker(Protocol):
    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """How well each text answers the query; higher is better. Raises `Unavailable`."""
