"""No memory stalls its user, and no silent service stalls the others."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from corememory import CoreMemory, wiring
from corememory.adapters import silence
from corememory.base.errors import InvalidInput, TooLarge, Unavailable
from corememory.memories.episodes.input import Ingest
from corememory.memories.memory import Draft
from corememory.ports.model import ModelError
from corememory.upkeep.fold.tallies import MAX_SPELLINGS
from tests.support.emulators import eventually
from tests.support.fakes import ScriptedModel


def test_endless_spellings_of_a_name_make_a_bounded_document(world):
    ada = world.user()
    spellings = ["Bob" + "".join("「」"[n >> bit & 1] for bit in range(8)) for n in range(2 * MAX_SPELLINGS)]
    ada.create_memories(
        memories=[{"id": f"m{n}", "content": "x", "related_entities": [s]} for n, s in enumerate(spellings)]
    )
    world.settle()
    (tally,) = world.documents(only=["entities"]).values()
    assert (len(tally["variants"]), tally["count"]) == (MAX_SPELLINGS, len(spellings))
    assert len(ada.forget_entity(entity_id="Bob").memory_ids) == len(spellings)
    assert world.documents(only=["entities"]) == {}


@pytest.mark.parametrize("error", [TooLarge("Too large."), ValueError("A bug.")])
def test_a_memory_that_no_fold_can_commit_ends_in_problems(world, monkeypatch, error):
    commit, ada = world.store.commit, world.user()

    def refusing(writes):
        if any(write.path.endswith("/index/poison") and write.data for write in writes):
            raise error
        return commit(writes)

    monkeypatch.setattr(world.store, "commit", refusing)
    texts = {"a": "I like tea.", "poison": "Anything.", "z": "I live in Ghent."}
    ada.create_memories(memories=[{"id": id, "content": text} for id, text in texts.items()])
    world.settle()
    assert [problem.id for problem in ada.get_status().problems] == ["poison"]
    assert (ada.get_profile().core.location.city, ada.get_status().pending) == ("Ghent", 0)
    ada.delete_memory(id="poison")
    assert ada.get_status().problems == []


def test_a_silent_embedder_holds_one_request_and_refuses_the_rest(monkeypatch):
    monkeypatch.setattr(silence, "PATIENCE_SECONDS", 0.05)
    watch, asked, answers = silence.Watch("The embedder", 2), [], threading.Event()

    def ask(text):
        asked.append(text)
        answers.wait(60)
        return text

    with pytest.raises(Unavailable, match="does not answer"):
        watch.map(ask, ["first"], patient=False)
    with ThreadPoolExecutor(8) as pool:
        others = [pool.submit(watch.map, ask, ["other"], patient=n % 2) for n in range(8)]
    assert all(isinstance(other.exception(), Unavailable) for other in others) and asked == ["first"]
    answers.set()

    def answered():
        try:
            return watch.map(ask, ["again"], patient=True) == ["again"]
        except Unavailable:
            return False

    eventually(answered)


def test_a_hanging_model_delays_no_expiry(tmp_path, monkeypatch):
    monkeypatch.setattr(wiring, "SWEEP_SECONDS", 0.2)
    released = threading.Event()

    def hang(prompt):
        released.wait(120)
        raise ModelError("timeout", "no reply came.")

    model = ScriptedModel(hang)
    with CoreMemory(replace(wiring.local_services(tmp_path, embedder="none"), model=model)) as memory:
        try:
            for number in range(6):
                memory.user(f"u{number}").create_memory(content="I live in Boston.")
                memory.user(f"u{number}").rebuild_profile()
            eventually(lambda: len(model.prompts) >= 4)
            space = memory.services.space("ada")
            memory.user("ada").create_memory(
                id="m", content="Soon", expires=space.now() + timedelta(seconds=1)
            )
            eventually(lambda: space.store.get(space.path("memories", "m")) is None)
        finally:
            released.set()


def test_countless_unknown_fields_make_few_errors():
    unknown = {f"k{n}": 1 for n in range(5000)}
    for shape, data in ((Draft, unknown | {"content": "x"}), (Ingest, {"messages": [unknown] * 100})):
        with pytest.raises(ValueError) as raised:
            shape.model_validate(data)
        assert raised.value.error_count() <= 101
        with pytest.raises(InvalidInput, match="k0: is not a known field"):
            shape.parse(data)
