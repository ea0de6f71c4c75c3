"""Doing one thing on another thread while this one goes on."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

Value = TypeVar("Value")


@contextmanager
def beside(work: Callable[[], Value]) -> Iterator["Future[Value]"]:
    """The thread ends with the block, so none is left idle for a fork to lose."""
    with ThreadPoolExecutor(1, "beside") as pool:
        yield pool.submit(copy_context().run, work)
