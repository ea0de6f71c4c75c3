// Written by `make generate`. Do not edit.

/** Counted in each memory's own time zone. */
export interface Activity {
  /** The latest months that have memories, oldest first. */
  by_month: Array<MonthCount>;
  by_weekday: Record<string, number>;
}

export interface Analyses {
  /** The latest. */
  analysis: ScoredAnalysis | null;
  /** Newest first, the latest included. */
  history: Array<ScoredAnalysis>;
  next_cursor: string | null;
}

export interface Answer {
  query_type: "aspect_query" | "entity_lookup" | "temporal" | "temporal_facets" | "exploratory" | "relationship";
  results: Array<Result>;
  facts: Array<Fact>;
  /** `keyword` if there is no embedder, or it did not answer. */
  mode: "hybrid" | "keyword";
  /** What the search could not do as asked. */
  notices: Array<string>;
  window?: Period | null;
  facets?: Facets | null;
  next_cursor: string | null;
}

export interface Answered {
  /** Null if it abstained. */
  answer: string | null;
  /** The memories' own words that the answer rests on. With no model, the best evidence. */
  citations: Array<Evidence>;
  abstained: boolean;
  /** Why it abstained. */
  reason: "no_evidence" | "not_stated" | "unsupported" | "no_model" | "inference_off" | null;
  /** The same in words, and whatever else could not be done. */
  notices: Array<string>;
  /** Values set by the owner that the answer rests on. */
  profile_fields: Array<string>;
}

export interface ApiDismissed {
  id: string;
}

export interface AppFields {
  fields: Array<NamedField>;
}

export interface AuditEntry {
  id: string;
  at: string;
  /** `owner` or `client:NAME`. */
  actor: string;
  client: string | null;
  /** The caller's grant; for `create_grant`, the new one. */
  grant: string | null;
  /** For a grant that was made or revoked, its client. */
  about: string | null;
  space: string;
  /** An operation's name, `create_grant` or `refresh_token`. */
  action: string;
  /** `ok`, an error code, or `token_reused`. */
  outcome: string;
  /** How many items the reply listed, if it was a list. */
  count: number | null;
}

export interface AuditPage {
  entries: Array<AuditEntry>;
  next_cursor: string | null;
  retention_days: number;
}

export interface Bond {
  entity_id: string;
  name: string;
  interaction_count: number;
  avg_priority: number;
  days_since_last: number;
  bond_strength: number;
  relationship_type: "close_friend" | "friend" | "valued_acquaintance" | "acquaintance" | "regular_contact" | "distant";
  confidence: number;
  inferred_at: string;
  /** What the owner says that they are, such as `wife`. */
  relation: string | null;
  /** How the owner speaks of them. The strength leaves it out. */
  feeling: "warm" | "mixed" | "cold" | null;
}

export interface BondList {
  relationships: Array<Bond>;
}

export interface BondResult {
  relationship: Bond;
}

/** The range of a number, or of the length of a text or an array. */
export interface Bounds {
  min: number | null;
  max: number | null;
}

export interface Brief {
  /** Goes straight into a prompt. The other fields hold the same in parts. */
  text: string;
  /** An estimate for `text`. */
  tokens: number;
  /** The parts that the caller's scopes keep out: `profile`, `facts`, `memories`. */
  omitted: Array<string>;
  /** Whether the budget kept something out. */
  truncated: boolean;
  /** The `ai_instructions` that the owner wrote. */
  instructions: string | null;
  /** Fields of the profile, and extensions under their names. */
  profile: Record<string, unknown>;
  facts: Array<Fact>;
  /** Those that `text` quotes. */
  memories: Array<Result>;
  summaries: Array<QuotedSummary>;
}

export interface Categories {
  top_types: Array<TypeCount>;
  active_projects: Array<string>;
  recurring_themes: Array<string>;
  frequent_topics: Array<string>;
}

export interface Chained {
  /** The memories made from this one, each linked to it. */
  memory_ids: Array<string>;
  /** Those that were made from items which it no longer has. */
  removed_ids: Array<string>;
  /** Related memories that could be made. */
  suggestions: Array<Offer>;
}

export interface ChoiceRecorded {
  template_id: string | null;
  accepted: boolean;
  /** False if the owner has turned `remember_choice` off. */
  remembered: boolean;
}

export interface Cleared {
  /** The recommended fields of `core`, and the app's own, that are empty. */
  gaps: Array<string>;
}

export interface Clients {
  clients: Array<string>;
}

export interface Cluster {
  topic: string;
  count: number;
  sample_ids: Array<string>;
}

export interface Communication {
  tone?: string | null;
  verbosity?: "minimal" | "concise" | "balanced" | "detailed" | null;
  formatting?: string | null;
}

export interface CompanionPreferences {
  enabled: boolean;
}

