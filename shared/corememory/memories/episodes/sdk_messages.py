"""Reading a message as OpenAI, Anthropic, Gemini, ADK, LangChain or the Vercel AI SDK gives it.

Each comes as JSON or as the SDK's own object, and is recognised by its keys. No SDK is imported.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from itertools import islice
from typing import Any

from pydantic import ValidationError

from corememory.base.shapes import MAX_NAME, fault, is_blank
from corememory.base.text import stable_hash, whole_characters
from corememory.memories.episodes.chunks import MessageRole
from corememory.memories.episodes.message import Message
from corememory.memories.episodes.sdk_parts import SkipReason, Words, fields_of, kind_of, words_in

Fields = Mapping[str, Any]
ROLES: dict[str, MessageRole] = {
    "user": "user", "assistant": "assistant", "other": "other", "system": "system", "tool": "tool",
    "human": "user", "ai": "assistant", "model": "assistant", "developer": "system", "function": "tool",
}  # fmt: skip
_ROLE_BY_TYPE: dict[str, MessageRole] = ROLES | {"user_input": "user", "model_output": "assistant"}
_OWN_KEYS = frozenset(Message.model_fields)
_CONTENT_KEYS = ("parts", "content", "content_blocks")
_BESIDE_CONTENT: dict[str, SkipReason] = {
    "tool_calls": "tool_call", "invalid_tool_calls": "tool_call", "function_call": "tool_call",
    "toolInvocations": "tool_call", "refusal": "refusal", "audio": "audio", "reasoning": "reasoning",
    "reasoning_content": "reasoning", "experimental_attachments": "file",
}  # fmt: skip
_SDK_KEYS = frozenset({
    *_BESIDE_CONTENT, "type", "parts", "name", "tool_call_id", "annotations", "parsed", "phase", "status",
    "providerOptions", "createdAt", "cache_control", "clear_at", "output_config", "additional_kwargs",
})  # fmt: skip
_RESPONSES = {"choices": "choices[0].message", "output": "output", "candidates": "candidates[0].content"}


@dataclass(frozen=True)
class Read:
    """What one of the messages that were sent came to."""

    kept: Sequence[Message] = ()
    skipped: Sequence[SkipReason] = ()


def read_message(sent: object) -> Read:
    """For a validator: what it raises names the field at fault."""
    if isinstance(sent, tuple | list) and len(sent) == 2 and isinstance(sent[0], str):
        sent = {"role": sent[0], "content": sent[1]}
    fields = fields_of(sent)
    if fields is None:
        raise fault("", "must be a message, such as `{role: user, content: ...}`")
    if fields.keys() <= _OWN_KEYS:
        with suppress(ValidationError):
            return Read([Message.model_validate(fields)])
    fields = _unwrapped(fields)
    if "author" in fields and "role" not in fields and _is_adk_event(fields):
        return _of_adk_event(fields)
    if fields.get("type") not in (None, "message"):
        return _of_typed(fields)
    return _of_role(fields)


def _unwrapped(fields: Fields) -> Fields:
    """The message inside one of LangChain's stored forms."""
    path, inner = fields.get("id"), fields_of(fields.get("kwargs"))
    if fields.get("type") == "constructor" and inner is not None and isinstance(path, list) and path:
        return {**inner, "type": str(path[-1])}
    inner = fields_of(fields.get("data"))
    return {**inner, "type": fields["type"]} if inner and fields.keys() == {"type", "data"} else fields


def _is_adk_event(fields: Fields) -> bool:
    return fields_of(fields.get("content")) is not None or not fields.keys().isdisjoint(
        ("invocation_id", "invocationId", "actions")
    )


def _of_adk_event(event: Fields) -> Read:
    """Its author says who speaks, since the `user` role of its content also carries what tools return."""
    if event.get("partial"):
        return Read(skipped=["partial"])
    by_user, content = event["author"] == "user", fields_of(event.get("content")) or {}
    if event.get("content") and not content:
        raise fault("content", "must be `{role, parts}` in an event")
    words = words_in(content.get("parts"), "content.parts")
    if not by_user and content.get("role") == "user" and words.texts():
        words = Words(skipped=[*words.skipped, "added_by_framework"])
    side = "input" if by_user else "output"
    heard = fields_of(event.get(f"{side}_transcription") or event.get(f"{side}Transcription"))
    if heard and not words.texts():
        words.steps = words_in(heard.get("text"), f"{side}_transcription.text").steps
    role: MessageRole = "user" if by_user and content.get("role") != "model" else "assistant"
    speaker = None if by_user else _label(event["author"])
    at = _of_seconds(event.get("timestamp"))
    return _read(words, role=role, id=_label(event.get("id")), speaker=speaker, at=at)


