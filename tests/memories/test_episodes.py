from concurrent.futures import ThreadPoolExecutor

import pytest

from corememory.access.caller import Call
from corememory.base.errors import Conflict, InvalidInput, NotFound, TooLarge
from corememory.facts.episode_facts import episode_facts
from corememory.memories.episodes import appending as episodes
from corememory.memories.episodes import queries as episodes_reading
from tests.support.graph import objects, pages
from tests.support.phrase_model import PhraseModel

LONG = "".join(f"Paragraph {number} goes on for a while.  陶芸\r\n\n" for number in range(450))


def said(*contents):
    return [{"content": content} for content in contents]


def contents(user, id="chat"):
    return [message.content for message in user.get_episode(id=id).messages]


def test_a_conversation_comes_back_as_it_was_sent(world):
    ada = world.user()
    sent = [
        {"id": "a", "role": "system", "content": "Be brief.", "speaker": None, "at": "2024-05-01T10:00:00Z"},
        {"id": "b", "role": "user", "content": LONG, "speaker": "Ada", "at": "2024-05-01T10:00:00Z"},
        {"id": None, "role": "tool", "content": " {} ", "speaker": None, "at": "2024-05-01T09:00:00Z"},
        {"id": "d", "role": "other", "content": "Hi", "speaker": "Bruna", "at": "2024-05-01T10:02:00Z"},
    ]
    reply = ada.memory_ingest(messages=sent, conversation_id="a/b c", labels=["Pottery"])
    episode = ada.get_episode(id=reply.episode_id).wire()
    assert [{name: message[name] for name in sent[0]} for message in episode["messages"]] == sent
    assert episode["memory_ids"] == reply.memory_ids
    memories = [ada.get_memory(id=id).memory for id in reply.memory_ids]
    assert [memory.context.turn for memory in memories] == list(range(6))
    assert {tuple(memory.tags) for memory in memories} == {("Pottery",)}


def test_a_document_comes_back_whole_and_is_not_in_the_owners_voice(world):
    ada = world.user()
    text = "I live in Ghent.\n" + LONG
    reply = ada.memory_ingest(text=text, type="email", title="News", at="2024-05-01")
    episode = ada.get_episode(id=reply.episode_id)
    assert (episode.text, episode.type, episode.title, episode.messages) == (text, "email", "News", [])
    assert reply.no_facts.reason == episode.no_facts.reason == "not_the_owner"
    mine = ada.memory_ingest(text="I live in Porto.", type="email", role="user")
    assert mine.no_facts is None
    assert [fact.object for fact in ada.get_episode(id=mine.episode_id).facts] == ["Porto"]


@pytest.mark.parametrize("with_ids", [True, False])
def test_sending_again_adds_only_new_messages_and_a_deleted_one_stays_away(world, with_ids):
    ada = world.user()
    texts = ["yes", "the word is zanzibarite", "yes", "bye"]
    messages = [{"content": text, "id": str(n) if with_ids else None} for n, text in enumerate(texts)]
    first = ada.memory_ingest(messages=messages[:2], conversation_id="chat")
    ada.delete_memory(id=first.memory_ids[1])
    assert len(ada.memory_ingest(messages=messages, conversation_id="chat").memory_ids) == 2
    again = ada.memory_ingest(messages=messages, conversation_id="chat")
    assert (again.memory_ids, again.no_facts.reason) == ([], "nothing_new")
    assert contents(ada) == ["yes", "yes", "bye"]
    assert "zanzibar" not in str(world.documents("ada"))


