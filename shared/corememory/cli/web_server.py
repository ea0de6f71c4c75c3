"""Waitress, set to refuse an oversize request at its headers, and in our own JSON."""

import json
import logging
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from corememory.api.requests import MAX_REQUEST, too_large

THREADS = 32
"""Most of them wait, for the store or an embedder."""
REFUSED_UNREAD = 2 * MAX_REQUEST
"""A client that is still sending may miss the reply, so a request that is only a little too large is read."""


class _TooLarge(RequestEntityTooLarge):
    def to_response(self, ident: str | None = None) -> Any:
        body = json.dumps({"error": too_large().body()}).encode()
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], body


class _ErrorTask(ErrorTask):
    request: Any

    def execute(self) -> None:
        if isinstance(self.request.error, RequestEntityTooLarge):
            self.request.error = _TooLarge("")
        super().execute()


class _Channel(HTTPChannel):
    error_task_class = _ErrorTask


def web_server(app: Flask, host: str, port: int) -> Any:
    # Waitress warns of every request that has to wait for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    sockets: dict[int, Any] = {}
    server = create_server(
        app, sockets, host=host, port=port, threads=THREADS, ident=None, max_request_body_size=REFUSED_UNREAD
    )
    for listener in sockets.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = _Channel
    return server
