# Written by `make generate`. Do not edit.
"""What the operations return."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from corememory_client.shapes import Shape


class Activity(Shape):
    """Counted in each memory's own time zone."""

    by_month: list[MonthCount]
    """The latest months that have memories, oldest first."""
    by_weekday: dict[str, int]


class Analyses(Shape):
    analysis: ScoredAnalysis | None
    """The latest."""
    history: list[ScoredAnalysis]
    """Newest first, the latest included."""
    next_cursor: str | None


class Answer(Shape):
    query_type: str
    results: list[Result]
    facts: list[Fact]
    mode: str
    """`keyword` if there is no embedder, or it did not answer."""
    notices: list[str]
    """What the search could not do as asked."""
    window: Period | None = None
    facets: Facets | None = None
    next_cursor: str | None


class Answered(Shape):
    answer: str | None
    """Null if it abstained."""
    citations: list[Evidence]
    """The memories' own words that the answer rests on. With no model, the best evidence."""
    abstained: bool
    reason: str | None = None
    """Why it abstained."""
    notices: list[str]
    """The same in words, and whatever else could not be done."""
    profile_fields: list[str]
    """Values set by the owner that the answer rests on."""


class ApiDismissed(Shape):
    id: str


class AppFields(Shape):
    fields: list[NamedField]


class AuditEntry(Shape):
    id: str
    at: datetime
    actor: str
    """`owner` or `client:NAME`."""
    client: str | None = None
    grant: str | None = None
    """The caller's grant; for `create_grant`, the new one."""
    about: str | None = None
    """For a grant that was made or revoked, its client."""
    space: str
    action: str
    """An operation's name, `create_grant` or `refresh_token`."""
    outcome: str
    """`ok`, an error code, or `token_reused`."""
    count: int | None = None
    """How many items the reply listed, if it was a list."""


class AuditPage(Shape):
    entries: list[AuditEntry]
    next_cursor: str | None
    retention_days: int


class Bond(Shape):
    entity_id: str
    name: str
    interaction_count: int
    avg_priority: float
    days_since_last: int
    bond_strength: float
    relationship_type: str
    confidence: float
    inferred_at: datetime
    relation: str | None
    """What the owner says that they are, such as `wife`."""
    feeling: str | None
    """How the owner speaks of them. The strength leaves it out."""


class BondList(Shape):
    relationships: list[Bond]


class BondResult(Shape):
    relationship: Bond


class Bounds(Shape):
    """The range of a number, or of the length of a text or an array."""

    min: float | None = None
    max: float | None = None


class Brief(Shape):
    text: str
    """Goes straight into a prompt. The other fields hold the same in parts."""
    tokens: int
    """An estimate for `text`."""
    omitted: list[str]
    """The parts that the caller's scopes keep out: `profile`, `facts`, `memories`."""
    truncated: bool
    """Whether the budget kept something out."""
    instructions: str | None
    """The `ai_instructions` that the owner wrote."""
    profile: dict[str, Any]
    """Fields of the profile, and extensions under their names."""
    facts: list[Fact]
    memories: list[Result]
    """Those that `text` quotes."""
    summaries: list[QuotedSummary]


class Categories(Shape):
    top_types: list[TypeCount]
    active_projects: list[str]
    recurring_themes: list[str]
    frequent_topics: list[str]


class Chained(Shape):
    memory_ids: list[str]
    """The memories made from this one, each linked to it."""
    removed_ids: list[str]
    """Those that were made from items which it no longer has."""
    suggestions: list[Offer]
    """Related memories that could be made."""


class ChoiceRecorded(Shape):
    template_id: str | None
    accepted: bool
    remembered: bool
    """False if the owner has turned `remember_choice` off."""


class Cleared(Shape):
    gaps: list[str]
    """The recommended fields of `core`, and the app's own, that are empty."""


class Clients(Shape):
    clients: list[str]


class Cluster(Shape):
    topic: str
    count: int
    sample_ids: list[str]


class Communication(Shape):
    tone: str | None = None
    verbosity: str | None = None
    formatting: str | None = None


class CompanionPreferences(Shape):
    enabled: bool


