"""The MCP server for one caller, on the official SDK."""

from functools import cache
from importlib.resources import files
from typing import Any

import mcp_types as types
from anyio.to_thread import run_sync
from mcp.server.lowlevel import Server
from mcp.shared.exceptions import MCPError

from corememory import __version__
from corememory.access.caller import Call
from corememory.api.mcp import compact as short_list
from corememory.api.mcp import tools as full_list
from corememory.base.errors import CoreMemoryError

BOOTSTRAP = types.Prompt(
    name="bootstrap_profile",
    title="Set up my profile",
    description="Derive the user's profile and writing style from their own material, and report the gaps.",
)


def server_for(call: Call, *, compact: bool = False) -> Server[Any]:
    """The compact one has no prompt, since that needs tools which it lacks."""
    offered = short_list if compact else full_list
    call_tool = short_list.call_tool if compact else full_list.call_tool

    async def on_list_tools(_context: object, _params: object) -> types.ListToolsResult:
        try:
            return types.ListToolsResult(tools=await run_sync(offered.tools_for, call))
        except CoreMemoryError as error:
            raise MCPError(types.INTERNAL_ERROR, f"{error.code}: {error.message}") from None

    async def on_call_tool(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in offered.TOOLS:
            raise MCPError(types.INVALID_PARAMS, "There is no such tool. tools/list names them.")
        return await run_sync(call_tool, call, params.name, params.arguments or {})

    return Server(
        "corememory",
        version=__version__,
        title="Core Memory",
        instructions=_text("instructions"),
        # No tool takes headers, and without this the SDK would list the tools before each call to find out.
        get_tool_input_schema=lambda name: None,
        on_list_tools=on_list_tools,
        on_call_tool=on_call_tool,
        on_list_prompts=None if compact else _list_prompts,
        on_get_prompt=None if compact else _get_prompt,
    )


async def _list_prompts(_context: object, _params: object) -> types.ListPromptsResult:
    return types.ListPromptsResult(prompts=[BOOTSTRAP])


async def _get_prompt(_context: object, params: types.GetPromptRequestParams) -> types.GetPromptResult:
    if params.name != BOOTSTRAP.name:
        raise MCPError(types.INVALID_PARAMS, f"The only prompt is {BOOTSTRAP.name}.")
    message = types.PromptMessage(role="user", content=types.TextContent(text=_text(BOOTSTRAP.name)))
    return types.GetPromptResult(description=BOOTSTRAP.description, messages=[message])


@cache
def _text(name: str) -> str:
    return files("corememory.api.mcp").joinpath("data", f"{name}.txt").read_text("utf-8").strip()
