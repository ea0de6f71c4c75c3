"""Two steps for a LangGraph graph. They take `user_id` and `thread_id` from the run's `configurable`.

`user` turns that user id into a handle, as `Client().user` does.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, convert_to_messages
from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda

from corememory_client.chat import AnyUser, ChatMemory, Said, focus_of, latest_turn


def recall(
    user: Callable[[str], AnyUser], *, token_budget: int = 2000, timeout: float = 10
) -> Runnable[Sequence[Any], list[BaseMessage]]:
    """Adds the brief to the system message on the way to a model: `recall(memory.user) | model`.

    The graph's state never holds the brief.
    """

    def run(messages: Sequence[Any], config: RunnableConfig) -> list[BaseMessage]:
        memory = _memory(user, config, token_budget, timeout)
        return _with_brief(messages, memory.recall(focus_of(_chat(messages))))

    async def run_async(messages: Sequence[Any], config: RunnableConfig) -> list[BaseMessage]:
        memory = _memory(user, config, token_budget, timeout)
        return _with_brief(messages, await memory.recall_async(focus_of(_chat(messages))))

    return RunnableLambda(run, run_async, name="corememory_recall")


def save(user: Callable[[str], AnyUser], *, timeout: float = 10) -> Runnable[Any, None]:
    """A node that saves the latest turn in the state's `messages`, and changes nothing."""

    def run(state: Any, config: RunnableConfig) -> None:
        _memory(user, config, 0, timeout).save(_setting(config, "thread_id"), _turn(state))

    async def run_async(state: Any, config: RunnableConfig) -> None:
        await _memory(user, config, 0, timeout).save_async(_setting(config, "thread_id"), _turn(state))

    return RunnableLambda(run, run_async, name="corememory_save")


def _setting(config: RunnableConfig, name: str) -> str | None:
    value = config.get("configurable", {}).get(name)
    return None if value is None else str(value)


def _memory(
    user: Callable[[str], AnyUser], config: RunnableConfig, budget: int, timeout: float
) -> ChatMemory:
    if not (uid := _setting(config, "user_id")):
        raise ValueError('Core Memory needs to know the user: run with {"configurable": {"user_id": ...}}')
    return ChatMemory(lambda: user(uid), budget, timeout)


def _turn(state: Any) -> list[Said]:
    return latest_turn(_chat(state["messages"] if isinstance(state, Mapping) else state.messages))


def _chat(messages: Sequence[Any]) -> list[Said]:
    chat = []
    for place, each in enumerate(convert_to_messages(messages)):
        if isinstance(each, AIMessage):
            chat.append(Said(role="assistant", content=str(each.text), id=each.id or str(place)))
        # LangChain passes off its own summaries and notices as the user's, with this mark.
        elif isinstance(each, HumanMessage) and not each.additional_kwargs.get("lc_source"):
            chat.append(Said(role="user", content=str(each.text), id=each.id or str(place)))
    return chat


def _with_brief(given: Sequence[Any], brief: str) -> list[BaseMessage]:
    """Some models take only one system message."""
    messages = convert_to_messages(given)
    if not brief:
        return messages
    if not messages or not isinstance(system := messages[0], SystemMessage):
        return [SystemMessage(brief), *messages]
    old = system.content
    new = f"{old}\n\n{brief}" if isinstance(old, str) else [*old, {"type": "text", "text": brief}]
    return [system.model_copy(update={"content": new}), *messages[1:]]
