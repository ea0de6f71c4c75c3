"""Which other memories a reading took words from. A model sees many in one call, and may mix them."""

from collections.abc import Iterable, Mapping

from corememory.extraction.claim import USER
from corememory.extraction.predicates import PREDICATES, predicate_name
from corememory.extraction.reading import Finding
from corememory.language.terms import terms


def lenders(findings: Iterable[Finding], own: set[str], others: Mapping[str, set[str]]) -> list[str]:
    """The fewest ids of `others` that hold the findings' terms beyond `own`, as far as any holds them."""
    borrowed = {term for finding in findings for term in _written(finding)} - own
    found = []
    while lent := {id: len(borrowed & said) for id, said in others.items() if borrowed & said}:
        found.append(max(lent, key=lent.__getitem__))
        borrowed -= others[found[-1]]
    return found


def _written(finding: Finding) -> set[str]:
    """The terms that the model chose, less those that our own wording of the predicate has."""
    predicate = predicate_name(finding.predicate)
    ours = f"{predicate} {PREDICATES[predicate].says}" if predicate in PREDICATES else ""
    texts = (finding.subject, predicate, finding.object, finding.quote, finding.text or "", finding.detail)
    return set(terms(" ".join(texts))) - set(terms(f"{USER} {ours}"))
