"""Once pending work is done, derived state equals a derivation from scratch."""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from corememory import CoreMemory, wiring
from corememory.base.errors import CoreMemoryError, Unavailable
from corememory.ports.store import StaleWrite, delete, put
from corememory.storage.markers import mark
from corememory.upkeep.events import on_write
from corememory.upkeep.fold.run import fold
from corememory.upkeep.sweep import sweep
from tests.support import lives
from tests.support.coaching import coaching
from tests.support.emulators import eventually
from tests.support.fakes import WordEmbedder

TRUTH = ("memories", "links")
DERIVED = ("index", "passages", "claims", "tags", "entities", "link_index", "problems")
WORK_DONE = {"version", "update_count", "last_updated", "last_full_rebuild"}


def without_work_done(value):
    if isinstance(value, dict):
        return {key: without_work_done(item) for key, item in value.items() if key not in WORK_DONE}
    return [without_work_done(item) for item in value] if isinstance(value, list) else value


def derived(world, uid):
    documents = world.documents(uid)
    found = {path: data for path, data in documents.items() if path.partition("/")[0] in DERIVED}
    found["digest"] = json.loads(documents["system/fold"]["digest"])
    found["core"] = documents["system/core"]
    found["sensitive"] = documents.get("system/sensitive")
    found["host"] = world.user(uid).get_profile().host.wire()
    return without_work_done(found)


def from_scratch(world, uid):
    """What a new user gets from the same memories, links and explicit edits, written all at once."""
    space = world.space(f"{uid}-again")
    copied = {
        p: d for p, d in world.documents(uid).items() if p.partition("/")[0] in TRUTH or p == "system/host"
    }
    writes = [put(space.path(path), data) for path, data in copied.items()] + mark(space, "host")
    for collection, kind in zip(TRUTH, ("memory", "link"), strict=True):
        writes += mark(space, kind, [p.partition("/")[2] for p in copied if p.startswith(collection)])
    space.commit(*writes)
    world.settle(space.uid)
    return derived(world, space.uid)


def with_a_field(chance, memory):
    predicate, value = chance.choice(["weight_kg", "goal", "injuries"]), str(chance.randint(1, 4))
    fact = {
        "predicate": predicate,
        "object": value,
        "quote": f"Make it {value}",
        "ends": chance.random() < 0.2,
    }
    return memory | {"content": f"Make it {value}. {memory['content']}", "facts": [fact]}


class Chaos:
    """An app, a client of the API, and a platform that repeats, reorders and drops their events."""

    def __init__(self, world, seed):
        self.world, self.chance, self.uid = world, random.Random(seed), f"user{seed}"
        self.events, self.conflicts = [], 0
        self.store = lives.Interrupted(world.store, self.chance, self.interrupt, rate=0.08)
        self.space = replace(world.services, store=self.store).space(self.uid)

    def write(self):
        chance, space, user = self.chance, self.world.space(self.uid), self.world.user(self.uid)
        id, other = (f"m{number}" for number in chance.sample(range(30), 2))
        link = {
            "memory_ids": [id, other],
            "relationship_type": "related_to",
            "created_at": "2024-01-01T00:00:00Z",
        }
        direct = chance.choices(
            [
                ("memory", id, with_a_field(chance, lives.memory(chance))),
                ("memory", id, None),
                ("memory", id, {"content": 7}),
                ("link", f"l{chance.randint(0, 5)}", link),
                None,
            ],
            [10, 2, 0.5, 2, 5],
        )[0]
        if direct:
            kind, id, data = direct
            path = space.path("memories" if kind == "memory" else "links", id)
            space.commit(put(path, data) if data else delete(path))
            self.events += [(kind, id)] * chance.choice([0, 1, 1, 1, 2, 3])
            return
        with suppress(CoreMemoryError):
            chance.choice(
                [
                    lambda: user.create_memory(id=id, **lives.memory(chance)),
                    lambda: user.update_memory(id=id, patch=lives.memory(chance)),
                    lambda: user.delete_memory(id=id),
                    lambda: [user.reject_fact(id=fact.id) for fact in user.list_facts().facts[:1]],
                    lambda: user.profile_update(patch={"location": {"city": chance.choice(lives.PLACES)}}),
                ]
            )()

    def fold(self):
        try:
            fold(self.space)
        except StaleWrite:
            self.conflicts += 1

    def deliver(self):
        if self.events:
            with suppress(Unavailable):
                on_write(self.space, *self.events.pop(self.chance.randrange(len(self.events))))

    def interrupt(self):
        self.write()
        if self.chance.random() < 0.7:
            self.fold()

    def run(self, steps):
        for _ in range(steps):
            self.world.clock.advance(self.chance.choice([0, 0, 7]))
            self.chance.choices([self.write, self.deliver, self.fold], [5, 3, 2])[0]()
        self.store.rate = 0
        self.world.clock.advance(31 * 86400)
        sweep(self.world.services)
        self.world.deliver()


def test_repeated_reordered_and_dropped_events_and_racing_folds_end_exact(world):
    world.services.embedder, world.services.app = WordEmbedder(size=8), coaching()
    conflicts = 0
    for seed in lives.seeds(world, sqlite=5, firestore=1):
        chaos = Chaos(world, seed)
        chaos.run(80)
        conflicts += chaos.conflicts
        user = world.user(chaos.uid)
        assert user.get_status().pending == 0
        assert derived(world, chaos.uid) == from_scratch(world, chaos.uid), f"seed {seed}"
        stored = [data for path, data in world.documents(chaos.uid).items() if path.startswith("memories/")]
        normal = [data for data in stored if data.get("sensitivity") == "normal"]
        assert user.get_profile().statistics.memory_by_type == Counter(data["type"] for data in normal)
    assert conflicts > 0


class CoreWrites:
    def __init__(self, store):
        self._store, self.total = store, 0

    def __getattr__(self, name):
        return getattr(self._store, name)

    def commit(self, writes):
        version = self._store.commit(writes)
        self.total += any(write.path.endswith("/system/core") for write in writes)
        return version


def test_a_burst_of_500_writes_from_8_threads_is_exact_with_few_core_writes(world, tmp_path):
    """With real time, threads and queue. On Firestore each write is an app's, followed by its trigger."""
    queue = wiring.local_services(tmp_path, embedder="none").queue
    store = CoreWrites(world.store)
    with CoreMemory(replace(world.services, store=store, queue=queue)) as memory:
        space = memory.services.space("ada")

        def write(number):
            fields = {"content": f"Note {number}", "tags": [f"tag{number % 5}"]}
            if world.folder:
                memory.user("ada").create_memory(**fields)
            else:
                space.commit(put(space.path("memories", f"m{number}"), fields))
                on_write(space, "memory", f"m{number}")

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(write, range(500)))
        eventually(lambda: memory.user("ada").get_status().pending == 0)
        core = store.get(space.path("system", "core")).data
        assert (core["statistics"]["total_memories"], core["update_count"]) == (500, 500)
        assert core["statistics"]["common_tags"] == [{"tag": f"tag{n}", "count": 100} for n in range(5)]
        assert 1 <= store.total <= 25
