"""Lists, shows, saves and deletes templates."""

from collections.abc import Mapping
from typing import Annotated, Any

import orjson
from pydantic import AliasChoices, Field, StrictBool

from corememory.access.caller import READ, Call
from corememory.base.errors import Conflict, InvalidInput, NotFound, TooLarge, Violation
from corememory.base.shapes import Input, JsonObject, Name, Shape, omitted_if_none
from corememory.base.text import new_id, normalise
from corememory.base.times import Time
from corememory.memories.memory import Id
from corememory.ports.store import Write, delete, put, version_of
from corememory.storage.user_store import UserStore
from corememory.templates.catalogue import Catalogue, Saved, read_catalogue
from corememory.templates.embedding import embedded
from corememory.templates.learning import record_of
from corememory.templates.library import builtin_definitions, compose
from corememory.templates.prefill import fills
from corememory.templates.rendering import render
from corememory.templates.state import State, edit_state, read_state, template_key
from corememory.templates.template import Definition, Template, TemplateId, Version
from corememory.templates.validation import completed, parts_of, refuse, value_violations, violations

MAX_TEMPLATES = 200
MAX_BYTES = 32 * 1024
KEPT_VERSIONS = 10
_ID = AliasChoices("id", "template_id")
_DEFINED = set(Definition.model_fields)


class TemplateListing(Input):
    category: Name | None = None
    builtin: StrictBool | None = Field(None, description="Only the built-in ones, or only the others.")


class TemplateRef(Input):
    id: Id = Field(validation_alias=_ID)


class TemplateLookup(TemplateRef):
    version: Version | None = Field(None, description="An earlier version, with its own fields only.")
    content: JsonObject | None = Field(
        None, description="Values to check and preview, in place of the example."
    )


class TemplateEdit(Definition):
    id: TemplateId | None = Field(
        None, validation_alias=_ID, description="Of the template to change or create. Chosen if left out."
    )
    copy_from: Id | None = Field(None, description="A template to start from.")
    expected_version: Annotated[int, Field(ge=0, le=2**31, strict=True)] | None = Field(
        None, description="The `template_version` that it must have now; 0 if it must be new."
    )
    template_name: Name = Field("", description="Required for a new template that is no copy.")


class TemplateSummary(Shape):
    id: str
    template_name: str
    template_description: str
    category: str
    builtin: bool
    from_app: bool
    template_version: int
    field_names: list[str]
    usage_count: int
    last_used: Time | None
    success_rate: float | None = Field(description="The share of its answered offers that were taken.")


class TemplateList(Shape):
    templates: list[TemplateSummary]


class ShownTemplate(Template):
    usage_count: int = 0
    last_used: Time | None = None
    success_rate: float | None = None


class TemplateResult(Shape):
    template: ShownTemplate
    preview: str | None = omitted_if_none()
    """The text of a memory made from the example, or from the content that was given."""


class TemplateDeleted(Shape):
    id: str


def list_all(call: Call, listing: TemplateListing) -> TemplateList:
    state, catalogue = _read(call)
    return TemplateList(
        templates=[
            TemplateSummary(
                **template.model_dump(include=set(TemplateSummary.model_fields)),
                field_names=[field.name for field in template.fields],
                **vars(record_of(state, template.id)),
            )
            for template in catalogue.templates.values()
            if listing.builtin in (None, template.builtin)
            and normalise(listing.category or template.category) == normalise(template.category)
        ]
    )


def show(call: Call, lookup: TemplateLookup) -> TemplateResult:
    state, catalogue = _read(call)
    template = catalogue.templates.get(lookup.id)
    if template is None:
        raise _not_found(lookup.id)
    if lookup.version not in (None, template.template_version):
        doc = call.space.store.get(call.space.path("templates", lookup.id))
        earlier = Saved.model_validate(doc.data).earlier if doc else []
        template = next((old for old in earlier if old.template_version == lookup.version), None)
        if template is None:
            raise NotFound(
                f"Version {lookup.version} is not among the last {KEPT_VERSIONS} of `{lookup.id}`."
            )
    if lookup.content is not None:
        refuse(list(violations(template.fields, completed(template.fields, lookup.content), "content")))
    return _result(template, state, template.example if lookup.content is None else lookup.content)


def save(call: Call, edit: TemplateEdit) -> TemplateResult:
    """What an edit leaves out stays as it was. An edit that changes nothing makes no new version."""
    space, id = call.space, edit.id or new_id()
    path, results = space.path("templates", id), []

    def attempt(state: State) -> list[Write]:
        catalogue, doc = read_catalogue(space, state), space.store.get(path)
        previous = Saved.model_validate(doc.data) if doc else None
        template = _edited(call, catalogue, id, edit, previous.template if previous else None)
        results.append(
            check(template, catalogue.definitions, linked="related_templates" in edit.model_fields_set)
        )
        if previous and previous.template == template:
            return []
        earlier = [*previous.earlier, previous.template][-KEPT_VERSIONS:] if previous else []
        saved = Saved(template=template, earlier=earlier, **embedded(space, template, previous))
        state.revision = new_id()
        return [put(path, saved.stored(), version_of(doc))]

    edit_state(space, attempt)
    state = _read(call)[0] if edit.id and call.caller.has(READ) else State()
    return _result(results[-1], state, results[-1].example)