/** Where a memory stands in a conversation. Only role `user` is the owner speaking. */
export interface Context {
  conversation_id: string | null;
  turn: number | null;
  speaker: string | null;
  role: "user" | "assistant" | "other";
}

export interface CoreMemoryPreferences {
  enable_profile_inference: boolean;
  enable_discovery_hints: boolean;
  visible_to_user: boolean;
}

/** `profile.core`. The server sets `pcp_version` and `updated`. An unknown name is empty. */
export interface CoreProfile {
  pcp_version?: string | null;
  name?: string | null;
  preferred_name?: string | null;
  pronouns?: string | null;
  languages?: Array<Language> | null;
  locale?: string | null;
  timezone?: string | null;
  location?: Location | null;
  communication?: Communication | null;
  work?: Work | null;
  interests?: Array<string> | null;
  ai_instructions?: string | null;
  updated?: string | null;
}

export interface Corrected {
  /** The memory that holds the correction. Deleting it undoes that. */
  memory_id: string;
  /** The facts that it states. */
  facts: Array<Fact>;
  /** The owner has set this in the profile, where their value stands. */
  held_by_owner: boolean;
}

export interface Count {
  name: string;
  count: number;
}

export interface CreatedMemory {
  memory: Memory;
  /** Those of the memory's `facts` that gave no claim. */
  refused_facts: Array<RefusedFact>;
  chained?: Chained | null;
  suggestion_id?: string | null;
  suggestions?: Array<TemplatesSuggestion> | null;
  separate_memories?: Array<Offer> | null;
}

export interface DateRange {
  oldest: string | null;
  newest: string | null;
}

export interface DeletedCount {
  deleted: number;
  /** Other memories that were made from those. */
  also_deleted: Array<string>;
}

export interface DeletedId {
  id: string;
}

export interface DeletedLabel {
  name: string;
}

export interface DeletedMemories {
  deleted: Array<string>;
  /** The memories that were made from those, and went with them. */
  also_deleted: Array<string>;
}

export interface DeletedMemory {
  id: string;
  /** The memories that were made from it, and went with it. */
  also_deleted: Array<string>;
}

export interface DeletedOrAsked {
  deleted: Array<string>;
  /** The memories that were made from those, and went with them. */
  also_deleted: Array<string>;
  /** These stay until the owner confirms the request. */
  awaiting_owner: Array<string>;
  request_id: string | null;
}

export interface DeletedSpace {
  space: string;
  /** How many memories it held. */
  deleted: number;
  /** False if it is so large that the rest is deleted in the background. */
  done: boolean;
}

export interface Discovery {
  /** Queries to try with `memory_search`. */
  sample_queries: Array<string>;
  key_topics: Array<string>;
  memory_clusters: Array<Cluster>;
  nudges: Array<string>;
}

export interface Edit {
  /** `namespace:pointer`, `label:name`, `analysis:id`, `import:id` or `earlier_text:id`. */
  place: string;
  before: unknown;
  /** Null if nothing is left. */
  after: unknown;
}

export interface EntityPage {
  entities: Array<ListedEntity>;
  next_cursor: string | null;
}

export interface EntityResult {
  entity: ListedEntity;
  /** Each name that `split_entity` can set apart, with the spellings that always count as it. */
  names: Array<Array<string>>;
}

export interface Episode {
  id: string;
  type: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem";
  title: string | null;
  /** The original, if the episode is one `text`. */
  text: string | null;
  /** The original, otherwise. */
  messages: Array<StoredMessage>;
  memory_ids: Array<string>;
  /** Written by the model, if there is one. */
  summary: string | null;
  facts: Array<Fact>;
  no_facts: NoFacts | null;
  next_cursor: string | null;
}

export interface Erasing {
  job: Job;
}

export interface Erasure {
  job: Job;
  erased_at: string;
  /** How many documents have been deleted so far. */
  deleted: number;
  /** From when `reopen_account` works. */
  reopen_at: string;
}

export interface ErasureResult {
  erasure: Erasure | null;
}

export interface Essence {
  dominant_traits: Array<Trait>;
  core_interests: Array<string>;
  core_values: Array<string>;
  key_memory_ids: Array<string>;
  data_quality: number;
}

export interface Evidence {
  memory_id: string;
  quote: string;
}

export interface ExplainedClaim {
  subject: string;
  predicate: string;
  object: string;
  quote: string;
  ends: boolean;
  source: "owner" | "client" | "model" | "rule";
  kept: boolean;
  reason: string;
  code: "no_predicate" | "too_long" | "quote_missing" | "value_missing" | "not_the_owner" | "denial" | "question" | "supposed" | "about_another" | "order" | "no_cue" | "no_verdict" | "unsupported" | "too_many" | "rejected" | "wrong_value" | "other_person" | "not_own_words" | "denied" | "unreal" | "past" | "not_said" | "ignored" | "writer" | "judged" | "cued" | "rule" | "repeated";
}

