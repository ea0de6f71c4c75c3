"""The deployed Queue: named Cloud Tasks, which call private functions with an OIDC token."""

import json
import os
import threading
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

from corememory.base.errors import Unavailable
from corememory.base.times import utc_now
from corememory.ports.queue import Task, TaskKind

if TYPE_CHECKING:
    from google.cloud import tasks_v2

QUEUES: dict[TaskKind, str] = {
    "fold": "corememoryfold",
    "job": "corememoryjob",
    "probe": "corememoryjob",
    "sweep": "corememoryupkeep",
    "erase": "corememoryupkeep",
    "mirror": "corememoryupkeep",
}
"""Each queue has the name of its function, and a queue's name may hold no underscore."""
LONGEST_WINDOW = timedelta(seconds=30)
"""A function waits this long at most for a task that came early."""
TIMEOUT = 10
DISPATCH_DEADLINE = timedelta(minutes=30)
"""The longest allowed, so that a function's own time-out comes first and no task runs beside its retry."""
LONGEST_DELAY = timedelta(days=29)
_ADVICE = {
    "NotFound": "Deploy the functions, and check COREMEMORY_REGION.",
    "PermissionDenied": "The caller needs roles/cloudtasks.enqueuer, and to act as the service account.",
    "DefaultCredentialsError": "Outside Google Cloud, run `gcloud auth application-default login`.",
}


class CloudTasksQueue:
    """Follows `CLOUD_TASKS_EMULATOR_HOST`. With no `service_account`, tasks are signed as the caller."""

    def __init__(
        self,
        project: str,
        region: str,
        service_account: str,
        client: "tasks_v2.CloudTasksClient | None" = None,
    ) -> None:
        self._project = project
        self._region = region
        self._service_account = service_account
        self._client = client
        self._emulator = os.environ.get("CLOUD_TASKS_EMULATOR_HOST", "") if client is None else ""
        self._lock = threading.Lock()
        self._held: set[str] = set()

    def enqueue(self, task: Task) -> None:
        from google.api_core.exceptions import AlreadyExists, GoogleAPIError
        from google.auth.exceptions import GoogleAuthError

        if self._emulator:
            self._emulate(task)
            return
        try:
            client = self._connect()
            message = self._message(task)
            function = f"https://{self._region}-{self._project}.cloudfunctions.net/{QUEUES[task.kind]}"
            message.http_request.url = function
            message.http_request.oidc_token = {  # type: ignore[assignment]
                "service_account_email": self._service_account,
                "audience": function,
            }
            with suppress(AlreadyExists):
                client.create_task(parent=self._queue(task), task=message, timeout=TIMEOUT)
        except (GoogleAPIError, GoogleAuthError) as error:
            cause = type(error).__name__
            advice = _ADVICE.get(cause, "Try again.")
            raise Unavailable(f"The queue {QUEUES[task.kind]} took no task ({cause}). {advice}") from None

    def _queue(self, task: Task) -> str:
        return f"projects/{self._project}/locations/{self._region}/queues/{QUEUES[task.kind]}"

    def _message(self, task: Task) -> "tasks_v2.Task":
        from google.cloud import tasks_v2

        return tasks_v2.Task(
            name=f"{self._queue(task)}/tasks/{task.name}",
            schedule_time=task.not_before and min(task.not_before, utc_now() + LONGEST_DELAY),
            dispatch_deadline=DISPATCH_DEADLINE,
            http_request=tasks_v2.HttpRequest(
                http_method=tasks_v2.HttpMethod.POST,
                headers={"Content-Type": "application/json"},
                body=json.dumps({"data": task.wire()}).encode(),
            ),
        )

    def _connect(self) -> "tasks_v2.CloudTasksClient":
        from google.cloud import tasks_v2

        with self._lock:
            self._service_account = self._service_account or _own_account()
            self._client = self._client or tasks_v2.CloudTasksClient()
            return self._client

    def _emulate(self, task: Task) -> None:
        """The emulator has no gRPC, and dispatches at once. A task for much later waits in this process."""
        delay = task.not_before - utc_now() if task.not_before else timedelta()
        if delay <= LONGEST_WINDOW:
            self._post(task)
            return
        with self._lock:
            if task.name not in self._held:
                self._held.add(task.name)
                timer = threading.Timer(delay.total_seconds(), self._release, [task])
                timer.daemon = True
                timer.start()

    def _release(self, task: Task) -> None:
        self._held.discard(task.name)
        with suppress(Unavailable):  # The emulator has stopped since.
            self._post(task)

    def _post(self, task: Task) -> None:
        import requests

        message = self._message(task)
        body = json.loads(type(message).to_json(message, use_integers_for_enums=False))
        body["httpRequest"]["url"] = ""  # The emulator fills in the function's local address.
        try:
            url = f"http://{self._emulator}/{self._queue(task)}/tasks"
            status = requests.post(url, json={"task": body}, timeout=TIMEOUT).status_code
        except requests.RequestException:
            raise Unavailable(f"No Cloud Tasks emulator answers at {self._emulator}.") from None
        if status not in (200, 409):
            raise Unavailable(f"The Cloud Tasks emulator answered {status} for {QUEUES[task.kind]}.")


def _own_account() -> str:
    import google.auth
    from google.auth.transport.requests import Request

    credentials, _ = google.auth.default()
    if getattr(credentials, "service_account_email", "") == "default":
        credentials.refresh(Request())  # type: ignore[no-untyped-call]
    account: str = getattr(credentials, "service_account_email", "")
    if "@" not in account:
        raise Unavailable("Tasks need an account to be signed by. Set COREMEMORY_SERVICE_ACCOUNT.")
    return account
