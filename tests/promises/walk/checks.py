"""What must hold of an account at any time."""

import json
import re

import orjson

from tests.promises.test_exact import derived, from_scratch

_WORD = re.compile(r"zq\d+qz")
_WRITTEN = ("memories", "links", "labels", "templates", "analyses", "replaced")
STATE = (*_WRITTEN, "imports", "grants", "upload_blobs", "system", "forget_requests")
_OF_THE_ACCOUNT = ("audit/", "grants/", "tokens/", "client_names/", "system/usage")
_CLIENT_READS = {
    "get_profile": {},
    "list_memories": {"limit": 100},
    "list_facts": {"limit": 100},
    "list_entities": {"limit": 100},
    "list_links": {"limit": 100},
    "list_labels": {},
    "memory_search": {"query": "see my friend", "limit": 50},
    "context_brief": {"token_budget": 4000},
}


def words_in(value):
    return set(_WORD.findall(orjson.dumps(value, default=str).decode()))


def _of(documents, collection):
    return {
        path.partition("/")[2]: data for path, data in documents.items() if path.startswith(f"{collection}/")
    }


def _without(data, *names):
    return {name: value for name, value in data.items() if name not in names}


def _state_of(documents):
    """What users wrote, less the ids and times in which two accounts differ by chance."""
    memories, host = _of(documents, "memories"), documents.get("system/host", {})
    said = {id: [data["content"], data.get("title")] for id, data in memories.items()}
    parts = {
        "memories": [
            _without(m, "created_at", "expires", "source") | {"by": m["source"]["actor"]}
            for m in memories.values()
        ],
        "links": [
            [[said.get(id) for id in link["memory_ids"]], link.get("observation"), link.get("binds")]
            for link in _of(documents, "links").values()
        ],
        "labels": [
            [each["name"], each["description"], each["sensitive"]]
            for each in _of(documents, "labels").values()
        ],
        "templates": [
            [each["template"]["template_name"], each["template"]["fields"]]
            for each in _of(documents, "templates").values()
        ],
        "analyses": {each["summary"] for each in _of(documents, "analyses").values()},
        "imports": [
            [each["created"], each["updated"], each["done"]] for each in _of(documents, "imports").values()
        ],
        "replaced": [json.loads(each["document"])["content"] for each in _of(documents, "replaced").values()],
        "requests": [
            [said.get(id), each["asked_by"]] for id, each in _of(documents, "forget_requests").items()
        ],
        "grants": [each["client"] for each in _of(documents, "grants").values()],
        "explicit": [[each["path"], each["value"], each["actor"]] for each in host.get("explicit", [])],
        "rejections": host.get("rejections", []),
        "merges": host.get("merges", []),
        "other": [
            host.get("preferences"),
            (host.get("analysis") or {}).get("summary"),
            bool(_of(documents, "upload_blobs")),
        ],
    }
    return {name: sorted(json.dumps(row, sort_keys=True) for row in rows) for name, rows in parts.items()}


def check_alike(documents, twins):
    found, expected = _state_of(documents), _state_of(twins)
    for name, rows in found.items():
        assert rows == expected[name], (
            f"repeat: {name} differ: {set(rows) ^ set(expected[name]) or 'in number'}"
        )


def check_forgotten(world, spaces):
    """A word that is not in anything written in a space is in no other document of it.

    One that is written in no space is in no byte of the files.
    """
    written = set().union(*map(_words_kept, spaces.values()))
    left = {word.decode() for word in re.findall(_WORD.pattern.encode(), world.file_bytes())} - written
    assert not left, f"forgetting: the files keep {left}"


def _words_kept(documents):
    stray = _of(documents, "forget_requests").keys() - _of(documents, "memories").keys()
    assert not stray, "forgetting: a request outlives its memory"
    written = words_in([documents.get("system/host"), *(_of(documents, name) for name in _WRITTEN)])
    if _of(documents, "upload_blobs"):
        written |= {word for word in words_in(documents) if len(word) > 9}
    if left := words_in(documents) - written:
        holders = {
            path.partition("/")[0] for path, data in documents.items() if words_in([path, data]) & left
        }
        raise AssertionError(f"forgetting: {holders} keep {left}")
    return written


def check_untouched(before, after):
    """Of a space in which nothing was done."""
    changed = {path for path in {*before, *after} if before.get(path) != after.get(path)}
    changed = {path for path in changed if not path.startswith(_OF_THE_ACCOUNT)}
    assert not changed, f"spaces: {sorted(changed)[:3]} changed in another space"


def check_hidden(world, documents):
    """A default client reads no word that only sensitive memories, their links and their labels have."""
    memories = _of(documents, "memories")
    hidden = {id for id, data in memories.items() if data.get("sensitivity") == "sensitive"}
    links = _of(documents, "links").values()
    for link in links:
        source, follower = link["memory_ids"]
        assert not link.get("binds") or follower in hidden or source not in hidden, (
            "leak: a follower is normal"
        )
    shown = words_in(
        [
            [data for id, data in memories.items() if id not in hidden],
            [link for link in links if hidden.isdisjoint(link["memory_ids"])],
            [label for label in _of(documents, "labels").values() if not label["sensitive"]],
            [
                each
                for each in documents.get("system/host", {}).get("explicit", [])
                if each["namespace"] == "core" or each["path"] == "/coach"
            ],
            documents.get("system/host", {}).get("analysis"),
        ]
    )
    client = world.user(client="reader")
    for operation, arguments in _CLIENT_READS.items():
        assert words_in(client.call(operation, arguments).wire()) <= shown, f"leak: {operation}"
    assert "injuries" not in {*client.get_profile().app, *documents.get("system/core", {}).get("app", ())}
    assert not client.list_facts(predicate="injuries").facts, "leak: a sensitive field's fact"


def check_grounded(world, documents):
    memories, profile = _of(documents, "memories"), world.user().get_profile()
    for name in profile.app:
        origin = profile.host.app_provenance[f"/{name}"]
        assert origin.evidence or not origin.inferred, "grounding: an inferred field has no evidence"
        assert all(cited.quote in memories[cited.memory_id]["content"] for cited in origin.evidence)
    for fact in world.user().list_facts(limit=100).facts:
        assert fact.evidence, "grounding: a fact has no evidence"
        for cited in fact.evidence:
            assert cited.quote in memories[cited.memory_id]["content"], (
                "grounding: a quote is not in its memory"
            )


def check_exact(world):
    assert world.user().get_status().problems == [], "exactness: there are problems"
    found, expected = derived(world, "ada"), from_scratch(world, "ada")
    differing = {path for path in {*found, *expected} if found.get(path) != expected.get(path)}
    assert not differing, f"exactness: {sorted(differing)[:3]} differ"
