"""The interests that the rules find in LongMemEval's histories. A reader has to say which of them last."""

import gzip
import json
import random

from benchmarks.harness import deployment, load, parser

SAMPLE = 60


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--histories", default="0:60", help="a range of them, such as 30:60")
    arguments.add_argument("--all", action="store_true", help=f"print every interest, not {SAMPLE}")
    given = arguments.parse_args()
    with gzip.open(given.data / "longmemeval.jsonl.gz", "rt", encoding="utf-8") as lines:
        histories = list(lines)[slice(*map(int, given.histories.split(":")))]
    found: list[tuple[str, str]] = []
    with deployment(model="none", embedder="none") as memory:
        for number, history in enumerate(map(json.loads, histories)):
            load(memory, f"u{number}", history["memories"])
            origin = memory.user(f"u{number}").get_profile().wire()["host"]["provenance"].get("/interests")
            found += [
                (each["value"], each["evidence"][0]["quote"]) for each in (origin or {}).get("inferred", [])
            ]
    print(f"{len(found)} interests in {len(histories)} histories")
    for value, quote in found if given.all else random.Random(0).sample(found, min(SAMPLE, len(found))):
        print(f"{value}\t{' '.join(quote.split())}")


if __name__ == "__main__":
    main()
