"""One word for the many that name the same kind of pet or the same relation."""

from collections.abc import Set

from corememory.language.lexicon import pairs, singular, words


def pet_kind(said: str) -> str:
    """`dog` for "puppies" or "old labrador". An animal that we do not know stays as it was said."""
    lowered = said.lower()
    kind = singular(lowered, words("pets")) or singular(lowered.rpartition(" ")[2], words("pets")) or lowered
    return pairs("pet_kinds").get(kind, kind)


def relation_of(said: str) -> str:
    """`mother` for "mum", and `friend` for "best friend". Nothing if it names no relation that we know."""
    last = said.lower().rpartition(" ")[2]
    relation = singular(last, words("relations")) or pairs("tie_verbs").get(last, "")
    return pairs("same_relations").get(relation, relation)


def may_be_one(relations: Set[str], others: Set[str]) -> bool:
    """Whether two names can be one person, given what each is said to be to the owner."""
    return not (relations and others and relations.isdisjoint(others))
