"""`episodes/`: hashes of the messages that a conversation has seen. They outlive their memories."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field

from corememory.base.shapes import Row
from corememory.base.text import new_id, stable_hash

MAX_MESSAGES = 15_000
"""In one conversation, so that its ledger fits a Firestore document."""
_NAMED, _UNNAMED = "n", "u"


class Seen(NamedTuple):
    """One message that was stored."""

    mark: str
    writer: str
    request: str
    """A hash of the request's id, then one of the fields that it gave this message, if it had an id."""
    parts: int
    after: int
    """How many normal messages came before it."""


class Ledger(Row):
    """Each sensitivity has its own, so that no turn, id or skipped message tells of a sensitive one."""

    salt: str = Field(default_factory=new_id)
    """Keeps the ids of the memories from being guessed."""
    next_turn: int = 0
    seen: str = ""
    """A line for each `Seen`. As a list, every item would be indexed."""

    def messages(self) -> list[Seen]:
        lines = (line.split(":") for line in self.seen.splitlines())
        return [Seen(mark, writer, request, int(n), int(after)) for mark, writer, request, n, after in lines]

    def add(self, messages: Sequence[Seen]) -> None:
        self.seen += "".join(":".join(map(str, seen)) + "\n" for seen in messages)
        self.next_turn += sum(seen.parts for seen in messages)

    def memory_ids(self, number: int, parts: int) -> list[str]:
        """The ids of the chunks of the ledger's message with this number."""
        return [stable_hash(self.salt, number, part) for part in range(parts)]


def ledger_id(conversation_id: str, sensitive: bool) -> str:
    return stable_hash(conversation_id) + ("-s" if sensitive else "")


def mark_of(*parts: object, named: bool) -> str:
    """A message's hash. A `named` message is known by it alone; any other, by its neighbours too."""
    return (_NAMED if named else _UNNAMED) + stable_hash(*parts)[:16]


def history(normal: Sequence[Seen], sensitive: Sequence[Seen]) -> list[str]:
    """The marks of both ledgers, in the order of their arrival."""
    return [seen.mark for seen in heapq.merge(sensitive, normal, key=lambda seen: seen.after)]


def unseen(stored: Sequence[str], sent: Sequence[str]) -> list[int]:
    """The positions of the messages to append.

    People say "yes" more than once, so a message with no id or time is a repeat only within an opening that
    retraces the stored conversation.
    """
    unnamed = [mark for mark in sent if mark.startswith(_UNNAMED)]
    repeats = _retraced([mark for mark in stored if mark.startswith(_UNNAMED)], unnamed)
    known = set(stored)
    new = []
    for position, mark in enumerate(sent):
        if mark.startswith(_UNNAMED):
            repeats -= 1
        if repeats < 0 if mark.startswith(_UNNAMED) else mark not in known:
            new.append(position)
            known.add(mark)
    return new


def _retraced(stored: list[str], sent: list[str]) -> int:
    """How many of the first messages follow the stored ones: from the start, the last, or a matching pair."""
    for start, mark in enumerate(stored if sent else ()):
        in_pair = len(sent) > 1 and stored[start : start + 2] == sent[:2]
        if mark == sent[0] and (in_pair or start in (0, len(stored) - 1)):
            rest = iter(stored[start:])
            return next((count for count, mark in enumerate(sent) if mark not in rest), len(sent))
    return 0
