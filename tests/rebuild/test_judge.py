"""The judge decides what a model's claims mean, and the model can end, correct and overrule."""

import json

import pytest

from corememory.extraction.model.traps import try_traps
from corememory.language.lexicon import table
from corememory.ports.store import patch
from corememory.upkeep.fold.state import state_path
from corememory.upkeep.sweep import sweep
from tests.rebuild.steps import facts, notes, rebuild, use
from tests.support.shorthand import alternating

HIRED = "Acme hired me in March."
CLAIMS = {"hired me": [{"predicate": "works_at", "object": "Acme"}]}


def chat(world, *turns, conversation="c", **fields):
    return (
        world.user()
        .memory_ingest(conversation_id=conversation, messages=alternating(turns), **fields)
        .memory_ids
    )


def explained(world, id):
    return [(c.source, c.object, c.kept, c.code) for c in world.user().explain_memory(id=id).claims]


@pytest.mark.parametrize(("judge", "kept", "code"), [("model", True, "judged"), ("rules", False, "no_cue")])
def test_a_right_claim_in_words_that_no_pattern_knows_needs_the_models_judge(world, judge, kept, code):
    world.configure(judge=judge)
    model = use(world, claims={"chai": [{"predicate": "works_as", "object": "chai wala"}]})
    (id,) = notes(world, "Selling tea is my trade, folks say chai wala.")
    world.settle()
    assert explained(world, id) == [("model", "chai wala", kept, code)]
    assert len(model.shown("verdicts")) == kept


def test_the_judge_refuses_a_proposal_and_overrules_a_rule_and_the_owner_sees_why(world):
    use(world, claims={"Priya": [{"predicate": "name", "object": "Priya"}]}, doubts=lambda check: True)
    (id,) = notes(world, "Look up the customer Priya. I live in Dubai.")
    assert facts(world) == [("lives_in", "Dubai")]
    world.settle()
    assert facts(world) == []
    assert explained(world, id) == [
        ("model", "Priya", False, "unsupported"),
        ("rule", "Dubai", False, "unsupported"),
    ]


def test_no_judge_overrules_a_writer_who_is_told_what_was_refused(world):
    use(world, doubts=lambda check: True)
    said = f"{HIRED} I don't live in Rome. My sister works at Initech. I wish I lived in Oslo."
    given = [("works_at", "Acme"), ("lives_in", "Rome"), ("works_at", "Initech"), ("likes", "tea")]
    given.append(("lives_in", "Oslo"))
    written = [{"predicate": predicate, "object": value, "quote": said} for predicate, value in given]
    refused = world.user().create_memory(content=said, facts=written).refused_facts
    assert [(each.index, each.code) for each in refused] == [
        (1, "denial"),
        (2, "about_another"),
        (3, "value_missing"),
        (4, "supposed"),
    ]
    world.settle()
    assert facts(world) == [("works_at", "Acme")]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("", "empty"),
        ('{"verdicts": []}', "empty"),
        ('{"verdicts": [{"ref": 1, "suppo', "cut_off"),
        ('{"verdicts": [{"ref": 1, "supported": "perhaps"}]}', "malformed"),
        ('{"verdicts": [{"ref": 77, "supported": true}]}', "malformed"),
    ],
)
def test_bad_verdicts_fail_the_job_with_their_cause_and_lose_nothing(world, reply, cause):
    model = use(world, claims=CLAIMS, hook=lambda kind, data: reply if kind == "verdicts" else None)
    notes(world, HIRED, "I live in Graz.")
    job = rebuild(world)
    assert (job.status, job.error.partition(":")[0]) == ("failed", cause)
    assert facts(world) == [("lives_in", "Graz")]
    model.hook = None
    assert rebuild(world).status == "completed"
    assert set(facts(world)) == {("lives_in", "Graz"), ("works_at", "Acme")}


def test_a_claim_that_the_judge_passes_over_is_not_kept(sqlite_world):
    only_first = json.dumps({"verdicts": [{"ref": 1, "supported": True}]})
    two = {"hired me": [*CLAIMS["hired me"], {"predicate": "likes", "object": "March"}]}
    use(sqlite_world, claims=two, hook=lambda kind, data: only_first if kind == "verdicts" else None)
    (id,) = notes(sqlite_world, HIRED)
    sqlite_world.settle()
    assert [code for *_, code in explained(sqlite_world, id)] == ["judged", "no_verdict"]


def test_a_correction_in_any_language_ends_the_fact_that_it_replaces_until_it_is_deleted(world):
    script = {
        "Marcus": [{"predicate": "husband", "object": "Marcus"}],
        "Markus": [{"predicate": "husband", "object": "Markus", "replaces": "Marcus"}],
    }
    model = use(world, claims=script)
    notes(world, "Mein Mann heißt Marcus.", created_at="2025-01-01")
    world.settle()
    (typo,) = notes(world, "Tippfehler, er heißt Markus.", created_at="2025-01-02")
    world.settle()
    assert json.loads(model.shown("claims")[-1])["known"][0]["object"] == "Marcus"
    assert facts(world) == [("husband", "Markus")]
    world.user().delete_memory(id=typo)
    assert facts(world) == [("husband", "Marcus")]


