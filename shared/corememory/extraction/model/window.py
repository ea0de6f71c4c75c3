"""Keeping a call within the model's context window, which holds the prompt and the reply together."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from corememory.ports.model import ModelError, Prompt

T = TypeVar("T")
R = TypeVar("R")
AMPLE = 32_768
"""The tokens for which the full sizes of batches are meant."""


@dataclass(frozen=True)
class Window:
    tokens: int
    """0 if it is taken to be ample."""

    @property
    def for_reply(self) -> int:
        return (self.tokens or AMPLE) * 3 // 8

    @property
    def for_prompt(self) -> int:
        return (self.tokens or AMPLE) - self.for_reply

    def scaled(self, full_size: int) -> int:
        """How many items or characters to send, where an ample window takes `full_size`."""
        return max(1, full_size * min(self.tokens or AMPLE, AMPLE) // AMPLE)

    def fitted(self, prompt: Prompt) -> Prompt:
        """With a reply that fits. Raises `ModelError` for a long prompt, which Ollama would silently cut."""
        # Our English takes a token for four bytes. Users' text, in JSON, takes more.
        tokens = len(prompt.instructions.encode()) // 4 + len(prompt.data.encode()) // 3
        if self.tokens and tokens > self.for_prompt:
            detail = f"about {tokens:,} tokens and a reply do not fit COREMEMORY_MODEL_CONTEXT."
            raise ModelError("too_long", detail)
        return replace(prompt, max_tokens=min(prompt.max_tokens, self.for_reply))


def in_halves(items: Sequence[T], call: Callable[[Sequence[T]], R]) -> Iterator[R]:
    """The result of one call, or of several in order if its prompt is too long. Raises `ModelError`."""
    try:
        yield call(items)
    except ModelError as error:
        if error.cause != "too_long" or len(items) < 2:
            raise
        yield from in_halves(items[: len(items) // 2], call)
        yield from in_halves(items[len(items) // 2 :], call)