export interface Explanation {
  /** All that the writer, the model and the rules proposed. */
  claims: Array<ExplainedClaim>;
  /** The model whose reading of the memory is in use, if any. */
  read_by: string | null;
  /** What bears on the whole memory, such as a reading yet to come. */
  notices: Array<string>;
}

/** How many memories have each tag, entity, aspect and type. */
export interface Facets {
  memories: number;
  /** False if there are more memories than these, which are the newest. */
  complete: boolean;
  topics: Array<Count>;
  entities: Array<Count>;
  aspects: Array<Count>;
  types: Array<Count>;
}

/** One stretch of time over which something held. */
export interface Fact {
  id: string;
  subject: string;
  predicate: string;
  object: string;
  /** What the predicate adds, such as a relation, a country code or a date. */
  detail: string;
  text: string;
  aspect: "Identity" | "Knowledge" | "Decision" | "Event" | "Problem" | "Relationship" | "Directive" | "Preference" | "Habit" | "Belief" | "Goal" | "Task";
  valid_from: string;
  valid_until: string | null;
  /** Whether it holds at `as_of`, or else now. */
  current: boolean;
  status: "current" | "past" | "planned" | "rejected";
  confidence: number;
  source: "owner" | "client" | "model" | "rule";
  /** One quote from each memory, the newest 20. */
  evidence: Array<Evidence>;
}

export interface FactPage {
  facts: Array<Fact>;
  next_cursor: string | null;
}

export interface FactsDismissed {
  entity_ids: Array<string>;
}

/** An error as a reply holds it. */
export interface Failure {
  code: string;
  message: string;
  violations?: Array<Violation> | null;
  required_scopes?: Array<string> | null;
}

export interface ForgetRequest {
  id: string;
  /** `owner` for a request made in chat, or `client:NAME`. */
  asked_by: string;
  /** For a request made in chat, the fact that records it. */
  fact_id: string | null;
  /** For a request made in chat, what it is about. */
  topic: string | null;
  asked_at: string;
  /** Those that a client named, or those that seem to be meant and last the request itself. */
  memories: Array<Preview>;
}

export interface ForgetRequests {
  requests: Array<ForgetRequest>;
}

export interface Forgotten {
  entity: ListedEntity;
  dry_run: boolean;
  /** Pass it on, so that nothing goes but what this shows. */
  preview: string;
  /** Every memory that goes, whole. */
  memory_ids: Array<string>;
  /** The first 100 of them. */
  memories: Array<Preview>;
  /** Facts that rest on those previewed alone, whatever they are about. */
  facts: Array<Fact>;
  /** Links whose own words name it. */
  link_ids: Array<string>;
  /** Saved labels that go, since they are named after it. */
  labels: Array<string>;
  /** Explicit values that name it, as `namespace:pointer`. */
  profile_fields: Array<string>;
  /** Values from which the name is taken out. */
  edits: Array<Edit>;
  /** The name of a waiting upload that names it, and is discarded. */
  upload: string | null;
  /** Memories that stay, since a word may not be its name or they came after the `preview`. */
  kept: Array<Preview>;
  /** How many those are. `kept` has the first 100. */
  kept_count: number;
  /** Anything else that stays, and may name it. */
  kept_elsewhere: Array<Place>;
}

export interface Grant {
  id: string;
  /** A printed token, a connection by consent, or a signed-in browser. */
  kind: "token" | "oauth" | "browser";
  /** Null for the owner's own, which hold every scope. */
  client: string | null;
  scopes: Array<string>;
  /** The only space that a client may use. */
  space: string;
  /** Where an OAuth client was sent back to after consent. */
  site: string | null;
  created_at: string;
  /** Each refresh moves an OAuth grant's end. */
  expires: string | null;
}

export interface Grants {
  /** The clients' grants, newest first. */
  grants: Array<Grant>;
  /** The owner's own tokens and signed-in browsers. */
  owner_grants: Array<Grant>;
}

export interface HostReport {
  sensitive_memories: number;
  /** Keyed by pointers into `core`. */
  provenance: Record<string, Provenance>;
  /** Keyed by pointers into the namespace `overview`. */
  overview_provenance: Record<string, Provenance>;
  /** Keyed by pointers into `app`. */
  app_provenance: Record<string, Provenance>;
  suggestions: Array<ProfileSuggestion>;
  /** Nothing is inferred from memories older than this. */
  cleared_at: string | null;
}

export interface Import {
  id: string;
  /** Of the file or folder. */
  name: string | null;
  formats: Array<string>;
  started_at: string;
  done: boolean;
  total: number;
  created: number;
  updated: number;
  skipped: number;
  refused: number;
}

