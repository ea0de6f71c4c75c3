# Written by `make generate`. Do not edit.
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal

import corememory.access.audit
import corememory.access.grants
import corememory.answering.shapes
import corememory.api.operations.access
import corememory.api.operations.console
import corememory.api.operations.deletion
import corememory.api.operations.episodes
import corememory.api.operations.facts
import corememory.api.operations.forget_requests
import corememory.api.operations.labels
import corememory.api.operations.links
import corememory.api.operations.memories
import corememory.api.operations.preferences
import corememory.api.operations.profile
import corememory.api.operations.spaces
import corememory.api.operations.status
import corememory.api.operations.transfer
import corememory.bonds.queries
import corememory.briefing.shapes
import corememory.console.sensitive
import corememory.facts.entities.listing
import corememory.facts.entities.merge_hints
import corememory.facts.entities.merging
import corememory.facts.queries
import corememory.facts.rejecting
import corememory.forgetting.shapes
import corememory.memories.pages
import corememory.overview.document
import corememory.profile.analyses
import corememory.search.forget_requests
import corememory.search.shapes
import corememory.templates.editing
import corememory.templates.history
import corememory.templates.suggestion
import corememory.transfer.importing.undoing
import corememory.upkeep.explaining
from corememory.access.caller import Call
from corememory.base.shapes import Shape

