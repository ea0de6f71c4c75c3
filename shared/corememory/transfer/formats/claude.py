"""Claude's `conversations.json` and `memories.json`."""

from collections.abc import Iterator
from typing import Any

from corememory.transfer.formats.chat import (
    LEFT_BEHIND,
    NOT_SPOKEN,
    Turn,
    branch_to,
    checked_id,
    conversation,
)
from corememory.transfer.formats.dates import read_time
from corememory.transfer.formats.items import Item, Record, Skipped, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.importing.options import ImportOptions

_MEMORIES = {"conversations_memory", "project_memories", "memory_files"}


def recognises(value: dict[str, Any]) -> bool:
    return "chat_messages" in value or bool(_MEMORIES & value.keys())


def read(values: Values, options: ImportOptions) -> Iterator[Item]:
    for place, value in values:
        yield from one_record(place, value, _read, options)


def _read(place: str, chat: dict[str, Any], options: ImportOptions) -> Iterator[Item]:
    if _MEMORIES & chat.keys():
        yield from _memories(place, chat)
        return
    messages = {str(m.get("uuid") or number): m for number, m in enumerate(chat["chat_messages"] or ())}
    parents = {id: message.get("parent_message_uuid") for id, message in messages.items()}
    ids = list(messages)
    if len(ids) > 1 and all(parents.values()) and any(parent in parents for parent in parents.values()):
        ids = branch_to(chat.get("current_leaf_message_uuid") or ids[-1], parents) or ids
    yield Skipped(LEFT_BEHIND, len(messages) - len(ids))
    blocks = (block for id in ids for block in messages[id].get("content") or () if isinstance(block, dict))
    yield Skipped(NOT_SPOKEN, sum(block.get("type") != "text" for block in blocks))
    turns = [turn for id in ids for turn in _turns(checked_id(id), messages[id], options)]
    started = read_time(chat.get("created_at"), options)
    yield from conversation(place, "Claude", str(chat["uuid"]), chat.get("name"), started, turns)


def _turns(id: str, message: dict[str, Any], options: ImportOptions) -> Iterator[Turn]:
    at = read_time(message.get("created_at"), options)
    blocks = [block for block in message.get("content") or () if isinstance(block, dict)]
    said = "\n\n".join(block["text"] for block in blocks if block.get("type") == "text" and block.get("text"))
    role = message.get("sender")
    yield Turn(id, "user" if role == "human" else "assistant", said or message.get("text") or "", at)
    for number, attached in enumerate(message.get("attachments") or ()):
        name = attached.get("file_name") or None
        yield Turn(f"{id}/{number}", "other", attached.get("extracted_content") or "", at, name)


def _memories(place: str, memories: dict[str, Any]) -> Iterator[Item]:
    """Claude wrote these, so they are not the owner's words."""
    texts = {
        "conversations": memories.get("conversations_memory"),
        **(memories.get("project_memories") or {}),
    }
    for number, file in enumerate(memories.get("memory_files") or ()):
        texts[f"file/{file.get('path') or number}"] = file.get("content")
    for name, text in texts.items():
        if isinstance(text, str) and text.strip():
            context = {"role": "assistant", "speaker": "Claude"}
            fields = {"content": text, "title": "Claude's memory", "type": "memory", "context": context}
            yield Record(place, ("Claude", "memory", name), fields)
