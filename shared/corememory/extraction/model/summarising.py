"""The prompt that brings a conversation's summary up to date."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from corememory.base.shapes import Shape
from corememory.base.text import excerpt
from corememory.extraction.model.replies import invents, items_in, prompt_for
from corememory.extraction.model.showing import Piece, speaker_of
from corememory.ports.model import ModelError, Prompt

MAX_SUMMARY = 2000
INSTRUCTIONS = """\
Each item of `conversations` has the summary so far, which may be empty, and the turns that have come \
since. For every item, write a new summary that covers both: what it was about, what was learned or \
decided, and what is still open. Say who said what; "user" is the owner. Keep names and numbers as they \
were written, and add nothing. Use plain sentences in the conversation's own language, 150 words at most, \
and give the item's ref."""


class Written(Shape):
    ref: int
    summary: str


@dataclass(frozen=True)
class Stretch:
    """Some turns of one conversation, and the summary of those before them."""

    so_far: str
    turns: Sequence[Piece]


def summaries_prompt(stretches: Sequence[Stretch]) -> Prompt:
    conversations = [
        {
            "ref": ref,
            "summary_so_far": stretch.so_far,
            "turns": [{"by": speaker_of(turn.memory), "text": turn.text} for turn in stretch.turns],
        }
        for ref, stretch in enumerate(stretches, 1)
    ]
    return prompt_for(INSTRUCTIONS, {"conversations": conversations}, "summaries", Written)


def summaries_in(reply: str, stretches: Sequence[Stretch]) -> list[str]:
    """One for each stretch, less any sentence with a name or number that is not from that conversation.

    An empty list says that there is nothing to add. A reply that skips only some has gone wrong.
    """
    written = {item.ref: item.summary for item in items_in(reply, "summaries", Written)}
    if not written:
        return [stretch.so_far for stretch in stretches]
    summaries = []
    for ref, stretch in enumerate(stretches, 1):
        if not written.get(ref, "").strip():
            raise ModelError("malformed", "the reply leaves out a conversation.")
        said = [f"{speaker_of(turn.memory)} {turn.text}" for turn in stretch.turns]
        source = " ".join([stretch.so_far, *said])
        kept = [part for part in re.split(r"(?<=[.!?])\s+", written[ref]) if not invents(part, source)]
        summaries.append(excerpt(" ".join(kept), MAX_SUMMARY) or stretch.so_far)
    return summaries
