"""Entities that may be one. These are suggestions only: Marina is not Karina."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations, product, starmap
from typing import Annotated, Literal

from pydantic import Field

from corememory.access.caller import Call
from corememory.base.errors import Unavailable
from corememory.base.logs import log_failure
from corememory.base.shapes import Input, Limit, Name, Shape
from corememory.base.text import stable_hash
from corememory.edits.owner_edits import OwnerEdits, change_owner_edits
from corememory.facts.entities.directory import MOST_MENTIONED, Directory, Entity
from corememory.language.names import short_forms
from corememory.ports.store import Query

MAX_COMPARED = 250
MAX_EMBEDDED = 80
"""Only the most mentioned are also compared by meaning, since every call embeds them afresh."""
SIMILAR_SPELLING = 0.84
SIMILAR_MEANING = 0.85
Reason = Literal["spelling", "initials", "short_name", "meaning"]


class HintQuery(Input):
    limit: Limit = 20


class MergeHint(Shape):
    entity_ids: list[str] = Field(description="To pass to merge_entities.")
    names: list[str]
    reason: Reason
    score: float


class MergeHints(Shape):
    suggestions: list[MergeHint]


class Pair(Input):
    entity_ids: Annotated[list[Name], Field(min_length=2, max_length=2)] = Field(description="Ids or names.")


class Dismissed(Shape):
    entity_ids: list[str]


def dismiss_merge(call: Call, args: Pair) -> Dismissed:
    directory = Directory(call)
    a, b = map(directory.require, args.entity_ids)

    def edit(owner_edits: OwnerEdits) -> None:
        owner_edits.dismissed_merges = sorted({*owner_edits.dismissed_merges, _pair_key(a.id, b.id)})

    change_owner_edits(call.space, edit)
    return Dismissed(entity_ids=[a.id, b.id])


def suggest_merges(call: Call, args: HintQuery) -> MergeHints:
    directory = Directory(call).preload()
    query = Query(
        call.space.path("entities"), [call.caller.visible], MOST_MENTIONED, MAX_COMPARED, fields=["key"]
    )
    names = directory.named(doc.data["key"] for doc in call.space.store.query(query))
    found = {entity.id: entity for named in names if (entity := directory.entity(named.key))}
    entities = [entity for entity in found.values() if [entity.id] not in directory.owner_edits.merges]
    cosines = _cosines(call, entities[:MAX_EMBEDDED])
    entities.sort(key=lambda entity: -len(entity.names[0].words))
    hints, dismissed = [], set(directory.owner_edits.dismissed_merges)
    for longer, shorter in combinations(map(_Form, entities), 2):
        a, b = longer.entity, shorter.entity
        likeness = _likeness(longer, shorter, cosines.get((longer.id, shorter.id), 0))
        if likeness and dismissed.isdisjoint(starmap(_pair_key, product(a.keys, b.keys))):
            reason, score = likeness
            hints.append(
                MergeHint(entity_ids=[a.id, b.id], names=[a.name, b.name], reason=reason, score=score)
            )
    hints.sort(key=lambda hint: (-hint.score, hint.names))
    return MergeHints(suggestions=hints[: args.limit])


def _pair_key(one: str, other: str) -> str:
    return stable_hash(sorted((one, other)))


class _Form:
    """What is compared of an entity, worked out once and not for each of its pairs."""

    def __init__(self, entity: Entity) -> None:
        words = entity.names[0].words
        self.entity, self.id, self.type, self.text = entity, entity.id, entity.type, " ".join(words)
        self.numbers = re.findall(r"\d+", self.text)
        self.initials = "".join(word[:1] for word in words) if len(words) > 1 else None
        self.short_forms = set(short_forms(words))


def _likeness(longer: _Form, shorter: _Form, cosine: float) -> tuple[Reason, float] | None:
    if (longer.type and shorter.type and longer.type != shorter.type) or longer.numbers != shorter.numbers:
        return None
    if longer.text[:1] == shorter.text[:1]:
        matcher = SequenceMatcher(None, longer.text, shorter.text)
        if matcher.quick_ratio() >= SIMILAR_SPELLING and (ratio := matcher.ratio()) >= SIMILAR_SPELLING:
            return "spelling", round(ratio, 2)
    if cosine >= SIMILAR_MEANING:
        return "meaning", round(cosine, 2)
    if shorter.text == longer.initials:
        return "initials", 0.7
    return ("short_name", 0.6) if shorter.text in longer.short_forms else None


def _cosines(call: Call, entities: Sequence[Entity]) -> dict[tuple[str, str], float]:
    """The similarity of each pair's names, by their ids. Empty if there is no embedder to ask."""
    embedder = call.space.services.embedder
    if embedder is None or not entities:
        return {}
    import numpy

    try:
        vectors = numpy.array(embedder.embed([entity.name for entity in entities], "document"))
    except Unavailable as error:
        log_failure("merge_hints_without_vectors", error)
        return {}
    pairs = ((one.id, other.id) for one in entities for other in entities)
    return dict(zip(pairs, (vectors @ vectors.T).ravel().tolist(), strict=True))
