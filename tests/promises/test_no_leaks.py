"""Nothing leaks between users or spaces, nor from a sensitive memory to a client without that scope."""

import random

from corememory.access.caller import DEFAULT_GRANT
from corememory.api.table import table
from corememory.base.errors import CoreMemoryError
from tests.support import lives
from tests.support.coaching import coaching
from tests.support.fakes import WordEmbedder
from tests.support.phrase_model import PhraseModel

SECRET = "Zorblaxt"
# These differ between any two users, however alike.
INCIDENTAL = {"version", "updated_at", "updated", "last_updated", "last_full_rebuild", "last_generated"}
INCIDENTAL |= {"suggestion_id", "inferred_at"}
QUESTIONS = [
    ("get_profile", {}),
    ("get_profile", {"format": "summary"}),
    ("profile_get", {}),
    ("get_memory", {"id": "core"}),
    ("get_memory", {"id": "s0"}),
    ("memory_read", {"path": "pages/s0"}),
    ("memory_list", {}),
    ("list_memories", {"limit": 7}),
    ("list_memories", {"tags": [SECRET]}),
    ("list_memories", {"entity": "Ines"}),
    ("list_links", {}),
    ("list_facts", {"include_superseded": True, "limit": 100}),
    ("list_facts", {"subject": "Ines", "as_of": "2022-06-01T00:00:00Z"}),
    ("list_entities", {"limit": 5}),
    ("list_entities", {"type": "Person"}),
    ("list_labels", {}),
    ("list_app_fields", {}),
    ("list_templates", {}),
    ("get_template", {"id": "task"}),
    ("list_relationships", {}),
    ("get_relationship", {"entity_id": "Ines"}),
    ("get_relationship", {"entity_id": f"Ines {SECRET}"}),
    ("get_user_analysis", {}),
    ("get_episode", {"id": "chat"}),
    ("context_brief", {"focus": "Where do I live?"}),
    ("ask", {"question": "Where do I live?"}),
    ("suggest_templates", {"content": "I need to call Ines about the roof"}),
    ("memory_search", {"query": "x", "similar_to": "s0"}),
    *(
        ("memory_search", {"query": query})
        for query in (
            SECRET,
            "Where do I work?",
            "lunch and jazz",
            "Who is Ines?",
            "What topics came up in 2022?",
        )
    ),
]


def comparable(value):
    if isinstance(value, dict):
        return {key: comparable(item) for key, item in value.items() if key not in INCIDENTAL}
    if isinstance(value, list):
        return [comparable(item) for item in value]
    return round(value, 5) if isinstance(value, float) else value


def answer(user, operation, arguments):
    try:
        return comparable(user.call(operation, arguments).wire())
    except CoreMemoryError as error:
        assert error.code != "internal", operation
        return error.body()


def remembered(chance, id, sensitive):
    fields = lives.memory(chance, sensitive) | {"id": id, "path": f"pages/{id}"}
    if chance.random() < 0.4:
        fields["context"] = {"conversation_id": "chat", "turn": chance.randrange(10_000)}
    predicate, value = chance.choice([("weight_kg", chance.randint(60, 90)), ("goal", id), ("injuries", id)])
    fields["content"] += f" See {id}."
    fields["facts"] = [{"predicate": predicate, "object": value, "quote": f"See {id}"}]
    if sensitive:
        fields["content"] += f" My friend Ines {SECRET} loves lunch."
        fields["tags"].append(SECRET)
    return fields


def test_the_questions_cover_every_read_that_a_default_grant_allows():
    readable = {
        name
        for name, operation in table().items()
        if operation.effect == "read"
        and operation.audience == "anyone"
        and "audit:read" not in operation.needs
    }
    assert readable == {name for name, _ in QUESTIONS}


