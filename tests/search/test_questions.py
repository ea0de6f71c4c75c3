from datetime import timedelta

import pytest

from corememory.edits.owner_edits import Explicit, change_owner_edits
from tests.support.shorthand import result_ids


def objects(answer):
    return [fact.object for fact in answer.facts]


def on(day, content, **fields):
    return {"content": content, "created_at": f"{day}T12:00:00Z", **fields}


@pytest.mark.parametrize("vectors", [True, False])
def test_the_current_home_leads_until_it_is_deleted(world, remember, vectors):
    world.services.embedder = world.services.embedder if vectors else None
    ada = remember(
        boston=on("2024-01-10", "I live in Boston"),
        denver=on("2024-06-01", "I moved to Denver"),
        music=on("2024-07-01", "Live music is where it is at."),
    )
    answer = ada.memory_search(query="Where do I live?")
    assert (answer.query_type, result_ids(answer)[0], objects(answer)) == (
        "aspect_query",
        "denver",
        ["Denver"],
    )
    assert [result.id for result in answer.results if result.superseded] == ["boston"]
    assert result_ids(ada.memory_search(query="Where do I live in the States?"))[0] == "denver"
    assert objects(ada.memory_search(query="Do I still live in Boston?")) == ["Denver"]

    then = ada.memory_search(query="Where do I live?", as_of="2024-03-01")
    assert (result_ids(then), objects(then), then.results[0].superseded) == (["boston"], ["Boston"], False)
    spring = ada.memory_search(query="Where did I live in April 2024?")
    assert (result_ids(spring)[0], objects(spring)) == ("boston", ["Boston"])
    assert result_ids(ada.memory_search(query="Where did I live in 2024?"))[:2] == ["denver", "boston"]
    history = ada.memory_search(query="Where did I live before?")
    assert [(fact.object, fact.current) for fact in history.facts] == [("Denver", True), ("Boston", False)]

    ada.delete_memory(id="denver")
    answer = ada.memory_search(query="Where do I live?")
    assert (result_ids(answer)[0], objects(answer), answer.results[0].superseded) == (
        "boston",
        ["Boston"],
        False,
    )


def test_a_statement_is_marked_however_long_ago_it_was_superseded(remember):
    repeats = {f"d{day}": on(f"2024-06-{day}", "I live in Denver") for day in range(10, 24)}
    ada = remember(boston=on("2024-01-10", "I live in Boston"), **repeats)
    assert {r.id for r in ada.memory_search(query="Boston", limit=20).results if r.superseded} == {"boston"}


def test_a_changed_taste_ranks_below_the_present_one(remember):
    ada = remember(old=on("2023-01-01", "I love coffee."), new=on("2024-01-01", "These days I hate coffee."))
    answer = ada.memory_search(query="coffee")
    assert [(result.id, result.superseded) for result in answer.results] == [("new", False), ("old", True)]


def test_an_aspect_query_finds_facts_of_that_kind(world, remember):
    world.services.embedder = None
    ada = remember(goal="I want to run a marathon.", other="The bins go out on Tuesday.")
    answer = ada.memory_search(query="What are my goals?")
    assert (answer.query_type, result_ids(answer), [fact.aspect for fact in answer.facts]) == (
        "aspect_query",
        ["goal"],
        ["Goal"],
    )
    assert ada.memory_search(query="What are my goals?", tags=["work"]).facts == []


def test_an_entity_lookup_answers_about_that_entity(remember):
    ada = remember(
        mine="I live in Leeds.",
        hers="My sister Sarah Chen lives in Tartu.",
        lunch={"content": "Had lunch with her.", "related_entities": ["sarah_chen"]},
        other="The bins go out on Tuesday.",
    )
    attribute = ada.memory_search(query="Where does Sarah live?")
    assert (attribute.query_type, result_ids(attribute)[0], objects(attribute)[0]) == (
        "entity_lookup",
        "hers",
        "Tartu",
    )
    assert objects(ada.memory_search(query="Tell me where Sarah lives"))[0] == "Tartu"
    broad = ada.memory_search(query="tell me about sarah chen")
    assert (broad.query_type, set(result_ids(broad)[:2])) == ("entity_lookup", {"hers", "lunch"})
    sister = ada.memory_search(query="Where does my sister live?")
    assert result_ids(sister)[0] == "hers" and "Leeds" not in objects(sister)


def test_a_relationship_query_leads_with_what_connects_the_two(remember):
    quote = "Bruna mentors Chidi"
    fact = {"subject": "Bruna", "predicate": "mentors", "object": "Chidi", "quote": quote}
    ada = remember(
        both={"content": f"{quote} at the studio.", "facts": [fact], "related_entities": ["Bruna", "Chidi"]},
        one={"content": "Bruna knows Bruna's mind.", "related_entities": ["Bruna"]},
    )
    answer = ada.memory_search(query="How does Bruna know Chidi?")
    assert (answer.query_type, result_ids(answer)[0], answer.facts[0].predicate) == (
        "relationship",
        "both",
        "mentors",
    )


