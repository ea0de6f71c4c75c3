"""Memories that were made from another, such as a meeting's tasks, and the links that bind them to it.

A follower is sensitive while its source is, and is deleted with it. The fold sees to both, so they hold
however the source was changed. Deleting the link sets the follower free.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from corememory.access.caller import READ, SENSITIVE_WRITE, Call
from corememory.base.errors import Conflict, CoreMemoryError, InvalidInput
from corememory.base.shapes import FORMAT
from corememory.base.text import stable_hash
from corememory.memories.links import Link, link_from, link_id
from corememory.memories.memory import Draft, Memory
from corememory.memories.queries import load_memories
from corememory.memories.writing import commit_marked
from corememory.ports.store import Doc, Filter, Query, Write, delete, put, scan
from corememory.storage.markers import mark
from corememory.storage.user_store import UserStore

LINK_TYPE = "leads_to"
_QUERIED_SINGLY = 20


@dataclass(frozen=True)
class Binding:
    link_id: str
    source_id: str
    follower: Doc

    @property
    def sensitive(self) -> bool:
        return self.follower.data.get("sensitivity") == "sensitive"


def follower_id(source_id: str, template_id: str, subject: object, assignee: object) -> str:
    return stable_hash("follows", source_id, template_id, subject, assignee)


def bind(space: UserStore, sources: Mapping[str, str], drafts: Sequence[Draft]) -> list[Write]:
    """The links for those new memories whose ids `sources` gives a source for. Commit them together."""
    pairs = [[sources[draft.id], draft.id] for draft in drafts if draft.id and draft.id in sources]
    links = [
        Link(
            id=link_id(pair, LINK_TYPE),
            memory_ids=pair,
            relationship_type=LINK_TYPE,
            created_at=space.now(),
            binds=True,
        )
        for pair in pairs
    ]
    rows = {
        link.id: link.model_dump(mode="json", context="stored", exclude={"id"}, exclude_none=True)
        for link in links
    }
    return [
        *(put(space.path("links", id), row | {"format": FORMAT}) for id, row in rows.items()),
        *mark(space, "link", rows),
    ]


def source_for(call: Call, id: str) -> Memory:
    """The memory that a caller says a new one is made from."""
    for memory in load_memories(Call(call.space), [id]):
        if memory.source.actor == call.caller.actor or (
            call.caller.has(READ) and memory.sensitive in call.caller.tiers
        ):
            return memory
    raise InvalidInput.at("made_from", "is not a memory that you wrote or may read")


def may_follow(space: UserStore, id: str, source_id: str) -> bool:
    """Whether there is no memory with this id yet, or it follows that source already."""
    paths = [space.path("memories", id), space.path("links", link_id([source_id, id], LINK_TYPE))]
    memory, link = space.store.get_many(paths, ())
    return memory is None or link is not None


def bindings_among(space: UserStore, links: Iterable[Link]) -> list[Binding]:
    pairs = [
        link for link in links if len(link.memory_ids) == 2 and link.id == link_id(link.memory_ids, LINK_TYPE)
    ]
    followers = space.store.get_many(space.paths("memories", (link.memory_ids[1] for link in pairs)))
    return [
        Binding(link.id, link.memory_ids[0], doc)
        for link, doc in zip(pairs, followers, strict=True)
        if doc and (link.binds or _has_a_followers_id(doc, link.memory_ids[0]))
    ]


def followers_of(space: UserStore, ids: Collection[str]) -> list[Binding]:
    """What else would go with these memories, nearest first."""
    found, seen, sources = [], set(ids), set(ids)
    while sources:
        new = [
            b for b in _bindings_of(space, sources) if b.source_id in sources and b.follower.id not in seen
        ]
        sources = {binding.follower.id for binding in new}
        found += new
        seen |= sources
    return found


def sources_of(space: UserStore, ids: Collection[str]) -> list[Binding]:
    """What binds these memories to those that they were made from."""
    return [binding for binding in _bindings_of(space, set(ids)) if binding.follower.id in ids]


def going_with(call: Call, ids: Collection[str], *, dry_run: bool = False) -> list[str]:
    """Before a deletion: the followers that go along. One that the caller may not delete is set free."""
    may_delete = call.caller.has(SENSITIVE_WRITE) and True in call.caller.tiers
    going, freed = dict.fromkeys(ids), []
    for binding in followers_of(call.space, ids):
        if binding.source_id in going and binding.sensitive and not may_delete:
            freed.append(binding)
        elif binding.source_id in going:
            going[binding.follower.id] = None
    set_free(call.space, [] if dry_run else freed)
    return list(going)[len(set(ids)) :]


def set_free(space: UserStore, bindings: Sequence[Binding]) -> None:
    if ids := [binding.link_id for binding in bindings]:
        commit_marked(space, "link", ids, [delete(path) for path in space.paths("links", ids)])


def refuse_to_expose(space: UserStore, id: str) -> None:
    """For a memory that is to become normal."""
    sources = load_memories(Call(space), [binding.source_id for binding in sources_of(space, {id})])
    if any(source.sensitive for source in sources):
        raise Conflict(
            "This memory was made from a sensitive one, and follows it. Mark that one as normal first, "
            "or part the two with unlink_memories."
        )


def _bindings_of(space: UserStore, ids: set[str]) -> list[Binding]:
    every: list[Filter] = [("sensitive", "in", [False, True])]
    wheres = (
        [[*every, ("memory_ids", "contains", id)] for id in ids] if len(ids) <= _QUERIED_SINGLY else [every]
    )
    queries = (
        Query(space.path("link_index"), where, ["-created_at"], fields=["memory_ids"]) for where in wheres
    )
    entries = (doc for query in queries for doc in scan(space.store, query))
    link_ids = [
        doc.id
        for doc in entries
        if doc.id == link_id(doc.data["memory_ids"], LINK_TYPE) and not ids.isdisjoint(doc.data["memory_ids"])
    ]
    return bindings_among(space, _links(space, dict.fromkeys(link_ids)))


def _links(space: UserStore, ids: Iterable[str]) -> Iterator[Link]:
    for doc in filter(None, space.store.get_many(space.paths("links", ids))):
        with suppress(CoreMemoryError):
            yield link_from(doc)


def _has_a_followers_id(memory: Doc, source_id: str) -> bool:
    """The first release did not mark its links, but the id shows what a template made from a source."""
    template_id, values = memory.data.get("template_id"), memory.data.get("structured_content")
    if not (isinstance(template_id, str) and isinstance(values, dict)):
        return False
    subjects = [*(value for value in values.values() if isinstance(value, str)), values]
    return any(
        follower_id(source_id, template_id, each, values.get("assignee")) == memory.id for each in subjects
    )