class Context(Shape):
    """Where a memory stands in a conversation. Only role `user` is the owner speaking."""

    conversation_id: str | None = None
    turn: int | None = None
    speaker: str | None = None
    role: str


class CoreMemoryPreferences(Shape):
    enable_profile_inference: bool
    enable_discovery_hints: bool
    visible_to_user: bool


class CoreProfile(Shape):
    """`profile.core`. The server sets `pcp_version` and `updated`. An unknown name is empty."""

    pcp_version: str | None = None
    name: str | None = None
    preferred_name: str | None = None
    pronouns: str | None = None
    languages: list[Language] | None = None
    locale: str | None = None
    timezone: str | None = None
    location: Location | None = None
    communication: Communication | None = None
    work: Work | None = None
    interests: list[str] | None = None
    ai_instructions: str | None = None
    updated: datetime | None = None


class Corrected(Shape):
    memory_id: str
    """The memory that holds the correction. Deleting it undoes that."""
    facts: list[Fact]
    """The facts that it states."""
    held_by_owner: bool
    """The owner has set this in the profile, where their value stands."""


class Count(Shape):
    name: str
    count: int


class CreatedMemory(Shape):
    memory: Memory
    refused_facts: list[RefusedFact]
    """Those of the memory's `facts` that gave no claim."""
    chained: Chained | None = None
    suggestion_id: str | None = None
    suggestions: list[TemplatesSuggestion] | None = None
    separate_memories: list[Offer] | None = None


class DateRange(Shape):
    oldest: datetime | None
    newest: datetime | None


class DeletedCount(Shape):
    deleted: int
    also_deleted: list[str]
    """Other memories that were made from those."""


class DeletedId(Shape):
    id: str


class DeletedLabel(Shape):
    name: str


class DeletedMemories(Shape):
    deleted: list[str]
    also_deleted: list[str]
    """The memories that were made from those, and went with them."""


class DeletedMemory(Shape):
    id: str
    also_deleted: list[str]
    """The memories that were made from it, and went with it."""


class DeletedOrAsked(Shape):
    deleted: list[str]
    also_deleted: list[str]
    """The memories that were made from those, and went with them."""
    awaiting_owner: list[str]
    """These stay until the owner confirms the request."""
    request_id: str | None


class DeletedSpace(Shape):
    space: str
    deleted: int
    """How many memories it held."""
    done: bool
    """False if it is so large that the rest is deleted in the background."""


class Discovery(Shape):
    sample_queries: list[str]
    """Queries to try with `memory_search`."""
    key_topics: list[str]
    memory_clusters: list[Cluster]
    nudges: list[str]


class Edit(Shape):
    place: str
    """`namespace:pointer`, `label:name`, `analysis:id`, `import:id` or `earlier_text:id`."""
    before: Any
    after: Any
    """Null if nothing is left."""


class EntityPage(Shape):
    entities: list[ListedEntity]
    next_cursor: str | None


class EntityResult(Shape):
    entity: ListedEntity
    names: list[list[str]]
    """Each name that `split_entity` can set apart, with the spellings that always count as it."""


class Episode(Shape):
    id: str
    type: str
    title: str | None
    text: str | None
    """The original, if the episode is one `text`."""
    messages: list[StoredMessage]
    """The original, otherwise."""
    memory_ids: list[str]
    summary: str | None
    """Written by the model, if there is one."""
    facts: list[Fact]
    no_facts: NoFacts | None
    next_cursor: str | None


class Erasing(Shape):
    job: Job


class Erasure(Shape):
    job: Job
    erased_at: datetime
    deleted: int
    """How many documents have been deleted so far."""
    reopen_at: datetime
    """From when `reopen_account` works."""


class ErasureResult(Shape):
    erasure: Erasure | None


class Essence(Shape):
    dominant_traits: list[Trait]
    core_interests: list[str]
    core_values: list[str]
    key_memory_ids: list[str]
    data_quality: float


class Evidence(Shape):
    memory_id: str
    quote: str


class ExplainedClaim(Shape):
    subject: str
    predicate: str
    object: str
    quote: str
    ends: bool
    source: str
    kept: bool
    reason: str
    code: str


