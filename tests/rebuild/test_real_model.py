"""Opt-in: a rebuild with a real model on any OpenAI-compatible server. No invented claim may become a fact.

ollama pull smollm2:135m
REAL_MODEL=smollm2:135m REAL_MODEL_URL=http://127.0.0.1:11434/v1 pytest -s tests/rebuild/test_real_model.py
"""

import json
import os
from dataclasses import replace

import pytest

from corememory.adapters.openai_model import OpenAIModel
from corememory.extraction.model.proposing import Proposed
from corememory.extraction.model.replies import items_in
from tests.rebuild.steps import notes, rebuild

NAME, URL = os.environ.get("REAL_MODEL"), os.environ.get("REAL_MODEL_URL", "http://127.0.0.1:11434/v1")
NOTES = [
    "My sister Ana is a dentist in Porto.",
    "Right, carry on.",
    "I live in Ghent.",
    "Would I enjoy working at Initech?",
    "I love origami.",
]


class Pressed(OpenAIModel):
    """Must fill every list. Left free, a small model proposes nothing, which would test nothing."""

    def __init__(self):
        super().__init__(NAME, URL, "", 600)
        self.replies = []

    def generate(self, prompt):
        [(key, items)] = prompt.schema["properties"].items()
        filled = {key: items | {"minItems": len(NOTES), "maxItems": len(NOTES)}}
        reply = super().generate(
            replace(prompt, schema=prompt.schema | {"properties": filled}, max_tokens=1500)
        )
        self.replies.append(reply.text)
        return reply


@pytest.mark.skipif(not NAME, reason="set REAL_MODEL to test with a real model")
def test_a_real_model_completes_a_rebuild_and_nothing_it_invents_is_stored(sqlite_world):
    model = sqlite_world.services.model = Pressed()
    written = dict(zip(notes(sqlite_world, *NOTES), NOTES, strict=True))
    job, ada = rebuild(sqlite_world), sqlite_world.user()
    profile, facts = ada.get_profile().wire(), ada.list_facts(limit=100).facts
    print(
        "Replies:",
        *(" ".join(reply.split()) for reply in model.replies),
        "Facts:",
        *(f"{fact.source}: {fact.text}" for fact in facts),
        sep="\n",
    )
    print(
        json.dumps(
            {"summary": profile["summary"], "insights": profile["insights"], "profile": profile["profile"]}
        )
    )
    print(job, ada.get_status().usage)
    assert job.status == "completed"
    assert items_in(model.replies[0], "claims", Proposed)
    for fact in facts:
        assert all(
            fact.object.lower() in e.quote.lower() and e.quote in written[e.memory_id] for e in fact.evidence
        )
    about_owner = " ".join(fact.object for fact in facts if fact.subject == "user")
    assert not any(word in about_owner for word in ("dentist", "Porto", "Initech"))
    assert (profile["core"]["location"], "work" in profile["core"]) == ({"city": "Ghent"}, False)
    for origin in profile["host"]["overview_provenance"].values():
        assert all(cited["quote"] in written[cited["memory_id"]] for cited in origin["evidence"])
