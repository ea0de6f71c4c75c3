"""The Queue port."""

from typing import Literal, Protocol

from corememory.base.shapes import Shape
from corememory.base.times import Time

TaskKind = Literal["fold", "job", "sweep", "erase", "mirror", "probe"]


class Task(Shape):
    """Work in one space. It holds ids only, and may be delivered late, twice or (on the emulator) early."""

    kind: TaskKind
    uid: str
    space: str = "default"
    name: str
    """A hash. Another task of this name is dropped while it is queued; on Cloud Tasks, also after."""
    ref: str = ""
    not_before: Time | None = None


class Queue(Protocol):
    def enqueue(self, task: Task) -> None:
        """Queue a task; a used name is no error. Raises `Unavailable`."""
