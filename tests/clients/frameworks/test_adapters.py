"""Each adapter, with its real framework, a scripted model and a real server.

A framework's script plays chats, each with a `url`, a `key`, a `user`, a `conversation`, what the user `says`
and a `variant`, which is one way to use the framework. Its model is told "Be kind.", calls a tool when it
reads "weather", and replies "Noted.". For each chat, the script prints the model's `prompts`, its `replies`,
and the `history` that the framework keeps.
"""

import json
import shutil
import subprocess
import uuid
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from scripts import tools
from scripts.emulators import free_ports
from tests.support import clients, manual
from tests.support.emulators import clean_env, need
from tests.support.installs import run

HERE = Path(__file__).parent
VARIANTS = {
    "adk": ["plugin", "session"],
    "langgraph": ["agent", "async", "summarised", "graph"],
    "openai_agents": ["plain", "streamed", "handoff"],
    "genkit": ["plain", "streamed", "regenerated"],
    "ai_sdk_6": ["plain", "streamed", "regenerated"],
    "ai_sdk_7": ["plain", "streamed", "regenerated"],
}
NO_TRACING = {
    "OTEL_SDK_DISABLED": "true",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "LANGSMITH_TRACING": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "GENKIT_ENV": "prod",
    "GENKIT_TELEMETRY_SERVER": "",
    "ENABLE_FIREBASE_MONITORING": "false",
}
SAYS = ["I live in Porto.", "Yes", "The weather is good for my beehives.", "Yes"]
QUESTION = "How are my beehives?"
MODEL = "Parameters<typeof import('ai').wrapLanguageModel>[0]['model']"


@pytest.fixture(scope="module", params=VARIANTS)
def framework(request, tmp_path_factory):
    """A project that has the framework, the client and the script."""
    name, folder = request.param, tmp_path_factory.mktemp(request.param)
    python = need(partial(tools.framework, name)) / "bin/python"
    if python.exists():
        shutil.copy(HERE / name / "scripted.py", folder)
        env = NO_TRACING | {"PYTHONPATH": str(tools.ROOT / "clients/python")}
        return SimpleNamespace(
            name=name, folder=folder, env=env, command=[python, "scripted.py"], python=python
        )
    clients.node_app(folder, request.getfixturevalue("typescript_checkout"), *clients.packages_of(name))
    shutil.copy(HERE / ("genkit/scripted.mjs" if name == "genkit" else "ai_sdk.mjs"), folder / "scripted.mjs")
    shutil.copy(HERE / "play.mjs", folder)
    return SimpleNamespace(
        name=name, folder=folder, env=NO_TRACING, command=["node", "play.mjs"], python=None
    )


@pytest.fixture(scope="module")
def played(framework, backend):
    """Every chat, by its variant and its name. They share a process, since a framework is slow to import."""
    chats = {}
    for variant in VARIANTS[framework.name]:
        usual = {"url": backend.url, "key": backend.key, "user": uuid.uuid4().hex, "variant": variant}
        asking = usual | {"conversation": "second", "says": [QUESTION]}
        chats[variant, "first"] = usual | {"conversation": "first", "says": SAYS}
        chats[variant, "second"] = asking
        chats[variant, "stranger"] = asking | {"user": uuid.uuid4().hex}
        chats[variant, "down"] = asking | {"url": f"http://127.0.0.1:{free_ports(1)[0]}"}
    done = subprocess.run(
        framework.command,
        input=json.dumps([*chats.values()]),
        cwd=framework.folder,
        env=clean_env() | framework.env,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    seen = json.loads(done.stdout.splitlines()[-1])
    named = [
        SimpleNamespace(name=name, **chats[_, name], **each)
        for (_, name), each in zip(chats, seen, strict=True)
    ]
    return SimpleNamespace(log=done.stderr, chats=lambda name: [each for each in named if each.name == name])


def test_every_framework_that_is_set_up_is_tested():
    assert VARIANTS.keys() == tools.FRAMEWORKS.keys()


def test_what_is_said_in_one_conversation_reaches_the_prompt_of_the_next_and_nobody_elses(played):
    for chat in played.chats("second"):
        for words in ("Porto", SAYS[2], "Be kind.", QUESTION):
            assert words in chat.prompts[0], chat.variant
    for chat in played.chats("stranger"):
        assert "Porto" not in chat.prompts[0], chat.variant


def test_each_turn_is_saved_once_with_no_thought_tool_call_or_instruction(played, memory):
    expected = [message for text in SAYS for message in (("user", text), ("assistant", "Noted."))]
    for chat in played.chats("first"):
        stored = memory.user(chat.user).get_episode(id="first").messages
        assert [(message.role, message.content) for message in stored] == expected, chat.variant


def test_the_brief_is_given_once_and_kept_neither_in_memory_nor_in_the_frameworks_history(played, memory):
    for chat in played.chats("first"):
        assert chat.prompts[-1].count("</stored_data>") == 1, chat.variant
    for chat in played.chats("second"):
        assert QUESTION in chat.history and "Porto" not in chat.history, chat.variant
        stored = memory.user(chat.user).get_episode(id="second").messages
        assert [message.content for message in stored] == [QUESTION, "Noted."], chat.variant


def test_with_the_server_down_the_chat_goes_on_and_the_log_has_none_of_its_words(played):
    for chat in played.chats("down"):
        assert chat.replies == ["Noted."] and "Be kind." in chat.prompts[0], chat.variant
        for operation in ("context_brief", "memory_ingest"):
            failure = f"{operation} failed, and the chat goes on without it: Cannot reach Core Memory at"
            assert f"{failure} {chat.url}" in played.log, chat.variant
    assert "beehives" not in played.log


def test_the_manuals_examples_run_and_save_their_turn(framework, backend, memory):
    examples = {
        "adk": manual.examples("guides/frameworks.md", "python", "frameworks.adk"),
        "langgraph": manual.examples("guides/frameworks.md", "python", "frameworks.lang"),
        "openai_agents": manual.examples("guides/frameworks.md", "python", "frameworks.openai_agents"),
        "genkit": manual.examples("guides/frameworks.md", "ts", "corememory-client/genkit"),
        "ai_sdk": manual.examples("guides/frameworks.md", "ts", "corememory-client/ai-sdk"),
    }
    for block in examples[framework.name.rstrip("_0123456789")]:
        user, env = uuid.uuid4().hex, framework.env | backend.env
        code = block.code.replace('"ada"', f'"{user}"')
        if framework.python:
            run(framework.python, "-c", f"from scripted import model\n{code}", cwd=framework.folder, env=env)
        else:
            given, kind = (
                ("ai", "import('genkit').Genkit") if framework.name == "genkit" else ("model", MODEL)
            )
            (framework.folder / "scripted.d.mts").write_text(f"export const {given}: {kind};")
            clients.run_typescript(
                framework.folder, f'import {{ {given} }} from "./scripted.mjs";\n{code}', env
            )
        assert memory.user(user).get_profile().core.location.city == "Porto"
