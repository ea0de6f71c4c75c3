import json

from corememory.access.caller import Call, caller_for
from corememory.extraction.model.batching import BATCH_CHARACTERS
from corememory.extraction.model.summarising import MAX_SUMMARY
from corememory.memories.episodes.summaries import read_summary
from corememory.memories.filter_keys import conversation_key
from tests.rebuild.steps import notes, rebuild, use


def turns(world, *contents, conversation="c", first=0, **fields):
    drafts = [
        {"content": content, "context": {"conversation_id": conversation, "turn": turn}, **fields}
        for turn, content in enumerate(contents, first)
    ]
    return [result["id"] for result in world.user().create_memories(memories=drafts).wire()["results"]]


def summary(world, conversation="c", client=None):
    found = read_summary(Call(world.space("ada"), caller_for(client, None)), conversation_key(conversation))
    return found and found.text


def test_a_growing_conversation_sends_only_its_new_turns(world):
    model = use(world)
    turns(world, "one.", "two.")
    rebuild(world)
    turns(world, "three.", first=2)
    rebuild(world)
    assert summary(world) == "one. two. three."
    [sent] = json.loads(model.shown("summaries")[-1])["conversations"]
    assert (sent["summary_so_far"], sent["turns"]) == ("one. two.", [{"by": "user", "text": "three."}])


def test_a_turn_that_arrives_late_is_not_missed(sqlite_world):
    use(sqlite_world)
    turns(sqlite_world, "two.", "three.", first=1)
    rebuild(sqlite_world)
    turns(sqlite_world, "one.", created_at="2020-01-01")
    rebuild(sqlite_world)
    assert summary(sqlite_world) == "one. two. three."


def test_sensitive_turns_are_summarised_apart(world):
    model = use(world)
    turns(world, "plain one.", "plain two.")
    turns(world, "secret one.", "secret two.", first=2, sensitivity="sensitive")
    rebuild(world)
    assert summary(world, client="Bot") == "plain one. plain two."
    assert summary(world) == "plain one. plain two.\n\nsecret one. secret two."
    assert not any("plain" in data and "secret" in data for data in model.shown())


def test_a_summary_is_written_again_without_a_deleted_turn(world):
    use(world)
    ids = turns(world, "one.", "zugzwang.", "three.")
    rebuild(world)
    world.user().delete_memory(id=ids[1])
    assert "zugzwang" not in str(world.documents("ada"))
    world.settle("ada")
    assert summary(world) == "one. three."


def test_an_old_summary_does_not_carry_a_turn_that_was_deleted_during_the_call(world):
    model = use(world)
    doomed = turns(world, "zugzwang.", "two.")[:1]
    rebuild(world)
    turns(world, "three.", first=2)

    def hook(kind, data):
        if kind == "summaries" and doomed:
            world.user().delete_memory(id=doomed.pop())

    model.hook = hook
    rebuild(world)
    assert "zugzwang" not in str(world.documents("ada"))
    assert summary(world) == "two. three."


def test_a_fact_rejected_during_the_call_stays_out_of_the_summary(world):
    turns(world, "I like golf.", "two.", "three.")
    doomed = [fact.id for fact in world.user().list_facts().facts]

    def hook(kind, data):
        if kind == "summaries" and doomed:
            world.user().reject_fact(id=doomed.pop())

    use(world, hook=hook)
    rebuild(world)
    assert summary(world) == "two. three."


def test_conversations_share_calls_and_a_long_one_takes_several(sqlite_world):
    model = use(sqlite_world)
    for number in range(12):
        turns(sqlite_world, "hello.", "bye.", conversation=f"short{number}")
    notes(sqlite_world, "alone.", context={"conversation_id": "lone"})
    rebuild(sqlite_world)
    assert (len(model.shown("summaries")), summary(sqlite_world, "lone")) == (1, None)
    turns(sqlite_world, *(f"turn {number} " + "word " * 200 for number in range(30)))
    rebuild(sqlite_world)
    calls = model.shown("summaries")[1:]
    assert sum(len(json.loads(data)["conversations"][0]["turns"]) for data in calls) == 30
    assert max(map(len, calls)) < BATCH_CHARACTERS + MAX_SUMMARY + 200
    assert len(summary(sqlite_world)) <= MAX_SUMMARY


def test_a_sentence_with_a_name_from_elsewhere_is_dropped(sqlite_world):
    reply = json.dumps({"summaries": [{"ref": 1, "summary": "They greeted Bo. They met in Tartu."}]})
    use(sqlite_world, hook=lambda kind, data: reply if kind == "summaries" else None)
    turns(sqlite_world, "Hello, Bo.", "Hello.")
    rebuild(sqlite_world)
    assert summary(sqlite_world) == "They greeted Bo."


def test_a_turn_that_moves_away_while_the_model_writes_is_not_in_the_summary(world, monkeypatch):
    model = use(world)
    *_, moved = turns(world, "one.", "two.", "secret.")
    generate = model.generate

    def move_meanwhile(prompt):
        if "conversations" in json.loads(prompt.data):
            world.user().update_memory(id=moved, patch={"context": {"conversation_id": "other"}})
        return generate(prompt)

    monkeypatch.setattr(model, "generate", move_meanwhile)
    rebuild(world)
    assert summary(world) == "one. two."
