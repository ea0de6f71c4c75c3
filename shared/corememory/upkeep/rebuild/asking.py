"""Asking the model during one run of a job, and finding the one input of a batch that it cannot handle."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from corememory.app.definition import AppDefinition
from corememory.base.logs import log
from corememory.base.settings import Judge
from corememory.edits.owner_edits import infers, read_owner_edits
from corememory.extraction.model.showing import Piece
from corememory.extraction.model.window import Window
from corememory.memories.memory import Memory
from corememory.ports.model import DUE_TO_INPUT, Model, ModelError, Prompt
from corememory.storage.app_copy import app_of
from corememory.storage.user_store import UserStore
from corememory.upkeep.jobs.signals import Wait
from corememory.upkeep.rebuild.budget import Usage, edit_usage, spend

T = TypeVar("T")
R = TypeVar("R")
SHIFT = timedelta(minutes=5)
_HARMLESS = Memory.model_validate(
    {"id": "probe", "content": "I love tulips.", "version": 1}
    | dict.fromkeys(("created_at", "updated_at"), "2024-10-05")
)
PROBE = Piece(_HARMLESS, _HARMLESS.content)
"""An input that any working model can handle. The rules find a claim in it, so it tries the judge too."""


class InferenceOff(Exception):
    """The owner has turned inference off, perhaps while the job ran."""


@dataclass
class Asker:
    space: UserStore
    model: Model
    started: datetime

    @property
    def judge(self) -> Judge:
        return self.space.services.settings.judge

    @property
    def app(self) -> AppDefinition:
        return app_of(self.space.services)

    @property
    def window(self) -> Window:
        return Window(self.space.services.settings.model_context)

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
    items: Sequence[T],
    attempt: Callable[[Sequence[T]], R],
    probe: Callable[[], object],
    alone: Callable[[Sequence[T]], R] | None = None,
) -> Iterator[tuple[Sequence[T], R | ModelError]]:
    """Attempt a batch, and halve it while it fails. An error stands for one item that failed twice.

    After a failure `probe` must pass, or else the model is at fault, and that error is raised. `alone` is an
    item's second attempt, without whatever is shown beside it, since the fault may lie there.
    """

    def tried(way: Callable[[Sequence[T]], R]) -> R | ModelError:
        try:
            return way(items)
        except ModelError as error:
            if error.cause not in DUE_TO_INPUT:
                raise
            probe()
            return error

    result = tried(attempt)
    if isinstance(result, ModelError) and len(items) > 1:
        yield from isolating(items[: len(items) // 2], attempt, probe, alone)
        yield from isolating(items[len(items) // 2 :], attempt, probe, alone)
    else:
        yield items, tried(alone or attempt) if isinstance(result, ModelError) else result


def refused_ids(space: UserStore, ids: Sequence[str]) -> set[str]:
    """The memories that were set aside. In another prompt they would fail it too."""
    readings = space.store.get_many(space.paths("readings", ids), ["refused"])
    return {doc.id for doc in readings if doc and doc.data.get("refused")}
