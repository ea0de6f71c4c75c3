"""Where a search's matches end. Beyond lie the hits that are only the nearest that there are."""

from collections.abc import Sequence

from corememory.search.meaning import Meaning
from corememory.search.ranking import AROUND, Hit
from corememory.search.router import Question
from corememory.search.statistics import Statistics

CLOSE = 0.25
"""The closeness in meaning that makes a match by itself."""
COVERED = 0.5
"""The share of the query's words, by their rarity, that makes one by itself. Parts of the two add up."""
SURE = 1.4
"""The strength of a match that speaks for the turns around it."""
BESIDE = 0.5
"""The strength that is enough near such a match."""
REPLY = 12
"""The terms from which an assistant's turn shows what the turn before it was about."""
WEAK_SCORE = 0.45
"""Of the lowest match's score, which may yet be halved, the most that a weak hit shows."""


def mark_weak(
    ranked: Sequence[Hit], question: Question, statistics: Statistics, meaning: Meaning | None
) -> None:
    topic = [term for term in question.terms if term in question.topic and term not in statistics.speakers]
    # Flattened, or one word that no memory has would outweigh all that the user often writes about.
    rarities = {term: (1 + statistics.rarity(term)) ** 0.5 for term in topic or question.terms}
    total = sum(rarities.values()) or 1

    def strength(hit: Hit) -> float:
        """1 or more is a match."""
        had = {*hit.matches, *hit.summarised}
        covered = sum([rarities.get(term, 0) for term in had]) / total if had else 0
        if meaning is None or hit.cosine is None or meaning.unrelated == 1:
            return SURE if covered else 0
        return meaning.closeness(hit.cosine) / CLOSE + covered / COVERED

    strengths = [(hit, SURE if hit.named and not topic else strength(hit)) for hit in ranked]
    strong = [hit for hit, value in strengths if value >= 1]
    sure = [hit for hit, value in strengths if value >= SURE]
    # An answer often shares nothing with the question before it.
    carried = {(hit.place[0], hit.place[1] + 1) for hit in strong if hit.place and hit.asks}
    replies = [hit for hit in sure if hit.row.role == "assistant" and hit.row.length >= REPLY]
    carried |= {(hit.place[0], hit.place[1] - 1) for hit in replies if hit.place}
    near = {(hit.place[0], hit.place[1] + step) for hit in sure if hit.place for step in AROUND}
    for hit, value in strengths:
        hit.weak = value < 1 and hit.place not in carried and not (value >= BESIDE and hit.place in near)
    weak = [hit for hit in ranked if hit.weak]
    if strong and weak:
        lowest = min(hit.score for hit in ranked if not hit.weak)
        scale = min(1, WEAK_SCORE * lowest / (max(hit.score for hit in weak) or 1))
        for hit in weak:
            hit.score *= scale