def _of_typed(fields: Fields) -> Read:
    """One of LangChain's messages, or an item or step of OpenAI's Responses or Gemini's Interactions."""
    kind = fields["type"]
    if not isinstance(kind, str):
        raise fault("type", "must be text")
    short = kind.removesuffix("Chunk").removesuffix("Message").lower()
    if short in ("chat", "generic"):
        named = str(fields.get("role"))
        speaker = {} if named in ROLES else {"speaker": _label(named)}
        return _of_content({**fields, **speaker}, ROLES.get(named, "other"))
    if short in _ROLE_BY_TYPE:
        return _of_content(fields, _ROLE_BY_TYPE[short])
    reason = kind_of(kind)
    if reason is None and any(fields.get(key) for key in ("content", "text", "parts", "data", "kwargs")):
        raise fault("type", "is not a known type of message. Send `{role, content}`")
    return Read(skipped=[reason or "unsupported"])


def _of_role(fields: Fields) -> Read:
    """A message with a role: ours, OpenAI's, Anthropic's, Gemini's or the AI SDK's."""
    for key, inside in _RESPONSES.items():
        if key in fields and "role" not in fields:
            raise fault("", f"is a whole response. Send the messages in its `{inside}`")
    is_ours = fields.keys().isdisjoint(_SDK_KEYS) and not isinstance(fields.get("content"), list | tuple)
    _refuse_misspelt(fields, strictly=is_ours)
    role = fields.get("role")
    if role is None and ((is_ours and "role" not in fields) or fields.keys() - {"role"} == {"parts"}):
        role = "user"
    if not isinstance(role, str) or role not in ROLES:
        raise fault("role", f"must be one of {', '.join(ROLES)}")
    if is_ours and "content" not in fields:
        raise fault("content", "is missing")
    if is_ours:
        return _read(words_in(fields["content"], "content"), **{**fields, "role": ROLES[role]})
    # The id of Anthropic's reply is gone when the same turn comes again, as part of the history.
    return _of_content({**fields, "id": None} if "stop_reason" in fields else fields, ROLES[role])


def _refuse_misspelt(fields: Fields, *, strictly: bool) -> None:
    """SDKs gain keys with each release, so beside theirs only a near miss of one of ours is refused."""
    lacking = [key for key in ("role", "content", "speaker") if key not in fields]
    for key in islice((str(key) for key in fields if key not in _OWN_KEYS and key not in _SDK_KEYS), 100):
        meant = get_close_matches(key[:100].lower(), lacking, 1, 0.75)
        if meant or strictly:
            raise fault(
                whole_characters(key),
                "is not a known field" + (f". Is it `{meant[0]}`?" if meant else ""),
            )


def _of_content(fields: Fields, role: MessageRole) -> Read:
    if role == "tool" or fields.get("tool_call_id"):
        return Read(skipped=["tool_result"])
    if role in ("user", "other") and fields.keys().isdisjoint(_CONTENT_KEYS):
        raise fault("content", "is missing")
    extra = fields_of(fields.get("additional_kwargs")) or {}
    if role == "user" and extra.get("lc_source"):  # LangChain's mark on a summary or notice of its own.
        return Read(skipped=["added_by_framework"])
    key = next((key for key in _CONTENT_KEYS if fields.get(key)), "content")
    words = words_in(fields.get(key), key)
    words.skipped += [reason for key, reason in _BESIDE_CONTENT.items() if fields.get(key) or extra.get(key)]
    return _read(
        words,
        role=role,
        id=_label(fields.get("id")),
        speaker=fields.get("speaker") or _label(fields.get("name")),
        at=fields.get("at") or fields.get("createdAt"),
    )


def _read(words: Words, **own: Any) -> Read:
    kept = [Message.model_validate(own | {"content": text}) for text in words.texts()]
    skipped = [reason for reason in dict.fromkeys(words.skipped) if reason != "empty"]
    return Read(kept, skipped if kept or skipped else ["empty"])


def _label(value: object) -> str | None:
    """An SDK's id or name, which may be blank, a number or very long."""
    text = str(value) if isinstance(value, str | int) else ""
    if len(text) > MAX_NAME:
        return stable_hash(whole_characters(text))
    return None if is_blank(text) else text


def _of_seconds(timestamp: object) -> object:
    if not isinstance(timestamp, int | float):
        return timestamp
    try:
        # ADK for TypeScript counts milliseconds.
        return datetime.fromtimestamp(timestamp / 1000 if timestamp > 1e11 else timestamp, UTC)
    except (ValueError, OverflowError, OSError):
        raise fault("timestamp", "must be the seconds since 1970") from None