def test_a_default_grant_gets_the_same_answers_with_and_without_the_sensitive_memories(world):
    world.services.embedder, world.services.app = WordEmbedder(size=32), coaching()
    notes = {"I love": [{"kind": "pattern", "text": "Has strong likes."}]}
    world.services.model = PhraseModel({SECRET: [{"predicate": "likes", "object": "lunch"}]}, notes)
    now = world.clock()
    world.services.clock = lambda: now
    for seed in lives.seeds(world, sqlite=3, firestore=1):
        chance = random.Random(seed)
        normal = [remembered(chance, f"n{number}", 0) for number in range(30)]
        sensitive = [remembered(chance, f"s{number}", 1) for number in range(20)]
        for uid, memories in ((f"plain{seed}", normal), (f"mixed{seed}", normal + sensitive)):
            owner = world.user(uid)
            owner.set_preferences(patch={"companion": {"enabled": True}})
            owner.create_memories(memories=memories)
            owner.link_memories(memory_ids=["n0", "n1"], relationship_type="follows")
            if len(memories) > len(normal):
                owner.profile_update(namespace="app", patch={"injuries": [SECRET]})
                owner.link_memories(memory_ids=["n0", "s0"], relationship_type="follows")
                owner.create_memory(
                    template_id="task", content={"task_description": SECRET}, sensitivity="sensitive"
                )
            world.settle(uid)
        plain, mixed = (world.user(f"{name}{seed}", client="Quill") for name in ("plain", "mixed"))
        assert plain.get_profile().app.keys() >= {"weight_kg", "goal"}
        for operation, arguments in QUESTIONS:
            assert answer(mixed, operation, arguments) == answer(plain, operation, arguments), (
                operation,
                arguments,
            )
        assert world.user(f"mixed{seed}").memory_search(query=SECRET).results[0].sensitivity == "sensitive"


def test_one_users_memories_change_nothing_for_another(world):
    world.services.embedder, world.services.app = WordEmbedder(size=32), coaching()
    chance = random.Random(0)
    world.user("u1").create_memories(memories=[remembered(chance, f"n{number}", 0) for number in range(12)])
    world.settle("u1")
    before = [answer(world.user("u1"), *question) for question in QUESTIONS]
    theirs = [
        remembered(chance, f"{kind}{number}", 1) | {"sensitivity": "normal"}
        for kind in "ns"
        for number in range(12)
    ]
    world.user("u10").create_memories(memories=theirs)
    world.settle("u10")
    assert [answer(world.user("u1"), *question) for question in QUESTIONS] == before


def test_a_bound_client_gets_the_same_answers_with_and_without_other_spaces(world):
    world.services.embedder, world.services.app = WordEmbedder(size=32), coaching()
    world.services.model = PhraseModel({SECRET: [{"predicate": "likes", "object": "lunch"}]})
    now = world.clock()
    world.services.clock = lambda: now
    scopes = [*DEFAULT_GRANT, "memory.sensitive:read", "audit:read"]
    for own, others in (("coach", ("default", "coach2")), ("default", ("coach",))):
        chance = random.Random(own)
        memories = [remembered(chance, f"n{number}", 0) for number in range(12)]
        theirs = [remembered(chance, f"{kind}{number}", 1) for kind in "ns" for number in range(6)]
        for uid in (f"alone-{own}", f"beside-{own}"):
            world.inside(own).user(uid).set_preferences(patch={"companion": {"enabled": True}})
            world.inside(own).user(uid).create_memories(memories=memories)
        for other in (world.inside(name) for name in others):
            owner = other.user(f"beside-{own}")
            owner.create_memories(memories=[each | {"sensitivity": "normal"} for each in theirs])
            owner.profile_update(patch={"name": SECRET, "timezone": "Asia/Tokyo"})
            owner.save_label(name=SECRET, description=SECRET)
            owner.save_template(template_name=SECRET, fields=[{"name": "what"}], trigger_keywords=["roof"])
            owner.reject_fact(id=owner.list_facts().facts[0].id)
            other.user(f"beside-{own}", "Quill", scopes).memory_search(query=SECRET)
        world.settle(f"alone-{own}")
        world.settle(f"beside-{own}")
        alone, beside = (
            world.inside(own).user(f"{how}-{own}", "Quill", scopes) for how in ("alone", "beside")
        )
        assert beside.audit_list().entries == []
        for question in QUESTIONS:
            assert answer(beside, *question) == answer(alone, *question), question
        assert beside.get_profile().statistics.total_memories == 12
