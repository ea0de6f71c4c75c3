"""One call, without its I/O: what to send, and whether to send it again. Both clients follow it."""

import json
import os
import random
import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import httpx
from pydantic_core import to_jsonable_python

from corememory_client import errors
from corememory_client.operations import READS, WHOLE_ACCOUNT, WITH_REQUEST_ID

LONGEST_WAIT = 30.0
"""A server that asks for a longer pause gets no retry. The caller gets the error, with `retry_after`."""
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)


@dataclass(frozen=True)
class Server:
    url: str
    timeout: float
    retries: int

    @classmethod
    def at(cls, url: str | None, timeout: float, retries: int) -> "Server":
        url = (os.environ.get("COREMEMORY_URL", "") if url is None else url).strip().rstrip("/")
        if not _is_address(url):
            raise errors.InvalidInput.at(
                "url", "must be the server's address, such as http://127.0.0.1:8765. Or set COREMEMORY_URL"
            )
        if not timeout > 0:
            raise errors.InvalidInput.at("timeout", "must be more than 0 seconds")
        if retries < 0:
            raise errors.InvalidInput.at("retries", "must be 0 or more")
        return cls(url, timeout, retries)


def _is_address(url: str) -> bool:
    """With no password, since errors and logs name the address."""
    try:
        parts = httpx.URL(url)
    except httpx.InvalidURL:
        return False
    is_plain = not (parts.userinfo or parts.query or parts.fragment)
    return parts.scheme in ("http", "https") and bool(parts.host) and (parts.port or 0) < 2**16 and is_plain


def checked_key(key: object) -> str:
    if not isinstance(key, str) or not re.fullmatch(r"[!-~]+", key.strip()):
        raise errors.InvalidInput.at(
            "key", "must be a key or token, as `corememory token` prints it. Or set COREMEMORY_KEY"
        )
    return key.strip()


def user_header(uid: str | None) -> dict[str, str]:
    if uid is None:
        return {}
    if not isinstance(uid, str) or not uid:
        raise errors.InvalidInput.at("user", "must be the user's id, as text that is not empty")
    return {"X-Corememory-User": quote(uid, safe="", errors="surrogatepass")}


class Exchange:
    def __init__(
        self, server: Server, operation: str, arguments: Mapping[str, Any] | None, space: str | None
    ) -> None:
        given = dict(arguments or {})
        if space is not None and operation not in WHOLE_ACCOUNT and given.get("space") is None:
            given["space"] = space
        if operation in WITH_REQUEST_ID and given.get("request_id") is None:
            given["request_id"] = uuid.uuid4().hex
        self._server, self._operation, self._body, self._failures = server, operation, _json(given), 0

    def request(self, key: object, user: Mapping[str, str]) -> dict[str, Any]:
        """The arguments of httpx's `post`."""
        headers = {"Authorization": f"Bearer {checked_key(key)}", "Content-Type": "application/json"}
        return {
            "url": f"{self._server.url}/v1/{quote(self._operation, safe='')}",
            "content": self._body,
            "headers": {**headers, **user},
            "timeout": self._server.timeout,
        }

    def pause_after(self, failure: httpx.RequestError | errors.CoreMemoryError) -> float:
        """The seconds to wait before the next attempt. Raises `CoreMemoryError` if there is to be none."""
        error = failure if isinstance(failure, errors.CoreMemoryError) else self._no_reply(failure)
        changed_nothing = isinstance(failure, (errors.RateLimited, *_NEVER_SENT))
        repeatable = self._operation in READS or self._operation in WITH_REQUEST_ID
        safe = changed_nothing or (repeatable and isinstance(error, errors.Unavailable))
        self._failures += 1
        if not safe or self._failures > self._server.retries or (error.retry_after or 0) > LONGEST_WAIT:
            raise error
        backoff = min(0.25 * 2.0 ** (self._failures - 1), 4) * random.uniform(0.5, 1)
        return (error.retry_after or 0) + backoff

    def _no_reply(self, cause: httpx.RequestError) -> errors.CoreMemoryError:
        url, timeout = self._server.url, self._server.timeout
        unsure = "" if self._operation in READS else f" {self._operation} may or may not have been done."
        if isinstance(cause, _NEVER_SENT):
            reason = str(cause) or f"no connection within {timeout:g} s"
            return errors.Unreachable(f"Cannot reach Core Memory at {url} ({reason}). Is it running?")
        if isinstance(cause, httpx.TimeoutException):
            return errors.TimedOut(f"Core Memory at {url} did not answer within {timeout:g} s.{unsure}")
        return errors.Unreachable(f"The connection to Core Memory at {url} broke.{unsure}")


def _json(arguments: Mapping[str, Any]) -> bytes:
    fields = []
    for name, value in arguments.items():
        try:
            plain = to_jsonable_python(value, bytes_mode="base64", fallback=_as_dict)
            text = json.dumps(plain, allow_nan=False, ensure_ascii=False)
            fields.append(f"{json.dumps(name)}:{text}".encode())
        except (TypeError, ValueError) as error:
            raise errors.InvalidInput.at(name, f"cannot be sent as JSON ({error})") from None
    return b"{" + b",".join(fields) + b"}"


def _as_dict(value: object) -> dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a {type(value).__name__}")
