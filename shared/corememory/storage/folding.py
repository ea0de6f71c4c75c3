"""Asking for a fold, or for other work that many writers want done once."""

import math
from datetime import UTC, datetime

from corememory.base.errors import Unavailable
from corememory.base.logs import log_failure
from corememory.base.text import stable_hash
from corememory.ports.queue import TaskKind
from corememory.storage.user_store import UserStore

WINDOW_SECONDS = 1


def queue_in_window(space: UserStore, kind: TaskKind, seconds: int = WINDOW_SECONDS) -> None:
    """Queue the one task of this space, kind and time window. Call it after the markers are committed.

    The task starts once the window has ended, so it sees every marker whose writer found its name taken.
    """
    end = (math.floor(space.now().timestamp() / seconds) + 1) * seconds
    name = stable_hash(kind, space.path(), end)
    space.enqueue(kind, name, datetime.fromtimestamp(end, UTC))


def ask_for_fold(space: UserStore) -> None:
    """Queue a fold for a write that is already safe. If the queue is down, the sweep finds the markers."""
    try:
        queue_in_window(space, "fold")
    except Unavailable as error:
        log_failure("fold not queued", error)
