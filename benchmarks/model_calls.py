"""Count model calls in a live chat, and as a user's memories grow. A stand-in plays the model."""

import json
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.harness import deployment, load, notes, parser
from corememory import CoreMemory
from corememory.api.tasks import run_task
from corememory.ports.model import Prompt, Reply
from corememory.ports.queue import Task
from corememory.storage.user_store import Services
from corememory.upkeep.rebuild.run import work_left

SIZES = (1_000, 10_000)
AT_ONCE = 500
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


def measure_bulk(data: Path, *, conversations: bool) -> None:
    """Write through `create_memories`, and finish the work that follows each call."""
    model, on_write_path = CountingModel(), 0
    drafts = notes(data, SIZES[-1])
    for number, note in enumerate(drafts):
        note["sensitivity"] = "normal" if number % SENSITIVE_EVERY else "sensitive"
        if conversations:
            note["context"] = {"conversation_id": f"c{number // TURNS}", "turn": number % TURNS}
    with deployment(embedder="none", user_daily_tokens=10**9, daily_tokens=10**9) as memory:
        memory.services.model = model
        for written in range(AT_ONCE, len(drafts) + 1, AT_ONCE):
            before = model.calls
            load(memory, "reader", drafts[written - AT_ONCE : written], settle=False)
            # This read folds, and so runs all of the write path.
            memory.user("reader").get_profile()
            on_write_path += model.calls - before
            memory.settle("reader")
            if left := work_left(memory.services.space("reader")):
                raise SystemExit(f"Work was left undone: {left}.")
            if written in SIZES:
                largest = ", ".join(f"{kind} {max(sizes):,}" for kind, sizes in sorted(model.sizes.items()))
                print(
                    f"{written:>7,} {'turns' if conversations else 'notes'}: "
                    f"{on_write_path} calls on the write path, {model.calls / written:.3f} calls a memory; "
                    f"largest prompt in characters: {largest}"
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
    measure_bulk(data, conversations=False)
    measure_bulk(data, conversations=True)


if __name__ == "__main__":
    main()
