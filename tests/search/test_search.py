import json

import pytest

from corememory.base.errors import InvalidInput, NotFound, Unavailable
from corememory.ports.store import delete, patch
from corememory.search import retrieval
from corememory.search.candidates import Candidates
from corememory.search.framing import tokens
from tests.support.shorthand import result_ids


def turn(number, speaker, content, role="user"):
    context = {"conversation_id": "chat", "turn": number, "speaker": speaker, "role": role}
    return {"content": content, "context": context}


class Broken:
    name = "broken"

    def embed(self, texts, purpose):
        raise Unavailable("down")

    score = embed


@pytest.fixture
def few_rows(monkeypatch):
    """Shrinks the candidates, so that a few dozen memories are more than one search reads."""
    for name, rows in {"MOST_ROWS": 8, "FEWEST_ROWS": 8, "WHOLE_ROWS": 8, "NEWEST_ROWS": 2}.items():
        monkeypatch.setattr(retrieval, name, rows)


def test_every_text_of_a_memory_counts(remember):
    ada = remember(
        title={"content": "Call before noon.", "title": "Plumber", "path": "home/repairs", "tags": ["House"]},
        meaning={"content": "Skipped it again.", "ai_interpretation": "Avoids the dentist"},
        fields={"content": "A good read.", "structured_content": {"book": {"author": "Tokarczuk"}}},
        long="Nothing much happened. " * 400 + "The spare key is under the gnome.",
    )
    for query, id in {
        "plumber": "title",
        "dentist": "meaning",
        "Tokarczuk": "fields",
        "spare key": "long",
    }.items():
        assert result_ids(ada.memory_search(query=query))[0] == id
    found = ada.memory_search(query="spare key")
    assert "under the gnome" in found.results[0].snippet and result_ids(found).count("long") == 1
    first = ada.memory_search(query="plumber").results[0]
    assert (first.title, first.path, first.type, first.tags) == ("Plumber", "home/repairs", "note", ["House"])


def test_meaning_finds_what_shares_no_word(world, remember):
    class Topics:
        name = "topics"

        def embed(self, texts, purpose):
            return [[1.0, 0.0] if "automobile" in text or "car" in text else [0.0, 1.0] for text in texts]

    world.services.embedder = Topics()
    ada = remember(car="The car needs tyres.", soup="Lentil soup tonight.")
    answer = ada.memory_search(query="automobile")
    assert (answer.mode, answer.notices, result_ids(answer)[0]) == ("hybrid", [], "car")


def test_vectors_of_another_embedder_are_ignored(world, remember):
    embed = world.services.embedder.embed

    class Other:
        """Not done with the stored texts yet."""

        name = "other"

        def embed(self, texts, purpose):
            if purpose == "document":
                raise Unavailable("Busy.")
            return embed(texts, purpose)

    ada = remember(soup="Lentil soup tonight.")
    assert result_ids(ada.memory_search(query="automobile")) == ["soup"]
    world.services.embedder = Other()
    assert result_ids(ada.memory_search(query="automobile")) == []


@pytest.mark.parametrize(("embedder", "cause"), [(None, "No embedder"), (Broken(), "did not answer")])
def test_without_vectors_search_is_by_keyword_and_says_so(world, remember, embedder, cause):
    ada = remember(soup="Lentil soup tonight.", car="The car needs tyres.")
    world.services.embedder = embedder
    answer = ada.memory_search(query="lentils")
    assert (answer.mode, result_ids(answer)) == ("keyword", ["soup"])
    assert cause in answer.notices[0]


def test_japanese_and_chinese_are_found_by_keyword(world, remember):
    world.services.embedder = None
    plan = "来月から金沢で陶芸を習います。"
    ada = remember(ja={"content": plan, "created_at": "2025-11-20T03:00:00Z"}, zh="我的猫叫豆腐。")
    answer = ada.memory_search(query="陶芸")
    assert [result.snippet for result in answer.results] == [plan]
    assert [(fact.predicate, fact.detail) for fact in answer.facts] == [("plans", "2025-12")]
    assert answer.facts[0].evidence[0].quote in plan
    assert result_ids(ada.memory_search(query="猫")) == ["zh"]


def test_each_user_finds_only_their_own(world, remember):
    context = {"conversation_id": "session", "turn": 0}
    one = remember("u1", pet={"content": "My tortoise is Gumdrop", "context": context})
    ten = remember("u10", pet={"content": "My tortoise is Anvil", "context": context})
    assert "Anvil" not in one.memory_search(query="tortoise Anvil").model_dump_json()
    assert [result.snippet for result in one.memory_search(query="tortoise").results] == [
        "My tortoise is Gumdrop"
    ]
    one.erase_account(confirm="u1")
    world.settle("u1")
    assert [result.snippet for result in ten.memory_search(query="tortoise").results] == [
        "My tortoise is Anvil"
    ]
    with pytest.raises(InvalidInput, match="user"):
        world.user("").memory_search(query="tortoise")


