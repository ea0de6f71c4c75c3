"""Core Memory for a run of the OpenAI Agents SDK."""

import uuid
from collections.abc import Sequence
from typing import Any

from agents import Agent, AgentHookContext, RunContextWrapper, RunHooks
from agents.run import CallModelData, ModelInputData

from corememory_client.chat import AnyUser, ChatMemory, Said, focus_of, latest_turn


class CoreMemoryHooks(RunHooks[Any]):
    """As a run's `hooks` it saves the turn. Its `recall` is the run's `call_model_input_filter`."""

    def __init__(
        self, user: AnyUser, conversation_id: str, *, token_budget: int = 2000, timeout: float = 10
    ) -> None:
        self._memory = ChatMemory(lambda: user, token_budget, timeout)
        self._conversation_id = conversation_id

    async def recall(self, data: CallModelData[Any]) -> ModelInputData:
        """Adds the brief to the instructions, so that no session keeps it."""
        given = data.model_data
        brief = await self._memory.recall_async(focus_of(_chat(given.input)))
        return ModelInputData(given.input, "\n\n".join(filter(None, [given.instructions, brief])) or None)

    async def on_handoff(self, context: RunContextWrapper[Any], from_agent: Any, to_agent: Any) -> None:
        """A handoff may replace the user's words with a summary."""
        await self._memory.save_async(self._conversation_id, latest_turn(_chat(context.turn_input)))

    async def on_agent_end(self, context: AgentHookContext[Any], agent: Agent[Any], output: Any) -> None:
        chat = _chat(context.turn_input)
        turn = latest_turn(chat)
        # After such a summary, the reply's place in the chat is unknown.
        place = str(len(chat)) if turn else uuid.uuid4().hex
        reply = Said(role="assistant", content=output if isinstance(output, str) else "", id=place)
        await self._memory.save_async(self._conversation_id, [*turn, reply])


def _chat(items: Sequence[Any]) -> list[Said]:
    messages = [item for item in items if item.get("role") in ("user", "assistant")]
    return [
        Said(role=item["role"], content=_text(item.get("content")), id=str(place))
        for place, item in enumerate(messages)
    ]


def _text(content: Any) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(part["text"] for part in content or () if part.get("text"))
