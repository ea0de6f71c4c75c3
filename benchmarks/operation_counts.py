"""Firestore reads and writes for each kind of work, as the adapter bills them, at two sizes of account."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks import harness
from benchmarks.model_calls import CountingModel
from corememory import CoreMemory
from corememory.access.caller import OWNER
from corememory.access.tokens import issue_token
from corememory.api.http import create_app
from corememory.api.tasks import run_task
from corememory.app.definition import NO_APP
from corememory.app.mirror import Mirror
from corememory.base.text import new_id
from corememory.base.times import utc_now
from corememory.mirroring.following import on_source_write
from corememory.ports.queue import Task
from corememory.ports.store import delete, put
from corememory.transfer.importing.collection import memory_id_for
from corememory.upkeep.events import on_write
from corememory.upkeep.sweep import visit

LONE = {
    "content": "I moved to Denver, and had lunch with Ines Paiva.",
    "tags": ["home", "food"],
    "weight": 0.7,
}
EDITED = "I moved to Leeds, and had lunch with Ines Paiva."
WRITES_A_SECOND = 50


class Platform:
    """Stands in for triggers and Cloud Tasks, on a clock of its own, so that the counts repeat."""

    def __init__(self, memory: CoreMemory) -> None:
        self.now = utc_now()
        self.tasks: dict[str, Task] = {}
        self.used: set[str] = set()
        self.services = replace(memory.services, queue=self, clock=self.clock, triggers=True)
        self.services.embedder = harness.ConstantEmbedder()
        # The functions know the app's definition from their own files, and never read the stored copy.
        self.services.app = self.services.app or NO_APP
        self.space = self.services.space("ada")
        self.user = CoreMemory(self.services, background=False).user("ada")
        self.http = create_app(self.services).test_client()

    def clock(self) -> datetime:
        return self.now

    def enqueue(self, task: Task) -> None:
        if task.name not in self.used:
            self.used.add(task.name)
            self.tasks[task.name] = task

    def pass_time(self, seconds: float, steps: int = 1) -> None:
        for _ in range(steps):
            self.now += timedelta(seconds=seconds / steps)
            for task in [task for task in self.tasks.values() if (task.not_before or self.now) <= self.now]:
                run_task(self.services, self.tasks.pop(task.name))

    def app_writes(self, id: str, note: dict[str, Any] | None) -> None:
        path = self.space.path("memories", id)
        self.space.commit(put(path, note) if note else delete(path))
        on_write(self.space, "memory", id)

    def get_profile(self, token: str) -> None:
        self._post("get_profile", token, None)

    def api_writes(self, token: str) -> None:
        reply = self._post("create_memory", token, LONE | {"content": "I moved to Tartu."})
        on_write(self.space, "memory", reply["memory"]["id"], marked=True)

    def _post(self, operation: str, token: str, arguments: dict[str, Any] | None) -> Any:
        headers = {"Authorization": f"Bearer {token}"}
        reply = self.http.post(f"/v1/{operation}", headers=headers, json=arguments)
        assert reply.status_code == 200
        return reply.get_json()


def measure(data: Path, size: int) -> dict[str, tuple[float, float]]:
    costs = {}
    with harness.deployment("firestore", embedder="none") as memory:
        platform = Platform(memory)
        memory.services.embedder = platform.services.embedder
        harness.load(memory, "ada", harness.notes(data, size))
        platform.now = utc_now()
        token = issue_token(platform.space, OWNER)

        def app_burst() -> None:
            for note in harness.notes(data, 1000, size):
                platform.app_writes(note.pop("id"), note)
                platform.pass_time(1 / WRITES_A_SECOND)

        def api_burst() -> None:
            for start in (size + 1000, size + 1500):
                results = platform.user.create_memories(memories=harness.notes(data, 500, start)).results
                for result in results:
                    on_write(platform.space, "memory", result.id or "", marked=True)
                    platform.pass_time(1 / WRITES_A_SECOND)

        def mirrored(text: str | None) -> None:
            path = f"{mirror.collection.format(uid='ada')}/lone"
            memory.services.store.commit([put(path, LONE | {"content": text}) if text else delete(path)])
            on_source_write(platform.services, mirror.collection, path, lambda field: ())
            on_write(platform.space, "memory", memory_id_for(path), marked=text is not None)

        mirror = Mirror(
            collection=f"app{new_id()}/{{uid}}/notes", content="content", tags="tags", weight="weight"
        )
        platform.services.app = NO_APP.model_copy(update={"mirror": [mirror]})
        work: dict[str, tuple[Callable[[], object], int]] = {
            "get_profile over HTTP": (lambda: platform.get_profile(token), 1),
            "A lone write by an app": (lambda: platform.app_writes("lone", LONE), 1),
            "A lone edit by an app": (lambda: platform.app_writes("lone", LONE | {"content": EDITED}), 1),
            "A lone deletion by an app": (lambda: platform.app_writes("lone", None), 1),
            "A mirrored write, with the app's own": (lambda: mirrored(str(LONE["content"])), 1),
            "A mirrored edit, with the app's own": (lambda: mirrored(EDITED), 1),
            "A mirrored deletion, with the app's own": (lambda: mirrored(None), 1),
            "A lone write over HTTP": (lambda: platform.api_writes(token), 1),
            "A burst of 1,000 by an app, each": (app_burst, 1000),
            "A burst of 1,000 by create_memories, each": (api_burst, 1000),
            "The sweep's visit": (lambda: visit(platform.space), 1),
        }
        for name, (run, count) in work.items():
            platform.pass_time(60)
            with harness.billed(memory) as cost:
                run()
                platform.pass_time(30, steps=30)
            assert platform.user.get_status().pending == 0
            costs[name] = (cost.reads / count, cost.writes / count)
    return costs


def measure_rebuild(data: Path) -> tuple[int, int]:
    """The reads and writes of the rebuild that a hundred new notes start, with a model."""
    with harness.deployment("firestore", embedder="none") as memory:
        memory.services.model = CountingModel()
        harness.load(memory, "ada", harness.notes(data, 100))
        harness.load(memory, "ada", harness.notes(data, 100, 100), settle=False)
        memory.user("ada").get_profile()
        with harness.billed(memory) as cost:
            memory.settle("ada")
    return cost.reads, cost.writes


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000])
    arguments = parser.parse_args()
    for size in arguments.sizes:
        print(f"At {size:,} memories")
        for name, (reads, writes) in measure(arguments.data, size).items():
            print(f"  {name:<44}{reads:7.2f} reads{writes:7.2f} writes", flush=True)
    print(
        "A rebuild of 100 new notes, with a model: {} reads, {} writes".format(
            *measure_rebuild(arguments.data)
        )
    )


if __name__ == "__main__":
    main()
