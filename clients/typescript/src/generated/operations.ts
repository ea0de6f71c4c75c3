// Written by `make generate`. Do not edit.

import type { CallOptions, Traits } from "../sending.js";
import type * as given from "./arguments.js";
import type * as results from "./results.js";

export interface Signatures {
  ask: { arguments: given.AskArguments; result: results.Answered };
  audit_list: { arguments: given.AuditListArguments; result: results.AuditPage };
  check_sensitivity: { arguments: given.CheckSensitivityArguments; result: results.SensitivityHints };
  clear_profile: { arguments: given.ClearProfileArguments; result: results.Cleared };
  confirm_forget_request: { arguments: given.ConfirmForgetRequestArguments; result: results.DeletedMemories };
  context_brief: { arguments: given.ContextBriefArguments; result: results.Brief };
  correct_fact: { arguments: given.CorrectFactArguments; result: results.Corrected };
  create_memories: { arguments: given.CreateMemoriesArguments; result: results.Outcomes };
  create_memory: { arguments: given.CreateMemoryArguments; result: results.CreatedMemory };
  delete_label: { arguments: given.DeleteLabelArguments; result: results.DeletedLabel };
  delete_memories: { arguments: given.DeleteMemoriesArguments; result: results.DeletedCount };
  delete_memory: { arguments: given.DeleteMemoryArguments; result: results.DeletedMemory };
  delete_space: { arguments: given.DeleteSpaceArguments; result: results.DeletedSpace };
  delete_template: { arguments: given.DeleteTemplateArguments; result: results.TemplateDeleted };
  discard_upload: { arguments: given.DiscardUploadArguments; result: results.UploadResult };
  dismiss_forget_request: { arguments: given.DismissForgetRequestArguments; result: results.ApiDismissed };
  dismiss_merge: { arguments: given.DismissMergeArguments; result: results.FactsDismissed };
  erase_account: { arguments: given.EraseAccountArguments; result: results.Erasing };
  explain_memory: { arguments: given.ExplainMemoryArguments; result: results.Explanation };
  forget_entity: { arguments: given.ForgetEntityArguments; result: results.Forgotten };
  forget_memories: { arguments: given.ForgetMemoriesArguments; result: results.DeletedOrAsked };
  get_entity: { arguments: given.GetEntityArguments; result: results.EntityResult };
  get_episode: { arguments: given.GetEpisodeArguments; result: results.Episode };
  get_erasure: { arguments: given.GetErasureArguments; result: results.ErasureResult };
  get_memory: { arguments: given.GetMemoryArguments; result: results.WholeMemory };
  get_preferences: { arguments: given.GetPreferencesArguments; result: results.PreferencesResult };
  get_profile: { arguments: given.GetProfileArguments; result: results.Profile };
  get_relationship: { arguments: given.GetRelationshipArguments; result: results.BondResult };
  get_status: { arguments: given.GetStatusArguments; result: results.Status };
  get_template: { arguments: given.GetTemplateArguments; result: results.TemplateResult };
  get_upload: { arguments: given.GetUploadArguments; result: results.UploadResult };
  get_user_analysis: { arguments: given.GetUserAnalysisArguments; result: results.Analyses };
  import_upload: { arguments: given.ImportUploadArguments; result: results.ReportResult };
  link_memories: { arguments: given.LinkMemoriesArguments; result: results.LinkResult };
  list_app_fields: { arguments: given.ListAppFieldsArguments; result: results.AppFields };
  list_audited_clients: { arguments: given.ListAuditedClientsArguments; result: results.Clients };
  list_entities: { arguments: given.ListEntitiesArguments; result: results.EntityPage };
  list_facts: { arguments: given.ListFactsArguments; result: results.FactPage };
  list_forget_requests: { arguments: given.ListForgetRequestsArguments; result: results.ForgetRequests };
  list_grants: { arguments: given.ListGrantsArguments; result: results.Grants };
  list_imports: { arguments: given.ListImportsArguments; result: results.Imports };
  list_labels: { arguments: given.ListLabelsArguments; result: results.Labels };
  list_links: { arguments: given.ListLinksArguments; result: results.LinkPage };
  list_memories: { arguments: given.ListMemoriesArguments; result: results.MemoryPage };
  list_relationships: { arguments: given.ListRelationshipsArguments; result: results.BondList };
  list_sensitive_memories: { arguments: given.ListSensitiveMemoriesArguments; result: results.MemoryPage };
  list_spaces: { arguments: given.ListSpacesArguments; result: results.Spaces };
  list_templates: { arguments: given.ListTemplatesArguments; result: results.TemplateList };
  memory_ingest: { arguments: given.MemoryIngestArguments; result: results.Ingested };
  memory_list: { arguments: given.MemoryListArguments; result: results.PageList };
  memory_read: { arguments: given.MemoryReadArguments; result: results.Page };
  memory_search: { arguments: given.MemorySearchArguments; result: results.Answer };
  memory_write: { arguments: given.MemoryWriteArguments; result: results.PageWritten };
  merge_entities: { arguments: given.MergeEntitiesArguments; result: results.Merged };
  profile_get: { arguments: given.ProfileGetArguments; result: results.ProfileDocuments };
  profile_update: { arguments: given.ProfileUpdateArguments; result: results.ProfileUpdated };
  rebuild_profile: { arguments: given.RebuildProfileArguments; result: results.JobResult };
  record_template_choice: { arguments: given.RecordTemplateChoiceArguments; result: results.ChoiceRecorded };
  reject_fact: { arguments: given.RejectFactArguments; result: results.Verdict };
  release_field: { arguments: given.ReleaseFieldArguments; result: results.Released };
  reopen_account: { arguments: given.ReopenAccountArguments; result: results.ErasureResult };
  restore_fact: { arguments: given.RestoreFactArguments; result: results.Verdict };
  revoke_grant: { arguments: given.RevokeGrantArguments; result: results.Revoked };
  save_label: { arguments: given.SaveLabelArguments; result: results.SavedLabel };
  save_template: { arguments: given.SaveTemplateArguments; result: results.TemplateResult };
  save_user_analysis: { arguments: given.SaveUserAnalysisArguments; result: results.SavedAnalysis };
  set_preferences: { arguments: given.SetPreferencesArguments; result: results.PreferencesResult };
  split_entity: { arguments: given.SplitEntityArguments; result: results.Parted };
  start_upload: { arguments: given.StartUploadArguments; result: results.UploadResult };
  suggest_merges: { arguments: given.SuggestMergesArguments; result: results.MergeHints };
  suggest_templates: { arguments: given.SuggestTemplatesArguments; result: results.Suggestions };
  undo_import: { arguments: given.UndoImportArguments; result: results.Undone };
  unlink_memories: { arguments: given.UnlinkMemoriesArguments; result: results.DeletedId };
  update_memory: { arguments: given.UpdateMemoryArguments; result: results.Written };
  upload_part: { arguments: given.UploadPartArguments; result: results.UploadResult };
}