def test_a_reading_that_saw_other_turns_goes_with_them(world):
    model = use(
        world, claims={"ward": [{"subject": "Zorblaxt", "predicate": "works_as", "object": "ward clerk"}]}
    )
    first, _, _ = chat(world, "Zorblaxt has a new job", "As what?", "ward clerk")
    world.settle()
    (item,) = [
        each for each in json.loads(model.shown("claims")[0])["memories"] if each["text"] == "ward clerk"
    ]
    assert item["before"] == [{"by": "assistant", "text": "As what?"}]
    assert facts(world) == [("works_as", "ward clerk")]
    model.claims = {}
    world.user().delete_memory(id=first)
    assert facts(world) == []
    assert "zorblaxt" not in str(world.documents()).lower()
    assert b"zorblaxt" not in world.file_bytes().lower()


def test_a_sensitive_turn_or_fact_is_never_shown_beside_a_normal_one(world):
    model = use(world, claims={"wheel": [{"subject": "Zorblaxt", "predicate": "owns", "object": "wheel"}]})
    (secret,) = chat(world, "I work at Zorblaxt.")
    chat(world, "a wheel")
    world.settle()
    model.claims, model.prompts = {}, []
    world.user().update_memory(id=secret, patch={"sensitivity": "sensitive"})
    assert world.user(client="chat").list_facts().facts == []
    world.settle()
    assert any("wheel" in data for data in model.shown())
    assert not any("wheel" in data and "Zorblaxt" in data for data in model.shown())


def test_new_memories_are_read_together_within_a_minute_of_a_pause(world):
    model, ada = use(world, claims=CLAIMS), world.user()
    for content in (HIRED, "Rain.", "Sleet."):
        ada.create_memory(content=content)
        ada.get_profile()
        world.deliver(within=0)
        world.clock.advance(20)
    assert model.prompts == []
    last_write = world.clock()
    world.deliver(within=40)
    assert (world.clock() - last_write).total_seconds() < 40
    assert (len(model.shown("claims")), facts(world)) == (1, [("works_at", "Acme")])


def test_turning_inference_back_on_has_the_model_read_again(world):
    use(world, claims=CLAIMS)
    world.user().set_preferences(patch={"core_memory": {"enable_profile_inference": False}})
    notes(world, HIRED)
    world.deliver()
    world.user().set_preferences(patch={"core_memory": {"enable_profile_inference": True}})
    world.deliver()
    assert facts(world) == [("works_at", "Acme")]


def test_after_an_upgrade_the_sweep_has_stored_memories_read_again(world):
    model, space = use(world), world.space()
    (id,) = notes(world, HIRED)
    world.settle()
    as_before = [patch(state_path(space), {"edition": 1}), patch(space.path("readings", id), {"edition": 1})]
    space.commit(*as_before)
    model.claims = CLAIMS
    sweep(world.services)
    world.deliver()
    assert facts(world) == [("works_at", "Acme")]


def test_the_prose_passes_the_judge(world):
    drafted = [
        {"kind": "summary", "text": "They teach Latin."},
        {"kind": "summary", "text": "Their wife teaches."},
    ]
    use(world, notes={"Latin": drafted}, doubts=lambda check: "wife" in check["object"])
    notes(world, "I teach Latin.")
    rebuild(world)
    assert world.user().get_profile().insights.summary == "They teach Latin."


def test_an_empty_list_answers_the_prompt_for_summaries(sqlite_world):
    use(sqlite_world, hook=lambda kind, data: '{"summaries": []}' if kind == "summaries" else None)
    chat(sqlite_world, "Rain again.", "Oh dear.", "Sleet too.")
    assert rebuild(sqlite_world).status == "completed"


def test_the_traps_catch_a_judge_that_agrees_with_everything():
    truths = [trap["supported"] for trap in table("traps", "extraction")["traps"]]

    def answering(verdicts):
        given = [{"ref": ref, "supported": verdict} for ref, verdict in enumerate(verdicts, 1)]
        return lambda prompt: json.dumps({"verdicts": given})

    assert try_traps(answering(truths)).passed
    assert not try_traps(answering([True] * len(truths))).passed
    assert not try_traps(answering([False] * len(truths))).passed


def test_a_rules_phrase_gives_way_to_the_models_neater_one(sqlite_world):
    use(sqlite_world, claims={"permit": [{"predicate": "plans", "object": "apply for a permit"}]})
    notes(sqlite_world, "I'm planning to apply for a permit soon.")
    assert facts(sqlite_world) == [("has_goal", "apply for a permit soon")]
    sqlite_world.settle()
    assert facts(sqlite_world) == [("plans", "apply for a permit")]


def test_a_bare_ending_ends_the_fact_that_the_question_named(sqlite_world):
    ending = {"predicate": "works_at", "object": "Left", "ends": True, "replaces": "Acme"}
    use(sqlite_world, claims={"Left": [ending]})
    chat(sqlite_world, "I work at Acme.", "Are you still there?", "Left")
    sqlite_world.settle()
    assert facts(sqlite_world) == []
    assert [entity.name for entity in sqlite_world.user().list_entities().entities] == ["Acme"]


def test_the_judge_sees_the_turn_that_began_a_role_play(sqlite_world):
    model, opening = use(sqlite_world), "lets do a roleplay"
    chat(sqlite_world, opening, *["Go on.", "Onward."] * 4, "Your trade?", "I am a blacksmith.")
    sqlite_world.settle()
    (check,) = json.loads(model.shown("verdicts")[0])["to_check"]
    assert [turn["text"] for turn in check["before"]] == [opening, "Your trade?"]
