"""Asking the model during one run of a job, and finding the one input of a batch that it cannot handle."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from corememory.base.logs import log
from corememory.edits.owner_edits import infers, read_owner_edits
from corememory.extraction.model.proposing import Piece
from corememory.memories.memory import Memory
from corememory.ports.model import Model, ModelError, Prompt
from corememory.search.indexing import spans
from corememory.storage.user_store import UserStore
from corememory.upkeep.jobs.signals import Wait
from corememory.upkeep.rebuild.budget import Usage, edit_usage, spend

T = TypeVar("T")
R = TypeVar("R")
BATCH_ITEMS = 30
BATCH_CHARACTERS = 12_000
PIECE_CHARACTERS = 4_000
SHIFT = timedelta(minutes=5)
_DUE_TO_INPUT = ("blocked", "cut_off", "empty", "malformed")
_HARMLESS = Memory.model_validate(
    {"id": "probe", "content": "I planted tulips.", "version": 1}
    | dict.fromkeys(("created_at", "updated_at"), "2024-10-05")
)
PROBE = Piece(_HARMLESS, _HARMLESS.content)
"""An input that any working model can handle."""


class InferenceOff(Exception):
    """The owner has turned inference off, perhaps while the job ran."""


@dataclass
class Asker:
    space: UserStore
    model: Model
    started: datetime

    def ask(self, prompt: Prompt) -> str:
        if not infers(read_owner_edits(self.space)):
            raise InferenceOff
        return spend(self.space, self.model, prompt)

    def pause_if_late(self) -> None:
        """Call this only after work was saved, so that every shift makes progress."""
        if self.space.now() - self.started > SHIFT:
            raise Wait(self.space.now(), "its next shift")

    def count_set_aside(self, error: ModelError) -> None:
        def add(usage: Usage) -> None:
            usage.set_aside += 1

        log("input set aside", logging.WARNING, cause=error.cause)
        edit_usage(self.space, add)


def isolating(
    items: Sequence[T], attempt: Callable[[Sequence[T]], R], probe: Callable[[], object]
) -> Iterator[tuple[Sequence[T], R | ModelError]]:
    """Attempt a batch, and halve it while it fails. An error stands for one item that failed twice.

    After a failure `probe` must pass, or else the model is at fault, and that error is raised.
    """

    def tried() -> R | ModelError:
        try:
            return attempt(items)
        except ModelError as error:
            if error.cause not in _DUE_TO_INPUT:
                raise
            probe()
            return error

    result = tried()
    if isinstance(result, ModelError) and len(items) > 1:
        yield from isolating(items[: len(items) // 2], attempt, probe)
        yield from isolating(items[len(items) // 2 :], attempt, probe)
    else:
        yield items, tried() if isinstance(result, ModelError) else result


def batches(items: Iterable[T], size: Callable[[T], int], most: int = BATCH_ITEMS) -> Iterator[list[T]]:
    """In order, within both limits. An item that is over the limit by itself has a batch of its own."""
    batch: list[T] = []
    characters = 0
    for item in items:
        if batch and (len(batch) == most or characters + size(item) > BATCH_CHARACTERS):
            yield batch
            batch, characters = [], 0
        batch.append(item)
        characters += size(item)
    if batch:
        yield batch


def pieces(memory: Memory) -> list[Piece]:
    return [
        Piece(memory, memory.content[start:end]) for start, end in spans(memory.content, PIECE_CHARACTERS)
    ]


def refused_ids(space: UserStore, ids: Sequence[str]) -> set[str]:
    """The memories that were set aside. In another prompt they would fail it too."""
    readings = space.store.get_many(space.paths("readings", ids), ["refused"])
    return {doc.id for doc in readings if doc and doc.data.get("refused")}
