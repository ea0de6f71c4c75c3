"""The checks for each source. Grounding is for all; who decides the meaning differs."""

from corememory.extraction.app_fields import as_field
from corememory.extraction.parsing.parsed_memory import ParsedMemory
from corememory.extraction.reasons import Refusal
from corememory.extraction.sources import ClaimSource
from corememory.extraction.verify.cues import by_cues
from corememory.extraction.verify.grounding import Placed, ground
from corememory.extraction.verify.possession import tie_behind
from corememory.extraction.verify.predicate_cues import moods_of
from corememory.extraction.verify.verified import Verified, date_in
from corememory.extraction.verify.vetoes import veto
from corememory.memories.memory import Proposal


def verify_written(parsed: ParsedMemory, proposal: Proposal, source: ClaimSource) -> Verified | Refusal:
    """A writer's fact is believed, unless a veto is sure that the sentence says otherwise."""
    places = ground(parsed, proposal)
    if isinstance(places, str):
        return places
    vetoes = [veto(parsed, placed) for placed in places]
    return (all(vetoes) and vetoes[0]) or _accepted(parsed, places[vetoes.index(None)], source)


def verify_for_judge(parsed: ParsedMemory, proposal: Proposal) -> Verified | Refusal:
    """A model's proposal is only grounded here. Its meaning is the judge's to decide."""
    places = ground(parsed, proposal)
    return places if isinstance(places, str) else _accepted(parsed, places[0], "model")


def verify_by_cues(parsed: ParsedMemory, proposal: Proposal) -> Verified | Refusal:
    """With no judge, a model's proposal must be said in words that the rules know."""
    places = ground(parsed, proposal)
    if isinstance(places, str):
        return places
    literal = (each for each in places if not (each.set_off or each.normalised))
    found = next(
        filter(None, (by_cues(parsed, each.clause, each.proposal, "model") for each in literal)), None
    )
    return as_field(parsed, found) if found else "no_cue"


def _accepted(parsed: ParsedMemory, placed: Placed, source: ClaimSource) -> Verified | Refusal:
    proposal, clause = placed.proposal, placed.clause
    if tie := tie_behind(clause, proposal):
        return as_field(parsed, Verified(proposal, source, clause, relation=tie.relation))
    return as_field(parsed, Verified(proposal, source, clause, date_in(parsed, clause, moods_of(proposal))))
