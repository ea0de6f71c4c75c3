"""Every inferred value cites a memory, and a quote that is really in it."""

import json
import random

from tests.support import lives
from tests.support.fakes import ScriptedModel
from tests.support.phrase_model import kind_of

INVENTED = "Quillfeather"
VALUES = [*lives.PLACES, *lives.EMPLOYERS, *lives.THINGS, *lives.PEOPLE, INVENTED]


def guess(chance, text):
    """A claim that pairs any predicate with any value, and quotes the text, a part of it, or nothing real."""
    value = chance.choice([value for value in VALUES if value in text] * 8 + VALUES)
    quotes = [text[:200], chance.choice(text.split(". ")), f"I live in {value}.", value]
    predicate = chance.choice(["lives_in", "works_at", "likes", "name", "visited"])
    return {"subject": "user", "predicate": predicate, "object": value, "quote": chance.choice(quotes)}


def careless_model(chance):
    def answer(prompt):
        data, kind = json.loads(prompt.data), kind_of(prompt)
        if kind == "verdicts":
            return {kind: [{"ref": check["ref"], "supported": True} for check in data["to_check"]]}
        memories = data.get("memories", [])
        items = [guess(chance, memory["text"]) | {"ref": memory["ref"]} for memory in memories * 3]
        if kind == "notes":
            items = [item | {"kind": "trait", "text": f"Fond of {item['object']}"} for item in items]
        return {kind: items}

    return ScriptedModel(answer)


def test_whatever_writers_and_the_model_propose_only_quoted_values_are_kept(world):
    checked = set()
    for seed in lives.seeds(world, sqlite=6, firestore=1):
        chance, user = random.Random(seed), world.user(f"user{seed}")
        world.services.model, judge = careless_model(chance), ("model", "rules")[seed % 2]
        world.configure(judge=judge)
        drafts = [lives.memory(chance) | {"id": f"m{number}"} for number in range(25)]
        user.create_memories(
            memories=[draft | {"facts": [guess(chance, draft["content"])]} for draft in drafts]
        )
        world.settle(f"user{seed}")
        for draft in chance.sample(drafts, 4):
            user.update_memory(id=draft["id"], patch={"content": lives.sentence(chance)})
        contents = {memory.id: memory.content for memory in user.list_memories().memories}

        for fact in user.list_facts(include_superseded=True, limit=100).facts:
            assert fact.evidence and all(item.quote in contents[item.memory_id] for item in fact.evidence)
            if fact.object in VALUES:
                # A person may be shown under their full name.
                assert all(fact.object.split()[0] in item.quote for item in fact.evidence)
            is_cued = fact.source == "rule" or (fact.source, judge) == ("model", "rules")
            if (fact.subject, fact.predicate) == ("user", "lives_in") and is_cued:
                said = (f"I live in {fact.object}", f"We moved to {fact.object}")
                assert all(any(s in contents[item.memory_id] for s in said) for item in fact.evidence)
            checked.add(fact.source)
        profile = user.get_profile()
        for origin in [*profile.host.provenance.values(), *profile.host.overview_provenance.values()]:
            assert origin.evidence and all(item.quote in contents[item.memory_id] for item in origin.evidence)
        assert ("/name" in profile.host.provenance) == bool(profile.core.name) == ("name" not in profile.gaps)
        assert INVENTED not in json.dumps([profile.wire(), user.list_facts(limit=100).wire()])
    assert len(checked) > 1


def test_an_ending_in_a_delicate_memory_empties_the_field_and_shows_nothing_of_itself(world):
    ada = world.user()
    ada.create_memory(content="I work at Globex.", created_at="2024-01-01")
    ada.create_memory(content="I left Globex. I was diagnosed with asthma.", created_at="2025-01-01")
    profile = ada.get_profile()
    assert profile.profile.company is None
    assert "asthma" not in json.dumps(profile.wire())