def test_a_temporal_query_keeps_to_its_window(world, remember):
    def ago(days, content):
        return {"content": content, "created_at": world.services.clock() - timedelta(days=days)}

    ada = remember(
        old=ago(90, "Hiking on the ridge."),
        new=ago(7, "Hiking by the lake."),
        soup=ago(7, "Soup."),
        ski=ago(200, "Skiing."),
    )
    answer = ada.memory_search(query="hiking last week")
    assert (answer.query_type, result_ids(answer), answer.notices) == ("temporal", ["new", "soup"], [])
    assert set(result_ids(ada.memory_search(query="What happened last week?"))) == {"new", "soup"}
    assert result_ids(ada.memory_search(query="what did I do recently"))[2:] == ["old", "ski"]
    assert "other times" in ada.memory_search(query="What happened in 1999?").notices[0]
    outside = ada.memory_search(query="skiing last week")
    assert result_ids(outside)[0] == "ski" and "other times" in outside.notices[0]


def test_yesterday_is_the_users_own(remember):
    ada = remember(
        evening={"content": "Pottery class.", "created_at": "2025-03-09T03:00:00Z"},
        morning={"content": "Pottery sale.", "created_at": "2025-03-09T18:00:00Z"},
    )
    asked = {"query": "pottery yesterday", "as_of": "2025-03-10T20:00:00Z"}
    assert set(result_ids(ada.memory_search(**asked))) == {"evening", "morning"}
    ada.profile_update(patch={"timezone": "America/Los_Angeles"})
    assert result_ids(ada.memory_search(**asked)) == ["morning"]
    assert len(ada.memory_search(**asked, timezone="Europe/Lisbon").results) == 2


def test_an_event_is_found_by_when_it_happened_not_when_it_was_told(remember):
    ada = remember(
        tooth=on("2025-03-10", "I had my wisdom tooth out yesterday."),
        then=on("2025-03-09", "Rain."),
        other=on("2025-01-09", "Snow."),
    )
    assert result_ids(ada.memory_search(query="What happened on 9 March 2025?")) == ["tooth", "then"]


def test_a_month_that_is_also_a_name_is_searched_both_ways(world, remember):
    ada = remember(vase=on("2024-02-01", "June gave me a vase."), trip=on("2024-06-05", "Sailing."))
    assert "vase" in result_ids(ada.memory_search(query="the present from June", as_of="2024-12-01"))
    assert result_ids(ada.memory_search(query="what happened in June", as_of="2024-12-01")) == ["trip"]


def test_a_facets_query_counts_the_window(remember):
    ada = remember(
        a=on("2025-03-03", "Dug the beds.", tags=["Garden"], related_entities=["Ottilie"]),
        b=on("2025-03-04", "Sowed peas.", tags=["garden", "food"]),
        c=on("2024-01-01", "Skiing.", tags=["sport"]),
    )
    answer = ada.memory_search(query="What topics did I talk about in March 2025?")
    facets = answer.facets
    assert (answer.query_type, facets.memories, facets.complete, result_ids(answer)) == (
        "temporal_facets",
        2,
        True,
        ["b", "a"],
    )
    assert [(count.name, count.count) for count in facets.topics] == [("garden", 2), ("food", 1)]
    assert [count.name for count in facets.entities] == ["Ottilie"]


def test_a_route_that_finds_no_fact_falls_back_to_plain_search(remember):
    ada = remember(note="Goals scored this season: four.", other="Lentil soup.")
    answer = ada.memory_search(query="my goals")
    assert (answer.query_type, answer.facts, result_ids(answer)[0]) == ("aspect_query", [], "note")
    assert ada.memory_search(query="lentil soup").query_type == "exploratory"


def test_a_restored_time_zone_that_this_server_does_not_know_counts_as_utc(sqlite_world):
    zone = Explicit(namespace="core", path="/timezone", value="Mars/Gale", actor="owner", at="2025-01-01")
    change_owner_edits(sqlite_world.space(), lambda host: host.explicit.append(zone))
    window = sqlite_world.user().memory_search(query="on 3 May 2022").wire()["window"]
    assert window == {"start": "2022-05-03T00:00:00Z", "end": "2022-05-04T00:00:00Z"}


def test_a_window_at_the_end_of_the_calendar_is_searched_like_any_other(sqlite_world):
    ada = sqlite_world.user()
    ada.create_memory(id="soup", content="Lentil soup.")
    assert result_ids(ada.memory_search(query="the next 1 year", as_of="9998-12-30")) == ["soup"]
