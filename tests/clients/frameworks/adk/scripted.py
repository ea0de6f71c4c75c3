"""Plays the chats on standard input through ADK. test_adapters.py describes them."""

import asyncio
import json
import sys

from google.adk.agents import Agent
from google.adk.apps import App
from google.adk.models import BaseLlm, LlmResponse
from google.adk.runners import Runner
from google.adk.sessions import InMemorySessionService
from google.adk.tools import preload_memory
from google.genai import types

from corememory_client import AsyncClient
from corememory_client.frameworks.adk import CoreMemoryService, SaveTurns

prompts = []


class Scripted(BaseLlm):
    async def generate_content_async(self, llm_request, stream=False):
        contents = llm_request.contents
        texts = [part.text for content in contents for part in content.parts if part.text]
        prompts.append("\n".join([str(llm_request.config.system_instruction), *texts]))
        if "weather" in (contents[-1].parts[0].text or ""):
            parts = [types.Part.from_function_call(name="weather", args={})]
        else:
            parts = [types.Part(text="Let me think.", thought=True), types.Part(text="Noted.")]
        yield LlmResponse(content=types.Content(role="model", parts=parts))


model = Scripted(model="scripted")


def weather():
    """The weather."""
    return "Sunny"


async def play(url, key, user, conversation, says, variant):
    async with AsyncClient(url, key, retries=0) as memory:
        agent = Agent(name="helper", model=model, instruction="Be kind.", tools=[preload_memory, weather])
        app = App(name="chat", root_agent=agent, plugins=[SaveTurns()] if variant != "session" else [])
        service, sessions = CoreMemoryService(memory.user), InMemorySessionService()
        runner = Runner(app=app, session_service=sessions, memory_service=service)
        which = {"app_name": "chat", "user_id": user, "session_id": conversation}
        await sessions.create_session(**which)
        prompts.clear()
        replies = []
        for text in says:
            run = runner.run_async(user_id=user, session_id=conversation, new_message=types.UserContent(text))
            replies.append([event async for event in run][-1].content.parts[-1].text)
            if variant == "session":
                await service.add_session_to_memory(await sessions.get_session(**which))
        history = (await sessions.get_session(**which)).model_dump_json()
    return {"prompts": [*prompts], "replies": replies, "history": history}


if __name__ == "__main__":
    print(json.dumps([asyncio.run(play(**chat)) for chat in json.load(sys.stdin)]))
