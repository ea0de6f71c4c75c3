"""What `ask` answers on LongMemEval, with the model that the environment names.

Each answer is printed beside the expected one, for a reader to judge. The questions that have no answer are
those of other histories.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.harness import deployment, parser
from benchmarks.longmemeval import histories, opened
from corememory import CoreMemory
from corememory.ports.model import Model

ANSWERABLE, UNANSWERABLE = 30, 10
_ADVICE = "single-session-preference"
"""A request for advice can be answered from any history."""


def questions(data: Path, memory: CoreMemory) -> Iterator[tuple[str, dict[str, Any]]]:
    users = list(histories(data, memory, ANSWERABLE))
    yield from users
    factual = [number for number, (_, row) in enumerate(users) if row["type"] != _ADVICE]
    for number in factual[:: len(factual) // UNANSWERABLE][:UNANSWERABLE]:
        uid, other = users[number - 1]
        yield uid, other | {"question": users[number][1]["question"], "answer": None, "evidence": []}


def report(data: Path, memory: CoreMemory, model: Model) -> None:
    asked = list(questions(data, memory))
    memory.services.model = model  # Only now, so that it does not read the histories.
    abstained, tokens = {True: 0, False: 0}, []
    for uid, row in asked:
        user = memory.user(uid)
        before = user.get_status().usage
        answered = user.ask(question=row["question"], as_of=row["asked_at"])
        after = user.get_status().usage
        tokens.append((after.input_tokens - before.input_tokens, after.output_tokens - before.output_tokens))
        abstained[row["answer"] is not None] += answered.abstained
        print(f"{row['question']}\n  expected: {row['answer']}\n  got: {answered.answer or answered.reason}")
    print(f"Abstained on {abstained[True]} of {ANSWERABLE} that have an answer,", end=" ")
    print(f"and on {abstained[False]} of {UNANSWERABLE} that have none.")
    print("Mean tokens a question: {:.0f} in, {:.0f} out".format(*map(mean, zip(*tokens, strict=True))))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--keep", type=Path, help="a folder for the histories, which take long to embed")
    args = arguments.parse_args()
    with deployment(embedder="none") as configured, opened(args.keep) as memory:
        if configured.services.model is None:
            raise SystemExit("Set COREMEMORY_MODEL.")
        report(args.data, memory, configured.services.model)


if __name__ == "__main__":
    main()
