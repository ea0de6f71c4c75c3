"""Forgetting an entity: the memories that name it, and its name wherever else the owner's data holds it."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import Field, StrictBool

from corememory.access.caller import Call
from corememory.base.shapes import Input, Name, Shape
from corememory.base.text import excerpt
from corememory.edits.owner_edits import Explicit, OwnerEdits, change_owner_edits
from corememory.facts.chains import Chains
from corememory.facts.entities.directory import Directory, Entity, mention_query
from corememory.facts.entities.listing import ListedEntity, listed
from corememory.facts.entities.traces import Traces
from corememory.facts.queries import periods_of
from corememory.facts.timeline import Fact
from corememory.memories.writing import delete_memories
from corememory.ports.store import Doc, Query, Write, delete, patch, scan
from corememory.storage.markers import mark

MAX_PREVIEWED = 100
_WRITTEN_FIELDS = (
    "content", "title", "tags", "path", "ai_interpretation", "related_entities", "structured_content",
    "location", "facts", "metadata",
)  # fmt: skip
_AT_ONCE = 200


class Forget(Input):
    entity_id: Name = Field(description="An entity's id or name.")
    dry_run: StrictBool = Field(False, description="Only show what would go.")


class Preview(Shape):
    id: str
    excerpt: str


class Forgotten(Shape):
    entity: ListedEntity
    dry_run: bool
    memory_ids: list[str] = Field(description="Every memory that goes, whole.")
    memories: list[Preview] = Field(description=f"The first {MAX_PREVIEWED} of them.")
    facts: list[Fact] = Field(
        description="Facts that rest on those previewed alone, whatever they are about."
    )
    link_ids: list[str] = Field(description="Links whose own words name it.")
    labels: list[str] = Field(description="Saved labels whose name or description names it.")
    profile_fields: list[str] = Field(description="Explicit values that name it, as `namespace:pointer`.")
    kept: list[Preview] = Field(
        description="Memories that stay, with a word that may or may not be its name."
    )


@dataclass
class _Found:
    memories: list[Preview] = field(default_factory=list)
    kept: list[Preview] = field(default_factory=list)


def forget(call: Call, args: Forget) -> Forgotten:
    directory = Directory(call)
    entity = directory.require(args.entity_id)
    traces = Traces(directory, entity)
    found = _memories(call, entity, traces)
    ids = [memory.id for memory in found.memories]
    named = [value for value in directory.owner_edits.explicit if _names(traces, value)]
    links = _naming(call, "links", ["observation", "relationship_type"], traces)
    labels = _naming(call, "labels", ["name", "description"], traces)
    result = Forgotten(
        entity=listed(call, entity),
        dry_run=args.dry_run,
        memory_ids=ids,
        memories=found.memories[:MAX_PREVIEWED],
        facts=_lost_facts(directory, ids),
        link_ids=[link.id for link in links],
        labels=[label.data["name"] for label in labels],
        profile_fields=[f"{value.namespace}:{value.path}" for value in named],
        kept=found.kept[:MAX_PREVIEWED],
    )
    if not args.dry_run:
        # The memories that make it an entity go last, so that an interrupted call can be repeated.
        _clear_elsewhere(call, traces, links, labels)
        delete_memories(call, ids)
        keys = [*entity.keys, *directory.group(entity.id)]
        change_owner_edits(call.space, lambda owner_edits: owner_edits.unmerge(keys))
    return result


def _memories(call: Call, entity: Entity, traces: Traces) -> _Found:
    """Reads every memory, since the index knows only the names that were recognised."""
    store = call.space.store
    mentioned = {doc.id for key in entity.keys for doc in scan(store, mention_query(call, key))}
    found = _Found()
    for doc in scan(store, Query(call.space.path("memories")), _AT_ONCE):
        written = _written(doc)
        preview = Preview(id=doc.id, excerpt=excerpt(str(doc.data.get("content", ""))))
        if doc.id in mentioned or traces.within(written):
            found.memories.append(preview)
        elif traces.maybe_within(written):
            found.kept.append(preview)
    found.memories.sort(key=lambda memory: memory.id in mentioned)
    return found


def _written(memory: Doc) -> list[Any]:
    context = memory.data.get("context")
    return [*map(memory.data.get, _WRITTEN_FIELDS), isinstance(context, dict) and context.get("speaker")]


def _lost_facts(directory: Directory, ids: list[str]) -> list[Fact]:
    space = directory.call.space
    entries = space.store.get_many(space.paths("index", ids[:MAX_PREVIEWED]), ["claims"])
    claims = [id for entry in entries if entry for id in entry.data["claims"]]
    periods = {period.id: period for period in periods_of(Chains(directory), claims).values()}
    going = set(ids)
    return [period.fact() for period in periods.values() if all(c.memory_id in going for c in period.claims)]


def _naming(call: Call, collection: str, fields: list[str], traces: Traces) -> list[Doc]:
    docs = scan(call.space.store, Query(call.space.path(collection), fields=fields))
    return [doc for doc in docs if traces.within(doc.data)]


def _names(traces: Traces, explicit: Explicit) -> bool:
    """A time zone is named after a city and says nothing about it. Only an extension's keys are free text."""
    keys = explicit.path if "." in explicit.namespace else ""
    return explicit.path != "/timezone" and traces.within([keys, explicit.value])


def _clear_elsewhere(call: Call, traces: Traces, links: list[Doc], labels: list[Doc]) -> None:
    writes: list[Write] = [delete(doc.path) for doc in (*links, *labels)]
    writes += mark(call.space, "link", (link.id for link in links))
    writes += [patch(doc.path, {"summary": ""}) for doc in _naming(call, "analyses", ["summary"], traces)]

    def edit(owner_edits: OwnerEdits) -> None:
        for value in list(owner_edits.explicit):
            if _names(traces, value):
                items = value.value if isinstance(value.value, list) else []
                value.value = [item for item in items if not traces.within(item)]
                if len(value.value) in (0, len(items)):
                    owner_edits.explicit.remove(value)
        if owner_edits.analysis and traces.within(owner_edits.analysis.summary):
            owner_edits.analysis.summary = ""

    change_owner_edits(call.space, edit, writes)