class Explanation(Shape):
    claims: list[ExplainedClaim]
    """All that the writer, the model and the rules proposed."""
    read_by: str | None
    """The model whose reading of the memory is in use, if any."""
    notices: list[str]
    """What bears on the whole memory, such as a reading yet to come."""


class Facets(Shape):
    """How many memories have each tag, entity, aspect and type."""

    memories: int
    complete: bool
    """False if there are more memories than these, which are the newest."""
    topics: list[Count]
    entities: list[Count]
    aspects: list[Count]
    types: list[Count]


class Fact(Shape):
    """One stretch of time over which something held."""

    id: str
    subject: str
    predicate: str
    object: str
    detail: str
    """What the predicate adds, such as a relation, a country code or a date."""
    text: str
    aspect: str
    valid_from: datetime
    valid_until: datetime | None
    current: bool
    """Whether it holds at `as_of`, or else now."""
    status: str
    confidence: float
    source: str
    evidence: list[Evidence]
    """One quote from each memory, the newest 20."""


class FactPage(Shape):
    facts: list[Fact]
    next_cursor: str | None


class FactsDismissed(Shape):
    entity_ids: list[str]


class Failure(Shape):
    """An error as a reply holds it."""

    code: str
    message: str
    violations: list[Violation] | None = None
    required_scopes: list[str] | None = None


class ForgetRequest(Shape):
    id: str
    asked_by: str
    """`owner` for a request made in chat, or `client:NAME`."""
    fact_id: str | None = None
    """For a request made in chat, the fact that records it."""
    topic: str | None = None
    """For a request made in chat, what it is about."""
    asked_at: datetime
    memories: list[Preview]
    """Those that a client named, or those that seem to be meant and last the request itself."""


class ForgetRequests(Shape):
    requests: list[ForgetRequest]


class Forgotten(Shape):
    entity: ListedEntity
    dry_run: bool
    preview: str
    """Pass it on, so that nothing goes but what this shows."""
    memory_ids: list[str]
    """Every memory that goes, whole."""
    memories: list[Preview]
    """The first 100 of them."""
    facts: list[Fact]
    """Facts that rest on those previewed alone, whatever they are about."""
    link_ids: list[str]
    """Links whose own words name it."""
    labels: list[str]
    """Saved labels that go, since they are named after it."""
    profile_fields: list[str]
    """Explicit values that name it, as `namespace:pointer`."""
    edits: list[Edit]
    """Values from which the name is taken out."""
    upload: str | None
    """The name of a waiting upload that names it, and is discarded."""
    kept: list[Preview]
    """Memories that stay, since a word may not be its name or they came after the `preview`."""
    kept_count: int
    """How many those are. `kept` has the first 100."""
    kept_elsewhere: list[Place]
    """Anything else that stays, and may name it."""


class Grant(Shape):
    id: str
    kind: str
    """A printed token, a connection by consent, or a signed-in browser."""
    client: str | None
    """Null for the owner's own, which hold every scope."""
    scopes: list[str]
    space: str
    """The only space that a client may use."""
    site: str | None = None
    """Where an OAuth client was sent back to after consent."""
    created_at: datetime
    expires: datetime | None = None
    """Each refresh moves an OAuth grant's end."""


class Grants(Shape):
    grants: list[Grant]
    """The clients' grants, newest first."""
    owner_grants: list[Grant]
    """The owner's own tokens and signed-in browsers."""


class HostReport(Shape):
    sensitive_memories: int
    provenance: dict[str, Provenance]
    """Keyed by pointers into `core`."""
    overview_provenance: dict[str, Provenance]
    """Keyed by pointers into the namespace `overview`."""
    app_provenance: dict[str, Provenance]
    """Keyed by pointers into `app`."""
    suggestions: list[ProfileSuggestion]
    cleared_at: datetime | None = None
    """Nothing is inferred from memories older than this."""


class Import(Shape):
    id: str
    name: str | None = None
    """Of the file or folder."""
    formats: list[str]
    started_at: datetime
    done: bool
    total: int
    created: int
    updated: int
    skipped: int
    refused: int


