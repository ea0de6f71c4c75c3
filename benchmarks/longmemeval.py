"""LongMemEval with no generative model: evidence among the first ten results, and in a 2,000-token brief.

LongMemEval is by Wu et al. (2025). Each question has a user of its own, and is asked as of its own date.
"""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.harness import deployment, load, parser
from corememory import CoreMemory


def histories(
    data: Path, memory: CoreMemory, count: int | None = None
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each question with its user, whose history is loaded unless the store has it already."""
    with gzip.open(data / "longmemeval.jsonl.gz") as lines:
        for number, row in zip(range(count or 10**6), map(json.loads, lines), strict=False):
            uid = f"lme{number}"
            if not memory.user(uid).list_memories(limit=1).memories:
                load(memory, uid, row["memories"])
            yield uid, row


@contextmanager
def opened(kept_in: Path | None) -> Iterator[CoreMemory]:
    settings: dict[str, Any] = {"model": "none", "embedder": "local"}
    with (
        CoreMemory.local(kept_in, background=False, **settings)
        if kept_in
        else deployment(**settings) as memory
    ):
        yield memory


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--keep", type=Path, help="a folder for the histories, which take long to embed")
    arguments.add_argument("--count", type=int, help="only the first so many")
    args = arguments.parse_args()
    rows: dict[str, list[tuple[float, float, int]]] = defaultdict(list)
    with opened(args.keep) as memory:
        for uid, row in histories(args.data, memory, args.count):
            user, question, as_of = memory.user(uid), row["question"], row["asked_at"]
            results = user.memory_search(query=question, as_of=as_of).results
            brief = user.context_brief(focus=question, as_of=as_of, token_budget=2000)
            found, quoted = (
                mean(id in {each.id for each in listed} for id in row["evidence"])
                for listed in (results, brief.memories)
            )
            for name in (row["type"], "all"):
                rows[name].append((found, quoted, brief.tokens))
    print(f"{'':28} questions  recall@10  in the brief  its tokens")
    for name in sorted(rows, key=lambda name: (name == "all", name)):
        found, quoted, tokens = map(mean, zip(*rows[name], strict=True))
        print(f"{name:28} {len(rows[name]):9}  {found:9.3f}  {quoted:12.3f}  {tokens:10.0f}")


if __name__ == "__main__":
    main()
