"""Running the SDK, which is asynchronous, for one WSGI request."""

from typing import Any

import anyio
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.types import Message
from werkzeug.wrappers import Request, Response

from corememory.access.caller import Call
from corememory.api.mcp.server import server_for
from corememory.api.requests import MAX_REQUEST


def answer(call: Call, request: Request, *, compact: bool) -> Response:
    """Stateless Streamable HTTP. A manager runs only once, so each request gets its own."""
    incoming: list[Message] = [{"type": "http.request", "body": request.get_data()}]
    sent: list[Message] = []
    scope: dict[str, Any] = {
        "type": "http",
        "method": request.method,
        "path": request.path,
        "query_string": b"",
        "headers": [(name.lower().encode(), value.encode("latin-1")) for name, value in request.headers],
    }

    async def receive() -> Message:
        if not incoming:
            await anyio.sleep_forever()
        return incoming.pop()

    async def send(message: Message) -> None:
        sent.append(message)

    async def run() -> None:
        manager = StreamableHTTPSessionManager(
            server_for(call, compact=compact),
            stateless=True,
            json_response=True,
            max_request_body_size=MAX_REQUEST,
        )
        async with manager.run():
            await manager.handle_request(scope, receive, send)

    anyio.run(run)
    start, *parts = sent
    headers = [(name.decode(), value.decode("latin-1")) for name, value in start["headers"]]
    return Response(b"".join(part.get("body", b"") for part in parts), start["status"], headers)
