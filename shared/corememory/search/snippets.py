"""The part of a memory that a result shows, and fitting results to a budget."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import TypeVar

import orjson

from corememory.base.shapes import Shape
from corememory.facts.timeline import Fact
from corememory.language.terms import located_terms
from corememory.search.framing import tokens
from corememory.search.shapes import Result

Item = TypeVar("Item", bound=Shape)
LENGTH = 500
LEAD_IN = 80
SHORTEST = 60
FACTS_SHARE = 3
"""Facts get a third of a budget, and whatever the results leave."""


def snippet(content: str, start: int, end: int, wanted: Collection[str], length: int = LENGTH) -> str:
    """The stretch of a passage that holds the most of the wanted terms. `…` marks where text was left out."""
    if len(content) <= length:
        return content
    if not start < end <= len(content):
        start, end = 0, length
    found = [(term, start + at) for term, at in located_terms(content[start:end]) if term in wanted]
    lead_in = min(LEAD_IN, length // 4)

    def covered(first: int) -> int:
        return len({term for term, at in found if first <= at < first + length - 2 * lead_in})

    first = max((at for _, at in found), key=covered, default=start + lead_in)
    begin = max(0, min(first - lead_in, len(content) - length))
    if begin > start:
        begin = content.find(" ", begin, first) + 1 or begin
    stop = begin + length
    if stop < len(content):
        space = content.rfind(" ", stop - lead_in, stop)
        stop = space if space > 0 else stop
    return "…" * (begin > 0) + content[begin:stop].strip() + "…" * (stop < len(content))


def cost(item: Shape) -> int:
    return tokens(orjson.dumps(item.wire()).decode())


def within_budget(
    results: Sequence[Result], facts: Sequence[Fact], budget: int
) -> tuple[list[Result], list[Fact]]:
    """The leading results and facts that fit. The first result is kept, with a shorter snippet if need be."""
    reserved = sum(map(cost, _leading(facts, budget // FACTS_SHARE)))
    kept = _leading(results, budget - reserved)
    if results and not kept:
        text = results[0].snippet
        spare = budget - cost(results[0].model_copy(update={"snippet": "…"}))
        length = max(SHORTEST, len(text) * spare // tokens(text))
        kept = [results[0].model_copy(update={"snippet": snippet(text, 0, 0, (), length)})]
    return kept, _leading(facts, budget - sum(map(cost, kept)))


def _leading(items: Sequence[Item], budget: int) -> list[Item]:
    spent = accumulate(map(cost, items))
    return [item for item, total in zip(items, spent, strict=True) if total <= budget]
