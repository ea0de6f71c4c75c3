"""Which memories are worth their place in a prompt."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import cache

from corememory.base.times import stamp
from corememory.extraction.claim import Claim
from corememory.language.lexicon import words
from corememory.language.terms import located_terms, terms
from corememory.memories.memory import Memory
from corememory.search.searching import Match
from corememory.search.vocabulary import vocabulary

_FEW_WORDS = 60
"""In characters. A longer text is never taken for small talk."""
_OVERDUE, _FORGOTTEN = timedelta(days=7), timedelta(days=21)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def worth_quoting(matches: Iterable[Match], now: datetime) -> list[Match]:
    """Less repeats, small talk, and spent memories with the replies to them.

    A question about a time gets that time's tasks.
    """
    kept: dict[tuple[str, ...], Match] = {}
    replies_to_spent = set()
    for match in matches:
        question, place = match.question, match.hit.place
        looks_back = "history" in question.cues or (question.window and question.window.end <= now)
        if is_worth_quoting(match.memory, match.claims, None if looks_back else now):
            kept.setdefault(wording(match.memory), match)
        elif place and match.claims:
            replies_to_spent.add((place[0], place[1] + 1))
    return [m for m in kept.values() if m.memory.role != "assistant" or m.hit.place not in replies_to_spent]


def wording(memory: Memory) -> tuple[str, ...]:
    """The same for two memories that differ only in case, spacing or punctuation."""
    speaker = memory.context and memory.role == "other" and memory.context.speaker
    return speaker or "", memory.title or "", *re.findall(r"\w+", memory.content.casefold())


def is_worth_quoting(memory: Memory, claims: Sequence[Claim], now: datetime | None) -> bool:
    """Not small talk, nor what mostly consists of rejected facts, or of tasks that are stale by `now`."""
    if not claims:
        return not _is_small_talk(memory)
    spent = {claim.quote for claim in claims if claim.rejected or (now and is_stale(claim, now))}
    spent -= {claim.quote for claim in claims if not (claim.rejected or (now and is_stale(claim, now)))}
    return 2 * sum(map(len, spent)) <= len(memory.content)


def is_stale(claim: Claim, now: datetime) -> bool:
    """A task a week past its day, or with no day, three weeks after it was said."""
    if claim.aspect != "Task":
        return False
    if _DAY.fullmatch(claim.detail):
        return claim.detail < stamp(now - _OVERDUE)[:10]
    return claim.said_at < now - _FORGOTTEN and claim.detail < stamp(now)[:7]


def _is_small_talk(memory: Memory) -> bool:
    """A greeting or thanks; or a single word that was typed into a chat or exclaimed."""
    if len(memory.content) > _FEW_WORDS or memory.title or memory.tags or memory.pinned:
        return False
    said = _substance(memory.content)
    in_passing = memory.context is not None or memory.content.rstrip().endswith("!")
    return not said or (
        len(said) == 1 and in_passing and said[0].isalpha() and len(memory.content.split()) < 4
    )


def is_greeting(focus: str) -> bool:
    """Whether it is only pleasantries, such as "hi" or "ok thanks", on which no memory bears."""
    return (
        len(focus) <= _FEW_WORDS
        and not _substance(focus)
        and not _pleasantries().isdisjoint(term for term, _ in located_terms(focus, stop_words=True))
    )


def _substance(text: str) -> list[str]:
    """The terms that are neither pleasantries nor emoji."""
    return [
        term for term in terms(text, or_stop_words=False) if term[0].isalnum() and term not in _pleasantries()
    ]


@cache
def _pleasantries() -> frozenset[str]:
    return frozenset(
        term
        for term, _ in located_terms(
            " ".join([*words("fillers"), vocabulary().pleasantries]), stop_words=True
        )
    )
