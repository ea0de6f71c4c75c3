"""`sdk_samples/` holds one chat as each SDK gave it, and the scripts that made them."""

import json
from pathlib import Path

import pytest
from google.genai import types as genai
from jsonschema import validate

from corememory.api.mcp.tools import describe
from corememory.base.errors import InvalidInput
from corememory.memories.episodes.input import Ingest
from tests.support.graph import objects

SAMPLES = {
    line["sample"]: line["messages"]
    for path in (Path(__file__).parent / "sdk_samples").glob("*.jsonl")
    for line in map(json.loads, path.read_text().splitlines()[1:])
}
_GEMINI = "0 file, 1 reasoning, 1 tool_call, 2 tool_result"
_LANGCHAIN = "1 added_by_framework, 2 file, 3 tool_call, 4 tool_result"
SKIPPED = {
    "openai_chat": "1 image, 1 file, 2 tool_call, 3 tool_result",
    "openai_responses": "0 file, 1 reasoning, 2 tool_call, 3 tool_result",
    "gemini_interactions": "0 image, 1 reasoning, 2 tool_call, 3 tool_result",
    "vercel_ui": "0 file, 1 reasoning, 1 tool_call",
    "adk_request": "0 added_by_framework, 1 file, "
    + ", ".join(f"{index} added_by_framework" for index in range(2, 6)),
    **dict.fromkeys(["anthropic", "gemini", "gemini_camel_case", "vercel_model"], _GEMINI),
    **dict.fromkeys(["adk_events", "adk_events_camel_case"], f"{_GEMINI}, 3 tool_call, 4 tool_result"),
    **dict.fromkeys(["langchain", "langchain_to_dict", "langchain_dumpd"], _LANGCHAIN),
    **dict.fromkeys(["langchain_js", "langchain_js_stored"], "1 file, 2 tool_call, 3 tool_result"),
}


def read(*messages):
    args = Ingest.parse({"messages": list(messages)})
    return [(each.role, each.content) for each in args.sent()], [each.reason for each in args.skipped()]


def turns(user):
    return [(each.role, each.content) for each in user.get_episode(id="c").messages if each.role != "system"]


@pytest.mark.parametrize("name", SKIPPED)
def test_each_sdks_chat_keeps_the_words_and_reports_the_rest(sqlite_world, name):
    arguments = {"messages": SAMPLES[name], "conversation_id": "c"}
    validate(arguments, describe("memory_ingest").input_schema)
    skipped = sqlite_world.post("memory_ingest", arguments).json["skipped"]
    assert ", ".join(f"{each['index']} {each['reason']}" for each in skipped) == SKIPPED[name]
    ada = sqlite_world.user()
    assert turns(ada) == [("user", "I live in Porto."), ("assistant", "Porto is sunny today.")]
    assert objects(ada, predicate="lives_in", include_superseded=True) == ["Porto"]
    assert not [city for city in ("Oslo", "Tartu", "Bergen") if city in str(sqlite_world.documents())]


def test_each_sdks_growing_chat_adds_only_what_is_new(world):
    assert SAMPLES.keys() == SKIPPED.keys()
    for name, messages in SAMPLES.items():
        user = world.user(name)
        for length in (*range(len(messages) + 1), len(messages)):
            last = user.memory_ingest(messages=messages[:length], conversation_id="c")
        assert (len(turns(user)), last.memory_ids) == (2, []), name


def test_the_library_takes_an_sdks_own_objects_as_it_takes_their_json(sqlite_world):
    ada, sample = sqlite_world.user(), SAMPLES["gemini_camel_case"]
    contents = [genai.Content.model_validate_json(json.dumps(each)) for each in sample]
    mixed = [{"role": content.role, "parts": content.parts} for content in contents]
    replies = [ada.memory_ingest(messages=each, conversation_id="c") for each in (contents, mixed, sample)]
    assert [len(reply.memory_ids) for reply in replies] == [2, 0, 0]
    assert replies[0].skipped == replies[1].skipped == replies[2].skipped


def test_a_reply_that_comes_again_in_another_form_or_with_more_steps_is_stored_once(sqlite_world):
    ada, (*history, reply) = sqlite_world.user(), SAMPLES["anthropic"]
    ada.memory_ingest(messages=[*history, reply], conversation_id="c")
    again = [*history, {"role": "assistant", "content": reply["content"]}]
    assert ada.memory_ingest(messages=again, conversation_id="c").memory_ids == []
    bo, parts = sqlite_world.user("bo"), []
    for text, state in (("One moment.", "done"), ("It is", "streaming"), ("It is sunny.", "done")):
        parts[2:] = [{"type": "step-start"}, {"type": "text", "text": text, "state": state}]
        bo.memory_ingest(messages=[{"id": "a", "role": "assistant", "parts": parts}], conversation_id="c")
    assert turns(bo) == [("assistant", "One moment."), ("assistant", "It is sunny.")]


