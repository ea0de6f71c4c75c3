"""A brief for a prompt: the profile, the facts that hold and the memories that matter, within a budget."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from corememory.access.caller import PROFILE_READ, READ, Call
from corememory.base.shapes import Input, Shape
from corememory.base.times import Time
from corememory.extraction.claim import USER
from corememory.facts.timeline import Fact
from corememory.language.terms import terms
from corememory.memories.episodes.summaries import read_summary
from corememory.memories.filter_keys import conversation_key
from corememory.memories.queries import load_memories
from corememory.ports.store import Query
from corememory.search.framing import as_data, framed, tokens
from corememory.search.knowledge import Knowledge
from corememory.search.ordering import CLAIMS_CHECKED
from corememory.search.router import read_question
from corememory.search.searching import result_for, search
from corememory.search.shapes import MAX_QUERY, Result, Search
from corememory.search.snippets import snippet

MAX_MEMORIES = 30
TOKENS_PER_MEMORY = 100
EXCERPT = 300
MAX_SUMMARIES = 2
IN_PROFILE = ("name", "preferred_name", "pronouns", "lives_in", "works_at", "works_as")
"""Predicates that the profile answers. It wins, since the owner may have corrected or emptied it."""
_BOOKKEEPING = ("pcp_version", "updated")


class BriefRequest(Input):
    focus: Annotated[str, Field(max_length=MAX_QUERY)] | None = Field(
        None, description="What the task at hand is about."
    )
    token_budget: Annotated[int, Field(ge=100, le=50_000, strict=True)] = 2000


class QuotedSummary(Shape):
    conversation_id: str
    snippet: str = Field(description="The part of the model's summary that bears on the focus.")
    covered_until: Time


class Brief(Shape):
    text: str = Field(description="Goes straight into a prompt. The other fields hold the same in parts.")
    tokens: int = Field(description="An estimate for `text`.")
    omitted: list[str] = Field(
        description="The parts that the caller's scopes keep out: `profile`, `facts`, `memories`."
    )
    truncated: bool = Field(description="Whether the budget kept something out.")
    profile: dict[str, Any]
    facts: list[Fact]
    memories: list[Result]
    summaries: list[QuotedSummary]


def brief(call: Call, args: BriefRequest, core: Mapping[str, Any]) -> Brief:
    """`core` is the `profile.core` document."""
    profile = {name: value for name, value in core.items() if value and name not in _BOOKKEEPING}
    omitted = [] if call.caller.has(PROFILE_READ) else ["profile"]
    profile = {} if omitted else profile
    facts: list[Fact] = []
    memories: list[Result] = []
    summaries: list[QuotedSummary] = []
    if call.caller.has(READ):
        knowledge = Knowledge(call, None)
        count = max(3, min(args.token_budget // TOKENS_PER_MEMORY, MAX_MEMORIES))
        if args.focus and args.focus.strip():
            answer = search(
                call, Search.parse({"query": args.focus, "limit": count}), lambda: core.get("timezone")
            )
            facts, memories = answer.facts, answer.results
            summaries = _summaries(call, args.focus, memories)
        else:
            memories = _notable(call, knowledge, count)
        facts += [period.fact() for period in knowledge.about_owner()]
        shown = (fact for fact in facts if omitted or not _in_profile(fact))
        facts = list({fact.text: fact for fact in shown}.values())
    else:
        omitted += ["facts", "memories"]

    sections = {
        "Profile:": [as_data({name: value}) for name, value in profile.items()],
        "Facts:": [_fact_line(fact) for fact in facts],
        "Memories:": [_memory_line(memory) for memory in memories],
        "Summaries of conversations:": [_summary_line(summary) for summary in summaries],
    }
    kept = fit(sections, args.token_budget - tokens(framed()))
    lines = [[title, *(sections[title][at] for at in kept[title])] for title in sections if kept[title]]
    text = framed(*(line for section in lines for line in section))
    return Brief(
        text=text,
        tokens=tokens(text),
        omitted=omitted,
        truncated=any(len(kept[title]) < len(sections[title]) for title in sections),
        profile=dict(list(profile.items())[at] for at in kept["Profile:"]),
        facts=[facts[at] for at in kept["Facts:"]],
        memories=[memories[at] for at in kept["Memories:"]],
        summaries=[summaries[at] for at in kept["Summaries of conversations:"]],
    )


def fit(sections: Mapping[str, Sequence[str]], budget: int) -> dict[str, list[int]]:
    """Which lines of each section fit. The one that has had least goes next, so none is crowded out."""
    kept: dict[str, list[int]] = {title: [] for title in sections}
    spent = dict.fromkeys(sections, 0)
    waiting = {title: list(enumerate(lines)) for title, lines in sections.items()}
    while open_titles := [title for title in sections if waiting[title]]:
        title = min(open_titles, key=spent.__getitem__)
        at, line = waiting[title].pop(0)
        cost = tokens(f"{line}\n" if kept[title] else f"{title}\n{line}\n")
        if sum(spent.values()) + cost <= budget:
            kept[title].append(at)
            spent[title] += cost
    return kept


def _notable(call: Call, knowledge: Knowledge, count: int) -> list[Result]:
    """With no focus: the weightiest and the newest by turns, of the memories that a profile may show."""
    space = call.space
    weighty, newest = (
        space.store.query(
            Query(space.path("index"), [("showable", "==", True)], order, count, fields=["claims"])
        )
        for order in (("-rank", "-created_at"), ("-created_at",))
    )
    entries = list({doc.id: doc for pair in zip(weighty, newest, strict=False) for doc in pair}.values())[
        :count
    ]
    stated = knowledge.stated_in([id for doc in entries for id in doc.data["claims"][:CLAIMS_CHECKED]])
    superseded = {claim.memory_id for claim, _, ended in stated if ended}
    return [
        result_for(memory, snippet(memory.content, 0, 0, (), EXCERPT), memory.weight)
        for memory in load_memories(call, [doc.id for doc in entries if doc.id not in superseded])
        if not memory.sensitive
    ]


def _summaries(call: Call, focus: str, results: Sequence[Result]) -> list[QuotedSummary]:
    """Of the leading conversations, the summaries that have a word of the focus which their results lack."""
    turns: dict[str, list[Result]] = {}
    for result in results:
        if result.context and result.context.conversation_id:
            turns.setdefault(result.context.conversation_id, []).append(result)
    topic, quoted = read_question(focus, None).topic, []
    for id, found in list(turns.items())[:MAX_SUMMARIES]:
        unsaid = topic.difference(*(terms(result.snippet) for result in found))
        outdated = any(result.superseded for result in found)
        summary = read_summary(call, conversation_key(id)) if unsaid and not outdated else None
        if summary and not unsaid.isdisjoint(terms(summary.text)):
            text = snippet(summary.text, 0, len(summary.text), unsaid, EXCERPT)
            quoted.append(
                QuotedSummary(conversation_id=id, snippet=text, covered_until=summary.covered_until)
            )
    return quoted


def _in_profile(fact: Fact) -> bool:
    return fact.subject == USER and fact.current and fact.predicate in IN_PROFILE


def _fact_line(fact: Fact) -> str:
    line = {"fact": fact.text, "since": fact.valid_from.date().isoformat()}
    return as_data(line if fact.current else line | {"status": fact.status})


def _summary_line(summary: QuotedSummary) -> str:
    date = summary.covered_until.date().isoformat()
    return as_data({"conversation": summary.conversation_id, "date": date, "summary": summary.snippet})


def _memory_line(memory: Result) -> str:
    context = memory.context
    line = {
        "id": memory.id,
        "date": memory.created_at.date().isoformat(),
        "title": memory.title,
        "said_by": context and context.role != "user" and (context.speaker or context.role),
        "superseded": memory.superseded,
        "text": memory.snippet,
    }
    return as_data({name: value for name, value in line.items() if value})
