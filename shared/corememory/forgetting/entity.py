"""Forgetting an entity: the memories that name it, and its name wherever else the owner's data holds it."""

from corememory.access.caller import Call
from corememory.edits.owner_edits import owner_edit_writes
from corememory.facts.chains import Chains
from corememory.facts.entities.directory import Directory
from corememory.facts.entities.listing import listed
from corememory.facts.queries import periods_of
from corememory.facts.timeline import Fact
from corememory.forgetting.elsewhere import Elsewhere
from corememory.forgetting.memories import delete_found, find_memories, with_matches
from corememory.forgetting.shapes import MAX_PREVIEWED, Forget, Forgotten
from corememory.forgetting.shown import Shown
from corememory.forgetting.traces import Traces


def forget(call: Call, args: Forget) -> Forgotten:
    directory, shown = Directory(call), Shown(args.preview, args.keep)
    entity = directory.require(args.entity_id)
    traces = Traces(directory, entity)
    found = find_memories(call, entity, traces, shown)
    elsewhere = Elsewhere(call, directory.owner_edits, traces, shown)
    ids = [memory.id for memory in found.going]
    result = Forgotten(
        entity=listed(call, entity),
        dry_run=args.dry_run,
        preview=shown.preview(),
        memory_ids=ids,
        memories=with_matches(call, found.going[:MAX_PREVIEWED], traces),
        facts=_lost_facts(directory, ids),
        link_ids=elsewhere.link_ids,
        labels=elsewhere.labels,
        profile_fields=elsewhere.profile_fields,
        edits=elsewhere.edits,
        upload=elsewhere.upload.name if elsewhere.upload else None,
        kept=with_matches(call, found.kept[:MAX_PREVIEWED], traces),
        kept_count=len(found.kept),
        kept_elsewhere=elsewhere.kept[:MAX_PREVIEWED],
    )
    if not args.dry_run:
        # The memories that make it an entity go last, so that an interrupted call can be repeated.
        elsewhere.clear()
        keys = [*entity.keys, *directory.group(entity.id)]
        delete_found(call, found, lambda: owner_edit_writes(call.space, lambda edits: edits.unmerge(keys))[1])
    return result


def _lost_facts(directory: Directory, ids: list[str]) -> list[Fact]:
    space = directory.call.space
    entries = space.store.get_many(space.paths("index", ids[:MAX_PREVIEWED]), ["claims"])
    claims = [id for entry in entries if entry for id in entry.data["claims"]]
    periods = {period.id: period for period in periods_of(Chains(directory), claims).values()}
    going = set(ids)
    return [period.fact() for period in periods.values() if all(c.memory_id in going for c in period.claims)]
