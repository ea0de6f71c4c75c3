# Written by `make generate`. Do not edit.
"""A method for each operation."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Unpack

from corememory_client import arguments, results
from corememory_client.shapes import Shape

READS = frozenset(
    [
        "ask",
        "audit_list",
        "check_sensitivity",
        "context_brief",
        "explain_memory",
        "get_entity",
        "get_episode",
        "get_erasure",
        "get_memory",
        "get_preferences",
        "get_profile",
        "get_relationship",
        "get_status",
        "get_template",
        "get_upload",
        "get_user_analysis",
        "list_app_fields",
        "list_audited_clients",
        "list_entities",
        "list_facts",
        "list_forget_requests",
        "list_grants",
        "list_imports",
        "list_labels",
        "list_links",
        "list_memories",
        "list_relationships",
        "list_sensitive_memories",
        "list_spaces",
        "list_templates",
        "memory_list",
        "memory_read",
        "memory_search",
        "profile_get",
        "suggest_merges",
        "suggest_templates",
    ]
)
WITH_REQUEST_ID = frozenset(["create_memory", "memory_ingest"])
WHOLE_ACCOUNT = frozenset(
    [
        "delete_space",
        "erase_account",
        "get_erasure",
        "list_audited_clients",
        "list_grants",
        "list_spaces",
        "reopen_account",
        "revoke_grant",
    ]
)
RESULTS: dict[str, type[Shape]] = {
    "ask": results.Answered,
    "audit_list": results.AuditPage,
    "check_sensitivity": results.SensitivityHints,
    "clear_profile": results.Cleared,
    "confirm_forget_request": results.DeletedMemories,
    "context_brief": results.Brief,
    "correct_fact": results.Corrected,
    "create_memories": results.Outcomes,
    "create_memory": results.CreatedMemory,
    "delete_label": results.DeletedLabel,
    "delete_memories": results.DeletedCount,
    "delete_memory": results.DeletedMemory,
    "delete_space": results.DeletedSpace,
    "delete_template": results.TemplateDeleted,
    "discard_upload": results.UploadResult,
    "dismiss_forget_request": results.ApiDismissed,
    "dismiss_merge": results.FactsDismissed,
    "erase_account": results.Erasing,
    "explain_memory": results.Explanation,
    "forget_entity": results.Forgotten,
    "forget_memories": results.DeletedOrAsked,
    "get_entity": results.EntityResult,
    "get_episode": results.Episode,
    "get_erasure": results.ErasureResult,
    "get_memory": results.WholeMemory,
    "get_preferences": results.PreferencesResult,
    "get_profile": results.Profile,
    "get_relationship": results.BondResult,
    "get_status": results.Status,
    "get_template": results.TemplateResult,
    "get_upload": results.UploadResult,
    "get_user_analysis": results.Analyses,
    "import_upload": results.ReportResult,
    "link_memories": results.LinkResult,
    "list_app_fields": results.AppFields,
    "list_audited_clients": results.Clients,
    "list_entities": results.EntityPage,
    "list_facts": results.FactPage,
    "list_forget_requests": results.ForgetRequests,
    "list_grants": results.Grants,
    "list_imports": results.Imports,
    "list_labels": results.Labels,
    "list_links": results.LinkPage,
    "list_memories": results.MemoryPage,
    "list_relationships": results.BondList,
    "list_sensitive_memories": results.MemoryPage,
    "list_spaces": results.Spaces,
    "list_templates": results.TemplateList,
    "memory_ingest": results.Ingested,
    "memory_list": results.PageList,
    "memory_read": results.Page,
    "memory_search": results.Answer,
    "memory_write": results.PageWritten,
    "merge_entities": results.Merged,
    "profile_get": results.ProfileDocuments,
    "profile_update": results.ProfileUpdated,
    "rebuild_profile": results.JobResult,
    "record_template_choice": results.ChoiceRecorded,
    "reject_fact": results.Verdict,
    "release_field": results.Released,
    "reopen_account": results.ErasureResult,
    "restore_fact": results.Verdict,
    "revoke_grant": results.Revoked,
    "save_label": results.SavedLabel,
    "save_template": results.TemplateResult,
    "save_user_analysis": results.SavedAnalysis,
    "set_preferences": results.PreferencesResult,
    "split_entity": results.Parted,
    "start_upload": results.UploadResult,
    "suggest_merges": results.MergeHints,
    "suggest_templates": results.Suggestions,
    "undo_import": results.Undone,
    "unlink_memories": results.DeletedId,
    "update_memory": results.Written,
    "upload_part": results.UploadResult,
}


class Operations(ABC):
    @abstractmethod
    def call(self, operation: str, arguments: Mapping[str, Any]) -> Any: ...
    def ask(self, **given: Unpack[arguments.AskArguments]) -> results.Answered:
        """Have the server's model answer a question from the memories, with quotes from them, or abstain.
        With no model, it returns the best evidence. To read the memories yourself, use memory_search.
        Needs `memory:read`."""
        result: results.Answered = self.call("ask", given)
        return result

    def audit_list(self, **given: Unpack[arguments.AuditListArguments]) -> results.AuditPage:
        """List past calls, newest first, with no content. Call it when the user asks what was read or
        changed. A client sees only its own calls. Needs `audit:read`."""
        result: results.AuditPage = self.call("audit_list", given)
        return result

    def check_sensitivity(
        self, **given: Unpack[arguments.CheckSensitivityArguments]
    ) -> results.SensitivityHints:
        """Say whether a note, or which of some memories, touch health, law, money, religion, sexuality or
        residency. It goes by word lists, and marks nothing. Needs the owner."""
        result: results.SensitivityHints = self.call("check_sensitivity", given)
        return result

    def clear_profile(self, **given: Unpack[arguments.ClearProfileArguments]) -> results.Cleared:
        """Empty the profile in every namespace, and delete the personality analyses. The memories stay,
        but only later ones are inferred from, until `release_field` is called with the path `/cleared`.
        Needs the owner."""
        result: results.Cleared = self.call("clear_profile", given)
        return result

    def confirm_forget_request(
        self, **given: Unpack[arguments.ConfirmForgetRequestArguments]
    ) -> results.DeletedMemories:
        """Delete a request's memories for good, with the memories that were made from them, and close it.
        Needs the owner."""
        result: results.DeletedMemories = self.call("confirm_forget_request", given)
        return result

    def context_brief(self, **given: Unpack[arguments.ContextBriefArguments]) -> results.Brief:
        """One text for a prompt: the user's profile, allergies, instructions and pinned memories, then
        the facts and memories that bear on `focus`. Call it at the start of a conversation or a task.
        What your scopes keep out is named in `omitted`. Needs `profile.<namespace>:read` or
        `memory:read`."""
        result: results.Brief = self.call("context_brief", given)
        return result

    def correct_fact(self, **given: Unpack[arguments.CorrectFactArguments]) -> results.Corrected:
        """End a fact that is wrong or out of date, and give its right value if there is one. The
        statement is saved as a memory, and the old value stays in the history. Only the owner can correct
        a fact that the owner gave. A repeat changes nothing. Needs `memory:read` and `memory:write`."""
        result: results.Corrected = self.call("correct_fact", given)
        return result

    def create_memories(self, **given: Unpack[arguments.CreateMemoriesArguments]) -> results.Outcomes:
        """Save up to 500 memories. Each succeeds or is refused by itself; results are in the order given.
        Needs `memory:write`."""
        result: results.Outcomes = self.call("create_memories", given)
        return result

    def create_memory(self, **given: Unpack[arguments.CreateMemoryArguments]) -> results.CreatedMemory:
        """Save something worth remembering, in the user's own words where you have them. Repeating an
        `id` or `request_id` with the same fields changes nothing. Other fields are a conflict. Needs
        `memory:write`."""
        result: results.CreatedMemory = self.call("create_memory", given)
        return result

    def delete_label(self, **given: Unpack[arguments.DeleteLabelArguments]) -> results.DeletedLabel:
        """Delete a label's description. The memories that carry the tag keep it. Needs
        `memory:delete`."""
        result: results.DeletedLabel = self.call("delete_label", given)
        return result

    def delete_memories(self, **given: Unpack[arguments.DeleteMemoriesArguments]) -> results.DeletedCount:
        """Forget every memory that is in a conversation, has some tags and has some metadata, as far as
        each is given. Or undo one import. Needs `memory:delete`."""
        result: results.DeletedCount = self.call("delete_memories", given)
        return result

    def delete_memory(self, **given: Unpack[arguments.DeleteMemoryArguments]) -> results.DeletedMemory:
        """Forget a memory for good, with its links, the memories made from it and all that was derived.
        Needs `memory:delete`."""
        result: results.DeletedMemory = self.call("delete_memory", given)
        return result

    def delete_space(self, **given: Unpack[arguments.DeleteSpaceArguments]) -> results.DeletedSpace:
        """Delete all that a space holds, for good. Its clients stay connected, and start again with
        nothing. Needs the owner."""
        result: results.DeletedSpace = self.call("delete_space", given)
        return result

    def delete_template(self, **given: Unpack[arguments.DeleteTemplateArguments]) -> results.TemplateDeleted:
        """Delete one of the user's own templates. The memories made with it stay as they are. Needs
        `memory:write`."""
        result: results.TemplateDeleted = self.call("delete_template", given)
        return result

    def discard_upload(self, **given: Unpack[arguments.DiscardUploadArguments]) -> results.UploadResult:
        """Delete the uploaded file. Memories that were already imported from it stay. Needs the owner."""
        result: results.UploadResult = self.call("discard_upload", given)
        return result

    def dismiss_forget_request(
        self, **given: Unpack[arguments.DismissForgetRequestArguments]
    ) -> results.ApiDismissed:
        """Close a request, and keep its memories. Needs the owner."""
        result: results.ApiDismissed = self.call("dismiss_forget_request", given)
        return result

    def dismiss_merge(self, **given: Unpack[arguments.DismissMergeArguments]) -> results.FactsDismissed:
        """Say that two entities are not one, so that `suggest_merges` leaves the pair out. Needs the
        owner."""
        result: results.FactsDismissed = self.call("dismiss_merge", given)
        return result

    def erase_account(self, **given: Unpack[arguments.EraseAccountArguments]) -> results.Erasing:
        """Delete everything that is stored about the user, in every space, for good. Follow it with
        get_erasure or get_status. Needs the owner or the app's backend."""
        result: results.Erasing = self.call("erase_account", given)
        return result

    def explain_memory(self, **given: Unpack[arguments.ExplainMemoryArguments]) -> results.Explanation:
        """See each claim that the writer, the model and the rules drew from a memory, and why it was or
        was not kept. Needs the owner."""
        result: results.Explanation = self.call("explain_memory", given)
        return result

    def forget_entity(self, **given: Unpack[arguments.ForgetEntityArguments]) -> results.Forgotten:
        """Delete, for good, every memory that names an entity, and all that was derived from them. Call
        it with `dry_run` first, since whatever else those memories say goes too, and then with that
        reply's `preview`. Needs the owner."""
        result: results.Forgotten = self.call("forget_entity", given)
        return result

    def forget_memories(self, **given: Unpack[arguments.ForgetMemoriesArguments]) -> results.DeletedOrAsked:
        """Delete these memories if the caller's scopes allow it, and otherwise ask the owner to. Needs
        `memory:read` and `memory:write` or `memory:delete`."""
        result: results.DeletedOrAsked = self.call("forget_memories", given)
        return result

    def get_entity(self, **given: Unpack[arguments.GetEntityArguments]) -> results.EntityResult:
        """One entity, with its aliases and the number of memories that name it. Needs the owner."""
        result: results.EntityResult = self.call("get_entity", given)
        return result

    def get_episode(self, **given: Unpack[arguments.GetEpisodeArguments]) -> results.Episode:
        """Get a conversation, email or document as it was ingested, with its summary and its facts. Needs
        `memory:read`."""
        result: results.Episode = self.call("get_episode", given)
        return result

    def get_erasure(self, **given: Unpack[arguments.GetErasureArguments]) -> results.ErasureResult:
        """How far the account's erasure has come, or null if it is not erased. Needs the owner or the
        app's backend."""
        result: results.ErasureResult = self.call("get_erasure", given)
        return result

    def get_memory(self, **given: Unpack[arguments.GetMemoryArguments]) -> results.WholeMemory:
        """Read one whole memory, by id or by path. The id `core` gives the core memory. Needs
        `memory:read`."""
        result: results.WholeMemory = self.call("get_memory", given)
        return result

    def get_preferences(
        self, **given: Unpack[arguments.GetPreferencesArguments]
    ) -> results.PreferencesResult:
        """Read the privacy switches, the template preferences and companion mode. Needs the owner."""
        result: results.PreferencesResult = self.call("get_preferences", given)
        return result

    def get_profile(self, **given: Unpack[arguments.GetProfileArguments]) -> results.Profile:
        """Who the user is and what their memories hold: profile, statistics, topics and queries worth
        trying. Call it at the start of a conversation, or when the user asks what you know about them. A
        field whose `confidence` is below 1 was inferred. The format `summary` gives only the text, a
        count and the topics. Needs `profile.core:read` and `memory:read`."""
        result: results.Profile = self.call("get_profile", given)
        return result

    def get_relationship(self, **given: Unpack[arguments.GetRelationshipArguments]) -> results.BondResult:
        """How close the owner is to someone, judged from the memories that name them. Needs companion
        mode. Needs `memory:read`."""
        result: results.BondResult = self.call("get_relationship", given)
        return result

    def get_status(self, **given: Unpack[arguments.GetStatusArguments]) -> results.Status:
        """See what is still being worked on, what could not be read, and what the model has cost. Needs
        the owner."""
        result: results.Status = self.call("get_status", given)
        return result

    def get_template(self, **given: Unpack[arguments.GetTemplateArguments]) -> results.TemplateResult:
        """Show a template's fields, triggers and example, and preview a memory made with it. With
        `content`, check and preview those values without saving them. Needs `memory:read`."""
        result: results.TemplateResult = self.call("get_template", given)
        return result

    def get_upload(self, **given: Unpack[arguments.GetUploadArguments]) -> results.UploadResult:
        """The upload that is under way, if there is one, so that it can be resumed. Needs the owner."""
        result: results.UploadResult = self.call("get_upload", given)
        return result

    def get_user_analysis(self, **given: Unpack[arguments.GetUserAnalysisArguments]) -> results.Analyses:
        """The latest Big Five analysis, or null if there is none, and the history of analyses. Needs
        `memory:read`."""
        result: results.Analyses = self.call("get_user_analysis", given)
        return result

    def import_upload(self, **given: Unpack[arguments.ImportUploadArguments]) -> results.ReportResult:
        """Import the uploaded file for a few seconds. Call again with the same arguments until
        `report.done`. Needs the owner."""
        result: results.ReportResult = self.call("import_upload", given)
        return result

    def link_memories(self, **given: Unpack[arguments.LinkMemoriesArguments]) -> results.LinkResult:
        """Record how two or more memories relate. The link is deleted when any of them is. Needs
        `memory:write`."""
        result: results.LinkResult = self.call("link_memories", given)
        return result

    def list_app_fields(self, **given: Unpack[arguments.ListAppFieldsArguments]) -> results.AppFields:
        """The profile fields that the app has defined, with their types and choices. Set them with
        profile_update and the namespace `app`, or give them as a memory's `facts`. Needs
        `profile.core:read` or `profile.app:read`."""
        result: results.AppFields = self.call("list_app_fields", given)
        return result

    def list_audited_clients(self, **given: Unpack[arguments.ListAuditedClientsArguments]) -> results.Clients:
        """Name up to 100 clients that have calls in the audit trail, whether or not they are still
        connected. Needs the owner."""
        result: results.Clients = self.call("list_audited_clients", given)
        return result

    def list_entities(self, **given: Unpack[arguments.ListEntitiesArguments]) -> results.EntityPage:
        """List the people, places, organisations and things that memories name, the most mentioned first.
        Needs `memory:read`."""
        result: results.EntityPage = self.call("list_entities", given)
        return result

    def list_facts(self, **given: Unpack[arguments.ListFactsArguments]) -> results.FactPage:
        """List what is known about the owner and the people and things in their life, newest first, each
        with the quotes behind it. Use `as_of` for what held at some time, and `include_superseded` for
        the history. Needs `memory:read`."""
        result: results.FactPage = self.call("list_facts", given)
        return result

    def list_forget_requests(
        self, **given: Unpack[arguments.ListForgetRequestsArguments]
    ) -> results.ForgetRequests:
        """List what the owner asked in chat to have forgotten, and what clients have asked, up to ten of
        each, with the memories that are meant. Nothing is deleted until `confirm_forget_request`. Needs
        the owner."""
        result: results.ForgetRequests = self.call("list_forget_requests", given)
        return result

    def list_grants(self, **given: Unpack[arguments.ListGrantsArguments]) -> results.Grants:
        """List the connected clients with their scopes, and the owner's own tokens and browsers. Needs
        the owner."""
        result: results.Grants = self.call("list_grants", given)
        return result

    def list_imports(self, **given: Unpack[arguments.ListImportsArguments]) -> results.Imports:
        """The imports that created or updated memories, newest first. Needs the owner."""
        result: results.Imports = self.call("list_imports", given)
        return result

    def list_labels(self, **given: Unpack[arguments.ListLabelsArguments]) -> results.Labels:
        """The saved labels and the tags, the most used first, with their counts. Pass them to
        memory_search to narrow it. Needs `memory:read`."""
        result: results.Labels = self.call("list_labels", given)
        return result

    def list_links(self, **given: Unpack[arguments.ListLinksArguments]) -> results.LinkPage:
        """Page through links, newest first. Needs `memory:read`."""
        result: results.LinkPage = self.call("list_links", given)
        return result

    def list_memories(self, **given: Unpack[arguments.ListMemoriesArguments]) -> results.MemoryPage:
        """Page through memories, newest first. To find some by meaning or by a word, use memory_search.
        Needs `memory:read`."""
        result: results.MemoryPage = self.call("list_memories", given)
        return result

    def list_relationships(self, **given: Unpack[arguments.ListRelationshipsArguments]) -> results.BondList:
        """List the owner's relationships, the strongest first. Needs companion mode. Needs
        `memory:read`."""
        result: results.BondList = self.call("list_relationships", given)
        return result

    def list_sensitive_memories(
        self, **given: Unpack[arguments.ListSensitiveMemoriesArguments]
    ) -> results.MemoryPage:
        """Page through the memories that are marked sensitive, or those that only look it, newest first.
        Needs the owner."""
        result: results.MemoryPage = self.call("list_sensitive_memories", given)
        return result

    def list_spaces(self, **given: Unpack[arguments.ListSpacesArguments]) -> results.Spaces:
        """The default space, and then by name each other space that holds anything. Needs the owner."""
        result: results.Spaces = self.call("list_spaces", given)
        return result

    def list_templates(self, **given: Unpack[arguments.ListTemplatesArguments]) -> results.TemplateList:
        """List the built-in templates and the user's own, in brief. Call it when the user wants to pick
        one. Needs `memory:read`."""
        result: results.TemplateList = self.call("list_templates", given)
        return result

    def memory_ingest(self, **given: Unpack[arguments.MemoryIngestArguments]) -> results.Ingested:
        """Remember a conversation (`messages`), or an email or document (`text`), of up to 2 MB. Send a
        growing conversation again under the same `conversation_id`: only its new messages are added.
        Needs `memory:write`."""
        result: results.Ingested = self.call("memory_ingest", given)
        return result

    def memory_list(self, **given: Unpack[arguments.MemoryListArguments]) -> results.PageList:
        """List the memories that have a path, newest first. Call it to see which pages exist before
        writing one; to find something by meaning, use memory_search. Needs `memory:read`."""
        result: results.PageList = self.call("memory_list", given)
        return result

    def memory_read(self, **given: Unpack[arguments.MemoryReadArguments]) -> results.Page:
        """Read one memory in full, by its path or id. Call it when a search snippet is not enough, and
        before rewriting a page. Needs `memory:read`."""
        result: results.Page = self.call("memory_read", given)
        return result

    def memory_search(self, **given: Unpack[arguments.MemorySearchArguments]) -> results.Answer:
        """Find memories and facts by a question or keywords. Call it before answering anything that
        depends on the user's past. The query may name people and times, as in 'What did Sarah say last
        week?'. A result marked `superseded` says something that no longer holds, and one marked `weak` is
        probably unrelated. Needs `memory:read`."""
        result: results.Answer = self.call("memory_search", given)
        return result

    def memory_write(self, **given: Unpack[arguments.MemoryWriteArguments]) -> results.PageWritten:
        """Create the page at a path, or replace it whole. Call it for a document that you will keep up to
        date; for a single thing to remember, use create_memory. Pages under `style/` are sensitive. Needs
        `memory:write`."""
        result: results.PageWritten = self.call("memory_write", given)
        return result

    def merge_entities(self, **given: Unpack[arguments.MergeEntitiesArguments]) -> results.Merged:
        """Say that several entities are one. `split_entity` undoes it. Needs the owner."""
        result: results.Merged = self.call("merge_entities", given)
        return result

    def profile_get(self, **given: Unpack[arguments.ProfileGetArguments]) -> results.ProfileDocuments:
        """The user's name, languages, time zone, work and how they like to be answered. `gaps` names what
        is still unknown: ask the user rather than guess. Needs `profile.core:read`."""
        result: results.ProfileDocuments = self.call("profile_get", given)
        return result

    def profile_update(self, **given: Unpack[arguments.ProfileUpdateArguments]) -> results.ProfileUpdated:
        """Set fields of the profile to what the user told you or you observed; never to a guess. Cite
        memories in `evidence`. Fields that the owner set are skipped. Keep health, family, legal and
        money matters out of `core`. Needs `profile.<namespace>:write`."""
        result: results.ProfileUpdated = self.call("profile_update", given)
        return result

    def rebuild_profile(self, **given: Unpack[arguments.RebuildProfileArguments]) -> results.JobResult:
        """Derive everything again, and have the model write the summary. Follow the job with get_status.
        Needs the owner."""
        result: results.JobResult = self.call("rebuild_profile", given)
        return result

    def record_template_choice(
        self, **given: Unpack[arguments.RecordTemplateChoiceArguments]
    ) -> results.ChoiceRecorded:
        """Say which suggested template the user took, or that they declined, so that later suggestions
        improve. Call it once for each template taken. Needs `memory:write`."""
        result: results.ChoiceRecorded = self.call("record_template_choice", given)
        return result

    def reject_fact(self, **given: Unpack[arguments.RejectFactArguments]) -> results.Verdict:
        """Say that a fact is wrong. Its memories stay, but neither they nor new ones bring it back. Needs
        the owner."""
        result: results.Verdict = self.call("reject_fact", given)
        return result

    def release_field(self, **given: Unpack[arguments.ReleaseFieldArguments]) -> results.Released:
        """Remove a field's explicit value, or the hold of a null, so that clients and inference may fill
        it. Needs the owner."""
        result: results.Released = self.call("release_field", given)
        return result

    def reopen_account(self, **given: Unpack[arguments.ReopenAccountArguments]) -> results.ErasureResult:
        """Let an erased user id start again, with nothing stored. It works from 15 minutes after the
        erasure. Needs the owner or the app's backend."""
        result: results.ErasureResult = self.call("reopen_account", given)
        return result

    def restore_fact(self, **given: Unpack[arguments.RestoreFactArguments]) -> results.Verdict:
        """Undo `reject_fact`. `list_facts` with `rejected` shows what can be restored. Needs the
        owner."""
        result: results.Verdict = self.call("restore_fact", given)
        return result

    def revoke_grant(self, **given: Unpack[arguments.RevokeGrantArguments]) -> results.Revoked:
        """End a grant. Its tokens stop working at once; what the client wrote stays. Needs the owner."""
        result: results.Revoked = self.call("revoke_grant", given)
        return result

    def save_label(self, **given: Unpack[arguments.SaveLabelArguments]) -> results.SavedLabel:
        """Give a tag a description, by which it is suggested for new episodes. Saving again replaces it.
        Needs `memory:write`."""
        result: results.SavedLabel = self.call("save_label", given)
        return result

    def save_template(self, **given: Unpack[arguments.SaveTemplateArguments]) -> results.TemplateResult:
        """Create a template of the user's own, copy one with `copy_from`, or change one by its `id`. A
        change keeps what it leaves out, makes a new version, and alters no memory. Needs
        `memory:write`."""
        result: results.TemplateResult = self.call("save_template", given)
        return result

    def save_user_analysis(
        self, **given: Unpack[arguments.SaveUserAnalysisArguments]
    ) -> results.SavedAnalysis:
        """Record your Big Five assessment of the user, each trait from 0 to 1. Call it after reading
        enough of their memories to judge. Earlier analyses are kept. Any client that reads memories can
        read the summary, so put nothing sensitive in it. Needs `memory:write`."""
        result: results.SavedAnalysis = self.call("save_user_analysis", given)
        return result

    def set_preferences(
        self, **given: Unpack[arguments.SetPreferencesArguments]
    ) -> results.PreferencesResult:
        """Change preferences. Inference is on or off for every space, and turning it off also removes
        what was inferred. Needs the owner."""
        result: results.PreferencesResult = self.call("set_preferences", given)
        return result

    def split_entity(self, **given: Unpack[arguments.SplitEntityArguments]) -> results.Parted:
        """Undo a merge, or with `name` say that one alias is someone or something else. Needs the
        owner."""
        result: results.Parted = self.call("split_entity", given)
        return result

    def start_upload(self, **given: Unpack[arguments.StartUploadArguments]) -> results.UploadResult:
        """Begin sending a file to import. It replaces any earlier upload, and is kept for a day at most.
        Needs the owner."""
        result: results.UploadResult = self.call("start_upload", given)
        return result

    def suggest_merges(self, **given: Unpack[arguments.SuggestMergesArguments]) -> results.MergeHints:
        """List pairs of entities that may be one, by spelling, initials or meaning. It merges nothing.
        Needs the owner."""
        result: results.MergeHints = self.call("suggest_merges", given)
        return result

    def suggest_templates(self, **given: Unpack[arguments.SuggestTemplatesArguments]) -> results.Suggestions:
        """Find the templates that suit a note, each filled in from its text. Call it before saving a note
        about a person, meeting, task, meal, book and the like. Most notes get none. To use one, pass its
        `template_id` to create_memory, with its `prefill` and any `missing_fields` as `content`. Needs
        `memory:read`."""
        result: results.Suggestions = self.call("suggest_templates", given)
        return result

    def undo_import(self, **given: Unpack[arguments.UndoImportArguments]) -> results.Undone:
        """Delete the memories that an import created, and bring back the text that it replaced. What a
        later import has too is spared. Call again until `done`. Needs the owner."""
        result: results.Undone = self.call("undo_import", given)
        return result

    def unlink_memories(self, **given: Unpack[arguments.UnlinkMemoriesArguments]) -> results.DeletedId:
        """Delete a link. Its memories stay. Needs `memory:delete`."""
        result: results.DeletedId = self.call("unlink_memories", given)
        return result

    def update_memory(self, **given: Unpack[arguments.UpdateMemoryArguments]) -> results.Written:
        """Correct a memory. Send only the fields that change; what was derived from the old text is
        withdrawn. Needs `memory:read` and `memory:write`."""
        result: results.Written = self.call("update_memory", given)
        return result

    def upload_part(self, **given: Unpack[arguments.UploadPartArguments]) -> results.UploadResult:
        """Send the part of the file that starts at `upload.received`. Sending a part again changes
        nothing. Needs the owner."""
        result: results.UploadResult = self.call("upload_part", given)
        return result


