"""Counters: each changed entry takes back what it gave, and gives what it has now."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from corememory.index.rows import Entry
from corememory.index.tallies import Tally, Variant, tally_id
from corememory.language.names import name_words
from corememory.memories.filter_keys import tag_key
from corememory.memories.memory import EntityType
from corememory.upkeep.fold.plan import Plan

Spelling = tuple[str, EntityType | None, str]
"""A name as written, its type and its relation to the owner."""
MAX_SPELLINGS = 50
"""A name has endless spellings, and a document has an end. The rarer ones are counted and not listed."""


@dataclass
class _Change:
    spellings: Counter[Spelling] = field(default_factory=Counter)
    shown: int = 0
    count: int = 0
    plain_name: str = ""
    """Serves if every spelling that was listed has gone."""


def fold_counters(plan: Plan) -> None:
    inputs = plan.inputs
    changes: defaultdict[tuple[str, str, bool], _Change] = defaultdict(_Change)
    for sign, entry in _sides(plan):
        if entry.sensitive:
            inputs.sensitive_memories += sign
        else:
            inputs.memories += sign
            _add(inputs.by_type, entry.type, sign)
            _add(inputs.by_month, entry.month, sign)
            _add(inputs.by_weekday, str(entry.weekday), sign)
        named: list[tuple[str, str, Spelling]] = [
            ("tags", tag_key(tag), (tag, None, "")) for tag in entry.tags
        ]
        named += [("entities", each.key, (each.name, each.type, each.relation)) for each in entry.mentions]
        for collection, key, spelling in named:
            change = changes[collection, key, entry.sensitive]
            change.spellings[spelling] += sign
            change.shown += sign * entry.showable
            change.count += sign
    changed = {
        key: change for key, change in changes.items() if change.shown or any(change.spellings.values())
    }
    paths = [plan.space.path(collection, tally_id(key, sensitive)) for collection, key, sensitive in changed]
    for ((collection, key, sensitive), change), doc in zip(
        changed.items(), plan.space.store.get_many(paths), strict=True
    ):
        if doc is not None:
            old = Tally.model_validate(doc.data)
            change.spellings.update({(v.name, v.type, v.relation): v.count for v in old.variants})
            change.shown += old.shown
            change.count += old.count
            change.plain_name = " ".join(old.words)
        tally = _tally(key, sensitive, change, with_words=collection == "entities")
        plan.set_row(collection, tally_id(key, sensitive), tally.stored() if tally else None)


def _sides(plan: Plan) -> Iterator[tuple[int, Entry]]:
    for old, new in plan.entries.values():
        yield from ((sign, entry) for sign, entry in ((-1, old), (1, new)) if entry)


def _add(counts: dict[str, int], key: str, amount: int) -> None:
    counts[key] = counts.get(key, 0) + amount
    if not counts[key]:
        del counts[key]


def _tally(key: str, sensitive: bool, totals: _Change, with_words: bool) -> Tally | None:
    """The name and type are the commonest given, so they do not depend on the order of the writes."""
    variants = [
        Variant(name=name, type=type, relation=relation, count=count)
        for (name, type, relation), count in totals.spellings.items()
        if count > 0
    ]
    if totals.count <= 0:
        return None
    variants.sort(key=lambda variant: (-variant.count, len(variant.name), variant.name))
    del variants[MAX_SPELLINGS:]
    variants.sort(key=lambda variant: (variant.name, variant.type or "", variant.relation))
    names: Counter[str] = Counter()
    types: Counter[EntityType] = Counter()
    for variant in variants:
        names[variant.name] += variant.count
        types.update({variant.type: variant.count} if variant.type else {})
    name = names.most_common(1)[0][0] if names else totals.plain_name
    return Tally(
        key=key,
        sensitive=sensitive,
        name=name,
        type=types.most_common(1)[0][0] if types else None,
        count=totals.count,
        shown=totals.shown,
        words=name_words(name) if with_words else [],
        relations=sorted({variant.relation for variant in variants} - {""}),
        variants=variants,
    )