export const TRAITS: Record<string, Traits> = {
  ask: { repeat: "always", wholeAccount: false },
  audit_list: { repeat: "always", wholeAccount: false },
  check_sensitivity: { repeat: "always", wholeAccount: false },
  clear_profile: { repeat: "never", wholeAccount: false },
  confirm_forget_request: { repeat: "never", wholeAccount: false },
  context_brief: { repeat: "always", wholeAccount: false },
  correct_fact: { repeat: "never", wholeAccount: false },
  create_memories: { repeat: "never", wholeAccount: false },
  create_memory: { repeat: "with_request_id", wholeAccount: false },
  delete_label: { repeat: "never", wholeAccount: false },
  delete_memories: { repeat: "never", wholeAccount: false },
  delete_memory: { repeat: "never", wholeAccount: false },
  delete_space: { repeat: "never", wholeAccount: true },
  delete_template: { repeat: "never", wholeAccount: false },
  discard_upload: { repeat: "never", wholeAccount: false },
  dismiss_forget_request: { repeat: "never", wholeAccount: false },
  dismiss_merge: { repeat: "never", wholeAccount: false },
  erase_account: { repeat: "never", wholeAccount: true },
  explain_memory: { repeat: "always", wholeAccount: false },
  forget_entity: { repeat: "never", wholeAccount: false },
  forget_memories: { repeat: "never", wholeAccount: false },
  get_entity: { repeat: "always", wholeAccount: false },
  get_episode: { repeat: "always", wholeAccount: false },
  get_erasure: { repeat: "always", wholeAccount: true },
  get_memory: { repeat: "always", wholeAccount: false },
  get_preferences: { repeat: "always", wholeAccount: false },
  get_profile: { repeat: "always", wholeAccount: false },
  get_relationship: { repeat: "always", wholeAccount: false },
  get_status: { repeat: "always", wholeAccount: false },
  get_template: { repeat: "always", wholeAccount: false },
  get_upload: { repeat: "always", wholeAccount: false },
  get_user_analysis: { repeat: "always", wholeAccount: false },
  import_upload: { repeat: "never", wholeAccount: false },
  link_memories: { repeat: "never", wholeAccount: false },
  list_app_fields: { repeat: "always", wholeAccount: false },
  list_audited_clients: { repeat: "always", wholeAccount: true },
  list_entities: { repeat: "always", wholeAccount: false },
  list_facts: { repeat: "always", wholeAccount: false },
  list_forget_requests: { repeat: "always", wholeAccount: false },
  list_grants: { repeat: "always", wholeAccount: true },
  list_imports: { repeat: "always", wholeAccount: false },
  list_labels: { repeat: "always", wholeAccount: false },
  list_links: { repeat: "always", wholeAccount: false },
  list_memories: { repeat: "always", wholeAccount: false },
  list_relationships: { repeat: "always", wholeAccount: false },
  list_sensitive_memories: { repeat: "always", wholeAccount: false },
  list_spaces: { repeat: "always", wholeAccount: true },
  list_templates: { repeat: "always", wholeAccount: false },
  memory_ingest: { repeat: "with_request_id", wholeAccount: false },
  memory_list: { repeat: "always", wholeAccount: false },
  memory_read: { repeat: "always", wholeAccount: false },
  memory_search: { repeat: "always", wholeAccount: false },
  memory_write: { repeat: "never", wholeAccount: false },
  merge_entities: { repeat: "never", wholeAccount: false },
  profile_get: { repeat: "always", wholeAccount: false },
  profile_update: { repeat: "never", wholeAccount: false },
  rebuild_profile: { repeat: "never", wholeAccount: false },
  record_template_choice: { repeat: "never", wholeAccount: false },
  reject_fact: { repeat: "never", wholeAccount: false },
  release_field: { repeat: "never", wholeAccount: false },
  reopen_account: { repeat: "never", wholeAccount: true },
  restore_fact: { repeat: "never", wholeAccount: false },
  revoke_grant: { repeat: "never", wholeAccount: true },
  save_label: { repeat: "never", wholeAccount: false },
  save_template: { repeat: "never", wholeAccount: false },
  save_user_analysis: { repeat: "never", wholeAccount: false },
  set_preferences: { repeat: "never", wholeAccount: false },
  split_entity: { repeat: "never", wholeAccount: false },
  start_upload: { repeat: "never", wholeAccount: false },
  suggest_merges: { repeat: "always", wholeAccount: false },
  suggest_templates: { repeat: "always", wholeAccount: false },
  undo_import: { repeat: "never", wholeAccount: false },
  unlink_memories: { repeat: "never", wholeAccount: false },
  update_memory: { repeat: "never", wholeAccount: false },
  upload_part: { repeat: "never", wholeAccount: false },
};