def test_concurrent_sends_of_a_growing_conversation_store_each_message_once(world):
    ada = world.user()
    texts = [f"message {number}" for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        sends = pool.map(
            lambda n: ada.memory_ingest(messages=said(*texts[:n]), conversation_id="chat"), range(1, 7)
        )
        assert sum(len(reply.memory_ids) for reply in sends) == 6
    assert contents(ada) == texts


@pytest.mark.parametrize("at", [None, "2025-03-01T10:00:00Z"])
@pytest.mark.parametrize("theirs, stored", [("hello", ["hello"]), ("good day", ["good day", "hello"])])
def test_a_send_that_another_overtakes_goes_on_after_it(world, monkeypatch, at, theirs, stored):
    ada, create = world.user(), episodes.create_memories
    ada.memory_ingest(messages=said("first"), conversation_id="chat", at=at)

    def overtaken(*args, **kwargs):
        monkeypatch.setattr(episodes, "create_memories", create)
        ada.memory_ingest(messages=said(theirs), conversation_id="chat", at=at)
        return create(*args, **kwargs)

    monkeypatch.setattr(episodes, "create_memories", overtaken)
    reply = ada.memory_ingest(messages=said("hello"), conversation_id="chat", at=at)
    assert contents(ada) == ["first", *stored]
    assert len(reply.memory_ids) == len(stored) - 1


def test_the_later_of_two_messages_with_one_time_prevails(sqlite_world):
    for uid, cities in {"ada": ["Ghent", "Porto"], "bo": ["Porto", "Ghent"]}.items():
        user = sqlite_world.user(uid)
        user.memory_ingest(messages=said(*(f"I live in {city}." for city in cities)))
        assert objects(user, predicate="lives_in") == cities[1:]


def test_a_long_conversation_is_written_in_batches_and_read_in_pages(sqlite_world, monkeypatch):
    monkeypatch.setattr(episodes, "BATCH", 4)
    monkeypatch.setattr(episodes_reading, "MAX_PAGE_CHARACTERS", 100)
    ada = sqlite_world.user()
    texts = ["ok", "ok", LONG, *["ok"] * 7]
    reply = ada.memory_ingest(messages=said(*texts), conversation_id="chat", request_id="r")
    found = pages(ada.get_episode, id="chat")
    assert [[message["content"] for message in page["messages"]] for page in found] == [texts[:3], texts[3:]]
    assert [id for page in found for id in page["memory_ids"]] == reply.memory_ids


def test_an_episode_is_whole_before_the_fold_has_finished(world):
    ada, call = world.user(), Call(world.space())
    ada.memory_ingest(messages=said("one"), conversation_id="chat")
    world.settle()
    ada.memory_ingest(messages=said("two", "three"), conversation_id="chat")
    original = episodes_reading.read_episode(call, episodes_reading.EpisodeQuery(id="chat"))
    assert [message.content for message in original.messages] == ["one", "two", "three"]
    assert episode_facts(call, original.turns)[1].reason == "pending"


def test_ingest_goes_on_after_turns_that_were_written_one_by_one(sqlite_world):
    ada = sqlite_world.user()
    ada.create_memory(content="first", context={"conversation_id": "chat", "turn": 7})
    assert contents(ada) == ["first"]
    ada.memory_ingest(messages=said("second"), conversation_id="chat")
    assert contents(ada) == ["first", "second"]


def test_a_request_id_cannot_be_used_for_other_content(sqlite_world):
    ada = sqlite_world.user()
    ada.memory_ingest(text="one", request_id="r")
    with pytest.raises(Conflict, match="request_id"):
        ada.memory_ingest(text="two", request_id="r")
    assert len(ada.list_memories().memories) == 1


def test_with_a_model_an_ingest_queues_extraction_and_gets_a_summary(world):
    world.services.model = PhraseModel({"Leith": [{"predicate": "lives_in", "object": "Leith"}]})
    ada = world.user()
    reply = ada.memory_ingest(messages=said("Vivo en Leith.", "Hasta luego."), conversation_id="chat")
    idle = ada.memory_ingest(text="Hasta luego.").episode_id
    assert reply.no_facts.reason == ada.get_episode(id="chat").no_facts.reason == "awaiting_model"
    assert world.services.model.prompts == []
    assert [job.type for job in ada.get_status().jobs] == ["extract"]
    world.deliver()
    episode = ada.get_episode(id="chat")
    assert episode.summary == "Vivo en Leith. Hasta luego."
    assert [(fact.object, fact.source) for fact in episode.facts] == [("Leith", "model")]
    assert ada.get_episode(id=idle).no_facts.reason == "nothing_found"
    ada.reject_fact(id=episode.facts[0].id)
    assert ada.get_episode(id="chat").no_facts.reason == "nothing_kept"


def test_with_inference_off_an_ingest_says_so_and_queues_no_job(sqlite_world):
    sqlite_world.services.model = PhraseModel()
    ada = sqlite_world.user()
    ada.set_preferences(patch={"core_memory": {"enable_profile_inference": False}})
    assert ada.memory_ingest(text="I live in Leith.").no_facts.reason == "inference_off"
    assert ada.get_status().jobs == []


def test_labels_that_fit_are_suggested_unless_they_were_given(sqlite_world):
    ada = sqlite_world.user()
    ada.save_label(name="pottery", description="Clay, glazes and kilns")
    text = "The pottery kiln cracked my clay pots."
    assert ada.memory_ingest(text=text).suggested_labels == ["pottery"]
    assert ada.memory_ingest(text=text, labels=["Pottery"]).suggested_labels == []


def test_sensitive_turns_leave_no_gap_and_cannot_be_guessed(world):
    ada, client = world.user(), world.user(client="chat")
    ada.memory_ingest(messages=said("secret"), conversation_id="chat", sensitivity="sensitive")
    with pytest.raises(NotFound):
        client.get_episode(id="chat")
    for sensitivity, text in [("normal", "hello"), ("sensitive", "hush"), ("normal", "bye")]:
        world.clock.advance(1)
        ada.memory_ingest(messages=said(text), conversation_id="chat", sensitivity=sensitivity)
    assert contents(ada) == ["secret", "hello", "hush", "bye"]
    assert ada.memory_ingest(messages=said(*contents(ada)), conversation_id="chat").memory_ids == []
    assert contents(client) == ["hello", "bye"]
    assert sorted(memory.context.turn for memory in client.list_memories().memories) == [0, 1]
    guess = {"messages": said("secret"), "conversation_id": "chat", "sensitivity": "sensitive"}
    assert [len(client.memory_ingest(**guess).memory_ids) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(
    ("arguments", "error", "names"),
    [
        ({}, InvalidInput, "either `text` or `messages`"),
        ({"text": "a", "messages": said("b")}, InvalidInput, "either `text` or `messages`"),
        ({"text": " \n"}, InvalidInput, "text"),
        ({"messages": said("a", 7)}, InvalidInput, "messages.1.content"),
        ({"messages": said("a", "b" + " " * 60_000)}, InvalidInput, "messages.1.content: has a run of white"),
        ({"messages": [{"content": "a", "role": "boss"}]}, InvalidInput, "messages.0.role"),
        ({"messages": [{"content": "a", "at": "0001-01-01"}]}, InvalidInput, "messages.0.at"),
        ({"messages": said("a"), "speaker": "Ada"}, InvalidInput, "speaker"),
        ({"text": "a", "timezone": "Mars"}, InvalidInput, "timezone"),
        ({"text": "é" * (2**20 + 1)}, TooLarge, "text: is larger than 2 MB"),
        ({"messages": said("a" * 2**20, "b" * 2**20, "c")}, TooLarge, "messages: is larger than 2 MB"),
    ],
)
def test_a_refused_ingest_names_the_cause_and_stores_nothing(sqlite_world, arguments, error, names):
    with pytest.raises(error, match=names):
        sqlite_world.user().memory_ingest(**arguments)
    assert all(path.startswith("audit/") for path in sqlite_world.documents("ada"))
