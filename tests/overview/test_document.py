from dataclasses import replace

from corememory.access.caller import Call
from corememory.memories.memory import Memory
from corememory.overview.view import read_profile
from corememory.overview.words import words


def write(user, *memories):
    results = user.create_memories(memories=list(memories)).wire()["results"]
    return [result["id"] for result in results]


def stored_core(world):
    doc = world.services.store.get(world.space("ada").path("system", "core"))
    return doc and doc.data


def test_the_empty_profile_has_every_key_and_says_what_to_do(world):
    found = world.user(client="Bot").get_profile().wire()
    assert set(found) == {
        "statistics", "profile", "categories", "discovery", "snippets", "insights", "version", "update_count",
        "last_full_rebuild", "summary", "essence", "core", "gaps",
    }  # fmt: skip
    assert "No memories" in found["summary"]
    assert found["discovery"]["nudges"]
    brief = world.post("get_profile", {"format": "summary"}).json
    assert brief == {"summary": found["summary"], "total_memories": 0, "key_topics": []}


def test_statistics_clusters_and_snippets_follow_the_memories(world):
    ada = world.user()
    # The second is still of Monday 31 March where it was written.
    first, second, third = write(
        ada,
        {
            "content": "Sowed leeks.",
            "tags": ["#Garden", "a.b"],
            "created_at": "2025-03-01T10:00:00Z",
            "weight": 0.9,
        },
        {
            "content": "Thinned the leeks.",
            "tags": ["garden "],
            "created_at": "2025-04-01T02:00:00Z",
            "timezone": "America/Denver",
        },
        {
            "content": "Walls are up.",
            "title": "Greenhouse",
            "type": "project",
            "created_at": "2025-04-05T10:00:00Z",
            "weight": 0.2,
        },
    )
    found = world.user(client="Bot").get_profile().wire()
    statistics, discovery, snippets = found["statistics"], found["discovery"], found["snippets"]
    assert statistics["memory_by_type"] == {"note": 2, "project": 1}
    assert statistics["common_tags"] == [{"tag": "garden", "count": 2}, {"tag": "a.b", "count": 1}]
    assert statistics["date_range"] == {"oldest": "2025-03-01T10:00:00Z", "newest": "2025-04-05T10:00:00Z"}
    assert statistics["activity"]["by_month"] == [
        {"month": "2025-03", "count": 2},
        {"month": "2025-04", "count": 1},
    ]
    assert {day: n for day, n in statistics["activity"]["by_weekday"].items() if n} == {
        "monday": 1,
        "saturday": 2,
    }
    assert (found["categories"]["active_projects"], found["categories"]["frequent_topics"]) == (
        ["Greenhouse"],
        ["leeks"],
    )
    assert discovery["key_topics"] == ["garden", "a.b", "Greenhouse", "leeks"]
    assert discovery["memory_clusters"] == [{"topic": "garden", "count": 2, "sample_ids": [second, first]}]
    assert [snippet["memory_id"] for snippet in snippets["recent"]] == [third, second, first]
    assert [(s["memory_id"], s["weight"]) for s in snippets["significant"]] == [(first, 0.9)]
    assert found["essence"]["key_memory_ids"] == [first, third]
    assert "3 memories" in found["summary"]
    assert stored_core(world) == found


def test_every_sample_query_finds_something(world):
    ada = world.user()
    write(
        ada,
        {"content": "I live in Porto. I work at Fjordlys.", "tags": ["c++"]},
        {"content": "My cousin Ottilie keeps bees.", "tags": ["家族"]},
        {"content": "I love origami. Lunch with Ottilie.", "related_entities": ["Ottilie"]},
    )
    found = ada.get_profile()
    assert len(found.discovery.sample_queries) == 6
    for query in found.discovery.sample_queries:
        assert ada.memory_search(query=query).results, query
    assert found.statistics.people_most_mentioned[0].wire() == {"name": "Ottilie", "count": 2}
    assert [snippet.reveals for snippet in found.snippets.personality_revealing] == ["Interest: origami"]


