from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from corememory.base.errors import Conflict, Forbidden, InvalidInput, NotFound
from corememory.ports.store import put

SENSITIVE = ["memory:read", "memory:write", "memory:delete", "memory.sensitive:read"]


def contents(page):
    return [memory.content for memory in page.memories]


def test_a_memory_comes_back_whole_with_what_the_server_adds(world):
    given = {
        "id": "m1",
        "content": "  Fixed the gate.\n",
        "title": "Gate",
        "type": "journal",
        "tags": ["House", "c++"],
        "weight": 0.8,
        "created_at": "2019-05-01T10:00:00Z",
        "timezone": "Europe/Lisbon",
        "path": "house/gate",
        "related_entities": ["Ines"],
        "structured_content": {"parts": [["hinge", 2]], "": None},
        "location": {"city": "Braga"},
    }
    created = world.user().create_memory(**given).memory
    read = world.user().get_memory(path="house/gate").memory
    assert read == created
    assert given.items() <= read.wire().items()
    assert (read.source.origin, read.source.actor) == ("api", "owner")


def test_a_priority_score_is_a_clamped_weight(sqlite_world):
    ada = sqlite_world.user()
    assert ada.create_memory(content="a", priority_score=7).memory.weight == 1
    unscored = ada.create_memory(content="b").memory
    assert (unscored.weight, unscored.priority_score) == (0.5, None)
    assert ada.update_memory(id=unscored.id, patch={"priority_score": -3}).memory.weight == 0


def test_creating_an_id_again_changes_nothing_or_is_a_conflict(world):
    ada = world.user()
    first = ada.create_memory(id="m", content="Tea, no sugar").memory
    assert ada.create_memory(id="m", content="Tea, no sugar").memory == first
    with pytest.raises(Conflict):
        ada.create_memory(id="m", content="Coffee")
    assert ada.get_memory(id="m").memory == first


def test_one_request_id_sent_eight_times_at_once_makes_one_memory(world):
    with ThreadPoolExecutor(8) as pool:
        made = pool.map(
            lambda _: world.user().create_memory(content="Once", request_id="r").memory.id, range(8)
        )
        assert len(set(made)) == 1
    assert world.user().get_profile(format="summary").total_memories == 1


def test_a_batch_gives_a_result_for_each_memory_in_order(world):
    batch = [{"id": "a", "content": "one"}, {"content": " "}, {"id": "a", "content": "one"}, 7]
    batch += [{"id": "a", "content": "other"}, {"content": "two", "path": "p"}, {"content": "x", "path": "P"}]
    results = world.user().create_memories(memories=batch).wire()["results"]
    outcomes = [result["error"]["code"] if "error" in result else "ok" for result in results]
    assert outcomes == ["ok", "invalid_input", "ok", "invalid_input", "conflict", "ok", "conflict"]
    assert contents(world.user().list_memories()) == ["two", "one"]


def test_an_update_is_a_merge_patch_and_can_expect_a_version(world):
    ada = world.user()
    old = ada.create_memory(content="a", title="t", tags=["x"], structured_content={"k": 1, "j": 2}).memory
    patch = {"title": None, "tags": ["y"], "structured_content": {"k": None, "n": 3}}
    new = ada.update_memory(id=old.id, patch=patch, expected_version=old.version).memory
    assert (new.title, new.tags, new.structured_content) == (None, ["y"], {"j": 2, "n": 3})
    assert (new.created_at, new.version > old.version) == (old.created_at, True)
    with pytest.raises(Conflict):
        ada.update_memory(id=old.id, patch={"content": "b"}, expected_version=old.version)
    assert ada.update_memory(id=old.id, patch={"tags": ["y"]}).memory == new


def test_a_path_is_free_again_once_its_memory_moves_or_goes(world):
    ada = world.user()
    first = ada.create_memory(content="a", path="notes/x").memory
    with pytest.raises(Conflict):
        ada.create_memory(content="b", path="Notes/X")
    ada.update_memory(id=first.id, patch={"path": "notes/y"})
    second = ada.create_memory(content="b", path="notes/x").memory
    ada.delete_memory(id=second.id)
    assert ada.create_memory(content="c", path="notes/x").memory.path == "notes/x"
    assert ada.get_memory(path="notes/y").memory.id == first.id


def test_a_style_page_is_sensitive_unless_the_owner_says_otherwise(sqlite_world):
    ada, agent = sqlite_world.user(), sqlite_world.user(client="Quill")
    assert ada.create_memory(content="a", path="style/a").memory.sensitive
    assert not ada.create_memory(content="b", path="style/b", sensitivity="normal").memory.sensitive
    assert agent.create_memory(content="c", path="style/c", sensitivity="normal").memory.sensitive
    moved = ada.create_memory(content="d").memory
    assert ada.update_memory(id=moved.id, patch={"path": "style/d"}).memory.sensitive


def test_a_hidden_memory_is_not_found_and_changing_a_sensitive_one_needs_its_scope(world):
    id = world.user().create_memory(content="Quiet", sensitivity="sensitive").memory.id
    plain = world.user(client="Quill", scopes=SENSITIVE[:3])
    reader = world.user(client="Quill", scopes=SENSITIVE)
    for caller, error in ((plain, NotFound), (reader, Forbidden)):
        with pytest.raises(error):
            caller.update_memory(id=id, patch={"sensitivity": "normal"})
        with pytest.raises(error):
            caller.delete_memory(id=id)
    with pytest.raises(Conflict):
        plain.create_memory(id=id, content="Quiet")
    assert reader.get_memory(id=id).memory.sensitive


