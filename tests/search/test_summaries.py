import json

import pytest

from corememory.ports.store import Query, put
from corememory.search import retrieval, summaries
from corememory.search.summaries import summary_hits
from tests.rebuild.steps import rebuild, use
from tests.support.fakes import WordEmbedder

WRITTEN = {
    "crust": "They discussed baking, and why the dough failed to rise.",
    "landlord": "They discussed a tenancy dispute.",
    "kettle": "The kettle broke.",
    "lump": "They discussed oncology, and baking as a distraction.",
}
"""What the model writes of a conversation that has this word."""


def summarise(kind, data):
    if kind != "summaries":
        return None
    items = [
        {
            "ref": each["ref"],
            "summary": next((s for w, s in WRITTEN.items() if w in str(each)), "They chatted."),
        }
        for each in data["conversations"]
    ]
    return json.dumps({"summaries": items})


def chat(world, name, *contents, uid="ada", first=0, **fields):
    drafts = [
        {"id": f"{name}{turn}", "content": text, "context": {"conversation_id": name, "turn": turn}, **fields}
        for turn, text in enumerate(contents, first)
    ]
    world.user(uid).create_memories(memories=drafts)
    rebuild(world, uid)


def ids(user, query, **more):
    return [result.id for result in user.memory_search(query=query, **more).results]


@pytest.fixture
def ada(world):
    use(world, hook=summarise)
    chat(world, "loaf", "mine came out flat", "and the crust was pale", created_at="2024-03-05")
    chat(world, "rent", "the landlord kept the deposit", "he will not answer", created_at="2024-05-05")
    return world.user()


@pytest.mark.parametrize("embedder", [None, WordEmbedder(size=256)])
def test_a_word_that_only_the_summary_has_finds_the_turns(world, ada, embedder):
    world.services.embedder = embedder
    rebuild(world)
    assert set(ids(ada, "baking")[:2]) == {"loaf0", "loaf1"}
    assert set(ids(ada, "What was my tenancy dispute?")[:2]) == {"rent0", "rent1"}


def test_a_memory_that_has_the_word_itself_leads(ada):
    ada.create_memory(id="note", content="Buy baking paper, string, two lemons and a new sieve.")
    assert ids(ada, "baking")[0] == "note"
    assert set(ids(ada, "baking")[1:]) == {"loaf0", "loaf1"}


def test_a_summary_that_repeats_its_turns_changes_nothing(world, ada):
    chat(world, "tea", "the kettle broke", "oh dear")
    with_summary = ada.memory_search(query="kettle").wire()
    docs = world.store.query(Query(world.space().path("summaries")))
    world.space().commit(*(put(doc.path, {"stale": False}) for doc in docs))
    assert ada.memory_search(query="kettle").wire() == with_summary


def test_filters_and_times_hold(ada):
    assert ids(ada, "baking", conversation_id="rent") == []
    assert set(ids(ada, "baking", conversation_id="loaf")) == {"loaf0", "loaf1"}
    assert ids(ada, "baking", tags=["other"]) == []
    assert {"loaf0", "loaf1"} <= set(ids(ada, "baking in May 2024"))


def test_a_summary_of_later_turns_is_unknown_as_of_an_earlier_time(world, ada):
    chat(world, "late", "good morning", created_at="2023-01-01")
    chat(world, "late", "the crust burned", first=1, created_at="2023-06-01")
    assert "late0" in ids(ada, "baking", as_of="2023-07-01")
    assert ids(ada, "baking", as_of="2023-02-01") == []


def test_a_summary_of_sensitive_turns_changes_nothing_for_a_client(world, ada, monkeypatch):
    monkeypatch.setattr(summaries, "SUMMARY_ROWS", 1)
    client = world.user(client="Bot")

    def seen():
        return [
            [client.memory_search(query=query).wire(), client.context_brief(focus=query).wire()]
            for query in ("oncology", "baking", "baking deposit", "flat distraction")
        ]

    before = seen()
    for name in ("loaf", "rent", "scan"):
        chat(world, name, "they found a lump", "more tests soon", first=2, sensitivity="sensitive")
    assert seen() == before
    assert {id[-1] for id in ids(ada, "oncology")} == {"2", "3"}


def test_a_withdrawn_summary_leaves_no_terms(world, ada):
    assert "tenanc" in str(world.documents())
    ada.delete_memory(id="rent0")
    assert "tenanc" not in str(world.documents())
    assert ids(ada, "tenancy") == []


def test_a_turn_that_becomes_sensitive_takes_its_summary_along(world, ada):
    ada.update_memory(id="rent0", patch={"sensitivity": "sensitive"})
    assert ids(world.user(client="Bot"), "tenancy") == []


def test_the_summaries_and_turns_that_are_read_are_bounded(world, ada, monkeypatch):
    monkeypatch.setattr(summaries, "SUMMARY_ROWS", 3)
    monkeypatch.setattr(retrieval, "SUMMARIES", 2)
    monkeypatch.setattr(retrieval, "SUMMARISED_ROWS", 4)
    for name in "abcde":
        chat(world, name, "a soft crust", "too wet", "try again")
    read = []
    monkeypatch.setattr(retrieval, "summary_hits", lambda *args: read.extend(summary_hits(*args)) or read)
    assert len(ids(ada, "baking")) == 4 and len(read) == 3


def test_a_summary_with_no_terms_loads_and_gains_them_without_a_call(world, ada):
    docs = world.store.query(Query(world.space().path("summaries")))
    world.space().commit(*(put(doc.path, {"stale": True, "parts": doc.data["parts"]}) for doc in docs))
    assert "baking" in ada.context_brief(focus="flat baking").text
    model = use(world)
    rebuild(world)
    assert set(ids(ada, "baking")) == {"loaf0", "loaf1"} and not model.shown("summaries")


def test_a_brief_quotes_a_summary_only_for_what_the_turns_do_not_say(world, ada):
    brief = ada.context_brief(focus="baking")
    assert [(s.conversation_id, s.snippet) for s in brief.summaries] == [("loaf", WRITTEN["crust"])]
    assert WRITTEN["crust"] in brief.text and "tenancy" not in brief.text
    assert ada.context_brief(focus="pale crust").summaries == []
    assert ada.context_brief(focus="baking", token_budget=100).tokens <= 100
    assert (
        world.user(client="Bot", scopes=["profile.core:read"]).context_brief(focus="baking").summaries == []
    )
