"""The errors that every entry point reports, each with its code and HTTP status."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from pydantic import ValidationError

from corememory.base.text import whole_characters

MAX_VIOLATIONS = 20
UNKNOWN = "is not a known field"


@dataclass(frozen=True)
class Violation:
    """One fault in the input. `path` is dotted, such as `context.role` or `tags.2`."""

    path: str
    message: str


class CoreMemoryError(Exception):
    """A refusal or failure. The message is for the caller and may name their input, so it is never logged."""

    code: ClassVar[str] = "internal"
    status: ClassVar[int] = 500

    def __init__(self, message: str, violations: Sequence[Violation] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.violations = list(violations)

    def body(self) -> dict[str, Any]:
        """The value of `error` in a reply."""
        body: dict[str, Any] = {"code": self.code, "message": self.message}
        if self.violations:
            body["violations"] = [asdict(violation) for violation in self.violations]
        return body


class InvalidInput(CoreMemoryError):
    code, status = "invalid_input", 400

    @classmethod
    def at(cls, path: str, message: str) -> "InvalidInput":
        return cls(f"{path}: {message}", [Violation(path, message)])


class Unauthenticated(CoreMemoryError):
    code, status = "unauthenticated", 401


class Forbidden(CoreMemoryError):
    code, status = "forbidden", 403

    def __init__(self, message: str, required_scopes: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.required_scopes = list(required_scopes)

    def body(self) -> dict[str, Any]:
        return super().body() | ({"required_scopes": self.required_scopes} if self.required_scopes else {})


class NotFound(CoreMemoryError):
    code, status = "not_found", 404


class Conflict(CoreMemoryError):
    code, status = "conflict", 409


class TooLarge(CoreMemoryError):
    code, status = "too_large", 413


class RateLimited(CoreMemoryError):
    code, status = "rate_limited", 429

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unavailable(CoreMemoryError):
    """The store, queue, model or embedder did not answer. Trying again may work."""

    code, status = "unavailable", 503


def refusal(error: ValidationError, under: str = "", *, unknown: str = UNKNOWN) -> CoreMemoryError:
    """Turn a pydantic error into ours: it names each field and quotes no value.

    A validator asks for `too_large` by raising `PydanticCustomError("too_large", ...)`.
    """
    faults = error.errors(include_url=False, include_input=False)[:MAX_VIOLATIONS]
    violations = []
    for fault in faults:
        steps = [under, *fault["loc"], fault.get("ctx", {}).get("field", "")]
        path = ".".join(_printable(str(step)) for step in steps if step != "")
        message = unknown if fault["type"] == "extra_forbidden" else fault["msg"]
        violations.append(Violation(path, message.removeprefix("Value error, ")))
    kind = TooLarge if any(fault["type"] == "too_large" for fault in faults) else InvalidInput
    return kind("; ".join(f"{v.path}: {v.message}" if v.path else v.message for v in violations), violations)


def _printable(name: str) -> str:
    return whole_characters(name[:100])
