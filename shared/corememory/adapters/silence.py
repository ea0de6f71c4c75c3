"""Keeping a service that has gone silent from holding every thread that would ask it."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from corememory.base.errors import Unavailable
from corememory.base.forks import Lock, in_child

T = TypeVar("T")
R = TypeVar("R")
PATIENCE_SECONDS = 4.0


class Watch:
    """Runs requests in threads of their own, and notes when the service last answered one.

    While a request has been out for `PATIENCE_SECONDS` with no answer to any, new callers are refused at
    once. After it has timed out the next caller tries again, alone.
    """

    def __init__(self, name: str, parallel: int) -> None:
        self._name, self._parallel, self._lock = name, parallel, Lock()
        self._out = 0
        self._unanswered_since: float | None = None
        in_child(self._reset)

    def map(self, ask: Callable[[T], R], items: Sequence[T], *, patient: bool) -> list[R]:
        """Unless `patient`, give up on a silent service without waiting for its time-out."""
        with self._lock:
            if self._out and self._is_silent():
                raise self._silent()
            self._unanswered_since = self._unanswered_since or time.monotonic()
            self._out += len(items)
        started, pool = time.monotonic(), ThreadPoolExecutor(self._parallel, "ask")
        futures = [pool.submit(self._ask, ask, item) for item in items]
        for future in futures:
            future.add_done_callback(self._returned)
        try:
            while True:
                done, waiting = wait(futures, PATIENCE_SECONDS / 8, FIRST_EXCEPTION)
                if failed := next((future for future in done if future.exception()), None):
                    failed.result()
                if not waiting:
                    return [future.result() for future in futures]
                if not patient and self._is_silent() and time.monotonic() > started + PATIENCE_SECONDS:
                    raise self._silent()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _ask(self, ask: Callable[[T], R], item: T) -> R:
        started, answered = time.monotonic(), False
        try:
            result = ask(item)
            answered = True
            return result
        finally:
            with self._lock:
                self._out -= 1
                # A prompt error is an answer too.
                if answered or time.monotonic() < started + PATIENCE_SECONDS:
                    self._unanswered_since = time.monotonic() if self._out else None

    def _returned(self, future: "Future[R]") -> None:
        if future.cancelled():
            with self._lock:
                self._out -= 1
                self._unanswered_since = self._unanswered_since if self._out or self._is_silent() else None

    def _is_silent(self) -> bool:
        since = self._unanswered_since
        return since is not None and time.monotonic() > since + PATIENCE_SECONDS

    def _silent(self) -> Unavailable:
        return Unavailable(f"{self._name} does not answer.")

    def _reset(self) -> None:
        self._out, self._unanswered_since = 0, None
