"""The record of a job."""

from typing import Literal

from corememory.base.shapes import Shape
from corememory.base.times import Time

JobStatus = Literal["pending", "running", "completed", "failed"]


class Job(Shape):
    id: str
    type: str
    """`rebuild`, `extract`, `summarise` or `erase`."""
    status: JobStatus = "pending"
    error: str | None = None
    """Why it failed, or why its last attempt did."""
    waiting_for: str | None = None
    """Why a pending job has not started, such as a spent budget."""
    attempts: int = 0
    created_at: Time
    finished_at: Time | None = None
