"""Where the matches end, and whose side of a chat leads."""

import pytest


@pytest.mark.parametrize("query", ["mortgage interest rate", "zzzqqq"])
def test_what_is_only_the_nearest_is_weak(remember, query):
    results = remember(a="It rained on Sunday.", b="The cat slept.").memory_search(query=query).results
    assert results and all(result.weak for result in results)


def test_the_weak_come_after_the_matches(remember):
    ada = remember(a="It rained on Sunday.", b="The mortgage rate went up.", c="The cat slept.")
    results = ada.memory_search(query="mortgage rate").results
    assert [(r.id == "b", r.weak) for r in results] == [(True, False), (False, True), (False, True)]
    assert results[0].score > results[1].score


@pytest.mark.parametrize(
    ("query", "role"), [("Which tent did I buy?", "user"), ("Which tent did you recommend?", "assistant")]
)
def test_the_side_that_a_question_asks_about_leads(world, remember, query, role):
    ada = remember(rain="It rained.")
    messages = [
        {"role": "user", "content": "The tent is a Vango, green and rather heavy."},
        {"role": "assistant", "content": "The tent for wind is a Hilleberg. A tent like that tent lasts."},
    ]
    ada.memory_ingest(conversation_id="c", messages=messages)
    world.settle()
    assert ada.memory_search(query=query).results[0].context.role == role


@pytest.mark.parametrize(("query", "id"), [("собака", "ru"), ("سيارة", "ar")])
def test_keywords_find_russian_and_arabic_inflections(world, remember, query, id):
    world.services.embedder = None
    ada = remember(ru="Я гулял с собакой", ar="بعت سيارتي أمس")
    assert [result.id for result in ada.memory_search(query=query).results] == [id]
