"""Entities, put together on reading from the names in `entities/` and the owner's merges."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from corememory.access.caller import Call
from corememory.base.caching import cached_property
from corememory.base.errors import NotFound
from corememory.base.text import excerpt
from corememory.edits.owner_edits import OwnerEdits, read_owner_edits
from corememory.extraction.keys import SHORTENED, namesake_keys
from corememory.extraction.parsing.referents import is_brand
from corememory.index.tallies import Tally, tally_id
from corememory.language.kinds import may_be_one
from corememory.language.names import name_key, name_words, short_forms
from corememory.memories.filter_keys import entity_key
from corememory.memories.memory import EntityType
from corememory.memories.queries import entries_with
from corememory.ports.store import Doc, Filter, Query

MOST_MENTIONED = ("-count", "name")
PRELOADED = 300
MAX_NAMESAKES = 40
_KEY = re.compile("[0-9a-f]{24}")


@dataclass(frozen=True)
class Named:
    """One normalised name, with the tallies of it that the caller may see."""

    rows: tuple[Tally, ...]

    @property
    def key(self) -> str:
        return self.rows[0].key

    @property
    def words(self) -> list[str]:
        return self.rows[0].words

    @property
    def count(self) -> int:
        return sum(row.count for row in self.rows)

    @cached_property
    def spellings(self) -> list[str]:
        """The most name-like first: "Sarah Chen" before "sarah_chen"."""
        counts: Counter[str] = Counter({row.name: 0 for row in self.rows})
        for variant in (variant for row in self.rows for variant in row.variants):
            counts[variant.name] += variant.count
        return sorted(counts, key=lambda name: ("_" in name, name.islower(), -counts[name], name))

    @property
    def type(self) -> EntityType | None:
        return next((row.type for row in sorted(self.rows, key=lambda row: -row.count) if row.type), None)

    @property
    def relations(self) -> set[str]:
        return {relation for row in self.rows for relation in row.relations}


@dataclass(frozen=True)
class Entity:
    """Names that mean one thing. The first gives it its id and its name."""

    names: tuple[Named, ...]

    @property
    def id(self) -> str:
        return self.names[0].key

    @property
    def keys(self) -> list[str]:
        return [named.key for named in self.names]

    @property
    def name(self) -> str:
        return self.names[0].spellings[0]

    @property
    def aliases(self) -> list[str]:
        return [spelling for named in self.names for spelling in named.spellings][1:]

    @property
    def type(self) -> EntityType | None:
        return next((named.type for named in self.names if named.type), None)


class Directory:
    """One caller's view of the entities, for one request. It reads only rows that they may see, each once."""

    def __init__(self, call: Call, owner_edits: OwnerEdits | None = None) -> None:
        self.call = call
        self.owner_edits = owner_edits or read_owner_edits(call.space)
        self._groups = {key: group for group in self.owner_edits.merges for key in group}
        self._named: dict[str, Named | None] = {}
        self._by_word: dict[str, list[Named] | None] = {}
        self._entities: dict[str, Entity] = {}
        self._complete = False

    def preload(self) -> "Directory":
        """Before many look-ups: if there are few entities, one query reads them all."""
        space = self.call.space
        query = Query(space.path("entities"), [self.call.caller.visible], MOST_MENTIONED, PRELOADED)
        if space.store.count(query) < PRELOADED:
            for named in self._keep(space.store.query(query)):
                for word in set(named.words):
                    self._by_word[word] = [*(self._by_word.get(word) or ()), named]
            self._complete = True
        return self

    def named(self, keys: Iterable[str]) -> list[Named]:
        """The names with these keys, where the caller may see them."""
        keys = list(dict.fromkeys(keys))
        if not self._complete and (new := [key for key in keys if key not in self._named]):
            space = self.call.space
            ids = [tally_id(key, tier) for key in new for tier in self.call.caller.tiers]
            self._named |= dict.fromkeys(new)
            self._keep(space.store.get_many(space.paths("entities", ids)))
        return [named for key in keys if (named := self._named.get(key))]

    def entity(self, key: str) -> Entity | None:
        """The entity that a name's key belongs to."""
        if key not in self._entities and (found := self.named([key])):
            head = self._head(found[0])
            merged = self.named(self.group(head.key))
            shorts = self.named(name_key(short) for named in merged for short in short_forms(named.words))
            names = {n.key: n for n in (*merged, *shorts, *found) if self._head(n).key == head.key}
            self._entities |= dict.fromkeys(names, Entity(tuple(names.values())))
        return self._entities.get(key)

    def group(self, key: str) -> list[str]:
        """The keys that the owner merged with this one, and itself."""
        return self._groups.get(key, [key])

    def possible_keys(self, entity: Entity) -> list[str]:
        """The keys of its names, and of the short names that would resolve to it if a memory used them."""
        keys = [*entity.keys, *self.group(entity.id)]
        for named in entity.names:
            for short in short_forms(named.words) if named.type in SHORTENED else ():
                if (found := self.find(short)) and found.id == entity.id:
                    keys.append(name_key(short))
        return list(dict.fromkeys(keys))

    def find(self, id_or_name: str) -> Entity | None:
        """The entity with this id or name, or else the only one whose name contains it."""
        if _KEY.fullmatch(id_or_name) and (entity := self.entity(id_or_name)):
            return entity
        if namesakes := self.namesakes(id_or_name):
            return namesakes[0] if len(namesakes) == 1 else None
        heads = {self._head(named).key for named in self.containing(name_words(id_or_name)) or ()}
        return self.entity(heads.pop()) if len(heads) == 1 else None

    def namesakes(self, name: str) -> list[Entity]:
        """The entities with this very name. A person and a country may share one."""
        return list(
            {entity.id: entity for key in namesake_keys(name) if (entity := self.entity(key))}.values()
        )

    def require(self, id_or_name: str) -> Entity:
        if entity := self.find(id_or_name):
            return entity
        if namesakes := self.namesakes(id_or_name):
            choices = " or ".join(f"{entity.id} ({entity.type})" for entity in namesakes)
            raise NotFound(f"Two entities are called `{namesakes[0].name}`. Give an id: {choices}.")
        message = f"No entity has the id or name `{excerpt(id_or_name, 80)}`."
        if longer := sorted(named.spellings[0] for named in self.containing(name_words(id_or_name)) or ()):
            raise NotFound(f"{message} Say which you mean: {', '.join(longer[:5])}.")
        raise NotFound(f"{message} list_entities shows those that are known.")

    def containing(self, words: Sequence[str]) -> list[Named] | None:
        """The longer names that hold these words in a row, or None if there are too many to tell."""
        word = max(words, key=len)
        if word not in self._by_word and not self._complete:
            space = self.call.space
            where: list[Filter] = [self.call.caller.visible, ("words", "contains", word)]
            docs = space.store.query(Query(space.path("entities"), where, limit=2 * MAX_NAMESAKES + 1))
            self._by_word[word] = self._keep(docs) if len(docs) <= 2 * MAX_NAMESAKES else None
        namesakes = self._by_word.get(word, [])
        if namesakes is None or len(namesakes) > MAX_NAMESAKES:
            return None
        return [named for named in namesakes if " ".join(words) in short_forms(named.words)]

    def _head(self, named: Named) -> Named:
        """The name that stands for this one's entity. One that the owner placed is never a short name."""
        if named.key in self._groups:
            return self.named(self._groups[named.key])[0]
        if named.type not in SHORTENED:
            return named
        longer = [other for other in self.containing(named.words) or () if _may_shorten(other, named)]
        heads = {head.key: head for head in map(self._head, longer)}
        return heads.popitem()[1] if len(heads) == 1 else named

    def _keep(self, docs: Iterable[Doc | None]) -> list[Named]:
        rows: dict[str, list[Tally]] = {}
        for tally in (Tally.model_validate(doc.data) for doc in docs if doc):
            rows.setdefault(tally.key, []).append(tally)
        found = {
            key: Named(tuple(sorted(group, key=lambda row: row.sensitive))) for key, group in rows.items()
        }
        self._named |= found
        return list(found.values())


