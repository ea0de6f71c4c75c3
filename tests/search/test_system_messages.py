"""System and tool messages are kept with their conversation, and stay out of recall unless asked for."""

from tests.support.fakes import WordEmbedder
from tests.support.phrase_model import PhraseModel

CHAT = [
    {
        "role": "system",
        "content": "You are ShopBot. Known about the user: lives in Tartu. Where do you work?",
    },
    {"role": "user", "content": "We moved to Riga today."},
    {"role": "tool", "content": "Weather in Tartu: rain. " * 60},
    {"role": "assistant", "content": "Welcome to Riga!"},
]


def test_they_reach_no_search_brief_snippet_embedder_or_model(world):
    world.services.embedder, world.services.model = WordEmbedder(), PhraseModel()
    ada = world.user()
    ids = ada.memory_ingest(messages=CHAT, conversation_id="c").memory_ids
    ada.rebuild_profile()
    world.deliver(within=7200)
    searches = [
        {"query": "Tartu"},
        {"query": "Riga", "conversation_id": "c"},
        {"query": "what did I say today"},
    ]
    replies = [ada.memory_search(**each) for each in searches]
    replies += [ada.context_brief(), ada.context_brief(focus="Tartu ShopBot"), ada.get_profile()]
    assert "Tartu" not in str([reply.wire() for reply in replies]) and "Riga" in replies[3].text
    assert world.services.model.prompts and "Tartu" not in str(world.services.model.prompts)
    assert not [text for text in world.services.embedder.texts if "rain" in text or "Known" in text]
    assert ada.get_status().pending == 0

    asked_for = ada.memory_search(query="Tartu", include_system=True).results
    assert {ids[0], ids[2]} <= {result.id for result in asked_for}
    assert [message.role for message in ada.get_episode(id="c").messages] == [each["role"] for each in CHAT]
