"""Where the matches end, and whose side of a chat leads."""

import pytest

from tests.support.fakes import WordEmbedder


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


def test_a_script_that_the_embedder_does_not_know_matches_by_words_alone(world, remember):
    class Blind(WordEmbedder):
        def _vector(self, text):
            return super()._vector(text if text.isascii() else "unknown")

    world.services.embedder = Blind()
    ada = remember(back="Болит спина", plane="Самолёт опоздал")
    assert [(r.id, r.weak) for r in ada.memory_search(query="самолёт").results] == [
        ("plane", False),
        ("back", True),
    ]


def test_what_is_listed_from_outside_an_empty_period_is_weak(remember):
    results = remember(rain="It rained.").memory_search(query="What happened in 2019?").results
    assert [result.weak for result in results] == [True]


def test_a_range_that_starts_in_may_is_a_range(remember):
    ada = remember(
        skye={"content": "We camped on Skye.", "created_at": "2024-07-08"},
        race={"content": "The race is in May.", "created_at": "2024-10-08"},
    )
    assert [result.id for result in ada.memory_search(query="from May to July 2024").results] == ["skye"]
