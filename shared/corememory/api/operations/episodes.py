"""Operations on episodes."""

from pydantic import Field

from corememory.access.caller import READ, WRITE, Call
from corememory.api.table import operation
from corememory.base.shapes import Shape
from corememory.base.text import tag_name
from corememory.edits.owner_edits import read_owner_edits
from corememory.facts.episode_facts import NoFacts, because, episode_facts, why_no_facts
from corememory.facts.timeline import Fact
from corememory.memories.episodes.appending import ingest
from corememory.memories.episodes.input import Ingest, Skipped
from corememory.memories.episodes.queries import EpisodeQuery, StoredMessage, read_episode
from corememory.memories.episodes.summaries import read_summary
from corememory.memories.filter_keys import conversation_key
from corememory.memories.memory import MemoryType
from corememory.search.labels import suggest_labels

_LABELLED_CHUNKS = 20


class Ingested(Shape):
    episode_id: str
    memory_ids: list[str] = Field(description="The memories that this request made, in order.")
    suggested_labels: list[str] = Field(description="Existing labels that fit. They were not applied.")
    no_facts: NoFacts | None = Field(description="Why the new messages gave no fact, if they gave none.")
    skipped: list[Skipped] = Field(
        description="What was left out of `messages`, such as images and tool calls."
    )


class Episode(Shape):
    id: str
    type: MemoryType
    title: str | None
    text: str | None = Field(description="The original, if the episode is one `text`.")
    messages: list[StoredMessage] = Field(description="The original, otherwise.")
    memory_ids: list[str]
    summary: str | None = Field(description="Written by the model, if there is one.")
    facts: list[Fact]
    no_facts: NoFacts | None
    next_cursor: str | None


@operation("Ingest a conversation or document", "write", WRITE, tool="plain", counted="memory_ids")
def memory_ingest(call: Call, args: Ingest) -> Ingested:
    """Remember a conversation (`messages`), or an email or document (`text`), of up to 2 MB. Send a growing
    conversation again under the same `conversation_id`: only its new messages are added.
    """
    appended = ingest(call, args)
    owner_edits = read_owner_edits(call.space)
    text = "\n".join(draft.content for draft in appended.drafts[:_LABELLED_CHUNKS])
    labels = suggest_labels(call, text, args.sensitivity == "sensitive") if text else []
    given = set(map(tag_name, args.labels))
    return Ingested(
        episode_id=appended.episode_id,
        memory_ids=appended.memory_ids,
        suggested_labels=[label for label in labels if tag_name(label) not in given],
        no_facts=why_no_facts(call, owner_edits, appended.drafts) if args.sent() else because("no_text"),
        skipped=args.skipped(),
    )


@operation("Get an episode", "read", READ, fresh=True, counted="facts")
def get_episode(call: Call, args: EpisodeQuery) -> Episode:
    """Get a conversation, email or document as it was ingested, with its summary and its facts."""
    original = read_episode(call, args)
    summary = read_summary(call, conversation_key(args.id))
    facts, no_facts = episode_facts(call, original.turns)
    return Episode(
        id=args.id,
        type=original.first.type,
        title=original.first.title,
        text=original.text,
        messages=[] if original.text else original.messages,
        memory_ids=[id for message in original.messages for id in message.memory_ids],
        summary=summary.text if summary else None,
        facts=facts,
        no_facts=no_facts,
        next_cursor=original.next_cursor,
    )