export abstract class Operations {
  abstract call<Result>(operation: string, args?: object, options?: CallOptions): Promise<Result>;

  /**
   * Have the server's model answer a question from the memories, with quotes from them, or abstain. With
   * no model, it returns the best evidence. To read the memories yourself, use memory_search. Needs
   * `memory:read`.
   */
  ask(
    args: given.AskArguments,
    options?: CallOptions,
  ): Promise<results.Answered> {
    return this.call("ask", args, options);
  }

  /**
   * List past calls, newest first, with no content. Call it when the user asks what was read or changed.
   * A client sees only its own calls. Needs `audit:read`.
   */
  audit_list(
    args?: given.AuditListArguments,
    options?: CallOptions,
  ): Promise<results.AuditPage> {
    return this.call("audit_list", args, options);
  }

  /**
   * Say whether a note, or which of some memories, touch health, law, money, religion, sexuality or
   * residency. It goes by word lists, and marks nothing. Needs the owner.
   */
  check_sensitivity(
    args?: given.CheckSensitivityArguments,
    options?: CallOptions,
  ): Promise<results.SensitivityHints> {
    return this.call("check_sensitivity", args, options);
  }

  /**
   * Empty the profile in every namespace, and delete the personality analyses. The memories stay, but
   * only later ones are inferred from, until `release_field` is called with the path `/cleared`. Needs
   * the owner.
   */
  clear_profile(
    args?: given.ClearProfileArguments,
    options?: CallOptions,
  ): Promise<results.Cleared> {
    return this.call("clear_profile", args, options);
  }

  /**
   * Delete a request's memories for good, with the memories that were made from them, and close it.
   * Needs the owner.
   */
  confirm_forget_request(
    args: given.ConfirmForgetRequestArguments,
    options?: CallOptions,
  ): Promise<results.DeletedMemories> {
    return this.call("confirm_forget_request", args, options);
  }