def test_a_repeat_shows_a_write_only_client_nothing_that_others_added(sqlite_world):
    writer = sqlite_world.user(client="Quill", scopes=["memory:write"])
    writer.create_memory(id="m", content="Note")
    sqlite_world.user().update_memory(id="m", patch={"title": "The owner's own title"})
    assert writer.create_memory(id="m", content="Note").memory.title is None


def test_lists_filter_and_page_newest_first(world):
    ada = world.user()
    ada.create_memories(
        memories=[
            {"content": str(n), "type": ["note", "idea"][n % 2], "tags": ["#Three"] * (n % 3 == 0)}
            | {"related_entities": ["Ines Paiva"] * (n > 9), "created_at": f"2024-01-{n + 1:02}"}
            for n in range(13)
        ]
    )
    seen, cursor = [], None
    for _ in range(3):
        page = ada.list_memories(limit=5, cursor=cursor)
        seen, cursor = seen + contents(page), page.next_cursor
    assert (seen, cursor) == ([str(n) for n in range(12, -1, -1)], None)
    first = ada.list_memories(type="note", tags=["three"], limit=2)
    assert contents(first) == ["12", "6"]
    assert contents(ada.list_memories(type="note", tags=["three"], cursor=first.next_cursor)) == ["0"]
    assert contents(ada.list_memories(entity="Ines", type="note")) == ["12", "10"]
    with pytest.raises(InvalidInput, match="cursor"):
        ada.list_memories(cursor="page 2")


def test_awkward_tags_are_all_counted_and_spellings_of_one_tag_are_one(world):
    tags = ["c++", "a.b", "a/b", "__x__", "#Travel", "travel ", "caf\u00e9", "cafe\u0301"]
    world.user().create_memories(memories=[{"content": "x", "tags": [tag]} for tag in tags])
    counted = {row.tag: row.count for row in world.user().get_profile().statistics.common_tags}
    assert counted == {"travel": 2, "caf\u00e9": 2, "c++": 1, "a.b": 1, "a/b": 1, "__x__": 1}


def test_an_app_may_write_content_alone_and_the_server_never_writes_back(world):
    path = world.space().path("memories", "direct")
    version = world.store.commit([put(path, {"content": "From the app"})])
    world.user().rebuild_profile()
    world.settle()
    (memory,) = world.user().list_memories().memories
    assert (memory.content, memory.version, memory.source.origin) == ("From the app", version, "app")
    assert memory.created_at == world.store.get(path).created_at


def test_the_core_is_served_as_a_memory_but_only_when_asked_for(world):
    ada = world.user()
    ada.create_memory(content="One")
    core = ada.get_memory(id="core").memory
    assert (core.type, core.structured_content["statistics"]["total_memories"]) == ("system", 1)
    assert contents(ada.list_memories()) == ["One"]
    assert [memory.id for memory in ada.list_memories(type="system").memories] == ["core"]
    with pytest.raises(Forbidden):
        ada.delete_memory(id="core")
    with pytest.raises(NotFound):
        world.user(client="Quill", scopes=["memory:read"]).get_memory(id="core")


def test_an_expired_memory_is_gone_from_the_moment_it_expires(world):
    ada = world.user()
    id = ada.create_memory(content="I live in Zermatt", expires=world.clock() + timedelta(hours=1)).memory.id
    assert ada.get_profile().profile.location.city == "Zermatt"
    assert ada.get_status().pending == 0
    world.clock.advance(3601)
    with pytest.raises(NotFound):
        ada.get_memory(id=id)
    assert ada.get_profile().statistics.total_memories == 0
    assert "zermatt" not in str(world.documents()).lower()


def test_deleting_a_conversation_leaves_the_rest(world):
    ada = world.user()
    ada.create_memories(
        memories=[{"content": c, "context": {"conversation_id": c[0]}} for c in ("a1", "a2", "b1")]
    )
    assert ada.delete_memories(conversation_id="a").deleted == 2
    assert contents(ada.list_memories()) == ["b1"]


def test_a_link_is_counted_once_hidden_with_a_sensitive_member_and_deleted_with_any(world):
    ada, agent = world.user(), world.user(client="Quill")
    ada.create_memories(memories=[{"id": id, "content": id} for id in "abc"])
    link = ada.link_memories(memory_ids=["a", "b"], relationship_type="caused_by", observation="Why").link
    assert (
        ada.link_memories(memory_ids=["a", "b"], relationship_type="caused_by", observation="Why").link
        == link
    )
    other = agent.link_memories(memory_ids=["b", "c"], relationship_type="related_to").link
    assert agent.list_links(memory_id="a").links == [link]
    ada.update_memory(id="a", patch={"sensitivity": "sensitive"})
    assert (agent.list_links().links, agent.get_profile().statistics.total_relationships) == ([other], 1)
    with pytest.raises(NotFound, match=r"memory_ids\.0"):
        agent.link_memories(memory_ids=["a", "c"], relationship_type="related_to")
    ada.delete_memory(id="a")
    assert "Why" not in str(world.documents())
    ada.unlink_memories(id=other.id)
    assert (ada.list_links().links, ada.get_profile().statistics.total_relationships) == ([], 0)


@pytest.mark.parametrize("uid", ["", " ", "a/b", "..", "~shared", "x" * 129])
def test_a_user_id_that_cannot_name_a_document_is_an_error(sqlite_world, uid):
    with pytest.raises(InvalidInput, match="user"):
        sqlite_world.user(uid)
