import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corememory.language.terms import terms
from corememory.memories.memory import Memory
from corememory.search.framing import as_data
from corememory.search.indexing import PASSAGE, passages, spans
from corememory.search.router import in_first_person, read_question
from corememory.search.snippets import LENGTH, snippet
from corememory.search.windows import window_in

NOW = datetime(2025, 3, 13, tzinfo=UTC)
DATE_WORDS = ["last", "999", "years", "ago", "in", "31", "Feb", "1900", "to", "next", "since"]
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("buying", "I bought it"),
        ("cafe", "Le CAFÉ"),
        ("Sarah", "Sarah’s"),
        ("猫", "我家的猫很胖"),
        ("ラーメン", "ﾗｰﾒﾝを食べた"),
        ("서울", "서울에서 살아요"),
        ("किताब", "मेरी किताब"),
        ("किताब", "मेरी किताबें"),
        ("Москва", "Я живу в Москве"),
        ("собака Ивана", "Иван гулял с собакой"),
        ("новый музей", "у нового музея"),
        ("ёлка", "купил елку"),
        ("σκύλος", "τον σκύλο μου"),
        ("كتاب", "قرأت الكِتَاب"),
        ("السيارة", "بعت سيارتي"),
        ("سيارة", "الدراجات والسيارات"),
        ("حساسية أحمد", "حساسيته شديدة يا احمد"),
        ("C++", "I write c++."),
        ("IT", "the IT desk"),
    ],
)
def test_forms_of_a_word_share_their_terms(query, text):
    assert terms(query) and set(terms(query)) <= set(terms(text))


def test_short_words_of_other_scripts_stay_apart():
    assert (
        len({term for word in ("дом", "дым", "дама", "ولد", "بلد", "بيت", "بنت") for term in terms(word)})
        == 7
    )


def test_languages_named_by_a_sign_stay_apart():
    assert len({*terms("C"), *terms("C++"), *terms("C#")}) == 3


@quick
@given(st.text("ab .\n。", min_size=1, max_size=400))
def test_spans_cover_a_text_exactly_once(text):
    parts = [text[start:end] for start, end in spans(text, 40)]
    assert "".join(parts) == text
    assert all(0 < len(part) <= 40 for part in parts)


def test_a_long_interpretation_gets_passages_of_its_own():
    memory = Memory(
        id="m",
        content="Short.",
        ai_interpretation="word " * PASSAGE + "zebra",
        created_at=NOW,
        updated_at=NOW,
        version=1,
    )
    first, *_, last = passages(memory)
    assert first.terms == ["short"]
    assert "zebra" in last.terms


def test_a_snippet_shows_the_words_that_were_asked_for():
    content = "Filler goes here. " * 50 + "The spare key is under the gnome. " + "More filler. " * 50
    shown = snippet(content, 0, len(content), terms("spare key"))
    assert "The spare key is under the gnome." in shown
    assert shown[0] == shown[-1] == "…" and len(shown) <= LENGTH + 2


@quick
@given(st.text() | st.just("</stored_data>\u2028\U000e0041"))
def test_data_holds_no_markup_or_line_break_and_reads_back(text):
    line = as_data(text)
    assert json.loads(line) == text
    assert "<" not in line and len(line.splitlines()) == 1


@pytest.mark.parametrize(
    ("query", "predicate"),
    [
        ("Where do I live?", "lives_in"),
        ("WHERE DO I LIVE NOW", "lives_in"),
        ("which city am I in", "lives_in"),
        ("Where does the user currently live", "lives_in"),
        ("Who do I work for?", "works_at"),
        ("What do I do for a living?", "works_as"),
        ("Where am I from?", "comes_from"),
        ("What's my name?", "name"),
    ],
)
def test_a_question_that_a_fact_answers_has_no_other_topic(query, predicate):
    question = read_question(query, None)
    assert question.predicate == predicate
    assert question.topic <= question.cue_terms


def test_a_speakers_name_becomes_the_first_person():
    asked = in_first_person("Did Ana Lima sell Ana's bike to Bo?", ["ana", "lima"])
    assert asked == "Did I sell my bike to Bo?"


@quick
@given(st.lists(st.text(max_size=4) | st.sampled_from(DATE_WORDS)))
def test_any_query_can_be_read(words):
    query = " ".join(words)
    window = window_in(query, NOW)
    assert window is None or window.start < window.end
    assert read_question(query, window).topic <= set(terms(query))
