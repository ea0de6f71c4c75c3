"""What the first release stored must open, whole, in every later one. Never regenerate `format_1/`.

`data.zip` is an embedded data folder, `export.zip` an export of its user `ada`, and `expected.json` some of
the answers that they gave, with the token of a client.
"""

import json
import shutil
from pathlib import Path

import pytest

from corememory import wiring
from corememory.access.caller import Call
from corememory.ports.store import put
from corememory.transfer.importing.files import import_paths
from tests.support.fakes import WordEmbedder
from tests.support.world import World

FOLDER = Path(__file__).parent / "format_1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
OF_THE_COPY = {"version", "updated_at"}


def assert_holds(found, expected, where):
    """A later release may add keys to an answer, but not lose or change any."""
    if isinstance(expected, dict):
        for key in expected.keys() - OF_THE_COPY:
            assert_holds(found[key], expected[key], f"{where}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), where
        for number, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{where}.{number}")
    else:
        assert found == expected, where


def assert_whole(world):
    world.services.embedder = WordEmbedder()
    ada = world.user()
    for _ in ("as it was stored", "derived again"):
        for operation, arguments, expected in EXPECTED["answers"]:
            assert_holds(ada.call(operation, arguments).wire(), expected, operation)
        assert {"golf"} == {fact.object for fact in ada.list_facts(rejected=True).facts}
        assert "model" in {fact.source for fact in ada.list_facts(subject="user", limit=100).facts}
        assert ada.memory_search(query="spare keys").results[0].id == "example-17"
        ada.rebuild_profile()
        world.settle()
        assert (ada.get_status().pending, ada.get_status().problems) == (0, [])
    ada.delete_memory(id="example-14")
    assert ada.get_profile().core.location.city == "Ghent"


@pytest.fixture
def stored(tmp_path):
    shutil.unpack_archive(FOLDER / "data.zip", tmp_path)
    services = wiring.local_services(tmp_path, embedder="none")
    yield World(services, tmp_path)
    wiring.close(services)


def test_the_data_folder_opens(stored):
    assert stored.post("profile_get", token=EXPECTED["token"]).status_code == 200
    assert_whole(stored)


def test_the_same_documents_open_on_firestore(stored, firestore_world):
    documents = stored.documents()
    unembedded = {"embedder": ""}
    firestore_world.space().commit(
        *(
            put(stored.space().path(path), data | unembedded if "embedder" in data else data)
            for path, data in documents.items()
        )
    )
    assert_whole(firestore_world)


def test_the_export_restores(world):
    import_paths(Call(world.space()), [FOLDER / "export.zip"])
    assert_whole(world)
