"""What every function shares at run time: its services, and what becomes of its failures."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from corememory.base.logs import log_failure, request_id

if TYPE_CHECKING:
    from corememory.storage.user_store import Services

source = Path()
"""The folder of main.py."""
_lock = threading.Lock()


def services() -> "Services":
    """Built at the first request: the server forks after importing us, and gRPC does not survive that."""
    with _lock:
        return _services()


@cache
def _services() -> "Services":
    from corememory.wiring import deployed_services

    return deployed_services(source)


class TryAgain(Exception):
    """Asks the platform to deliver the event or task again."""


@contextmanager
def background(event: str, id: str, retry_on: type[Exception]) -> Iterator[None]:
    """Log a failure without its message, which may quote a memory, and retry it if that can help."""
    outer = request_id.set(id)
    try:
        yield
        _share_definition()
    except Exception as error:
        log_failure(f"{event} failed", error)
        if isinstance(error, retry_on):
            raise TryAgain(type(error).__name__) from None
    finally:
        request_id.reset(outer)


def _share_definition() -> None:
    """For commands such as `backfill`. It reads once in an instance, and after an outage tries again."""
    from corememory.base.errors import Unavailable
    from corememory.storage.app_copy import publish_app

    with suppress(Unavailable):
        publish_app(services())
