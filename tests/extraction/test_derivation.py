from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corememory.extraction.claim import MAX_CLAIMS, MAX_OBJECT, MAX_QUOTE
from corememory.extraction.derive import derive
from corememory.extraction.mentions import MAX_MENTIONS
from corememory.facts.predicates import displaces
from corememory.language.delicate import is_delicate
from corememory.language.lexicon import words
from corememory.language.names import name_key
from corememory.memories.memory import Proposal
from tests.extraction.said import MONDAY, claims, memory, reading, triples


def entities(said, **fields):
    return {each.name: each.type for each in derive(memory(said, **fields)).mentions}


@pytest.mark.parametrize(
    ("said", "sent", "zone", "predicate", "day"),
    [
        (
            "I had my wisdom tooth out yesterday",
            "2025-03-10T02:30Z",
            "America/Los_Angeles",
            "did",
            "2025-03-08",
        ),
        ("I had my wisdom tooth out yesterday", "2025-03-10T02:30Z", None, "did", "2025-03-09"),
        ("Yesterday I passed my driving test.", "2025-03-09T22:30Z", "Asia/Tokyo", "did", "2025-03-09"),
        ("We adopted a plan three days ago.", "2025-01-01T09:00Z", "Pacific/Kiritimati", "did", "2024-12-29"),
        ("I ran a marathon last Sunday.", "2025-06-09T10:00Z", None, "did", "2025-06-08"),
        ("I was at a wedding last Saturday.", "2025-06-09T10:00Z", None, "did", "2025-06-07"),
        ("I gave a talk on 20 December.", "2025-01-05T10:00Z", None, "did", "2024-12-20"),
        ("I graduated in 2019.", "2025-06-09T10:00Z", None, "did", "2019"),
        ("I'm flying to Rome on Friday.", "2025-06-09T10:00Z", None, "plans", "2025-06-13"),
        ("I have a dentist appointment tomorrow.", "2025-06-09T10:00Z", None, "plans", "2025-06-10"),
        ("I'll start pottery classes next month.", "2025-12-31T10:00Z", None, "plans", "2026-01"),
        ("来月から金沢で陶芸を習います。", "2025-11-20T00:00Z", "Asia/Tokyo", "plans", "2025-12"),
        ("来年、京都で書道を始めます。", "2025-11-20T00:00Z", None, "plans", "2026"),
        ("我下个月去上海学书法。", "2025-11-20T00:00Z", None, "plans", "2025-12"),
    ],
)
def test_a_date_counts_from_the_memorys_own_time_and_zone(said, sent, zone, predicate, day):
    (claim,) = claims(said, created_at=datetime.fromisoformat(sent), timezone=zone)
    assert (claim.predicate, claim.detail, claim.quote) == (predicate, day, said)
    assert claim.valid_from.isoformat().startswith(day)


@pytest.mark.parametrize(
    "said",
    [
        "姉は来月から陶芸を習います。",
        "明日は雨です。",
        "来月、陶芸を習いますか？",
        "I gave a talk on 31 February.",
    ],
)
def test_no_plan_or_event_comes_from_another_person_a_question_or_a_bad_date(said):
    assert claims(said) == []


@pytest.mark.parametrize(
    ("said", "since"),
    [
        ("We moved to Porto today.", MONDAY.isoformat()),
        ("We moved to Porto last month.", "2025-05-01"),
        ("I've lived in Porto since 2019.", "2019-01-01"),
        ("I live in Porto and saw Ana yesterday.", MONDAY.isoformat()),
    ],
)
def test_a_fact_dates_from_the_change_that_began_it(said, since):
    (home,) = (each for each in claims(said) if each.predicate == "lives_in")
    assert home.valid_from.isoformat().startswith(since)


@pytest.mark.parametrize(
    ("earlier", "later", "displaced"),
    [
        ("I live in Ghent.", "We moved to Porto.", True),
        ("I live in Spain.", "I live in France.", True),
        ("I live in Ghent.", "I moved to France.", True),
        ("I live in Porto.", "I live in Portugal.", False),
        ("I work at Acme.", "I work at Globex.", True),
        ("I work at Acme.", "I also work at Globex.", False),
        ("I like golf.", "I hate golf.", True),
        ("I like golf.", "I like jazz.", False),
    ],
)
def test_a_later_claim_displaces_only_what_it_contradicts(earlier, later, displaced):
    assert displaces(claims(later)[0], claims(earlier)[0]) == displaced


def test_spellings_of_a_name_agree_and_near_names_do_not():
    assert name_key("Sarah Chen") == name_key("sarah_chen") == name_key(" SARAH-CHEN ")
    assert name_key("Café Müller") == name_key("cafe\u0301 muller")
    assert len({name_key(name) for name in ("Marina", "Karina", "flat 14", "flat 15", "C", "C++", "C#")}) == 7


