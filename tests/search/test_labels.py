import pytest

from corememory.access.caller import Call, caller_for
from corememory.base.errors import Forbidden, NotFound, TooLarge
from corememory.search import labels
from corememory.search.labels import suggest_labels
from tests.support.graph import pages


def listed(user):
    return [(label.name, label.description, label.memories) for label in user.list_labels().labels]


def test_a_label_describes_a_tag_and_deleting_it_keeps_the_tag(remember):
    ada = remember(peas={"content": "Sowed peas.", "tags": ["Garden"]})
    ada.save_label(name="#garden", description="Plants")
    ada.save_label(name="Garden", description="Plants and soil")
    ada.save_label(name="a/b")
    assert listed(ada) == [("garden", "Plants and soil", 1), ("a/b", "", 0)]
    ada.delete_label(name="GARDEN")
    assert listed(ada)[0] == ("garden", "", 1)
    with pytest.raises(NotFound, match="garden"):
        ada.delete_label(name="garden")


def test_labels_are_suggested_by_name_and_by_meaning_even_if_saved_with_no_embedder(world, remember):
    ada, call = remember(peas={"content": "Sowed peas.", "tags": ["garden"]}), Call(world.space("ada"))
    embedder, world.services.embedder = world.services.embedder, None
    ada.save_label(name="cooking", description="risotto stock mushrooms")
    ada.save_label(name="money", description="invoices savings taxes")
    text = "Risotto with mushrooms from our gardens"
    assert suggest_labels(call, text) == ["garden"]
    world.services.embedder = embedder
    assert suggest_labels(call, text) == ["garden", "cooking"]
    assert suggest_labels(Call(call.space, caller_for("writer", ["memory:write"])), text) == []


def test_a_tag_of_sensitive_memories_alone_stays_hidden(world, remember):
    ada = remember(visit={"content": "Saw Dr Q.", "tags": ["therapy"], "sensitivity": "sensitive"})
    assert ada.save_label(name="therapy", description="Sessions").label.sensitivity == "sensitive"
    client = world.user(client="app", scopes=["memory:read memory:write memory:delete"])
    assert listed(client) == []
    owner = Call(world.space("ada"))
    assert suggest_labels(owner, "therapy today") == []
    assert suggest_labels(owner, "therapy today", sensitive=True) == ["therapy"]
    with pytest.raises(NotFound):
        client.delete_label(name="therapy")
    with pytest.raises(Forbidden):
        client.save_label(name="therapy", sensitivity="sensitive")
    assert client.save_label(name="therapy", description="A guess").label.memories == 0
    assert listed(ada) == [("therapy", "Sessions", 1)]


def test_the_number_of_labels_is_bounded(sqlite_world, monkeypatch):
    monkeypatch.setattr(labels, "MAX_LABELS", 1)
    ada = sqlite_world.user()
    ada.save_label(name="one")
    ada.save_label(name="one", description="Saved again")
    with pytest.raises(TooLarge, match="Delete one"):
        ada.save_label(name="two")


def test_every_tag_is_on_exactly_one_page(world, monkeypatch):
    monkeypatch.setattr(labels, "TAGS_LISTED", 2)
    ada = world.user()
    ada.create_memory(content="Open.", tags=["a", "b", "c", "d"])
    for _ in range(2):
        ada.create_memory(content="Private.", tags=["a", "e"], sensitivity="sensitive")
    ada.save_label(name="d")
    found = [
        (label["name"], label["memories"]) for page in pages(ada.list_labels) for label in page["labels"]
    ]
    assert sorted(found) == [("a", 3), ("b", 1), ("c", 1), ("d", 1), ("e", 2)]
