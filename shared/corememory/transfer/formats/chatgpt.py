"""ChatGPT's `conversations.json`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from corememory.base.text import stable_hash
from corememory.transfer.formats.chat import LEFT_BEHIND, NOT_SPOKEN, Turn, branch_to, conversation
from corememory.transfer.formats.dates import read_time
from corememory.transfer.formats.items import Item, Record, Skipped, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.importing.options import ImportOptions

_INSTRUCTIONS = ("user_profile", "user_instructions", "about_user_message", "about_model_message")
_MARKER = re.compile("( ?)\ue200([^\ue200\ue201]*+)\ue201")
_LEFTOVER = re.compile(r"[\ue200-\ue206]| ?【\d[\d:]{0,20}†[^【】\n]{0,200}】")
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
    turns, branch = [], branch_to(leaf, parents)
    yield Skipped(LEFT_BEHIND, sum(bool(nodes[id].get("message")) for id in nodes.keys() - set(branch)))
    for id in branch:
        message = nodes[id].get("message") or {}
        for text in _instructions(message):
            if text not in told:
                told.add(text)
                fields = {"content": text, "title": "ChatGPT custom instructions"}
                yield Record(place, ("ChatGPT", "instructions", text), fields, seen_at=started)
        role = (message.get("author") or {}).get("role")
        hidden = (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
        if hidden or role in (None, "system"):
            continue
        content, recipient = message.get("content") or {}, message.get("recipient") or "all"
        turn = None
        if role == "assistant" and recipient.startswith("canmore."):
            turn = _canvas(id, content, time_of(id))
        elif role in ("user", "assistant") and recipient == "all":
            said = _text(content)
            turn = Turn(id, role, _without_markers(said) if role == "assistant" else said, time_of(id))
        if turn and turn.text.strip():
            turns.append(turn)
        elif any(content.get("parts") or ()) or content.get("text") or content.get("thoughts"):
            yield Skipped(NOT_SPOKEN)
    chat_id = (
        chat.get("conversation_id") or chat.get("id") or stable_hash(ascii([started, next(iter(nodes), "")]))
    )
    yield from conversation(place, "ChatGPT", str(chat_id), chat.get("title"), started, turns)


def _text(content: dict[str, Any]) -> str:
    if content.get("content_type", "text") not in ("text", "multimodal_text"):
        return ""
    parts = [part.get("text") if isinstance(part, dict) else part for part in content.get("parts") or ()]
    return "\n".join(part for part in parts if isinstance(part, str) and part.strip())


def _without_markers(text: str) -> str:
    """ChatGPT marks citations and names with characters that only its own page can show."""
    return _LEFTOVER.sub("", _MARKER.sub(_shown, text))


def _shown(marker: re.Match[str]) -> str:
    kind, *arguments = marker[2].split("\ue202")
    if arguments and kind in ("url", "link_title", "video", "navlist"):
        return marker[1] + arguments[0]
    if arguments and kind.endswith("entity"):
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            return marker[1] + str(json.loads(arguments[0])[1])
    return ""


def _canvas(id: str, content: dict[str, Any], at: datetime | None) -> Turn | None:
    """The text that a call writes into a canvas: a new document, or the new parts of one."""
    with suppress(ValueError, AttributeError, TypeError, RecursionError):
        call = json.loads(content.get("text") or _text(content), strict=False)
        written = [call.get("content"), *(update.get("replacement") for update in call.get("updates") or ())]
        return Turn(
            id, "assistant", _without_markers("\n\n".join(filter(None, written))), at, call.get("name")
        )
    return None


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