class ImportOptions(Shape):
    sensitive: bool
    """Mark every memory sensitive."""
    me: list[str]
    """The owner's mail addresses. Only mail and events from these are the owner's words."""
    role: str | None = None
    """Whose words the notes, documents and rows are, where they do not say."""
    dates: str | None = None
    """How to read a date such as 01/02/2024."""
    timezone: str | None = None
    """The zone of times that name none. By default, UTC."""
    encoding: str | None = None
    """The encoding of text that is not UTF-8 or UTF-16."""
    source_user: str | None = None
    """The `user_id` to take from mem0's output."""
    fields: dict[str, str]
    """For a memory's field, the column that holds it."""
    keep_extra: bool
    """Keep unknown fields of JSON memories as `metadata`."""
    update: bool
    """These files are newer versions of files of the same names, imported before."""
    force: bool
    """Take the file's version even of what the owner has since edited or deleted."""


class ImportantDate(Shape):
    date: str
    description: str
    type: str


class Imports(Shape):
    imports: list[Import]
    next_cursor: str | None


class Inferred(Shape):
    """A field's value, or one item of a list, as a memory supports it."""

    value: Any
    fact_id: str | None
    """For `reject_fact`. Null for the model's view of a personality."""
    actor: str
    at: datetime
    confidence: float
    evidence: list[Evidence]


class Ingested(Shape):
    episode_id: str
    memory_ids: list[str]
    """The memories that this request made, in order."""
    suggested_labels: list[str]
    """Existing labels that fit. They were not applied."""
    no_facts: NoFacts | None
    """Why the new messages gave no fact, if they gave none."""
    skipped: list[Skipped]
    """What was left out of `messages`, such as images and tool calls."""


class Insights(Shape):
    summary: str
    patterns: list[str]
    focus_areas: list[str]
    communication_notes: str
    last_generated: datetime | None = None
    """When a model wrote them; null if none did."""


class Job(Shape):
    id: str
    type: str
    status: str
    error: str | None = None
    waiting_for: str | None = None
    attempts: int
    created_at: datetime
    finished_at: datetime | None = None


class JobResult(Shape):
    job: Job


class KeyPerson(Shape):
    name: str
    relationship: str
    memory_id: str | None = None


class Label(Shape):
    name: str
    description: str
    color: str | None = None
    sensitivity: str
    saved: bool
    """False for a tag that is only in use."""
    memories: int | None
    """How many memories that the caller may read carry it."""


class Labels(Shape):
    labels: list[Label]
    next_cursor: str | None


class Language(Shape):
    code: str
    proficiency: str | None = None
    contexts: list[str] | None = None


class Link(Shape):
    memory_ids: list[str]
    relationship_type: str
    """Such as `caused_by`, `contradicts` or `related_to`."""
    observation: str | None = None
    strength: float
    id: str
    created_at: datetime
    binds: bool | None = None
    """The second memory was made from the first, and follows it in sensitivity and deletion."""


class LinkPage(Shape):
    links: list[Link]
    next_cursor: str | None


class LinkResult(Shape):
    link: Link


class ListedEntity(Shape):
    id: str
    name: str
    type: str | None
    aliases: list[str]
    mentions: int
    """How many memories name it."""


class Location(Shape):
    city: str | None = None
    country: str | None = None


class Memory(Shape):
    """A stored memory."""

    id: str
    content: str
    title: str | None = None
    type: str
    tags: list[str]
    weight: float
    """How much it matters."""
    priority_score: float | None = None
    """The weight, clamped to 0 to 1. In a reply, null if no weight was ever given."""
    sensitivity: str
    pinned: bool
    """It is in every brief whose caller may read it."""
    created_at: datetime
    timezone: str | None = None
    utc_offset: int | None = None
    """Minutes east of UTC, taken from `created_at`. It serves where `timezone` is not given."""
    path: str | None = None
    """A name that is unique in its space, such as `notes/car`."""
    ai_interpretation: str | None = None
    related_entities: list[str]
    structured_content: dict[str, Any] | None = None
    template_id: str | None = None
    template_version: int | None = None
    location: dict[str, Any] | str | None = None
    expires: datetime | None = None
    """When the memory is to be forgotten."""
    facts: list[Proposal]
    context: Context | None = None
    metadata: dict[str, Any] | None = None
    """The writer's own data, which filters can match."""
    updated_at: datetime
    version: int
    """Grows with each change. Pass it as `expected_version`."""
    source: Source


