"""Sentences in which the user may state a lasting constraint or request.

A missed allergy does more harm than a needless line. So these patterns are far wider than the rules that make
facts, and what they find is only quoted, with its date, for the reading model to judge.
"""

import re
from dataclasses import dataclass

from corememory.extraction.claim import USER
from corememory.extraction.parsing.parsed_memory import AUTHORED_ELSEWHERE
from corememory.language.sentences import sentences
from corememory.memories.memory import Memory
from corememory.memories.recalled import without_recalled

_LONGEST = 2000
"""Of a memory. A longer one is more likely a document than something that the user said."""
_SHORT = 80
"""A memory this short need not say "I" or "my": "nut allergy, btw"."""
_OWN = re.compile(r"\b(?:i|my|me|we|our)\b")
_TELLING = re.compile(r"\b(?:i|we|he|she|they) .*\b(?:and|but) (?:always|never)")
"""In "I jog and never use a watch", nothing is asked."""
_VERBS = (
    "us|giv|answer|repl[yi]|respond|writ|speak|show|includ|suggest|recommend|mention|cit|add|call|ask|keep"
    "|put|explain|translat|end|start"
)


@dataclass(frozen=True)
class Standing:
    key: str
    """The filter key of the memories that have such a sentence."""
    sign: re.Pattern[str]
    """Is sought in a sentence in lower case, with a space between all words and marks."""
    of_self: bool = True


DIET = Standing(
    "standing:diet",
    re.compile(
        r"\ball?[eé]rg|аллерг|过敏|アレルギー|\banaphyla|\bintoleran|\bco?eliac|\bhalal|\bkosher"
        r"|(?:^|\b(?:i|we) )(?:can|must) not (?:eat|drink)|\bi can not have \w+ because"
        r"|\bepi[ -]?pen|\b(?:throat|tongue|lips|face) (?:\w+ )?(?:swell|clos)"
        r"|\b(?:me|out in) (?:hives|a rash)"
    ),
)
HEALTH = Standing(
    "standing:health",
    re.compile(
        r"\bi am (?:\w+ ){0,3}?(?:diabetic|pregnant|epileptic|asthmatic|breastfeeding|deaf|blind)\b"
        r"|\b(?:i use an?|i am in an?|my) (?:wheelchair|pacemaker|insulin)"
    ),
)
REQUEST = Standing(
    "standing:request",
    re.compile(
        r"(?:^|[,;:.!-] |\b(?:and|but|btw|also|please|pls|ok|oh) )"
        rf"(?:(?:always|never) (?:{_VERBS})[ey]?\b(?! up| in [,.!])|stop (?:{_VERBS})y?t?ing\b"
        rf"|from now on (?:, )?(?:please )?(?:do not )?(?:{_VERBS})[ey]?\b)"
    ),
    of_self=False,
)


def standing_keys(memory: Memory) -> list[str]:
    said = _own_sentences(memory)
    return [kind.key for kind in (DIET, HEALTH, REQUEST) if _stating(kind, memory, said)]


def stated(kind: Standing, memory: Memory) -> list[str]:
    """The memory's sentences of that kind, as they are written."""
    return _stating(kind, memory, _own_sentences(memory))


def _own_sentences(memory: Memory) -> list[tuple[str, str]]:
    """Not what is pasted, quoted or announced as fiction."""
    if memory.role != "user" or len(memory.content) > _LONGEST or memory.type in AUTHORED_ELSEWHERE:
        return []
    said = sentences(without_recalled(memory).content, USER)
    return [(each.text, each.plain) for each in said if each.earnest and each.voice == USER]


def _stating(kind: Standing, memory: Memory, said: list[tuple[str, str]]) -> list[str]:
    def is_own(plain: str) -> bool:
        if not kind.of_self:
            return memory.type == "conversation" and not _TELLING.search(plain)
        return bool(_OWN.search(plain)) or (len(memory.content) <= _SHORT and not plain.endswith("?"))

    return [text for text, plain in said if kind.sign.search(plain) and is_own(plain)]
