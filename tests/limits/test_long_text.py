"""Texts whose cost once grew faster than their length. `benchmarks/awkward_input.py` has the timings."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corememory.base.text import unicode_form
from corememory.language import delicate
from corememory.templates.wording import Phrases, split_words

FORMS = ("NFC", "NFD", "NFKC", "NFKD")
MARKS = "\u0301\u0323\u0344\u0f73\u0e48\u0e38\u3099\uff9e\u0dd9\u0dcf"


@given(st.lists(st.text(MARKS, min_size=30, max_size=60) | st.text(max_size=3), max_size=4).map("".join))
def test_our_normal_forms_are_unicodes(text):
    for form in FORMS:
        assert unicode_form(form, text) == unicodedata.normalize(form, text)


@pytest.mark.parametrize("marks", ["\u0301\u0323", "\u0e48\u0e38", "\u0301\uff9e", "\u0f74\u0f73"])
def test_python_is_never_asked_to_order_a_long_run_of_marks(sqlite_world, monkeypatch, marks):
    normalize, disordered = unicodedata.normalize, []

    def watched(form, text):
        apart = "".join(normalize("NFKD" if "K" in form else "NFD", character) for character in text)
        if len(text) > 100 and apart != normalize("NFD", apart):
            disordered.append(text)
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", watched)
    text = f"I like a{marks[0] * 200}{marks[1] * 200}"
    ada = sqlite_world.user()
    memory = ada.create_memory(
        content=text, facts=[{"predicate": "likes", "object": "a", "quote": text}]
    ).memory
    ada.get_profile()
    ada.suggest_templates(content=text)
    assert [found.id for found in ada.memory_search(query=text).results] == [memory.id]
    assert memory.content == text and not disordered


def test_a_sentence_of_many_claims_is_searched_for_delicate_topics_once(sqlite_world, monkeypatch):
    searched, normalise = [], delicate.normalise
    monkeypatch.setattr(delicate, "normalise", lambda text: searched.append(text) or normalise(text))
    ada = sqlite_world.user()
    ada.create_memory(content="I like tea and " * 20 + "I like rowing.")
    assert len(ada.list_facts().facts) == 2
    assert sum(len(text) > 200 for text in searched) < 10


def test_a_keyword_that_is_repeated_matches_once():
    phrases = Phrases([("tea", "drinks"), ("Tea", "drinks"), ("tea", "plants")])
    assert [value for _, value in phrases.find(split_words("Some tea"))] == ["drinks", "plants"]
