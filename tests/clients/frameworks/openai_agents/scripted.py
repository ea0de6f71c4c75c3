"""Plays the chats on standard input through the OpenAI Agents SDK. test_adapters.py describes them."""

import asyncio
import json
import sys

from agents import Agent, RunConfig, Runner, SQLiteSession, function_tool
from agents.testing import ScriptedModel, assistant_message, function_call

from corememory_client import Client
from corememory_client.frameworks.openai_agents import CoreMemoryHooks

model = ScriptedModel([[assistant_message("Noted.")]])


@function_tool
def weather():
    """The weather."""
    return "Sunny"


def script(says, tool):
    for number, text in enumerate(says):
        if "weather" in text:
            yield [function_call(tool, {}, call_id=f"call{number}")]
        yield [assistant_message("Noted.", item_id=f"reply{number}")]


async def play(url, key, user, conversation, says, variant):
    model = ScriptedModel([*script(says, "transfer_to_forecaster" if variant == "handoff" else "weather")])
    forecaster = Agent(name="forecaster", instructions="Be kind.", model=model)
    agent = Agent(name="helper", instructions="Be kind.", model=model, tools=[weather], handoffs=[forecaster])
    session, replies = SQLiteSession(conversation), []
    with Client(url, key, retries=0) as memory:
        for text in says:
            hooks = CoreMemoryHooks(memory.user(user), conversation)
            config = RunConfig(call_model_input_filter=hooks.recall, nest_handoff_history=True)
            options = {"session": session, "hooks": hooks, "run_config": config}
            if variant == "streamed":
                result = Runner.run_streamed(agent, text, **options)
                async for _ in result.stream_events():
                    pass
            else:
                result = await Runner.run(agent, text, **options)
            replies.append(result.final_output)
    prompts = [f"{call.system_instructions}\n{call.input}" for call in model.calls]
    return {"prompts": prompts, "replies": replies, "history": repr(await session.get_items())}


if __name__ == "__main__":
    print(json.dumps([asyncio.run(play(**chat)) for chat in json.load(sys.stdin)]))