def _may_shorten(long: Named, short: Named) -> bool:
    """Whether the short name can stand for the long. Joining two things is the worse mistake."""
    if long.type is None:
        # Nothing says that it is more than a phrase: "Netflix Live Cancelled".
        return len(long.words) == len(short.words) + 1 and not is_brand(" ".join(short.words))
    return (
        long.type in SHORTENED
        and short.type in (long.type, None)
        and may_be_one(long.relations, short.relations)
    )


def entity_keys(call: Call, id_or_name: str) -> list[str]:
    """The `Mention.key` of each name of an entity. Raises `NotFound`."""
    return Directory(call).require(id_or_name).keys


def mention_query(call: Call, key: str, limit: int | None = None, fields: Sequence[str] = ()) -> Query:
    """The index entries of the visible memories that use one name, newest first."""
    return replace(entries_with(call, entity_key(key), fields), limit=limit)


def count_mentions(call: Call, entity: Entity) -> int:
    """How many memories name an entity. One that uses two of its names counts once, among the newest 500."""
    most_used, *others = sorted(entity.names, key=lambda named: (-named.count, named.key))
    total, counted = most_used.count, {entity_key(most_used.key)}
    for named in others:
        docs = call.space.store.query(mention_query(call, named.key, 500, ["keys"]))
        total += named.count - sum(not counted.isdisjoint(doc.data["keys"]) for doc in docs)
        counted.add(entity_key(named.key))
    return total
