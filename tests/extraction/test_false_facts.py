"""Sentences that have the shape of a fact and state none, beside their nearest neighbours that do."""

import pytest

from corememory.extraction.derive import derive
from corememory.language.delicate import is_delicate
from corememory.memories.memory import Proposal
from tests.extraction.said import claims, cued, memory, triples


def lasting(said):
    return {each for each in triples(said) if not each.startswith(("did=", "plans="))}


@pytest.mark.parametrize(
    "said",
    [
        "We moved to Plan B.", "I moved to Verizon.", "I moved to nights.", "I live in spreadsheets.",
        "We settled in quickly.", "I moved to Spain for a week.", "I moved to Ohio as a teenager.",
        "When I was ten we moved to Perth.", "I moved to Berlin but moved back.", "I have lived in Rome.",
        "I have a friend living in Peru.",
    ],
)  # fmt: skip
def test_only_a_lasting_stay_in_a_place_is_a_home(said):
    assert lasting(said) == set()


@pytest.mark.parametrize(
    "said",
    [
        "I'm working at the library today.", "I've worked as a waiter before.", "I'm an artist at heart.",
        "I'm a painter on weekends.", "I'm a doctor in the school play.", "We work as a team.",
        "I'm basically a taxi driver for my kids.", "As a doctor, you should know.",
    ],
)  # fmt: skip
def test_a_passing_or_figurative_role_is_no_job(said):
    assert lasting(said) == set()


@pytest.mark.parametrize(
    "said",
    [
        "I left Acme early today.", "I left my job to get lunch.", "I was fired up.", "I retired to bed.",
        "I might get laid off.", "I wasn't laid off.", "When I was fired, it rained.", "I let go.",
        "I used to live in Ghent, and now I'm back.",
    ],
)  # fmt: skip
def test_an_errand_a_fear_or_a_recollection_ends_nothing(said):
    assert lasting(said) == set()


@pytest.mark.parametrize(
    "said",
    [
        "I'm Venezuelan.", "I'm INTJ.", "I go by Uber.", "I gave my son Lego.", "Google is my friend.",
        "I love the new design.", "A podcast I like got cancelled.", "I know Italian food.",
        "I'm good with Tuesday.", "My snake plant is dying.", "We have rats in the attic.",
        "I've enjoyed the quiet.", "My favorite shop is having a sale.",
    ],
)  # fmt: skip
def test_a_word_of_another_kind_is_no_name_taste_language_or_pet(said):
    assert lasting(said) == set()


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("I moved to dallas.", {"lives_in=dallas"}),
        ("Living in Toronto now.", {"lives_in=Toronto"}),
        ("I have lived in Rome all my life.", {"lives_in=Rome"}),
        ("As a nurse, I sleep little.", {"works_as=nurse"}),
        ("I'm the CTO of Lumen Labs.", {"works_as=CTO", "works_at=Lumen Labs"}),
        ("I moved to Denver when I was offered the job.", {"lives_in=Denver"}),
        ("I left my job to go freelance.", {"-works_at=job", "-works_as=job"}),
        ("Our cat Pixel sleeps.", {"has_pet=cat", "pet_name=Pixel"}),
        ("Today was my last day at Acme.", {"-works_at=Acme"}),
        ("I'm not a teacher anymore.", {"-works_as=teacher"}),
        ("I broke up with Luca.", {"-related_to=Luca"}),
        ("I have two kids, Ava and Noah.", {"has_children=two kids", "related_to=Ava", "related_to=Noah"}),
        ("I gave my friend Ottilie a book.", {"related_to=Ottilie"}),
        ("I love the ocean.", {"likes=ocean"}),
        ("I'm an avid cyclist.", {"has_hobby=cycling"}),
    ],
)
def test_a_plain_statement_of_the_same_shape_is_a_fact(said, facts):
    assert lasting(said) == facts


@pytest.mark.parametrize(
    ("said", "predicate", "value"),
    [
        ("I'm dating a doctor.", "works_as", "doctor"),
        ("I called Anna.", "name", "Anna"),
        ("I moved money to Zurich.", "lives_in", "Zurich"),
        ("I work with clients from Siemens.", "works_at", "Siemens"),
        ("I have a picture of a dog.", "has_pet", "dog"),
        ("I love my French press.", "speaks", "French"),
    ],
)
def test_a_model_may_not_make_a_fact_of_a_nearby_word(said, predicate, value):
    assert cued(memory(said), Proposal(predicate=predicate, object=value, quote=said)) == []


@pytest.mark.parametrize(
    "said",
    ["I love my AA meetings.", "I hate my citalopram.", "My parole officer called.", "I'm on benefits."],
)
def test_a_delicate_topic_is_known_by_its_everyday_words(said):
    assert is_delicate(said)


def test_a_name_keeps_its_possessive_and_loses_a_post():
    found = derive(memory("Charlotte's Web was a gift from the CEO of Lumen Labs on Fri.")).mentions
    assert [each.name for each in found] == ["Charlotte's Web", "Lumen Labs"]


def test_a_fact_from_a_persons_field_quotes_that_field_as_written():
    fields = {"name": " Sarah  Chen", "company": "Kiln\nWorks", "relationship": "therapist"}
    tie, job = claims("Met her downtown.", type="person", structured_content=fields)
    assert tie.quote in fields["name"] and job.quote == fields["company"]
    assert tie.delicate


def test_liking_to_play_a_game_is_liking_the_game():
    assert claims("I love playing golf.")[0].fact == claims("I like golf.")[0].fact
