"""A model with a small context window, behind a server that refuses or cuts what does not fit."""

import pytest

from corememory.adapters.openai_model import OpenAIModel
from corememory.base.errors import InvalidInput, Unavailable
from corememory.base.settings import load_settings
from corememory.cli.doctor_checks import Advice, check_context
from tests.support.graph import objects
from tests.support.phrase_model import PhraseModel, kind_of
from tests.support.stand_ins import chat_completions, stand_in

WINDOW = 4096
REFUSAL = "'max_tokens' or 'max_completion_tokens' is too large. This model's maximum context length is 4096."
FILLER = "The day went by much as the one before it did. " * 9


def tokens_of(request):
    return sum(len(message["content"]) for message in request.body["messages"]) // 4


def fits(request):
    return tokens_of(request) + request.body["max_tokens"] <= WINDOW


def refusing(answer):
    return lambda request: answer(request) if fits(request) else (400, {"error": {"message": REFUSAL}})


def ok(request):
    usage = {"prompt_tokens": min(tokens_of(request), WINDOW)}
    return 200, {"choices": [{"message": {"content": '{"ok": true}'}}], "usage": usage}


@pytest.mark.parametrize("setting", [0, WINDOW])
def test_everything_is_read_and_with_the_setting_no_call_is_too_long(sqlite_world, setting):
    world, ada, cars = sqlite_world, sqlite_world.user(), [f"Volvo{number}x" for number in range(40)]
    claims = {car: [{"predicate": "drives", "object": car, "quote": f"Ich fahre {car}."}] for car in cars}
    model = PhraseModel(claims, notes={"The day": [{"kind": "trait", "text": "Mobile"}]})
    world.configure(model_context=setting)
    ada.create_memories(memories=[{"content": f"Ich fahre {car}. {FILLER}"} for car in cars[1:]])
    ada.create_memory(content=f"{FILLER * 40} Ich fahre {cars[0]}.")
    ada.memory_ingest(messages=[{"content": FILLER}] * (40 if setting else 9), conversation_id="c")
    with stand_in(refusing(chat_completions(model))) as server:
        world.services.model = OpenAIModel("m", server.url, "", 30)
        ada.rebuild_profile()
        world.deliver(within=3600)
        if setting:
            assert ada.ask(question="How did the day go?", token_budget=20_000).answer
    status = ada.get_status()
    assert {job.status for job in status.jobs} == {"completed"} and status.usage["set_aside"] == 0
    assert objects(ada, predicate="drives") == sorted(cars)
    assert ada.get_episode(id="c").summary and ada.get_profile().profile.personality.traits == ["Mobile"]
    assert all(kind_of(prompt) in prompt.instructions for prompt in model.prompts)
    assert all(map(fits, server.requests)) == bool(setting)


@pytest.mark.parametrize(
    ("answer", "verdict", "cause"),
    [(ok, Unavailable, "read only 4,096 of"), (refusing(ok), Advice, "was refused")],
)
def test_the_doctor_finds_a_small_window_until_it_is_set(sqlite_world, answer, verdict, cause):
    with stand_in(answer) as server:
        sqlite_world.services.model = OpenAIModel("m", server.url, "", 30)
        with pytest.raises(verdict, match=f"{cause}.*COREMEMORY_MODEL_CONTEXT"):
            check_context(sqlite_world.services)
        sqlite_world.configure(model_context=WINDOW)
        assert "2,560 tokens was answered" in check_context(sqlite_world.services)


def test_a_window_that_holds_no_prompt_is_refused():
    with pytest.raises(InvalidInput, match="COREMEMORY_MODEL_CONTEXT: must be at least 4096"):
        load_settings(model_context=2048)