export interface ImportOptions {
  /** Mark every memory sensitive. */
  sensitive: boolean;
  /** The owner's mail addresses. Only mail and events from these are the owner's words. */
  me: Array<string>;
  /** Whose words the notes, documents and rows are, where they do not say. */
  role: "user" | "other" | null;
  /** How to read a date such as 01/02/2024. */
  dates: "day-first" | "month-first" | null;
  /** The zone of times that name none. By default, UTC. */
  timezone: string | null;
  /** The encoding of text that is not UTF-8 or UTF-16. */
  encoding: string | null;
  /** The `user_id` to take from mem0's output. */
  source_user: string | null;
  /** For a memory's field, the column that holds it. */
  fields: Record<string, string>;
  /** Keep unknown fields of JSON memories as `metadata`. */
  keep_extra: boolean;
  /** These files are newer versions of files of the same names, imported before. */
  update: boolean;
  /** Take the file's version even of what the owner has since edited or deleted. */
  force: boolean;
}

export interface ImportantDate {
  date: string;
  description: string;
  type: "birthday" | "anniversary" | "event";
}

export interface Imports {
  imports: Array<Import>;
  next_cursor: string | null;
}

/** A field's value, or one item of a list, as a memory supports it. */
export interface Inferred {
  value: unknown;
  /** For `reject_fact`. Null for the model's view of a personality. */
  fact_id: string | null;
  actor: string;
  at: string;
  confidence: number;
  evidence: Array<Evidence>;
}

export interface Ingested {
  episode_id: string;
  /** The memories that this request made, in order. */
  memory_ids: Array<string>;
  /** Existing labels that fit. They were not applied. */
  suggested_labels: Array<string>;
  /** Why the new messages gave no fact, if they gave none. */
  no_facts: NoFacts | null;
  /** What was left out of `messages`, such as images and tool calls. */
  skipped: Array<Skipped>;
}

export interface Insights {
  summary: string;
  patterns: Array<string>;
  focus_areas: Array<string>;
  communication_notes: string;
  /** When a model wrote them; null if none did. */
  last_generated: string | null;
}

export interface Job {
  id: string;
  type: string;
  status: "pending" | "running" | "completed" | "failed";
  error: string | null;
  waiting_for: string | null;
  attempts: number;
  created_at: string;
  finished_at: string | null;
}

export interface JobResult {
  job: Job;
}

export interface KeyPerson {
  name: string;
  relationship: string;
  memory_id?: string | null;
}

export interface Label {
  name: string;
  description: string;
  color: string | null;
  sensitivity: "normal" | "sensitive";
  /** False for a tag that is only in use. */
  saved: boolean;
  /** How many memories that the caller may read carry it. */
  memories: number | null;
}

export interface Labels {
  labels: Array<Label>;
  next_cursor: string | null;
}

export interface Language {
  code: string;
  proficiency?: "native" | "fluent" | "conversational" | "basic" | null;
  contexts?: Array<string> | null;
}

export interface Link {
  memory_ids: Array<string>;
  /** Such as `caused_by`, `contradicts` or `related_to`. */
  relationship_type: string;
  observation: string | null;
  strength: number;
  id: string;
  created_at: string;
  /** The second memory was made from the first, and follows it in sensitivity and deletion. */
  binds?: boolean | null;
}

export interface LinkPage {
  links: Array<Link>;
  next_cursor: string | null;
}

export interface LinkResult {
  link: Link;
}

export interface ListedEntity {
  id: string;
  name: string;
  type: "Person" | "Organization" | "Place" | "Event" | "Project" | "Task" | "Technology" | "Product" | "Standard" | "Concept" | "Predicate" | null;
  aliases: Array<string>;
  /** How many memories name it. */
  mentions: number;
}

export interface Location {
  city?: string | null;
  country?: string | null;
}

/** A stored memory. */
export interface Memory {
  id: string;
  content: string;
  title: string | null;
  type: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem";
  tags: Array<string>;
  /** How much it matters. */
  weight: number;
  /** The weight, clamped to 0 to 1. In a reply, null if no weight was ever given. */
  priority_score: number | null;
  sensitivity: "normal" | "sensitive";
  /** It is in every brief whose caller may read it. */
  pinned: boolean;
  created_at: string;
  timezone: string | null;
  /** Minutes east of UTC, taken from `created_at`. It serves where `timezone` is not given. */
  utc_offset: number | null;
  /** A name that is unique in its space, such as `notes/car`. */
  path: string | null;
  ai_interpretation: string | null;
  related_entities: Array<string>;
  structured_content: Record<string, unknown> | null;
  template_id: string | null;
  template_version: number | null;
  location: Record<string, unknown> | string | null;
  /** When the memory is to be forgotten. */
  expires: string | null;
  facts: Array<Proposal>;
  context: Context | null;
  /** The writer's own data, which filters can match. */
  metadata: Record<string, unknown> | null;
  updated_at: string;
  /** Grows with each change. Pass it as `expected_version`. */
  version: number;
  source: Source;
}

export interface MemoryPage {
  memories: Array<Memory>;
  next_cursor: string | null;
}

