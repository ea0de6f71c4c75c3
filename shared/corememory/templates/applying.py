"""What creating and updating a memory ask of templates."""

from typing import Any

from corememory.access.caller import READ, Call
from corememory.base.errors import InvalidInput, Unavailable
from corememory.base.logs import log_failure
from corememory.base.merge_patch import difference, merge_patch
from corememory.base.shapes import Input, JsonObject
from corememory.edits.owner_edits import read_owner_edits
from corememory.memories.memory import Id, Memory
from corememory.templates.catalogue import read_catalogue
from corememory.templates.rendering import headline, is_rendered, render
from corememory.templates.suggesting import Manner, suggest
from corememory.templates.suggestion import Circumstances, SuggestionRequest, Suggestions
from corememory.templates.validation import completed, refuse, violations


class _Given(Input):
    template_id: Id | None = None
    content: JsonObject | None = None
    structured_content: JsonObject | None = None

    @classmethod
    def of(cls, raw: dict[str, Any]) -> "_Given":
        content = raw.get("content") if isinstance(raw.get("content"), dict) else None
        given = cls.parse({name: raw.get(name) for name in cls.model_fields} | {"content": content})
        if given.content is not None and given.structured_content is not None:
            raise InvalidInput.at("structured_content", "must be left out when `content` is an object")
        return given

    @property
    def values(self) -> dict[str, Any] | None:
        return self.structured_content if self.content is None else self.content

    @property
    def path(self) -> str:
        return "structured_content" if self.content is None else "content"


def apply_template(call: Call, raw: dict[str, Any]) -> dict[str, Any]:
    """A new memory with its template applied: values checked, text rendered, and type and title set."""
    if raw.get("template_id") is None:
        if isinstance(raw.get("content"), dict):
            raise InvalidInput.at("content", "must be text, unless a `template_id` is given")
        return raw
    given = _Given.of(raw)
    template = read_catalogue(call.space).require(raw["template_id"])
    applied: dict[str, Any] = {"template_version": template.template_version}
    defaults: dict[str, Any] = {"type": template.memory_type}
    if given.values is not None:
        values = applied["structured_content"] = completed(template.fields, given.values)
        refuse(list(violations(template.fields, values, given.path)))
        defaults |= headline(template, values)
        if given.content is not None or raw.get("content") is None:
            applied["content"] = render(template.template_name, values)
    return raw | {name: value for name, value in defaults.items() if raw.get(name) is None} | applied


def apply_template_patch(call: Call, memory: Memory, patch: dict[str, Any]) -> dict[str, Any]:
    """The patch, with what follows from it for a memory that has a template.

    A fault that the memory already had is let stand, so that no change to a template locks its memories.
    """
    if not ({"template_id", "structured_content"} & patch.keys() or isinstance(patch.get("content"), dict)):
        return patch
    given = _Given.of(patch)
    id = given.template_id if "template_id" in patch else memory.template_id
    if id is None:
        if given.content is not None:
            raise InvalidInput.at("content", "must be text, unless the memory has a `template_id`")
        return patch | ({"template_version": None} if memory.template_id else {})
    catalogue, same = read_catalogue(call.space), id == memory.template_id
    template = catalogue.templates.get(id) if same else catalogue.require(id)
    result = {name: value for name, value in patch.items() if name != "content" or given.content is None}
    old = memory.structured_content or {}
    if given.values is None and ("structured_content" in patch or not old or same):
        return result | ({"template_version": template.template_version} if template and not same else {})
    values, heading = merge_patch(old, given.values or {}), memory.content.partition("\n")[0]
    if template:
        values, heading = completed(template.fields, values), template.template_name
        if same and old:  # A default that the template has gained since is not this note's value.
            values = {name: v for name, v in values.items() if name in old or name in (given.values or {})}
        found = list(violations(template.fields, values, given.path))
        earlier = set(violations(template.fields, old, given.path)) if same and old else set()
        edited = {f.name for f in template.fields if old.get(f.name) != values.get(f.name)}
        refuse([fault for fault in found if fault not in earlier or fault.path.split(".")[1] in edited])
        if not found:
            result["template_version"] = template.template_version
        before, after = headline(template, old), headline(template, values)
        for name in {*before, *after} - patch.keys():
            if (getattr(memory, name) or None) == before.get(name):
                result[name] = after.get(name)
    result["structured_content"] = difference(old, values)
    if "content" not in result and (
        is_rendered(memory.content, old) or (given.content is not None and not old)
    ):
        result["content"] = render(heading, values)
    return result


def suggest_for_new(
    call: Call, memory: Memory, auto_suggest_template: bool | None = None, use_template: bool | None = None
) -> Suggestions | None:
    """Suggestions for a memory just created, if the request and the owner's mode call for them.

    Unasked, it goes by keywords alone, so that a plain write never waits for the embedder.
    """
    asked = bool(auto_suggest_template or use_template)
    refused = use_template is False or (auto_suggest_template is False and not use_template)
    if refused or memory.template_id or not call.caller.has(READ) or (memory.role != "user" and not asked):
        return None
    try:
        found = _suggest(call, memory, Manner(memory.id, asked=asked, menu=bool(use_template)))
    except Unavailable as error:  # The memory is saved, and an error would say that it is not.
        log_failure("no template suggestions", error)
        return None
    return found if found and (asked or found.suggestions) else None


def _suggest(call: Call, memory: Memory, manner: Manner) -> Suggestions | None:
    owner_edits = read_owner_edits(call.space)
    preferences = owner_edits.preferences.templates
    if preferences.silent or (preferences.mode == "manual" and not manner.asked):
        return None
    context = Circumstances(timestamp=memory.created_at, timezone=memory.timezone, location=memory.location)
    request = SuggestionRequest(content=memory.content, context=context, sensitivity=memory.sensitivity)
    return suggest(call, owner_edits, request, manner)
