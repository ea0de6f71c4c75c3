"""The task functions and the schedule. All are private: IAM is their only guard.

A task function has the name of its queue, and a queue's name may hold no underscore.
"""

from typing import Any

from firebase_functions import scheduler_fn, tasks_fn
from firebase_functions.https_fn import CallableRequest, FunctionsErrorCode, HttpsError
from firebase_functions.options import RateLimits, RetryConfig

from corememory.base.logs import log_failure
from corememory.base.text import new_id
from corememory.functions.declaring import CONCURRENCY, model_secrets, options, setting
from corememory.functions.runtime import TryAgain, background, services

LONGEST_WAIT = 30
"""Seconds. Under the emulator, the queue adapter holds back a task that is due later than this."""


def _queue(*, timeout: int, concurrency: int, per_second: int, first_retry: int) -> dict[str, Any]:
    """Ten attempts outlast a short outage. After that the sweep finds the work."""
    return options(timeout=timeout, concurrency=concurrency) | {
        "retry_config": RetryConfig(
            max_attempts=10, min_backoff_seconds=first_retry, max_backoff_seconds=600, max_doublings=8
        ),
        "rate_limits": RateLimits(
            max_concurrent_dispatches=min(concurrency * int(setting("max_instances")), 5000),
            max_dispatches_per_second=per_second,
        ),
    }


@tasks_fn.on_task_dispatched(**_queue(timeout=300, concurrency=CONCURRENCY, per_second=500, first_retry=2))
def corememoryfold(request: CallableRequest[Any]) -> None:
    _run(request)


@tasks_fn.on_task_dispatched(
    **_queue(timeout=540, concurrency=4, per_second=10, first_retry=30), secrets=model_secrets()
)
def corememoryjob(request: CallableRequest[Any]) -> None:
    _run(request)


@tasks_fn.on_task_dispatched(**_queue(timeout=540, concurrency=4, per_second=50, first_retry=10))
def corememoryupkeep(request: CallableRequest[Any]) -> None:
    _run(request)


@scheduler_fn.on_schedule(schedule="*/15 * * * *", retry_count=0, **options(timeout=540, concurrency=1))
def corememory_sweep(event: scheduler_fn.ScheduledEvent) -> None:
    from corememory.api.tasks import run_sweep

    with background("sweep", new_id(), retry_on=Exception):
        run_sweep(services())


def _run(request: CallableRequest[Any]) -> None:
    from corememory.api.tasks import run_task
    from corememory.ports.queue import Task

    try:
        task = Task.model_validate(request.data)
    except ValueError as error:
        log_failure("task unreadable", error)  # Any status but 2xx would have it sent again.
        return
    try:
        with background("task", task.name, retry_on=Exception):
            # Clocks differ, and the emulator ignores schedules. A fold that ran early would miss markers.
            if task.not_before:
                early = (task.not_before - services().clock()).total_seconds()
                services().sleep(min(max(early, 0), LONGEST_WAIT))
            run_task(services(), task)
    except TryAgain as error:
        # Not 503, which would slow the queue for every user.
        raise HttpsError(FunctionsErrorCode.INTERNAL, str(error)) from None
