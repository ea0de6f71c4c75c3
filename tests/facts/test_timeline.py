import random
from datetime import timedelta

import pytest

from corememory.base.text import stable_hash
from corememory.base.times import parse_time
from corememory.extraction.claim import Claim
from corememory.extraction.keys import fact_key
from corememory.facts.timeline import facts_from
from corememory.language.names import name_key


def claim(predicate, object, said, *, since=None, source="rule", memory=None, **fields):
    key = fact_key("user", predicate, name_key(object))
    memory = memory or f"{object}@{said}"
    usual = {"confidence": 0.8, "sensitive": False, "aspect": "Identity", "text": object, "quote": object}
    return Claim(
        id=stable_hash(memory, key, source, fields.get("ends")), memory_id=memory, fact=key, source=source,
        subject="user", subject_key="user", predicate=predicate, object=object, object_key=name_key(object),
        valid_from=since or said, said_at=said, **usual | fields,
    )  # fmt: skip


def spans(claims, as_of=None):
    return [
        (
            fact.object,
            str(fact.valid_from.date()),
            fact.valid_until and str(fact.valid_until.date()),
            fact.status,
        )
        for fact in facts_from(claims, as_of and parse_time(as_of))
    ]


def current(*claims):
    return sorted(fact.object for fact in facts_from(claims) if fact.current)


THERE_AND_BACK = [
    claim("lives_in", "Boston", "2020-01-01"),
    claim("lives_in", "Denver", "2021-01-01"),
    claim("lives_in", "Boston", "2022-01-01"),
]


def test_a_value_that_returns_is_a_second_fact_with_its_own_id():
    assert spans(THERE_AND_BACK) == [
        ("Boston", "2022-01-01", None, "current"),
        ("Denver", "2021-01-01", "2022-01-01", "past"),
        ("Boston", "2020-01-01", "2021-01-01", "past"),
    ]
    assert len({fact.id for fact in facts_from(THERE_AND_BACK)}) == 3


def test_a_fact_holds_from_its_first_moment_and_not_at_its_last():
    assert [status for *_, status in spans(THERE_AND_BACK, "2021-01-01")] == ["planned", "current", "past"]


def test_a_rejected_claim_displaces_nothing():
    assert current(THERE_AND_BACK[0], claim("lives_in", "Denver", "2021-01-01", rejected=True)) == ["Boston"]


def test_an_ending_ends_only_its_own_fact_and_alone_is_no_fact():
    left = claim("works_at", "Acme", "2021-01-01", ends=True)
    assert spans([claim("works_at", "Acme", "2020-01-01"), left]) == [
        ("Acme", "2020-01-01", "2021-01-01", "past")
    ]
    assert current(claim("works_at", "Initech", "2020-01-01"), left) == ["Initech"]
    assert spans([left]) == []


def test_an_ending_with_no_object_ends_the_value_that_holds():
    resigned = claim("works_at", "job", "2021-01-01", ends=True).model_copy(update={"object_key": ""})
    assert current(claim("works_at", "Acme", "2020-01-01"), resigned) == []


def test_a_plan_leaves_the_present_alone_until_its_day():
    claims = [
        claim("lives_in", "Ghent", "2025-01-01"),
        claim("lives_in", "Porto", "2025-02-01", since="2025-09-01"),
    ]
    assert spans(claims) == [
        ("Porto", "2025-09-01", None, "planned"),
        ("Ghent", "2025-01-01", None, "current"),
    ]
    assert [status for *_, status in spans(claims, "2025-10-01")] == ["current", "past"]


def test_what_used_to_be_displaces_nothing():
    once = claim("lives_in", "Boston", "2025-02-01", valid_until="2025-02-01")
    assert current(claim("lives_in", "Denver", "2025-01-01"), once) == ["Denver"]


@pytest.mark.parametrize(
    ("moved", "home"), [("2025-06-02", "Porto"), ("2024-01-01", "Porto"), ("2010-01-01", "Ghent")]
)
def test_news_of_a_recent_move_corrects_an_earlier_statement_but_an_old_move_does_not(moved, home):
    news = claim("lives_in", "Porto", "2025-06-09T15:00:00Z", since=moved, change="instead")
    assert current(claim("lives_in", "Ghent", "2025-06-09T09:00:00Z"), news) == [home]


def test_leaving_last_week_ends_a_job_that_was_stated_this_morning():
    left = claim("works_at", "Acme", "2025-06-09T15:00:00Z", since="2025-06-02", ends=True)
    assert current(claim("works_at", "Acme", "2025-06-09T09:00:00Z"), left) == []


@pytest.mark.parametrize(("high", "low"), [("owner", "client"), ("client", "model"), ("model", "rule")])
@pytest.mark.parametrize("cities", [("Ghent", "Porto"), ("Porto", "Ghent")])
def test_at_the_same_time_the_higher_source_prevails(high, low, cities):
    winner, loser = cities
    claims = (
        claim("lives_in", winner, "2025-01-01", source=high),
        claim("lives_in", loser, "2025-01-01", source=low),
    )
    assert current(*claims) == [winner]


def test_several_sources_on_one_memory_are_one_piece_of_evidence():
    (fact,) = facts_from(claim("likes", "jazz", "2025-01-01", source=s) for s in ("rule", "client", "model"))
    assert (len(fact.evidence), fact.source, fact.confidence) == (1, "client", 0.8)


def test_a_dislike_ends_the_like_of_the_same_thing_only():
    claims = [claim("likes", thing, "2024-01-01") for thing in ("golf", "jazz")]
    facts = facts_from([*claims, claim("dislikes", "golf", "2025-01-01")])
    assert {(f.predicate, f.object) for f in facts if f.current} == {("dislikes", "golf"), ("likes", "jazz")}


def test_restating_one_of_two_jobs_ends_neither():
    second = claim("works_at", "Initech", "2024-06-01", change="also")
    first, again = (claim("works_at", "Acme", said) for said in ("2024-01-01", "2025-01-01"))
    assert current(first, second, again) == ["Acme", "Initech"]


@pytest.mark.parametrize("seed", range(30))
def test_any_order_of_claims_gives_the_same_facts_and_one_home_at_a_time(seed):
    rng = random.Random(seed)
    days = [parse_time("2025-01-01") + timedelta(days=30 * step) for step in range(8)]
    claims = [
        claim(
            "lives_in", rng.choice(["Ghent", "Porto", "Leith"]), rng.choice(days), memory=str(number),
            since=rng.choice([None, *days]), source=rng.choice(["rule", "owner"]), ends=rng.random() < 0.2,
        )
        for number in range(12)
    ]  # fmt: skip
    for day in days:
        facts = facts_from(claims, day)
        assert facts == facts_from(rng.sample(claims, len(claims)), day)
        assert sum(fact.current for fact in facts) <= 1
