"""`summaries/`: what the model wrote of each conversation."""

from corememory.access.caller import Call
from corememory.base.shapes import Row, Shape
from corememory.base.times import Time
from corememory.storage.user_store import UserStore


class Summary(Shape):
    text: str
    covered_until: Time
    turns: int
    model: str


class Part(Summary):
    """The summary of a conversation's normal turns, or of its sensitive ones."""

    sensitive: bool
    last_turn: int
    last_id: str


class Compaction(Row):
    """`summaries/{conversation_key}`. The parts are written apart, so neither says anything of the other."""

    stale: bool
    """It has turns that are not yet summarised."""
    parts: list[Part] = []


def summary_path(space: UserStore, key: str) -> str:
    return space.path("summaries", key)


def read_summary(call: Call, key: str) -> Summary | None:
    """The summary of the turns that this caller may see, if the model has written one."""
    doc = call.space.store.get(summary_path(call.space, key))
    stored = Compaction.model_validate(doc.data).parts if doc else []
    parts = [part for part in stored if part.text and part.sensitive in call.caller.tiers]
    if not parts:
        return None
    return Summary(
        text="\n\n".join(part.text for part in parts),
        covered_until=max(part.covered_until for part in parts),
        turns=sum(part.turns for part in parts),
        model=parts[0].model,
    )
