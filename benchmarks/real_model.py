"""What a real model makes of the lives and the labelled turns. It uses the model that the environment names.

A real model words its claims in its own way, so each one kept is printed, for a reader to judge.
"""

from collections.abc import Sequence

from benchmarks.claims import Turn, memories_of
from benchmarks.harness import deployment, load, parser, read_jsonl
from benchmarks.lives import Life, Score, live
from benchmarks.recorded_model import Labelled, overlaps
from corememory import CoreMemory
from corememory.extraction.predicates import predicate_name
from corememory.language.terms import terms
from corememory.upkeep.explaining import ExplainedClaim

TURNS_A_USER = 10


def agrees(kept: ExplainedClaim, label: Labelled) -> bool:
    """The same subject, and a value with half the words of the shorter of the two."""
    these, those = set(terms(kept.object)), set(terms(label["object"]))
    return overlaps(kept.subject, label["subject"]) and 2 * len(these & those) >= min(len(these), len(those))


def try_turns(memory: CoreMemory, uid: str, turns: Sequence[Turn]) -> list[tuple[Turn, list[ExplainedClaim]]]:
    """Each turn, as a conversation of its own, with all that was proposed for it."""
    drafts = [
        draft
        | {
            "id": f"{draft['id']}{turn['n']}",
            "context": draft["context"] | {"conversation_id": f"c{turn['n']}"},
        }
        for turn in turns
        for draft in memories_of(turn)
    ]
    load(memory, uid, drafts)
    return [(turn, memory.user(uid).explain_memory(id=f"turn{turn['n']}").claims) for turn in turns]


def report_turns(results: Sequence[tuple[Turn, list[ExplainedClaim]]]) -> None:
    right, wrong = list[bool](), list[bool]()
    for turn, claims in results:
        kept = [claim for claim in claims if claim.kept and claim.code != "repeated"]
        right += [any(agrees(claim, label) for claim in kept) for label in turn["right"]]
        wrong += [
            any(
                agrees(claim, label)
                and claim.predicate == predicate_name(label["predicate"])
                and not claim.ends
                for claim in kept
            )
            for label in turn["wrong"]
        ]
        for claim in kept:
            print(
                turn["n"], claim.source, claim.subject, claim.predicate, claim.object, claim.quote, sep="\t"
            )
    proposed = [claim.kept for _, claims in results for claim in claims if claim.source == "model"]
    print(f"The model proposed {len(proposed)} claims, of which {sum(proposed)} were kept.")
    print(f"Labelled claims found: {sum(right)} of {len(right)} right, {sum(wrong)} of {len(wrong)} wrong.")


def try_life(memory: CoreMemory, life: Life, score: Score) -> None:
    profile = live(memory, life)
    score.add(life, profile["core"])
    print(f"{life['id']}: {profile['summary']}\n  {profile['core']}\n  {profile['profile']}", flush=True)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--lives", type=int, default=2, help="how many lives")
    arguments.add_argument("--turns", type=int, default=40, help="how many labelled turns, spread evenly")
    given = arguments.parse_args()
    turns = read_jsonl(given.data / "chats/claims.jsonl")
    turns = [turns[number * len(turns) // given.turns] for number in range(given.turns)]
    with deployment(embedder="none") as memory:
        if memory.services.model is None:
            raise SystemExit("Set COREMEMORY_MODEL.")
        starts = range(0, len(turns), TURNS_A_USER)
        report_turns(
            [each for at in starts for each in try_turns(memory, f"u{at}", turns[at : at + TURNS_A_USER])]
        )
        score = Score()
        for life in read_jsonl(given.data / "chats/lives.jsonl")[: given.lives]:
            try_life(memory, life, score)
        print(f"Lives: {score}")


if __name__ == "__main__":
    main()
