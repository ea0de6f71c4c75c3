"""Operations on entities."""

from corememory.access.caller import READ, Call
from corememory.api.table import operation
from corememory.facts.entities import listing, merge_hints, merging
from corememory.facts.entities.listing import EntityPage, EntityQuery
from corememory.facts.entities.merge_hints import Dismissed, HintQuery, MergeHints, Pair
from corememory.facts.entities.merging import Merge, Merged, Parted, Split
from corememory.forgetting.entity import forget
from corememory.forgetting.shapes import Forget, Forgotten
from corememory.upkeep.fold.run import fold_now


@operation("List entities", "read", READ, fresh=True, counted="entities")
def list_entities(call: Call, args: EntityQuery) -> EntityPage:
    """List the people, places, organisations and things that memories name, the most mentioned first."""
    return listing.list_entities(call, args)


@operation("Suggest merges", "read", audience="owner", fresh=True)
def suggest_merges(call: Call, args: HintQuery) -> MergeHints:
    """List pairs of entities that may be one, by spelling, initials or meaning. It merges nothing."""
    return merge_hints.suggest_merges(call, args)


@operation("Dismiss a suggested merge", "write", audience="owner", fresh=True)
def dismiss_merge(call: Call, args: Pair) -> Dismissed:
    """Say that two entities are not one, so that `suggest_merges` leaves the pair out."""
    return merge_hints.dismiss_merge(call, args)


@operation("Merge entities", "write", audience="owner", fresh=True)
def merge_entities(call: Call, args: Merge) -> Merged:
    """Say that several entities are one. `split_entity` undoes it."""
    merged = merging.merge(call, args)
    fold_now(call.space)
    return merged


@operation("Split an entity", "write", audience="owner", fresh=True, counted="entities")
def split_entity(call: Call, args: Split) -> Parted:
    """Undo a merge, or with `name` say that one alias is someone or something else."""
    parted = merging.split(call, args)
    fold_now(call.space)
    return parted


@operation("Forget an entity", "delete", audience="owner", fresh=True, counted="memories")
def forget_entity(call: Call, args: Forget) -> Forgotten:
    """Delete, for good, every memory that names an entity, and all that was derived from them. Call it with
    `dry_run` first, since whatever else those memories say goes too, and then with that reply's `preview`.
    """
    forgotten = forget(call, args)
    if not args.dry_run:
        fold_now(call.space, forgotten.memory_ids)
    return forgotten