export interface MergeHint {
  /** To pass to merge_entities. */
  entity_ids: Array<string>;
  names: Array<string>;
  reason: "spelling" | "initials" | "short_name" | "meaning";
  score: number;
}

export interface MergeHints {
  suggestions: Array<MergeHint>;
}

export interface Merged {
  entity: ListedEntity;
}

/** The user's documents in the collections that the app mirrors. */
export interface MirrorCounts {
  copied: number;
  /** Skipped, since they have no text. */
  no_text: number;
  /** Not valid as memories. `corememory backfill` says why. */
  refused: number;
  /** Edited since their memories were deleted here, which stay away. */
  forgotten: number;
}

export interface MonthCount {
  month: string;
  count: number;
}

export interface NameCount {
  name: string;
  count: number;
}

export interface NamedField {
  /** A `list` holds texts. Any other field has one value. */
  type: "string" | "number" | "boolean" | "date" | "list";
  /** What it holds, with the unit of a number. The model goes by this. */
  description: string;
  /** The only values that a string, or an item of a list, may have. */
  choices: Array<string>;
  /** Only a caller with the sensitive scope sees it. */
  sensitive: boolean;
  name: string;
}

export interface NoFacts {
  reason: "nothing_new" | "inference_off" | "awaiting_model" | "nothing_kept" | "not_the_owner" | "no_model" | "nothing_found" | "pending" | "no_text";
  message: string;
}

/** A memory that could be made: `template_id`, `content` and `made_from` go to create_memory. */
export interface Offer {
  template_id: string;
  content: Record<string, unknown>;
  missing_fields: Array<string>;
  reason: string;
  made_from?: string | null;
}

/** `id` or `error`. */
export interface Outcome {
  id?: string | null;
  error?: Failure | null;
  refused_facts?: Array<RefusedFact> | null;
}

export interface Outcomes {
  results: Array<Outcome>;
}

export interface Page {
  /** Null for a memory that has no path. */
  path: string | null;
  frontmatter: Record<string, unknown>;
  body: string;
}

export interface PageList {
  pages: Array<PageSummary>;
  next_cursor: string | null;
}

export interface PageSummary {
  id: string;
  path: string;
  title: string;
  type: string;
  tags: Array<string>;
  sensitivity: "normal" | "sensitive";
  updated: string;
}

export interface PageWritten {
  id: string;
  path: string;
  applied: boolean;
  created: boolean;
  sensitivity: "normal" | "sensitive";
  updated: string;
}

/** A field within an object. */
export interface Part {
  name: string;
  type: "string" | "text" | "number" | "boolean" | "datetime" | "enum" | "array" | "object";
  required: boolean;
  description: string;
  /** The values that a text, or each item of an array, may have. */
  options: Array<string>;
  validation: Bounds | null;
  default_value: unknown;
  /** What to prefill it with, such as `person_name` or `rating`. */
  fill: string | null;
}

export interface Parted {
  entities: Array<ListedEntity>;
}

export interface Period {
  start: string | null;
  end: string | null;
}

export interface Personality {
  traits?: Array<string> | null;
  communication_style?: string | null;
  values?: Array<string> | null;
  working_style?: string | null;
  tone_preferences?: string | null;
}

export interface Place {
  /** As of an edit, or `link:id`, `template:id` or `upload:name`. */
  place: string;
  excerpt: string;
}

export interface Preferences {
  core_memory: CoreMemoryPreferences;
  templates: TemplatePreferences;
  companion: CompanionPreferences;
}

export interface PreferencesResult {
  preferences: Preferences;
}

export interface Preview {
  id: string;
  excerpt: string;
  matched?: string | null;
}

/** A stored document that cannot be used. It counts for nothing until it is mended or deleted. */
export interface Problem {
  kind: "memory" | "link";
  id: string;
  code: string;
  message: string;
}

/** The summary format has the first three fields. The detailed one has `summary` and the rest. */
export interface Profile {
  summary: string;
  total_memories?: number | null;
  key_topics?: Array<string> | null;
  statistics?: Statistics | null;
  profile?: WiderProfile | null;
  categories?: Categories | null;
  discovery?: Discovery | null;
  snippets?: Snippets | null;
  insights?: Insights | null;
  essence?: Essence | null;
  core?: CoreProfile | null;
  app?: Record<string, unknown> | null;
  gaps?: Array<string> | null;
  version?: number | null;
  update_count?: number | null;
  last_full_rebuild?: string | null;
  host?: HostReport | null;
}

export interface ProfileDocuments {
  profile_type: "core";
  profile: CoreProfile;
  extensions: Record<string, Record<string, unknown>>;
  /** The recommended fields of `core`, and the app's own, that are empty. */
  gaps: Array<string>;
}

