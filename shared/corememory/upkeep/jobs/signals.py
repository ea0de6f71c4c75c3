"""How the body of a job tells its runner to come back later."""

from datetime import datetime


class Wait(Exception):
    """Go on at `until`. This is no failure, and uses no attempt."""

    def __init__(self, until: datetime, reason: str) -> None:
        super().__init__(reason)
        self.until = until
        self.reason = reason