def test_a_batch_with_nothing_to_keep_is_no_error_and_stores_nothing(world):
    reply = world.user().memory_ingest(messages=[{"content": " "}, {"role": "assistant", "content": None}])
    assert [(each.index, each.reason) for each in reply.skipped] == [(0, "empty"), (1, "empty")]
    assert (reply.memory_ids, reply.no_facts.reason) == ([], "no_text")
    assert world.documents(only=["memories", "episodes"]) == {}


@pytest.mark.parametrize(
    ("message", "kept", "skipped"),
    [
        (("human", "Hi"), [("user", "Hi")], []),
        ({"parts": [{"text": "Hi"}, {"text": "Bye"}]}, [("user", "Hi\nBye")], []),
        ({"type": "chat", "role": "critic", "content": "Hi"}, [("other", "Hi")], []),
        ({"role": "user", "parts": [{"text": "For context: I row."}]}, [("user", "For context: I row.")], []),
        (
            {"role": "user", "parts": [{"text": "Artifact a.txt is:"}, {"text": "I row."}]},
            [],
            ["added_by_framework"],
        ),
        ({"role": "user", "content": [{"type": "tomorrows_part", "text": "I row."}]}, [], ["unsupported"]),
        ({"role": "user", "content": [{"type": "search_result", "content": "I row."}]}, [], ["file"]),
        (
            {"role": "user", "content": [{"type": "tool_result", "content": "x"}, "Hi"]},
            [("user", "Hi")],
            ["tool_result"],
        ),
        ({"role": "assistant", "content": None, "refusal": "No.", "a_new_key": 1}, [], ["refusal"]),
        (
            {"author": "desk", "content": {"role": "user", "parts": [{"text": "I row."}]}},
            [],
            ["added_by_framework"],
        ),
        ({"author": "desk", "partial": True, "content": {"parts": [{"text": "It"}]}}, [], ["partial"]),
        ({"author": "user", "actions": {}, "input_transcription": {"text": "Hi"}}, [("user", "Hi")], []),
        ({"type": "item_reference", "id": "msg_1"}, [], ["unsupported"]),
    ],
)
def test_only_what_someone_said_is_kept(message, kept, skipped):
    assert read(message) == (kept, skipped)


@pytest.mark.parametrize(
    ("message", "path"),
    [
        ("Hi", ""),
        ({"choices": []}, ""),
        ({"contnet": "Hi"}, ".contnet"),
        ({"content": "Hi", "timestamp": 1}, ".timestamp"),
        ({"content": "Hi", "\ud800": 1}, ".?"),
        ({"rol": "assistant", "content": [{"type": "text", "text": "Hi"}]}, ".rol"),
        ({"role": "other", "name": "Bo", "speeker": "Bo", "content": "Hi"}, ".speeker"),
        ({"content": [{"type": "text", "text": "Hi"}]}, ".role"),
        ({"author": "bot", "parts": [{"text": "Hi"}]}, ".role"),
        ({"role": "robot", "content": "Hi"}, ".role"),
        ({"role": "user"}, ".content"),
        ({"type": "human", "message": "Hi"}, ".content"),
        ({"role": "user", "content": 7}, ".content"),
        ({"role": "user", "content": [7]}, ".content.0"),
        ({"role": "user", "content": [{"type": "text", "txt": "Hi"}]}, ".content.0.text"),
        ({"role": "user", "content": ["\ud800"]}, ".content"),
        ({"type": "humn", "content": "Hi"}, ".type"),
        ({"content": "Hi", "at": "soon"}, ".at"),
    ],
)
def test_a_message_that_cannot_be_read_is_named_and_nothing_is_stored(sqlite_world, message, path):
    with pytest.raises(InvalidInput) as refused:
        sqlite_world.user().memory_ingest(messages=[{"content": "Fine"}, message])
    assert [violation.path for violation in refused.value.violations] == [f"messages.1{path}"]
    assert sqlite_world.documents(only=["memories", "episodes"]) == {}


def test_plain_messages_keep_the_marks_that_are_already_stored():
    messages = [
        {"content": "Hi"},
        {"role": "tool", "content": " {} ", "id": "t"},
        {"role": "other", "content": "Hi", "speaker": "Bo", "at": "2024-05-01T10:00:00+02:00"},
        {"role": "system", "content": "Be brief."},
    ]
    assert Ingest.parse({"messages": messages}).marks() == [
        "ube8bd3691b9aa0c7",
        "n5b6c419f6d832c59",
        "n23871ad2ccbe4719",
        "nb5903d22728b52ba",
    ]
