import json

import pytest

from corememory.base.errors import Forbidden, InvalidInput, RateLimited, Unavailable
from corememory.ports.model import ModelError
from corememory.search.framing import tokens
from tests.support.fakes import ScriptedModel

QUESTION = "When was the boiler serviced?"


def reply(*citations, answer="In May."):
    return {"citations": [{"ref": r, "quote": q} for r, q in citations], "answers": [{"text": answer}]}


@pytest.fixture
def ada(remember):
    return remember(boiler="The boiler was Serviced in May.", cat="The cat slept.")


def answering(world, answer):
    world.services.model = ScriptedModel(answer if callable(answer) else lambda prompt: answer)
    return world.services.model


def test_an_answer_cites_the_memorys_own_words(world, ada):
    model = answering(world, reply(("m1", "serviced in may")))
    answered = world.post("ask", {"question": QUESTION}).json
    assert (answered["answer"], answered["abstained"]) == ("In May.", False)
    assert answered["citations"] == [{"memory_id": "boiler", "quote": "Serviced in May"}]
    assert "cat" not in model.prompts[0].data and "boiler" not in model.prompts[0].instructions
    assert ada.get_status().usage.calls == 1


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (reply(("m1", "serviced in June")), "unsupported"),
        (reply(("m7", "serviced in May")), "unsupported"),
        (reply(("m1", "serviced in May"), ("m1", "by a plumber")), "unsupported"),
        (reply(("m1", ".")), "unsupported"),
        (reply(), "unsupported"),
        ({"citations": [], "answers": []}, "not_stated"),
    ],
)
def test_an_answer_without_true_citations_is_an_abstention(world, ada, answer, reason):
    answering(world, answer)
    answered = ada.ask(question=QUESTION)
    assert (answered.answer, answered.citations, answered.abstained) == (None, [], True)
    assert answered.reason == reason


def test_a_model_that_fails_is_a_clear_error(world, ada):
    def fail(prompt):
        raise ModelError("timeout", "The model did not answer in time.")

    for answer in (fail, "Sure! The answer is May."):
        answering(world, answer)
        with pytest.raises(Unavailable, match="no usable reply"):
            ada.ask(question=QUESTION)


@pytest.mark.parametrize("question", ["", "  \n"])
def test_an_empty_question_is_refused(world, question):
    with pytest.raises(InvalidInput, match="question"):
        world.user().ask(question=question)


def test_with_no_model_the_best_evidence_comes_with_a_notice(ada):
    answered = ada.ask(question=QUESTION)
    assert (answered.answer, answered.abstained, answered.reason) == (None, True, "no_model")
    assert [cited.quote for cited in answered.citations] == ["The boiler was Serviced in May."]
    assert "No model is set" in answered.notices[0]


def test_with_no_model_the_owners_value_is_named_and_nothing_is_no_evidence(ada):
    ada.profile_update(patch={"location": {"city": "Ghent"}, "pronouns": "she/her"})
    answered = ada.ask(question="Where do I live?")
    assert answered.profile_fields == ["core:/location/city"] and "Ghent" in answered.notices[-1]
    assert ada.ask(question="What are my pronouns?").profile_fields == ["core:/pronouns"]
    assert ada.ask(question="Which blood group?").reason == "no_evidence"


def test_the_model_is_not_asked_without_evidence_or_against_the_owners_wish(world, ada):
    model = answering(world, reply())
    assert ada.ask(question="What is my mortgage rate?").reason == "no_evidence"
    ada.set_preferences(patch={"core_memory": {"enable_profile_inference": False}})
    assert ada.ask(question=QUESTION).reason == "inference_off"
    assert not model.prompts


def test_the_model_sees_only_what_the_caller_may(world, remember):
    ada = remember(
        boiler="The boiler was serviced in May.",
        code={"content": "The boiler room code is 4471.", "sensitivity": "sensitive"},
    )
    ada.profile_update(namespace="health", patch={"allergies": [{"substance": "shellfish"}]})
    model = answering(world, reply())
    world.user(client="app").ask(question="boiler")
    ada.ask(question="boiler")
    assert [("4471" in p.data, "shellfish" in p.data) for p in model.prompts] == [
        (False, False),
        (True, True),
    ]
    with pytest.raises(Forbidden):
        world.user(client="b", scopes=["profile.core:read"]).ask(question="boiler")


def test_a_question_keeps_to_its_time_and_to_the_budgets(world, remember):
    old = {"content": "The boiler is new. " * 30, "created_at": "2024-01-01T00:00:00Z"}
    ada = remember(old=old, **{f"m{n}": f"Boiler note {n}. " + "rust " * 50 for n in range(20)})
    model = answering(world, reply())
    ada.ask(question="boiler", as_of="2024-06-01")
    ada.ask(question="boiler", token_budget=400)
    then, small = (json.loads(prompt.data) for prompt in model.prompts)
    assert (then["asked_on"], len(then["evidence"])) == ("2024-06-01 Saturday", 1)
    assert 200 < tokens(json.dumps(small["evidence"], separators=(",", ":"))) < 450
    world.configure(user_daily_tokens=100)
    with pytest.raises(RateLimited, match="daily model budget"):
        ada.ask(question="boiler")
    assert len(model.prompts) == 2


def test_what_is_deleted_while_the_model_works_is_not_cited(world, ada):
    def answer(prompt):
        ada.delete_memory(id="boiler")
        return reply(("m1", "Serviced in May"))

    answering(world, answer)
    assert ada.ask(question=QUESTION).citations == []


def test_what_the_owner_set_can_carry_an_answer(world, ada):
    ada.profile_update(patch={"location": {"city": "Ghent"}})
    answering(world, reply(("p1", "Ghent"), answer="Ghent."))
    answered = ada.ask(question="Where do I live?")
    assert (answered.answer, answered.profile_fields) == ("Ghent.", ["core:/location/city"])
