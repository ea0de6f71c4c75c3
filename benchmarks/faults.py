"""Fifty users write at once while workers are killed, and the model, the embedder and the queue fail or hang.

It ends by checking that no acknowledged write is lost, that no request got a 500, and that every core memory
is exact. All traffic is on loopback, and bounded.
"""

import json
import logging
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from waitress.server import create_server

from benchmarks import harness
from corememory import CoreMemory, wiring
from corememory.access.caller import OWNER
from corememory.access.tokens import issue_token
from corememory.adapters.sqlite_queue import SqliteQueue
from corememory.api.http import create_app
from corememory.api.tasks import run_task
from corememory.base.errors import Unavailable
from corememory.ports.embedder import Purpose
from corememory.ports.model import ModelError, Prompt, Reply
from corememory.ports.queue import Task
from corememory.storage.user_store import Services
from corememory.upkeep.sweep import sweep

USERS = 50
REQUESTS_EACH = 40
Notes = dict[str, dict[str, Any]]


class Flaky:
    """A queue, a model and an embedder of which each call may fail, or hang first."""

    name = harness.ConstantEmbedder.name

    def __init__(self, queue: SqliteQueue, rate: float) -> None:
        self.queue, self.rate = queue, rate

    def enqueue(self, task: Task) -> None:
        self._trouble(Unavailable("The queue is down."))
        self.queue.enqueue(task)

    def embed(self, texts: Sequence[str], purpose: Purpose) -> list[list[float]]:
        self._trouble(Unavailable("The embedder is down."))
        return harness.ConstantEmbedder().embed(texts, purpose)

    def generate(self, prompt: Prompt) -> Reply:
        self._trouble(ModelError("timeout", "no reply came."))
        return Reply(json.dumps({prompt.schema["required"][0]: []}), 1, 1)

    def _trouble(self, error: Exception) -> None:
        if random.random() < self.rate:
            time.sleep(random.choice([0, 0, 0, 0, 3]))
            raise error


def flaky_services(folder: Path, project: str | None) -> tuple[Services, Flaky]:
    settings = {"embedder": "none", "model": "none", "requests_per_minute": 0}
    real = (
        wiring.firestore_services(project, **settings)
        if project
        else wiring.local_services(folder, **settings)
    )
    flaky = Flaky(SqliteQueue(folder / "queue.db"), rate=0.3)
    return replace(real, queue=flaky, model=flaky, embedder=flaky), flaky


def work(folder: str, project: str) -> None:
    """The body of a worker process, which runs tasks until it is killed."""
    services, flaky = flaky_services(Path(folder), project or None)
    flaky.queue.start(partial(run_task, services))
    print("ready", flush=True)
    sys.stdin.read()


def kill_workers(folder: str, project: str | None, done: threading.Event) -> int:
    command = [
        sys.executable,
        "-c",
        f"from benchmarks.faults import work; work({folder!r}, {project or ''!r})",
    ]
    killed = 0
    while not done.is_set():
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
            assert worker.stdout and worker.stdout.readline()
            done.wait(random.uniform(0.5, 4))
            worker.kill()
        killed += 1
    return killed


def be_a_user(client: httpx.Client, token: str, notes: list[dict[str, Any]]) -> tuple[Notes, Counter[int]]:
    """What the user was told is stored, and the statuses that they got."""
    chance, stored, statuses = random.Random(token), Notes(), Counter[int]()

    def ask(operation: str, **arguments: Any) -> None:
        # A 503 says to try again, and every request here is safe to repeat.
        for attempt in range(10):
            reply = client.post(operation, json=arguments, headers={"Authorization": f"Bearer {token}"})
            statuses[reply.status_code] += 1
            if reply.status_code != 503:
                assert reply.is_success or (attempt and reply.status_code == 404), reply.text
                return

    for step in chance.choices(
        ["create", "update", "delete", "search", "profile"], [8, 2, 1, 1, 1], k=REQUESTS_EACH
    ):
        id = chance.choice(sorted(stored)) if stored else ""
        if step == "create" or not stored:
            note = notes.pop()
            ask("create_memory", **note)
            stored[note["id"]] = note
        elif step == "update":
            stored[id] |= {"content": f"Edited {len(notes)}", "tags": ["edited"]}
            ask("update_memory", id=id, patch={name: stored[id][name] for name in ("content", "tags")})
        elif step == "delete":
            ask("delete_memory", id=stored.pop(id)["id"])
        elif step == "search":
            ask("memory_search", query="dinner with friends")
        else:
            ask("get_profile")
    return stored, statuses


def is_exact(services: Services, uid: str, stored: Notes) -> bool:
    """Read from `system/core` first, since an operation would fold what the workers had left."""
    core = services.store.get(services.space(uid).path("system", "core"))
    statistics = core.data["statistics"] if core else {}
    listed = CoreMemory(services, background=False).user(uid).list_memories(limit=100).memories
    return (
        {memory.id: memory.content for memory in listed}
        == {id: note["content"] for id, note in stored.items()}
        and statistics["total_memories"] == len(stored)
        and {row["tag"]: row["count"] for row in statistics["common_tags"]}
        == Counter(tag for note in stored.values() for tag in note["tags"])
    )


def recover(services: Services, flaky: Flaky, uids: list[str]) -> bool:
    """With the faults over, only tasks and sweeps run. A sweep looks an hour ahead, to save waiting."""
    flaky.rate = 0
    memory = CoreMemory(services, background=False)
    flaky.queue.start(partial(run_task, services))
    deadline = time.monotonic() + 600
    while time.monotonic() < deadline:
        statuses = {uid: memory.user(uid).get_status() for uid in uids}
        if not any(s.pending or any(job.finished_at is None for job in s.jobs) for s in statuses.values()):
            return True
        sweep(replace(services, clock=lambda: services.clock() + timedelta(minutes=61)))
        time.sleep(10)
    return False


def run(data: Path, project: str | None) -> bool:
    uids, done = [f"user{number}" for number in range(USERS)], threading.Event()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(USERS + 1) as pool:
        services, flaky = flaky_services(Path(folder), project)
        server: Any = create_server(create_app(services), host="127.0.0.1", port=0, threads=16)
        threading.Thread(target=server.run, daemon=True).start()
        tokens = [issue_token(services.space(uid), OWNER) for uid in uids]
        notes = [harness.notes(data, REQUESTS_EACH, number * REQUESTS_EACH) for number in range(USERS)]
        killer = pool.submit(kill_workers, folder, project, done)
        try:
            with httpx.Client(
                base_url=f"http://127.0.0.1:{server.effective_port}/v1/", timeout=300
            ) as client:
                outcomes = list(pool.map(partial(be_a_user, client), tokens, notes))
        finally:
            done.set()
        killed, recovered = killer.result(), recover(services, flaky, uids)
        exact = sum(is_exact(services, uid, stored) for uid, (stored, _) in zip(uids, outcomes, strict=True))
        flaky.queue.close()
    statuses = sum((counts for _, counts in outcomes), Counter[int]())
    print(
        f"{'Firestore' if project else 'SQLite'}: statuses {dict(statuses)}, {killed} workers killed, "
        f"work {'finished' if recovered else 'NOT FINISHED'}, {exact} of {USERS} users whole and exact",
        flush=True,
    )
    return recovered and exact == USERS and 500 not in statuses


def main() -> None:
    data = harness.parser(__doc__).parse_args().data
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    passed = run(data, None)
    with harness.deployment("firestore", embedder="none") as memory:
        passed &= run(data, memory.services.project)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
