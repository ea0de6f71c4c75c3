"""The short tool list: six operations with their main arguments, and text for results."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from mcp_types import CallToolResult, TextContent, Tool

from corememory.access.caller import Call
from corememory.api.gate import perform
from corememory.api.mcp import compact_results as results
from corememory.api.mcp.schemas import input_schema, without_null
from corememory.api.mcp.tools import RECOVERY, allows, annotations_of, failure_text
from corememory.api.table import ToolKind, table
from corememory.base.errors import CoreMemoryError


@dataclass(frozen=True)
class CompactTool:
    description: str
    arguments: Mapping[str, str]
    """What to say of each that is offered, if not what the operation says."""
    render: Callable[[Any], str]
    required: tuple[str, ...] = ()
    kind: ToolKind = "plain"


TOOLS = {
    "context_brief": CompactTool(
        "Learn who the user is: their profile, instructions, allergies and what bears on the task. Call it "
        "once at the start of a conversation. To look up one thing, use memory_search.",
        {"focus": "The user's first message, or what the task is about."},
        results.brief,
    ),
    "memory_search": CompactTool(
        "Look up something from the user's past. Gives matching memories and the facts drawn from them, each "
        "with the id that the other tools take.",
        {
            "query": 'A question or keywords. It may name people and times: "What did Sam say last week?"',
            "limit": "The most memories to return.",
        },
        results.search,
        ("query",),
    ),
    "get_memory": CompactTool(
        "Read the whole of one memory, when a search or the brief has quoted only part of it.",
        {"id": "The memory's id."},
        results.memory,
        ("id",),
    ),
    "create_memory": CompactTool(
        "Save something new that the user said and would want remembered. Never save your own guesses. If it "
        "contradicts a stored fact, use correct_fact instead.",
        {
            "content": 'The user\'s own words, in the first person, clear without the chat: "I keep bees."',
            "sensitivity": "`sensitive` hides it from assistants without special permission, you included.",
        },
        results.saved,
        ("content",),
    ),
    "correct_fact": CompactTool(
        "Replace or end a fact that the user says is wrong or out of date. Find the fact with memory_search "
        "first, and call once for each wrong fact. The old value stays in their history; to have it erased, "
        "use forget_memories.",
        {"id": "The fact's `fact_id`, from memory_search.", "statement": "", "new_value": ""},
        results.corrected,
        ("id", "statement"),
        "repeatable",
    ),
    "forget_memories": CompactTool(
        "Erase memories, and the facts drawn from them, only when the user asks you to forget something. "
        "Find them with memory_search first. A memory goes whole, so save again any other part of it that "
        "the user wants kept. Unless you may delete, this asks the user to confirm, and the result says "
        "which happened.",
        {"memory_ids": "The `id` of each memory that says it, never a `fact_id`."},
        results.forgotten,
        ("memory_ids",),
        "overwriting",
    ),
}
_RECOVERY = RECOVERY | {
    "not_found": "memory_search gives the ids that you can use.",
    "conflict": "Nothing was changed. memory_search shows what holds now.",
}


def tools_for(call: Call) -> list[Tool]:
    """Only what the caller's grant allows."""
    return [describe(name, is_bound=call.caller.kind == "client") for name in TOOLS if allows(call, name)]


@cache
def describe(name: str, *, is_bound: bool = True) -> Tool:
    """A client has one space, so it is offered no choice of one."""
    tool, operation = TOOLS[name], table()[name]
    fields = input_schema(operation.arguments)["properties"]
    properties = {
        argument: without_null(fields[argument]) | ({"description": about} if about else {})
        for argument, about in {**tool.arguments, **({} if is_bound else {"space": ""})}.items()
    }
    schema = {"type": "object", "properties": properties, "required": list(tool.required)}
    return Tool(
        name=name,
        title=operation.title,
        description=tool.description,
        input_schema=schema,
        annotations=annotations_of(operation, tool.kind),
    )


def call_tool(call: Call, name: str, arguments: dict[str, Any]) -> CallToolResult:
    """With no structured content, which some clients would show the model in place of the framed text."""
    try:
        text = TOOLS[name].render(perform(call, name, arguments))
    except CoreMemoryError as error:
        return CallToolResult(content=[TextContent(text=failure_text(error, _RECOVERY))], is_error=True)
    return CallToolResult(content=[TextContent(text=text)])
