"""Searching memories, and briefing a model."""

from functools import partial

from corememory.access.caller import READ, Call
from corememory.answering import asking
from corememory.answering.shapes import Answered, Asking
from corememory.api.table import operation
from corememory.briefing.brief import brief
from corememory.briefing.shapes import Brief, BriefRequest
from corememory.overview.as_memory import core_as_memory
from corememory.overview.view import seen_by
from corememory.search.searching import result_for, search
from corememory.search.shapes import Answer, Search


@operation("Search memories", "read", READ, fresh=True, tool="plain", counted="results")
def memory_search(call: Call, args: Search) -> Answer:
    """Find memories and facts by a question or keywords.

    Call it before answering anything that depends on the user's past. The query may name people and times,
    as in "What did Sarah say last week?". A result marked `superseded` says something that no longer holds,
    and one marked `weak` is probably unrelated.
    """
    core = core_as_memory(call) if args.type == "system" and not args.filters else None
    return search(call, args, partial(_home_zone, call), [result_for(core, core.content, 1)] if core else [])


@operation(
    "Brief on the user",
    "read",
    needs_any=("profile.*:read", READ),
    fresh=True,
    tool="plain",
    counted="memories",
)
def context_brief(call: Call, args: BriefRequest) -> Brief:
    """One text for a prompt: the user's profile, allergies, instructions and pinned memories, then the facts
    and memories that bear on `focus`.

    Call it at the start of a conversation or a task. What your scopes keep out is named in `omitted`.
    """
    return brief(call, args, seen_by(call))


@operation("Ask the memories", "read", READ, fresh=True, tool="plain", counted="citations")
def ask(call: Call, args: Asking) -> Answered:
    """Have the server's model answer a question from the memories, with quotes from them, or abstain.

    With no model, it returns the best evidence. To read the memories yourself, use memory_search.
    """
    return asking.ask(call, args, partial(_home_zone, call))


def _home_zone(call: Call) -> str | None:
    zone: str | None = seen_by(call).core["core"].get("timezone")
    return zone
