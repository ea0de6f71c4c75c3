"""The fold's last step: check the prose and the cited quotes, and render the core memory."""

from typing import Any

from corememory.base.text import stable_hash
from corememory.edits.owner_edits import infers
from corememory.memories.queries import live
from corememory.overview.prose import Prose, explicit_hash
from corememory.overview.render import render
from corememory.ports.store import Doc, delete, put
from corememory.upkeep.fold.plan import Plan


def valid_prose(plan: Plan, doc: Doc | None) -> Prose | None:
    """The model's prose if all that it was written from still stands. Otherwise it is deleted."""
    if doc is None:
        return None
    prose = Prose.model_validate(doc.data)
    now: dict[str, object] = {
        id: new and new.showable and new.text_hash
        for id, (_, new) in plan.entries.items()
        if id in prose.inputs
    }
    if doc.version != plan.state.prose_version:
        others = [id for id in prose.inputs if id not in now]
        entries = plan.space.store.get_many(plan.space.paths("index", others), ["showable", "text_hash"])
        now |= {
            id: e and e.data["showable"] and e.data["text_hash"]
            for id, e in zip(others, entries, strict=True)
        }
        plan.state.prose_version = doc.version
    unchanged = all(prose.inputs[id] == text_hash for id, text_hash in now.items())
    if unchanged and infers(plan.owner_edits) and prose.explicit_hash == explicit_hash(plan.owner_edits):
        return prose
    plan.writes.append(delete(doc.path, doc.version))
    plan.forgets = True
    return None


def fold_quotes(plan: Plan) -> None:
    """Join the edits' citations with the memories as they are now."""
    space = plan.space
    citations = {citation.key: citation for value in plan.owner_edits.explicit for citation in value.evidence}
    known = set(plan.state.cited)
    stale = {key: c for key, c in citations.items() if key not in known or c.memory_id in plan.entries}
    docs = space.store.get_many(space.paths("memories", {citation.memory_id for citation in stale.values()}))
    contents = {memory.id: memory.content for doc in docs if (memory := live(space, doc))}
    quotes = {
        key: quote for key, quote in plan.inputs.quotes.items() if key in citations and key not in stale
    }
    for key, citation in stale.items():
        if quote := citation.quote_from(contents.get(citation.memory_id, "")):
            quotes[key] = quote
    plan.inputs.quotes = quotes
    plan.state.cited = sorted(citations)


def fold_core(plan: Plan, prose: Prose | None) -> str | None:
    """Write `system/view`, and the two that apps listen to. Each is written only if it differs.

    Returns the profile's time zone.
    """
    space, state = plan.space, plan.state
    view = render(plan.inputs, plan.owner_edits, prose, plan.app)
    stored = view.stored()
    if (view_hash := stable_hash(stored)) != state.view_hash:
        state.view_hash = view_hash
        plan.writes.append(put(space.path("system", "view"), stored))
    shown = plan.owner_edits.preferences.core_memory.visible_to_user
    state.core_hash = _show(plan, "core", view.core if shown else {}, state.core_hash)
    state.sensitive_hash = _show(plan, "sensitive", view.sensitive if shown else {}, state.sensitive_hash)
    zone: str | None = view.core["core"].get("timezone")
    return zone


def _show(plan: Plan, name: str, document: dict[str, Any], last_hash: str) -> str:
    """An empty one is deleted. Returns its hash."""
    path, new_hash = plan.space.path("system", name), stable_hash(document) if document else ""
    if new_hash != last_hash:
        plan.writes.append(put(path, document) if document else delete(path))
    return new_hash
