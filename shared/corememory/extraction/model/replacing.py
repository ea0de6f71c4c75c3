"""Finding the earlier fact that a model's claim ends, corrects or replaces."""

from collections.abc import Sequence

from corememory.extraction.claim import Claim
from corememory.extraction.model.proposing import Known
from corememory.extraction.reading import EndedFact
from corememory.language.names import same_name
from corememory.language.terms import terms


def replaced_by(claim: Claim, named: str, earlier: Sequence[Known]) -> Known | None:
    """The one fact whose object the model `named`. An ending names its own, perhaps in part."""
    wanted = set(terms(named or (claim.object if claim.ends else "")))
    facts = {
        each.claim.fact: each
        for each in earlier
        if each.memory.id != claim.memory_id
        and each.claim.said_at <= claim.said_at
        and each.claim.fact != claim.fact
        and not each.claim.ends
        and same_name(each.claim.subject, claim.subject)
    }
    worded = [(each, set(terms(each.claim.object))) for each in facts.values() if wanted]
    same_kind = [(each, said) for each, said in worded if each.claim.predicate == claim.predicate]
    choices = (
        [each for each, said in same_kind if said == wanted],
        [each for each, said in worded if said == wanted and named],
        [each for each, said in same_kind if wanted < said],
    )
    found = next(filter(None, choices), [])
    return found[0] if len(found) == 1 else None


def as_ended(claim: Claim) -> EndedFact:
    named = [key for key in (claim.subject_key, claim.object_key) if key in claim.entities]
    return EndedFact.model_validate(dict(claim) | {"entities": named})
