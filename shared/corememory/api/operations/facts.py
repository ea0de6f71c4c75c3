"""Operations on facts."""

from pydantic import Field

from corememory.access.caller import PROFILE_READ, READ, WRITE, Call
from corememory.api.table import operation
from corememory.base.shapes import Shape
from corememory.briefing.essentials import owner_answers
from corememory.edits.owner_edits import read_owner_edits
from corememory.extraction.claim import USER
from corememory.facts import queries, rejecting
from corememory.facts.correcting import Correction, correcting_memory
from corememory.facts.queries import FactPage, FactQuery
from corememory.facts.rejecting import FactId, Verdict
from corememory.facts.timeline import Fact
from corememory.memories.queries import load_memories
from corememory.memories.writing import create_memory
from corememory.profile.app_fields import may_read
from corememory.profile.explicit import OWNER, entries
from corememory.profile.namespaces import APP, CORE, OVERVIEW
from corememory.storage.app_copy import app_of
from corememory.upkeep.fold.run import fold_now


@operation("List facts", "read", READ, fresh=True, counted="facts")
def list_facts(call: Call, args: FactQuery) -> FactPage:
    """List what is known about the owner and the people and things in their life, newest first, each with
    the quotes behind it. Use `as_of` for what held at some time, and `include_superseded` for the history.
    """
    return queries.list_facts(call, args)


@operation("Reject a fact", "write", audience="owner", fresh=True)
def reject_fact(call: Call, args: FactId) -> Verdict:
    """Say that a fact is wrong. Its memories stay, but neither they nor new ones bring it back."""
    verdict = rejecting.reject(call, args.id)
    fold_now(call.space)
    return verdict


@operation("Restore a fact", "write", audience="owner", fresh=True)
def restore_fact(call: Call, args: FactId) -> Verdict:
    """Undo `reject_fact`. `list_facts` with `rejected` shows what can be restored."""
    verdict = rejecting.restore(call, args.id)
    fold_now(call.space)
    return verdict


class Corrected(Shape):
    memory_id: str = Field(description="The memory that holds the correction. Deleting it undoes that.")
    facts: list[Fact] = Field(description="The facts that it states.")
    held_by_owner: bool = Field(
        description="The owner has set this in the profile, where their value stands."
    )


@operation("Correct a fact", "write", READ, WRITE, fresh=True)
def correct_fact(call: Call, args: Correction) -> Corrected:
    """End a fact that is wrong or out of date, and give its right value if there is one. The statement is
    saved as a memory, and the old value stays in the history. Only the owner can correct a fact that the
    owner gave. A repeat changes nothing.
    """
    made = load_memories(call, [args.memory_id(call.caller.actor)])
    memory = made[0] if made else create_memory(call, correcting_memory(call, args)).memory
    fold_now(call.space, [memory.id])
    about_owner = {fact.predicate for fact in memory.facts if fact.subject == USER}
    return Corrected(
        memory_id=memory.id,
        facts=queries.list_facts(call, FactQuery(memory_id=memory.id)).facts,
        held_by_owner=any(_is_held_by_owner(call, predicate) for predicate in about_owner),
    )


def _is_held_by_owner(call: Call, predicate: str) -> bool:
    """As far as the caller may read the profile."""
    edits, app = read_owner_edits(call.space), app_of(call.space.services)
    in_app = entries(edits, APP).get(f"/{predicate}")
    if in_app and in_app.actor == OWNER and may_read(app, call.caller, predicate):
        return True
    return call.caller.has(PROFILE_READ) and owner_answers(entries(edits, CORE, OVERVIEW), predicate)
