"""Count model calls in a live chat, and as a user's memories grow. A stand-in plays the model."""

import json
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.harness import deployment, notes, parser
from corememory import CoreMemory
from corememory.api.tasks import run_task
from corememory.ports.model import Prompt, Reply
from corememory.ports.queue import Task
from corememory.storage.user_store import Services
from corememory.upkeep.rebuild.run import work_left

SIZES = (1_000, 10_000)
WRITES_BETWEEN_JOBS = 10
SENSITIVE_EVERY = 10
TURNS = 10
EXCHANGES = 40
SECONDS_BETWEEN_EXCHANGES = 20


class CountingModel:
    """Finds a claim in each memory and supports it, so that every batch costs its call to the judge."""

    name = "openai:counting"

    def __init__(self) -> None:
        self.sizes: dict[str, list[int]] = defaultdict(list)

    @property
    def calls(self) -> int:
        return sum(map(len, self.sizes.values()))

    def generate(self, prompt: Prompt) -> Reply:
        kind, data = prompt.schema["required"][0], json.loads(prompt.data)
        size = len(prompt.instructions) + len(prompt.data)
        self.sizes[kind].append(size)
        items: list[dict[str, Any]] = []
        if kind == "claims":
            said = [(each["ref"], each["text"][:40]) for each in data["memories"]]
            items = [
                {"ref": ref, "subject": "user", "predicate": "did", "object": text, "quote": text}
                for ref, text in said
            ]
        elif kind == "verdicts":
            items = [{"ref": each["ref"], "supported": True} for each in data["to_check"]]
        elif kind == "notes":
            items = [{"kind": "theme", "ref": 1, "quote": data["memories"][0]["text"], "text": "daily life"}]
        elif kind == "summaries":
            items = [{"ref": each["ref"], "summary": "some small joys."} for each in data["conversations"]]
        text = json.dumps({kind: items})
        return Reply(text, size // 4, len(text) // 4)


def measure(data: Path, *, conversations: bool) -> None:
    """Write one memory at a time, and let queued work run after every few, as a live server would."""
    model, on_write_path = CountingModel(), 0
    with deployment(embedder="none") as memory:
        memory.services.model = model
        user = memory.user("reader")
        for number, note in enumerate(notes(data, SIZES[-1]), 1):
            if number % SENSITIVE_EVERY == 0:
                note["sensitivity"] = "sensitive"
            if conversations:
                note["context"] = {"conversation_id": f"c{number // TURNS}", "turn": number % TURNS}
            before = model.calls
            user.call("create_memory", note)
            if number % WRITES_BETWEEN_JOBS:
                on_write_path += model.calls - before
                continue
            # This read folds, and so runs all of the write path.
            user.get_profile()
            on_write_path += model.calls - before
            memory.settle("reader")
            if number in SIZES:
                user.rebuild_profile()
                memory.settle("reader")
                if unfinished := [job for job in user.get_status().jobs if job.status != "completed"]:
                    raise SystemExit(f"A job did not complete: {unfinished[0]}")
                largest = ", ".join(f"{kind} {max(sizes):,}" for kind, sizes in sorted(model.sizes.items()))
                unit = "turns" if conversations else "notes"
                print(
                    f"{number:>7,} {unit}: {on_write_path} calls on the write path, "
                    f"{model.calls / number:.3f} calls a memory; largest prompt in characters: {largest}"
                )


class SimulatedTime:
    """A clock that moves only when told to, and the queue whose tasks fall due by it."""

    def __init__(self, services: Services) -> None:
        self.now = datetime.now(UTC)
        self._names: set[str] = set()
        self._tasks: list[Task] = []
        self.services = replace(services, queue=self, clock=lambda: self.now)

    def enqueue(self, task: Task) -> None:
        if task.name not in self._names:
            self._names.add(task.name)
            self._tasks.append(task)

    def wait(self, seconds: float) -> None:
        end = self.now + timedelta(seconds=seconds)
        while due := [task for task in self._tasks if (task.not_before or self.now) <= end]:
            task = min(due, key=lambda task: task.not_before or self.now)
            self._tasks.remove(task)
            self.now = max(self.now, task.not_before or self.now)
            run_task(self.services, task)
        self.now = end


def measure_chat(data: Path) -> None:
    """One exchange at a time, then an hour of quiet."""
    model, on_write_path = CountingModel(), 0
    with deployment(embedder="none") as memory:
        time = SimulatedTime(memory.services)
        time.services.model = model
        user = CoreMemory(time.services, background=False).user("chatter")
        for note in notes(data, EXCHANGES):
            messages = [{"content": note["content"]}, {"role": "assistant", "content": "Tell me more."}]
            before = model.calls
            user.call("memory_ingest", {"conversation_id": "chat", "messages": messages})
            user.get_profile()
            on_write_path += model.calls - before
            time.wait(SECONDS_BETWEEN_EXCHANGES)
        time.wait(3600)
        if left := work_left(time.services.space("chatter")):
            raise SystemExit(f"Work was left undone: {left}.")
    kinds = ", ".join(f"{len(sizes)} for {kind}" for kind, sizes in sorted(model.sizes.items()))
    print(f"{EXCHANGES} exchanges: {model.calls} calls ({kinds}), {on_write_path} on the write path")


def main() -> None:
    data = parser(__doc__).parse_args().data
    measure_chat(data)
    measure(data, conversations=False)
    measure(data, conversations=True)


if __name__ == "__main__":
    main()
