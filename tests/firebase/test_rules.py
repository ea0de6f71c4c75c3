"""The security rules, as the Firestore emulator enforces them on an app's requests."""

import uuid
from datetime import UTC, datetime

import httpx
import jwt
import pytest
from google.cloud.firestore_v1 import GeoPoint, _helpers, types

from corememory.deploying.rules import merge_rules, whole_rules
from corememory.memories.memory import Draft

SERVER, SIGNED_OUT = "the server", None
FULL = {
    "pinned": True,
    "content": "Lunch with Ana",
    "title": "Lunch",
    "type": "meeting",
    "tags": ["food"] * 50,
    "utc_offset": 780,
    "weight": 1,
    "priority_score": 7.5,
    "sensitivity": "sensitive",
    "created_at": datetime(2025, 3, 1, tzinfo=UTC),
    "expires": "2099-01-01T00:00:00Z",
    "timezone": "Europe/Lisbon",
    "ai_interpretation": "A friend.",
    "related_entities": ["Ana"],
    "structured_content": {"dish": "soup"},
    "template_id": "person",
    "template_version": 1,
    "location": "Porto",
    "facts": [{"predicate": "likes", "object": "soup", "quote": "soup"}],
    "context": {"conversation_id": "c", "turn": 0, "speaker": "Ana", "role": "other"},
    "metadata": {"screen": "home"},
}
LINK = {"memory_ids": ["a", "b"], "relationship_type": "related_to"}


class Database:
    def __init__(self, http, rules):
        self.http, self.project = http, f"demo-rules-{uuid.uuid4().hex[:8]}"
        files = {"rules": {"files": [{"name": "firestore.rules", "content": rules}]}}
        reply = http.put(f"/emulator/v1/projects/{self.project}:securityRules", json=files)
        assert reply.status_code == 200, reply.text

    def allows(self, who, method, path, data=None, only=()):
        claims = {"sub": who, "user_id": who, "aud": self.project}
        token = "owner" if who == SERVER else jwt.encode(claims, None, "none")
        reply = self.http.request(
            method,
            f"/v1/projects/{self.project}/databases/(default)/documents/{path}",
            params={"updateMask.fieldPaths": list(only)},
            content=None
            if data is None
            else types.Document.to_json(types.Document(fields=_helpers.encode_dict(data))),
            headers={"Content-Type": "application/json"}
            | ({"Authorization": f"Bearer {token}"} if who else {}),
        )
        assert reply.status_code in (200, 403, 404), reply.text
        return reply.status_code != 403


@pytest.fixture(scope="module")
def http(firestore_host):
    with httpx.Client(base_url=f"http://{firestore_host}", timeout=60) as http:
        yield http


@pytest.fixture(scope="module")
def db(http):
    return Database(http, whole_rules("corememory"))


def writes(db, data, path=None):
    return db.allows("ada", "PATCH", f"corememory/ada/{path or 'memories/' + uuid.uuid4().hex}", data)


def test_the_owner_may_write_content_alone_or_every_field_of_a_draft(db):
    assert FULL.keys() == Draft.model_fields.keys() - {"id", "path"}
    assert writes(db, {"content": "x"})
    assert writes(db, FULL)
    assert writes(db, FULL, "memories/again") and writes(db, FULL | {"content": "Dinner"}, "memories/again")
    assert writes(db, dict.fromkeys(FULL) | {"content": "x"})
    assert writes(db, {"content": "é" * 50_000, "location": GeoPoint(41.1, -8.6)})


def test_an_invalid_memory_is_refused(db):
    faults = [
        *({"content": bad} for bad in (None, "", " \n", 7, "x" * 50_001)),
        *({name: "yes" if name == "pinned" else True} for name in FULL),
        *({"context": bad} for bad in ({"role": "system"}, {"turn": -1}, {"mood": "fine"})),
        {"type": "nonsense"},
        {"tags": ["t"] * 51},
        {"weight": 1.5},
        {"sensitivity": "secret"},
        {"created_at": "yesterday"},
        {"colour": "red"},
        {"source": {"actor": "client:bank"}},
        {"path": "style/voice"},
        {"format": 1},
    ]
    assert [fault for fault in faults if writes(db, {"content": "x"} | fault)] == []
    assert not writes(db, {"title": "no content"})
    assert not writes(db, {"content": "x"}, "memories/core")
    assert not writes(db, {"content": "x"}, f"memories/{'i' * 129}")


