"""A token bucket for each caller, in this process's memory."""

import math
from collections import OrderedDict
from collections.abc import Hashable

from corememory.base.forks import Lock

MAX_CALLERS = 20_000


class RateLimiter:
    """Allows a minute's requests at once, and refills evenly. The callers seen longest ago are forgotten."""

    def __init__(self, max_callers: int = MAX_CALLERS) -> None:
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self._max_callers = max_callers
        self._lock = Lock()

    def wait(self, caller: Hashable, per_minute: int, now: float) -> int:
        """Count one request and return 0, or return the seconds until one is allowed."""
        with self._lock:
            left, then = self._buckets.pop(caller, (per_minute, now))
            left = min(per_minute, left + max(now - then, 0) * per_minute / 60)
            self._buckets[caller] = (left - 1 if left >= 1 else left, now)
            if len(self._buckets) > self._max_callers:
                self._buckets.popitem(last=False)
        return 0 if left >= 1 else math.ceil((1 - left) * 60 / per_minute)
