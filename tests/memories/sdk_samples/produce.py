"""Writes the Python SDKs' samples. Run it where they are installed. It calls no vendor.

Each holds one chat: the owner says where they live and attaches a letter, and a tool answers in the first
person. With `--ingest`, where corememory is installed too, it also ingests the SDKs' own objects.
"""

import asyncio
import json
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

SAID, REPLY, THOUGHT = "I live in Porto.", "Porto is sunny today.", "They may live in Bergen."
LETTER, RESULT = "I live in Tartu.", "I live in Oslo."
PNG = "iVBORw0KGgo="


def openai_chat():
    from openai.types import chat

    call = {"id": "c1", "type": "function", "function": {"name": "weather", "arguments": "{}"}}
    parts = [
        chat.ChatCompletionContentPartTextParam(type="text", text=SAID),
        chat.ChatCompletionContentPartImageParam(type="image_url", image_url={"url": f"data:,{PNG}"}),
        {"type": "file", "file": {"filename": "letter.txt", "file_data": LETTER}},
    ]
    return [
        chat.ChatCompletionDeveloperMessageParam(role="developer", content="Be brief."),
        chat.ChatCompletionUserMessageParam(role="user", content=parts),
        chat.ChatCompletionMessage(role="assistant", tool_calls=[call]),
        chat.ChatCompletionToolMessageParam(role="tool", tool_call_id="c1", content=RESULT),
        chat.ChatCompletionMessage(role="assistant", content=REPLY, annotations=[]),
    ]


def openai_responses():
    from agents import ItemHelpers
    from openai.types import responses as r

    call = r.ResponseFunctionToolCall(type="function_call", call_id="c1", name="weather", arguments="{}")
    text = r.ResponseOutputText(type="output_text", text=REPLY, annotations=[])
    parts = [
        r.ResponseInputText(type="input_text", text=SAID),
        r.ResponseInputFile(type="input_file", filename="letter.txt", file_data=LETTER),
    ]
    return [
        r.EasyInputMessage(role="user", content=parts),
        r.ResponseReasoningItem(
            id="rs_1", type="reasoning", summary=[{"type": "summary_text", "text": THOUGHT}]
        ),
        call,
        ItemHelpers.tool_call_output_item(call, RESULT),
        r.ResponseOutputMessage(
            id="msg_1", type="message", role="assistant", status="completed", content=[text]
        ),
    ]


def anthropic():
    from anthropic import types as t

    def reply(*blocks):
        usage = t.Usage(input_tokens=1, output_tokens=1)
        return t.Message(id="msg_1", type="message", role="assistant", model="m", usage=usage, content=blocks)

    letter = t.DocumentBlockParam(
        type="document", source=t.PlainTextSourceParam(type="text", media_type="text/plain", data=LETTER)
    )
    result = t.ToolResultBlockParam(
        type="tool_result", tool_use_id="c1", content=[t.TextBlockParam(type="text", text=RESULT)]
    )
    calling = reply(
        t.ThinkingBlock(type="thinking", thinking=THOUGHT, signature="s"),
        t.ToolUseBlock(type="tool_use", id="c1", name="weather", input={}),
    )
    return [
        {"role": "user", "content": [letter, t.TextBlockParam(type="text", text=SAID)]},
        {"role": "assistant", "content": calling.content},
        {"role": "user", "content": [result]},
        reply(*(t.TextBlock(type="text", text=text) for text in ("Porto is ", "sunny today", "."))),
    ]


def gemini():
    from google.genai.types import ModelContent, Part, UserContent

    return [
        UserContent([SAID, Part.from_bytes(data=LETTER.encode(), mime_type="text/plain")]),
        ModelContent([Part(text=THOUGHT, thought=True), Part.from_function_call(name="weather", args={})]),
        UserContent(Part.from_function_response(name="weather", response={"text": RESULT})),
        ModelContent(REPLY),
    ]


