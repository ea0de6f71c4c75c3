"""Requests in chat to forget something. Text never deletes anything, so each waits for the owner."""

from pydantic import Field

from corememory.access.caller import Call
from corememory.base.shapes import Shape
from corememory.base.text import excerpt
from corememory.base.times import Time
from corememory.extraction.claim import USER
from corememory.facts.queries import FactQuery, list_facts
from corememory.facts.timeline import Fact
from corememory.language.terms import terms
from corememory.memories.preview import Preview
from corememory.memories.queries import load_memories
from corememory.search.searching import search
from corememory.search.shapes import Search

MOST_REQUESTS = 10
MOST_MEMORIES = 30


class ForgetRequest(Shape):
    id: str
    asked_by: str = Field(description="`owner` for a request made in chat, or `client:NAME`.")
    fact_id: str | None = Field(None, description="For a request made in chat, the fact that records it.")
    topic: str | None = Field(None, description="For a request made in chat, what it is about.")
    asked_at: Time
    memories: list[Preview] = Field(
        description="Those that a client named, or those that seem to be meant and last the request itself."
    )


class ForgetRequests(Shape):
    requests: list[ForgetRequest]


def requests_in_chat(call: Call, id: str | None = None) -> list[ForgetRequest]:
    """The newest few, or the one of them with this id."""
    asked = list_facts(call, FactQuery(subject=USER, predicate="asks_to_forget", limit=MOST_REQUESTS))
    return [_request(call, fact) for fact in asked.facts if id in (None, fact.id)]


def _request(call: Call, fact: Fact) -> ForgetRequest:
    """A search finds the nearest memories, however far. One that is meant has half the topic's words."""
    own, topic = [cited.memory_id for cited in fact.evidence], set(terms(fact.object))
    found = search(call, Search(query=fact.object, limit=MOST_MEMORIES), lambda: None).results
    loaded = load_memories(call, [*(each.id for each in found if each.id not in own), *own])
    meant = [
        Preview(id=memory.id, excerpt=excerpt(memory.content))
        for memory in loaded
        if memory.id in own or 2 * len(topic.intersection(terms(memory.content))) >= len(topic)
    ]
    return ForgetRequest(
        id=fact.id,
        asked_by="owner",
        fact_id=fact.id,
        topic=fact.object,
        asked_at=fact.valid_from,
        memories=meant,
    )
