"""Rejecting a fact under every name of its subject and object, and restoring it."""

from collections.abc import Iterator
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
            forms = _forms(directory, shown)
            stated = {key for key in forms if key == shown.fact or _claims_of(directory, key, 1)}
            own = _narrowed(shown, stated | _longer_forms(directory, shown))
            _carry(owner_edits, _narrowed(shown, forms))
            owner_edits.rejections = sorted({*owner_edits.rejections, *own})
            owner_edits.carried = sorted({*owner_edits.carried} - own)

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
        _drop(owner_edits, keys)

    change_owner_edits(call.space, edit)
    return Verdict(id=id, rejected=False)


def extend_rejections(directory: Directory, entity: Entity) -> None:
    """After a merge or a split, reject under each of an entity's names what is rejected under one."""
    for claim in _rejected_claims(directory, entity):
        if not set(claim.rejected_by).isdisjoint(directory.owner_edits.rejections):
            _carry(directory.owner_edits, _narrowed(claim, _forms(directory, claim)))


def retract_rejections(directory: Directory, entity: Entity) -> None:
    """Before a split, take back the rejections that were carried from one of its names to another."""
    claims = _rejected_claims(directory, entity)
    forms = {key for claim in claims for key in _narrowed(claim, _forms(directory, claim))}
    _drop(directory.owner_edits, forms.intersection(directory.owner_edits.carried))


def _rejected_claims(directory: Directory, entity: Entity) -> Iterator[Claim]:
    space = directory.call.space
    for key in entity.keys if directory.owner_edits.rejections else ():
        where: list[Filter] = [
            directory.call.caller.visible,
            ("rejected", "==", True),
            ("entities", "contains", key),
        ]
        for doc in space.store.query(Query(space.path("claims"), where, NEWEST, DEPTH)):
            yield Claim.model_validate(doc.data)


def _carry(owner_edits: OwnerEdits, keys: set[str]) -> None:
    owner_edits.carried = sorted(keys.difference(owner_edits.rejections).union(owner_edits.carried))
    owner_edits.rejections = sorted(keys.union(owner_edits.rejections))


def _drop(owner_edits: OwnerEdits, keys: set[str]) -> None:
    owner_edits.rejections = [key for key in owner_edits.rejections if key not in keys]
    owner_edits.carried = [key for key in owner_edits.carried if key not in keys]


def _narrowed(claim: Claim, keys: set[str]) -> set[str]:
    """A stated relation is rejected as that, and where none is stated. A namesake in another stays."""
    relation = relation_of(claim.detail) if claim.predicate == "related_to" else ""
    return {as_relation(key, each) for key in keys for each in (relation, "")} if relation else keys


def _claims_behind(directory: Directory, id: str) -> list[Claim]:
    """None for a rejected fact whose memories are gone."""
    key = key_of(id)
    if claims := _claims_of(directory, key, _CLAIMS_READ):
        return [claim for claim in claims if not claim.ends] or claims
    if not {key, as_relation(key, "")}.isdisjoint(directory.owner_edits.rejections):
        return []
    raise NotFound("No fact has this id. list_facts shows them, and with `rejected` the rejected ones.")


def _claims_of(directory: Directory, key: str, limit: int) -> list[Claim]:
    space = directory.call.space
    docs = space.store.query(Query(space.path("claims"), [("fact", "==", key)], limit=limit))
    return [Claim.model_validate(doc.data) for doc in docs]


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
