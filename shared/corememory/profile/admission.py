"""Which of a memory's claims the profile may use."""

from corememory.extraction.claim import USER, Claim
from corememory.memories.memory import Memory

_ANYONES_DATES = ("birthday", "anniversary")


def admit_to_profile(memory: Memory, claims: list[Claim], *, delicate: bool) -> list[Claim]:
    """The claims to store, with `profiled` set. `delicate` says that the memory touches a delicate topic."""
    for claim in claims:
        concerns_owner = claim.subject_key == USER or claim.predicate in _ANYONES_DATES
        # An ending only empties a field. Without a delicate one, a value known to be wrong would stay.
        withheld = memory.sensitive or ((delicate or claim.delicate) and not claim.ends)
        claim.profiled = concerns_owner and not (withheld or claim.rejected)
    return claims
