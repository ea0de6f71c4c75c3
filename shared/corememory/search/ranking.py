"""Scoring candidates by their words, their meaning, their neighbours, their speaker and their date."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from operator import attrgetter

from corememory.search.indexing import ASKS, DATED, DEED, NAMING, PERSONAL, speaker_term
from corememory.search.router import Question
from corememory.search.rows import PassageRow
from corememory.search.statistics import Statistics
from corememory.search.summaries import SummaryHit
from corememory.search.windows import Window

SATURATION = 1.2
LENGTH_EFFECT = 0.2
"""BM25's k1 and b."""
MIN_SPREAD = 0.25
"""Of the way from the farthest cosine to 1, so that slight differences among a few memories stay slight."""
FULL_TURN = 25
"""The terms of a turn that has something to say."""
DAYS_BEFORE, DAYS_AFTER = 2, 7
"""How fast a window's pull fades. People tell of things in the days after them."""
FAR = 0.3
"""The nearness below which a listed memory has nothing to do with the window."""
RECENCY = 0.3
"""What the newest candidate gains over the oldest, when the question asks for the latest."""
OPENING, CROWD = 8, 3
"""In turns."""
AROUND = (-2, -1, 1, 2)


@dataclass(frozen=True)
class Weights:
    """A turn's own relevance is its meaning, plus `words` times its words. Others gain from that."""

    words: float = 0.9
    own_meaning: float = 2.0
    own_words: float = 0.6
    words_around: float = 1.6
    question_before: float = 0.6
    neighbours: float = 0.08
    conversation: float = 1.5
    summary: float = 2.5
    """Less than a memory gains by having the word itself."""
    speaker: float = 2.0
    """For the named speaker's turns, or for "I", the owner's."""
    side: float = 1.0
    """For the user's side of a chat."""
    asked_side: float = 2.5
    """For the assistant's instead, if the question is about what it said."""
    window: float = 4.5
    when: float = 1.5
    dated: float = 0.3
    personal: float = 0.15
    length: float = 0.4
    naming: float = 0.3
    deed: float = 0.0
    opening: float = 0.0
    """For the first turns of a conversation, in which people tell their news."""
    crowding: float = 0.1
    """What a turn loses for each better one of its conversation, up to `CROWD`."""


WEIGHTS = Weights()
SCATTERED = replace(
    WEIGHTS,
    words_around=0.8,
    conversation=0.5,
    speaker=2.9,
    personal=0.55,
    naming=0.4,
    deed=0.3,
    opening=0.45,
)
"""For a question that asks for several things, which were seldom said in one place."""


class Hit:
    """A candidate passage."""

    __slots__ = (
        "asks",
        "cosine",
        "matches",
        "meaning",
        "memory_id",
        "named",
        "nearness",
        "place",
        "prior",
        "relevance",
        "row",
        "score",
        "summarised",
        "weak",
        "words",
    )

    def __init__(self, row: PassageRow, cosine: float | None = None) -> None:
        self.row = row
        self.cosine = cosine
        self.memory_id = row.memory_id
        in_turn = row.conversation and row.turn >= 0
        self.place: tuple[str, int] | None = (row.conversation, row.turn) if in_turn else None
        self.matches: dict[str, float] = {}
        """The BM25 score of each query term in it. `words` is their sum."""
        self.words = 0.0
        self.summarised: Mapping[str, float] = {}
        """The score of each query term that only the summary of its conversation has."""
        self.nearness = 0.0
        """To the question's window; 1 is inside."""
        self.prior: float | None = None
        """The part of its score that does not depend on the topic."""
        self.asks = self.named = self.weak = False
        self.meaning = self.relevance = self.score = 0.0


