"""Embedding texts on another thread as the fold comes upon them, so that a bulk load uses every core."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from corememory.base.errors import Unavailable
from corememory.search.vectors import BATCH, vectors_of
from corememory.storage.user_store import UserStore


class EmbeddingAhead:
    """It takes `most` texts in all, and writes nothing."""

    def __init__(self, space: UserStore, most: int) -> None:
        self._space, self._room = space, most if space.services.embedder else 0
        self._waiting: deque[str] = deque()
        self._ready: dict[str, Sequence[float]] = {}
        self._failed = False
        self._worker = ThreadPoolExecutor(1, "ahead")

    def add(self, text: str) -> None:
        if self._room > 0:
            self._room -= 1
            self._waiting.append(text)
            self._worker.submit(self._embed)

    def finish(self) -> dict[str, Sequence[float]]:
        """Wait for the vectors, by their texts. Those that an outage cost are left out."""
        self._room = 0
        self._worker.shutdown()
        return self._ready

    def abandon(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _embed(self) -> None:
        texts = [self._waiting.popleft() for _ in range(min(len(self._waiting), BATCH))]
        try:
            self._ready |= {} if self._failed else vectors_of(self._space, texts)
        except Unavailable:
            self._failed = True