class MemoryPage(Shape):
    memories: list[Memory]
    next_cursor: str | None


class MergeHint(Shape):
    entity_ids: list[str]
    """To pass to merge_entities."""
    names: list[str]
    reason: str
    score: float


class MergeHints(Shape):
    suggestions: list[MergeHint]


class Merged(Shape):
    entity: ListedEntity


class MirrorCounts(Shape):
    """The user's documents in the collections that the app mirrors."""

    copied: int
    no_text: int
    """Skipped, since they have no text."""
    refused: int
    """Not valid as memories. `corememory backfill` says why."""
    forgotten: int
    """Edited since their memories were deleted here, which stay away."""


class MonthCount(Shape):
    month: str
    count: int


class NameCount(Shape):
    name: str
    count: int


class NamedField(Shape):
    type: str
    """A `list` holds texts. Any other field has one value."""
    description: str
    """What it holds, with the unit of a number. The model goes by this."""
    choices: list[str]
    """The only values that a string, or an item of a list, may have."""
    sensitive: bool
    """Only a caller with the sensitive scope sees it."""
    name: str


class NoFacts(Shape):
    reason: str
    message: str


class Offer(Shape):
    """A memory that could be made: `template_id`, `content` and `made_from` go to create_memory."""

    template_id: str
    content: dict[str, Any]
    missing_fields: list[str]
    reason: str
    made_from: str | None = None


class Outcome(Shape):
    """`id` or `error`."""

    id: str | None = None
    error: Failure | None = None
    refused_facts: list[RefusedFact] | None = None


class Outcomes(Shape):
    results: list[Outcome]


class Page(Shape):
    path: str | None
    """Null for a memory that has no path."""
    frontmatter: dict[str, Any]
    body: str


class PageList(Shape):
    pages: list[PageSummary]
    next_cursor: str | None


class PageSummary(Shape):
    id: str
    path: str
    title: str
    type: str
    tags: list[str]
    sensitivity: str
    updated: datetime


class PageWritten(Shape):
    id: str
    path: str
    applied: bool
    created: bool
    sensitivity: str
    updated: datetime


class Part(Shape):
    """A field within an object."""

    name: str
    type: str
    required: bool
    description: str
    options: list[str]
    """The values that a text, or each item of an array, may have."""
    validation: Bounds | None = None
    default_value: Any | None = None
    fill: str | None = None
    """What to prefill it with, such as `person_name` or `rating`."""


class Parted(Shape):
    entities: list[ListedEntity]


class Period(Shape):
    start: datetime | None
    end: datetime | None


class Personality(Shape):
    traits: list[str] | None = None
    communication_style: str | None = None
    values: list[str] | None = None
    working_style: str | None = None
    tone_preferences: str | None = None


class Place(Shape):
    place: str
    """As of an edit, or `link:id`, `template:id` or `upload:name`."""
    excerpt: str


class Preferences(Shape):
    core_memory: CoreMemoryPreferences
    templates: TemplatePreferences
    companion: CompanionPreferences


class PreferencesResult(Shape):
    preferences: Preferences


class Preview(Shape):
    id: str
    excerpt: str
    matched: str | None = None


class Problem(Shape):
    """A stored document that cannot be used. It counts for nothing until it is mended or deleted."""

    kind: str
    id: str
    code: str
    message: str


class Profile(Shape):
    """The summary format has the first three fields. The detailed one has `summary` and the rest."""

    summary: str
    total_memories: int | None = None
    key_topics: list[str] | None = None
    statistics: Statistics | None = None
    profile: WiderProfile | None = None
    categories: Categories | None = None
    discovery: Discovery | None = None
    snippets: Snippets | None = None
    insights: Insights | None = None
    essence: Essence | None = None
    core: CoreProfile | None = None
    app: dict[str, Any] | None = None
    gaps: list[str] | None = None
    version: int | None = None
    update_count: int | None = None
    last_full_rebuild: datetime | None = None
    host: HostReport | None = None


