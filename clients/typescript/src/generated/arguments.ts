// Written by `make generate`. Do not edit.

export interface AskArguments {
  /** Only memories from this time on. */
  since?: string | Date | null;
  /** Only memories from before this time. */
  until?: string | Date | null;
  type?: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem" | null;
  /** Only memories that have all of these tags. */
  tags?: ReadonlyArray<string>;
  /** Only memories that have any of these tags. */
  labels?: ReadonlyArray<string>;
  /** Only memories that name this entity, by name or id. */
  entity?: string | null;
  conversation_id?: string | null;
  /** Only memories whose `metadata` has all of these values. */
  metadata?: Record<string, string | number | boolean>;
  /** Answer as at this time: no later memory, and the facts of then. */
  as_of?: string | Date | null;
  /** The zone of "yesterday". By default the profile's. */
  timezone?: string | null;
  /** Search system and tool messages too. */
  include_system?: boolean;
  question: string;
  /** About how many tokens of evidence the model is shown. */
  token_budget?: number;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface AuditListArguments {
  since?: string | Date | null;
  until?: string | Date | null;
  /** `owner` or `client:NAME`. */
  actor?: string | null;
  limit?: number;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface CheckSensitivityArguments {
  /** A note that is not saved yet. */
  content?: string | null;
  memory_ids?: ReadonlyArray<string>;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ClearProfileArguments {
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ConfirmForgetRequestArguments {
  /** A request's id, from list_forget_requests. */
  id: string;
  /**
   * Those of its memories to delete. By default all, but for a request made in chat, whose memories are
   * only a guess, they must be named.
   */
  memory_ids?: ReadonlyArray<string> | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ContextBriefArguments {
  /** Only memories from this time on. */
  since?: string | Date | null;
  /** Only memories from before this time. */
  until?: string | Date | null;
  type?: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem" | null;
  /** Only memories that have all of these tags. */
  tags?: ReadonlyArray<string>;
  /** Only memories that have any of these tags. */
  labels?: ReadonlyArray<string>;
  /** Only memories that name this entity, by name or id. */
  entity?: string | null;
  conversation_id?: string | null;
  /** Only memories whose `metadata` has all of these values. */
  metadata?: Record<string, string | number | boolean>;
  /** Answer as at this time: no later memory, and the facts of then. */
  as_of?: string | Date | null;
  /** The zone of "yesterday". By default the profile's. */
  timezone?: string | null;
  /** Search system and tool messages too. */
  include_system?: boolean;
  /** What the task at hand is about. The user's latest message will do, at any length. */
  focus?: string | null;
  token_budget?: number;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface CorrectFactArguments {
  /** The id of the fact that is wrong or out of date. */
  id: string;
  /**
   * The correction as the user would say it, naming the wrong value and any right one: "I live in Porto,
   * not Ghent."
   */
  statement: string;
  /** The right value, copied from `statement`. Leave it out if the fact has just ended. */
  new_value?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface CreateMemoriesArguments {
  memories: ReadonlyArray<object>;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface CreateMemoryArguments {
  /** Chosen by the server if left out. */
  id?: string | null;
  /** The text. With a `template_id`, it may be an object of that template's fields. */
  content: string | object;
  title?: string | null;
  type?: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem";
  tags?: ReadonlyArray<string>;
  /** How much it matters. */
  weight?: number;
  /** The weight, clamped to 0 to 1. In a reply, null if no weight was ever given. */
  priority_score?: number | null;
  sensitivity?: "normal" | "sensitive";
  /** It is in every brief whose caller may read it. */
  pinned?: boolean;
  /** When it was said or written; may be in the past. */
  created_at?: string | Date | null;
  timezone?: string | null;
  /** Minutes east of UTC, taken from `created_at`. It serves where `timezone` is not given. */
  utc_offset?: number | null;
  /** A name that is unique in its space, such as `notes/car`. */
  path?: string | null;
  ai_interpretation?: string | null;
  related_entities?: ReadonlyArray<string>;
  structured_content?: object | null;
  template_id?: string | null;
  template_version?: number | null;
  location?: object | string | null;
  /** When the memory is to be forgotten. */
  expires?: string | Date | null;
  facts?: ReadonlyArray<ProposalInput>;
  context?: ContextInput | null;
  /** The writer's own data, which filters can match. */
  metadata?: object | null;
  /** Repeat it with a retry, to get the same memory back. */
  request_id?: string | null;
  /** A memory that this one repeats part of, and is to follow in sensitivity and deletion. */
  made_from?: string | null;
  /** Ask for template suggestions, or not. */
  auto_suggest_template?: boolean | null;
  /** True offers templates to pick from; false, none. */
  use_template?: boolean | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface DeleteLabelArguments {
  name: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface DeleteMemoriesArguments {
  conversation_id?: string | null;
  /** Only memories that have all of these tags. */
  tags?: ReadonlyArray<string>;
  /** Only memories whose `metadata` has all of these values. */
  metadata?: Record<string, string | number | boolean>;
  /** Undo this import. It goes with no other argument. */
  import_id?: string | null;
  /** Only count what would go. */
  dry_run?: boolean;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface DeleteMemoryArguments {
  id: string;
  /** Only show what would go with it. */
  dry_run?: boolean;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface DeleteSpaceArguments {
  space: string;
}

export interface DeleteTemplateArguments {
  id: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface DiscardUploadArguments {
  id: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface DismissForgetRequestArguments {
  /** A request's id, from list_forget_requests. */
  id: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface DismissMergeArguments {
  /** Ids or names. */
  entity_ids: ReadonlyArray<string>;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface EraseAccountArguments {
  /** The user's id. */
  confirm: string;
}

export interface ExplainMemoryArguments {
  id: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ForgetEntityArguments {
  /** An entity's id or name. */
  entity_id: string;
  /** Only show what would go. */
  dry_run?: boolean;
  /** That of a dry run. What has come or changed since then is kept. */
  preview?: string | null;
  /** Ids of memories, and places of edits, that are to stay as they are. */
  keep?: ReadonlyArray<string>;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ForgetMemoriesArguments {
  memory_ids: ReadonlyArray<string>;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface GetEntityArguments {
  /** An entity's id or name. */
  entity_id: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface GetEpisodeArguments {
  /** An `episode_id`, which is the `conversation_id`. */
  id: string;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export type GetErasureArguments = Record<string, never>;

export interface GetMemoryArguments {
  id?: string | null;
  path?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface GetPreferencesArguments {
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface GetProfileArguments {
  format?: "detailed" | "summary";
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface GetRelationshipArguments {
  /** An entity's id or name. */
  entity_id: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface GetStatusArguments {
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface GetTemplateArguments {
  id: string;
  /** An earlier version, with its own fields only. */
  version?: number | null;
  /** Values to check and preview, in place of the example. */
  content?: object | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface GetUploadArguments {
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface GetUserAnalysisArguments {
  limit?: number;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ImportUploadArguments {
  id: string;
  dry_run?: boolean;
  /** If left out, those of the last call. */
  options?: ImportOptionsInput | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface LinkMemoriesArguments {
  memory_ids: ReadonlyArray<string>;
  /** Such as `caused_by`, `contradicts` or `related_to`. */
  relationship_type: string;
  observation?: string | null;
  strength?: number;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ListAppFieldsArguments {
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export type ListAuditedClientsArguments = Record<string, never>;

export interface ListEntitiesArguments {
  type?: "Person" | "Organization" | "Place" | "Event" | "Project" | "Task" | "Technology" | "Product" | "Standard" | "Concept" | "Predicate" | null;
  limit?: number;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ListFactsArguments {
  /** `user` for the owner, or an entity's name or id. */
  subject?: string | null;
  /** Such as `lives_in`. */
  predicate?: string | null;
  aspect?: "Identity" | "Knowledge" | "Decision" | "Event" | "Problem" | "Relationship" | "Directive" | "Preference" | "Habit" | "Belief" | "Goal" | "Task" | null;
  /** An entity that is the subject or the object. */
  entity?: string | null;
  /** Only what this memory supports, all on one page. */
  memory_id?: string | null;
  /** What held at this time, rather than now. */
  as_of?: string | Date | null;
  /** Also what had stopped holding by then. */
  include_superseded?: boolean;
  /** List what the owner rejected instead. Owner only. */
  rejected?: boolean;
  limit?: number;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ListForgetRequestsArguments {
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export type ListGrantsArguments = Record<string, never>;

export interface ListImportsArguments {
  limit?: number;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ListLabelsArguments {
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ListLinksArguments {
  /** Only the links of this memory. */
  memory_id?: string | null;
  limit?: number;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ListMemoriesArguments {
  /** Only memories from this time on. */
  since?: string | Date | null;
  /** Only memories from before this time. */
  until?: string | Date | null;
  /** Such as `2025-03`, by each memory's local time, as in the profile's statistics. */
  month?: string | null;
  /** Also by each memory's local time. */
  weekday?: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday" | null;
  /** Only pinned memories. */
  pinned?: boolean;
  /** Only memories that are marked so. */
  sensitivity?: "normal" | "sensitive" | null;
  type?: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem" | null;
  /** A memory must have all of them. */
  tags?: ReadonlyArray<string>;
  /** An entity's id or name. */
  entity?: string | null;
  conversation_id?: string | null;
  /** Only memories whose `metadata` has all of these values. */
  metadata?: Record<string, string | number | boolean>;
  limit?: number;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ListRelationshipsArguments {
  limit?: number;
  /** By default, people. */
  type?: "Person" | "Organization" | "Place" | "Event" | "Project" | "Task" | "Technology" | "Product" | "Standard" | "Concept" | "Predicate" | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ListSensitiveMemoriesArguments {
  /** False lists those that look sensitive and are not marked. */
  marked?: boolean;
  limit?: number;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ListSpacesArguments {
  limit?: number;
  cursor?: string | null;
}

export interface ListTemplatesArguments {
  category?: string | null;
  /** Only the built-in ones, or only the others. */
  builtin?: boolean | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface MemoryIngestArguments {
  /** An email, a document or a note. */
  text?: string | null;
  /** Turns of a conversation: `{role, content}`, or as your model's SDK gives them. */
  messages?: ReadonlyArray<SentMessageInput> | null;
  /** The episode to add to; a new one if left out. */
  conversation_id?: string | null;
  /** Tags for each new memory. */
  labels?: ReadonlyArray<string>;
  timezone?: string | null;
  sensitivity?: "normal" | "sensitive";
  /** A repeat with the same one returns the same ids. */
  request_id?: string | null;
  /** By default `conversation`, or `note` for `text`. */
  type?: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem" | null;
  title?: string | null;
  /** The time of `text`, or of messages with none. By default now. */
  at?: string | Date | null;
  /** Who wrote `text`: by default `other` for an email or a document, else `user`. */
  role?: "user" | "assistant" | "other" | "system" | "tool" | null;
  /** The author of `text`. */
  speaker?: string | null;
  /** Your own data, kept with each new memory. At most 8 KB. */
  metadata?: object | null;
  /** When the new memories are to be forgotten. */
  expires?: string | Date | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface MemoryListArguments {
  /** The start of the paths to list, such as `style/`. */
  prefix?: string;
  type?: "episodic" | "semantic" | "procedural" | "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem" | null;
  limit?: number;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface MemoryReadArguments {
  path?: string | null;
  id?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface MemorySearchArguments {
  /** Only memories from this time on. */
  since?: string | Date | null;
  /** Only memories from before this time. */
  until?: string | Date | null;
  type?: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem" | null;
  /** Only memories that have all of these tags. */
  tags?: ReadonlyArray<string>;
  /** Only memories that have any of these tags. */
  labels?: ReadonlyArray<string>;
  /** Only memories that name this entity, by name or id. */
  entity?: string | null;
  conversation_id?: string | null;
  /** Only memories whose `metadata` has all of these values. */
  metadata?: Record<string, string | number | boolean>;
  /** Answer as at this time: no later memory, and the facts of then. */
  as_of?: string | Date | null;
  /** The zone of "yesterday". By default the profile's. */
  timezone?: string | null;
  /** Search system and tool messages too. */
  include_system?: boolean;
  /** A question or keywords. Needed unless `similar_to` is given. */
  query?: string | null;
  /** Only pinned memories. */
  pinned?: boolean;
  /** Only memories that are marked so. */
  sensitivity?: "normal" | "sensitive" | null;
  limit?: number;
  /** Find memories like the one with this id. */
  similar_to?: string | null;
  /** About how many tokens the results and facts may take. One result is always kept. */
  token_budget?: number | null;
  /** Use the server's reranker, if it has one. */
  rerank?: boolean;
  cursor?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface MemoryWriteArguments {
  /** Such as `projects/garden`. */
  path: string;
  /** Markdown. It may begin with YAML front matter, in place of `frontmatter`. */
  body: string;
  frontmatter?: FrontMatterInput | null;
  /** The `updated` that you last saw. The write is refused if the page has changed since. */
  expected_updated?: string | Date | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface MergeEntitiesArguments {
  /** Ids or names. The first keeps its id and name. */
  entity_ids: ReadonlyArray<string>;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ProfileGetArguments {
  /** Which to return beside `core`. By default, every extension that you may read. */
  namespaces?: ReadonlyArray<string> | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ProfileUpdateArguments {
  /**
   * A merge patch: null removes, objects merge, arrays are replaced whole. `core` has name,
   * preferred_name, pronouns, languages [{code, proficiency, contexts}], locale, timezone, location
   * {city, country}, communication {tone, verbosity, formatting}, work {role, organization, field,
   * context}, interests and ai_instructions.
   */
  patch: object;
  /** `core`, `overview`, `app`, `pcp.health` or a reverse-DNS name. */
  namespace?: string;
  evidence?: ReadonlyArray<GroundsInput>;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface RebuildProfileArguments {
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface RecordTemplateChoiceArguments {
  suggestion_id: string;
  /** The template that the user took, offered or not. Null declines them all. */
  template_id?: string | null;
  /** The memory made from the note. What is learned is forgotten with it. */
  memory_id?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface RejectFactArguments {
  /** A fact's id, from list_facts. */
  id: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ReleaseFieldArguments {
  /** A JSON Pointer, such as `/work/role`. */
  path: string;
  /** Needed for an extension, and for a field of `app` with a built-in name. */
  namespace?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface ReopenAccountArguments {
  /** The user's id. */
  confirm: string;
}

export interface RestoreFactArguments {
  /** A fact's id, from list_facts. */
  id: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface RevokeGrantArguments {
  id: string;
}

export interface SaveLabelArguments {
  name: string;
  /** What belongs under it. Suggestions go by this. */
  description?: string;
  color?: string | null;
  /** By default as it was, or `sensitive` if only sensitive memories carry the tag. */
  sensitivity?: "normal" | "sensitive" | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface SaveTemplateArguments {
  /** Required for a new template that is no copy. */
  template_name?: string;
  template_description?: string;
  category?: string;
  /** The `type` of its memories, unless they give one. */
  memory_type?: "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem";
  fields?: ReadonlyArray<TemplateFieldInput>;
  /** Templates whose fields this one inherits. */
  composed_from?: ReadonlyArray<string>;
  /** Whether it may be suggested. */
  auto_apply?: boolean;
  /** Words and phrases of which one is enough. */
  trigger_keywords?: ReadonlyArray<string>;
  /** Words and phrases that count only with other signs. */
  hint_keywords?: ReadonlyArray<string>;
  /** Phrases within which a keyword does not count. */
  ignore_phrases?: ReadonlyArray<string>;
  /** Puts it before other templates that also clearly fit. */
  precedence?: number;
  trigger_entities?: ReadonlyArray<TriggerEntityInput>;
  trigger_context?: TriggerContextInput;
  /** Notes that it suits. New notes are compared with them by meaning. */
  sample_notes?: ReadonlyArray<string>;
  related_templates?: ReadonlyArray<RelatedInput>;
  /** The content of a memory that uses it. */
  example?: object | null;
  /** Of the template to change or create. Chosen if left out. */
  id?: string | null;
  /** A template to start from. */
  copy_from?: string | null;
  /** The `template_version` that it must have now; 0 if it must be new. */
  expected_version?: number | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface SaveUserAnalysisArguments {
  /** Clamped to 0 to 1. */
  openness: number;
  /** Clamped to 0 to 1. */
  conscientiousness: number;
  /** Clamped to 0 to 1. */
  extraversion: number;
  /** Clamped to 0 to 1. */
  agreeableness: number;
  /** Clamped to 0 to 1. */
  neuroticism: number;
  summary: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface SetPreferencesArguments {
  /** A JSON Merge Patch. Null puts a preference back to its default. */
  patch: object;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface SplitEntityArguments {
  /** An entity's id or name. */
  entity_id: string;
  /** One alias to set apart. By default the merge is undone. */
  name?: string | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface StartUploadArguments {
  /** The file's name, whose ending helps to tell its format. */
  name: string;
  /** In bytes; at most 30 MB. */
  size: number;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface SuggestMergesArguments {
  limit?: number;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface SuggestTemplatesArguments {
  content: string;
  context?: CircumstancesInput | null;
  /** Fill in this template alone, whether or not it fits. */
  template_id?: string | null;
  /** The owner's `max_suggestions`, if left out. */
  limit?: number | null;
  /** A choice for a sensitive note teaches only those who may read such notes. */
  sensitivity?: "normal" | "sensitive";
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface UndoImportArguments {
  id: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface UnlinkMemoriesArguments {
  id: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface UpdateMemoryArguments {
  id: string;
  /** A JSON Merge Patch: null removes a field, and lists are replaced. */
  patch: object;
  expected_version?: number | null;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

export interface UploadPartArguments {
  id: string;
  offset: number;
  /** The next `part_bytes` bytes of the file, or all that are left, in base64. */
  data: string;
  /** The space to work in. By default the client's own, or else `default`. */
  space?: string | null;
}

/** The range of a number, or of the length of a text or an array. */
export interface BoundsInput {
  min?: number | null;
  max?: number | null;
}

/** Where and when a note was made. A memory's own `context` is also accepted. */
export interface CircumstancesInput {
  conversation_id?: string | null;
  turn?: number | null;
  speaker?: string | null;
  role?: "user" | "assistant" | "other";
  /** Now, if left out. */
  timestamp?: string | Date | null;
  /** The profile's, if left out. */
  timezone?: string | null;
  location?: object | string | null;
  /** Such as `office`; or `type` within `location`. */
  location_type?: string | null;
  /** Such as `work`. */
  conversation_type?: string | null;
}

/** Where a memory stands in a conversation. Only role `user` is the owner speaking. */
export interface ContextInput {
  conversation_id?: string | null;
  turn?: number | null;
  speaker?: string | null;
  role?: "user" | "assistant" | "other";
}

/** Keys that start with `x_` or `x-` are free. */
export type FrontMatterInput = object | {
  title?: string | null;
  type?: "episodic" | "semantic" | "procedural" | "code" | "note" | "documentation" | "reference" | "todo" | "checklist" | "project" | "goal" | "habit" | "email" | "conversation" | "meeting" | "person" | "article" | "webpage" | "social" | "image" | "video" | "audio" | "transcript" | "presentation" | "spreadsheet" | "pdf" | "song" | "screenplay" | "recipe" | "idea" | "quote" | "poetry" | "journal" | "memory" | "event" | "bookmark" | "form" | "location" | "invoice" | "contract" | "system" | "action" | "audit" | "history" | "ghost" | "comment" | "profile" | "agent" | "rem" | null;
  tags?: ReadonlyArray<string> | null;
  /** Left out, a page keeps the one it has. */
  sensitivity?: "normal" | "sensitive" | null;
  importance?: number | null;
  /** When the page is to be forgotten. */
  expires?: string | Date | null;
  confidence?: number | null;
  lifecycle?: "active" | "validated" | "stale" | "archived" | null;
  valid_from?: string | null;
  valid_until?: string | null;
  partition?: "default" | null;
  source?: object | null;
  derived_from?: ReadonlyArray<string> | null;
  relations?: ReadonlyArray<object> | null;
};

/** The words of a memory on which a value rests. */
export interface GroundsInput {
  memory_id: string;
  quote: string;
  /** The field that it supports. By default, all in the patch. */
  path?: string | null;
}

export interface ImportOptionsInput {
  /** Mark every memory sensitive. */
  sensitive?: boolean;
  /** The owner's mail addresses. Only mail and events from these are the owner's words. */
  me?: ReadonlyArray<string>;
  /** Whose words the notes, documents and rows are, where they do not say. */
  role?: "user" | "other" | null;
  /** How to read a date such as 01/02/2024. */
  dates?: "day-first" | "month-first" | null;
  /** The zone of times that name none. By default, UTC. */
  timezone?: string | null;
  /** The encoding of text that is not UTF-8 or UTF-16. */
  encoding?: string | null;
  /** The `user_id` to take from mem0's output. */
  source_user?: string | null;
  /** For a memory's field, the column that holds it. */
  fields?: Record<string, string>;
  /** Keep unknown fields of JSON memories as `metadata`. */
  keep_extra?: boolean;
  /** These files are newer versions of files of the same names, imported before. */
  update?: boolean;
  /** Take the file's version even of what the owner has since edited or deleted. */
  force?: boolean;
}

/** A field within an object. */
export interface PartInput {
  name: string;
  type?: "string" | "text" | "number" | "boolean" | "datetime" | "enum" | "array" | "object";
  required?: boolean;
  description?: string;
  /** The values that a text, or each item of an array, may have. */
  options?: ReadonlyArray<string>;
  validation?: BoundsInput | null;
  default_value?: unknown;
  /** What to prefill it with, such as `person_name` or `rating`. */
  fill?: string | null;
}

/** A claim as its source proposes it. It makes a fact only if it passes its checks. */
export interface ProposalInput {
  /** `user` for the owner, or a name. */
  subject?: string;
  /** In snake case, such as `lives_in`. */
  predicate: string;
  object: string;
  /** The words of the memory that say so, exactly. */
  quote: string;
  aspect?: "Identity" | "Knowledge" | "Decision" | "Event" | "Problem" | "Relationship" | "Directive" | "Preference" | "Habit" | "Belief" | "Goal" | "Task" | null;
  text?: string | null;
  /** The memory says that this has stopped being true. */
  ends?: boolean;
  valid_from?: string | Date | null;
  valid_until?: string | Date | null;
  subject_type?: "Person" | "Organization" | "Place" | "Event" | "Project" | "Task" | "Technology" | "Product" | "Standard" | "Concept" | "Predicate" | null;
  object_type?: "Person" | "Organization" | "Place" | "Event" | "Project" | "Task" | "Technology" | "Product" | "Standard" | "Concept" | "Predicate" | null;
  confidence?: number | null;
}

/** A template that follows from this one. */
export interface RelatedInput {
  template_id: string;
  /** Create the memory and link it. */
  auto_create?: boolean;
  /** Offer the memory, when it is not created. */
  suggest?: boolean;
  /** `always`, `has_FIELD`, or `has_new_FIELD` for names with no such memory yet. */
  condition?: string;
}

/** In this shape, or as OpenAI, Anthropic, Gemini, ADK, LangChain or the Vercel AI SDK gives it. */
export type SentMessageInput = object | {
  /** Makes repeats certain to be recognised. */
  id?: string | ReadonlyArray<string> | null;
  /** Only `user` is the owner speaking. */
  role?: "user" | "assistant" | "other" | "system" | "tool" | "developer" | "function" | "model" | "human" | "ai";
  content?: string | ReadonlyArray<unknown> | object | null;
  speaker?: string | null;
  at?: string | Date | null;
};

export interface TemplateFieldInput {
  name: string;
  type?: "string" | "text" | "number" | "boolean" | "datetime" | "enum" | "array" | "object";
  required?: boolean;
  description?: string;
  /** The values that a text, or each item of an array, may have. */
  options?: ReadonlyArray<string>;
  validation?: BoundsInput | null;
  default_value?: unknown;
  /** What to prefill it with, such as `person_name` or `rating`. */
  fill?: string | null;
  /** The fields of an object, or of each item of an array. */
  fields?: ReadonlyArray<PartInput>;
}

/** Circumstances that favour a template. Only `keywords_required` can rule it out. */
export interface TriggerContextInput {
  time_of_day?: ReadonlyArray<"morning" | "afternoon" | "evening" | "night" | "breakfast" | "lunch" | "dinner">;
  day_of_week?: ReadonlyArray<"monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday">;
  location_present?: boolean | null;
  location_type?: string | null;
  conversation_type?: string | null;
  keywords_required?: number;
}

export interface TriggerEntityInput {
  type: "person_name" | "company_name" | "job_title" | "place_name" | "country" | "venue_name" | "event_name" | "book_title" | "author_name" | "film_title" | "project_name" | "dish" | "cuisine" | "activity" | "date" | "due_date" | "email" | "phone" | "url" | "money" | "rating" | "distance" | "duration";
  /** How strongly such an entity points to the template. */
  confidence?: number;
}
