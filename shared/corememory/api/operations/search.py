"""Searching memories, and briefing a model."""

from corememory.access.caller import READ, Call
from corememory.api.table import operation
from corememory.overview.as_memory import core_as_memory
from corememory.overview.view import read_view
from corememory.search.brief import Brief, BriefRequest, brief
from corememory.search.searching import result_for, search
from corememory.search.shapes import Answer, Search
from corememory.upkeep.vectors import top_up


@operation("Search memories", "read", READ, fresh=True, tool="plain", counted="results")
def memory_search(call: Call, args: Search) -> Answer:
    """Find memories and facts by a question or keywords.

    Call it before answering anything that depends on the user's past. The query may name people and times,
    as in "What did Sarah say last week?". A result marked `superseded` says something that no longer holds.
    """
    top_up(call.space)
    core = core_as_memory(call) if args.type == "system" and not args.filters else None
    pinned = [result_for(core, core.content, 1)] if core else []
    return search(call, args, lambda: read_view(call.space).core["core"].get("timezone"), pinned)


@operation(
    "Brief on the user",
    "read",
    needs_any=("profile.*:read", READ),
    fresh=True,
    tool="plain",
    counted="memories",
)
def context_brief(call: Call, args: BriefRequest) -> Brief:
    """The user's profile, current facts and relevant memories as one text for a prompt, within a budget.

    Call it at the start of a conversation or a task. What your scopes keep out is named in `omitted`.
    """
    if args.focus and call.caller.has(READ):
        top_up(call.space)
    return brief(call, args, read_view(call.space).core["core"])
