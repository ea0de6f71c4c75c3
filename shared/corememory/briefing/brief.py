"""Putting a brief together."""

from corememory.access.caller import PROFILE_READ, READ, Call
from corememory.briefing.essentials import Essentials
from corememory.briefing.focus import OnFocus, on_focus, summaries_for
from corememory.briefing.page import MEMORIES, Page
from corememory.briefing.shapes import Brief, BriefRequest
from corememory.briefing.worth import is_greeting, is_stale, is_worth_quoting, wording
from corememory.memories.queries import load_memories
from corememory.overview.view import Seen
from corememory.ports.store import Filter, Query
from corememory.search.knowledge import Knowledge
from corememory.search.ordering import CLAIMS_CHECKED
from corememory.search.searching import result_for
from corememory.search.shapes import Result
from corememory.search.snippets import LENGTH, snippet

MAX_MEMORIES = 60
TOKENS_PER_MEMORY = 70
QUOTED_AT_LENGTH = 3
"""The best few matches are quoted as a search quotes them, and the others by an excerpt."""
EXCERPT = 300
_MAX_NOTABLE = 10


def brief(call: Call, args: BriefRequest, seen: Seen) -> Brief:
    args = args.model_copy(update={"focus": (args.focus or "").strip() or None})
    page, knowledge = Page(args.token_budget), Knowledge(call, args.as_of)
    essentials = Essentials(call, args, seen, knowledge)
    essentials.add_to(page)
    omitted = [] if call.caller.has(PROFILE_READ) else ["profile"]
    if not call.caller.has(READ):
        return page.brief([*omitted, "facts", "memories"])
    count = max(5, min(args.token_budget // TOKENS_PER_MEMORY, MAX_MEMORIES))
    if args.focus and is_greeting(args.focus) and not (args.filters or args.type):
        return page.brief(omitted)
    if args.focus or args.filters or args.type:
        found = on_focus(
            call, args, args.focus or "*", count, lambda: seen.core["core"].get("timezone"), knowledge
        )
        _add_found(call, args, page, found, essentials)
    else:
        now, half = args.as_of or call.space.now(), (page.spent + page.budget) // 2
        periods = [
            p for p in knowledge.about_owner() if any(c.lasting and not is_stale(c, now) for c in p.claims)
        ]
        facts = [fact for period in periods if not essentials.overrules(fact := period.fact())]
        for result in _notable(call, args, knowledge, min(count, _MAX_NOTABLE)):
            page.add_memory(result, within=half if facts else None)
        for fact in facts:
            page.add_fact(fact)
    return page.brief(omitted)


def _add_found(call: Call, args: BriefRequest, page: Page, found: OnFocus, essentials: Essentials) -> None:
    """Facts that no match states go after the best matches. The others need a line only if theirs is cut."""
    facts = [fact for fact in found.facts if not essentials.overrules(fact)]
    matched = {match.memory.id for match in found.matches}
    for match in found.matches[:QUOTED_AT_LENGTH]:
        page.add_shortened(match.result, LENGTH, MEMORIES, None)
    share = page.spent + page.budget // 8
    for fact in facts:
        if matched.isdisjoint(cited.memory_id for cited in fact.evidence):
            page.add_fact(fact, within=share)
    for summary in summaries_for(call, found.topic, [match.result() for match in found.matches]):
        if not args.as_of or summary.covered_until <= args.as_of:
            page.add_summary(summary)
    for match in found.matches[QUOTED_AT_LENGTH:]:
        page.add_memory(match.result(EXCERPT))
    for fact in facts:
        page.add_fact(fact)


def _notable(call: Call, args: BriefRequest, knowledge: Knowledge, count: int) -> list[Result]:
    """With no focus: the weightiest and the newest by turns, of the memories that a profile may show."""
    space, now = call.space, args.as_of or call.space.now()
    showable: list[Filter] = [("showable", "==", True)]
    until: list[Filter] = [("created_at", "<=", args.as_of)] if args.as_of else []
    fields = ["claims", "role"]
    weighty, newest = (
        space.store.query(Query(space.path("index"), where, order, 3 * count, fields=fields))
        for where, order in ((showable, ("-rank", "-created_at")), ([*showable, *until], ("-created_at",)))
    )
    by_turns = (doc for pair in zip(weighty, newest, strict=False) for doc in pair)
    entries = {
        doc.id: doc.data["claims"][:CLAIMS_CHECKED] for doc in by_turns if doc.data["role"] != "assistant"
    }
    entries = dict(list(entries.items())[: 3 * count])
    stated = knowledge.stated_in([id for ids in entries.values() for id in ids])
    superseded = {claim.memory_id for claim, _, ended in stated if ended}
    kept: dict[tuple[str, ...], Result] = {}
    for memory in load_memories(call, [id for id in entries if id not in superseded]):
        shown = not memory.sensitive and (not args.as_of or memory.created_at <= args.as_of)
        if shown and is_worth_quoting(memory, knowledge.claims(entries[memory.id]), now):
            text = snippet(memory.content, 0, 0, (), EXCERPT)
            kept.setdefault(wording(memory), result_for(memory, text, memory.weight))
    return list(kept.values())[:count]
