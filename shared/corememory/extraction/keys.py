"""The hashes by which equal claims are one fact, and by which the owner's rejections find them."""

from corememory.base.text import stable_hash
from corememory.extraction.claim import USER, Claim
from corememory.extraction.predicates import PREDICATES, alike
from corememory.language.codes import country_code
from corememory.language.kinds import relation_of
from corememory.language.lexicon import words
from corememory.language.names import name_key, name_words, short_forms, without_version_dots
from corememory.language.words import stem
from corememory.memories.memory import EntityType

SHORTENED: frozenset[EntityType | None] = frozenset({"Person", "Organization", "Project", None})
"""The types whose names people shorten. York is not New York, nor React React Native."""
NAMING = ("name", "preferred_name", "pet_name")
_DOING = ("play", "go", "do", "eat", "drink", "listen")
"""To like playing golf is to like golf."""


def fact_key(subject_key: str, predicate: str, object_key: str) -> str:
    return stable_hash("fact", subject_key, predicate, object_key)


def with_longer_names(fact: str) -> str:
    """The rejection that extends a fact's to longer names: to "Acme Corp" from "Acme"."""
    return stable_hash("longer", fact)


def as_relation(rejection: str, relation: str) -> str:
    """The rejection narrowed to one relation: Ben the colleague, and not Ben the brother."""
    return stable_hash("as", rejection, relation)


def entity_key_of(name: str, kind: EntityType | None) -> str:
    """A niece Georgia is not the country, nor the country Jordan a friend. The rarer use has its own key."""
    rarer = "Place" if name.lower() in words("first_names") else "Person"
    return stable_hash(kind, name_key(name)) if kind == rarer and country_code(name) else name_key(name)


def namesake_keys(name: str) -> list[str]:
    """Every key that an entity of this name can have."""
    return list(dict.fromkeys([name_key(name), entity_key_of(name, "Person"), entity_key_of(name, "Place")]))


def object_key_of(predicate: str, value: str, detail: str, kind: EntityType | None) -> str:
    """Names are keyed as entities; other values without their inflection, so "a dog" is "dogs"."""
    row = PREDICATES.get(predicate)
    if predicate == "has_pet" and detail:
        return name_key(detail)
    if kind or predicate in NAMING or (row and row.names):
        return entity_key_of(value.removeprefix("a ").removeprefix("an "), kind)
    if detail and predicate in ("speaks", "birthday", "anniversary", "prefers_verbosity"):
        return stable_hash(detail.split()[0][-5:] if predicate != "prefers_verbosity" else detail)
    stems = [stem(word) for word in name_words(value) if word not in ("a", "an", "the", "to")]
    if predicate in ("likes", "dislikes", "has_hobby") and stems[1:] and stems[0] in _DOING:
        del stems[0]
    return stable_hash(stems or value, detail if predicate in ("did", "plans", "asks_to_forget") else "")


def rejections_of(claim: Claim) -> list[str]:
    """`Claim.rejected_by`."""

    def shortened(key: str, name: str, kind: EntityType | None) -> list[str]:
        is_short = key in claim.entities and kind in SHORTENED
        return [name_key(short) for short in short_forms(name_words(name))] if is_short else []

    subjects = shortened(claim.subject_key, claim.subject, claim.subject_type)
    objects = shortened(claim.object_key, claim.object, claim.object_type)
    pairs = [(key, claim.object_key) for key in subjects] + [(claim.subject_key, key) for key in objects]
    keys = [
        claim.fact,
        *(fact_key(claim.subject_key, predicate, claim.object_key) for predicate in alike(claim.predicate)),
        *(with_longer_names(fact_key(s, claim.predicate, o)) for s, o in pairs),
        _former_fact_key(claim),
    ]
    if claim.predicate == "pet_name" and claim.detail:
        keys.append(fact_key(claim.subject_key, "has_pet", object_key_of("has_pet", claim.detail, "", None)))
    if claim.predicate == "related_to":
        keys += [as_relation(key, relation_of(claim.detail)) for key in keys]
    return list(dict.fromkeys(keys))


def _former_fact_key(claim: Claim) -> str:
    """The key that format 1 gave the claim, which is what a rejection stored then holds.

    It ran the digits of "v1.2" together, did not tell a person from a place, and keyed a pet by its kind.
    """
    if not claim.object_key:
        return claim.fact
    subject = USER if claim.subject_key == USER else name_key(without_version_dots(claim.subject))
    detail = "" if claim.predicate == "has_pet" else claim.detail
    kind: EntityType | None = "Concept" if claim.object_type else None
    value = object_key_of(claim.predicate, without_version_dots(claim.object), detail, kind)
    return fact_key(subject, claim.predicate, value)