  /**
   * One text for a prompt: the user's profile, allergies, instructions and pinned memories, then the
   * facts and memories that bear on `focus`. Call it at the start of a conversation or a task. What your
   * scopes keep out is named in `omitted`. Needs `profile.<namespace>:read` or `memory:read`.
   */
  context_brief(
    args?: given.ContextBriefArguments,
    options?: CallOptions,
  ): Promise<results.Brief> {
    return this.call("context_brief", args, options);
  }

  /**
   * End a fact that is wrong or out of date, and give its right value if there is one. The statement is
   * saved as a memory, and the old value stays in the history. Only the owner can correct a fact that
   * the owner gave. A repeat changes nothing. Needs `memory:read` and `memory:write`.
   */
  correct_fact(
    args: given.CorrectFactArguments,
    options?: CallOptions,
  ): Promise<results.Corrected> {
    return this.call("correct_fact", args, options);
  }

  /**
   * Save up to 500 memories. Each succeeds or is refused by itself; results are in the order given.
   * Needs `memory:write`.
   */
  create_memories(
    args: given.CreateMemoriesArguments,
    options?: CallOptions,
  ): Promise<results.Outcomes> {
    return this.call("create_memories", args, options);
  }

  /**
   * Save something worth remembering, in the user's own words where you have them. Repeating an `id` or
   * `request_id` with the same fields changes nothing. Other fields are a conflict. Needs
   * `memory:write`.
   */
  create_memory(
    args: given.CreateMemoryArguments,
    options?: CallOptions,
  ): Promise<results.CreatedMemory> {
    return this.call("create_memory", args, options);
  }

  /** Delete a label's description. The memories that carry the tag keep it. Needs `memory:delete`. */
  delete_label(
    args: given.DeleteLabelArguments,
    options?: CallOptions,
  ): Promise<results.DeletedLabel> {
    return this.call("delete_label", args, options);
  }

  /**
   * Forget every memory that is in a conversation, has some tags and has some metadata, as far as each
   * is given. Or undo one import. Needs `memory:delete`.
   */
  delete_memories(
    args?: given.DeleteMemoriesArguments,
    options?: CallOptions,
  ): Promise<results.DeletedCount> {
    return this.call("delete_memories", args, options);
  }

  /**
   * Forget a memory for good, with its links, the memories made from it and all that was derived. Needs
   * `memory:delete`.
   */
  delete_memory(
    args: given.DeleteMemoryArguments,
    options?: CallOptions,
  ): Promise<results.DeletedMemory> {
    return this.call("delete_memory", args, options);
  }

  /**
   * Delete all that a space holds, for good. Its clients stay connected, and start again with nothing.
   * Needs the owner.
   */
  delete_space(
    args: given.DeleteSpaceArguments,
    options?: CallOptions,
  ): Promise<results.DeletedSpace> {
    return this.call("delete_space", args, options);
  }

  /**
   * Delete one of the user's own templates. The memories made with it stay as they are. Needs
   * `memory:write`.
   */
  delete_template(
    args: given.DeleteTemplateArguments,
    options?: CallOptions,
  ): Promise<results.TemplateDeleted> {
    return this.call("delete_template", args, options);
  }

  /** Delete the uploaded file. Memories that were already imported from it stay. Needs the owner. */
  discard_upload(
    args: given.DiscardUploadArguments,
    options?: CallOptions,
  ): Promise<results.UploadResult> {
    return this.call("discard_upload", args, options);
  }

  /** Close a request, and keep its memories. Needs the owner. */
  dismiss_forget_request(
    args: given.DismissForgetRequestArguments,
    options?: CallOptions,
  ): Promise<results.ApiDismissed> {
    return this.call("dismiss_forget_request", args, options);
  }

  /** Say that two entities are not one, so that `suggest_merges` leaves the pair out. Needs the owner. */
  dismiss_merge(
    args: given.DismissMergeArguments,
    options?: CallOptions,
  ): Promise<results.FactsDismissed> {
    return this.call("dismiss_merge", args, options);
  }

  /**
   * Delete everything that is stored about the user, in every space, for good. Follow it with
   * get_erasure or get_status. Needs the owner or the app's backend.
   */
  erase_account(
    args: given.EraseAccountArguments,
    options?: CallOptions,
  ): Promise<results.Erasing> {
    return this.call("erase_account", args, options);
  }

  /**
   * See each claim that the writer, the model and the rules drew from a memory, and why it was or was
   * not kept. Needs the owner.
   */
  explain_memory(
    args: given.ExplainMemoryArguments,
    options?: CallOptions,
  ): Promise<results.Explanation> {
    return this.call("explain_memory", args, options);
  }

