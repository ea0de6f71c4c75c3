"""The errors that a call raises. Those that come from the server have the embedded library's names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Violation:
    """One fault in the input. `path` is dotted, such as `context.role` or `tags.2`."""

    path: str
    message: str


class CoreMemoryError(Exception):
    """A refusal or failure. The message may name the caller's input, so think before you log it."""

    code = "internal"
    status: int | None = None
    """The HTTP status, if there was a reply."""
    request_id: str | None = None
    """What to look for in the server's log."""
    violations: Sequence[Violation] = ()
    required_scopes: Sequence[str] = ()
    retry_after: float | None = None
    """In seconds."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class InvalidInput(CoreMemoryError):
    code = "invalid_input"

    @classmethod
    def at(cls, path: str, message: str) -> Self:
        error = cls(f"{path}: {message}")
        error.violations = [Violation(path, message)]
        return error


class Unauthenticated(CoreMemoryError):
    code = "unauthenticated"


class Forbidden(CoreMemoryError):
    code = "forbidden"


class NotFound(CoreMemoryError):
    code = "not_found"


class Conflict(CoreMemoryError):
    code = "conflict"


class TooLarge(CoreMemoryError):
    code = "too_large"


class RateLimited(CoreMemoryError):
    code = "rate_limited"


class Unavailable(CoreMemoryError):
    """The server, or something behind it, did not answer. A write may or may not have landed."""

    code = "unavailable"


class Unreachable(Unavailable):
    """There was no connection, or it broke."""

    code = "unreachable"


class TimedOut(Unavailable):
    code = "timed_out"


class UnexpectedReply(CoreMemoryError):
    """Something answered, but not as Core Memory does."""

    code = "unexpected_reply"
