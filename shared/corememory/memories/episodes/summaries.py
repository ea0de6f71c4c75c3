"""`summaries/`: what the model wrote of each conversation."""

from pydantic import computed_field

from corememory.access.caller import Call
from corememory.base.shapes import Row, Shape
from corememory.base.times import Time
from corememory.language.terms import terms
from corememory.storage.user_store import UserStore

ANY_TERM = ""
"""Every summary has this term, so that one read tells whether there are any to search."""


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

    @computed_field  # type: ignore[prop-decorator]
    @property
    def terms(self) -> list[str]:
        """What search finds it by. They are made from the parts at each write, so none outlives its text."""
        parts = [part for part in self.parts if part.text]
        return sorted(
            {summary_term(t, part.sensitive) for part in parts for t in (ANY_TERM, *terms(part.text))}
        )


def summary_term(term: str, sensitive: bool) -> str:
    """A term with its sensitivity, so that a query for it is filtered by both."""
    return f"{'sensitive' if sensitive else 'normal'}:{term}"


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
