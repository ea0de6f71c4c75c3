"""Weighs the signals for each template into a confidence, and says what they were."""

import heapq
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING

from corememory.base.text import excerpt, normalise
from corememory.base.times import WEEKDAYS
from corememory.templates.entities import entities
from corememory.templates.keywords import Hit, strength
from corememory.templates.learning import Opinion, Record
from corememory.templates.note import Note
from corememory.templates.suggestion import Circumstances
from corememory.templates.template import Template, TriggerContext

if TYPE_CHECKING:
    from corememory.templates.meaning import Meaning

HOURS = {
    "morning": range(5, 12),
    "afternoon": range(12, 17),
    "evening": range(17, 24),
    "night": (21, 22, 23, 0, 1, 2, 3, 4),
    "breakfast": range(6, 11),
    "lunch": range(11, 15),
    "dinner": range(17, 23),
}
_CONTRACTED = re.compile(r"\w+['’]$")


@dataclass(frozen=True)
class Weights:
    """The terms of the log-odds that a template suits a note."""

    bias: float
    signs: float
    """For keywords and entities, where one trigger keyword is about 1."""
    rival: float
    """For each unit by which another template's signs are stronger."""
    closeness: float = 0
    lead: float = 0
    """For each unit by which it fits the meaning better than any other template or a plain note."""
    lag: float = 0
    """For each unit by which one of those fits better."""
    brevity: float = 0
    """For each word by which the note is short: a few words have a subject, and little to put in fields."""

    def odds(
        self, signs: float, strongest: float, closeness: float = 0, lead: float = 0, words_short: int = 0
    ) -> float:
        # A note may be about several things, so rivals count for little against strong signs.
        doubt = min(max(1.3 - signs, 0.3), 1)
        against = self.rival * (strongest - signs) + self.lag * max(-lead, 0) + self.brevity * words_short
        meaning = self.closeness * closeness + self.lead * max(lead, 0)
        return self.bias + self.signs * signs + meaning - doubt * against


BY_CLASSIFIER = Weights(bias=0.0, signs=1.85, rival=3.2, lead=1.6, lag=1.2, brevity=0.9)
"""Its unit of lead is the logarithm of the ratio of two chances."""
BY_CLOSENESS = Weights(bias=-2.15, signs=3.0, rival=2.2, closeness=1.3, lead=4.5, lag=3.3, brevity=0.4)
KEYWORDS_ALONE = Weights(bias=-3.0, signs=4.0, rival=2.0)
FULL_NOTE = 8
MAX_LEAD = 0.6
MIN_RIVAL = 0.5
"""The closest of all is no match if it is far."""
FIRM = 0.8
"""Signs from which a template's `precedence` counts."""
PRECEDENCE = 2.0
CONTEXT = 0.3
OWN = 1.5
"""Someone who wrote a template would sooner have it than a built-in one that fits as well."""
ASIDE = 2.5
BANTER = 2.0
"""A turn of a chat touches on many subjects, and seldom means to record one."""
FAMILIARITY = 0.4
SURE = 0.98
CLOSE = 0.6
LIKELY = 0.3


@dataclass(frozen=True)
class Score:
    template: Template
    confidence: float
    hits: Sequence[Hit] = ()
    reasons: Sequence[str] = ()

    @property
    def reason(self) -> str:
        text = "; ".join(self.reasons) or "nothing in the note points to it"
        return f"{text[0].upper()}{text[1:]}."


@dataclass(frozen=True)
class _Setting:
    """What every template is judged against."""

    strongest: float
    closeness: Mapping[str, float]
    closest: Sequence[str]
    chances: Mapping[str, float]
    words_short: int
    has_asides: bool
    is_banter: bool

    def odds(self, template: Template, signs: float) -> float:
        odds = self._evidence(template, signs)
        odds -= BANTER * (self.is_banter and template.builtin)
        if signs >= FIRM:
            return odds + PRECEDENCE * template.precedence + (0 if template.builtin else OWN)
        return odds - ASIDE * self.has_asides

    def _evidence(self, template: Template, signs: float) -> float:
        id, strongest = template.id, self.strongest if template.builtin else signs
        alone = KEYWORDS_ALONE.odds(signs, strongest)
        if id not in self.closeness:
            return alone
        if template.builtin and self.chances:
            next_best = max(chance for other, chance in self.chances.items() if other != id)
            lead = math.log(self.chances[id] / next_best)
            return BY_CLASSIFIER.odds(signs, strongest, lead=lead, words_short=self.words_short)
        next_closest = next((self.closeness[other] for other in self.closest if other != id), 0.0)
        lead = min(self.closeness[id] - max(next_closest, MIN_RIVAL), MAX_LEAD)
        odds = BY_CLOSENESS.odds(signs, strongest, self.closeness[id], lead, self.words_short)
        # A user's keywords stand, however little the template's description says.
        return odds if template.builtin else max(odds, alone)


