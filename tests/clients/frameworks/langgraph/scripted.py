"""Plays the chats on standard input through LangGraph. test_adapters.py describes them."""

import asyncio
import json
import sys

from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware
from langchain_core.language_models import BaseChatModel, FakeListChatModel
from langchain_core.messages import AIMessage, SystemMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

from corememory_client import Client
from corememory_client.frameworks.langchain import CoreMemoryMiddleware
from corememory_client.frameworks.langgraph import recall, save

prompts = []


class Scripted(BaseChatModel):
    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **_):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **_):
        assert not any(isinstance(message, SystemMessage) for message in messages[1:])
        prompts.append("\n".join(message.text for message in messages))
        if "weather" in messages[-1].text:
            reply = AIMessage("", tool_calls=[{"name": "weather", "args": {}, "id": f"call{len(prompts)}"}])
        else:
            reply = AIMessage([{"type": "reasoning", "reasoning": "Hm."}, {"type": "text", "text": "Noted."}])
        return ChatResult(generations=[ChatGeneration(message=reply)])


model = Scripted()


def weather():
    """The weather."""
    return "Sunny"


def own_graph(memory):
    chat = recall(memory.user) | model
    graph = StateGraph(MessagesState)
    graph.add_node(
        "reply", lambda state: {"messages": chat.invoke([("system", "Be kind."), *state["messages"]])}
    )
    graph.add_node("tools", ToolNode([weather]))
    graph.add_node("save", save(memory.user))
    graph.add_edge(START, "reply")
    graph.add_conditional_edges("reply", tools_condition, {"tools": "tools", "__end__": "save"})
    graph.add_edge("tools", "reply")
    return graph.compile(checkpointer=InMemorySaver())


def agent(memory, summarised):
    middleware = [CoreMemoryMiddleware(memory.user)]
    if summarised:
        summariser = FakeListChatModel(responses=["They spoke."])
        middleware += [SummarizationMiddleware(summariser, trigger=("messages", 4), keep=("messages", 3))]
    return create_agent(
        model, [weather], system_prompt="Be kind.", middleware=middleware, checkpointer=InMemorySaver()
    )


def play(url, key, user, conversation, says, variant):
    with Client(url, key, retries=0) as memory:
        graph = own_graph(memory) if variant == "graph" else agent(memory, variant == "summarised")
        config = {"configurable": {"user_id": user, "thread_id": conversation}}
        prompts.clear()
        replies = []
        for text in says:
            given = {"messages": [("user", text)]}
            state = (
                asyncio.run(graph.ainvoke(given, config))
                if variant == "async"
                else graph.invoke(given, config)
            )
            replies.append(state["messages"][-1].text)
    return {"prompts": [*prompts], "replies": replies, "history": repr(graph.get_state(config).values)}


if __name__ == "__main__":
    print(json.dumps([play(**chat) for chat in json.load(sys.stdin)]))
