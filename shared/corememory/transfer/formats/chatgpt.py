"""ChatGPT's `conversations.json`."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from corememory.base.text import stable_hash
from corememory.transfer.formats.chat import Turn, branch_to, conversation
from corememory.transfer.formats.dates import read_time
from corememory.transfer.formats.items import Item, Record, Skipped, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.importing.options import ImportOptions

_INSTRUCTIONS = ("user_profile", "user_instructions", "about_user_message", "about_model_message")
_NEVER = datetime.min.replace(tzinfo=UTC)


def recognises(value: dict[str, Any]) -> bool:
    return isinstance(value.get("mapping"), dict)


def read(values: Values, options: ImportOptions) -> Iterator[Item]:
    told: set[str] = set()
    for place, value in values:
        yield from one_record(place, value, _read, options, told)


def _read(place: str, chat: dict[str, Any], options: ImportOptions, told: set[str]) -> Iterator[Item]:
    if chat.get("is_do_not_remember") is True:
        yield Skipped("a conversation marked as not to be remembered")
        return
    nodes = chat["mapping"]
    parents = {id: node.get("parent") for id, node in nodes.items()}
    started = read_time(chat.get("create_time"), options)

    def time_of(id: str) -> datetime | None:
        return read_time((nodes[id].get("message") or {}).get("create_time"), options)

    leaf = chat.get("current_node")
    if leaf not in nodes:
        inner = set(parents.values())
        leaves = [id for id in nodes if id not in inner] or list(nodes)
        leaf = max(reversed(leaves), key=lambda id: time_of(id) or _NEVER, default=None)
    turns = []
    for id in branch_to(leaf, parents):
        message = nodes[id].get("message") or {}
        for text in _instructions(message):
            if text not in told:
                told.add(text)
                fields = {"content": text, "title": "ChatGPT custom instructions"}
                yield Record(place, ("ChatGPT", "instructions", text), fields, seen_at=started)
        role = (message.get("author") or {}).get("role")
        hidden = (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
        if role in ("user", "assistant") and not hidden and (message.get("recipient") or "all") == "all":
            turns.append(Turn(id, role, _text(message.get("content") or {}), time_of(id)))
    chat_id = (
        chat.get("conversation_id") or chat.get("id") or stable_hash(ascii([started, next(iter(nodes), "")]))
    )
    yield from conversation(place, "ChatGPT", str(chat_id), chat.get("title"), started, turns)


def _text(content: dict[str, Any]) -> str:
    if content.get("content_type", "text") not in ("text", "multimodal_text"):
        return ""
    parts = [part.get("text") if isinstance(part, dict) else part for part in content.get("parts") or ()]
    return "\n".join(part for part in parts if isinstance(part, str) and part.strip())


def _instructions(message: dict[str, Any]) -> list[str]:
    """What the owner typed as custom instructions, which ChatGPT repeats in every conversation."""
    older = (message.get("metadata") or {}).get("user_context_message_data")
    texts = [(older or message.get("content") or {}).get(name) for name in _INSTRUCTIONS]
    typed = [_between_fences(text) for text in texts if isinstance(text, str)]
    return [text for text in typed if text]


def _between_fences(text: str) -> str:
    # Newer exports wrap the owner's words in a preamble of ChatGPT's own.
    if text.startswith("The user provided") and text.count("```") >= 2:
        text = text.partition("```")[2].rpartition("```")[0]
    return text.strip()