  /**
   * Delete, for good, every memory that names an entity, and all that was derived from them. Call it
   * with `dry_run` first, since whatever else those memories say goes too, and then with that reply's
   * `preview`. Needs the owner.
   */
  forget_entity(
    args: given.ForgetEntityArguments,
    options?: CallOptions,
  ): Promise<results.Forgotten> {
    return this.call("forget_entity", args, options);
  }

  /**
   * Delete these memories if the caller's scopes allow it, and otherwise ask the owner to. Needs
   * `memory:read` and `memory:write` or `memory:delete`.
   */
  forget_memories(
    args: given.ForgetMemoriesArguments,
    options?: CallOptions,
  ): Promise<results.DeletedOrAsked> {
    return this.call("forget_memories", args, options);
  }

  /** One entity, with its aliases and the number of memories that name it. Needs the owner. */
  get_entity(
    args: given.GetEntityArguments,
    options?: CallOptions,
  ): Promise<results.EntityResult> {
    return this.call("get_entity", args, options);
  }

  /**
   * Get a conversation, email or document as it was ingested, with its summary and its facts. Needs
   * `memory:read`.
   */
  get_episode(
    args: given.GetEpisodeArguments,
    options?: CallOptions,
  ): Promise<results.Episode> {
    return this.call("get_episode", args, options);
  }

  /**
   * How far the account's erasure has come, or null if it is not erased. Needs the owner or the app's
   * backend.
   */
  get_erasure(
    args?: given.GetErasureArguments,
    options?: CallOptions,
  ): Promise<results.ErasureResult> {
    return this.call("get_erasure", args, options);
  }

  /** Read one whole memory, by id or by path. The id `core` gives the core memory. Needs `memory:read`. */
  get_memory(
    args?: given.GetMemoryArguments,
    options?: CallOptions,
  ): Promise<results.WholeMemory> {
    return this.call("get_memory", args, options);
  }

  /** Read the privacy switches, the template preferences and companion mode. Needs the owner. */
  get_preferences(
    args?: given.GetPreferencesArguments,
    options?: CallOptions,
  ): Promise<results.PreferencesResult> {
    return this.call("get_preferences", args, options);
  }

  /**
   * Who the user is and what their memories hold: profile, statistics, topics and queries worth trying.
   * Call it at the start of a conversation, or when the user asks what you know about them. A field
   * whose `confidence` is below 1 was inferred. The format `summary` gives only the text, a count and
   * the topics. Needs `profile.core:read` and `memory:read`.
   */
  get_profile(
    args?: given.GetProfileArguments,
    options?: CallOptions,
  ): Promise<results.Profile> {
    return this.call("get_profile", args, options);
  }

  /**
   * How close the owner is to someone, judged from the memories that name them. Needs companion mode.
   * Needs `memory:read`.
   */
  get_relationship(
    args: given.GetRelationshipArguments,
    options?: CallOptions,
  ): Promise<results.BondResult> {
    return this.call("get_relationship", args, options);
  }

  /**
   * See what is still being worked on, what could not be read, and what the model has cost. Needs the
   * owner.
   */
  get_status(
    args?: given.GetStatusArguments,
    options?: CallOptions,
  ): Promise<results.Status> {
    return this.call("get_status", args, options);
  }

  /**
   * Show a template's fields, triggers and example, and preview a memory made with it. With `content`,
   * check and preview those values without saving them. Needs `memory:read`.
   */
  get_template(
    args: given.GetTemplateArguments,
    options?: CallOptions,
  ): Promise<results.TemplateResult> {
    return this.call("get_template", args, options);
  }

  /** The upload that is under way, if there is one, so that it can be resumed. Needs the owner. */
  get_upload(
    args?: given.GetUploadArguments,
    options?: CallOptions,
  ): Promise<results.UploadResult> {
    return this.call("get_upload", args, options);
  }

  /**
   * The latest Big Five analysis, or null if there is none, and the history of analyses. Needs
   * `memory:read`.
   */
  get_user_analysis(
    args?: given.GetUserAnalysisArguments,
    options?: CallOptions,
  ): Promise<results.Analyses> {
    return this.call("get_user_analysis", args, options);
  }

  /**
   * Import the uploaded file for a few seconds. Call again with the same arguments until `report.done`.
   * Needs the owner.
   */
  import_upload(
    args: given.ImportUploadArguments,
    options?: CallOptions,
  ): Promise<results.ReportResult> {
    return this.call("import_upload", args, options);
  }

  /**
   * Record how two or more memories relate. The link is deleted when any of them is. Needs
   * `memory:write`.
   */
  link_memories(
    args: given.LinkMemoriesArguments,
    options?: CallOptions,
  ): Promise<results.LinkResult> {
    return this.call("link_memories", args, options);
  }

