"""Which claims bear on each other, and which displace which."""

from corememory.extraction.claim import Claim
from corememory.extraction.predicates import PREDICATES, is_single
from corememory.language.codes import country_code


def displaces(new: Claim, old: Claim) -> bool:
    """Whether a later claim ends an earlier one about the same subject, without being an ending itself."""
    row = PREDICATES.get(new.predicate)
    if row is None or new.ends or new.fact == old.fact:
        return False
    if old.predicate == row.opposite:
        return new.object_key == old.object_key
    if old.predicate != new.predicate or not row.single or new.change == "also":
        return False
    if new.predicate == "lives_in" and bool(country_code(new.object)) != bool(country_code(old.object)):
        # A city and a country are both true, unless they are known to differ or there was a move.
        return new.detail != old.detail if new.detail and old.detail else new.change == "instead"
    return True


def chain_of(claim: Claim) -> tuple[str, ...]:
    """Claims can bear on each other only if this is the same for them."""
    if is_single(claim.predicate):
        return claim.subject_key, claim.predicate
    return claim.subject_key, min(rival_predicates(claim.predicate)), claim.object_key


def rival_predicates(predicate: str) -> list[str]:
    """The predicate, and its opposite if it has one."""
    row = PREDICATES.get(predicate)
    return [predicate, row.opposite] if row and row.opposite else [predicate]
