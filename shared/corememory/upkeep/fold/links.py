"""The fold's step for links."""

from collections.abc import Sequence

from corememory.base.errors import CoreMemoryError
from corememory.base.text import stable_hash
from corememory.memories.followers import bindings_among
from corememory.memories.links import Link, LinkEntry, link_from
from corememory.ports.store import Filter, Query, delete, patch, scan
from corememory.upkeep.fold.plan import Plan


def links_affected(plan: Plan) -> list[str]:
    """The links with a member that has just gone, got its entry, or changed its sensitivity."""
    space, found = plan.space, []
    hidden_links = plan.state.link_entries - plan.inputs.links
    for id, (old, new) in plan.entries.items():
        # Links to a memory with no entry are hidden ones, so most new memories need no query.
        possible = plan.state.link_entries if old else hidden_links
        if possible and (new is None or old is None or old.sensitive != new.sensitive):
            where: list[Filter] = [("sensitive", "in", [False, True]), ("memory_ids", "contains", id)]
            query = Query(space.path("link_index"), where, ["-created_at"], fields=())
            found += [doc.id for doc in scan(space.store, query)]
    return found


def fold_links(plan: Plan, ids: Sequence[str]) -> tuple[list[str], list[str]]:
    """Returns the followers that it changed, and the links that are left for another fold."""
    space = plan.space
    docs = space.store.get_many(space.paths("links", ids))
    olds = [
        LinkEntry.model_validate(doc.data) if doc else None
        for doc in space.store.get_many(space.paths("link_index", ids))
    ]
    errors: dict[str, CoreMemoryError | None] = dict.fromkeys(ids)
    links: dict[str, Link] = {}
    for found in filter(None, docs):
        try:
            links[found.id] = link_from(found)
        except CoreMemoryError as error:
            errors[found.id] = error
    hidden = _members(plan, {member for link in links.values() for member in link.memory_ids})
    followed, left = _follow(plan, list(links.values()), hidden)
    for id, doc, old in zip(ids, docs, olds, strict=True):
        if id in left:
            continue
        link, new = links.get(id), None
        if doc and link and not hidden.keys() >= set(link.memory_ids):
            plan.writes.append(delete(doc.path, doc.version))
        elif doc and link:
            new = LinkEntry(
                sensitive=any(hidden[member] for member in link.memory_ids),
                memory_ids=link.memory_ids,
                created_at=link.created_at,
                version=doc.version,
                fingerprint=stable_hash(link.wire()),
            )
        plan.forgets |= new is None
        if new != old:
            plan.set_row("link_index", id, new.stored() if new else None)
            plan.state.link_entries += (new is not None) - (old is not None)
            plan.inputs.links += bool(new and not new.sensitive) - bool(old and not old.sensitive)
        if (old and old.fingerprint) != (new and new.fingerprint):
            plan.count_update(*(side.sensitive for side in (old, new) if side))
    plan.report("link", errors)
    return followed, left


def _follow(plan: Plan, links: list[Link], hidden: dict[str, bool]) -> tuple[list[str], list[str]]:
    """Delete each follower whose source is gone, and hide each whose source is sensitive."""
    space, changed, left = plan.space, list[str](), list[str]()
    affected = [
        link for link in links if hidden.get(link.memory_ids[0], True) and link.memory_ids[1] in hidden
    ]
    bindings = bindings_among(space, affected)
    sources = space.store.get_many(space.paths("memories", (b.source_id for b in bindings)), ["sensitivity"])
    for binding, source in zip(bindings, sources, strict=True):
        follower, gone = binding.follower, binding.source_id not in hidden
        exposed = source and source.data.get("sensitivity") == "sensitive" and not binding.sensitive
        if not (gone or exposed):
            continue
        if follower.id in changed or (changed and plan.full):
            left.append(binding.link_id)
            continue
        hide = patch(follower.path, {"sensitivity": "sensitive"}, follower.version)
        plan.writes.append(delete(follower.path, follower.version) if gone else hide)
        plan.size += len(str(follower.data))
        changed.append(follower.id)
    return changed, left


def _members(plan: Plan, ids: set[str]) -> dict[str, bool]:
    """For each of these memories that exists, whether it hides its links.

    Entries decide, since a change to one brings its links back here. A memory with no entry, because it is
    malformed or not folded yet, hides its links and keeps them.
    """
    space = plan.space
    others = [id for id in ids if id not in plan.entries]
    hidden = {
        doc.id: doc.data["sensitive"]
        for doc in space.store.get_many(space.paths("index", others), ["sensitive"])
        if doc
    }
    hidden |= {id: new.sensitive for id, (_, new) in plan.entries.items() if new}
    unindexed = [id for id in ids if id not in hidden]
    docs = space.store.get_many(space.paths("memories", unindexed), ())
    expiring = {write.path for write in plan.writes if write.action == "delete"} if unindexed else set()
    hidden |= {doc.id: True for doc in docs if doc and doc.path not in expiring}
    return hidden
