# Written by `make generate`. Do not edit.
"""The keywords that each operation takes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, Required, TypedDict

from pydantic import BaseModel


class AskArguments(TypedDict, total=False):
    since: datetime | str | None
    """Only memories from this time on."""
    until: datetime | str | None
    """Only memories from before this time."""
    type: str | None
    tags: Sequence[str]
    """Only memories that have all of these tags."""
    labels: Sequence[str]
    """Only memories that have any of these tags."""
    entity: str | None
    """Only memories that name this entity, by name or id."""
    conversation_id: str | None
    metadata: Mapping[str, Any] | BaseModel
    """Only memories whose `metadata` has all of these values."""
    as_of: datetime | str | None
    """Answer as at this time: no later memory, and the facts of then."""
    timezone: str | None
    """The zone of 'yesterday'. By default the profile's."""
    include_system: bool
    """Search system and tool messages too."""
    question: Required[str]
    token_budget: int
    """About how many tokens of evidence the model is shown."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class AuditListArguments(TypedDict, total=False):
    since: datetime | str | None
    until: datetime | str | None
    actor: str | None
    """`owner` or `client:NAME`."""
    limit: int
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class CheckSensitivityArguments(TypedDict, total=False):
    content: str | None
    """A note that is not saved yet."""
    memory_ids: Sequence[str]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ClearProfileArguments(TypedDict, total=False):
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ConfirmForgetRequestArguments(TypedDict, total=False):
    id: Required[str]
    """A request's id, from list_forget_requests."""
    memory_ids: Sequence[str] | None
    """Those of its memories to delete. By default all, but for a request made in chat, whose memories are
    only a guess, they must be named."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ContextBriefArguments(TypedDict, total=False):
    since: datetime | str | None
    """Only memories from this time on."""
    until: datetime | str | None
    """Only memories from before this time."""
    type: str | None
    tags: Sequence[str]
    """Only memories that have all of these tags."""
    labels: Sequence[str]
    """Only memories that have any of these tags."""
    entity: str | None
    """Only memories that name this entity, by name or id."""
    conversation_id: str | None
    metadata: Mapping[str, Any] | BaseModel
    """Only memories whose `metadata` has all of these values."""
    as_of: datetime | str | None
    """Answer as at this time: no later memory, and the facts of then."""
    timezone: str | None
    """The zone of 'yesterday'. By default the profile's."""
    include_system: bool
    """Search system and tool messages too."""
    focus: str | None
    """What the task at hand is about. The user's latest message will do, at any length."""
    token_budget: int
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class CorrectFactArguments(TypedDict, total=False):
    id: Required[str]
    """The id of the fact that is wrong or out of date."""
    statement: Required[str]
    """The correction as the user would say it, naming the wrong value and any right one: 'I live in
    Porto, not Ghent.'"""
    new_value: str | None
    """The right value, copied from `statement`. Leave it out if the fact has just ended."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class CreateMemoriesArguments(TypedDict, total=False):
    memories: Required[Sequence[Mapping[str, Any] | BaseModel]]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class CreateMemoryArguments(TypedDict, total=False):
    id: str | None
    """Chosen by the server if left out."""
    content: Required[str | Mapping[str, Any] | BaseModel]
    """The text. With a `template_id`, it may be an object of that template's fields."""
    title: str | None
    type: str
    tags: Sequence[str]
    weight: float
    """How much it matters."""
    priority_score: float | None
    """The weight, clamped to 0 to 1. In a reply, null if no weight was ever given."""
    sensitivity: Literal["normal", "sensitive"]
    pinned: bool
    """It is in every brief whose caller may read it."""
    created_at: datetime | str | None
    """When it was said or written; may be in the past."""
    timezone: str | None
    utc_offset: int | None
    """Minutes east of UTC, taken from `created_at`. It serves where `timezone` is not given."""
    path: str | None
    """A name that is unique in its space, such as `notes/car`."""
    ai_interpretation: str | None
    related_entities: Sequence[str]
    structured_content: Mapping[str, Any] | BaseModel | None
    template_id: str | None
    template_version: int | None
    location: Mapping[str, Any] | BaseModel | str | None
    expires: datetime | str | None
    """When the memory is to be forgotten."""
    facts: Sequence[Mapping[str, Any] | BaseModel]
    context: Mapping[str, Any] | BaseModel | None
    metadata: Mapping[str, Any] | BaseModel | None
    """The writer's own data, which filters can match."""
    request_id: str | None
    """Repeat it with a retry, to get the same memory back."""
    made_from: str | None
    """A memory that this one repeats part of, and is to follow in sensitivity and deletion."""
    auto_suggest_template: bool | None
    """Ask for template suggestions, or not."""
    use_template: bool | None
    """True offers templates to pick from; false, none."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class DeleteLabelArguments(TypedDict, total=False):
    name: Required[str]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class DeleteMemoriesArguments(TypedDict, total=False):
    conversation_id: str | None
    tags: Sequence[str]
    """Only memories that have all of these tags."""
    metadata: Mapping[str, Any] | BaseModel
    """Only memories whose `metadata` has all of these values."""
    import_id: str | None
    """Undo this import. It goes with no other argument."""
    dry_run: bool
    """Only count what would go."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class DeleteMemoryArguments(TypedDict, total=False):
    id: Required[str]
    dry_run: bool
    """Only show what would go with it."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class DeleteSpaceArguments(TypedDict, total=False):
    space: Required[str]


class DeleteTemplateArguments(TypedDict, total=False):
    id: Required[str]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class DiscardUploadArguments(TypedDict, total=False):
    id: Required[str]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class DismissForgetRequestArguments(TypedDict, total=False):
    id: Required[str]
    """A request's id, from list_forget_requests."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class DismissMergeArguments(TypedDict, total=False):
    entity_ids: Required[Sequence[str]]
    """Ids or names."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class EraseAccountArguments(TypedDict, total=False):
    confirm: Required[str]
    """The user's id."""