  /**
   * The profile fields that the app has defined, with their types and choices. Set them with
   * profile_update and the namespace `app`, or give them as a memory's `facts`. Needs
   * `profile.core:read` or `profile.app:read`.
   */
  list_app_fields(
    args?: given.ListAppFieldsArguments,
    options?: CallOptions,
  ): Promise<results.AppFields> {
    return this.call("list_app_fields", args, options);
  }

  /**
   * Name up to 100 clients that have calls in the audit trail, whether or not they are still connected.
   * Needs the owner.
   */
  list_audited_clients(
    args?: given.ListAuditedClientsArguments,
    options?: CallOptions,
  ): Promise<results.Clients> {
    return this.call("list_audited_clients", args, options);
  }

  /**
   * List the people, places, organisations and things that memories name, the most mentioned first.
   * Needs `memory:read`.
   */
  list_entities(
    args?: given.ListEntitiesArguments,
    options?: CallOptions,
  ): Promise<results.EntityPage> {
    return this.call("list_entities", args, options);
  }

  /**
   * List what is known about the owner and the people and things in their life, newest first, each with
   * the quotes behind it. Use `as_of` for what held at some time, and `include_superseded` for the
   * history. Needs `memory:read`.
   */
  list_facts(
    args?: given.ListFactsArguments,
    options?: CallOptions,
  ): Promise<results.FactPage> {
    return this.call("list_facts", args, options);
  }

  /**
   * List what the owner asked in chat to have forgotten, and what clients have asked, up to ten of each,
   * with the memories that are meant. Nothing is deleted until `confirm_forget_request`. Needs the
   * owner.
   */
  list_forget_requests(
    args?: given.ListForgetRequestsArguments,
    options?: CallOptions,
  ): Promise<results.ForgetRequests> {
    return this.call("list_forget_requests", args, options);
  }

  /**
   * List the connected clients with their scopes, and the owner's own tokens and browsers. Needs the
   * owner.
   */
  list_grants(
    args?: given.ListGrantsArguments,
    options?: CallOptions,
  ): Promise<results.Grants> {
    return this.call("list_grants", args, options);
  }

  /** The imports that created or updated memories, newest first. Needs the owner. */
  list_imports(
    args?: given.ListImportsArguments,
    options?: CallOptions,
  ): Promise<results.Imports> {
    return this.call("list_imports", args, options);
  }

  /**
   * The saved labels and the tags, the most used first, with their counts. Pass them to memory_search to
   * narrow it. Needs `memory:read`.
   */
  list_labels(
    args?: given.ListLabelsArguments,
    options?: CallOptions,
  ): Promise<results.Labels> {
    return this.call("list_labels", args, options);
  }

  /** Page through links, newest first. Needs `memory:read`. */
  list_links(
    args?: given.ListLinksArguments,
    options?: CallOptions,
  ): Promise<results.LinkPage> {
    return this.call("list_links", args, options);
  }

  /**
   * Page through memories, newest first. To find some by meaning or by a word, use memory_search. Needs
   * `memory:read`.
   */
  list_memories(
    args?: given.ListMemoriesArguments,
    options?: CallOptions,
  ): Promise<results.MemoryPage> {
    return this.call("list_memories", args, options);
  }

  /** List the owner's relationships, the strongest first. Needs companion mode. Needs `memory:read`. */
  list_relationships(
    args?: given.ListRelationshipsArguments,
    options?: CallOptions,
  ): Promise<results.BondList> {
    return this.call("list_relationships", args, options);
  }

  /**
   * Page through the memories that are marked sensitive, or those that only look it, newest first. Needs
   * the owner.
   */
  list_sensitive_memories(
    args?: given.ListSensitiveMemoriesArguments,
    options?: CallOptions,
  ): Promise<results.MemoryPage> {
    return this.call("list_sensitive_memories", args, options);
  }

  /** The default space, and then by name each other space that holds anything. Needs the owner. */
  list_spaces(
    args?: given.ListSpacesArguments,
    options?: CallOptions,
  ): Promise<results.Spaces> {
    return this.call("list_spaces", args, options);
  }

  /**
   * List the built-in templates and the user's own, in brief. Call it when the user wants to pick one.
   * Needs `memory:read`.
   */
  list_templates(
    args?: given.ListTemplatesArguments,
    options?: CallOptions,
  ): Promise<results.TemplateList> {
    return this.call("list_templates", args, options);
  }

