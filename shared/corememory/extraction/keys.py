"""The hashes by which equal claims are one fact, and by which the owner's rejections find them."""

from corememory.base.text import stable_hash
from corememory.extraction.claim import Claim
from corememory.extraction.predicates import PREDICATES
from corememory.language.names import name_key, name_words, short_forms
from corememory.language.words import stem
from corememory.memories.memory import EntityType

SHORTENED: frozenset[EntityType | None] = frozenset({"Person", "Organization", "Project", None})
"""The types whose names people shorten. York is not New York, nor React React Native."""


def fact_key(subject_key: str, predicate: str, object_key: str) -> str:
    return stable_hash("fact", subject_key, predicate, object_key)


def with_longer_names(fact: str) -> str:
    """The rejection that extends a fact's to longer names: to "Acme Corp" from "Acme"."""
    return stable_hash("longer", fact)


def rejections_of(claim: Claim) -> list[str]:
    """`Claim.rejected_by`."""

    def shortened(key: str, name: str, kind: EntityType | None) -> list[str]:
        is_short = key in claim.entities and kind in SHORTENED
        return [name_key(short) for short in short_forms(name_words(name))] if is_short else []

    subjects = shortened(claim.subject_key, claim.subject, claim.subject_type)
    objects = shortened(claim.object_key, claim.object, claim.object_type)
    pairs = [(key, claim.object_key) for key in subjects] + [(claim.subject_key, key) for key in objects]
    return [claim.fact, *(with_longer_names(fact_key(s, claim.predicate, o)) for s, o in pairs)]


NAMING = ("name", "preferred_name", "pet_name")


_DOING = ("play", "go", "do", "eat", "drink", "listen")
"""To like playing golf is to like golf."""


def object_key_of(predicate: str, value: str, detail: str, kind: EntityType | None) -> str:
    """Names are keyed as entities; other values without their inflection, so "a dog" is "dogs"."""
    row = PREDICATES.get(predicate)
    if kind or predicate in NAMING or (row and row.names):
        return name_key(value.removeprefix("a ").removeprefix("an "))
    if detail and predicate in ("speaks", "birthday", "anniversary", "prefers_verbosity"):
        return stable_hash(detail.split()[0][-5:] if predicate != "prefers_verbosity" else detail)
    stems = [stem(word) for word in name_words(value) if word not in ("a", "an", "the", "to")]
    if predicate in ("likes", "dislikes", "has_hobby") and stems[1:] and stems[0] in _DOING:
        del stems[0]
    return stable_hash(stems or value, detail if predicate in ("did", "plans") else "")
