"""A period or a listing pages to its end, and a change between pages skips nothing."""

from datetime import UTC, datetime, timedelta

import pytest

from corememory.base.errors import InvalidInput

START = datetime(2024, 1, 1, tzinfo=UTC)


def pages(operation, field, **arguments):
    cursor = None
    while True:
        page = operation(**arguments, cursor=cursor)
        yield [each.id for each in getattr(page, field)]
        if not (cursor := page.next_cursor):
            return


def test_a_period_pages_to_its_end(remember):
    notes = {
        f"n{n:03}": {"content": f"Entry {n}", "created_at": (START + timedelta(days=n // 2 * 2)).isoformat()}
        for n in range(-4, 260)
    }
    ada = remember(**{id.replace("-", "x"): note for id, note in notes.items()})
    within, period = (
        [f"n{n:03}" for n in reversed(range(260))],
        {"since": "2024-01-01", "until": "2025-01-01"},
    )
    for listed in (
        pages(ada.memory_search, "results", query="last year", as_of="2025-06-01", limit=100),
        pages(ada.memory_search, "results", query="*", limit=100, **period),
        pages(ada.list_memories, "memories", limit=100, **period),
    ):
        assert [id for page in listed for id in page] == within


@pytest.mark.parametrize("query", ["*", "boat"])
def test_a_change_between_pages_skips_and_repeats_nothing(world, remember, query):
    ada = remember(**{f"m{n}": f"Boat note {n}" for n in range(12)})
    listed = pages(ada.memory_search, "results", query=query, limit=5)
    first = next(listed)
    ada.delete_memory(id=first[0])
    ada.create_memory(id="new", content="Boat")
    world.settle()
    seen = [id for page in (first, *listed) for id in page if id != "new"]
    assert sorted(seen) == sorted(f"m{n}" for n in range(12))


def test_a_cursor_of_another_search_is_refused(remember):
    ada = remember(a="Boat one", b="Boat two")
    with pytest.raises(InvalidInput, match="cursor"):
        ada.memory_search(query="car", cursor=ada.memory_search(query="boat", limit=1).next_cursor)


def test_a_period_that_ends_before_it_starts_is_refused(world):
    with pytest.raises(InvalidInput, match="until|since"):
        world.user().list_memories(since="2025-01-01", until="2024-01-01")
