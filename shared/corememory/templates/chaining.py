"""Follows a memory with those that its template relates to it, such as a meeting with its tasks."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import Field

from corememory.access.caller import DELETE, READ, Call
from corememory.base.errors import Conflict, CoreMemoryError, Unavailable
from corememory.base.logs import log_failure
from corememory.base.shapes import Shape
from corememory.base.text import excerpt
from corememory.edits.owner_edits import read_owner_edits
from corememory.language.names import name_key
from corememory.memories.filter_keys import entity_key
from corememory.memories.followers import bind, follower_id, followers_of, going_with
from corememory.memories.memory import Draft, Memory
from corememory.memories.writing import Created, create_memories, delete_memories
from corememory.ports.store import Query
from corememory.templates.catalogue import read_catalogue
from corememory.templates.history import forget_notes, record_use
from corememory.templates.prefill import missing
from corememory.templates.rendering import headline, render
from corememory.templates.suggesting import suppressed
from corememory.templates.suggestion import Offer
from corememory.templates.template import Related, Template
from corememory.templates.validation import completed, is_empty, value_violations

MAX_FOLLOWERS = 50
MAX_OFFERS = 10
_RECENT_MENTIONS = 50


class Chained(Shape):
    memory_ids: list[str] = Field([], description="The memories made from this one, each linked to it.")
    removed_ids: list[str] = Field([], description="Those that were made from items which it no longer has.")
    suggestions: list[Offer] = Field([], description="Related memories that could be made.")


@dataclass(frozen=True)
class Follower:
    """A memory that a relation calls for. Its id follows from its source, so it is never made twice."""

    id: str
    template: Template
    values: dict[str, Any]
    related: Related
    only_if_new: bool
    reason: str

    @property
    def creatable(self) -> bool:
        return self.related.auto_create and bool(self.values) and not missing(self.template, self.values)


def chain(call: Call, memory: Memory, before: Memory | None = None) -> Chained:
    """Create or offer what follows from a new memory, or from what an update added. It goes one step only."""
    hidden = before is not None and memory.sensitive and not before.sensitive
    if before and hidden:
        # The fold does this too, but cannot tell of a change to a memory that it has not seen yet.
        forget_notes(call.space, [memory.id], [excerpt(before.content)])
    if memory.template_id is None:
        return Chained()
    templates = read_catalogue(call.space).templates
    if memory.template_id in templates and (before is None or before.template_id != memory.template_id):
        try:
            record_use(call.space, memory.template_id, memory)
        except Unavailable as error:  # The memory is saved, and matters more than the count.
            log_failure("template use not counted", error)
    old = {follower.id: follower for follower in followers(templates, before)} if before else {}
    now = {follower.id: follower for follower in followers(templates, memory)}
    due = [f for f in now.values() if f.id not in old][:MAX_FOLLOWERS]
    due = [f for f in due if not f.only_if_new or _is_new(call, f)]
    return Chained(
        memory_ids=_create(call, memory, [f for f in due if f.creatable]),
        removed_ids=_remove(call, memory, {id: f for id, f in old.items() if id not in now}),
        suggestions=_offers(call, memory, [f for f in due if f.related.suggest and not f.creatable]),
    )


def followers(templates: Mapping[str, Template], memory: Memory) -> Iterator[Follower]:
    """One for each item of the field that a condition names. A relation to a deleted template is skipped."""
    source, values = templates.get(memory.template_id or ""), memory.structured_content or {}
    if source is None:
        return
    names, made = {field.name for field in source.fields}, set()
    for related in source.related_templates:
        if (target := templates.get(related.template_id)) is None:
            continue
        name = related.condition.removeprefix("has_")
        only_if_new = name.startswith("new_") and name not in names
        name = name.removeprefix("new_") if only_if_new else name
        value = values if related.condition == "always" else values.get(name)
        for item in value if isinstance(value, list) else [value]:
            if is_empty(item) or item is False:
                continue
            whole = item is True or related.condition == "always"
            content = _content(target, values if whole else item, loose=not whole)
            subject = content.get(target.main_field.name) if target.main_field else content
            id = follower_id(memory.id, target.id, subject, content.get("assignee"))
            reason = f"Follows from {source.template_name}"
            if related.condition != "always":
                reason += f", whose {name.replace('_', ' ')} has " + (
                    f'"{excerpt(str(subject), 60)}"' if subject else "a value"
                )
            if id not in made:
                made.add(id)
                yield Follower(id, target, content, related, only_if_new, reason + ".")


def _content(target: Template, item: Any, *, loose: bool) -> dict[str, Any]:
    """Values go to the fields of the same name. If `loose`, the main field takes a text left over."""
    given = dict(item) if isinstance(item, dict) else {"": item}
    if loose and (main := target.main_field):
        known = {field.name for field in target.fields}
        spare = [name for name in sorted(given) if name not in known and isinstance(given[name], str)]
        if spare:
            given.setdefault(main.name, given[min(spare, key=lambda name: name not in main.name.split("_"))])
    return {
        field.name: given[field.name]
        for field in target.fields
        if not is_empty(given.get(field.name)) and not any(value_violations(field, given[field.name], ""))
    }


def _is_new(call: Call, follower: Follower) -> bool:
    """Whether the caller sees no memory of the target's type about this name."""
    name = headline(follower.template, follower.values).get("title")
    if name is None or not call.caller.has(READ):
        return True
    where = [call.caller.visible, ("keys", "contains", entity_key(name_key(name)))]
    query = Query(call.space.path("index"), where, ["-created_at"], _RECENT_MENTIONS, fields=["type"])
    return all(doc.data["type"] != follower.template.memory_type for doc in call.space.store.query(query))