def score_note(
    templates: Sequence[Template],
    note: Note,
    hits: Mapping[str, Sequence[Hit]],
    meaning: "Meaning | None",
    context: Circumstances,
) -> list[Score]:
    """What the note alone says of each template, but for those that `keywords_required` rules out."""
    templates = [t for t in templates if len(hits.get(t.id, ())) >= t.trigger_context.keywords_required]
    asides, small_talk = _ranges(note, "asides"), _ranges(note, "small_talk")
    hits = {t.id: _in_earnest(t, hits.get(t.id, ()), asides, small_talk) for t in templates}
    closeness, chances = (meaning.closeness, meaning.chances) if meaning else ({}, {})
    closest = heapq.nlargest(2, closeness, key=closeness.__getitem__)
    # The classifier has never seen a user's templates, so it cannot judge a note that is closest to one.
    if any(not t.builtin and t.id in closest[:1] for t in templates):
        chances = {}
    close = {id for id, near in closeness.items() if near >= CLOSE}
    close |= {t.id for t in templates if t.builtin and chances.get(t.id, 0) >= LIKELY}
    named = {t.id: _named(t, note) if hits[t.id] or t.id in close or not t.builtin else {} for t in templates}
    signs = {id: strength(hits[id]) + sum(found.values()) for id, found in named.items()}
    setting = _Setting(
        strongest=max(signs.values(), default=0),
        closeness=closeness,
        closest=closest,
        chances=chances,
        words_short=max(FULL_NOTE - sum(bool(word.text) for word in note.words), 0),
        has_asides=bool(asides or small_talk),
        is_banter=bool(small_talk or entities(note, "banter")),
    )
    scores = []
    for template in templates:
        id = template.id
        said = ", ".join(f'"{_quoted(note, hit)}"' for hit in hits[id][:4])
        reasons = [f"mentions {said}"] if said else []
        reasons += [f"names {what}" for what in named[id]]
        reasons += ["is close in meaning to this template's notes"] if id in close else []
        if not reasons:
            scores.append(Score(template, 0.0))
            continue
        odds = setting.odds(template, signs[id])
        if fitting := _fitting(template.trigger_context, note.moment, context):
            odds += CONTEXT * len(fitting) ** 0.5
            reasons.append(f"fits the context ({', '.join(fitting)})")
        scores.append(Score(template, _logistic(odds), hits[id], reasons))
    return scores


def with_opinion(score: Score, opinion: Opinion | None) -> Score:
    """The score once the user's choices on similar notes are counted."""
    if opinion is None:
        return score
    counts = (("chosen", opinion.accepted), ("passed over", opinion.declined))
    said = [f"was {verb} for {n} similar note{'s' * (n > 1)}" for verb, n in counts if n]
    return replace(score, confidence=opinion.revise(score.confidence), reasons=[*score.reasons, *said])


def with_record(score: Score, record: Record, now: datetime) -> Score:
    """Usage and recency. They apply only to a template that is offered anyway, so they only reorder."""
    if record.last_used is None:
        return score
    days = max((now - record.last_used).days, 0)
    lift = FAMILIARITY * (record.usage_count / (record.usage_count + 5) + 0.5 ** (days / 7)) / 2
    odds = score.confidence * math.exp(lift)
    used = f"used {record.usage_count} time{'s' * (record.usage_count > 1)}" + ", recently" * (days < 7)
    return replace(score, confidence=odds / (odds + 1 - score.confidence), reasons=[*score.reasons, used])


def _ranges(note: Note, finder: str) -> list[range]:
    return [range(start := note.text.find(text), start + len(text)) for text in entities(note, finder)]


def _in_earnest(
    template: Template, hits: Sequence[Hit], asides: list[range], small_talk: list[range]
) -> Sequence[Hit]:
    """A liking for pizza is no review. A habit or a user's own template may well be about a taste, though."""
    if not template.builtin:
        return hits
    idle = small_talk if template.precedence else small_talk + asides
    return [hit for hit in hits if not any(hit.start in stretch for stretch in idle)]


def _quoted(note: Note, hit: Hit) -> str:
    """A keyword may start after an apostrophe, as in "I'm proud", and is quoted with the whole word."""
    joined = _CONTRACTED.search(note.text, max(hit.start - 20, 0), hit.start)
    return excerpt(note.text[joined.start() if joined else hit.start : hit.end], 60)


def _logistic(odds: float) -> float:
    return SURE / (1 + math.exp(-max(odds, -30)))


def _named(template: Template, note: Note) -> dict[str, float]:
    """The template's trigger entities that the note has, in words, with their weights."""
    named = {}
    for trigger in template.trigger_entities:
        if found := entities(note, trigger.type):
            kind = trigger.type.removesuffix("_name").replace("_", " ")
            named[f'"{excerpt(found[0], 60)}" ({kind})'] = trigger.confidence
    return named


def _fitting(wanted: TriggerContext, moment: datetime, context: Circumstances) -> list[str]:
    fitting = [str(time) for time in wanted.time_of_day if moment.hour in HOURS[time]][:1]
    if WEEKDAYS[moment.weekday()] in wanted.day_of_week:
        fitting.append(WEEKDAYS[moment.weekday()].title())
    if wanted.location_present == bool(context.location or context.location_type):
        fitting.append("a location" if wanted.location_present else "no location")
    place = context.location.get("type") if isinstance(context.location, dict) else context.location
    for want, given in (
        (wanted.location_type, context.location_type or place),
        (wanted.conversation_type, context.conversation_type),
    ):
        if want and isinstance(given, str) and normalise(want) == normalise(given):
            fitting.append(want)
    return fitting