/** Newer evidence that disagrees with an explicit value. For a list, `value` is an item that it lacks. */
export interface ProfileSuggestion {
  value: unknown;
  /** For `reject_fact`. Null for the model's view of a personality. */
  fact_id: string | null;
  actor: string;
  at: string;
  confidence: number;
  evidence: Array<Evidence>;
  namespace: string;
  path: string;
}

export interface ProfileUpdated {
  namespace: string;
  updated: string;
  /** JSON Pointers. */
  changed: Array<string>;
  /** JSON Pointers to fields that the owner holds or the server sets. */
  skipped: Array<string>;
  /** The recommended fields of `core`, and the app's own, that are empty. */
  gaps: Array<string>;
}

/** A claim as its source proposes it. It makes a fact only if it passes its checks. */
export interface Proposal {
  /** `user` for the owner, or a name. */
  subject: string;
  /** In snake case, such as `lives_in`. */
  predicate: string;
  object: string;
  /** The words of the memory that say so, exactly. */
  quote: string;
  aspect: "Identity" | "Knowledge" | "Decision" | "Event" | "Problem" | "Relationship" | "Directive" | "Preference" | "Habit" | "Belief" | "Goal" | "Task" | null;
  text: string | null;
  /** The memory says that this has stopped being true. */
  ends: boolean;
  valid_from: string | null;
  valid_until: string | null;
  subject_type: "Person" | "Organization" | "Place" | "Event" | "Project" | "Task" | "Technology" | "Product" | "Standard" | "Concept" | "Predicate" | null;
  object_type: "Person" | "Organization" | "Place" | "Event" | "Project" | "Task" | "Technology" | "Product" | "Standard" | "Concept" | "Predicate" | null;
  confidence: number | null;
}

export interface Provenance {
  /** `owner`, `client:NAME`, `model` or `rule`. */
  actor: string;
  at: string;
  evidence: Array<Evidence>;
  /** 1 for an explicit value, and less for an inferred one. */
  confidence: number;
  /** The owner set the field to null. */
  held_empty: boolean;
  /** The value, or each item of it, if it was inferred. */
  inferred: Array<Inferred>;
}

export interface QuotedSummary {
  conversation_id: string;
  /** The part of the model's summary that bears on the focus. */
  snippet: string;
  covered_until: string;
}

export interface RecentSnippet {
  memory_id: string;
  type: string;
  excerpt: string;
  date: string;
}

export interface Refusal {
  /** The file, and the line or item in it. */
  place: string;
  cause: string;
}

export interface RefusedFact {
  /** Its place in `facts`, from 0. */
  index: number;
  reason: string;
  code: "no_predicate" | "too_long" | "quote_missing" | "value_missing" | "not_the_owner" | "denial" | "question" | "supposed" | "about_another" | "order" | "no_cue" | "no_verdict" | "unsupported" | "too_many" | "rejected" | "wrong_value" | "other_person" | "not_own_words" | "denied" | "unreal" | "past" | "not_said" | "ignored" | "writer" | "judged" | "cued" | "rule" | "repeated";
}

/** A template that follows from this one. */
export interface Related {
  template_id: string;
  /** Create the memory and link it. */
  auto_create: boolean;
  /** Offer the memory, when it is not created. */
  suggest: boolean;
  /** `always`, `has_FIELD`, or `has_new_FIELD` for names with no such memory yet. */
  condition: string;
}

export interface Released {
  /** JSON Pointers to the explicit values that were removed. */
  released: Array<string>;
  /** The recommended fields of `core`, and the app's own, that are empty. */
  gaps: Array<string>;
}

export interface Report {
  /** What `undo_import` takes. Null if there is nothing to undo. */
  import_id: string | null;
  dry_run: boolean;
  done: boolean;
  formats: Array<string>;
  /** How many records were read and found valid. */
  total: number;
  processed: number;
  created: number;
  updated: number;
  /** By a backfill, since the app no longer has their documents. */
  deleted: number;
  skipped: number;
  refused: number;
  /** How many records have no date, and so take the time of their file or of the import. */
  undated: number;
  skips: Array<Skip>;
  /** Over HTTP, the first 100. */
  refusals: Array<Refusal>;
  notices: Array<string>;
  /** What an export brings back beside memories, such as `profile` and `templates`. */
  restored: Array<string>;
  /** About how many calls a model needs to read what is new. */
  model_calls: number;
  workload: Workload;
}

export interface ReportResult {
  report: Report;
}

export interface Result {
  id: string;
  /** The part of the memory that matches best. `get_memory` has the whole. */
  snippet: string;
  /** From 0 to 1. It compares the results of one search only. */
  score: number;
  /** A later memory has replaced something that this one says. */
  superseded: boolean;
  /** It is only the nearest that there is. The weak come after all the matches. */
  weak: boolean;
  title: string | null;
  path: string | null;
  type: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem";
  tags: Array<string>;
  sensitivity: "normal" | "sensitive";
  pinned?: boolean;
  created_at: string;
  updated_at: string;
  context?: Context | null;
  metadata?: Record<string, unknown> | null;
}

