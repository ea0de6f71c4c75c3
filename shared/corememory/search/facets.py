"""Counting what the memories of a time are about."""

from collections import Counter
from collections.abc import Iterable

from corememory.base.text import tag_name
from corememory.memories.filter_keys import aspect_key
from corememory.search.retrieval import Retrieved
from corememory.search.router import Question
from corememory.search.shapes import Count, Facets

TOP = 10


def facets_of(found: Retrieved, question: Question) -> Facets:
    """Of the memories that the search found within its window."""
    memory_ids = [hit.memory_id for hit in found.ranked if hit.nearness == 1 or not question.window]
    rows = [entry.row for entry in found.candidates.entries(memory_ids).values()]
    names = {mention.key: mention.name for row in rows for mention in row.mentions}
    prefix = aspect_key("")
    return Facets(
        memories=len(rows),
        complete=found.complete,
        topics=_top(tag_name(tag) for row in rows for tag in row.tags),
        entities=_top(names[mention.key] for row in rows for mention in row.mentions),
        aspects=_top(key.removeprefix(prefix) for row in rows for key in row.keys if key.startswith(prefix)),
        types=_top(row.type for row in rows),
    )


def _top(names: Iterable[str]) -> list[Count]:
    counts = sorted(Counter(names).items(), key=lambda item: (-item[1], item[0]))
    return [Count(name=name, count=count) for name, count in counts[:TOP]]
