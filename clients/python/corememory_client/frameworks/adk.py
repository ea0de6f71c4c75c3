"""Core Memory as a memory service of Google's Agent Development Kit."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from google.adk.agents.invocation_context import InvocationContext
from google.adk.events.event import Event
from google.adk.memory.base_memory_service import BaseMemoryService, SearchMemoryResponse
from google.adk.memory.memory_entry import MemoryEntry
from google.adk.plugins.base_plugin import BasePlugin
from google.adk.sessions.session import Session
from google.genai import types

from corememory_client.chat import AnyUser, ChatMemory

_WORDS: dict[str, Any] = {
    **dict.fromkeys(
        ["id", "author", "timestamp", "partial", "input_transcription", "output_transcription"], True
    ),
    "content": {"role": True, "parts": {"__all__": {"text", "thought"}}},
}
"""The server reads ADK's events itself. Their files, state and tool results need not travel."""


class CoreMemoryService(BaseMemoryService):
    """Give it to a `Runner`. `user` turns ADK's user id into a handle, as `Client().user` does.

    A search returns the brief as one entry, which ADK's `preload_memory` tool puts in the prompt.
    """

    def __init__(
        self, user: Callable[[str], AnyUser], *, token_budget: int = 2000, timeout: float = 10
    ) -> None:
        self._user, self._token_budget, self._timeout = user, token_budget, timeout

    def _memory_of(self, uid: str) -> ChatMemory:
        return ChatMemory(lambda: self._user(uid), self._token_budget, self._timeout)

    async def search_memory(self, *, app_name: str, user_id: str, query: str) -> SearchMemoryResponse:
        brief = await self._memory_of(user_id).recall_async(query)
        entry = MemoryEntry(content=types.Content(parts=[types.Part(text=brief)]))
        return SearchMemoryResponse(memories=[entry] if brief else [])

    async def add_session_to_memory(self, session: Session) -> None:
        await self.add_events_to_memory(
            app_name=session.app_name, user_id=session.user_id, events=session.events, session_id=session.id
        )

    async def add_events_to_memory(
        self,
        *,
        app_name: str,
        user_id: str,
        events: Sequence[Event],
        session_id: str | None = None,
        custom_metadata: Mapping[str, object] | None = None,
    ) -> None:
        said = [event.model_dump(mode="json", include=_WORDS) for event in events]
        await self._memory_of(user_id).save_async(session_id, said)


class SaveTurns(BasePlugin):
    """Hands each finished turn to the runner's memory service, which ADK does not do by itself."""

    def __init__(self) -> None:
        super().__init__(name="corememory_save_turns")

    async def after_run_callback(self, *, invocation_context: InvocationContext) -> None:
        service, session = invocation_context.memory_service, invocation_context.session
        if service is None:
            raise ValueError(
                "SaveTurns needs a memory service: Runner(memory_service=CoreMemoryService(...))"
            )
        turn = [event for event in session.events if event.invocation_id == invocation_context.invocation_id]
        await service.add_events_to_memory(
            app_name=session.app_name, user_id=session.user_id, events=turn, session_id=session.id
        )
