"""The parts of a message as the model vendors' SDKs give them: which are someone's words, and which are not.

Only a part that is known to be plain text is kept. So a new kind of document or tool result, though it may
have a `text` and lie in the user's turn, is never taken for the owner's words.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from corememory.base.shapes import fault, is_blank

SkipReason = Literal[
    "empty", "image", "audio", "video", "file", "tool_call", "tool_result", "reasoning", "refusal", "partial",
    "added_by_framework", "unsupported",
]  # fmt: skip
_TEXT_TYPES = ("text", "input_text", "output_text")
_KINDS: dict[SkipReason, re.Pattern[str]] = {
    "reasoning": re.compile(r"reasoning|thinking|^thought$"),
    "file": re.compile(r"(^|input_)file(_?data)?$|document|text-plain|^search_result|^source|upload|^media$"),
    "tool_result": re.compile(r"(result|response|(call|search|program)_output)$"),
    "tool_call": re.compile(r"tool|call|^mcp_|^program$|^executable_?code"),
    "image": re.compile(r"image"),
    "audio": re.compile(r"audio"),
    "video": re.compile(r"video"),
    "refusal": re.compile(r"refusal"),
    "added_by_framework": re.compile(r"compaction"),
}
_ADK_HEADING = re.compile(
    r"For context:( below is a transcript of what another agent did.*)?"
    r"|(Artifact|Resource|The content of binary file) [^\n]{1,300} is:|Referenced inline data: \S+",
    re.DOTALL,
)
"""Google's ADK puts another agent's turn or a loaded document in a `user` turn, after one of these."""
_ADK_NOTE = re.compile(
    r"The following content is from your previous conversations with the user\.\n"
    r"|The text between <<<BEGIN_SYSTEM_INSTRUCTION>>>"
    r"|Handle the requests as specified in the System Instruction\.\Z"
    r"|Continue processing previous requests as instructed\. Exit"
    r'|Uploaded file: artifact_\S+ It is saved into artifacts|\[Uploaded Artifact: "'
)


@dataclass
class Words:
    """What a message's content holds."""

    steps: list[list[str]] = field(default_factory=lambda: [[]])
    """The AI SDK adds later steps to a message that it gave before, so each step stands alone."""
    skipped: list[SkipReason] = field(default_factory=list)

    def texts(self) -> list[str]:
        return [text for text in map(_joined, self.steps) if not is_blank(text)]


def fields_of(value: object) -> Mapping[str, Any] | None:
    """An SDK's object or its JSON, one level deep. None for anything else."""
    if isinstance(value, BaseModel):
        return dict(value)
    return value if isinstance(value, Mapping) else None


def kind_of(name: str) -> SkipReason | None:
    """What a type's or a key's name says that it holds."""
    name = name[:100].lower()
    if name.startswith("tool-") and not name.endswith(("-result", "-response")):
        return "tool_call"  # The AI SDK ends this type with the tool's own name.
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(name)), None)


def words_in(content: object, path: str) -> Words:
    """`content` is text, a list of parts or None, and `path` is its key."""
    if content is None or isinstance(content, str):
        return Words([[content or ""]])
    if not isinstance(content, Sequence) or isinstance(content, bytes):
        raise fault(path, "must be text, or a list of parts")
    words = Words()
    for number, given in enumerate(content):
        part = {"type": "text", "text": given} if isinstance(given, str) else fields_of(given)
        if part is None or not isinstance(part.get("type") or "", str):
            raise fault(f"{path}.{number}", "must be text, or a part such as `{type: text, text: ...}`")
        if part.get("type") == "step-start":
            words.steps.append([])
        elif reason := _why_not_text(part):
            words.skipped.append(reason)
        elif not isinstance(text := part.get("text"), str):
            raise fault(f"{path}.{number}.text", "must be text")
        elif not part.get("type") and number + 1 < len(content) and _ADK_HEADING.fullmatch(text):
            words.skipped.append("added_by_framework")
            break
        elif not part.get("type") and _ADK_NOTE.match(text):
            words.skipped.append("added_by_framework")
        else:
            words.steps[-1].append(text)
    return words


def _why_not_text(part: Mapping[str, Any]) -> SkipReason | None:
    kind = part.get("type")
    if part.get("thought"):
        return "reasoning"
    if kind in _TEXT_TYPES:
        return "partial" if part.get("state") == "streaming" else None
    if not kind:
        return _held_by_key(part) if part.get("text") is None else None
    found = kind_of(kind) or "unsupported"
    return _medium(part) if found == "file" else found


def _held_by_key(part: Mapping[str, Any]) -> SkipReason:
    """Gemini's parts have no type, and say what they are by the key that is set."""
    held = {str(key): value for key, value in part.items() if value is not None}
    for key, value in held.items():
        kind = "file" if key in ("inline_data", "inlineData") else kind_of(key)
        if kind:
            return _medium(fields_of(value) or {}) if kind == "file" else kind
    return "unsupported" if held else "empty"


def _medium(file: Mapping[str, Any]) -> SkipReason:
    media_type = file.get("mime_type") or file.get("mimeType") or file.get("mediaType")
    kinds: tuple[SkipReason, ...] = ("image", "audio", "video")
    return next((kind for kind in kinds if str(media_type).startswith(kind)), "file")


def _joined(texts: list[str]) -> str:
    """A line for each, unless a citation or a stream has cut a sentence in two."""
    pieces: list[str] = []
    for text in filter(None, texts):
        runs_on = not pieces or pieces[-1][-1].isspace() or text[0].isspace() or text[0] in ".,;:!?)"
        pieces.append(text if runs_on else f"\n{text}")
    return "".join(pieces)
