"""What an episode yielded, or why it yielded nothing."""

from collections.abc import Sequence
from typing import Literal

from corememory.access.caller import Call
from corememory.base.shapes import Shape
from corememory.edits.owner_edits import OwnerEdits, infers
from corememory.extraction.derive import derive
from corememory.facts.chains import Chains
from corememory.facts.entities.directory import Directory
from corememory.facts.queries import periods_of
from corememory.facts.timeline import Fact
from corememory.memories.episodes.queries import Turn
from corememory.memories.memory import Draft, Memory
from corememory.storage.app_copy import app_of

MAX_CLAIMS_READ = 500
MAX_JUDGED = 20_000
"""Characters. The writer of a longer text does not wait for the rules; `get_episode` has the answer."""
Reason = Literal[
    "nothing_new", "inference_off", "awaiting_model", "nothing_kept", "not_the_owner", "no_model",
    "nothing_found", "pending", "no_text",
]  # fmt: skip
_MESSAGES: dict[Reason, str] = {
    "nothing_new": "Every message had been sent before, and keeps the sensitivity and labels that it had.",
    "no_text": "No message had any text to keep. `skipped` says why.",
    "pending": "Part of it has yet to be indexed. Ask again shortly.",
    "inference_off": "The owner has turned inference off. The text is stored and can be searched.",
    "awaiting_model": "The rules found no fact, and the model has yet to read it. get_status shows that job.",
    "nothing_kept": "What it says was rejected by the owner, or only ends or denies something.",
    "not_the_owner": "None of it has the role `user`, and only the owner's words make facts about them.",
    "no_model": "The English rules found no lasting fact, and no model is set. The text can be searched.",
    "nothing_found": "Neither the rules nor the model found a lasting fact that the text supports.",
}


class NoFacts(Shape):
    reason: Reason
    message: str


def episode_facts(call: Call, turns: Sequence[Turn]) -> tuple[list[Fact], NoFacts | None]:
    """The facts that an episode's memories support, past ones too."""
    directory = Directory(call)
    claims = [id for turn in turns for id in turn.claims][-MAX_CLAIMS_READ:]
    periods = {period.id: period for period in periods_of(Chains(directory), claims).values()}
    if periods:
        return [period.fact() for period in periods.values()], None
    if not all(turn.folded for turn in turns):
        return [], because("pending")
    unread = any(turn.unread for turn in turns)
    if claims and not (unread and call.space.services.model):
        return [], because("nothing_kept")
    return [], _why(call, directory.owner_edits, [turn.role for turn in turns], unread)


def why_no_facts(call: Call, owner_edits: OwnerEdits, drafts: Sequence[Draft]) -> NoFacts | None:
    """For memories that were just written, from their text alone: the writer may not be allowed to read."""
    if not drafts:
        return because("nothing_new")
    if infers(owner_edits) and sum(len(draft.content) for draft in drafts) > MAX_JUDGED:
        return None
    for draft in drafts if infers(owner_edits) else ():
        memory = Memory.model_construct(**dict(draft), updated_at=call.space.now(), version=0)
        if derive(memory, app=app_of(call.space.services)).claims:
            return None
    return _why(call, owner_edits, [draft.role for draft in drafts], unread=True)


def _why(call: Call, owner_edits: OwnerEdits, roles: Sequence[str], unread: bool) -> NoFacts:
    has_model = call.space.services.model is not None
    if not infers(owner_edits):
        return because("inference_off")
    if has_model and unread:
        return because("awaiting_model")
    if "user" not in roles:
        return because("not_the_owner")
    return because("nothing_found" if has_model else "no_model")


def because(reason: Reason) -> NoFacts:
    return NoFacts(reason=reason, message=_MESSAGES[reason])
