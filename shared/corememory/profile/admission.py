"""Which of a memory's claims the profile may use."""

from corememory.extraction.claim import USER, Claim
from corememory.memories.memory import Memory
from corememory.profile.fields import is_taste

_ANYONES_DATES = ("birthday", "anniversary")
_MOVES = ("lives_in", "works_at")


def admit_to_profile(memory: Memory, claims: list[Claim], *, delicate: bool) -> list[Claim]:
    """Set `profiled`, `passing` and `veiled`. `delicate` says that the memory touches a delicate topic."""
    for claim in claims:
        concerns_owner = claim.subject_key == USER or claim.predicate in _ANYONES_DATES
        # An ending or a move may empty a field. Without a delicate one, a value known to be wrong would stay.
        guarded = (delicate or claim.delicate) and not claim.ends
        claim.veiled = guarded and claim.predicate in _MOVES
        usable = concerns_owner and not (memory.sensitive or claim.rejected) and guarded == claim.veiled
        claim.passing = usable and not (claim.lasting or claim.ends) and is_taste(claim.predicate)
        claim.profiled = usable and not claim.passing
    return claims