def test_an_answer_is_found_through_its_question_and_its_speaker(world, remember):
    world.services.embedder = None
    ada = remember(
        asked=turn(0, "Ada", "Bo, which instrument did you take up?"),
        answer=turn(1, "Bo", "The bassoon, of all things.", "other"),
        elsewhere="Rain all week.",
    )
    assert set(result_ids(ada.memory_search(query="instrument"))) == {"asked", "answer"}
    ada = remember(
        ada_tea=turn(10, "Ada", "I drink green tea, Bo."),
        bo_tea=turn(20, "Bo", "I drink black tea, Ada.", "other"),
    )
    assert result_ids(ada.memory_search(query="What tea does Bo drink?"))[0] == "bo_tea"
    assert result_ids(ada.memory_search(query="what tea do i drink"))[0] == "ada_tea"


def test_a_filter_finds_a_rare_match_among_better_ones(remember, few_rows):
    rare = {
        "content": "Pruning, mostly, and a little of the garden.",
        "type": "journal",
        "tags": ["#Roses", "common"],
        "related_entities": ["Ottilie Brandt"],
        "context": {"conversation_id": "talk"},
        "created_at": "2019-05-01T10:00:00Z",
    }
    chat = {"context": {"conversation_id": "another"}}
    crowd = {f"a{n}": {"content": f"Garden {n}", "tags": ["common"], **chat} for n in range(12)}
    crowd |= {f"b{n}": {"content": f"Garden {n}", "type": "journal"} for n in range(12)}
    ada = remember(rare=rare, **crowd)
    assert "rare" not in result_ids(ada.memory_search(query="garden", limit=100))
    for narrowed in (
        {"tags": ["roses"]},
        {"labels": ["roses", "unused"]},
        {"type": "journal", "tags": ["common"]},
        {"entity": "Ottilie"},
        {"conversation_id": "talk"},
        {"since": "2019-01-01", "until": "2020-01-01"},
        {"as_of": "2019-05-01T10:00:00Z"},
    ):
        assert result_ids(ada.memory_search(query="garden", **narrowed)) == ["rare"], narrowed
    assert result_ids(ada.memory_search(query="garden", tags=["roses", "unused"])) == []


@pytest.mark.parametrize(
    "query, first, scans",
    [("Where do I live?", "home", False), ("Where do I work?", None, True), ("kayak", "boat0", True)],
)
def test_a_large_users_vectors_are_scanned_only_at_need(world, remember, monkeypatch, query, first, scans):
    boats = {
        f"boat{n}": "Kayak, kayak." if n == 0 else f"A kayak for sale, with {n} paddles." for n in range(3)
    }
    ada = remember(home="I live in Ghent.", **boats)
    monkeypatch.setattr(retrieval, "LARGE", 4)
    store, scanned = world.services.store, []
    nearest = store.nearest
    monkeypatch.setattr(store, "nearest", lambda *args: scanned.append(args[0]) or nearest(*args))
    found = result_ids(ada.memory_search(query=query))
    assert first is None or found[0] == first
    assert bool(scanned) == scans


def test_close_keyword_hits_spare_a_large_user_the_scan(world, remember, monkeypatch):
    ada = remember(**{f"m{n}": f"Kayak trip {n}" for n in range(retrieval.ENOUGH_CLOSE)})
    monkeypatch.setattr(retrieval, "LARGE", 4)
    monkeypatch.setattr(Candidates, "add_nearest", lambda *args: pytest.fail("All vectors were scanned"))
    assert len(result_ids(ada.memory_search(query="kayak trip"))) == retrieval.ENOUGH_CLOSE


def test_a_filter_reaches_the_later_passages_of_a_long_memory(remember):
    ada = remember(
        long={"content": "Filler. " * 300 + "The code is 4417.", "tags": ["safe"]}, other="The code."
    )
    (result,) = ada.memory_search(query="code", tags=["safe"]).results
    assert "4417" in result.snippet


def test_similar_memories_leave_out_the_memory_itself(world, remember):
    ada = remember(
        one="Sourdough starter needs rye flour.",
        two="Rye flour makes a dense sourdough.",
        far="The car needs tyres.",
        hidden={"content": "Rye allergy test.", "sensitivity": "sensitive"},
    )
    found = result_ids(ada.memory_search(similar_to="one"))
    assert found[0] == "two" and "one" not in found
    with pytest.raises(NotFound):
        world.user(client="app").memory_search(similar_to="hidden")


def test_pages_and_budgets_cut_one_order(remember):
    ada = remember(**{f"m{n}": f"Kayak trip {n}. " + "Water. " * n * 8 for n in range(7)})
    whole = result_ids(ada.memory_search(query="kayak"))
    for cut in ({"limit": 3}, {"token_budget": 400}):
        seen, cursor = [], None
        for _ in whole:
            page = ada.memory_search(query="kayak", cursor=cursor, **cut)
            assert tokens(json.dumps(page.wire()["results"], separators=",:")) <= cut.get(
                "token_budget", 10_000
            )
            seen, cursor = seen + result_ids(page), page.next_cursor
            if cursor is None:
                break
        assert seen == whole and len(page.results) < len(whole) == 7
    assert result_ids(ada.memory_search(query="kayak", token_budget=1)) == whole[:1]
    with pytest.raises(InvalidInput, match="cursor"):
        ada.memory_search(query="canoe", cursor=ada.memory_search(query="kayak", limit=1).next_cursor)


