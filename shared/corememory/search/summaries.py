"""Finding conversations by the words of their summaries. Each sensitivity's terms are asked for apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from corememory.access.caller import Call
from corememory.base.times import stamp
from corememory.language.terms import terms
from corememory.memories.episodes.summaries import ANY_TERM, Compaction, summary_term
from corememory.ports.store import Filter, Query
from corememory.search.reading import COMMON, each, shares
from corememory.search.scope import Scope
from corememory.search.statistics import Statistics

MAX_TERMS = 4
SUMMARY_ROWS = 12


@dataclass(frozen=True)
class SummaryHit:
    """The summary of a conversation's normal turns, or of its sensitive ones."""

    conversation: str
    sensitive: bool
    covered_until: datetime
    matches: dict[str, float]
    """The rarity of each query term in it."""


def summary_hits(call: Call, topic: Sequence[str], statistics: Statistics, scope: Scope) -> list[SummaryHit]:
    """The summaries that hold those of the topic's terms which the fewest passages have."""
    store = call.space.store
    rarest = sorted(topic, key=statistics.frequencies.__getitem__)[:MAX_TERMS]
    tiers = [tier for tier in call.caller.tiers if rarest and store.count(_holding(call, tier, ANY_TERM, 1))]
    asked = [(tier, term) for tier in tiers for term in rarest]
    sizes = each(call, store.count, [_holding(call, *posting, COMMON) for posting in asked])
    chosen = shares(dict(zip(asked, sizes, strict=True)), SUMMARY_ROWS)
    read = each(call, store.query, [_holding(call, *posting, rows) for posting, rows in chosen.items()])
    parts = {
        (doc.id, tier): part
        for (tier, _), docs in zip(chosen, read, strict=True)
        for doc in docs
        for part in Compaction.model_validate(doc.data).parts
        if part.sensitive == tier and (not scope.end or stamp(part.covered_until) < scope.end)
    }
    if not parts:
        return []
    # A summary's word counts as if each of its turns had it, or "suggested" would seem rare and telling.
    turns = sum(part.turns for part in parts.values()) // len(parts)
    frequencies = Counter({term: statistics.frequencies[term] for term in rarest})
    for (_, term), size in zip(asked, sizes, strict=True):
        frequencies[term] += size * turns
    rarity = replace(statistics, frequencies=frequencies).rarity
    return [
        SummaryHit(key, tier, part.covered_until, {term: rarity(term) for term in rarest if term in held})
        for (key, tier), part in parts.items()
        if (held := set(terms(part.text)))
    ]


def _holding(call: Call, sensitive: bool, term: str, limit: int) -> Query:
    where: list[Filter] = [("terms", "contains", summary_term(term, sensitive))]
    return Query(call.space.path("summaries"), where, limit=limit, fields=["stale", "parts"])