export interface RevealingSnippet {
  memory_id: string;
  excerpt: string;
  reveals: string;
}

export interface Revoked {
  id: string;
  client: string | null;
}

export interface SavedAnalysis {
  analysis: ScoredAnalysis;
}

export interface SavedLabel {
  label: Label;
}

export interface ScoredAnalysis {
  id: string;
  openness: number;
  conscientiousness: number;
  extraversion: number;
  agreeableness: number;
  neuroticism: number;
  summary: string;
  analyzed_at: string;
  /** The highest, capitalised. */
  dominant_trait: string;
  /** Those at 0.6 or more, highest first. */
  high_traits: Array<string>;
}

export interface SensitivityHints {
  /** Whether `content` does. */
  looks_sensitive: boolean;
  /** Those given that look sensitive and are not marked. */
  memory_ids: Array<string>;
}

export interface ShownTemplate {
  template_name: string;
  template_description: string;
  category: string;
  /** The `type` of its memories, unless they give one. */
  memory_type: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem";
  fields: Array<TemplateField>;
  /** Templates whose fields this one inherits. */
  composed_from: Array<string>;
  /** Whether it may be suggested. */
  auto_apply: boolean;
  /** Words and phrases of which one is enough. */
  trigger_keywords: Array<string>;
  /** Words and phrases that count only with other signs. */
  hint_keywords: Array<string>;
  /** Phrases within which a keyword does not count. */
  ignore_phrases: Array<string>;
  /** Puts it before other templates that also clearly fit. */
  precedence: number;
  trigger_entities: Array<TriggerEntity>;
  trigger_context: TriggerContext;
  /** Notes that it suits. New notes are compared with them by meaning. */
  sample_notes: Array<string>;
  related_templates: Array<Related>;
  /** The content of a memory that uses it. */
  example: Record<string, unknown> | null;
  id: string;
  template_version: number;
  builtin: boolean;
  /** The app's definition gives it to every user. */
  from_app: boolean;
  /** The template that it was copied from. */
  parent_template_id: string | null;
  created_at: string | null;
  updated_at: string | null;
  usage_count: number;
  last_used: string | null;
  success_rate: number | null;
}

export interface SignificantSnippet {
  memory_id: string;
  type: string;
  excerpt: string;
  weight: number;
  why_significant: string;
}

export interface Skip {
  reason: string;
  count: number;
}

export interface Skipped {
  /** The position in `messages`. Any text beside what was skipped is kept. */
  index: number;
  reason: "empty" | "image" | "audio" | "video" | "file" | "tool_call" | "tool_result" | "reasoning" | "refusal" | "partial" | "added_by_framework" | "unsupported";
}

export interface Snippets {
  recent: Array<RecentSnippet>;
  significant: Array<SignificantSnippet>;
  personality_revealing: Array<RevealingSnippet>;
}

/** How a memory arrived, and from whom. The server sets it. */
export interface Source {
  origin: "app" | "api" | "ingest" | "import" | "system";
  actor: string;
  import_id: string | null;
}

export interface SpaceCount {
  name: string;
  /** Sensitive ones included. */
  memories: number;
  links: number;
}

export interface Spaces {
  spaces: Array<SpaceCount>;
  next_cursor: string | null;
}

export interface Statistics {
  total_memories: number;
  /** Links among memories. */
  total_relationships: number;
  memory_by_type: Record<string, number>;
  common_tags: Array<TagCount>;
  date_range: DateRange;
  last_updated: string | null;
  activity: Activity;
  people_most_mentioned: Array<NameCount>;
}

export interface Status {
  /** Changes to fold and texts to embed. 0 when all is done. */
  pending: number;
  /** Up to 100 stored documents that cannot be used. */
  problems: Array<Problem>;
  /** Newest first. */
  jobs: Array<Job>;
  /** Its name, or `none`: then the profile comes from rules alone. */
  model: string;
  /** Its name, or `none`: then search is by keyword. */
  embedder: string;
  usage: Usage;
  mirrored?: MirrorCounts | null;
}

export interface StoredMessage {
  id: string | null;
  role: "user" | "assistant" | "other" | "system" | "tool";
  speaker: string | null;
  at: string;
  content: string;
  memory_ids: Array<string>;
}

export interface Suggestions {
  /** For record_template_choice. */
  suggestion_id: string;
  suggestions: Array<TemplatesSuggestion>;
  /** When the note is about several things, one memory for each; otherwise empty. */
  separate_memories: Array<Offer>;
}

export interface TagCount {
  tag: string;
  count: number;
}

export interface TemplateDeleted {
  id: string;
}

