"""What the adapters share: recalling before a turn and saving after it, without ever failing the chat."""

import asyncio
import inspect
import logging
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypedDict

from corememory_client.errors import TimedOut, UnexpectedReply, Unreachable

log = logging.getLogger("corememory_client")


class AnyUser(Protocol):
    """What `.user(uid)` returns: of `Client`, of `AsyncClient` or of the embedded library."""

    def call(self, operation: str, arguments: Mapping[str, Any] | None = None) -> Any: ...


class Said(TypedDict):
    """One message of a chat. Its content may be empty, as that of an image or a tool call is."""

    role: Literal["user", "assistant"]
    content: str
    id: str
    """The server stores a message with the same id and content only once in a conversation."""


def latest_turn(chat: Sequence[Said]) -> list[Said]:
    """The user's latest messages, and the replies to them."""
    by_user = [said["role"] == "user" for said in chat]
    starts = [
        place for place, is_users in enumerate(by_user) if is_users and not (place and by_user[place - 1])
    ]
    return list(chat[starts[-1] :]) if starts else []


def focus_of(chat: Sequence[Said]) -> str:
    return "\n".join(said["content"] for said in latest_turn(chat) if said["role"] == "user")


@dataclass(frozen=True)
class ChatMemory:
    """One user's memory, for a chat. A failure, or no answer within `timeout` seconds, is only logged."""

    user: Callable[[], AnyUser]
    token_budget: int
    timeout: float

    def recall(self, focus: str) -> str:
        """The brief, or nothing."""
        return _text(self._call("context_brief", self._asking(focus)))

    async def recall_async(self, focus: str) -> str:
        return _text(await self._call_async("context_brief", self._asking(focus)))

    def save(self, conversation_id: str | None, messages: Sequence[object]) -> None:
        """`messages` are `Said`, or in any other shape that `memory_ingest` takes."""
        self._call("memory_ingest", {"conversation_id": conversation_id, "messages": list(messages)})

    async def save_async(self, conversation_id: str | None, messages: Sequence[object]) -> None:
        await self._call_async(
            "memory_ingest", {"conversation_id": conversation_id, "messages": list(messages)}
        )

    def _asking(self, focus: str) -> dict[str, Any]:
        return {"focus": focus.strip() or None, "token_budget": self.token_budget}

    def _call(self, operation: str, arguments: Mapping[str, Any]) -> Any:
        try:
            with self._started(operation, arguments) as outcome:
                result = outcome.result(self.timeout)
        except Exception as error:
            return self._report(operation, error)
        if inspect.iscoroutine(result):
            raise TypeError("An AsyncClient cannot serve a synchronous run. Use Client, which serves both.")
        return result

    async def _call_async(self, operation: str, arguments: Mapping[str, Any]) -> Any:
        try:
            async with asyncio.timeout(self.timeout):
                with self._started(operation, arguments) as outcome:
                    result = await asyncio.wrap_future(outcome)
                    return await result if inspect.iscoroutine(result) else result
        except Exception as error:
            return self._report(operation, error)

    @contextmanager
    def _started(self, operation: str, arguments: Mapping[str, Any]) -> Iterator[Future[Any]]:
        """In a thread of its own, since a pool's would hold up the program's exit while a server hangs."""
        outcome: Future[Any] = Future()
        outcome.set_running_or_notify_cancel()

        def work() -> None:
            try:
                outcome.set_result(self.user().call(operation, arguments))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=work, name="corememory", daemon=True).start()
        try:
            yield outcome
        finally:
            outcome.add_done_callback(_close_unawaited)

    def _report(self, operation: str, error: Exception) -> None:
        """The server's own message is left out, since it may repeat what the user said."""
        if isinstance(error, TimeoutError):
            reason = f"no answer within {self.timeout:g} s"
        elif isinstance(error, Unreachable | TimedOut | UnexpectedReply):
            reason = error.message
        else:
            paths = [violation.path for violation in getattr(error, "violations", ())]
            reason = " ".join([str(getattr(error, "code", type(error).__name__)), *paths])
        log.warning("Core Memory's %s failed, and the chat goes on without it: %s", operation, reason)


def _close_unawaited(outcome: Future[Any]) -> None:
    """An `AsyncClient` gives a coroutine, which nobody awaits if it comes late or to a synchronous run."""
    if not outcome.exception() and inspect.iscoroutine(result := outcome.result()):
        result.close()


def _text(brief: Any) -> str:
    return "" if brief is None else str(brief.text)
