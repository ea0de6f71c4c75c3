"""Follows a memory with those that its template relates to it, such as a meeting with its tasks."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import Field

from corememory.access.caller import DELETE, READ, SENSITIVE_WRITE, Call
from corememory.base.errors import CoreMemoryError, Unavailable
from corememory.base.logs import log_failure
from corememory.base.shapes import Shape
from corememory.base.text import excerpt
from corememory.edits.owner_edits import read_owner_edits
from corememory.language.names import name_key
from corememory.memories.filter_keys import entity_key
from corememory.memories.followers import bind, follower_id, followers_of
from corememory.memories.memory import Draft, Memory
from corememory.memories.writing import (
    creation_writes,
    deletion_writes,
)
from corememory.ports.store import Doc, Query, Write, patch
from corememory.storage.markers import mark
from corememory.storage.user_store import retry_stale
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
_INHERITED = ("sensitivity", "created_at", "timezone", "expires")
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


def chain(call: Call, memory: Memory) -> Chained:
    """Create or offer what follows from a new memory. It goes one step only."""

    def attempt() -> Chained:
        chained, writes = plan_chain(call, memory)
        if writes:
            call.space.commit(*writes)
        return chained

    count_use(call, memory)
    return retry_stale(attempt)


def plan_chain(call: Call, memory: Memory, before: Memory | None = None) -> tuple[Chained, list[Write]]:
    """What follows from a memory, or from a change to it, and the writes to commit with that change."""
    if memory.template_id is None:
        return Chained(), []
    templates = read_catalogue(call.space).templates
    old = {follower.id: follower for follower in followers(templates, before)} if before else {}
    now = {follower.id: follower for follower in followers(templates, memory)}
    due = [f for f in now.values() if f.id not in old][:MAX_FOLLOWERS]
    due = [f for f in due if not f.only_if_new or _is_new(call, f)]
    drafts = list(_drafts(memory, [f for f in due if f.creatable]))
    outdated = _removable(call, before, {id: f for id, f in old.items() if id not in now}) if before else []
    chained = Chained(
        memory_ids=[str(draft.id) for draft in drafts],
        removed_ids=[doc.id for doc in outdated],
        suggestions=_offers(call, memory, [f for f in due if f.related.suggest and not f.creatable]),
    )
    bound = partial(bind, call.space, dict.fromkeys(chained.memory_ids, memory.id))
    writes = creation_writes(call, drafts, bound) + deletion_writes(call.space, outdated)
    writes += _new_expiries(call, memory, before, chained.removed_ids) if before else []
    return chained, writes + mark(call.space, "memory", chained.removed_ids)


def count_use(call: Call, memory: Memory, before: Memory | None = None) -> None:
    """Tell the templates' history of a memory that was saved or changed."""
    if before and memory.sensitive and not before.sensitive:
        # The fold does this too, but cannot tell of a change to a memory that it has not seen yet.
        forget_notes(call.space, [memory.id], [excerpt(before.content)])
    id = memory.template_id
    if id and id != (before and before.template_id) and id in read_catalogue(call.space).templates:
        try:
            record_use(call.space, id, memory)
        except Unavailable as error:  # The memory is saved, and matters more than the count.
            log_failure("template use not counted", error)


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


def _drafts(memory: Memory, due: list[Follower]) -> Iterator[Draft]:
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
        inherited = memory.model_dump(include=set(_INHERITED))
        with suppress(CoreMemoryError):  # An item too long to be a memory stays where it is, in its source.
            draft = Draft.parse(fields | inherited | headline(template, values))
            draft.check_size()
            yield draft


def _removable(call: Call, before: Memory, outdated: Mapping[str, Follower]) -> list[Doc]:
    """What was made from an item that is gone, unless it has been edited, built on or set free since."""
    if not (outdated and call.caller.has(DELETE)):
        return []
    bindings = followers_of(call.space, [before.id])
    built_on = {binding.source_id for binding in bindings}
    as_made = {draft.id: _own_fields(draft.document()) for draft in _drafts(before, list(outdated.values()))}
    may_delete_sensitive = call.caller.has(SENSITIVE_WRITE) and True in call.caller.tiers
    return [
        doc
        for binding in bindings
        if (doc := binding.follower).id not in built_on
        and as_made.get(doc.id) == _own_fields(doc.data)
        and (may_delete_sensitive or not binding.sensitive)
    ]


def _own_fields(document: Mapping[str, Any]) -> dict[str, Any]:
    not_its_own = (*_INHERITED, "source", "format", "template_version")
    return {name: value for name, value in document.items() if name not in not_its_own}


def _new_expiries(call: Call, memory: Memory, before: Memory, going: list[str]) -> list[Write]:
    """Followers that took their source's expiry take its new one."""
    old, new = (each.document().get("expires") for each in (before, memory))
    bindings = followers_of(call.space, [before.id]) if old and old != new else []
    docs = [
        b.follower for b in bindings if b.follower.data.get("expires") == old and b.follower.id not in going
    ]
    writes = [patch(doc.path, {"expires": new}, doc.version) for doc in docs]
    return writes + mark(call.space, "memory", [doc.id for doc in docs])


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
