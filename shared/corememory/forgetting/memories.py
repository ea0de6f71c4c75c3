"""The memories that go when an entity is forgotten."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from corememory.access.caller import Call
from corememory.base.text import excerpt
from corememory.facts.entities.directory import Entity, mention_query
from corememory.forgetting.shown import Shown
from corememory.forgetting.traces import Traces
from corememory.memories.followers import Binding, followers_of, set_free, sources_of
from corememory.memories.preview import Preview
from corememory.memories.writing import delete_memories
from corememory.ports.store import Doc, Query, Write, scan

_WRITTEN_FIELDS = (
    "content", "title", "tags", "path", "ai_interpretation", "related_entities", "structured_content",
    "location", "metadata",
)  # fmt: skip
_AT_ONCE = 200
_LEAD = 60


@dataclass
class Doomed:
    going: list[Preview] = field(default_factory=list)
    """In the order of their deletion."""
    last: set[str] = field(default_factory=set)
    """One for each of the entity's names. While they stand, an interrupted call can be repeated."""
    kept: list[Preview] = field(default_factory=list)
    spared: list[Binding] = field(default_factory=list)
    """Of followers that the preview did not show."""


def find_memories(call: Call, entity: Entity, traces: Traces, shown: Shown) -> Doomed:
    """Reads every memory, since the index knows only the names that were recognised."""
    store, found = call.space.store, Doomed()
    shortest_first = sorted(entity.names, key=lambda named: len(named.words))
    by_name = [[doc.id for doc in scan(store, mention_query(call, named.key))] for named in shortest_first]
    place = {id: number for number, ids in enumerate(by_name, 1) for id in ids}
    for doc in scan(store, Query(call.space.path("memories")), _AT_ONCE):
        written = written_in(doc.id, doc.data)
        named = doc.id in place or traces.within(written)
        if named and shown.takes(doc.id, written):
            found.going.append(_preview(doc))
        elif named or traces.maybe_within(written):
            found.kept.append(_preview(doc))
    going = {memory.id for memory in found.going}
    for binding in followers_of(call.space, going):
        follower = binding.follower
        if binding.source_id in going and shown.takes(follower.id, written_in(follower.id, follower.data)):
            going.add(follower.id)
            found.going.insert(0, _preview(follower))
        elif binding.source_id in going:
            found.spared.append(binding)
    found.kept = [memory for memory in found.kept if memory.id not in going]
    found.going.sort(key=lambda memory: place.get(memory.id, 0))
    found.last = {next((id for id in reversed(ids) if id in going), "") for ids in by_name} & going
    return found


def delete_found(call: Call, found: Doomed, with_the_last: Callable[[], Sequence[Write]]) -> None:
    # Or the last would go early, with the memories that they were made from.
    set_free(call.space, [*found.spared, *sources_of(call.space, found.last)])
    delete_memories(call, [memory.id for memory in found.going if memory.id not in found.last])
    delete_memories(call, sorted(found.last), lambda ids: with_the_last())


def with_matches(call: Call, memories: Sequence[Preview], traces: Traces) -> list[Preview]:
    """The previews with the words that matched, and each excerpt moved to where they stand."""
    docs = call.space.store.get_many(call.space.paths("memories", (memory.id for memory in memories)))
    return [_matched(doc, traces) if doc else memory for memory, doc in zip(memories, docs, strict=True)]


def _matched(memory: Doc, traces: Traces) -> Preview:
    content = str(memory.data.get("content", ""))
    words = traces.words_in(content) or traces.words_in(written_in(memory.id, memory.data))
    at = content.find(words) if words else 0
    if words and at > _LEAD and words not in excerpt(content):
        content = "…" + content[max(content.find(" ", at - _LEAD, at) + 1, at - _LEAD) :]
    return Preview(id=memory.id, excerpt=excerpt(content), matched=words)


def written_in(id: str, memory: dict[str, Any]) -> list[Any]:
    """What people wrote into a stored memory, which may be malformed."""
    context, facts = memory.get("context"), memory.get("facts")
    said_in = [context.get("speaker"), context.get("conversation_id")] if isinstance(context, dict) else []
    proposed = (
        [sorted(map(str, f.values())) for f in facts if isinstance(f, dict)]
        if isinstance(facts, list)
        else []
    )
    return [id, *map(memory.get, _WRITTEN_FIELDS), said_in, proposed]


def _preview(memory: Doc) -> Preview:
    return Preview(id=memory.id, excerpt=excerpt(str(memory.data.get("content", ""))))