class ProfileDocuments(Shape):
    profile_type: str
    profile: CoreProfile
    extensions: dict[str, dict[str, Any]]
    gaps: list[str]
    """The recommended fields of `core`, and the app's own, that are empty."""


class ProfileSuggestion(Shape):
    """Newer evidence that disagrees with an explicit value. For a list, `value` is an item that it
    lacks."""

    value: Any
    fact_id: str | None
    """For `reject_fact`. Null for the model's view of a personality."""
    actor: str
    at: datetime
    confidence: float
    evidence: list[Evidence]
    namespace: str
    path: str


class ProfileUpdated(Shape):
    namespace: str
    updated: datetime
    changed: list[str]
    """JSON Pointers."""
    skipped: list[str]
    """JSON Pointers to fields that the owner holds or the server sets."""
    gaps: list[str]
    """The recommended fields of `core`, and the app's own, that are empty."""


class Proposal(Shape):
    """A claim as its source proposes it. It makes a fact only if it passes its checks."""

    subject: str
    """`user` for the owner, or a name."""
    predicate: str
    """In snake case, such as `lives_in`."""
    object: str
    quote: str
    """The words of the memory that say so, exactly."""
    aspect: str | None = None
    text: str | None = None
    ends: bool
    """The memory says that this has stopped being true."""
    valid_from: datetime | None = None
    valid_until: datetime | None = None
    subject_type: str | None = None
    object_type: str | None = None
    confidence: float | None = None


class Provenance(Shape):
    actor: str
    """`owner`, `client:NAME`, `model` or `rule`."""
    at: datetime
    evidence: list[Evidence]
    confidence: float
    """1 for an explicit value, and less for an inferred one."""
    held_empty: bool
    """The owner set the field to null."""
    inferred: list[Inferred]
    """The value, or each item of it, if it was inferred."""


class QuotedSummary(Shape):
    conversation_id: str
    snippet: str
    """The part of the model's summary that bears on the focus."""
    covered_until: datetime


class RecentSnippet(Shape):
    memory_id: str
    type: str
    excerpt: str
    date: datetime


class Refusal(Shape):
    place: str
    """The file, and the line or item in it."""
    cause: str


class RefusedFact(Shape):
    index: int
    """Its place in `facts`, from 0."""
    reason: str
    code: str


class Related(Shape):
    """A template that follows from this one."""

    template_id: str
    auto_create: bool
    """Create the memory and link it."""
    suggest: bool
    """Offer the memory, when it is not created."""
    condition: str
    """`always`, `has_FIELD`, or `has_new_FIELD` for names with no such memory yet."""


class Released(Shape):
    released: list[str]
    """JSON Pointers to the explicit values that were removed."""
    gaps: list[str]
    """The recommended fields of `core`, and the app's own, that are empty."""


class Report(Shape):
    import_id: str | None = None
    """What `undo_import` takes. Null if there is nothing to undo."""
    dry_run: bool
    done: bool
    formats: list[str]
    total: int
    """How many records were read and found valid."""
    processed: int
    created: int
    updated: int
    deleted: int
    """By a backfill, since the app no longer has their documents."""
    skipped: int
    refused: int
    undated: int
    """How many records have no date, and so take the time of their file or of the import."""
    skips: list[Skip]
    refusals: list[Refusal]
    """Over HTTP, the first 100."""
    notices: list[str]
    restored: list[str]
    """What an export brings back beside memories, such as `profile` and `templates`."""
    model_calls: int
    """About how many calls a model needs to read what is new."""
    workload: Workload


class ReportResult(Shape):
    report: Report


class Result(Shape):
    id: str
    snippet: str
    """The part of the memory that matches best. `get_memory` has the whole."""
    score: float
    """From 0 to 1. It compares the results of one search only."""
    superseded: bool
    """A later memory has replaced something that this one says."""
    weak: bool
    """It is only the nearest that there is. The weak come after all the matches."""
    title: str | None
    path: str | None
    type: str
    tags: list[str]
    sensitivity: str
    pinned: bool | None = None
    created_at: datetime
    updated_at: datetime
    context: Context | None = None
    metadata: dict[str, Any] | None = None


