"""Which of a memory's claims the profile may use."""

from corememory.app.definition import AppDefinition
from corememory.extraction.app_fields import field_of
from corememory.extraction.claim import USER, Claim
from corememory.memories.memory import Memory
from corememory.profile.fields import is_taste

_ANYONES_DATES = ("birthday", "anniversary")
_MOVES = ("lives_in", "works_at")


def admit_to_profile(
    memory: Memory, claims: list[Claim], app: AppDefinition, *, delicate: bool
) -> list[Claim]:
    """Set `profiled`, `passing`, `veiled` and `field`. `delicate` is whether the memory touches such a topic.

    The app asked for its own fields, and says itself which are sensitive, so no topic keeps a value out.
    """
    for claim in claims:
        field = field_of(app, claim.subject_key, claim.predicate)
        if field and not claim.rejected and (field.sensitive or not memory.sensitive):
            claim.field = app.key_of(claim.predicate)
        concerns_owner = claim.subject_key == USER or claim.predicate in _ANYONES_DATES
        # An ending or a move may empty a field. Without a delicate one, a value known to be wrong would stay.
        guarded = (delicate or claim.delicate) and not claim.ends
        claim.veiled = guarded and claim.predicate in _MOVES
        usable = concerns_owner and not (claim.sensitive or claim.rejected) and guarded == claim.veiled
        claim.passing = usable and not (claim.lasting or claim.ends) and is_taste(claim.predicate)
        claim.profiled = usable and not claim.passing
    return claims
