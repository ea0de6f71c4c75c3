"""Appending a conversation's new messages. The original is kept in the memories and nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import pairwise

from corememory.access.caller import SENSITIVE_READ, Call
from corememory.base.errors import Conflict, CoreMemoryError, TooLarge
from corememory.base.text import new_id, stable_hash
from corememory.memories.episodes.chunks import Origin, message_drafts, split_text
from corememory.memories.episodes.input import Ingest
from corememory.memories.episodes.ledger import MAX_MESSAGES, Ledger, Seen, history, ledger_id, unseen
from corememory.memories.episodes.message import Message
from corememory.memories.filter_keys import conversation_key
from corememory.memories.memory import Draft, Source
from corememory.memories.writing import create_memories
from corememory.ports.store import Filter, Query, Write, put, scan, version_of
from corememory.storage.user_store import retry_stale

BATCH = 500
_TICK = timedelta(microseconds=1)


@dataclass(frozen=True)
class Appended:
    episode_id: str
    memory_ids: list[str]
    """Of the new memories, and of those that the same request made before."""
    drafts: list[Draft]
    """The new memories."""


@dataclass(frozen=True)
class _Send:
    call: Call
    args: Ingest
    conversation: str
    request: str
    messages: list[Message]
    marks: list[str]

    def made(self, seen: Seen) -> bool:
        return seen.request.startswith(self.request)

    def request_for(self, position: int) -> str:
        if self.args.request_id is None:
            return self.request
        # Stored hashes from before these two settings must still match.
        unused = {name for name in ("metadata", "expires") if not self.args[name]}
        settings = self.args.model_dump(mode="json", exclude={"text", "messages", "request_id", *unused})
        message = self.messages[position].model_dump(mode="json", exclude={"content"})
        return self.request + stable_hash(settings, message)[:6]


def ingest(call: Call, args: Ingest) -> Appended:
    """Store the messages not seen yet. Each batch commits with its ledger, so a retry goes on from there."""
    request = stable_hash(call.caller.actor, args.request_id) if args.request_id else new_id()
    send = _Send(call, args, args.conversation_id or request, request[:12], args.sent(), args.marks())
    drafts: list[Draft] = []
    while True:
        ids, added, more = retry_stale(partial(_append_batch, send))
        drafts += added
        if not more:
            return Appended(send.conversation, ids, drafts)


def _append_batch(send: _Send) -> tuple[list[str], list[Draft], bool]:
    """The request's memory ids so far, the drafts of this batch, and whether messages are left."""
    space, caller = send.call.space, send.call.caller
    sensitive = send.args.sensitivity == "sensitive"
    paths = space.paths("episodes", (ledger_id(send.conversation, tier) for tier in (False, True)))
    docs = space.store.get_many(paths)
    ledgers = [Ledger.model_validate(doc.data if doc else {}) for doc in docs]
    ledger = ledgers[sensitive]
    writer = stable_hash(caller.actor)[:8]
    normal, hidden = (each.messages() for each in ledgers)
    known = [seen for seen in hidden if seen.writer == writer or caller.has(SENSITIVE_READ)]
    new = unseen(history(_still_normal(send, ledgers[False], writer), known), send.marks)
    own = hidden if sensitive else normal
    _check(send, [seen for seen in (*normal, *known) if send.made(seen)], new, len(own))

    if new and docs[False] is None:
        ledgers[False].next_turn = _next_turn(send)
    ledger.next_turn = max(ledger.next_turn, ledgers[False].next_turn)
    drafts: list[Draft] = []
    added: list[Seen] = []
    times = _times(send, ledger.next_turn)
    for position in new:
        chunks = split_text(send.messages[position].content)
        if drafts and len(drafts) + len(chunks) > BATCH:
            break
        ids = ledger.memory_ids(len(own) + len(added), len(chunks))
        made = _drafts(send, send.messages[position], chunks, ledger.next_turn + len(drafts), times[position])
        drafts += [draft.model_copy(update={"id": id}) for draft, id in zip(made, ids, strict=True)]
        after = len(normal) + (0 if sensitive else len(added))
        added.append(Seen(send.marks[position], writer, send.request_for(position), len(chunks), after))
    if drafts:
        ledger.add(added)
        _commit(send.call, drafts, put(paths[sensitive], ledger.stored(), version_of(docs[sensitive])))
    numbered = enumerate((*own, *added))
    ids = [id for n, seen in numbered if send.made(seen) for id in ledger.memory_ids(n, seen.parts)]
    return ids, drafts, len(added) < len(new)