def test_an_app_can_edit_what_the_server_wrote_but_not_its_fields(db):
    path = "corememory/ada/memories/page"
    server = {
        "source": {"origin": "api", "actor": "client:x", "write": "w1"},
        "path": "notes/car",
        "format": 1,
    }
    assert db.allows(SERVER, "PATCH", path, {"content": "old"} | server)
    assert db.allows("ada", "PATCH", path, {"content": "new"}, only=["content"])
    assert db.allows("ada", "PATCH", path, {"content": "newer"} | server)
    for name in server:
        assert not db.allows("ada", "PATCH", path, {name: "changed"}, only=[name])
        assert not db.allows("ada", "PATCH", path, {}, only=[name])
    assert db.allows("ada", "DELETE", path)


def test_a_link_needs_two_members_and_a_type(db):
    assert writes(db, LINK | {"observation": "Same trip", "strength": 0.9}, "links/good")
    faults = [
        {"memory_ids": ["a"]},
        {"memory_ids": ["a", "a"]},
        {"relationship_type": ""},
        {"strength": 2},
        {"format": 1},
    ]
    assert [fault for fault in faults if writes(db, LINK | fault, "links/bad")] == []


def test_a_space_takes_the_same_writes_under_a_valid_name(db):
    assert writes(db, FULL, "spaces/Coach_1.a-b/memories/m") and writes(db, LINK, "spaces/coach/links/l")
    assert not writes(db, {"content": 7}, "spaces/coach/memories/m")
    assert not writes(db, LINK | {"strength": 2}, "spaces/coach/links/l")
    assert not writes(db, {"content": "x"}, "spaces/coach") and not db.allows(
        "ada", "GET", "corememory/ada/spaces"
    )
    for name in ("default", "-x", "a b", "é", "x" * 65, "a/spaces/b"):
        assert not writes(db, {"content": "x"}, f"spaces/{name}/memories/m")
        assert not writes(db, LINK, f"spaces/{name}/links/l")


@pytest.mark.parametrize("space", ["", "spaces/coach/"])
def test_the_owner_reads_memories_links_and_the_core_and_nothing_else(db, space):
    for path in ("memories", "memories/m", "links", "links/l", "system/core", "system/sensitive"):
        assert db.allows("ada", "GET", f"corememory/ada/{space}{path}")
    for path in (
        "system",
        "system/host",
        "system/view",
        "index/m",
        "claims",
        "tokens/t",
        "memories/m/below/x",
    ):
        assert not db.allows("ada", "GET", f"corememory/ada/{space}{path}")
    for path in ("system/core", "system/sensitive", "system/erased", "system/deleting", "pending/p"):
        assert not writes(db, {"content": "x"}, space + path)
        assert not db.allows("ada", "DELETE", f"corememory/ada/{space}{path}")
    assert not db.allows("ada", "GET", "corememory")


@pytest.mark.parametrize(
    ("who", "uid"), [("bob", "ada"), (SIGNED_OUT, "ada"), ("~shared", "~shared"), ("eve", "eve")]
)
@pytest.mark.parametrize("space", ["", "spaces/coach/"])
def test_others_and_the_erased_may_do_nothing(db, who, uid, space):
    assert db.allows(SERVER, "PATCH", "corememory/eve/system/erased", {"format": 1})
    documents = {"memories/m": {"content": "x"}, "links/l": LINK, "system/core": {}, "system/sensitive": {}}
    for path, data in documents.items():
        path = f"corememory/{uid}/{space}{path}"
        tries = [("GET", path), ("GET", path.rpartition("/")[0]), ("PATCH", path, data), ("DELETE", path)]
        assert not any(db.allows(who, *request) for request in tries)


def test_merged_rules_guard_another_root_and_leave_the_app_as_it_was(http):
    theirs = """rules_version = '2';
    // match /databases/{old}/documents {
    service cloud.firestore { match /databases/{db}/documents { match /memories/{id} { allow read; } } }"""
    db = Database(http, merge_rules(theirs, "brain"))
    assert db.allows(SIGNED_OUT, "GET", "memories/m")
    assert db.allows("ada", "PATCH", "brain/ada/memories/m", {"content": "x"})
    assert not db.allows("bob", "GET", "brain/ada/memories/m")
    assert not db.allows("ada", "PATCH", "corememory/ada/memories/m", {"content": "x"})
