"""MCP on standard input and output."""

import anyio
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from mcp_types import JSONRPCError, JSONRPCNotification, JSONRPCRequest, JSONRPCResponse

from corememory.access.caller import Call
from corememory.api.mcp.server import server_for

LAST_ANSWERS_SECONDS = 30


def serve_stdio(call: Call, *, compact: bool = False) -> None:
    """Until standard input ends. Meanwhile the SDK sends any stray output to standard error."""
    anyio.run(_serve, call, compact)


async def _serve(call: Call, compact: bool) -> None:
    """The SDK drops calls in flight when input ends, as a pipe's does at once. So the end is held back."""
    server = server_for(call, compact=compact)
    unanswered: set[object] = set()
    to_server, from_client = anyio.create_memory_object_stream[SessionMessage | Exception]()
    to_client, from_server = anyio.create_memory_object_stream[SessionMessage]()

    async with stdio_server() as (reader, writer), anyio.create_task_group() as tasks:

        async def pass_in() -> None:
            async with to_server:
                async for item in reader:
                    match getattr(item, "message", None):
                        case JSONRPCRequest(id=id):
                            unanswered.add(id)
                        case JSONRPCNotification(
                            method="notifications/cancelled", params={"requestId": str(id) | int(id)}
                        ):
                            unanswered.discard(id)
                    await to_server.send(item)
                with anyio.move_on_after(LAST_ANSWERS_SECONDS):
                    while unanswered:
                        await anyio.sleep(0.01)

        async def pass_out() -> None:
            async with writer, from_server:
                async for item in from_server:
                    await writer.send(item)
                    if isinstance(item.message, JSONRPCResponse | JSONRPCError):
                        unanswered.discard(item.message.id)

        tasks.start_soon(pass_in)
        tasks.start_soon(pass_out)
        async with to_client:
            await server.run(from_client, to_client, server.create_initialization_options())
