"""Creating, reading and changing memories."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SkipValidation,
    StrictBool,
    WithJsonSchema,
    model_validator,
)

from corememory.access.caller import READ, WRITE, Call
from corememory.api.table import operation
from corememory.base.errors import Conflict, CoreMemoryError, Forbidden, InvalidInput
from corememory.base.shapes import Failure, Input, Name, Shape, check_json, fault, omitted_if_none
from corememory.base.text import new_id, stable_hash
from corememory.facts.entities.directory import entity_keys
from corememory.memories import followers, listing, queries, writing
from corememory.memories.listing import ListMemories
from corememory.memories.memory import CORE_ID, MAX_CONTENT, Draft, Id, Memory, PagePath
from corememory.overview.as_memory import core_as_memory
from corememory.ports.store import Write
from corememory.templates.applying import apply_template, apply_template_patch, suggest_for_new
from corememory.templates.chaining import Chained, chain, count_use, plan_chain
from corememory.templates.rendering import is_rendered
from corememory.templates.suggestion import Offer, Suggestion
from corememory.upkeep.explaining import Explanation, RefusedFact, explain, refused_facts
from corememory.upkeep.fold.run import fold_now, freshen

MAX_BATCH = 500
_TEXT_OR_FIELDS = {
    "anyOf": [{"type": "string", "minLength": 1, "maxLength": MAX_CONTENT}, {"type": "object"}],
    "description": "The text. With a `template_id`, it may be an object of that template's fields.",
}


class NewMemory(Draft):
    # Checked once the template has been applied.
    content: Annotated[Any, WithJsonSchema(_TEXT_OR_FIELDS)]
    request_id: Name | None = Field(None, description="Repeat it with a retry, to get the same memory back.")
    made_from: Id | None = Field(
        None,
        description="A memory that this one repeats part of, and is to follow in sensitivity and deletion.",
    )


class CreateMemory(NewMemory):
    auto_suggest_template: StrictBool | None = Field(
        None, description="Ask for template suggestions, or not."
    )
    use_template: StrictBool | None = Field(
        None, description="True offers templates to pick from; false, none."
    )


class MemoryResult(Shape):
    memory: Memory


class WholeMemory(MemoryResult):
    from_fields: bool = Field(
        False,
        exclude_if=lambda made: not made,
        description="Its text was made from `structured_content`, and follows each change to that.",
    )


class Written(MemoryResult):
    refused_facts: list[RefusedFact] = Field(description="Those of the memory's `facts` that gave no claim.")
    chained: Chained | None = omitted_if_none()


class CreatedMemory(Written):
    suggestion_id: str | None = omitted_if_none()
    suggestions: list[Suggestion] | None = omitted_if_none()
    separate_memories: list[Offer] | None = omitted_if_none()


def _within_batch_limit(memories: Any) -> Any:
    if isinstance(memories, list) and len(memories) > MAX_BATCH:
        raise fault("", f"holds more than {MAX_BATCH} memories; send them in parts", "too_large")
    return memories


class CreateMemories(Input):
    memories: Annotated[
        list[SkipValidation[NewMemory]], Field(max_length=MAX_BATCH), BeforeValidator(_within_batch_limit)
    ]


class Outcome(Shape):
    """`id` or `error`."""

    id: str | None = omitted_if_none()
    error: Failure | None = omitted_if_none()
    refused_facts: list[RefusedFact] | None = omitted_if_none()


class Outcomes(Shape):
    results: list[Outcome]


class GetMemory(Input):
    id: Id | None = None
    path: PagePath | None = None

    @model_validator(mode="after")
    def _one_of(self) -> Self:
        if (self.id is None) == (self.path is None):
            raise fault("id", "give either `id` or `path`")
        return self


class UpdateMemory(Input):
    id: Id
    patch: dict[str, Annotated[Any, AfterValidator(check_json)]] = Field(
        description="A JSON Merge Patch: null removes a field, and lists are replaced."
    )
    expected_version: Annotated[int, Field(strict=True)] | None = None


class MemoryId(Input):
    id: Id


class MemoryPage(Shape):
    memories: list[Memory]
    next_cursor: str | None


@operation("Create a memory", "write", WRITE, tool="plain")
def create_memory(call: Call, args: CreateMemory) -> CreatedMemory:
    """Save something worth remembering, in the user's own words where you have them.

    Repeating an `id` or `request_id` with the same fields changes nothing. Other fields are a conflict.
    """
    given = {name: getattr(args, name) for name in args.model_fields_set & NewMemory.model_fields.keys()}
    sources: dict[str, str] = {}
    draft = _draft(call, given, sources)
    memory = writing.create_memory(call, draft, partial(followers.bind, call.space, sources)).memory
    result = CreatedMemory(
        memory=memory, refused_facts=refused_facts(call, memory), chained=_if_any(chain(call, memory))
    )
    if found := suggest_for_new(call, memory, args.auto_suggest_template, args.use_template):
        result.suggestion_id, result.suggestions = found.suggestion_id, found.suggestions
        result.separate_memories = found.separate_memories or None
    return result


@operation("Create many memories", "write", WRITE, counted="results")
def create_memories(call: Call, args: CreateMemories) -> Outcomes:
    """Save up to 500 memories. Each succeeds or is refused by itself; results are in the order given."""
    drafts: list[Draft | CoreMemoryError] = []
    sources: dict[str, str] = {}
    for item in args.memories:
        try:
            drafts.append(_draft(call, item, sources))
        except CoreMemoryError as error:
            drafts.append(error)
    valid = [draft for draft in drafts if isinstance(draft, Draft)]
    created = iter(
        writing.create_memories(call, valid, alongside=partial(followers.bind, call.space, sources))
    )
    results = []
    for draft in drafts:
        outcome = next(created) if isinstance(draft, Draft) else draft
        if isinstance(outcome, CoreMemoryError):
            results.append(Outcome(error=Failure.model_validate(outcome.body())))
        else:
            chain(call, outcome.memory)
            refused = refused_facts(call, outcome.memory)
            results.append(Outcome(id=outcome.memory.id, refused_facts=refused or None))
    return Outcomes(results=results)


@operation("Get a memory", "read", READ)
def get_memory(call: Call, args: GetMemory) -> WholeMemory:
    """Read one whole memory, by id or by path. The id `core` gives the core memory."""
    if args.id != CORE_ID:
        memory = queries.find_memory(call, args.id, args.path)
        return WholeMemory(
            memory=memory, from_fields=is_rendered(memory.content, memory.structured_content or {})
        )
    freshen(call.space)
    if core := core_as_memory(call):
        return WholeMemory(memory=core)
    raise queries.no_such_memory()


@operation("Explain a memory", "read", audience="owner", fresh=True)
def explain_memory(call: Call, args: MemoryId) -> Explanation:
    """See each claim that the writer, the model and the rules drew from a memory, and why it was or was not
    kept.
    """
    return explain(call, args.id)


@operation("Update a memory", "write", READ, WRITE, fresh=True, tool="overwriting")
def update_memory(call: Call, args: UpdateMemory) -> Written:
    """Correct a memory. Send only the fields that change; what was derived from the old text is withdrawn."""
    refuse_core(args.id)

    old: list[Memory] = []
    chained = Chained()

    def expand(memory: Memory, patch: dict[str, Any]) -> dict[str, Any]:
        old.append(memory)
        if memory.sensitive and patch.get("sensitivity", "sensitive") != "sensitive":
            followers.refuse_to_expose(call.space, memory.id)
        return apply_template_patch(call, memory, patch)

    def what_follows(drafts: Sequence[Draft]) -> list[Write]:
        nonlocal chained
        chained, writes = plan_chain(
            call, old[-1].model_copy(update=dict(drafts[0]) | {"id": args.id}), old[-1]
        )
        return writes

    before, memory = writing.update_memory(
        call, args.id, args.patch, args.expected_version, expand, what_follows
    )
    count_use(call, memory, before)
    # Also when nothing changed, since this may repeat a call that was cut off before its fold.
    fold_now(call.space, [memory.id, *chained.removed_ids])
    return Written(memory=memory, refused_facts=refused_facts(call, memory), chained=_if_any(chained))


@operation("List memories", "read", READ, fresh=True, counted="memories")
def list_memories(call: Call, args: ListMemories) -> MemoryPage:
    """Page through memories, newest first. To find some by meaning or by a word, use memory_search."""
    names = entity_keys(call, args.entity) if args.entity else []
    memories, next_cursor = listing.list_memories(call, args, names)
    wants_core = args == ListMemories(type="system", limit=args.limit)
    core = core_as_memory(call) if wants_core else None
    return MemoryPage(memories=[core, *memories] if core else memories, next_cursor=next_cursor)


def _draft(call: Call, given: object, sources: dict[str, str]) -> Draft:
    """If it is made from another memory, that one's id is entered in `sources`."""
    if not isinstance(given, dict):
        raise InvalidInput("A memory must be a JSON object.")
    fields = dict(given)
    about = _AboutRequest.parse({name: fields.pop(name, None) for name in _AboutRequest.model_fields})
    if about.request_id is not None:
        fields["id"] = fields.get("id") or stable_hash("request", call.caller.actor, about.request_id)
    draft = Draft.parse(apply_template(call, fields))
    if about.made_from is None:
        return draft
    source = followers.source_for(call, about.made_from)
    if draft.id and not followers.may_follow(call.space, draft.id, source.id):
        raise Conflict(
            "That id or request_id was already used, for a memory that was not made from that one."
        )
    id = draft.id or new_id()
    sources[id] = source.id
    return draft.model_copy(update={"id": id} | ({"sensitivity": "sensitive"} if source.sensitive else {}))


class _AboutRequest(Input):
    request_id: Name | None
    made_from: Id | None


def _if_any(found: Chained) -> Chained | None:
    return found if found.memory_ids or found.removed_ids or found.suggestions else None


def refuse_core(id: str) -> None:
    if id == CORE_ID:
        raise Forbidden("The core memory is derived. Change the memories behind it, or use profile_update.")