def remove(space: UserStore, id: str) -> TemplateDeleted:
    def attempt(state: State) -> list[Write]:
        catalogue = read_catalogue(space, state)
        if id not in catalogue.own:
            if given := _given(catalogue, id):
                raise InvalidInput.at("id", f"{given}; hide it with the preference `suppressed_templates`")
            raise _not_found(id)
        if heirs := [other.id for other in catalogue.templates.values() if id in other.composed_from]:
            raise Conflict(
                f"Change or delete the templates that are composed from it first: {', '.join(heirs)}."
            )
        key, state.revision = template_key(id), new_id()
        state.usage = [row for row in state.usage if row.template != key]
        state.lessons = [row for row in state.lessons if key not in row.chosen]
        for row in state.lessons:
            row.offered = [other for other in row.offered if other != key]
        return [delete(space.path("templates", id))]

    edit_state(space, attempt)
    return TemplateDeleted(id=id)


def check(template: Template, others: Mapping[str, Template], *, linked: bool) -> Template:
    """The template with its inherited fields, or a refusal. `linked` also checks its related templates."""
    if len(orjson.dumps(template.stored())) > MAX_BYTES:
        raise TooLarge(
            f"A template may take {MAX_BYTES // 1024} KB. Shorten its example, keywords or fields."
        )
    templates = compose({**others, template.id: template})
    if sum(not (other.builtin or other.from_app) for other in templates.values()) > MAX_TEMPLATES:
        raise TooLarge(f"A user may have {MAX_TEMPLATES} templates. Delete one first.")
    whole, found = templates[template.id], []
    if not template.from_app and any(templates[base].from_app for base in template.composed_from):
        found.append(Violation("composed_from", "names a template that the app may remove; use `copy_from`"))
    if not whole.fields:
        found.append(Violation("fields", "needs a field, or a template in `composed_from`"))
    for number, field in enumerate(template.fields):
        parts = [(f"fields.{number}.fields.{n}", part) for n, part in enumerate(parts_of(field))]
        for path, part in [(f"fields.{number}", field), *parts]:
            if part.default_value is not None:
                found += value_violations(part, part.default_value, f"{path}.default_value")
            if part.fill and part.fill not in fills():
                found.append(Violation(f"{path}.fill", f"must be one of {', '.join(fills())}"))
    conditions = ["always", *(f"has_{new}{field.name}" for field in whole.fields for new in ("", "new_"))]
    for number, related in enumerate(template.related_templates if linked else ()):
        if related.template_id not in templates:
            found.append(Violation(f"related_templates.{number}.template_id", "is not a template"))
        if related.condition not in conditions:
            found.append(
                Violation(f"related_templates.{number}.condition", "names no field of this template")
            )
    if template.example is not None:
        found += violations(whole.fields, completed(whole.fields, template.example), "example")
    refuse(found)
    return whole


def _edited(call: Call, catalogue: Catalogue, id: str, edit: TemplateEdit, old: Template | None) -> Template:
    if old is None and (given_by := _given(catalogue, id)):
        raise InvalidInput.at("id", f"{given_by}; save a copy under another id with `copy_from: {id}`")
    if old or edit.copy_from in catalogue.own:
        call.caller.require(READ)  # The reply shows what was there.
    version = old.template_version if old else 0
    if edit.expected_version not in (None, version):
        raise Conflict(f"The template is at version {version}. Read it again, then repeat the change.")
    start = old
    if edit.copy_from:
        catalogue.require(edit.copy_from, "copy_from")
        start = catalogue.definitions[edit.copy_from]
    if start is None and "template_name" not in edit.model_fields_set:
        raise InvalidInput.at("template_name", "is required for a new template")
    given = edit.model_fields_set & _DEFINED
    kept = start.model_dump(include=_DEFINED) if start else {}
    if given & {"fields", "composed_from"}:
        kept.pop("example", None)
    definition = Definition.parse(kept | edit.model_dump(include=given)).model_dump()
    if old and definition == old.model_dump(include=_DEFINED):
        return old
    now = call.space.now()
    return Template(
        **definition,
        id=id,
        template_version=version + 1,
        parent_template_id=edit.copy_from or (old.parent_template_id if old else None),
        created_at=old.created_at if old else now,
        updated_at=now,
    )


def _given(catalogue: Catalogue, id: str) -> str | None:
    """Why a template that is not the user's own cannot be changed."""
    return (
        "is built in" if id in builtin_definitions() else "is the app's" if id in catalogue.of_app else None
    )


def _read(call: Call) -> tuple[State, Catalogue]:
    state = read_state(call.space).seen(call.caller.tiers, call.space.now())
    return state, read_catalogue(call.space, state)


def _result(template: Template, state: State, values: Mapping[str, Any] | None) -> TemplateResult:
    shown = ShownTemplate(**dict(template), **vars(record_of(state, template.id)))
    text = render(template.template_name, completed(template.fields, values)) if values else None
    return TemplateResult(template=shown, preview=text)


def _not_found(id: str) -> NotFound:
    return NotFound(f"There is no template `{id}`. list_templates shows those that exist.")