class User:
    def __init__(self, call: Call) -> None: ...
    def call(self, operation: str, arguments: Mapping[str, Any] | None = None) -> Shape: ...
    def ask(
        self,
        *,
        since: datetime | str | None = ...,
        until: datetime | str | None = ...,
        type: str | None = ...,
        tags: Sequence[str] = ...,
        labels: Sequence[str] = ...,
        entity: str | None = ...,
        conversation_id: str | None = ...,
        metadata: dict[str, Any] = ...,
        as_of: datetime | str | None = ...,
        timezone: str | None = ...,
        include_system: bool = ...,
        question: str,
        token_budget: int = ...,
        space: str | None = ...,
    ) -> corememory.answering.shapes.Answered: ...
    def audit_list(
        self,
        *,
        since: datetime | str | None = ...,
        until: datetime | str | None = ...,
        actor: str | None = ...,
        limit: int = ...,
        cursor: str | None = ...,
        space: str | None = ...,
    ) -> corememory.access.audit.AuditPage: ...
    def check_sensitivity(
        self, *, content: str | None = ..., memory_ids: Sequence[str] = ..., space: str | None = ...
    ) -> corememory.console.sensitive.SensitivityHints: ...
    def clear_profile(self, *, space: str | None = ...) -> corememory.api.operations.profile.Cleared: ...
    def confirm_forget_request(
        self, *, id: str, memory_ids: Sequence[str] | None = ..., space: str | None = ...
    ) -> corememory.api.operations.forget_requests.DeletedMemories: ...
    def context_brief(
        self,
        *,
        since: datetime | str | None = ...,
        until: datetime | str | None = ...,
        type: str | None = ...,
        tags: Sequence[str] = ...,
        labels: Sequence[str] = ...,
        entity: str | None = ...,
        conversation_id: str | None = ...,
        metadata: dict[str, Any] = ...,
        as_of: datetime | str | None = ...,
        timezone: str | None = ...,
        include_system: bool = ...,
        focus: str | None = ...,
        token_budget: int = ...,
        space: str | None = ...,
    ) -> corememory.briefing.shapes.Brief: ...
    def correct_fact(
        self, *, id: str, statement: str, new_value: str | None = ..., space: str | None = ...
    ) -> corememory.api.operations.facts.Corrected: ...
    def create_memories(
        self, *, memories: Sequence[dict[str, Any]], space: str | None = ...
    ) -> corememory.api.operations.memories.Outcomes: ...
    def create_memory(
        self,
        *,
        id: str | None = ...,
        content: Any,
        title: str | None = ...,
        type: str = ...,
        tags: Sequence[str] = ...,
        weight: float = ...,
        priority_score: float | None = ...,
        sensitivity: Literal["normal", "sensitive"] = ...,
        pinned: bool = ...,
        created_at: datetime | str | None = ...,
        timezone: str | None = ...,
        utc_offset: int | None = ...,
        path: str | None = ...,
        ai_interpretation: str | None = ...,
        related_entities: Sequence[str] = ...,
        structured_content: dict[str, Any] | None = ...,
        template_id: str | None = ...,
        template_version: int | None = ...,
        location: dict[str, Any] | str | None = ...,
        expires: datetime | str | None = ...,
        facts: Sequence[dict[str, Any]] = ...,
        context: dict[str, Any] | None = ...,
        metadata: dict[str, Any] | None = ...,
        request_id: str | None = ...,
        made_from: str | None = ...,
        auto_suggest_template: bool | None = ...,
        use_template: bool | None = ...,
        space: str | None = ...,
    ) -> corememory.api.operations.memories.CreatedMemory: ...
    def delete_label(
        self, *, name: str, space: str | None = ...
    ) -> corememory.api.operations.labels.DeletedLabel: ...
    def delete_memories(
        self,
        *,
        conversation_id: str | None = ...,
        tags: Sequence[str] = ...,
        metadata: dict[str, Any] = ...,
        import_id: str | None = ...,
        dry_run: bool = ...,
        space: str | None = ...,
    ) -> corememory.api.operations.deletion.DeletedCount: ...
    def delete_memory(
        self, *, id: str, dry_run: bool = ..., space: str | None = ...
    ) -> corememory.api.operations.deletion.DeletedMemory: ...
    def delete_space(self, *, space: str) -> corememory.api.operations.spaces.DeletedSpace: ...
    def delete_template(
        self, *, id: str, space: str | None = ...
    ) -> corememory.templates.editing.TemplateDeleted: ...
    def discard_upload(
        self, *, id: str, space: str | None = ...
    ) -> corememory.api.operations.transfer.UploadResult: ...
    def dismiss_forget_request(
        self, *, id: str, space: str | None = ...
    ) -> corememory.api.operations.forget_requests.Dismissed: ...
    def dismiss_merge(
        self, *, entity_ids: Sequence[str], space: str | None = ...
    ) -> corememory.facts.entities.merge_hints.Dismissed: ...
    def erase_account(self, *, confirm: str) -> corememory.api.operations.transfer.Erasing: ...
    def explain_memory(
        self, *, id: str, space: str | None = ...
    ) -> corememory.upkeep.explaining.Explanation: ...
    def forget_entity(
        self,
        *,
        entity_id: str,
        dry_run: bool = ...,
        preview: str | None = ...,
        keep: Sequence[str] = ...,
        space: str | None = ...,
    ) -> corememory.forgetting.shapes.Forgotten: ...
    def forget_memories(
        self, *, memory_ids: Sequence[str], space: str | None = ...
    ) -> corememory.api.operations.forget_requests.DeletedOrAsked: ...
    def get_entity(
        self, *, entity_id: str, space: str | None = ...
    ) -> corememory.api.operations.console.EntityResult: ...
    def get_episode(
        self, *, id: str, cursor: str | None = ..., space: str | None = ...
    ) -> corememory.api.operations.episodes.Episode: ...
    def get_erasure(self) -> corememory.api.operations.transfer.ErasureResult: ...
    def get_memory(
        self, *, id: str | None = ..., path: str | None = ..., space: str | None = ...
    ) -> corememory.api.operations.memories.WholeMemory: ...
    def get_preferences(
        self, *, space: str | None = ...
    ) -> corememory.api.operations.preferences.PreferencesResult: ...
    def get_profile(
        self, *, format: Literal["detailed", "summary"] = ..., space: str | None = ...
    ) -> corememory.overview.document.Profile: ...
    def get_relationship(
        self, *, entity_id: str, space: str | None = ...
    ) -> corememory.bonds.queries.BondResult: ...
    def get_status(self, *, space: str | None = ...) -> corememory.api.operations.status.Status: ...
    def get_template(
        self,
        *,
        id: str,
        version: int | None = ...,
        content: dict[str, Any] | None = ...,
        space: str | None = ...,
    ) -> corememory.templates.editing.TemplateResult: ...
    def get_upload(self, *, space: str | None = ...) -> corememory.api.operations.transfer.UploadResult: ...
    def get_user_analysis(
        self, *, limit: int = ..., cursor: str | None = ..., space: str | None = ...
    ) -> corememory.profile.analyses.Analyses: ...
    def import_upload(
        self, *, id: str, dry_run: bool = ..., options: dict[str, Any] | None = ..., space: str | None = ...
    ) -> corememory.api.operations.transfer.ReportResult: ...
    def link_memories(
        self,
        *,
        memory_ids: Sequence[str],
        relationship_type: str,
        observation: str | None = ...,
        strength: float = ...,
        space: str | None = ...,
    ) -> corememory.api.operations.links.LinkResult: ...
    def list_app_fields(self, *, space: str | None = ...) -> corememory.api.operations.profile.AppFields: ...
    def list_audited_clients(self) -> corememory.api.operations.access.Clients: ...
    def list_entities(
        self, *, type: str | None = ..., limit: int = ..., cursor: str | None = ..., space: str | None = ...
    ) -> corememory.facts.entities.listing.EntityPage: ...
    def list_facts(
        self,
        *,
        subject: str | None = ...,
        predicate: str | None = ...,
        aspect: str | None = ...,
        entity: str | None = ...,
        memory_id: str | None = ...,
        as_of: datetime | str | None = ...,
        include_superseded: bool = ...,
        rejected: bool = ...,
        limit: int = ...,
        cursor: str | None = ...,
        space: str | None = ...,
    ) -> corememory.facts.queries.FactPage: ...
    def list_forget_requests(
        self, *, space: str | None = ...
    ) -> corememory.search.forget_requests.ForgetRequests: ...
    def list_grants(self) -> corememory.access.grants.Grants: ...
    def list_imports(
        self, *, limit: int = ..., cursor: str | None = ..., space: str | None = ...
    ) -> corememory.api.operations.transfer.Imports: ...
    def list_labels(
        self, *, cursor: str | None = ..., space: str | None = ...
    ) -> corememory.api.operations.labels.Labels: ...
    def list_links(
        self,
        *,
        memory_id: str | None = ...,
        limit: int = ...,
        cursor: str | None = ...,
        space: str | None = ...,
    ) -> corememory.api.operations.links.LinkPage: ...
    def list_memories(
        self,
        *,
        since: datetime | str | None = ...,
        until: datetime | str | None = ...,
        month: str | None = ...,
        weekday: Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
        | None = ...,
        pinned: bool = ...,
        sensitivity: Literal["normal", "sensitive"] | None = ...,
        type: str | None = ...,
        tags: Sequence[str] = ...,
        entity: str | None = ...,
        conversation_id: str | None = ...,
        metadata: dict[str, Any] = ...,
        limit: int = ...,
        cursor: str | None = ...,
        space: str | None = ...,
    ) -> corememory.api.operations.memories.MemoryPage: ...
    def list_relationships(
        self, *, limit: int = ..., type: str | None = ..., space: str | None = ...
    ) -> corememory.bonds.queries.BondList: ...
    def list_sensitive_memories(
        self, *, marked: bool = ..., limit: int = ..., cursor: str | None = ..., space: str | None = ...
    ) -> corememory.api.operations.memories.MemoryPage: ...
    def list_spaces(
        self, *, limit: int = ..., cursor: str | None = ...
    ) -> corememory.api.operations.spaces.Spaces: ...
    def list_templates(
        self, *, category: str | None = ..., builtin: bool | None = ..., space: str | None = ...
    ) -> corememory.templates.editing.TemplateList: ...
    def memory_ingest(
        self,
        *,
        text: str | None = ...,
        messages: Sequence[Any] | None = ...,
        conversation_id: str | None = ...,
        labels: Sequence[str] = ...,
        timezone: str | None = ...,
        sensitivity: Literal["normal", "sensitive"] = ...,
        request_id: str | None = ...,
        type: str | None = ...,
        title: str | None = ...,
        at: datetime | str | None = ...,
        role: Literal["user", "assistant", "other", "system", "tool"] | None = ...,
        speaker: str | None = ...,
        metadata: dict[str, Any] | None = ...,
        expires: datetime | str | None = ...,
        space: str | None = ...,
    ) -> corememory.api.operations.episodes.Ingested: ...
    def memory_list(
        self,
        *,
        prefix: str = ...,
        type: Literal["episodic", "semantic", "procedural"] | str | None = ...,
        limit: int = ...,
        cursor: str | None = ...,
        space: str | None = ...,
    ) -> corememory.memories.pages.PageList: ...
    def memory_read(
        self, *, path: str | None = ..., id: str | None = ..., space: str | None = ...
    ) -> corememory.memories.pages.Page: ...
    def memory_search(
        self,
        *,
        since: datetime | str | None = ...,
        until: datetime | str | None = ...,
        type: str | None = ...,
        tags: Sequence[str] = ...,
        labels: Sequence[str] = ...,
        entity: str | None = ...,
        conversation_id: str | None = ...,
        metadata: dict[str, Any] = ...,
        as_of: datetime | str | None = ...,
        timezone: str | None = ...,
        include_system: bool = ...,
        query: str | None = ...,
        pinned: bool = ...,
        sensitivity: Literal["normal", "sensitive"] | None = ...,
        limit: int = ...,
        similar_to: str | None = ...,
        token_budget: int | None = ...,
        rerank: bool = ...,
        cursor: str | None = ...,
        space: str | None = ...,
    ) -> corememory.search.shapes.Answer: ...
    def memory_write(
        self,
        *,
        path: str,
        body: str,
        frontmatter: dict[str, Any] | None = ...,
        expected_updated: datetime | str | None = ...,
        space: str | None = ...,
    ) -> corememory.memories.pages.PageWritten: ...
    def merge_entities(
        self, *, entity_ids: Sequence[str], space: str | None = ...
    ) -> corememory.facts.entities.merging.Merged: ...
    def profile_get(
        self, *, namespaces: Sequence[str] | None = ..., space: str | None = ...
    ) -> corememory.api.operations.profile.ProfileDocuments: ...
    def profile_update(
        self,
        *,
        patch: dict[str, Any],
        namespace: str = ...,
        evidence: Sequence[dict[str, Any]] = ...,
        space: str | None = ...,
    ) -> corememory.api.operations.profile.ProfileUpdated: ...
    def rebuild_profile(self, *, space: str | None = ...) -> corememory.api.operations.status.JobResult: ...
    def record_template_choice(
        self,
        *,
        suggestion_id: str,
        template_id: str | None = ...,
        memory_id: str | None = ...,
        space: str | None = ...,
    ) -> corememory.templates.history.ChoiceRecorded: ...
    def reject_fact(self, *, id: str, space: str | None = ...) -> corememory.facts.rejecting.Verdict: ...
    def release_field(
        self, *, path: str, namespace: str | None = ..., space: str | None = ...
    ) -> corememory.api.operations.profile.Released: ...
    def reopen_account(self, *, confirm: str) -> corememory.api.operations.transfer.ErasureResult: ...
    def restore_fact(self, *, id: str, space: str | None = ...) -> corememory.facts.rejecting.Verdict: ...
    def revoke_grant(self, *, id: str) -> corememory.api.operations.access.Revoked: ...
    def save_label(
        self,
        *,
        name: str,
        description: str = ...,
        color: str | None = ...,
        sensitivity: Literal["normal", "sensitive"] | None = ...,
        space: str | None = ...,
    ) -> corememory.api.operations.labels.SavedLabel: ...
    def save_template(
        self,
        *,
        template_name: str = ...,
        template_description: str = ...,
        category: str = ...,
        memory_type: str = ...,
        fields: Sequence[dict[str, Any]] = ...,
        composed_from: Sequence[str] = ...,
        auto_apply: bool = ...,
        trigger_keywords: Sequence[str] = ...,
        hint_keywords: Sequence[str] = ...,
        ignore_phrases: Sequence[str] = ...,
        precedence: float = ...,
        trigger_entities: Sequence[dict[str, Any]] = ...,
        trigger_context: dict[str, Any] = ...,
        sample_notes: Sequence[str] = ...,
        related_templates: Sequence[dict[str, Any]] = ...,
        example: dict[str, Any] | None = ...,
        id: str | None = ...,
        copy_from: str | None = ...,
        expected_version: int | None = ...,
        space: str | None = ...,
    ) -> corememory.templates.editing.TemplateResult: ...
    def save_user_analysis(
        self,
        *,
        openness: float,
        conscientiousness: float,
        extraversion: float,
        agreeableness: float,
        neuroticism: float,
        summary: str,
        space: str | None = ...,
    ) -> corememory.profile.analyses.SavedAnalysis: ...
    def set_preferences(
        self, *, patch: dict[str, Any], space: str | None = ...
    ) -> corememory.api.operations.preferences.PreferencesResult: ...
    def split_entity(
        self, *, entity_id: str, name: str | None = ..., space: str | None = ...
    ) -> corememory.facts.entities.merging.Parted: ...
    def start_upload(
        self, *, name: str, size: int, space: str | None = ...
    ) -> corememory.api.operations.transfer.UploadResult: ...
    def suggest_merges(
        self, *, limit: int = ..., space: str | None = ...
    ) -> corememory.facts.entities.merge_hints.MergeHints: ...
    def suggest_templates(
        self,
        *,
        content: str,
        context: dict[str, Any] | None = ...,
        template_id: str | None = ...,
        limit: int | None = ...,
        sensitivity: Literal["normal", "sensitive"] = ...,
        space: str | None = ...,
    ) -> corememory.templates.suggestion.Suggestions: ...
    def undo_import(
        self, *, id: str, space: str | None = ...
    ) -> corememory.transfer.importing.undoing.Undone: ...
    def unlink_memories(
        self, *, id: str, space: str | None = ...
    ) -> corememory.api.operations.deletion.DeletedId: ...
    def update_memory(
        self, *, id: str, patch: dict[str, Any], expected_version: int | None = ..., space: str | None = ...
    ) -> corememory.api.operations.memories.Written: ...
    def upload_part(
        self, *, id: str, offset: int, data: str, space: str | None = ...
    ) -> corememory.api.operations.transfer.UploadResult: ...
