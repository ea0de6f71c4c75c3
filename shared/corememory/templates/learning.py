"""What a user's earlier choices say about a new note."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from corememory.base.slices import slices
from corememory.base.text import stable_hash
from corememory.language.words import stem
from corememory.templates.state import Lesson, State, Trace, template_key
from corememory.templates.wording import Word

MAX_WORDS = 12
NEAREST = 8
"""Only this many choices speak for or against a template, so that many faint likenesses never add up."""
PRIOR = 1.25
"""How many choices on the very same note weigh as much as the note's own signs."""
SAME_KIND = 0.5
HALF_LIFE = timedelta(days=90)
SKETCH_BITS = 256
FAINT = 0.2
_UNTELLING = frozenset(("<common>", "<calendar>", "<period>", "<verdict>", "<count>"))


@dataclass(frozen=True)
class Opinion:
    """The choices made on similar notes for one template: their weights, and their numbers."""

    pro: float = 0
    contra: float = 0
    accepted: int = 0
    declined: int = 0

    def revise(self, confidence: float) -> float:
        """The mean of a beta distribution whose prior is the confidence from the note alone."""
        return (PRIOR * confidence + self.pro) / (PRIOR + self.pro + self.contra)


@dataclass(frozen=True)
class Record:
    """How a user has used one template."""

    usage_count: int = 0
    last_used: datetime | None = None
    success_rate: float | None = None


def word_trace(uid: str, words: Iterable[Word]) -> str:
    telling = (w.text for w in words if w.text.isalpha() and _UNTELLING.isdisjoint(w.classes))
    stems = list(dict.fromkeys(map(stem, telling)))[:MAX_WORDS]
    return "".join(sorted({"0" + stable_hash(uid, word)[:3] for word in stems}))


def likeness(one: Trace, other: Trace) -> float:
    """From 0 for unrelated notes to 1 for the same note. What chance alone would give counts as 0."""
    signs = [SAME_KIND if one.kind and one.kind == other.kind else 0.0]
    ours, theirs = _word_hashes(one.words), _word_hashes(other.words)
    if ours and theirs:
        signs.append((len(ours & theirs) / math.sqrt(max(len(ours) * len(theirs), 9)) - 0.2) / 0.4)
    if one.sketch and one.sketch[:2] == other.sketch[:2]:
        differing = (int(one.sketch, 16) ^ int(other.sketch, 16)).bit_count()
        signs.append((math.cos(math.pi * differing / SKETCH_BITS) - 0.25) / 0.35)
    return 1.0 if one.note == other.note else min(max(signs), 1.0)


def passed_over(lesson: Lesson) -> list[str]:
    """The offers that stood above the user's choice, or all of them if it was none of them."""
    places = [place for place, key in enumerate(lesson.offered) if key in lesson.chosen]
    return [key for key in lesson.offered[: max(places, default=None)] if key not in lesson.chosen]


def opinions(lessons: Sequence[Lesson], trace: Trace, now: datetime) -> dict[str, Opinion]:
    """By template key."""
    votes: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for lesson in lessons:
        weight = likeness(trace, lesson) * 0.5 ** max((now - lesson.at) / HALF_LIFE, 0)
        if weight >= FAINT:
            for key in (*lesson.chosen, *passed_over(lesson)):
                votes[key].append((weight, key in lesson.chosen))
    found = {}
    for key, cast in votes.items():
        # Lessons are in order of time and the sort is stable, so of equal votes the latest count.
        nearest = sorted(cast, key=lambda vote: vote[0])[-NEAREST:]
        pro = [weight for weight, accepted in nearest if accepted]
        contra = [weight for weight, accepted in nearest if not accepted]
        found[key] = Opinion(sum(pro), sum(contra), len(pro), len(contra))
    return found


def record_of(state: State, template_id: str) -> Record:
    """A choice is usually followed by a memory, so the count is the greater of the two and not their sum."""
    key = template_key(template_id)
    usage = [row for row in state.usage if row.template == key]
    chosen = [lesson.at for lesson in state.lessons if key in lesson.chosen]
    outcomes = [key in lesson.chosen for lesson in state.lessons if key in lesson.offered]
    return Record(
        usage_count=max(len(chosen), sum(row.earlier + len(row.recent) for row in usage)),
        last_used=max([*chosen, *(row.at for row in usage)], default=None),
        success_rate=round(sum(outcomes) / len(outcomes), 3) if outcomes else None,
    )


@lru_cache(maxsize=2048)
def _word_hashes(words: str) -> frozenset[str]:
    return frozenset(slices(words, 4))