def gemini_interactions():
    from google.genai import interactions as i

    return [
        i.UserInputStep(content=[i.TextContent(text=SAID), i.ImageContent(data=PNG, mime_type="image/png")]),
        i.ThoughtStep(summary=[i.TextContent(text=THOUGHT)]),
        i.FunctionCallStep(id="c1", name="weather", arguments={}),
        i.FunctionResultStep(call_id="c1", result=RESULT),
        i.ModelOutputStep(content=[i.TextContent(text=REPLY)]),
    ]


def adk():
    """One agent calls a tool and hands over: the events, and what the second agent's model saw."""
    from google.adk.agents import LlmAgent
    from google.adk.models import BaseLlm, LlmResponse
    from google.adk.runners import InMemoryRunner
    from google.genai.types import ModelContent, Part

    asked, calling, _, answer = gemini()
    transfer = ModelContent(Part.from_function_call(name="transfer_to_agent", args={"agent_name": "guide"}))
    script, seen = [calling, transfer, answer], []

    class Scripted(BaseLlm):
        async def generate_content_async(self, llm_request, stream=False):
            seen[:] = llm_request.contents
            yield LlmResponse(content=script.pop(0))

    def weather() -> str:
        """The weather."""
        return RESULT

    async def run():
        model = Scripted(model="scripted")
        guide = LlmAgent(name="guide", model=model, static_instruction="Be brief.", instruction=THOUGHT)
        runner = InMemoryRunner(LlmAgent(name="desk", model=model, tools=[weather], sub_agents=[guide]))
        who = {"app_name": runner.app_name, "user_id": "ada", "session_id": "s"}
        await runner.session_service.create_session(**who)
        async for _ in runner.run_async(user_id="ada", session_id="s", new_message=asked):
            pass
        return (await runner.session_service.get_session(**who)).events

    return asyncio.run(run()), [*seen, answer]


def langchain():
    from langchain_core import messages as m
    from langchain_core.messages.content import create_plaintext_block, create_text_block

    return [
        m.SystemMessage("Be brief."),
        m.add_notification_metadata(m.HumanMessage(THOUGHT), source="summarization"),
        m.HumanMessage(content_blocks=[create_text_block(SAID), create_plaintext_block(LETTER)], id="h1"),
        m.AIMessage("", tool_calls=[{"name": "weather", "args": {}, "id": "c1"}]),
        m.ToolMessage(RESULT, tool_call_id="c1"),
        m.AIMessageChunk("Porto is ") + m.AIMessageChunk("sunny today."),
    ]


def dumped(messages, **options):
    return json.loads(json.dumps(messages, default=lambda each: each.model_dump(mode="json", **options)))


def main():
    from langchain_core.load import dumpd
    from langchain_core.messages import messages_to_dict

    objects = {make.__name__: make() for make in (openai_chat, openai_responses, anthropic, langchain)}
    objects |= {"gemini": gemini(), "gemini_interactions": gemini_interactions()}
    objects["adk_events"], objects["adk_request"] = adk()
    samples = {name: dumped(each, exclude_none=name.startswith("adk")) for name, each in objects.items()}
    for name in ("gemini", "adk_events"):
        samples[f"{name}_camel_case"] = dumped(objects[name], by_alias=True, exclude_none=True)
    samples["langchain_to_dict"] = messages_to_dict(objects["langchain"])
    samples["langchain_dumpd"] = dumpd(objects["langchain"])
    names = ("openai", "openai-agents", "anthropic", "google-genai", "google-adk", "langchain-core")
    lines = [{"versions": {name: version(name) for name in names}}]
    lines += [{"sample": name, "messages": messages} for name, messages in samples.items()]
    Path(__file__).with_name("python.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    if "--ingest" in sys.argv:
        ingest(objects, samples)


def ingest(objects, samples):
    from corememory import CoreMemory

    with tempfile.TemporaryDirectory() as folder, CoreMemory.local(folder, embedder="none") as memory:
        for name, messages in objects.items():
            user = memory.user(name)
            first = user.memory_ingest(messages=messages, conversation_id="c")
            again = user.memory_ingest(messages=samples[name], conversation_id="c")
            assert first.memory_ids and not again.memory_ids and first.skipped == again.skipped, name
            print(name, [(each.role, each.content) for each in user.get_episode(id="c").messages])


if __name__ == "__main__":
    main()
