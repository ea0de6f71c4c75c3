"""The promises hold under every writing operation, even if it dies after any commit and is repeated."""

import shutil

import pytest

from corememory import wiring
from corememory.api.table import table
from tests.promises.walk.moves import OPERATIONS
from tests.promises.walk.walking import Walk
from tests.support.world import World

WHOLE_SPACES = ("delete_space", "erase_account")
# What gives each operation something to act on.
BEFORE = {
    "correct_fact": ["create_memories"] * 3,
    "delete_label": ["save_label"],
    "delete_memories": ["memory_ingest"] * 4,
    "delete_template": ["save_template"],
    "discard_upload": ["start_upload", "upload_part"],
    "forget_entity": ["profile_update"] * 3 + ["save_label", "save_user_analysis", "merge_entities"],
    "import_upload": ["start_upload", "upload_part", "import_upload", "start_upload", "upload_part"],
    "release_field": ["profile_update"] * 4,
    "reopen_account": ["erase_account"],
    "restore_fact": ["reject_fact"],
    "split_entity": ["merge_entities"] * 2,
    "undo_import": ["start_upload", "upload_part", "import_upload"] * 2,
    "unlink_memories": ["link_memories"] * 2,
    "upload_part": ["start_upload"],
}


def test_no_writing_operation_is_left_out():
    assert sorted(name for name, operation in table().items() if operation.effect != "read") == OPERATIONS


def test_a_random_walk_keeps_every_promise(new_world, world):
    for seed in range(2 if world.folder else 1):
        world, twin = (new_world("sqlite" if world.folder else "firestore") for _ in range(2))
        walk = Walk(world, seed, twin)
        walk.run(50 if world.folder else 25)
        assert walk.kills == walk.done.total() and len(walk.done) > 10


@pytest.mark.parametrize("operation", OPERATIONS)
def test_an_operation_may_die_after_each_of_its_commits(sqlite_world, tmp_path, operation):
    setting, space = Walk(sqlite_world, seed=3), "work" if operation in WHOLE_SPACES else "default"
    for earlier in ["create_memories", "create_memory", *BEFORE.get(operation, [])]:
        setting.play(earlier, dies_after=1000, caller=(), space=space)
    dies_after, commits = 1, 1
    while dies_after <= commits:
        folders = [shutil.copytree(sqlite_world.folder, tmp_path / f"{dies_after}{name}") for name in "ab"]
        world, twin = (World(wiring.local_services(each, embedder="none"), each) for each in folders)
        walk = setting.continued_in(world, twin)
        commits = walk.play(operation, dies_after, caller=(), space=space)
        assert commits and walk.kills == 1
        dies_after += 1
        for each in (world, twin):
            wiring.close(each.services)
