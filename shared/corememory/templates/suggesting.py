"""Suggests templates for a note. It reads two documents and writes none."""

from dataclasses import dataclass, replace
from datetime import datetime

from corememory.access.caller import PROFILE_READ, Call
from corememory.base.text import excerpt, new_id, normalise, stable_hash
from corememory.base.times import zone_or_utc
from corememory.edits.owner_edits import OwnerEdits
from corememory.edits.preferences import TemplatePreferences
from corememory.templates.catalogue import read_catalogue
from corememory.templates.embedding import meaning_of
from corememory.templates.learning import Record, opinions, record_of, word_trace
from corememory.templates.note import Note
from corememory.templates.prefill import missing, prefill
from corememory.templates.scoring import Score, score_note, with_opinion, with_record
from corememory.templates.state import Lesson, note_key, read_state, template_key
from corememory.templates.suggestion import Circumstances, Offer, Suggestion, SuggestionRequest, Suggestions
from corememory.templates.suggestion_token import SuggestionToken, encode_token
from corememory.templates.template import Template

MAX_EMBEDDED = 600
PREVIEW_FIELDS = 6
ANY_SIGN = 0.05


@dataclass(frozen=True)
class Manner:
    memory_id: str = ""
    """The memory that the note has just become."""
    asked: bool = True
    """Only a suggestion that was asked for waits for the embedder."""
    menu: bool = False
    """The user wants a template, so the best are offered however low they score."""


def suggest(call: Call, owner_edits: OwnerEdits, request: SuggestionRequest, manner: Manner) -> Suggestions:
    space, now, preferences = call.space, call.space.now(), owner_edits.preferences.templates
    state = read_state(space).seen(call.caller.tiers, now)
    catalogue = read_catalogue(space, state)
    context = request.context or Circumstances()
    note = Note.of(request.content.strip(), _local_time(call, owner_edits, context, now))
    meaning = meaning_of(space, catalogue, note.text[:MAX_EMBEDDED]) if manner.asked else None
    hits = {id: found for index in catalogue.keywords for id, found in index.hits(note.words).items()}
    allowed = [t for t in catalogue.templates.values() if t.auto_apply and not suppressed(t, preferences)]
    if request.template_id:
        allowed, manner = [catalogue.require(request.template_id)], replace(manner, menu=True)
    scores = score_note(allowed, note, hits, meaning, context)

    kind = max((s for s in scores if s.confidence >= 0.5), key=lambda s: s.confidence, default=None)
    lesson = Lesson(
        id=(stable_hash("lesson", manner.memory_id) if manner.memory_id else new_id())[:12],
        at=now,
        sensitive=request.sensitivity == "sensitive",
        note=note_key(space.uid, excerpt(request.content)),
        kind=template_key(kind.template.id) if kind else "",
        words=word_trace(space.uid, note.words),
        sketch=meaning.sketch if meaning else "",
    )
    if preferences.remember_choice and (learned := opinions(state.lessons, lesson, now)):
        scores = [with_opinion(score, learned.get(template_key(score.template.id))) for score in scores]
    scores = [score for score in scores if manner.menu or _passes(score, preferences)]
    records = {score.template.id: record_of(state, score.template.id) for score in scores}
    scores = [with_record(score, records[score.template.id], now) for score in scores]
    scores = sorted(scores, key=lambda s: -s.confidence)[: request.limit or preferences.max_suggestions]

    lesson.offered = [template_key(score.template.id) for score in scores]
    suggestions = [_suggestion(score, note, records[score.template.id], preferences) for score in scores]
    return Suggestions(
        suggestion_id=encode_token(space.uid, SuggestionToken(lesson, manner.memory_id)),
        suggestions=suggestions,
        separate_memories=[] if manner.menu else _separate(scores, suggestions),
    )


def suppressed(template: Template, preferences: TemplatePreferences) -> bool:
    categories = map(normalise, preferences.suppressed_categories)
    return template.id in preferences.suppressed_templates or normalise(template.category) in categories


def _passes(score: Score, preferences: TemplatePreferences) -> bool:
    threshold = preferences.suggestion_threshold
    if score.template.id in preferences.always_suggest:
        threshold = min(threshold, ANY_SIGN)
    return bool(score.reasons) and score.confidence >= threshold


def _local_time(call: Call, owner_edits: OwnerEdits, context: Circumstances, now: datetime) -> datetime:
    """A reason may name the time of day, so the profile's zone serves only callers who may read it."""
    moment, zone = context.timestamp or now, context.timezone
    if zone is None and not moment.utcoffset() and call.caller.has(PROFILE_READ):
        zone = next(
            (e.value for e in owner_edits.explicit if (e.namespace, e.path) == ("core", "/timezone")), None
        )
    return moment.astimezone(zone_or_utc(zone)) if zone else moment


def _suggestion(score: Score, note: Note, record: Record, preferences: TemplatePreferences) -> Suggestion:
    template = score.template
    values = prefill(template, note)
    shown = sorted(template.fields, key=lambda field: (not field.required, field.name not in values))
    return Suggestion(
        template_id=template.id,
        template_name=template.template_name,
        template_description=template.template_description,
        confidence=round(score.confidence, 3),
        reason=score.reason,
        preview_fields=[field.name for field in shown[:PREVIEW_FIELDS]] if preferences.show_preview else [],
        usage_count=record.usage_count,
        last_used=record.last_used,
        prefill=values,
        missing_fields=missing(template, values),
    )


def _separate(scores: list[Score], suggestions: list[Suggestion]) -> list[Offer]:
    """Two templates are rivals for one memory if one extends the other, or they rest on the same words."""
    apart: list[tuple[Score, Suggestion]] = []
    for score, suggestion in zip(scores, suggestions, strict=True):
        if score.hits and not any(_rivals(score, other) for other, _ in apart):
            apart.append((score, suggestion))
    offers = [
        Offer(template_id=s.template_id, content=s.prefill, missing_fields=s.missing_fields, reason=s.reason)
        for _, s in apart
    ]
    return offers if len(offers) > 1 else []


def _rivals(one: Score, other: Score) -> bool:
    a, b = one.template, other.template
    return a.id in b.composed_from or b.id in a.composed_from or one.hits[0].overlaps(other.hits[0])