class Ranker:
    def __init__(self, question: Question, statistics: Statistics) -> None:
        self._question = question
        self._weights = weights = SCATTERED if "several" in question.cues else WEIGHTS
        self._of_assistant = "assistant" in question.cues
        self._side = weights.asked_side if self._of_assistant else weights.side
        self._rarities = {term: statistics.rarity(term) for term in question.terms}
        self._names = frozenset(statistics.speakers)
        self._voices = frozenset(map(speaker_term, self._names))
        self._wanted = frozenset((*question.terms, *self._voices, ASKS, DATED, PERSONAL, NAMING, DEED))
        self._of_owner = "owner" in question.cues and not self._names and not self._of_assistant
        self._dated = weights.dated + weights.when * ("when" in question.cues)
        self._length, self._top_words = 0.0, 1.0
        self._summarised: dict[tuple[str, bool], Mapping[str, float]] = {}

    def take_summaries(self, summaries: Sequence[SummaryHit], hits: Sequence[Hit]) -> list[SummaryHit]:
        """Keep what each summary says and its turns do not. Returns those that add anything, best first."""
        adding = []
        for summary in summaries:
            turns = [hit.row.terms for hit in hits if hit.row.conversation == summary.conversation]
            unsaid = {t: score for t, score in summary.matches.items() if not any(t in had for had in turns)}
            if unsaid:
                self._summarised[summary.conversation, summary.sensitive] = unsaid
                adding.append(replace(summary, matches=unsaid))
        return sorted(adding, key=lambda s: (sum(s.matches.values()), s.covered_until), reverse=True)

    def seeds(self, hits: Sequence[Hit], count: int) -> list[Hit]:
        """The best turns, each judged by itself."""
        self._measure(hits)
        for hit in hits:
            hit.score = hit.relevance and self._alone(hit) + (hit.prior or 0)
        return sorted((hit for hit in hits if hit.place and hit.score), key=_sort_key, reverse=True)[:count]

    def rank(self, hits: Sequence[Hit]) -> list[Hit]:
        """Score the hits. Returns the best passage of each memory that anything speaks for."""
        weights = self._weights
        if self._question.listing:
            window = self._question.window
            for hit in hits:
                hit.nearness = _nearness(hit.row.created_at, window) if window else 1
                hit.score, hit.weak = weights.window * hit.nearness, hit.nearness < FAR
            return best_passages(hits)
        self._measure(hits)
        turns: dict[tuple[str, int], Hit] = {}
        best: dict[str, float] = {}
        for hit in sorted(hits, key=attrgetter("relevance")):
            if hit.place:
                turns[hit.place], best[hit.place[0]] = hit, hit.relevance
        times = sorted(hit.row.created_at for hit in hits) if "recent" in self._question.cues else []
        ranked = []
        for hit in hits:
            if hit.place:
                relevance = self._own(hit) + weights.conversation * best[hit.place[0]]
                relevance += self._surroundings(hit, *hit.place, turns)
            else:
                relevance = self._alone(hit)
            if summarised := self._summarised.get((hit.row.conversation, hit.row.sensitive)):
                hit.summarised = summarised
                relevance += weights.summary * sum(summarised.values()) / self._top_words
            if times:
                relevance *= 1 + RECENCY * bisect_left(times, hit.row.created_at) / len(times)
            if relevance or hit.cosine is not None or hit.nearness == 1 or hit.named:
                hit.score = relevance + (hit.prior or 0)
                ranked.append(hit)
        ranked, before = best_passages(ranked), Counter[str]()
        for hit in ranked:
            if hit.place:
                hit.score = max(
                    hit.score - weights.crowding * min(before[hit.place[0]], CROWD), hit.score / 2
                )
                before[hit.place[0]] += 1
        return ranked

    def _measure(self, hits: Sequence[Hit]) -> None:
        """Give each hit its meaning and its relevance by itself, on a scale that these hits set."""
        if hits and not self._length:
            self._length = sum(hit.row.length for hit in hits) / len(hits) or 1
        for hit in hits:
            if hit.prior is None:
                self._read(hit)
        summaries = (sum(matches.values()) for matches in self._summarised.values())
        self._top_words = max([0, *summaries, *(hit.words for hit in hits)]) or 1
        scale = self._weights.words / self._top_words
        for hit, meaning in zip(hits, _meanings(hits), strict=True):
            hit.meaning, hit.relevance = meaning, meaning + scale * hit.words

    def _own(self, hit: Hit) -> float:
        return self._weights.own_meaning * hit.meaning + self._weights.own_words * hit.words / self._top_words

    def _alone(self, hit: Hit) -> float:
        """A note is its own conversation and neighbours, or any chatter around a match would outrank it."""
        weights = self._weights
        around = (weights.conversation + 2 * weights.neighbours) * hit.relevance
        return self._own(hit) + around + weights.words_around * hit.words / self._top_words

    def _surroundings(
        self, hit: Hit, conversation: str, turn: int, turns: Mapping[tuple[str, int], Hit]
    ) -> float:
        """What a turn gains from those around it: their relevance, and the query's words that they share."""
        weights, gain, words = self._weights, 0.0, hit.matches
        for step in AROUND:
            if other := turns.get((conversation, turn + step)):
                asked = step == -1 and other.asks
                gain += other.relevance * (weights.question_before if asked else weights.neighbours)
                if other.matches and step < 2:
                    words = words | {term: s for term, s in other.matches.items() if s > words.get(term, 0)}
        return gain + weights.words_around * sum(words.values()) / self._top_words

    def _read(self, hit: Hit) -> None:
        row = hit.row
        found = self._wanted.intersection(row.terms)
        has_speaker = row.speaker
        damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * row.length / self._length)
        for term in self._question.terms:
            # In a conversation, a speaker's name is mostly in what others say to them.
            if term in found and not (has_speaker and term in self._names):
                times = row.frequencies[row.terms.index(term)]
                hit.matches[term] = self._rarities[term] * times * (SATURATION + 1) / (times + damping)
                hit.words += hit.matches[term]
        hit.asks = ASKS in found
        hit.named = not found.isdisjoint(self._voices if has_speaker else self._names)
        weights = self._weights
        prior = weights.speaker * (hit.named or (self._of_owner and row.role == "user"))
        prior += self._side * ((row.role == "assistant") == self._of_assistant)
        if hit.place:
            # Turns that tell of the speaker, with a time and at some length, hold more than greetings do.
            prior += weights.personal * (PERSONAL in found) + weights.length * min(row.length / FULL_TURN, 1)
            prior += self._dated * (DATED in found) + weights.naming * (NAMING in found)
            prior += weights.deed * (DEED in found) + weights.opening * max(1 - row.turn / OPENING, 0)
        else:
            prior += weights.personal + weights.length + self._dated + weights.naming + weights.deed
        if window := self._question.window:
            hit.nearness = _nearness(row.created_at, window)
        hit.prior = prior + weights.window * hit.nearness