def _create(call: Call, memory: Memory, due: list[Follower]) -> list[str]:
    drafts = []
    for follower in due:
        template, values = follower.template, completed(follower.template.fields, follower.values)
        fields = {
            "id": follower.id,
            "content": render(template.template_name, values),
            "structured_content": values,
            "type": template.memory_type,
            "template_id": template.id,
            "template_version": template.template_version,
        }
        inherited = memory.model_dump(include={"sensitivity", "created_at", "timezone", "expires"})
        with suppress(CoreMemoryError):  # An item too long to be a memory stays where it is, in its source.
            drafts.append(Draft.parse(fields | inherited | headline(template, values)))
    bound = partial(bind, call.space, {follower.id: memory.id for follower in due})
    results = zip(drafts, create_memories(call, drafts, alongside=bound), strict=True)
    # A conflict is a follower that has been edited since.
    return [str(draft.id) for draft, result in results if isinstance(result, Created | Conflict)]


def _remove(call: Call, memory: Memory, outdated: Mapping[str, Follower]) -> list[str]:
    """Delete what was made from an item that is gone, unless it has been edited or set free since."""
    if not (outdated and call.caller.has(DELETE)):
        return []
    bound = [binding.follower for binding in followers_of(call.space, [memory.id])]
    untouched = [
        doc.id
        for doc in bound
        if (made := outdated.get(doc.id))
        and doc.data.get("content")
        == render(made.template.template_name, completed(made.template.fields, made.values))
        and (doc.data.get("sensitivity") == "sensitive") == memory.sensitive
    ]
    going_with(call, untouched)
    return delete_memories(call, untouched)


def _offers(call: Call, memory: Memory, due: list[Follower]) -> list[Offer]:
    if not due or not call.caller.has(READ):
        return []
    preferences = read_owner_edits(call.space).preferences.templates
    return [
        Offer(
            template_id=f.template.id,
            content=f.values,
            missing_fields=missing(f.template, f.values),
            reason=f.reason,
            made_from=memory.id,
        )
        for f in due
        if not preferences.silent and not suppressed(f.template, preferences)
    ][:MAX_OFFERS]
