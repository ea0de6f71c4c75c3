"""Why each claim of a memory was or was not kept. It derives the memory again, just as the fold does."""

from pydantic import Field

from corememory.access.caller import Call
from corememory.base.shapes import Shape
from corememory.edits.owner_edits import read_owner_edits
from corememory.extraction.claim import Claim
from corememory.extraction.derive import Outcome, derive
from corememory.extraction.make_believe import is_make_believe
from corememory.extraction.reading import Reading
from corememory.extraction.reasons import SENTENCES, Reason
from corememory.extraction.sources import ClaimSource
from corememory.memories.memory import Memory
from corememory.memories.queries import find_memory
from corememory.profile.admission import admit_to_profile
from corememory.storage.app_copy import app_of
from corememory.upkeep.fold.contribution import Conditions, derived
from corememory.upkeep.fold.state import state_from, state_path
from corememory.upkeep.fold.surroundings import Neighbourhood


class RefusedFact(Shape):
    index: int = Field(description="Its place in `facts`, from 0.")
    reason: str
    code: Reason


class ExplainedClaim(Shape):
    subject: str
    predicate: str
    object: str
    quote: str
    ends: bool
    source: ClaimSource
    kept: bool
    reason: str
    code: Reason


class Explanation(Shape):
    claims: list[ExplainedClaim] = Field(description="All that the writer, the model and the rules proposed.")
    read_by: str | None = Field(description="The model whose reading of the memory is in use, if any.")
    notices: list[str] = Field(description="What bears on the whole memory, such as a reading yet to come.")


def refused_facts(call: Call, memory: Memory) -> list[RefusedFact]:
    """From the memory alone, so that it tells its writer nothing else about the owner."""
    outcomes = derive(memory, infer=False, app=app_of(call.space.services)).outcomes if memory.facts else []
    return [
        RefusedFact(index=index, reason=SENTENCES[outcome.reason], code=outcome.reason)
        for index, outcome in enumerate(outcomes)
        if outcome.claim is None
    ]


def explain(call: Call, id: str) -> Explanation:
    space, memory = call.space, find_memory(call, id)
    state, stored = space.store.get_many([state_path(space), space.path("readings", id)])
    conditions = Conditions.of(state_from(state), read_owner_edits(space), app_of(space.services))
    readings = {id: Reading.model_validate(stored.data)} if stored and conditions.infer else {}
    around = Neighbourhood(space, [memory], readings, any_make_believe=True).of(memory, {})
    found, reading = derived(memory, around, conditions), around.reading
    claims = admit_to_profile(memory, found.claims, conditions.app, delicate=found.delicate)
    claims = [claim for claim in claims if not claim.field]
    but = " The app's own fields are the exception." * (len(claims) < len(found.claims))
    reads = conditions.infer and memory.role != "assistant"
    has_model, refused = space.services.model is not None, reading and reading.refused
    notices = {
        "Inference is off, so only the writer's own facts count.": not conditions.infer,
        "An assistant's words say nothing about the owner.": memory.role == "assistant",
        "It follows a turn that announced a role play or a text, so the rules take nothing from it.": reads
        and is_make_believe(around.asked),
        "No model is set, so only the rules have read it.": reads and not (has_model or reading),
        "The model has yet to read it. `get_status` shows its job, and any error.": reads
        and has_model
        and not reading,
        f"The model failed on it ({refused}), and will try again if its text changes.": refused,
        f"It is sensitive, so its facts stay out of the profile.{but}": memory.sensitive and claims,
        f"It touches a delicate topic, so its facts stay out of the profile.{but}": found.delicate and claims,
    }
    return Explanation(
        claims=[_explained(outcome) for outcome in found.outcomes],
        read_by=reading.model if reading and reads and not refused else None,
        notices=[notice for notice, applies in notices.items() if applies],
    )


def _explained(outcome: Outcome) -> ExplainedClaim:
    claim: Claim | None = outcome.claim
    said = claim or outcome.proposed
    reason: Reason = "rejected" if claim and claim.rejected else outcome.reason
    return ExplainedClaim(
        subject=said.subject,
        predicate=said.predicate,
        object=said.object,
        quote=said.quote,
        ends=said.ends,
        source=outcome.source,
        kept=claim is not None and not claim.rejected,
        reason=SENTENCES[reason],
        code=reason,
    )