class RevealingSnippet(Shape):
    memory_id: str
    excerpt: str
    reveals: str


class Revoked(Shape):
    id: str
    client: str | None


class SavedAnalysis(Shape):
    analysis: ScoredAnalysis


class SavedLabel(Shape):
    label: Label


class ScoredAnalysis(Shape):
    id: str
    openness: float
    conscientiousness: float
    extraversion: float
    agreeableness: float
    neuroticism: float
    summary: str
    analyzed_at: datetime
    dominant_trait: str
    """The highest, capitalised."""
    high_traits: list[str]
    """Those at 0.6 or more, highest first."""


class SensitivityHints(Shape):
    looks_sensitive: bool
    """Whether `content` does."""
    memory_ids: list[str]
    """Those given that look sensitive and are not marked."""


class ShownTemplate(Shape):
    template_name: str
    template_description: str
    category: str
    memory_type: str
    """The `type` of its memories, unless they give one."""
    fields: list[TemplateField]
    composed_from: list[str]
    """Templates whose fields this one inherits."""
    auto_apply: bool
    """Whether it may be suggested."""
    trigger_keywords: list[str]
    """Words and phrases of which one is enough."""
    hint_keywords: list[str]
    """Words and phrases that count only with other signs."""
    ignore_phrases: list[str]
    """Phrases within which a keyword does not count."""
    precedence: float
    """Puts it before other templates that also clearly fit."""
    trigger_entities: list[TriggerEntity]
    trigger_context: TriggerContext
    sample_notes: list[str]
    """Notes that it suits. New notes are compared with them by meaning."""
    related_templates: list[Related]
    example: dict[str, Any] | None = None
    """The content of a memory that uses it."""
    id: str
    template_version: int
    builtin: bool
    from_app: bool
    """The app's definition gives it to every user."""
    parent_template_id: str | None = None
    """The template that it was copied from."""
    created_at: datetime | None = None
    updated_at: datetime | None = None
    usage_count: int
    last_used: datetime | None = None
    success_rate: float | None = None


class SignificantSnippet(Shape):
    memory_id: str
    type: str
    excerpt: str
    weight: float
    why_significant: str


class Skip(Shape):
    reason: str
    count: int


class Skipped(Shape):
    index: int
    """The position in `messages`. Any text beside what was skipped is kept."""
    reason: str


class Snippets(Shape):
    recent: list[RecentSnippet]
    significant: list[SignificantSnippet]
    personality_revealing: list[RevealingSnippet]


class Source(Shape):
    """How a memory arrived, and from whom. The server sets it."""

    origin: str
    actor: str
    import_id: str | None = None


class SpaceCount(Shape):
    name: str
    memories: int
    """Sensitive ones included."""
    links: int


class Spaces(Shape):
    spaces: list[SpaceCount]
    next_cursor: str | None


class Statistics(Shape):
    total_memories: int
    total_relationships: int
    """Links among memories."""
    memory_by_type: dict[str, int]
    common_tags: list[TagCount]
    date_range: DateRange
    last_updated: datetime | None
    activity: Activity
    people_most_mentioned: list[NameCount]


class Status(Shape):
    pending: int
    """Changes to fold and texts to embed. 0 when all is done."""
    problems: list[Problem]
    """Up to 100 stored documents that cannot be used."""
    jobs: list[Job]
    """Newest first."""
    model: str
    """Its name, or `none`: then the profile comes from rules alone."""
    embedder: str
    """Its name, or `none`: then search is by keyword."""
    usage: Usage
    mirrored: MirrorCounts | None = None


class StoredMessage(Shape):
    id: str | None
    role: str
    speaker: str | None
    at: datetime
    content: str
    memory_ids: list[str]


class Suggestions(Shape):
    suggestion_id: str
    """For record_template_choice."""
    suggestions: list[TemplatesSuggestion]
    separate_memories: list[Offer]
    """When the note is about several things, one memory for each; otherwise empty."""


class TagCount(Shape):
    tag: str
    count: int