export interface TemplateField {
  name: string;
  type: "string" | "text" | "number" | "boolean" | "datetime" | "enum" | "array" | "object";
  required: boolean;
  description: string;
  /** The values that a text, or each item of an array, may have. */
  options: Array<string>;
  validation: Bounds | null;
  default_value: unknown;
  /** What to prefill it with, such as `person_name` or `rating`. */
  fill: string | null;
  /** The fields of an object, or of each item of an array. */
  fields: Array<Part>;
}

export interface TemplateList {
  templates: Array<TemplateSummary>;
}

export interface TemplatePreferences {
  mode: "automatic" | "manual" | "silent";
  auto_suggest: boolean;
  suggestion_threshold: number;
  max_suggestions: number;
  show_preview: boolean;
  remember_choice: boolean;
  suppressed_templates: Array<string>;
  suppressed_categories: Array<string>;
  always_suggest: Array<string>;
}

export interface TemplateResult {
  template: ShownTemplate;
  preview?: string | null;
}

export interface TemplateSummary {
  id: string;
  template_name: string;
  template_description: string;
  category: string;
  builtin: boolean;
  from_app: boolean;
  template_version: number;
  field_names: Array<string>;
  usage_count: number;
  last_used: string | null;
  /** The share of its answered offers that were taken. */
  success_rate: number | null;
}

export interface TemplatesSuggestion {
  template_id: string;
  template_name: string;
  template_description: string;
  confidence: number;
  reason: string;
  preview_fields: Array<string>;
  usage_count: number;
  last_used: string | null;
  /** The values found in the note. Pass them as `content`. */
  prefill: Record<string, unknown>;
  /** The required fields that the note does not give. */
  missing_fields: Array<string>;
}

export interface Trait {
  name: string;
  score: number;
}

/** Circumstances that favour a template. Only `keywords_required` can rule it out. */
export interface TriggerContext {
  time_of_day: Array<"morning" | "afternoon" | "evening" | "night" | "breakfast" | "lunch" | "dinner">;
  day_of_week: Array<"monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday">;
  location_present: boolean | null;
  location_type: string | null;
  conversation_type: string | null;
  keywords_required: number;
}

export interface TriggerEntity {
  type: "person_name" | "company_name" | "job_title" | "place_name" | "country" | "venue_name" | "event_name" | "book_title" | "author_name" | "film_title" | "project_name" | "dish" | "cuisine" | "activity" | "date" | "due_date" | "email" | "phone" | "url" | "money" | "rating" | "distance" | "duration";
  /** How strongly such an entity points to the template. */
  confidence: number;
}

export interface TypeCount {
  type: string;
  count: number;
}

export interface Undone {
  deleted: number;
  /** Memories that got back the text which the import had replaced. */
  restored: number;
  /** Memories that stay as they are, since a later import has them too. */
  spared: number;
  done: boolean;
}

export interface Upload {
  id: string;
  name: string;
  size: number;
  received: number;
  part_bytes: number;
  /** Those of the last `import_upload`. */
  options: ImportOptions | null;
}

export interface UploadResult {
  upload: Upload | null;
}

/** A user's use of the model, in all their spaces together. Days are UTC. */
export interface Usage {
  calls: number;
  /** Calls that the model's server refused or did not finish. */
  failed_calls: number;
  input_tokens: number;
  output_tokens: number;
  /** Memories and conversations on which a working model always failed. */
  set_aside: number;
  day: string;
  tokens_today: number;
  daily_budget: number;
}

export interface Verdict {
  id: string;
  rejected: boolean;
}

/** One fault in the input. `path` is dotted, such as `context.role` or `tags.2`. */
export interface Violation {
  path: string;
  message: string;
}

export interface Whereabouts {
  city?: string | null;
  country?: string | null;
  timezone?: string | null;
}

export interface WholeMemory {
  memory: Memory;
  /** Its text was made from `structured_content`, and follows each change to that. */
  from_fields?: boolean;
}

/** The profile in the core memory. A field's `confidence` is that of its least certain part. */
export interface WiderProfile {
  key_people?: Array<KeyPerson> | null;
  important_dates?: Array<ImportantDate> | null;
  personality?: Personality | null;
  skills?: Array<string> | null;
  hobbies?: Array<string> | null;
  dislikes?: Array<string> | null;
  diet?: string | null;
  pets?: Array<string> | null;
  occupation?: string | null;
  company?: string | null;
  location?: Whereabouts | null;
  interests?: Array<string> | null;
  confidence: Record<string, number>;
}

export interface Work {
  role?: string | null;
  organization?: string | null;
  field?: string | null;
  context?: string | null;
}

/** What a model has to read: all but the assistant's words for facts, and every turn for summaries. */
export interface Workload {
  records: number;
  memories: number;
  characters: number;
  conversations: number;
  conversation_characters: number;
  last_conversation: string;
}

export interface Written {
  memory: Memory;
  /** Those of the memory's `facts` that gave no claim. */
  refused_facts: Array<RefusedFact>;
  chained?: Chained | null;
}