class ExplainMemoryArguments(TypedDict, total=False):
    id: Required[str]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ForgetEntityArguments(TypedDict, total=False):
    entity_id: Required[str]
    """An entity's id or name."""
    dry_run: bool
    """Only show what would go."""
    preview: str | None
    """That of a dry run. What has come or changed since then is kept."""
    keep: Sequence[str]
    """Ids of memories, and places of edits, that are to stay as they are."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ForgetMemoriesArguments(TypedDict, total=False):
    memory_ids: Required[Sequence[str]]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class GetEntityArguments(TypedDict, total=False):
    entity_id: Required[str]
    """An entity's id or name."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class GetEpisodeArguments(TypedDict, total=False):
    id: Required[str]
    """An `episode_id`, which is the `conversation_id`."""
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class GetErasureArguments(TypedDict, total=False):
    pass


class GetMemoryArguments(TypedDict, total=False):
    id: str | None
    path: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class GetPreferencesArguments(TypedDict, total=False):
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class GetProfileArguments(TypedDict, total=False):
    format: Literal["detailed", "summary"]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class GetRelationshipArguments(TypedDict, total=False):
    entity_id: Required[str]
    """An entity's id or name."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class GetStatusArguments(TypedDict, total=False):
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class GetTemplateArguments(TypedDict, total=False):
    id: Required[str]
    version: int | None
    """An earlier version, with its own fields only."""
    content: Mapping[str, Any] | BaseModel | None
    """Values to check and preview, in place of the example."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class GetUploadArguments(TypedDict, total=False):
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class GetUserAnalysisArguments(TypedDict, total=False):
    limit: int
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ImportUploadArguments(TypedDict, total=False):
    id: Required[str]
    dry_run: bool
    options: Mapping[str, Any] | BaseModel | None
    """If left out, those of the last call."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class LinkMemoriesArguments(TypedDict, total=False):
    memory_ids: Required[Sequence[str]]
    relationship_type: Required[str]
    """Such as `caused_by`, `contradicts` or `related_to`."""
    observation: str | None
    strength: float
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListAppFieldsArguments(TypedDict, total=False):
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListAuditedClientsArguments(TypedDict, total=False):
    pass


class ListEntitiesArguments(TypedDict, total=False):
    type: str | None
    limit: int
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListFactsArguments(TypedDict, total=False):
    subject: str | None
    """`user` for the owner, or an entity's name or id."""
    predicate: str | None
    """Such as `lives_in`."""
    aspect: str | None
    entity: str | None
    """An entity that is the subject or the object."""
    memory_id: str | None
    """Only what this memory supports, all on one page."""
    as_of: datetime | str | None
    """What held at this time, rather than now."""
    include_superseded: bool
    """Also what had stopped holding by then."""
    rejected: bool
    """List what the owner rejected instead. Owner only."""
    limit: int
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListForgetRequestsArguments(TypedDict, total=False):
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListGrantsArguments(TypedDict, total=False):
    pass