def test_nudges_are_measured_from_the_newest_memory_and_not_the_clock(sqlite_world):
    ada = sqlite_world.user()
    write(ada, {"content": "Run a marathon", "type": "goal", "created_at": "2019-01-01"})
    assert ada.get_profile().discovery.nudges == []
    write(ada, {"content": "Rain.", "created_at": "2019-03-01"})
    assert ada.get_profile().discovery.nudges == ["No goal has been saved since 2019-01-01."]


def test_a_weekly_pattern_needs_several_weeks(sqlite_world):
    ada = sqlite_world.user()
    write(ada, *({"content": f"Note {n}", "created_at": "2025-03-01"} for n in range(12)))
    assert ada.get_profile().insights.patterns == []
    write(ada, {"content": "Later", "created_at": "2025-03-30"})
    assert "weekends" in ada.get_profile().insights.patterns[0]


def test_essence_counts_interpretations_double_and_values_only_from_weighty_memories(sqlite_world):
    ada = sqlite_world.user()
    write(
        ada,
        {
            "content": "Kayak, kayak! Zither.",
            "ai_interpretation": "Values zither quality",
            "priority_score": 0.7,
        },
        {"content": "Banjo and accordion", "ai_interpretation": "Prefers thrift", "priority_score": 0.69},
        {"content": "Tuba tuba tuba tuba", "context": {"role": "assistant"}},
    )
    essence = ada.get_profile().essence
    assert essence.core_interests == ["zither", "kayak", "quality", "thrift", "accordion"]
    assert (essence.core_values, essence.data_quality) == (["quality", "zither"], 0.03)


def test_words_are_found_without_spaces_and_never_from_half_a_contraction():
    times = dict.fromkeys(("created_at", "updated_at"), "2025-01-01")
    memory = Memory(id="a", version=1, content="金沢で陶芸を習います。 It doesn't rain.", **times)
    assert words(memory) == ("金沢:1 陶芸:1 rain:1", "")


def test_each_switch_removes_its_part_and_brings_it_back(world):
    ada = world.user()
    write(ada, {"content": "I live in Porto.", "tags": ["home"]})
    ada.profile_update(patch={"name": "Ada"})
    before = ada.get_profile().wire()

    def with_off(switch):
        ada.set_preferences(patch={"core_memory": {switch: False}})
        seen = ada.get_profile().wire(), stored_core(world)
        ada.set_preferences(patch={"core_memory": {switch: True}})
        return seen

    found, _ = with_off("enable_profile_inference")
    assert (found["core"]["name"], "location" in found["core"]) == ("Ada", False)
    assert (found["essence"]["core_interests"], found["statistics"]) == ([], before["statistics"])
    found, _ = with_off("enable_discovery_hints")
    assert not any(found["discovery"].values())
    assert with_off("visible_to_user") == (before, None)
    assert ada.get_profile().wire() == before


def test_both_formats_cost_one_read_of_their_own(sqlite_world):
    write(sqlite_world.user(), {"content": "I live in Porto."})
    sqlite_world.settle("ada")
    store, reads = sqlite_world.services.store, []

    class OnlyGets:
        def get(self, path):
            reads.append(path)
            return store.get(path)

    call = Call(replace(sqlite_world.services, store=OnlyGets()).space("ada"))
    assert read_profile(call).core.location.city == "Porto"
    assert read_profile(call, brief=True).total_memories == 1
    assert len(reads) == 2


def test_a_merge_and_a_split_reach_the_document_that_apps_listen_to(world):
    def people():
        world.deliver()
        return len(stored_core(world)["statistics"]["people_most_mentioned"])

    ada = world.user()
    write(ada, {"content": "My friend Robert called."}, {"content": "My friend Bobby wrote."})
    ada.merge_entities(entity_ids=["Robert", "Bobby"])
    assert people() == 1
    ada.split_entity(entity_id="Bobby")
    assert people() == 2
