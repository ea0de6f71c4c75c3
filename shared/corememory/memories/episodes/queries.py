"""Putting an episode together again from its memories."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import Field

from corememory.access.caller import Call
from corememory.base.errors import InvalidInput, NotFound
from corememory.base.shapes import Input, Name, Shape
from corememory.base.times import Time
from corememory.memories.episodes.chunks import MessageRole, origin_of
from corememory.memories.episodes.ledger import Ledger, ledger_id
from corememory.memories.filter_keys import conversation_key
from corememory.memories.memory import Memory
from corememory.memories.queries import each_memory, entries_with
from corememory.ports.store import scan
from corememory.storage.paging import Cursor, decode_cursor, encode_cursor

MAX_PAGE_CHARACTERS = 3_000_000


class EpisodeQuery(Input):
    id: Name = Field(description="An `episode_id`, which is the `conversation_id`.")
    cursor: Cursor | None = None


class StoredMessage(Shape):
    id: str | None
    role: MessageRole
    speaker: str | None
    at: Time
    content: str
    memory_ids: list[str]


class Turn(Shape):
    """One memory of an episode, as its index entry has it."""

    memory_id: str
    sensitive: bool
    turn: int
    created_at: Time
    role: str
    claims: list[str] = []
    unread: bool = False
    folded: bool = True


@dataclass(frozen=True)
class Original:
    """A page of an episode. Only a very long one has a second."""

    turns: list[Turn]
    """Of the whole episode."""
    first: Memory
    messages: list[StoredMessage]
    next_cursor: str | None

    @property
    def text(self) -> str | None:
        """The email or document, if the episode is one."""
        whole = len(self.messages) == 1 and self.next_cursor is None and origin_of(self.first).text
        return self.messages[0].content if whole else None


def read_episode(call: Call, args: EpisodeQuery) -> Original:
    turns = _turns(call, args.id)
    ids = [turn.memory_id for turn in turns]
    page: list[list[Memory]] = []
    size, next_cursor = 0, None
    for chunks in _messages(call, ids[_start(args, ids) :]):
        if size >= MAX_PAGE_CHARACTERS:
            next_cursor = encode_cursor(conversation_key(args.id), [chunks[0].id])
            break
        page.append(chunks)
        size += sum(len(chunk.content) for chunk in chunks)
    if not page:
        raise NotFound("No episode has this id. It is the `episode_id` that memory_ingest returned.")
    return Original(turns, page[0][0], [_message(chunks) for chunks in page], next_cursor)


def _turns(call: Call, conversation_id: str) -> list[Turn]:
    """In order. Each sensitivity counts its own turns, so the two are woven together by time."""
    fields = ["memory_id", "sensitive", "turn", "claims", "role", "unread"]
    docs = scan(call.space.store, entries_with(call, conversation_key(conversation_id), fields))
    turns = [Turn.model_validate(doc.data) for doc in docs]
    turns += _unfolded(call, conversation_id, {turn.memory_id for turn in turns})
    turns.sort(key=lambda turn: (turn.turn, turn.created_at, turn.memory_id))
    tiers = [[turn for turn in turns if turn.sensitive == tier] for tier in (False, True)]
    return list(heapq.merge(*tiers, key=lambda turn: (turn.created_at, turn.turn)))


def _unfolded(call: Call, conversation_id: str, indexed: set[str]) -> Iterator[Turn]:
    """The ingested memories that the index lacks, so that a large ingest reads whole while it is folded."""
    space = call.space
    paths = space.paths("episodes", (ledger_id(conversation_id, tier) for tier in call.caller.tiers))
    ledgers = [Ledger.model_validate(doc.data) for doc in space.store.get_many(paths) if doc]
    ids = [
        id
        for ledger in ledgers
        for number, seen in enumerate(ledger.messages())
        for id in ledger.memory_ids(number, seen.parts)
        if id not in indexed
    ]
    for memory in each_memory(call, ids):
        if memory.context and memory.context.conversation_id == conversation_id:
            yield Turn(
                memory_id=memory.id,
                sensitive=memory.sensitive,
                turn=memory.context.turn or 0,
                created_at=memory.created_at,
                role=memory.role,
                folded=False,
            )


def _start(args: EpisodeQuery, ids: list[str]) -> int:
    if args.cursor is None:
        return 0
    position = decode_cursor(conversation_key(args.id), args.cursor)
    if len(position) != 1 or position[0] not in ids:
        raise InvalidInput.at("cursor", "points at a message that is gone; leave it out to start again")
    return ids.index(position[0])


def _messages(call: Call, ids: Sequence[str]) -> Iterator[list[Memory]]:
    """The chunks of each message, or those of them that are left."""
    chunks: list[Memory] = []
    for memory in each_memory(call, ids):
        if chunks and not (origin_of(memory).part and _first_turn(memory) == _first_turn(chunks[0])):
            yield chunks
            chunks = []
        chunks.append(memory)
    if chunks:
        yield chunks


def _first_turn(chunk: Memory) -> tuple[int, Time]:
    turn = chunk.context.turn if chunk.context else None
    return (turn or 0) - origin_of(chunk).part, chunk.created_at


def _message(chunks: list[Memory]) -> StoredMessage:
    first, origin = chunks[0], origin_of(chunks[0])
    return StoredMessage(
        id=origin.id,
        role=origin.role or first.role,
        speaker=first.context.speaker if first.context else None,
        at=origin.at or first.created_at,
        content="".join(chunk.content for chunk in chunks),
        memory_ids=[chunk.id for chunk in chunks],
    )
