"""How many right and wrong claims about real turns are kept: from a judged model, and from a writer."""

from collections.abc import Sequence
from typing import Any

from benchmarks.harness import deployment, load, parser, read_jsonl
from benchmarks.recorded_model import Labelled, RecordedModel, overlaps
from corememory import CoreMemory

Turn = dict[str, Any]
_WRITTEN = ("subject", "predicate", "object", "quote", "ends")


def memories_of(turn: Turn, facts: Sequence[Labelled] = ()) -> list[dict[str, Any]]:
    """The turn, with the id `turn`, after the one before it if that is known."""
    chat = {"conversation_id": "chat"}
    before = {
        "id": "before",
        "content": turn.get("before"),
        "context": chat | {"turn": 0, "role": "assistant"},
    }
    written = [{name: claim[name] for name in _WRITTEN if name in claim} for claim in facts]
    own = {"id": "turn", "content": turn["text"], "context": chat | {"turn": 1}, "facts": written}
    return [before, own] if turn.get("before") else [own]


def is_kept(memory: CoreMemory, uid: str, claim: Labelled) -> bool:
    """Whether a fact has the claim's subject and value. An ending makes no fact where none came before."""
    user = memory.user(uid)
    if claim.get("ends"):
        found = [each for each in user.call("explain_memory", {"id": "turn"})["claims"] if each.kept]
        found = [each for each in found if each.ends]
    else:
        found = user.call("list_facts", {"include_superseded": True, "limit": 100})["facts"]
    return any(
        overlaps(each.subject, claim["subject"]) and each.object.lower() == claim["object"].lower()
        for each in found
    )


def report(title: str, memory: CoreMemory, turns: Sequence[Turn], *, written: bool, show: bool) -> None:
    """Right and wrong claims go to different users, since a wrong one may have the value of a right one."""
    shares = []
    for label in ("right", "wrong"):
        kept = []
        for turn in turns:
            uid = f"{label}{turn['n']}"
            if not written:
                model = memory.services.model = RecordedModel()
                model.record(turn["text"], **{"right": [], label: turn[label]})
            load(memory, uid, memories_of(turn, turn[label] if written else ()))
            for claim in turn[label]:
                kept.append(is_kept(memory, uid, claim))
                if show and kept[-1] != (label == "right"):
                    print(f"  {label}, {'kept' if kept[-1] else 'lost'}: {claim}")
        shares.append(f"{sum(kept)} of {len(kept)} {label} ({sum(kept) / len(kept):.3f})")
    print(f"{title}: kept {' and '.join(shares)}")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--show", action="store_true", help="print each claim that went the wrong way")
    given = arguments.parse_args()
    turns = read_jsonl(given.data / "chats/claims.jsonl")
    for title, judge, written in (
        ("A model, judged by the labels", "model", False),
        ("A model, with COREMEMORY_JUDGE=rules", "rules", False),
        ("A writer's facts, with no model", "model", True),
    ):
        with deployment(model="none", embedder="none", judge=judge) as memory:
            report(title, memory, turns, written=written, show=given.show and judge == "model")


if __name__ == "__main__":
    main()
