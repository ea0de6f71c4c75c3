"""The Model port: one request for JSON, and its reply."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

Cause = Literal[
    "rate_limited",
    "timeout",
    "unreachable",
    "refused",
    "blocked",
    "cut_off",
    "empty",
    "malformed",
    "too_long",
]
DUE_TO_INPUT: tuple[Cause, ...] = ("blocked", "cut_off", "empty", "malformed", "too_long")
"""The server works, and another prompt might fare better."""


@dataclass(frozen=True)
class Prompt:
    """`instructions` are ours and go in the system role. `data` is JSON that holds users' text."""

    instructions: str
    data: str
    schema: dict[str, Any]
    max_tokens: int = 8192


@dataclass(frozen=True)
class Reply:
    text: str
    input_tokens: int
    output_tokens: int


class ModelError(Exception):
    """The model gave no usable reply. `detail` holds codes and advice, never the prompt or the reply."""

    def __init__(self, cause: Cause, detail: str, input_tokens: int = 0, output_tokens: int = 0) -> None:
        super().__init__(f"{cause}: {detail}")
        self.cause = cause
        self.input_tokens = input_tokens
        self.output_tokens = output_tokens


class Model(Protocol):
    @property
    def name(self) -> str:
        """As in the setting, such as `vertex:gemini-3.8-flash`."""

    def generate(self, prompt: Prompt) -> Reply:
        """Make one attempt. Raises `ModelError` unless the reply is whole and not empty."""