class AsyncOperations(ABC):
    @abstractmethod
    async def call(self, operation: str, arguments: Mapping[str, Any]) -> Any: ...
    async def ask(self, **given: Unpack[arguments.AskArguments]) -> results.Answered:
        """Have the server's model answer a question from the memories, with quotes from them, or abstain.
        With no model, it returns the best evidence. To read the memories yourself, use memory_search.
        Needs `memory:read`."""
        result: results.Answered = await self.call("ask", given)
        return result

    async def audit_list(self, **given: Unpack[arguments.AuditListArguments]) -> results.AuditPage:
        """List past calls, newest first, with no content. Call it when the user asks what was read or
        changed. A client sees only its own calls. Needs `audit:read`."""
        result: results.AuditPage = await self.call("audit_list", given)
        return result

    async def check_sensitivity(
        self, **given: Unpack[arguments.CheckSensitivityArguments]
    ) -> results.SensitivityHints:
        """Say whether a note, or which of some memories, touch health, law, money, religion, sexuality or
        residency. It goes by word lists, and marks nothing. Needs the owner."""
        result: results.SensitivityHints = await self.call("check_sensitivity", given)
        return result

    async def clear_profile(self, **given: Unpack[arguments.ClearProfileArguments]) -> results.Cleared:
        """Empty the profile in every namespace, and delete the personality analyses. The memories stay,
        but only later ones are inferred from, until `release_field` is called with the path `/cleared`.
        Needs the owner."""
        result: results.Cleared = await self.call("clear_profile", given)
        return result

    async def confirm_forget_request(
        self, **given: Unpack[arguments.ConfirmForgetRequestArguments]
    ) -> results.DeletedMemories:
        """Delete a request's memories for good, with the memories that were made from them, and close it.
        Needs the owner."""
        result: results.DeletedMemories = await self.call("confirm_forget_request", given)
        return result

    async def context_brief(self, **given: Unpack[arguments.ContextBriefArguments]) -> results.Brief:
        """One text for a prompt: the user's profile, allergies, instructions and pinned memories, then
        the facts and memories that bear on `focus`. Call it at the start of a conversation or a task.
        What your scopes keep out is named in `omitted`. Needs `profile.<namespace>:read` or
        `memory:read`."""
        result: results.Brief = await self.call("context_brief", given)
        return result

    async def correct_fact(self, **given: Unpack[arguments.CorrectFactArguments]) -> results.Corrected:
        """End a fact that is wrong or out of date, and give its right value if there is one. The
        statement is saved as a memory, and the old value stays in the history. Only the owner can correct
        a fact that the owner gave. A repeat changes nothing. Needs `memory:read` and `memory:write`."""
        result: results.Corrected = await self.call("correct_fact", given)
        return result

    async def create_memories(self, **given: Unpack[arguments.CreateMemoriesArguments]) -> results.Outcomes:
        """Save up to 500 memories. Each succeeds or is refused by itself; results are in the order given.
        Needs `memory:write`."""
        result: results.Outcomes = await self.call("create_memories", given)
        return result

    async def create_memory(self, **given: Unpack[arguments.CreateMemoryArguments]) -> results.CreatedMemory:
        """Save something worth remembering, in the user's own words where you have them. Repeating an
        `id` or `request_id` with the same fields changes nothing. Other fields are a conflict. Needs
        `memory:write`."""
        result: results.CreatedMemory = await self.call("create_memory", given)
        return result

    async def delete_label(self, **given: Unpack[arguments.DeleteLabelArguments]) -> results.DeletedLabel:
        """Delete a label's description. The memories that carry the tag keep it. Needs
        `memory:delete`."""
        result: results.DeletedLabel = await self.call("delete_label", given)
        return result

    async def delete_memories(
        self, **given: Unpack[arguments.DeleteMemoriesArguments]
    ) -> results.DeletedCount:
        """Forget every memory that is in a conversation, has some tags and has some metadata, as far as
        each is given. Or undo one import. Needs `memory:delete`."""
        result: results.DeletedCount = await self.call("delete_memories", given)
        return result

    async def delete_memory(self, **given: Unpack[arguments.DeleteMemoryArguments]) -> results.DeletedMemory:
        """Forget a memory for good, with its links, the memories made from it and all that was derived.
        Needs `memory:delete`."""
        result: results.DeletedMemory = await self.call("delete_memory", given)
        return result

    async def delete_space(self, **given: Unpack[arguments.DeleteSpaceArguments]) -> results.DeletedSpace:
        """Delete all that a space holds, for good. Its clients stay connected, and start again with
        nothing. Needs the owner."""
        result: results.DeletedSpace = await self.call("delete_space", given)
        return result

    async def delete_template(
        self, **given: Unpack[arguments.DeleteTemplateArguments]
    ) -> results.TemplateDeleted:
        """Delete one of the user's own templates. The memories made with it stay as they are. Needs
        `memory:write`."""
        result: results.TemplateDeleted = await self.call("delete_template", given)
        return result

    async def discard_upload(self, **given: Unpack[arguments.DiscardUploadArguments]) -> results.UploadResult:
        """Delete the uploaded file. Memories that were already imported from it stay. Needs the owner."""
        result: results.UploadResult = await self.call("discard_upload", given)
        return result

    async def dismiss_forget_request(
        self, **given: Unpack[arguments.DismissForgetRequestArguments]
    ) -> results.ApiDismissed:
        """Close a request, and keep its memories. Needs the owner."""
        result: results.ApiDismissed = await self.call("dismiss_forget_request", given)
        return result

    async def dismiss_merge(self, **given: Unpack[arguments.DismissMergeArguments]) -> results.FactsDismissed:
        """Say that two entities are not one, so that `suggest_merges` leaves the pair out. Needs the
        owner."""
        result: results.FactsDismissed = await self.call("dismiss_merge", given)
        return result

    async def erase_account(self, **given: Unpack[arguments.EraseAccountArguments]) -> results.Erasing:
        """Delete everything that is stored about the user, in every space, for good. Follow it with
        get_erasure or get_status. Needs the owner or the app's backend."""
        result: results.Erasing = await self.call("erase_account", given)
        return result

    async def explain_memory(self, **given: Unpack[arguments.ExplainMemoryArguments]) -> results.Explanation:
        """See each claim that the writer, the model and the rules drew from a memory, and why it was or
        was not kept. Needs the owner."""
        result: results.Explanation = await self.call("explain_memory", given)
        return result

    async def forget_entity(self, **given: Unpack[arguments.ForgetEntityArguments]) -> results.Forgotten:
        """Delete, for good, every memory that names an entity, and all that was derived from them. Call
        it with `dry_run` first, since whatever else those memories say goes too, and then with that
        reply's `preview`. Needs the owner."""
        result: results.Forgotten = await self.call("forget_entity", given)
        return result

    async def forget_memories(
        self, **given: Unpack[arguments.ForgetMemoriesArguments]
    ) -> results.DeletedOrAsked:
        """Delete these memories if the caller's scopes allow it, and otherwise ask the owner to. Needs
        `memory:read` and `memory:write` or `memory:delete`."""
        result: results.DeletedOrAsked = await self.call("forget_memories", given)
        return result

    async def get_entity(self, **given: Unpack[arguments.GetEntityArguments]) -> results.EntityResult:
        """One entity, with its aliases and the number of memories that name it. Needs the owner."""
        result: results.EntityResult = await self.call("get_entity", given)
        return result

    async def get_episode(self, **given: Unpack[arguments.GetEpisodeArguments]) -> results.Episode:
        """Get a conversation, email or document as it was ingested, with its summary and its facts. Needs
        `memory:read`."""
        result: results.Episode = await self.call("get_episode", given)
        return result

    async def get_erasure(self, **given: Unpack[arguments.GetErasureArguments]) -> results.ErasureResult:
        """How far the account's erasure has come, or null if it is not erased. Needs the owner or the
        app's backend."""
        result: results.ErasureResult = await self.call("get_erasure", given)
        return result

    async def get_memory(self, **given: Unpack[arguments.GetMemoryArguments]) -> results.WholeMemory:
        """Read one whole memory, by id or by path. The id `core` gives the core memory. Needs
        `memory:read`."""
        result: results.WholeMemory = await self.call("get_memory", given)
        return result

    async def get_preferences(
        self, **given: Unpack[arguments.GetPreferencesArguments]
    ) -> results.PreferencesResult:
        """Read the privacy switches, the template preferences and companion mode. Needs the owner."""
        result: results.PreferencesResult = await self.call("get_preferences", given)
        return result

    async def get_profile(self, **given: Unpack[arguments.GetProfileArguments]) -> results.Profile:
        """Who the user is and what their memories hold: profile, statistics, topics and queries worth
        trying. Call it at the start of a conversation, or when the user asks what you know about them. A
        field whose `confidence` is below 1 was inferred. The format `summary` gives only the text, a
        count and the topics. Needs `profile.core:read` and `memory:read`."""
        result: results.Profile = await self.call("get_profile", given)
        return result

    async def get_relationship(
        self, **given: Unpack[arguments.GetRelationshipArguments]
    ) -> results.BondResult:
        """How close the owner is to someone, judged from the memories that name them. Needs companion
        mode. Needs `memory:read`."""
        result: results.BondResult = await self.call("get_relationship", given)
        return result

    async def get_status(self, **given: Unpack[arguments.GetStatusArguments]) -> results.Status:
        """See what is still being worked on, what could not be read, and what the model has cost. Needs
        the owner."""
        result: results.Status = await self.call("get_status", given)
        return result

    async def get_template(self, **given: Unpack[arguments.GetTemplateArguments]) -> results.TemplateResult:
        """Show a template's fields, triggers and example, and preview a memory made with it. With
        `content`, check and preview those values without saving them. Needs `memory:read`."""
        result: results.TemplateResult = await self.call("get_template", given)
        return result

    async def get_upload(self, **given: Unpack[arguments.GetUploadArguments]) -> results.UploadResult:
        """The upload that is under way, if there is one, so that it can be resumed. Needs the owner."""
        result: results.UploadResult = await self.call("get_upload", given)
        return result

    async def get_user_analysis(
        self, **given: Unpack[arguments.GetUserAnalysisArguments]
    ) -> results.Analyses:
        """The latest Big Five analysis, or null if there is none, and the history of analyses. Needs
        `memory:read`."""
        result: results.Analyses = await self.call("get_user_analysis", given)
        return result

    async def import_upload(self, **given: Unpack[arguments.ImportUploadArguments]) -> results.ReportResult:
        """Import the uploaded file for a few seconds. Call again with the same arguments until
        `report.done`. Needs the owner."""
        result: results.ReportResult = await self.call("import_upload", given)
        return result

    async def link_memories(self, **given: Unpack[arguments.LinkMemoriesArguments]) -> results.LinkResult:
        """Record how two or more memories relate. The link is deleted when any of them is. Needs
        `memory:write`."""
        result: results.LinkResult = await self.call("link_memories", given)
        return result

    async def list_app_fields(self, **given: Unpack[arguments.ListAppFieldsArguments]) -> results.AppFields:
        """The profile fields that the app has defined, with their types and choices. Set them with
        profile_update and the namespace `app`, or give them as a memory's `facts`. Needs
        `profile.core:read` or `profile.app:read`."""
        result: results.AppFields = await self.call("list_app_fields", given)
        return result

    async def list_audited_clients(
        self, **given: Unpack[arguments.ListAuditedClientsArguments]
    ) -> results.Clients:
        """Name up to 100 clients that have calls in the audit trail, whether or not they are still
        connected. Needs the owner."""
        result: results.Clients = await self.call("list_audited_clients", given)
        return result

    async def list_entities(self, **given: Unpack[arguments.ListEntitiesArguments]) -> results.EntityPage:
        """List the people, places, organisations and things that memories name, the most mentioned first.
        Needs `memory:read`."""
        result: results.EntityPage = await self.call("list_entities", given)
        return result

    async def list_facts(self, **given: Unpack[arguments.ListFactsArguments]) -> results.FactPage:
        """List what is known about the owner and the people and things in their life, newest first, each
        with the quotes behind it. Use `as_of` for what held at some time, and `include_superseded` for
        the history. Needs `memory:read`."""
        result: results.FactPage = await self.call("list_facts", given)
        return result

    async def list_forget_requests(
        self, **given: Unpack[arguments.ListForgetRequestsArguments]
    ) -> results.ForgetRequests:
        """List what the owner asked in chat to have forgotten, and what clients have asked, up to ten of
        each, with the memories that are meant. Nothing is deleted until `confirm_forget_request`. Needs
        the owner."""
        result: results.ForgetRequests = await self.call("list_forget_requests", given)
        return result

    async def list_grants(self, **given: Unpack[arguments.ListGrantsArguments]) -> results.Grants:
        """List the connected clients with their scopes, and the owner's own tokens and browsers. Needs
        the owner."""
        result: results.Grants = await self.call("list_grants", given)
        return result

    async def list_imports(self, **given: Unpack[arguments.ListImportsArguments]) -> results.Imports:
        """The imports that created or updated memories, newest first. Needs the owner."""
        result: results.Imports = await self.call("list_imports", given)
        return result

    async def list_labels(self, **given: Unpack[arguments.ListLabelsArguments]) -> results.Labels:
        """The saved labels and the tags, the most used first, with their counts. Pass them to
        memory_search to narrow it. Needs `memory:read`."""
        result: results.Labels = await self.call("list_labels", given)
        return result

    async def list_links(self, **given: Unpack[arguments.ListLinksArguments]) -> results.LinkPage:
        """Page through links, newest first. Needs `memory:read`."""
        result: results.LinkPage = await self.call("list_links", given)
        return result

    async def list_memories(self, **given: Unpack[arguments.ListMemoriesArguments]) -> results.MemoryPage:
        """Page through memories, newest first. To find some by meaning or by a word, use memory_search.
        Needs `memory:read`."""
        result: results.MemoryPage = await self.call("list_memories", given)
        return result

    async def list_relationships(
        self, **given: Unpack[arguments.ListRelationshipsArguments]
    ) -> results.BondList:
        """List the owner's relationships, the strongest first. Needs companion mode. Needs
        `memory:read`."""
        result: results.BondList = await self.call("list_relationships", given)
        return result

    async def list_sensitive_memories(
        self, **given: Unpack[arguments.ListSensitiveMemoriesArguments]
    ) -> results.MemoryPage:
        """Page through the memories that are marked sensitive, or those that only look it, newest first.
        Needs the owner."""
        result: results.MemoryPage = await self.call("list_sensitive_memories", given)
        return result

    async def list_spaces(self, **given: Unpack[arguments.ListSpacesArguments]) -> results.Spaces:
        """The default space, and then by name each other space that holds anything. Needs the owner."""
        result: results.Spaces = await self.call("list_spaces", given)
        return result

    async def list_templates(self, **given: Unpack[arguments.ListTemplatesArguments]) -> results.TemplateList:
        """List the built-in templates and the user's own, in brief. Call it when the user wants to pick
        one. Needs `memory:read`."""
        result: results.TemplateList = await self.call("list_templates", given)
        return result

    async def memory_ingest(self, **given: Unpack[arguments.MemoryIngestArguments]) -> results.Ingested:
        """Remember a conversation (`messages`), or an email or document (`text`), of up to 2 MB. Send a
        growing conversation again under the same `conversation_id`: only its new messages are added.
        Needs `memory:write`."""
        result: results.Ingested = await self.call("memory_ingest", given)
        return result

    async def memory_list(self, **given: Unpack[arguments.MemoryListArguments]) -> results.PageList:
        """List the memories that have a path, newest first. Call it to see which pages exist before
        writing one; to find something by meaning, use memory_search. Needs `memory:read`."""
        result: results.PageList = await self.call("memory_list", given)
        return result

    async def memory_read(self, **given: Unpack[arguments.MemoryReadArguments]) -> results.Page:
        """Read one memory in full, by its path or id. Call it when a search snippet is not enough, and
        before rewriting a page. Needs `memory:read`."""
        result: results.Page = await self.call("memory_read", given)
        return result

    async def memory_search(self, **given: Unpack[arguments.MemorySearchArguments]) -> results.Answer:
        """Find memories and facts by a question or keywords. Call it before answering anything that
        depends on the user's past. The query may name people and times, as in 'What did Sarah say last
        week?'. A result marked `superseded` says something that no longer holds, and one marked `weak` is
        probably unrelated. Needs `memory:read`."""
        result: results.Answer = await self.call("memory_search", given)
        return result

    async def memory_write(self, **given: Unpack[arguments.MemoryWriteArguments]) -> results.PageWritten:
        """Create the page at a path, or replace it whole. Call it for a document that you will keep up to
        date; for a single thing to remember, use create_memory. Pages under `style/` are sensitive. Needs
        `memory:write`."""
        result: results.PageWritten = await self.call("memory_write", given)
        return result

    async def merge_entities(self, **given: Unpack[arguments.MergeEntitiesArguments]) -> results.Merged:
        """Say that several entities are one. `split_entity` undoes it. Needs the owner."""
        result: results.Merged = await self.call("merge_entities", given)
        return result

    async def profile_get(self, **given: Unpack[arguments.ProfileGetArguments]) -> results.ProfileDocuments:
        """The user's name, languages, time zone, work and how they like to be answered. `gaps` names what
        is still unknown: ask the user rather than guess. Needs `profile.core:read`."""
        result: results.ProfileDocuments = await self.call("profile_get", given)
        return result

    async def profile_update(
        self, **given: Unpack[arguments.ProfileUpdateArguments]
    ) -> results.ProfileUpdated:
        """Set fields of the profile to what the user told you or you observed; never to a guess. Cite
        memories in `evidence`. Fields that the owner set are skipped. Keep health, family, legal and
        money matters out of `core`. Needs `profile.<namespace>:write`."""
        result: results.ProfileUpdated = await self.call("profile_update", given)
        return result

    async def rebuild_profile(self, **given: Unpack[arguments.RebuildProfileArguments]) -> results.JobResult:
        """Derive everything again, and have the model write the summary. Follow the job with get_status.
        Needs the owner."""
        result: results.JobResult = await self.call("rebuild_profile", given)
        return result

    async def record_template_choice(
        self, **given: Unpack[arguments.RecordTemplateChoiceArguments]
    ) -> results.ChoiceRecorded:
        """Say which suggested template the user took, or that they declined, so that later suggestions
        improve. Call it once for each template taken. Needs `memory:write`."""
        result: results.ChoiceRecorded = await self.call("record_template_choice", given)
        return result

    async def reject_fact(self, **given: Unpack[arguments.RejectFactArguments]) -> results.Verdict:
        """Say that a fact is wrong. Its memories stay, but neither they nor new ones bring it back. Needs
        the owner."""
        result: results.Verdict = await self.call("reject_fact", given)
        return result

    async def release_field(self, **given: Unpack[arguments.ReleaseFieldArguments]) -> results.Released:
        """Remove a field's explicit value, or the hold of a null, so that clients and inference may fill
        it. Needs the owner."""
        result: results.Released = await self.call("release_field", given)
        return result

    async def reopen_account(
        self, **given: Unpack[arguments.ReopenAccountArguments]
    ) -> results.ErasureResult:
        """Let an erased user id start again, with nothing stored. It works from 15 minutes after the
        erasure. Needs the owner or the app's backend."""
        result: results.ErasureResult = await self.call("reopen_account", given)
        return result

    async def restore_fact(self, **given: Unpack[arguments.RestoreFactArguments]) -> results.Verdict:
        """Undo `reject_fact`. `list_facts` with `rejected` shows what can be restored. Needs the
        owner."""
        result: results.Verdict = await self.call("restore_fact", given)
        return result

    async def revoke_grant(self, **given: Unpack[arguments.RevokeGrantArguments]) -> results.Revoked:
        """End a grant. Its tokens stop working at once; what the client wrote stays. Needs the owner."""
        result: results.Revoked = await self.call("revoke_grant", given)
        return result

    async def save_label(self, **given: Unpack[arguments.SaveLabelArguments]) -> results.SavedLabel:
        """Give a tag a description, by which it is suggested for new episodes. Saving again replaces it.
        Needs `memory:write`."""
        result: results.SavedLabel = await self.call("save_label", given)
        return result

    async def save_template(self, **given: Unpack[arguments.SaveTemplateArguments]) -> results.TemplateResult:
        """Create a template of the user's own, copy one with `copy_from`, or change one by its `id`. A
        change keeps what it leaves out, makes a new version, and alters no memory. Needs
        `memory:write`."""
        result: results.TemplateResult = await self.call("save_template", given)
        return result

    async def save_user_analysis(
        self, **given: Unpack[arguments.SaveUserAnalysisArguments]
    ) -> results.SavedAnalysis:
        """Record your Big Five assessment of the user, each trait from 0 to 1. Call it after reading
        enough of their memories to judge. Earlier analyses are kept. Any client that reads memories can
        read the summary, so put nothing sensitive in it. Needs `memory:write`."""
        result: results.SavedAnalysis = await self.call("save_user_analysis", given)
        return result

    async def set_preferences(
        self, **given: Unpack[arguments.SetPreferencesArguments]
    ) -> results.PreferencesResult:
        """Change preferences. Inference is on or off for every space, and turning it off also removes
        what was inferred. Needs the owner."""
        result: results.PreferencesResult = await self.call("set_preferences", given)
        return result

    async def split_entity(self, **given: Unpack[arguments.SplitEntityArguments]) -> results.Parted:
        """Undo a merge, or with `name` say that one alias is someone or something else. Needs the
        owner."""
        result: results.Parted = await self.call("split_entity", given)
        return result

    async def start_upload(self, **given: Unpack[arguments.StartUploadArguments]) -> results.UploadResult:
        """Begin sending a file to import. It replaces any earlier upload, and is kept for a day at most.
        Needs the owner."""
        result: results.UploadResult = await self.call("start_upload", given)
        return result

    async def suggest_merges(self, **given: Unpack[arguments.SuggestMergesArguments]) -> results.MergeHints:
        """List pairs of entities that may be one, by spelling, initials or meaning. It merges nothing.
        Needs the owner."""
        result: results.MergeHints = await self.call("suggest_merges", given)
        return result

    async def suggest_templates(
        self, **given: Unpack[arguments.SuggestTemplatesArguments]
    ) -> results.Suggestions:
        """Find the templates that suit a note, each filled in from its text. Call it before saving a note
        about a person, meeting, task, meal, book and the like. Most notes get none. To use one, pass its
        `template_id` to create_memory, with its `prefill` and any `missing_fields` as `content`. Needs
        `memory:read`."""
        result: results.Suggestions = await self.call("suggest_templates", given)
        return result

    async def undo_import(self, **given: Unpack[arguments.UndoImportArguments]) -> results.Undone:
        """Delete the memories that an import created, and bring back the text that it replaced. What a
        later import has too is spared. Call again until `done`. Needs the owner."""
        result: results.Undone = await self.call("undo_import", given)
        return result

    async def unlink_memories(self, **given: Unpack[arguments.UnlinkMemoriesArguments]) -> results.DeletedId:
        """Delete a link. Its memories stay. Needs `memory:delete`."""
        result: results.DeletedId = await self.call("unlink_memories", given)
        return result

    async def update_memory(self, **given: Unpack[arguments.UpdateMemoryArguments]) -> results.Written:
        """Correct a memory. Send only the fields that change; what was derived from the old text is
        withdrawn. Needs `memory:read` and `memory:write`."""
        result: results.Written = await self.call("update_memory", given)
        return result

    async def upload_part(self, **given: Unpack[arguments.UploadPartArguments]) -> results.UploadResult:
        """Send the part of the file that starts at `upload.received`. Sending a part again changes
        nothing. Needs the owner."""
        result: results.UploadResult = await self.call("upload_part", given)
        return result
