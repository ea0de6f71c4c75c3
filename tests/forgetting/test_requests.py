import pytest

from corememory.access.caller import DEFAULT_GRANT
from corememory.base.errors import Forbidden, InvalidInput, NotFound
from corememory.ports.store import delete
from tests.support.shorthand import memory_ids


@pytest.fixture
def ada(world):
    ada = world.user()
    ada.create_memory(id="rent", content="My rent is 1400.")
    ada.create_memory(id="due", content="The rent is due on Friday.")
    ada.create_memory(id="pills", content="I take zolpidem.", sensitivity="sensitive")
    return ada


def ask(world, *ids, scopes=()):
    return world.user("ada", "Quill", [*DEFAULT_GRANT, *scopes]).forget_memories(memory_ids=list(ids))


def rows(world):
    return world.documents(only=["forget_requests"])


def test_a_clients_request_deletes_nothing_until_the_owner_confirms(world, ada):
    asked = ask(world, "rent", "due")
    assert (asked.deleted, asked.awaiting_owner, ask(world, "due", "rent").request_id) == (
        [], ["rent", "due"], asked.request_id,
    )  # fmt: skip
    (request,) = ada.list_forget_requests().requests
    assert (request.id, request.asked_by, len(request.memories)) == (asked.request_id, "client:Quill", 2)
    assert memory_ids(ada) == ["due", "pills", "rent"] and "1400" not in str(rows(world))
    with pytest.raises(Forbidden):
        world.user(client="Quill").confirm_forget_request(id=request.id)
    assert sorted(ada.confirm_forget_request(id=request.id).deleted) == ["due", "rent"]
    assert (memory_ids(ada), rows(world)) == (["pills"], {})
    assert "1400" not in str(world.documents()) and b"is 1400" not in world.file_bytes()


def test_the_owner_can_keep_some_or_all(world, ada):
    id = ask(world, "rent", "due").request_id
    with pytest.raises(InvalidInput, match=r"memory_ids\.1: is not a memory of this request"):
        ada.confirm_forget_request(id=id, memory_ids=["rent", "pills"])
    assert ada.confirm_forget_request(id=id, memory_ids=["rent"]).deleted == ["rent"]
    assert ada.list_forget_requests().requests == []
    id = ada.dismiss_forget_request(id=ask(world, "due").request_id).id
    with pytest.raises(NotFound):
        ada.confirm_forget_request(id=id)
    assert (memory_ids(ada), rows(world)) == (["due", "pills"], {})


def test_a_client_deletes_at_once_as_far_as_its_scopes_go(world, ada):
    done = ask(world, "rent", "pills", scopes=["memory:delete", "memory.sensitive:read"])
    assert (done.deleted, done.awaiting_owner, memory_ids(ada)) == (["rent"], ["pills"], ["due", "pills"])


def test_a_request_tells_nothing_of_a_hidden_memory_or_another_space(world, ada):
    work = world.inside("work")
    work.user().create_memory(id="desk", content="My desk is by the window.")
    refusals = set()
    for id in ("pills", "desk", "nothing"):
        with pytest.raises(NotFound) as refused:
            ask(world, "rent", id)
        refusals.add(refused.value.message)
    assert len(refusals) == 1 and rows(world) == {}
    id = ask(work, "desk").request_id
    assert ada.list_forget_requests().requests == []
    assert ada.confirm_forget_request(id=id, space="work").deleted == ["desk"]


def test_a_request_goes_with_its_memory_and_never_passes_to_another_of_that_id(world, ada):
    ask(world, "rent", "due")
    ada.delete_memory(id="rent")
    assert list(rows(world)) == ["forget_requests/due"]
    world.store.commit([delete(world.space().path("memories", "due"))])
    ada.create_memory(id="due", content="The essay is due on Monday.")
    assert ada.list_forget_requests().requests == []
    ada.erase_account(confirm="ada")
    world.deliver(within=3600)
    assert list(world.documents()) == ["system/erased"]


def test_a_request_made_in_chat_is_answered_in_the_same_way(world, ada):
    ada.memory_ingest(messages=[{"content": "forget what i said about the rent"}])
    (request,) = ada.list_forget_requests().requests
    assert (request.asked_by, request.topic) == ("owner", "the rent")
    with pytest.raises(InvalidInput, match="memory_ids: is required"):
        ada.confirm_forget_request(id=request.id)
    assert ada.confirm_forget_request(id=request.id, memory_ids=["rent"]).deleted == ["rent"]
    assert ada.list_forget_requests().requests == [] and "due" in memory_ids(ada)
    ada.memory_ingest(messages=[{"content": "forget what i said about Friday"}])
    ada.dismiss_forget_request(id=ada.list_forget_requests().requests[0].id)
    assert ada.list_forget_requests().requests == [] and "due" in memory_ids(ada)
