"""Rejecting a fact under every name of its subject and object, and restoring it."""

from collections.abc import Iterable
from itertools import product

from pydantic import Field

from corememory.access.caller import Call
from corememory.base.errors import NotFound
from corememory.base.shapes import Input, Name, Shape
from corememory.edits.owner_edits import OwnerEdits, change_owner_edits
from corememory.extraction.claim import Claim
from corememory.extraction.keys import as_relation, fact_key, with_longer_names
from corememory.facts.chains import DEPTH, Chains
from corememory.facts.entities.directory import Directory, Entity
from corememory.facts.indexes import NEWEST
from corememory.facts.timeline import authority, key_of
from corememory.language.kinds import relation_of
from corememory.language.lexicon import words
from corememory.language.names import name_key
from corememory.ports.store import Filter, Query

_CLAIMS_READ = 50


class FactId(Input):
    id: Name = Field(description="A fact's id, from list_facts.")


class Verdict(Shape):
    id: str
    rejected: bool


def reject(call: Call, id: str) -> Verdict:
    def edit(owner_edits: OwnerEdits) -> None:
        directory = Directory(call, owner_edits)
        standing = sorted((c for c in _claims_behind(directory, id) if not c.rejected), key=authority)
        # One fact may rest on "my sister Ines" and on "my friend Ines", and all of it is rejected.
        for shown in {relation_of(claim.detail): claim for claim in standing}.values():
            _add(owner_edits, _narrowed(shown, {*_forms(directory, shown), *_longer_forms(directory, shown)}))

    change_owner_edits(call.space, edit)
    return Verdict(id=id, rejected=True)


def restore(call: Call, id: str) -> Verdict:
    def edit(owner_edits: OwnerEdits) -> None:
        directory = Directory(call, owner_edits)
        claims = _claims_behind(directory, id)
        facts = _forms(directory, claims[0]) if claims else {key_of(id)}
        keys = {*facts, *map(with_longer_names, facts)}
        if not claims or claims[0].predicate == "related_to":
            keys |= {as_relation(key, relation) for key in keys for relation in ("", *words("relations"))}
        keys |= {key for claim in claims for key in claim.rejected_by}
        owner_edits.rejections = [key for key in owner_edits.rejections if key not in keys]

    change_owner_edits(call.space, edit)
    return Verdict(id=id, rejected=False)


def extend_rejections(directory: Directory, entity: Entity) -> None:
    """After a merge, let the directory's host reject under each name what it rejects under one."""
    space = directory.call.space
    for key in entity.keys if directory.owner_edits.rejections else ():
        where: list[Filter] = [
            directory.call.caller.visible,
            ("rejected", "==", True),
            ("entities", "contains", key),
        ]
        for doc in space.store.query(Query(space.path("claims"), where, NEWEST, DEPTH)):
            claim = Claim.model_validate(doc.data)
            _add(directory.owner_edits, _narrowed(claim, _forms(directory, claim)))


def _add(owner_edits: OwnerEdits, keys: Iterable[str]) -> None:
    owner_edits.rejections = sorted({*owner_edits.rejections, *keys})


def _narrowed(claim: Claim, keys: set[str]) -> set[str]:
    """A stated relation is rejected as that, and where none is stated. A namesake in another stays."""
    relation = relation_of(claim.detail) if claim.predicate == "related_to" else ""
    return {as_relation(key, each) for key in keys for each in (relation, "")} if relation else keys


def _claims_behind(directory: Directory, id: str) -> list[Claim]:
    """None for a rejected fact whose memories are gone."""
    space, key = directory.call.space, key_of(id)
    if docs := space.store.query(Query(space.path("claims"), [("fact", "==", key)], limit=_CLAIMS_READ)):
        claims = [Claim.model_validate(doc.data) for doc in docs]
        return [claim for claim in claims if not claim.ends] or claims
    if not {key, as_relation(key, "")}.isdisjoint(directory.owner_edits.rejections):
        return []
    raise NotFound("No fact has this id. list_facts shows them, and with `rejected` the rejected ones.")


def _forms(directory: Directory, claim: Claim) -> set[str]:
    """The claim's fact keys under today's names, and under short ones that no memory has used yet."""
    subject, object = Chains(directory).entities(claim)
    subjects = directory.possible_keys(subject) if subject else [claim.subject_key]
    objects = directory.possible_keys(object) if object else [claim.object_key]
    return {claim.fact, *(fact_key(s, claim.predicate, o) for s, o in product(subjects, objects))}


def _longer_forms(directory: Directory, claim: Claim) -> set[str]:
    """The rejections of the claim under longer names, which no memory may have used yet."""
    subject, object = Chains(directory).entities(claim)
    pairs = [(key, claim.object_key) for key in _stems(directory, subject)]
    pairs += [(claim.subject_key, key) for key in _stems(directory, object)]
    return {with_longer_names(fact_key(s, claim.predicate, o)) for s, o in pairs}


def _stems(directory: Directory, entity: Entity | None) -> list[str]:
    """The key of an entity's name without its "Inc", unless the name of another entity contains it."""
    if entity is None:
        return []
    stem = [word for word in entity.names[0].words if word not in words("legal_forms")]
    longer = directory.containing(stem) if stem else None
    is_own = longer is not None and all(named.key in entity.keys for named in longer)
    return [name_key(" ".join(stem))] if is_own else []
