"""Short answers to the assistant's questions: "Where do you live?" and then "Lisbon"."""

import re
from collections.abc import Iterator
from functools import cache

from corememory.extraction.claim import USER
from corememory.extraction.parsing.clauses import Clause
from corememory.extraction.parsing.parsed_memory import Line, ParsedMemory
from corememory.extraction.parsing.phrases import Reader, Span
from corememory.extraction.parsing.referents import Referent, name_end
from corememory.extraction.rules.matching import proposal_at
from corememory.extraction.rules.values import place, read_values
from corememory.extraction.verify.verified import Verified
from corememory.language.codes import may_be_town
from corememory.language.languages import is_english_word
from corememory.language.lexicon import compiled, pattern, table, words
from corememory.language.sentences import Sentence, sentences
from corememory.memories.memory import Memory

_LONGEST_ANSWER = 200
_QUESTION_CHARACTERS = 300
"""The end of an assistant's turn in which its questions count."""
_SEVERAL = ("has_hobby", "likes", "speaks", "has_pet", "allergic_to")
_FOLLOWING = {"works_as": ("works_at", "(?:, )?(?:at|for)"), "has_pet": ("pet_name", ",|named|called")}
"""What an answer often adds unasked, and the words that lead to it: "icu nurse, at St David's"."""
_LONGEST_ITEM = 4


@cache
def _questions() -> dict[str, tuple[re.Pattern[str], str]]:
    return {
        row["predicate"]: (compiled(f"(?:{row['asks']})(?= {{question_end}})"), row["value"])
        for row in table("rules", "extraction")["questions"]
    }


def asked_about(text: str) -> list[str]:
    """The predicates that an assistant's last question asks the owner about. They hold none of its text."""
    ending = text[-_QUESTION_CHARACTERS:]
    if "?" not in ending:
        return []
    last = [each for each in sentences(ending, None) if "?" in each.words][-1:]
    found = [
        (match.start(), predicate)
        for question in last
        for predicate, (asks, _) in _questions().items()
        if question.earnest and (match := asks.search(question.plain))
    ]
    return [predicate for _, predicate in sorted(found)]


def may_be_answer(memory: Memory) -> bool:
    """Whether what was asked before a memory can change what it says."""
    return len(memory.content) <= _LONGEST_ANSWER


def by_answer(parsed: ParsedMemory) -> Iterator[Verified]:
    """What a reply says by being a value and little else. Two things asked must be answered in order."""
    asked, lines = [each for each in parsed.asked if each in _questions()], parsed.lines
    if not (asked and lines and may_be_answer(parsed.memory)) or lines[0].sentence.voice != USER:
        return
    lines = [line for line in lines if line.sentence.earnest and not _is_filler(line.sentence)]
    start = 0
    for predicate in asked if lines else ():
        if not (found := _answer(lines[0], predicate, start)):
            return
        yield from found
        start = found[-1].clause.last
    for line in lines[1:] if asked[-1] in _SEVERAL else ():
        if len(line.sentence.words) > _LONGEST_ITEM or not (found := _answer(line, asked[-1], 0)):
            return
        yield from found


def _answer(line: Line, predicate: str, start: int) -> list[Verified]:
    sentence, kind = line.sentence, _questions()[predicate][1]
    if lead := sentence.match(pattern("answer_opening"), start):
        start = sentence.covered(lead)[1]
    if sentence.word(start) in words("fillers") or pattern("not_answering").search(sentence.plain):
        return []
    spans = _values(kind, sentence, start)[: None if predicate in _SEVERAL else 1]
    found = [_verified(line, predicate, span) for span in spans if _is_whole(sentence, span)]
    added, link = _FOLLOWING.get(predicate, ("", ""))
    if found and added and (joint := sentence.match(compiled(link), found[-1].clause.last)):
        spans = _values(
            "organization" if added == "works_at" else "any_name", sentence, sentence.covered(joint)[1]
        )
        found += [_verified(line, added, span) for span in spans[:1]]
    return found


def _verified(line: Line, predicate: str, span: Span) -> Verified:
    clause = Clause(line, Referent(span[0], span[0], USER), span[0], *span, len(line.sentence.words))
    return Verified(proposal_at(clause, USER, predicate), "rule", clause)


def _is_filler(sentence: Sentence) -> bool:
    return all(
        not word.isalnum() or word in words("fillers") - {"no", "nope", "nah"} for word in sentence.words
    )


def _is_whole(sentence: Sentence, span: Span) -> bool:
    """Whether the value is the answer, and not the first words of something else: "Fix my code"."""
    is_order = sentence.words[span[0]] in words("commands") or sentence.match(pattern("commanding"), span[0])
    closed = span[1] == len(sentence.words) or sentence.match(pattern("after_answer"), span[1])
    return bool(closed) and not is_order and words("non_answers").isdisjoint(sentence.words[slice(*span)])


def _values(kind: str, sentence: Sentence, start: int) -> list[Span]:
    if kind not in _READERS:
        return read_values(kind, sentence, start)
    return [span] if (span := _READERS[kind](sentence, start)) else []


def own_name(sentence: Sentence, start: int) -> Span | None:
    end = name_end(sentence, start, announced=True)
    said = sentence.words[start:end]
    is_name = said and (
        said[0] in words("first_names", "names_and_words") or not any(map(is_english_word, said))
    )
    return (start, end) if is_name else None


def known_town(sentence: Sentence, start: int) -> Span | None:
    span = place(sentence, start)
    return span if span and may_be_town(sentence.written(*span)) else None


def diet(sentence: Sentence, start: int) -> Span | None:
    return (start, start + 1) if sentence.word(start) in words("diets") else None


def age(sentence: Sentence, start: int) -> Span | None:
    return (start, start + 1) if re.fullmatch(r"[1-9]\d", sentence.word(start)) else None


_READERS: dict[str, Reader] = {reader.__name__: reader for reader in (own_name, known_town, diet, age)}
