"""Import: the memory that a dry run of a large chat export needs, and how time and cost grow with records."""

import itertools
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.harness import billed, deployment, notes, parser
from corememory.access.caller import Call
from corememory.transfer.importing.files import import_paths

MB = 1_000_000
SIZES = (1_000, 2_500, 5_000, 10_000)
TURNS = 20


def write_chat_export(path: Path, texts: list[str], size: int) -> int:
    """A ChatGPT export of short turns, which is the hard case: memory grows with records, not bytes."""
    said = itertools.cycle(texts)
    with path.open("w", encoding="utf-8") as file:
        for number in itertools.count():
            ids = [f"{number:08x}-{turn:04x}-4000-8000-000000000000" for turn in range(TURNS)]
            mapping = {
                id: _node(id, ids[turn - 1] if turn else None, turn, next(said), 1.7e9 + 60 * number + turn)
                for turn, id in enumerate(ids)
            }
            chat = {"id": f"chat-{number}", "title": "A chat", "current_node": ids[-1], "mapping": mapping}
            file.write(("," if number else "[") + json.dumps(chat))
            if file.tell() >= size:
                break
        file.write("]")
    return (number + 1) * TURNS


def _node(id: str, parent: str | None, turn: int, text: str, at: float) -> dict[str, Any]:
    message = {
        "id": id,
        "author": {"role": "assistant" if turn % 2 else "user", "name": None, "metadata": {}},
        "create_time": at,
        "content": {"content_type": "text", "parts": [text]},
        "status": "finished_successfully",
        "recipient": "all",
        "metadata": {},
    }
    return {"id": id, "parent": parent, "message": message}


def dry_run(data: Path, folder: Path, megabytes: int) -> None:
    """The real command in a process of its own, so that its peak is all its own."""
    path = folder / "conversations.json"
    turns = write_chat_export(path, [note["content"] for note in notes(data, 5000)], megabytes * MB)
    command = [str(Path(sys.executable).with_name("corememory")), "import", str(path), "--dry-run", "--json"]
    started = time.perf_counter()
    done = subprocess.run(
        [*command, "--user", "ada", "--data", str(folder / "data")], capture_output=True, check=True
    )
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    if (created := json.loads(done.stdout)["created"]) != turns:
        raise SystemExit(f"The dry run counted {created} of {turns} turns.")
    size = path.stat().st_size / MB
    print(f"Dry run of {size:.0f} MB, {turns:,} turns: peak {peak / MB:.0f} MB, {seconds:.0f} s")


def growth(data: Path, folder: Path) -> None:
    """On SQLite with no embedder. The first, small import only warms the process up."""
    print(f"{'records':>8} {'write s':>8} {'index s':>8} {'ms each':>8} {'cpu ms each':>12} {'sync s':>7}")
    for size in (100, *SIZES):
        path = _write_notes(data, folder, size)
        with deployment(embedder="none") as memory:
            call = Call(memory.services.space("ada"))
            started, cpu = time.perf_counter(), time.process_time()
            report = import_paths(call, [path])
            written = time.perf_counter()
            memory.settle("ada")
            settled, cpu = time.perf_counter(), time.process_time() - cpu
            again = import_paths(call, [path])
            synced = time.perf_counter()
        if (report.created, again.skipped) != (size, size):
            raise SystemExit(f"Of {size}, {report.created} were created and {again.skipped} skipped.")
        if size in SIZES:
            print(
                f"{size:>8} {written - started:>8.2f} {settled - written:>8.2f} "
                f"{(settled - started) / size * 1000:>8.2f} {cpu / size * 1000:>12.2f} "
                f"{synced - settled:>7.2f}"
            )


def cost(data: Path, folder: Path) -> None:
    """What Firestore bills for the import itself. Folding is billed as for any write."""
    path = _write_notes(data, folder, 1000)
    with deployment("firestore", embedder="none") as memory:
        for name in ("first import", "unchanged sync"):
            with billed(memory) as bill:
                import_paths(Call(memory.services.space("ada")), [path])
            print(f"Firestore, 1,000 records, {name}: {bill.reads} reads, {bill.writes} writes")


def _write_notes(data: Path, folder: Path, count: int) -> Path:
    path = folder / "notes.jsonl"
    path.write_text("".join(json.dumps(note) + "\n" for note in notes(data, count)), "utf-8")
    return path


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--megabytes", type=int, default=200, help="the size of the chat export")
    args = arguments.parse_args()
    os.environ["COREMEMORY_MODEL"] = "none"
    with tempfile.TemporaryDirectory() as folder:
        dry_run(args.data, Path(folder), args.megabytes)
        growth(args.data, Path(folder))
        cost(args.data, Path(folder))


if __name__ == "__main__":
    main()
