"""The pages about importing, with sample files under the names that they use."""

import json
import re
import shutil
import zipfile

import pytest

from corememory import CoreMemory
from corememory.base.errors import Forbidden
from tests.support import manual
from tests.support.import_files import SAMPLES
from tests.support.reader import reader_in

MEM0 = [
    {"id": "1", "memory": "Works at Stripe", "user_id": "ada"},
    {"id": "2", "memory": "Lives in Oslo", "user_id": "bo"},
]


@pytest.fixture
def reader(tmp_path):
    with reader_in(tmp_path) as reader:
        yield reader


def opened(folder):
    return CoreMemory.local(folder, embedder="none", background=False)


def test_files_are_imported_undone_exported_restored_and_erased(reader):
    shutil.copy(SAMPLES / "inbox.mbox", reader.folder)
    (reader.folder / "articles").mkdir()
    (reader.folder / "articles/travel.md").write_text("I live in Oslo.")
    blocks = manual.examples("guides/import-export.md")
    reader.follow(blocks[:2])
    reader.env["IMPORT_ID"] = re.search(r"--undo (\w+)", reader.printed)[1]
    reader.follow(blocks[2:])

    with opened(reader.folder / "new-folder") as restored:
        roles = {each.content: each.context.role for each in restored.user("ada").list_memories().memories}
    assert (
        "I live in Porto." not in roles and roles["I live in Oslo."] == "other" and "user" in roles.values()
    )
    with opened(reader.home / ".local/share/corememory") as memory, pytest.raises(Forbidden):
        memory.user("ada").list_memories()

    listed = manual.path_of("reference/formats.md").read_text("utf-8")
    names = zipfile.ZipFile(reader.folder / "ada.zip").namelist()
    assert [name for name in names if "/" not in name and f"`{name}`" not in listed] == []


def test_mem0s_memories_become_facts_about_each_of_its_users(reader):
    (reader.folder / "mem0.json").write_text(json.dumps({"results": MEM0}))
    reader.follow(manual.examples("guides/from-mem0.md", "sh"))
    with opened(reader.folder / "data") as memory:
        (work,) = memory.user("ada").list_memories().memories
        assert (work.content, work.metadata["mem0_memory"]) == ("I work at Stripe", "Works at Stripe")
        assert memory.user("bo").get_profile().core.location.city == "Oslo"