@pytest.mark.parametrize(
    ("said", "named"),
    [
        (
            "I had lunch with Ansel, Bruna and Chidi in Leith",
            {"Ansel": "Person", "Bruna": "Person", "Chidi": "Person", "Leith": "Place"},
        ),
        ("Dr. Quillfeather is away. Great news on Monday!", {"Dr. Quillfeather": "Person"}),
        (
            "We use Postgres and OAuth for Project Atlas, see ATL-42.",
            {"Postgres": "Technology", "OAuth": "Standard", "Project Atlas": "Project", "ATL-42": "Task"},
        ),
        (
            "Took my Kindle to the Edinburgh Book Festival.",
            {"Kindle": "Product", "Edinburgh Book Festival": "Event"},
        ),
        (
            "Read about the Pareto Principle at Leiden University.",
            {"Pareto Principle": "Concept", "Leiden University": "Organization"},
        ),
        ("I work at a bank. Coffee is good. Nothing happened in March.", {}),
        ("I'll do that. I’ll ask Will.", {"Will": "Person"}),
    ],
)
def test_names_become_entities_and_ordinary_words_do_not(said, named):
    assert entities(said) == named


def test_without_inference_only_what_the_writer_gave_is_left():
    derived = derive(
        memory("I met Ana. I live in Porto.", related_entities=["sarah_chen", "Sarah Chen"]), infer=False
    )
    assert (derived.claims, [each.name for each in derived.mentions]) == ([], ["sarah_chen"])


def test_a_person_memory_describes_that_person_and_gives_the_owner_a_key_person():
    fields = {
        "name": "Sarah Chen",
        "relationship": ["mentor"],
        "job_title": "CTO",
        "company": 7,
        "birthday": "soon",
    }
    said = "Sarah Chen, CTO. Moved to Lyon."
    assert triples(said, type="person", structured_content=fields) == {
        "related_to=Sarah Chen",
        "Sarah Chen: works_as=CTO",
    }
    assert claims(said, type="person", structured_content=fields)[0].detail == "mentor"


@pytest.mark.parametrize(
    "said",
    [
        "Dr Quillfeather treats my vertigo.", "I was diagnosed with lupus.", "I take 50mg of it at night.",
        "My court date is in May.", "I owe $4,000.", "We go to the mosque on Fridays.", "I'm gay.",
        "My visa expires soon.", "私は糖尿病です。",
    ],
)  # fmt: skip
def test_a_delicate_topic_flags_the_memory(said):
    assert derive(memory(said), infer=False).delicate


@pytest.mark.parametrize(
    "said",
    [
        "I work as a nurse at the hospital.", "I'm a cancer researcher.", "I'm a lawyer at a bank.",
        "I'm a vet at Brackwater Clinic.", "Address me as Dr Voss", "We paid off some tech debt.",
        "Met Christian on Church Street.", "I work in mortgage lending.",
        "I went to court number 3 for tennis.",
    ],
)  # fmt: skip
def test_an_ordinary_note_is_not_delicate(said):
    assert not is_delicate(said)


def test_only_the_claims_of_a_delicate_sentence_are_flagged():
    flags = {each.object: each.delicate for each in claims("Dr Quillfeather treats my vertigo. I row.")}
    assert flags == {"vertigo": True, "rowing": False}


def test_a_long_memory_stays_within_the_limits():
    derived = derive(memory(" ".join(f"I like Band{number}." for number in range(2500))))
    assert (len(derived.claims), len(derived.mentions)) == (MAX_CLAIMS, MAX_MENTIONS)


PIECES = [
    *sorted(words("auxiliaries", "possessives", "articles")),
    "I", "i", "I'm", "not", "and", "but", "in", "at", "to", "live in", "work at", "love", "left", "sister",
    "dog", "named", "Ana", "Ana's", "Dr.", "of", "Porto", "yesterday", "May 3", "in 2300", "name is",
    "birthday is", "speak", "French", "来月", "私は", "´", "ﷺ", "İ", "\n", "\n- ", *".,?:&'(_\"",
]  # fmt: skip
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), min_size=1, max_size=14).map(" ".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    texts,
    st.sampled_from(PIECES),
    st.sampled_from(["lives_in", "likes", "has_pet", "speaks", "related_to", "{o}"]),
    st.sampled_from(["model", "rules"]),
)
def test_any_text_derives_to_grounded_claims_and_always_the_same(text, value, predicate, judge):
    written = memory(f"I {text}")
    proposal = Proposal(predicate=predicate, object=value.strip() or "x", quote=written.content)
    read = reading(proposal, judge=judge, verdict="supported")
    derived = derive(written, read)
    assert derived == derive(written, read)
    for claim in derived.claims:
        assert claim.quote and claim.quote in written.content
        assert len(claim.quote) <= MAX_QUOTE and 0 < len(claim.object) <= MAX_OBJECT
