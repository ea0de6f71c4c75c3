"""Which claims answer a question."""

import re
from collections.abc import Sequence

from corememory.base.caching import cached_property
from corememory.base.times import stamp
from corememory.extraction.claim import USER, Claim
from corememory.extraction.predicates import is_single
from corememory.facts.entities.directory import Entity
from corememory.facts.timeline import FactPeriod
from corememory.language.terms import terms
from corememory.search.router import Question

DATED_ASPECTS = ["Event", "Task"]
_OWNED = re.compile(r"\b(?:my|our) (\w+)", re.IGNORECASE)


class Inquiry:
    """A question with the entities that it names."""

    def __init__(self, question: Question, entities: Sequence[Entity]) -> None:
        self.question = question
        self.entities = entities
        self._mentioned: dict[str, bool] = {}

    @cached_property
    def name_terms(self) -> list[str]:
        """Of every name that the entities go by."""
        names = [named.spellings[0] for entity in self.entities for named in entity.names]
        return terms(" ".join(names))

    @cached_property
    def rest(self) -> frozenset[str]:
        """The terms that name neither a kind of fact nor an entity. With none, facts alone can answer."""
        return self.question.topic - self.question.cue_terms - frozenset(self.name_terms)

    @cached_property
    def subjects(self) -> list[str]:
        """The keys of whom it is about. "Where does my sister live?" is not about the owner."""
        owned = terms(" ".join(_OWNED.findall(self.question.text)))
        cues = self.question.cues
        unnamed = not self.entities and not (self.rest and "someone" in cues)
        of_owner = self.rest.isdisjoint(owned) and ("owner" in cues or unnamed)
        return [key for entity in self.entities for key in entity.keys] + [USER] * of_owner

    def connects(self, claim: Claim) -> bool:
        return all(not set(entity.keys).isdisjoint(claim.entities) for entity in self.entities)

    def asks_for(self, claim: Claim) -> bool:
        """Whether a claim is of the very kind that the question asks for."""
        question = self.question
        if not self.connects(claim) or not (self.looks_back or self._in_window(claim)):
            return False
        if question.predicate:
            return claim.predicate == question.predicate and (
                bool(self.entities) or claim.subject_key in self.subjects
            )
        if question.aspect:
            return claim.aspect == question.aspect and claim.subject_key in self.subjects
        if question.window:
            return claim.aspect in DATED_ASPECTS
        return len(self.entities) + ("connection" in question.cues) > 1

    @property
    def looks_back(self) -> bool:
        """Whether it asks what held during its window, as "Where did I live in 2023?" does."""
        return self.question.window is not None and is_single(self.question.predicate or "")

    def wants(self, period: FactPeriod) -> bool:
        """Whether a fact held at the time that the question is about."""
        if self.looks_back and (window := self.question.window):
            return period.start < window.end and period.open_at(window.start)
        return period.status != "past" or "history" in self.question.cues or period.best.aspect == "Event"

    def mentions(self, claim: Claim) -> bool:
        if claim.quote not in self._mentioned:
            self._mentioned[claim.quote] = bool(self.rest) and not self.rest.isdisjoint(terms(claim.quote))
        return self._mentioned[claim.quote]

    def touches(self, claim: Claim) -> bool:
        """Whether a claim bears on the question at all."""
        about_entities = bool(self.entities) and not self.rest and self.connects(claim)
        return self.asks_for(claim) or about_entities or self.mentions(claim)

    def _in_window(self, claim: Claim) -> bool:
        window = self.question.window
        if window is None or window.start <= claim.valid_from < window.end:
            return True
        # A task dates from when it was said, and its detail is the day that it is due.
        return claim.aspect == "Task" and stamp(window.start)[:10] <= claim.detail < stamp(window.end)[:10]