def test_a_reranker_reorders_and_its_outage_is_survived(world, remember):
    class Longest:
        def score(self, query, texts):
            return [len(text) for text in texts]

    ada = remember(short="Kayak.", long="A kayak was among the many items for sale at the harbour market.")
    assert result_ids(ada.memory_search(query="kayak")) == ["short", "long"]
    world.services.reranker = Longest()
    assert result_ids(ada.memory_search(query="kayak")) == ["long", "short"]
    assert result_ids(ada.memory_search(query="kayak", rerank=False)) == ["short", "long"]
    world.services.reranker = Broken()
    answer = ada.memory_search(query="kayak")
    assert result_ids(answer) == ["short", "long"] and "reranker" in answer.notices[0]


def test_results_are_read_from_the_live_memories(world, remember):
    remember(gone="Kayak one.", hidden="Kayak two.", kept="Kayak three.")
    space = world.space("ada")
    space.commit(
        delete(space.path("memories", "gone")),
        patch(space.path("memories", "hidden"), {"sensitivity": "sensitive"}),
    )
    assert result_ids(world.user(client="app").memory_search(query="kayak")) == ["kept"]


def test_the_core_memory_is_found_only_when_asked_for(world, remember):
    ada = remember(home="I live in Boston.")
    assert result_ids(ada.memory_search(query="core memory profile")) == ["home"]
    assert result_ids(ada.memory_search(query="profile", type="system")) == ["core"]
    assert (
        result_ids(
            world.user(client="app", scopes=["memory:read"]).memory_search(query="profile", type="system")
        )
        == []
    )


def test_sensitive_memories_change_nothing_for_a_caller_who_may_not_see_them(world, remember, few_rows):
    remember(
        home={"content": "I live in Boston.", "created_at": "2024-01-01T00:00:00Z", "tags": ["home"]},
        sarah={"content": "Lunch with Sarah in Boston.", "related_entities": ["Sarah"]},
        asked=turn(0, "Ada", "Where is the clinic?"),
        after=turn(2, "Ada", "Thanks for telling me about Boston."),
        **{f"m{n}": f"Boston harbour walk {n}" + " again" * n for n in range(10)},
    )
    client = world.user(client="app")
    queries = [
        "Where do I live?",
        "Boston clinic",
        "Who is Sarah?",
        "what did Zed say",
        "what topics do I talk about",
        "today",
    ]

    def seen():
        answers = [client.memory_search(query=query, limit=4).wire() for query in queries]
        return [
            *answers,
            client.context_brief(focus="clinic").wire(),
            client.context_brief().wire(),
            client.list_labels().wire(),
        ]

    before = seen()
    secrets = {
        "moved": {"content": "I moved to Denver.", "tags": ["secret"]},
        "chen": {"content": "Sarah Chen is my therapist.", "related_entities": ["Sarah Chen"]},
        "between": turn(1, "Zed", "The clinic is in Boston.", "other"),
        "long": {"content": "Boston clinic. " * 300},
    }
    ada = remember(**{id: fields | {"sensitivity": "sensitive"} for id, fields in secrets.items()})
    assert seen() == before
    assert result_ids(ada.memory_search(query="Where do I live?"))[0] == "moved"


@pytest.mark.parametrize(
    ("arguments", "error", "named"),
    [
        ({}, InvalidInput, "query"),
        ({"query": " \n"}, InvalidInput, "query: must not be empty"),
        ({"query": "x" * 2001}, InvalidInput, "query.*2000"),
        ({"query": "x", "cursor": "nonsense"}, InvalidInput, "cursor"),
        ({"query": "x", "as_of": "last spring"}, InvalidInput, "as_of.*RFC 3339"),
        ({"query": "x", "as_of": "9999-12-31T23:59:59.999999Z"}, InvalidInput, "as_of"),
        ({"query": "x", "since": "2025-02-01", "until": "2025-01-01"}, InvalidInput, "until"),
        ({"query": "x", "entity": "Nobody"}, NotFound, "Nobody"),
        ({"similar_to": "missing"}, NotFound, "id"),
    ],
)
def test_bad_input_is_named(sqlite_world, arguments, error, named):
    with pytest.raises(error, match=named):
        sqlite_world.user().memory_search(**arguments)


def test_a_new_user_gets_an_empty_answer(world):
    for query in ("anything at all", "Where do I live?", "what topics came up last week", "*"):
        answer = world.user().memory_search(query=query, tags=["x"])
        assert (answer.results, answer.facts, answer.next_cursor) == ([], [], None)
