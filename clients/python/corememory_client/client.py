"""The two clients, and their handles on one user."""

import asyncio
import inspect
import os
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Self

import httpx

from corememory_client.errors import CoreMemoryError
from corememory_client.exchange import Exchange, Server, checked_key, user_header
from corememory_client.operations import AsyncOperations, Operations
from corememory_client.replies import read_reply
from corememory_client.shapes import Shape


class Client:
    """A Core Memory server. Share it among threads, and close it or use it in a `with` block.

    `url` and `key` default to `COREMEMORY_URL` and `COREMEMORY_KEY`. For a token that expires, `key` may be
    a function, which is asked before each request. `timeout` is in seconds, for each attempt.
    """

    def __init__(
        self,
        url: str | None = None,
        key: str | Callable[[], str] | None = None,
        *,
        timeout: float = 60,
        retries: int = 2,
        http: httpx.Client | None = None,
    ) -> None:
        self._server = Server.at(url, timeout, retries)
        self._key = key if callable(key) else _fixed(key)
        self._http = http or httpx.Client()

    def user(self, uid: str | None = None, *, space: str | None = None) -> "User":
        """A backend's key needs `uid`, and a user's own token does not. A call may name another `space`."""
        return User(self, uid, space)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class User(Operations):
    """One user's memory. Each operation is a method that raises `CoreMemoryError`."""

    def __init__(self, client: Client, uid: str | None, space: str | None) -> None:
        self._client, self._header, self._space = client, user_header(uid), space

    def call(self, operation: str, arguments: Mapping[str, Any] | None = None) -> Shape:
        """Run an operation by name, even one that is newer than this client."""
        client = self._client
        exchange = Exchange(client._server, operation, arguments, self._space)
        while True:
            request = exchange.request(client._key(), self._header)
            try:
                return read_reply(operation, client._server.url, client._http.post(**request))
            except (httpx.RequestError, CoreMemoryError) as failure:
                time.sleep(exchange.pause_after(failure))


class AsyncClient:
    """`Client` for asyncio. Use it within one event loop. A function given as `key` may be async."""

    def __init__(
        self,
        url: str | None = None,
        key: str | Callable[[], str | Awaitable[str]] | None = None,
        *,
        timeout: float = 60,
        retries: int = 2,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        self._server = Server.at(url, timeout, retries)
        self._key = key if callable(key) else _fixed(key)
        self._http = http or httpx.AsyncClient()

    def user(self, uid: str | None = None, *, space: str | None = None) -> "AsyncUser":
        """A backend's key needs `uid`, and a user's own token does not. A call may name another `space`."""
        return AsyncUser(self, uid, space)

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class AsyncUser(AsyncOperations):
    """One user's memory. Each operation is an async method that raises `CoreMemoryError`."""

    def __init__(self, client: AsyncClient, uid: str | None, space: str | None) -> None:
        self._client, self._header, self._space = client, user_header(uid), space

    async def call(self, operation: str, arguments: Mapping[str, Any] | None = None) -> Shape:
        """Run an operation by name, even one that is newer than this client."""
        client = self._client
        exchange = Exchange(client._server, operation, arguments, self._space)
        while True:
            key = client._key()
            request = exchange.request(await key if inspect.isawaitable(key) else key, self._header)
            try:
                return read_reply(operation, client._server.url, await client._http.post(**request))
            except (httpx.RequestError, CoreMemoryError) as failure:
                await asyncio.sleep(exchange.pause_after(failure))


def _fixed(key: str | None) -> Callable[[], str]:
    checked = checked_key(os.environ.get("COREMEMORY_KEY") if key is None else key)
    return lambda: checked
