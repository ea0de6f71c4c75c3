"""The steps for LangGraph, as middleware for the graph that LangChain's `create_agent` builds."""

from collections.abc import Awaitable, Callable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain_core.messages import BaseMessage, SystemMessage
from langgraph.runtime import Runtime

from corememory_client.chat import AnyUser
from corememory_client.frameworks.langgraph import recall, save


class CoreMemoryMiddleware(AgentMiddleware[AgentState[Any], Any]):
    """Takes `user_id` and `thread_id` from the run's `configurable`.

    `user` turns that user id into a handle, as `Client().user` does.
    """

    def __init__(
        self, user: Callable[[str], AnyUser], *, token_budget: int = 2000, timeout: float = 10
    ) -> None:
        self._recall = recall(user, token_budget=token_budget, timeout=timeout)
        self._save = save(user, timeout=timeout)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        return handler(_with_prompt(request, self._recall.invoke(_prompt(request))))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        return await handler(_with_prompt(request, await self._recall.ainvoke(_prompt(request))))

    def after_agent(self, state: AgentState[Any], runtime: Runtime[Any]) -> None:
        self._save.invoke(state)

    async def aafter_agent(self, state: AgentState[Any], runtime: Runtime[Any]) -> None:
        await self._save.ainvoke(state)


def _prompt(request: ModelRequest[Any]) -> list[BaseMessage]:
    return [*([request.system_message] if request.system_message else []), *request.messages]


def _with_prompt(request: ModelRequest[Any], prompt: list[Any]) -> ModelRequest[Any]:
    if prompt and isinstance(prompt[0], SystemMessage):
        return request.override(system_message=prompt[0], messages=prompt[1:])
    return request