class ListImportsArguments(TypedDict, total=False):
    limit: int
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListLabelsArguments(TypedDict, total=False):
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListLinksArguments(TypedDict, total=False):
    memory_id: str | None
    """Only the links of this memory."""
    limit: int
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListMemoriesArguments(TypedDict, total=False):
    since: datetime | str | None
    """Only memories from this time on."""
    until: datetime | str | None
    """Only memories from before this time."""
    month: str | None
    """Such as `2025-03`, by each memory's local time, as in the profile's statistics."""
    weekday: Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] | None
    """Also by each memory's local time."""
    pinned: bool
    """Only pinned memories."""
    sensitivity: Literal["normal", "sensitive"] | None
    """Only memories that are marked so."""
    type: str | None
    tags: Sequence[str]
    """A memory must have all of them."""
    entity: str | None
    """An entity's id or name."""
    conversation_id: str | None
    metadata: Mapping[str, Any] | BaseModel
    """Only memories whose `metadata` has all of these values."""
    limit: int
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListRelationshipsArguments(TypedDict, total=False):
    limit: int
    type: str | None
    """By default, people."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListSensitiveMemoriesArguments(TypedDict, total=False):
    marked: bool
    """False lists those that look sensitive and are not marked."""
    limit: int
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ListSpacesArguments(TypedDict, total=False):
    limit: int
    cursor: str | None


class ListTemplatesArguments(TypedDict, total=False):
    category: str | None
    builtin: bool | None
    """Only the built-in ones, or only the others."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class MemoryIngestArguments(TypedDict, total=False):
    text: str | None
    """An email, a document or a note."""
    messages: Sequence[Mapping[str, Any] | BaseModel] | None
    """Turns of a conversation: `{role, content}`, or as your model's SDK gives them."""
    conversation_id: str | None
    """The episode to add to; a new one if left out."""
    labels: Sequence[str]
    """Tags for each new memory."""
    timezone: str | None
    sensitivity: Literal["normal", "sensitive"]
    request_id: str | None
    """A repeat with the same one returns the same ids."""
    type: str | None
    """By default `conversation`, or `note` for `text`."""
    title: str | None
    at: datetime | str | None
    """The time of `text`, or of messages with none. By default now."""
    role: Literal["user", "assistant", "other", "system", "tool"] | None
    """Who wrote `text`: by default `other` for an email or a document, else `user`."""
    speaker: str | None
    """The author of `text`."""
    metadata: Mapping[str, Any] | BaseModel | None
    """Your own data, kept with each new memory. At most 8 KB."""
    expires: datetime | str | None
    """When the new memories are to be forgotten."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class MemoryListArguments(TypedDict, total=False):
    prefix: str
    """The start of the paths to list, such as `style/`."""
    type: Literal["episodic", "semantic", "procedural"] | str | None
    limit: int
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class MemoryReadArguments(TypedDict, total=False):
    path: str | None
    id: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class MemorySearchArguments(TypedDict, total=False):
    since: datetime | str | None
    """Only memories from this time on."""
    until: datetime | str | None
    """Only memories from before this time."""
    type: str | None
    tags: Sequence[str]
    """Only memories that have all of these tags."""
    labels: Sequence[str]
    """Only memories that have any of these tags."""
    entity: str | None
    """Only memories that name this entity, by name or id."""
    conversation_id: str | None
    metadata: Mapping[str, Any] | BaseModel
    """Only memories whose `metadata` has all of these values."""
    as_of: datetime | str | None
    """Answer as at this time: no later memory, and the facts of then."""
    timezone: str | None
    """The zone of 'yesterday'. By default the profile's."""
    include_system: bool
    """Search system and tool messages too."""
    query: str | None
    """A question or keywords. Needed unless `similar_to` is given."""
    pinned: bool
    """Only pinned memories."""
    sensitivity: Literal["normal", "sensitive"] | None
    """Only memories that are marked so."""
    limit: int
    similar_to: str | None
    """Find memories like the one with this id."""
    token_budget: int | None
    """About how many tokens the results and facts may take. One result is always kept."""
    rerank: bool
    """Use the server's reranker, if it has one."""
    cursor: str | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class MemoryWriteArguments(TypedDict, total=False):
    path: Required[str]
    """Such as `projects/garden`."""
    body: Required[str]
    """Markdown. It may begin with YAML front matter, in place of `frontmatter`."""
    frontmatter: Mapping[str, Any] | BaseModel | None
    expected_updated: datetime | str | None
    """The `updated` that you last saw. The write is refused if the page has changed since."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class MergeEntitiesArguments(TypedDict, total=False):
    entity_ids: Required[Sequence[str]]
    """Ids or names. The first keeps its id and name."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ProfileGetArguments(TypedDict, total=False):
    namespaces: Sequence[str] | None
    """Which to return beside `core`. By default, every extension that you may read."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ProfileUpdateArguments(TypedDict, total=False):
    patch: Required[Mapping[str, Any] | BaseModel]
    """A merge patch: null removes, objects merge, arrays are replaced whole. `core` has name,
    preferred_name, pronouns, languages [{code, proficiency, contexts}], locale, timezone, location {city,
    country}, communication {tone, verbosity, formatting}, work {role, organization, field, context},
    interests and ai_instructions."""
    namespace: str
    """`core`, `overview`, `app`, `pcp.health` or a reverse-DNS name."""
    evidence: Sequence[Mapping[str, Any] | BaseModel]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class RebuildProfileArguments(TypedDict, total=False):
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class RecordTemplateChoiceArguments(TypedDict, total=False):
    suggestion_id: Required[str]
    template_id: str | None
    """The template that the user took, offered or not. Null declines them all."""
    memory_id: str | None
    """The memory made from the note. What is learned is forgotten with it."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class RejectFactArguments(TypedDict, total=False):
    id: Required[str]
    """A fact's id, from list_facts."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ReleaseFieldArguments(TypedDict, total=False):
    path: Required[str]
    """A JSON Pointer, such as `/work/role`."""
    namespace: str | None
    """Needed for an extension, and for a field of `app` with a built-in name."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class ReopenAccountArguments(TypedDict, total=False):
    confirm: Required[str]
    """The user's id."""


