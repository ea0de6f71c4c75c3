"""The filters behind the console's charts list exactly what the statistics count."""

import pytest

from corememory.base.errors import Forbidden
from tests.support.graph import pages

NOTES = {
    "tokyo": {"created_at": "2025-02-28T20:00:00Z", "timezone": "Asia/Tokyo"},
    "lima": {"created_at": "2025-03-01T02:00:00Z", "timezone": "America/Lima"},
    "plain": {"created_at": "2025-03-15T12:00:00Z", "pinned": True},
    "secret": {"created_at": "2025-03-15T13:00:00Z", "sensitivity": "sensitive"},
}


@pytest.fixture
def ada(world):
    ada = world.user()
    ada.create_memories(memories=[{"id": id, "content": f"Bees {id}.", **more} for id, more in NOTES.items()])
    return ada


def ids(user, **filters):
    return [
        memory["id"] for page in pages(user.list_memories, limit=1, **filters) for memory in page["memories"]
    ]


def test_months_and_weekdays_go_by_each_memorys_own_clock(ada):
    assert ids(ada, month="2025-03") == ["secret", "plain", "tokyo"]
    assert ids(ada, weekday="friday") == ["lima"]
    activity = ada.get_profile().statistics.activity
    for each in activity.by_month:
        assert len(ids(ada, month=each.month, sensitivity="normal")) == each.count > 0
    for weekday, count in activity.by_weekday.items():
        assert len(ids(ada, weekday=weekday, sensitivity="normal")) == count


def test_a_list_or_a_search_keeps_to_the_sensitive_or_the_pinned(world, ada):
    def found(user, **filters):
        return sorted(result.id for result in user.memory_search(query="bees", **filters).results)

    assert ids(ada, sensitivity="sensitive") == found(ada, sensitivity="sensitive") == ["secret"]
    assert found(ada, sensitivity="normal") == ["lima", "plain", "tokyo"]
    assert found(ada, pinned=True) == ["plain"]
    client = world.user(client="app", scopes=["memory:read"])
    for ask in (ids, found):
        with pytest.raises(Forbidden):
            ask(client, sensitivity="sensitive")