def _still_normal(send: _Send, ledger: Ledger, writer: str) -> list[Seen]:
    """Less others' messages that were since marked sensitive, or a caller could confirm a guess at one."""
    space, messages = send.call.space, ledger.messages()
    if send.call.caller.has(SENSITIVE_READ) or all(seen.writer == writer for seen in messages):
        return messages
    where: list[Filter] = [
        ("sensitive", "==", True),
        ("keys", "contains", conversation_key(send.conversation)),
    ]
    hidden = {
        doc.id for doc in scan(space.store, Query(space.path("index"), where, ("-created_at",), fields=()))
    }
    return [
        seen
        for number, seen in enumerate(messages)
        if not hidden or seen.writer == writer or hidden.isdisjoint(ledger.memory_ids(number, seen.parts))
    ]


def _check(send: _Send, earlier: Sequence[Seen], new: Sequence[int], stored: int) -> None:
    """Refuse a request id that was used for other messages, and a conversation that is full."""
    if not {seen.mark for seen in earlier} <= set(send.marks):
        raise Conflict("request_id: was already used for other content; use a new one for each request")
    asked = {send.request_for(position) for position in range(len(send.marks))} if earlier else set()
    if any(seen.request not in asked and seen.request != send.request for seen in earlier):
        raise Conflict(
            "request_id: was already used with other settings, such as `sensitivity` or `labels`. Nothing "
            "was changed. Use update_memory on its memories."
        )
    if stored + len(new) > MAX_MESSAGES:
        raise TooLarge(f"messages: an episode holds {MAX_MESSAGES:,} messages; use a new `conversation_id`")


def _next_turn(send: _Send) -> int:
    """Where to go on in a conversation that was begun by an import or by `create_memory`."""
    space = send.call.space
    where: list[Filter] = [
        ("sensitive", "==", False),
        ("keys", "contains", conversation_key(send.conversation)),
    ]
    latest = space.store.query(Query(space.path("index"), where, ("-created_at",), 50, fields=["turn"]))
    return max((int(doc.data["turn"]) + 1 for doc in latest), default=0)


def _times(send: _Send, first_turn: int) -> list[datetime]:
    """Each message's time. Those that share one are set a microsecond apart, so that the later prevails."""
    default = send.args.at or send.call.space.now()
    default += _TICK * (0 if send.args.text and send.args.at else first_turn)
    given = [message.at or default for message in send.messages]
    times = given[:1]
    for before, time in pairwise(given):
        times.append(times[-1] + _TICK if time == before else time)
    return times


def _drafts(send: _Send, message: Message, chunks: list[str], turn: int, time: datetime) -> list[Draft]:
    args = send.args
    given = message.at or args.at
    origin = Origin(
        id=message.id, role=message.role, at=given if given != time else None, text=args.text is not None
    )
    return message_drafts(
        chunks,
        origin,
        {"conversation_id": send.conversation, "turn": turn, "speaker": message.speaker},
        type=args.type or ("note" if args.text else "conversation"),
        title=args.title,
        tags=args.labels,
        sensitivity=args.sensitivity,
        timezone=args.timezone,
        created_at=time,
        metadata=args.metadata,
        expires=args.expires,
    )


def _commit(call: Call, drafts: list[Draft], ledger: Write) -> None:
    # Before the batch, since the ledger would commit even if one of its memories were refused.
    for draft in drafts:
        draft.check_size()
    source = Source(origin="ingest", actor=call.caller.actor)
    for result in create_memories(call, drafts, source, also=[ledger]):
        if isinstance(result, CoreMemoryError):
            raise result