class RestoreFactArguments(TypedDict, total=False):
    id: Required[str]
    """A fact's id, from list_facts."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class RevokeGrantArguments(TypedDict, total=False):
    id: Required[str]


class SaveLabelArguments(TypedDict, total=False):
    name: Required[str]
    description: str
    """What belongs under it. Suggestions go by this."""
    color: str | None
    sensitivity: Literal["normal", "sensitive"] | None
    """By default as it was, or `sensitive` if only sensitive memories carry the tag."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class SaveTemplateArguments(TypedDict, total=False):
    template_name: str
    """Required for a new template that is no copy."""
    template_description: str
    category: str
    memory_type: str
    """The `type` of its memories, unless they give one."""
    fields: Sequence[Mapping[str, Any] | BaseModel]
    composed_from: Sequence[str]
    """Templates whose fields this one inherits."""
    auto_apply: bool
    """Whether it may be suggested."""
    trigger_keywords: Sequence[str]
    """Words and phrases of which one is enough."""
    hint_keywords: Sequence[str]
    """Words and phrases that count only with other signs."""
    ignore_phrases: Sequence[str]
    """Phrases within which a keyword does not count."""
    precedence: float
    """Puts it before other templates that also clearly fit."""
    trigger_entities: Sequence[Mapping[str, Any] | BaseModel]
    trigger_context: Mapping[str, Any] | BaseModel
    sample_notes: Sequence[str]
    """Notes that it suits. New notes are compared with them by meaning."""
    related_templates: Sequence[Mapping[str, Any] | BaseModel]
    example: Mapping[str, Any] | BaseModel | None
    """The content of a memory that uses it."""
    id: str | None
    """Of the template to change or create. Chosen if left out."""
    copy_from: str | None
    """A template to start from."""
    expected_version: int | None
    """The `template_version` that it must have now; 0 if it must be new."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class SaveUserAnalysisArguments(TypedDict, total=False):
    openness: Required[float]
    """Clamped to 0 to 1."""
    conscientiousness: Required[float]
    """Clamped to 0 to 1."""
    extraversion: Required[float]
    """Clamped to 0 to 1."""
    agreeableness: Required[float]
    """Clamped to 0 to 1."""
    neuroticism: Required[float]
    """Clamped to 0 to 1."""
    summary: Required[str]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class SetPreferencesArguments(TypedDict, total=False):
    patch: Required[Mapping[str, Any] | BaseModel]
    """A JSON Merge Patch. Null puts a preference back to its default."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class SplitEntityArguments(TypedDict, total=False):
    entity_id: Required[str]
    """An entity's id or name."""
    name: str | None
    """One alias to set apart. By default the merge is undone."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class StartUploadArguments(TypedDict, total=False):
    name: Required[str]
    """The file's name, whose ending helps to tell its format."""
    size: Required[int]
    """In bytes; at most 30 MB."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class SuggestMergesArguments(TypedDict, total=False):
    limit: int
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class SuggestTemplatesArguments(TypedDict, total=False):
    content: Required[str]
    context: Mapping[str, Any] | BaseModel | None
    template_id: str | None
    """Fill in this template alone, whether or not it fits."""
    limit: int | None
    """The owner's `max_suggestions`, if left out."""
    sensitivity: Literal["normal", "sensitive"]
    """A choice for a sensitive note teaches only those who may read such notes."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class UndoImportArguments(TypedDict, total=False):
    id: Required[str]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class UnlinkMemoriesArguments(TypedDict, total=False):
    id: Required[str]
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class UpdateMemoryArguments(TypedDict, total=False):
    id: Required[str]
    patch: Required[Mapping[str, Any] | BaseModel]
    """A JSON Merge Patch: null removes a field, and lists are replaced."""
    expected_version: int | None
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""


class UploadPartArguments(TypedDict, total=False):
    id: Required[str]
    offset: Required[int]
    data: Required[str]
    """The next `part_bytes` bytes of the file, or all that are left, in base64."""
    space: str | None
    """The space to work in. By default the client's own, or else `default`."""