  /**
   * Remember a conversation (`messages`), or an email or document (`text`), of up to 2 MB. Send a
   * growing conversation again under the same `conversation_id`: only its new messages are added. Needs
   * `memory:write`.
   */
  memory_ingest(
    args?: given.MemoryIngestArguments,
    options?: CallOptions,
  ): Promise<results.Ingested> {
    return this.call("memory_ingest", args, options);
  }

  /**
   * List the memories that have a path, newest first. Call it to see which pages exist before writing
   * one; to find something by meaning, use memory_search. Needs `memory:read`.
   */
  memory_list(
    args?: given.MemoryListArguments,
    options?: CallOptions,
  ): Promise<results.PageList> {
    return this.call("memory_list", args, options);
  }

  /**
   * Read one memory in full, by its path or id. Call it when a search snippet is not enough, and before
   * rewriting a page. Needs `memory:read`.
   */
  memory_read(
    args?: given.MemoryReadArguments,
    options?: CallOptions,
  ): Promise<results.Page> {
    return this.call("memory_read", args, options);
  }

  /**
   * Find memories and facts by a question or keywords. Call it before answering anything that depends on
   * the user's past. The query may name people and times, as in "What did Sarah say last week?". A
   * result marked `superseded` says something that no longer holds, and one marked `weak` is probably
   * unrelated. Needs `memory:read`.
   */
  memory_search(
    args?: given.MemorySearchArguments,
    options?: CallOptions,
  ): Promise<results.Answer> {
    return this.call("memory_search", args, options);
  }

  /**
   * Create the page at a path, or replace it whole. Call it for a document that you will keep up to
   * date; for a single thing to remember, use create_memory. Pages under `style/` are sensitive. Needs
   * `memory:write`.
   */
  memory_write(
    args: given.MemoryWriteArguments,
    options?: CallOptions,
  ): Promise<results.PageWritten> {
    return this.call("memory_write", args, options);
  }

  /** Say that several entities are one. `split_entity` undoes it. Needs the owner. */
  merge_entities(
    args: given.MergeEntitiesArguments,
    options?: CallOptions,
  ): Promise<results.Merged> {
    return this.call("merge_entities", args, options);
  }

  /**
   * The user's name, languages, time zone, work and how they like to be answered. `gaps` names what is
   * still unknown: ask the user rather than guess. Needs `profile.core:read`.
   */
  profile_get(
    args?: given.ProfileGetArguments,
    options?: CallOptions,
  ): Promise<results.ProfileDocuments> {
    return this.call("profile_get", args, options);
  }

  /**
   * Set fields of the profile to what the user told you or you observed; never to a guess. Cite memories
   * in `evidence`. Fields that the owner set are skipped. Keep health, family, legal and money matters
   * out of `core`. Needs `profile.<namespace>:write`.
   */
  profile_update(
    args: given.ProfileUpdateArguments,
    options?: CallOptions,
  ): Promise<results.ProfileUpdated> {
    return this.call("profile_update", args, options);
  }

  /**
   * Derive everything again, and have the model write the summary. Follow the job with get_status. Needs
   * the owner.
   */
  rebuild_profile(
    args?: given.RebuildProfileArguments,
    options?: CallOptions,
  ): Promise<results.JobResult> {
    return this.call("rebuild_profile", args, options);
  }

  /**
   * Say which suggested template the user took, or that they declined, so that later suggestions
   * improve. Call it once for each template taken. Needs `memory:write`.
   */
  record_template_choice(
    args: given.RecordTemplateChoiceArguments,
    options?: CallOptions,
  ): Promise<results.ChoiceRecorded> {
    return this.call("record_template_choice", args, options);
  }

  /**
   * Say that a fact is wrong. Its memories stay, but neither they nor new ones bring it back. Needs the
   * owner.
   */
  reject_fact(
    args: given.RejectFactArguments,
    options?: CallOptions,
  ): Promise<results.Verdict> {
    return this.call("reject_fact", args, options);
  }

  /**
   * Remove a field's explicit value, or the hold of a null, so that clients and inference may fill it.
   * Needs the owner.
   */
  release_field(
    args: given.ReleaseFieldArguments,
    options?: CallOptions,
  ): Promise<results.Released> {
    return this.call("release_field", args, options);
  }

  /**
   * Let an erased user id start again, with nothing stored. It works from 15 minutes after the erasure.
   * Needs the owner or the app's backend.
   */
  reopen_account(
    args: given.ReopenAccountArguments,
    options?: CallOptions,
  ): Promise<results.ErasureResult> {
    return this.call("reopen_account", args, options);
  }