def best_passages(hits: Sequence[Hit]) -> list[Hit]:
    """One hit for each memory, best first. Of equals, the newest leads."""
    first: dict[str, Hit] = {}
    for hit in sorted(hits, key=_sort_key, reverse=True):
        first.setdefault(hit.memory_id, hit)
    return list(first.values())


def in_window(ranked: Sequence[Hit], question: Question) -> list[Hit] | None:
    """The hits inside the question's window, or None if the answer seems to lie outside it."""
    inside = [hit for hit in ranked if hit.nearness == 1]
    best = max((_topical(hit, question) for hit in ranked), default=0)
    return inside if any(_topical(hit, question) >= best / 2 for hit in inside) else None


def _topical(hit: Hit, question: Question) -> float:
    matches = {**hit.summarised, **hit.matches}
    return sum(score for term, score in matches.items() if term in question.topic)


def _sort_key(hit: Hit) -> tuple[bool, float, str, str, int]:
    return not hit.weak, hit.score, hit.row.created_at, hit.memory_id, -hit.row.start


def _meanings(hits: Sequence[Hit]) -> list[float]:
    """Cosines on a scale that suits any embedder: the farthest is 0, and the five nearest average 1."""
    known = sorted((hit.cosine for hit in hits if hit.cosine is not None), reverse=True) or [0.0]
    floor = known[-1]
    spread = max(sum(known[:5]) / len(known[:5]) - floor, MIN_SPREAD * (1 - floor), 0.01)
    return [0.0 if hit.cosine is None else (hit.cosine - floor) / spread for hit in hits]


def _nearness(created_at: str, window: Window) -> float:
    moment = datetime.fromisoformat(created_at)
    if window.start <= moment < window.end:
        return 1.0
    early, late = (window.start - moment).total_seconds(), (moment - window.end).total_seconds()
    return 0.99 * math.exp(-max(early / DAYS_BEFORE, late / DAYS_AFTER) / 86_400)
