"""From an HTTP reply to a result or an error."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx
from pydantic import ValidationError

from corememory_client import errors
from corememory_client.operations import RESULTS
from corememory_client.shapes import Shape

_BY_CODE = {kind.code: kind for kind in errors.CoreMemoryError.__subclasses__()}
_FROM_A_PROXY = {413: errors.TooLarge, 429: errors.RateLimited} | dict.fromkeys(
    (502, 503, 504), errors.Unavailable
)


class _Fault(Shape):
    path: str
    message: str


class _Failure(Shape):
    code: str
    message: str
    violations: list[_Fault] | None = None
    required_scopes: list[str] | None = None


class _ErrorReply(Shape):
    error: _Failure


def read_reply(operation: str, address: str, reply: httpx.Response) -> Shape:
    """Raises `CoreMemoryError`."""
    if reply.status_code != 200:
        error = _refusal(address, reply)
    else:
        try:
            return RESULTS.get(operation, Shape).model_validate_json(reply.content)
        except ValidationError as misfit:
            first = misfit.errors()[0]
            error = errors.UnexpectedReply(
                f"The reply of {address} is not a result of {operation} "
                f"({'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}). "
                "Check the address, and that the server is not older than this client."
            )
    error.status, error.request_id = reply.status_code, reply.headers.get("X-Request-Id")
    error.retry_after = _seconds(reply.headers.get("Retry-After", ""))
    raise error


def _refusal(address: str, reply: httpx.Response) -> errors.CoreMemoryError:
    try:
        failure = _ErrorReply.model_validate_json(reply.content).error
    except ValidationError:
        answered = f"{address} answered {reply.status_code} {reply.reason_phrase}"
        if kind := _FROM_A_PROXY.get(reply.status_code):
            return kind(f"{answered}.")
        return errors.UnexpectedReply(f"{answered}, and not as Core Memory does. Check the address.")
    error = _BY_CODE.get(failure.code, errors.CoreMemoryError)(failure.message)
    error.code, error.required_scopes = failure.code, failure.required_scopes or []
    error.violations = [errors.Violation(each.path, each.message) for each in failure.violations or ()]
    return error


def _seconds(retry_after: str) -> float | None:
    if retry_after.isdecimal():
        return float(retry_after)
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