  /** Undo `reject_fact`. `list_facts` with `rejected` shows what can be restored. Needs the owner. */
  restore_fact(
    args: given.RestoreFactArguments,
    options?: CallOptions,
  ): Promise<results.Verdict> {
    return this.call("restore_fact", args, options);
  }

  /** End a grant. Its tokens stop working at once; what the client wrote stays. Needs the owner. */
  revoke_grant(
    args: given.RevokeGrantArguments,
    options?: CallOptions,
  ): Promise<results.Revoked> {
    return this.call("revoke_grant", args, options);
  }

  /**
   * Give a tag a description, by which it is suggested for new episodes. Saving again replaces it. Needs
   * `memory:write`.
   */
  save_label(
    args: given.SaveLabelArguments,
    options?: CallOptions,
  ): Promise<results.SavedLabel> {
    return this.call("save_label", args, options);
  }

  /**
   * Create a template of the user's own, copy one with `copy_from`, or change one by its `id`. A change
   * keeps what it leaves out, makes a new version, and alters no memory. Needs `memory:write`.
   */
  save_template(
    args?: given.SaveTemplateArguments,
    options?: CallOptions,
  ): Promise<results.TemplateResult> {
    return this.call("save_template", args, options);
  }

  /**
   * Record your Big Five assessment of the user, each trait from 0 to 1. Call it after reading enough of
   * their memories to judge. Earlier analyses are kept. Any client that reads memories can read the
   * summary, so put nothing sensitive in it. Needs `memory:write`.
   */
  save_user_analysis(
    args: given.SaveUserAnalysisArguments,
    options?: CallOptions,
  ): Promise<results.SavedAnalysis> {
    return this.call("save_user_analysis", args, options);
  }

  /**
   * Change preferences. Inference is on or off for every space, and turning it off also removes what was
   * inferred. Needs the owner.
   */
  set_preferences(
    args: given.SetPreferencesArguments,
    options?: CallOptions,
  ): Promise<results.PreferencesResult> {
    return this.call("set_preferences", args, options);
  }

  /** Undo a merge, or with `name` say that one alias is someone or something else. Needs the owner. */
  split_entity(
    args: given.SplitEntityArguments,
    options?: CallOptions,
  ): Promise<results.Parted> {
    return this.call("split_entity", args, options);
  }

  /**
   * Begin sending a file to import. It replaces any earlier upload, and is kept for a day at most. Needs
   * the owner.
   */
  start_upload(
    args: given.StartUploadArguments,
    options?: CallOptions,
  ): Promise<results.UploadResult> {
    return this.call("start_upload", args, options);
  }

  /**
   * List pairs of entities that may be one, by spelling, initials or meaning. It merges nothing. Needs
   * the owner.
   */
  suggest_merges(
    args?: given.SuggestMergesArguments,
    options?: CallOptions,
  ): Promise<results.MergeHints> {
    return this.call("suggest_merges", args, options);
  }

  /**
   * Find the templates that suit a note, each filled in from its text. Call it before saving a note
   * about a person, meeting, task, meal, book and the like. Most notes get none. To use one, pass its
   * `template_id` to create_memory, with its `prefill` and any `missing_fields` as `content`. Needs
   * `memory:read`.
   */
  suggest_templates(
    args: given.SuggestTemplatesArguments,
    options?: CallOptions,
  ): Promise<results.Suggestions> {
    return this.call("suggest_templates", args, options);
  }

  /**
   * Delete the memories that an import created, and bring back the text that it replaced. What a later
   * import has too is spared. Call again until `done`. Needs the owner.
   */
  undo_import(
    args: given.UndoImportArguments,
    options?: CallOptions,
  ): Promise<results.Undone> {
    return this.call("undo_import", args, options);
  }

  /** Delete a link. Its memories stay. Needs `memory:delete`. */
  unlink_memories(
    args: given.UnlinkMemoriesArguments,
    options?: CallOptions,
  ): Promise<results.DeletedId> {
    return this.call("unlink_memories", args, options);
  }

  /**
   * Correct a memory. Send only the fields that change; what was derived from the old text is withdrawn.
   * Needs `memory:read` and `memory:write`.
   */
  update_memory(
    args: given.UpdateMemoryArguments,
    options?: CallOptions,
  ): Promise<results.Written> {
    return this.call("update_memory", args, options);
  }

  /**
   * Send the part of the file that starts at `upload.received`. Sending a part again changes nothing.
   * Needs the owner.
   */
  upload_part(
    args: given.UploadPartArguments,
    options?: CallOptions,
  ): Promise<results.UploadResult> {
    return this.call("upload_part", args, options);
  }
}
