"""The operations that are offered as tools, and their results as a model reads them."""

from functools import cache
from typing import Any

from mcp_types import CallToolResult, TextContent, Tool, ToolAnnotations

from corememory.access.caller import Call
from corememory.api.gate import perform
from corememory.api.mcp.schemas import input_schema, output_schema
from corememory.api.table import table
from corememory.base.errors import CoreMemoryError, Forbidden
from corememory.edits.owner_edits import read_owner_edits
from corememory.search.framing import as_data, framed

COMPANION_TOOLS = ("get_relationship", "list_relationships")
TOOLS = (
    "context_brief", "get_profile", "profile_get", "profile_update",
    "memory_search", "memory_read", "memory_list", "memory_write", "memory_ingest",
    "create_memory", "update_memory", "delete_memory", "link_memories",
    "suggest_templates", "record_template_choice", "save_user_analysis", "get_user_analysis",
    "audit_list", *COMPANION_TOOLS,
)  # fmt: skip
_OVERWRITING = ("profile_update", "memory_write", "update_memory", "delete_memory")
_REPEATABLE = (*_OVERWRITING, "link_memories", "record_template_choice")
_PROVENANCE = "host"
"""The part of `get_profile` that no agent is given, even one that holds the owner's own token."""
_RECOVERY = {
    "invalid_input": "Nothing was changed. Correct the arguments and call again.",
    "forbidden": "Calling again will not help: tell the user, who decides what you may do.",
    "not_found": "Check the id or path; memory_search and memory_list give those that you can use.",
    "conflict": "Nothing was changed. Read the current state, or choose another id or path.",
    "too_large": "Nothing was changed. Send less at a time.",
    "unavailable": "Wait a few seconds and call again.",
    "internal": "Try once more, and tell the user if it fails again.",
}


def tools_for(call: Call) -> list[Tool]:
    """Only what the caller's grant allows."""
    names = [name for name in TOOLS if _allows(call, name)]
    if set(names) & set(COMPANION_TOOLS) and not read_owner_edits(call.space).preferences.companion.enabled:
        names = [name for name in names if name not in COMPANION_TOOLS]
    return [describe(name) for name in names]


@cache
def describe(name: str) -> Tool:
    operation = table()[name]
    return Tool(
        name=name,
        title=operation.title,
        description=operation.description,
        input_schema=input_schema(operation.arguments),
        output_schema=output_schema(operation.result, without=_PROVENANCE),
        annotations=ToolAnnotations(
            title=operation.title,
            read_only_hint=operation.effect == "read",
            destructive_hint=name in _OVERWRITING,
            idempotent_hint=operation.effect == "read" or name in _REPEATABLE,
            open_world_hint=False,
        ),
    )


def call_tool(call: Call, name: str, arguments: dict[str, Any]) -> CallToolResult:
    try:
        result = perform(call, name, arguments).wire()
    except CoreMemoryError as error:
        text = f"{error.code}: {error.message}\n{_RECOVERY.get(error.code, '')}".strip()
        return CallToolResult(
            content=[TextContent(text=text)], structured_content={"error": error.body()}, is_error=True
        )
    result.pop(_PROVENANCE, None)
    # The brief's text comes framed, and within the budget that the caller set.
    text = result["text"] if name == "context_brief" else framed(as_data(result))
    return CallToolResult(content=[TextContent(text=text)], structured_content=result)


def _allows(call: Call, name: str) -> bool:
    try:
        table()[name].authorise(call.caller)
    except Forbidden:
        return False
    return True
