"""The memories, facts and summaries that bear on a focus."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from corememory.access.caller import Call
from corememory.briefing.shapes import QuotedSummary
from corememory.briefing.worth import is_stale, worth_quoting
from corememory.facts.timeline import Fact
from corememory.language.terms import terms
from corememory.memories.episodes.summaries import read_summary
from corememory.memories.filter_keys import conversation_key
from corememory.search.knowledge import Knowledge
from corememory.search.searching import Finding, Match
from corememory.search.shapes import Result, Selection
from corememory.search.snippets import snippet

_WHOLE = 600
"""The characters of a focus that are searched as one query."""
_ENOUGH_TERMS = 2
_MAX_SUMMARIES = 2
_SUMMARY_LENGTH = 300


@dataclass(frozen=True)
class OnFocus:
    matches: list[Match]
    facts: list[Fact]
    topic: frozenset[str]
    notices: list[str]
    predicate: str | None
    """The kind of fact that it asks for."""


def on_focus(
    call: Call,
    args: Selection,
    focus: str,
    count: int,
    home_zone: Callable[[], str | None],
    knowledge: Knowledge,
) -> OnFocus:
    """A time in the focus draws memories from then, and shuts out no others: "what can I cook today?"."""
    now = args.as_of or call.space.now()
    findings = [
        Finding(call, args.search(query, count), home_zone, knowledge, keep_to_window=False)
        for query in _queries(focus)
    ]
    found: list[list[Match]] = []
    facts: list[Fact] = []
    for finding in findings:
        order = finding.order
        order.hits = [hit for hit in order.hits if not hit.weak]
        hits = order.first(count)
        if finding.question.listing and finding.question.window:
            hits = [hit for hit in hits if hit.nearness == 1 or hit in finding.order.leads]
        found.append(finding.matches(hits))
        periods = finding.order.periods([match.hit for match in found[-1]])
        looks_back = finding.question.window and finding.question.window.end <= now
        facts += [p.fact() for p in periods if looks_back or not all(is_stale(c, now) for c in p.claims)]
    by_turns = filter(None, chain.from_iterable(zip_longest(*found)))
    topic = frozenset().union(*(finding.question.topic for finding in findings))
    return OnFocus(
        worth_quoting(by_turns, now), facts, topic, findings[0].notices, findings[0].question.predicate
    )


def summaries_for(call: Call, topic: frozenset[str], results: Sequence[Result]) -> list[QuotedSummary]:
    """Of the leading conversations, the summaries that have a word of the focus which their results lack."""
    turns: dict[str, list[Result]] = {}
    for result in results:
        if result.context and result.context.conversation_id:
            turns.setdefault(result.context.conversation_id, []).append(result)
    quoted = []
    for id, found in list(turns.items())[:_MAX_SUMMARIES]:
        unsaid = topic.difference(*(terms(result.snippet) for result in found))
        outdated = any(result.superseded for result in found)
        summary = read_summary(call, conversation_key(id)) if unsaid and not outdated else None
        if summary and not unsaid.isdisjoint(terms(summary.text)):
            text = snippet(summary.text, 0, len(summary.text), unsaid, _SUMMARY_LENGTH)
            quoted.append(
                QuotedSummary(conversation_id=id, snippet=text, covered_until=summary.covered_until)
            )
    return quoted


def _queries(focus: str) -> list[str]:
    """In a long message, what is asked stands before or after what was pasted. Each end is searched."""
    if len(focus) <= _WHOLE:
        return [focus]
    size = _WHOLE // 2
    opening, close = focus[:size].partition("\n\n")[0], focus[-size:].rpartition("\n\n")[2]
    return [_nearest_sentences(close, at_end=True), _nearest_sentences(opening, at_end=False)]


def _nearest_sentences(text: str, *, at_end: bool) -> str:
    """As many from that end as have the few words that a search can use."""
    said = [sentence for sentence in re.split(r"(?<=[.!?。！？])\s+|\n", text) if sentence.strip()]
    kept: list[str] = []
    for sentence in reversed(said) if at_end else said:
        if len(set(terms(" ".join(kept)))) >= _ENOUGH_TERMS:
            break
        kept.insert(0 if at_end else len(kept), sentence)
    return " ".join(kept)