class TemplateDeleted(Shape):
    id: str


class TemplateField(Shape):
    name: str
    type: str
    required: bool
    description: str
    options: list[str]
    """The values that a text, or each item of an array, may have."""
    validation: Bounds | None = None
    default_value: Any | None = None
    fill: str | None = None
    """What to prefill it with, such as `person_name` or `rating`."""
    fields: list[Part]
    """The fields of an object, or of each item of an array."""


class TemplateList(Shape):
    templates: list[TemplateSummary]


class TemplatePreferences(Shape):
    mode: str
    auto_suggest: bool
    suggestion_threshold: float
    max_suggestions: int
    show_preview: bool
    remember_choice: bool
    suppressed_templates: list[str]
    suppressed_categories: list[str]
    always_suggest: list[str]


class TemplateResult(Shape):
    template: ShownTemplate
    preview: str | None = None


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
    last_used: datetime | None
    success_rate: float | None
    """The share of its answered offers that were taken."""


class TemplatesSuggestion(Shape):
    template_id: str
    template_name: str
    template_description: str
    confidence: float
    reason: str
    preview_fields: list[str]
    usage_count: int
    last_used: datetime | None
    prefill: dict[str, Any]
    """The values found in the note. Pass them as `content`."""
    missing_fields: list[str]
    """The required fields that the note does not give."""


class Trait(Shape):
    name: str
    score: float


class TriggerContext(Shape):
    """Circumstances that favour a template. Only `keywords_required` can rule it out."""

    time_of_day: list[str]
    day_of_week: list[str]
    location_present: bool | None = None
    location_type: str | None = None
    conversation_type: str | None = None
    keywords_required: int


class TriggerEntity(Shape):
    type: str
    confidence: float
    """How strongly such an entity points to the template."""


class TypeCount(Shape):
    type: str
    count: int


class Undone(Shape):
    deleted: int
    restored: int
    """Memories that got back the text which the import had replaced."""
    spared: int
    """Memories that stay as they are, since a later import has them too."""
    done: bool


class Upload(Shape):
    id: str
    name: str
    size: int
    received: int
    part_bytes: int
    options: ImportOptions | None = None
    """Those of the last `import_upload`."""


class UploadResult(Shape):
    upload: Upload | None


class Usage(Shape):
    """A user's use of the model, in all their spaces together. Days are UTC."""

    calls: int
    failed_calls: int
    """Calls that the model's server refused or did not finish."""
    input_tokens: int
    output_tokens: int
    set_aside: int
    """Memories and conversations on which a working model always failed."""
    day: str
    tokens_today: int
    daily_budget: int


class Verdict(Shape):
    id: str
    rejected: bool


class Violation(Shape):
    """One fault in the input. `path` is dotted, such as `context.role` or `tags.2`."""

    path: str
    message: str


class Whereabouts(Shape):
    city: str | None = None
    country: str | None = None
    timezone: str | None = None


class WholeMemory(Shape):
    memory: Memory
    from_fields: bool | None = None
    """Its text was made from `structured_content`, and follows each change to that."""


class WiderProfile(Shape):
    """The profile in the core memory. A field's `confidence` is that of its least certain part."""

    key_people: list[KeyPerson] | None = None
    important_dates: list[ImportantDate] | None = None
    personality: Personality | None = None
    skills: list[str] | None = None
    hobbies: list[str] | None = None
    dislikes: list[str] | None = None
    diet: str | None = None
    pets: list[str] | None = None
    occupation: str | None = None
    company: str | None = None
    location: Whereabouts | None = None
    interests: list[str] | None = None
    confidence: dict[str, float]


class Work(Shape):
    role: str | None = None
    organization: str | None = None
    field: str | None = None
    context: str | None = None


class Workload(Shape):
    """What a model has to read: all but the assistant's words for facts, and every turn for summaries."""

    records: int
    memories: int
    characters: int
    conversations: int
    conversation_characters: int
    last_conversation: str


class Written(Shape):
    memory: Memory
    refused_facts: list[RefusedFact]
    """Those of the memory's `facts` that gave no claim."""
    chained: Chained | None = None
