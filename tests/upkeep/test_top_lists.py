import random
from collections import Counter

import pytest

from corememory.adapters.sqlite_store import SqliteStore
from corememory.overview.inputs import TopList
from corememory.ports.store import Index, delete, put
from corememory.upkeep.fold.top_lists import updated


@pytest.mark.parametrize("group_by", [(), ("group",)])
def test_a_board_stays_equal_to_the_head_of_its_query(sqlite_world, tmp_path, group_by):
    sqlite_world.services.store = SqliteStore(
        tmp_path / "rows.db", [Index("rows", ("on",), order=("-score",))]
    )
    space, chance = sqlite_world.space(), random.Random(3)
    top_list = TopList("rows", [("on", "==", True)], ["-score"], 4, ["group"], group_by, per_group=2)
    rows, kept = {}, None
    for _ in range(400):
        changes = {
            f"r{number}": {
                "on": chance.random() < 0.8,
                "score": chance.randint(0, 5),
                "group": chance.choice("aaabc"),
            }
            if chance.random() < 0.6
            else None
            for number in chance.sample(range(16), chance.randint(1, 4))
        }
        kept = updated(space, top_list, kept, changes)
        space.commit(
            *(
                put(space.path("rows", id), row) if row else delete(space.path("rows", id))
                for id, row in changes.items()
            )
        )
        rows |= changes
        seen, expected = Counter(), []
        for score, id in sorted(
            ((row["score"], id) for id, row in rows.items() if row and row["on"]), reverse=True
        ):
            seen[rows[id]["group"]] += 1
            if not group_by or seen[rows[id]["group"]] <= 2:
                expected.append({"id": id, "score": score, "group": rows[id]["group"]})
        assert kept == expected[:4]
