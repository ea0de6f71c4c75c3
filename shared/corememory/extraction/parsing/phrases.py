"""Where a noun phrase, a name, a list or a statement ends."""

from collections.abc import Callable

from corememory.language.lexicon import compiled, function_words, pattern, words
from corememory.language.sentences import Sentence

Span = tuple[int, int]
Reader = Callable[[Sentence, int], Span | None]
"""Gives the words, from some point on, that are a value of its kind."""
_MAX_WORDS = 5
_MAX_ITEMS = 12


def items(sentence: Sentence, start: int, read: Reader, *, wary: bool = False) -> list[Span]:
    """One value, or each of a list. If `wary`, a lone comma makes no list: "I love tea, great stuff"."""
    found: list[Span] = []
    while len(found) < _MAX_ITEMS and (span := read(sentence, start)):
        if found and sentence.match(compiled("{adv}(?:{auxiliaries}|{third_person}|i|you|'s)"), span[1]):
            break
        found.append(span)
        if not (joint := sentence.match(pattern("list_joint"), span[1])):
            break
        start = sentence.covered(joint)[1]
        infinitive = sentence.word(found[0][0] - 1) == "to" and sentence.word(start) not in words(
            "stative_verbs"
        )
        if sentence.match(pattern("list_turns"), start) and not (infinitive or sentence.capitalised(start)):
            break
    lone_comma = len(found) == 2 and {"and", "or"}.isdisjoint(sentence.words[found[0][1] : found[1][0]])
    return found[:1] if wary and lone_comma and sentence.word(found[0][0] - 1) != ":" else found


def skip(sentence: Sentence, start: int, skipped: frozenset[str]) -> int:
    while sentence.word(start) in skipped or sentence.word(start) in ('"', "“", ":"):
        start += 1
    return start


def run_end(sentence: Sentence, start: int) -> int:
    """The end of a run of content words."""
    end = start
    while sentence.word(end)[:1].isalnum() and sentence.word(end) not in function_words():
        if end > start and _starts_afresh(sentence, end):
            break
        end += 1
        opens_name = end == start + 1 and sentence.words[start] in words("abbreviations")  # "st. louis"
        dotted = opens_name and sentence.word(end) == "." and sentence.word(end + 1).isalpha()
        end += 1 if dotted or sentence.word(end) == "'s" else _title_link(sentence, end)
    return end


def _starts_afresh(sentence: Sentence, index: int) -> bool:
    """Whether a word goes on to something else, in chat that has no commas: "i love anime seen them all"."""
    word = sentence.words[index]
    return word in words("weekdays") or (
        not sentence.capitalised(index) and word in words("fillers", "participles")
    )


def thing(sentence: Sentence, start: int) -> Span | None:
    """A short noun phrase, without its article."""
    start = skip(sentence, start, words("quantifiers"))
    end = run_end(sentence, start)
    named = start > 0 and end > start and sentence.capitalised(start)
    empty = not named and words("vague", "fillers").issuperset(sentence.words[start:end])
    return None if empty or end - start > _MAX_WORDS else (start, end)


def proper(sentence: Sentence, start: int) -> Span | None:
    """A capitalised name, which may have an article, "of" or "&"."""
    start = end = skip(sentence, start, frozenset({"the"}))
    while end <= start + _MAX_WORDS and _is_proper(sentence, end):
        end += 1
        link = sentence.word(end)
        if link == "'s" and run_end(sentence, end + 1) == end + 1:  # "at Macy's"
            return start, end + 1
        dotted = link == "." and sentence.words[end - 1] in words("abbreviations")
        ampersand = link == "and" and sentence.written(end, end + 1) == "&"
        if dotted or ampersand or link == "'s" or link in words("name_particles"):
            end += _title_link(sentence, end) or _is_proper(sentence, end + 1)
    return (start, end) if end > start else None


def numbered_end(sentence: Sentence, end: int) -> int:
    """Past the number that ends a name, as in "Project Heron 2", though not in "Heron 2 days ago"."""
    return end + bool(sentence.match(pattern("name_number"), end))


def statement(sentence: Sentence, start: int) -> Span | None:
    """The rest of the clause."""
    start = skip(sentence, start, frozenset({"that", ","}))
    if sentence.word(start) in words("conjunctions"):
        return None
    stops = (at for at in range(start + 1, len(sentence.words)) if sentence.match(pattern("clause_end"), at))
    end = next(stops, len(sentence.words))
    while end > start and not sentence.words[end - 1][0].isalnum():
        end -= 1
    said = set(sentence.words[start:end]) - function_words() - words("vague", "fillers")
    return (start, end) if said and not pattern("addressing").search(sentence.between(start, end)) else None


def _is_proper(sentence: Sentence, index: int) -> bool:
    word = sentence.word(index)
    if not sentence.capitalised(index) or word in words("months", "weekdays"):
        return False
    return word not in function_words() or sentence.written(index, index + 1) in ("US", "IT")


def _title_link(sentence: Sentence, index: int) -> int:
    """How many words join two capitalised ones, as in "Lord of the Rings"."""
    link = sentence.match(compiled("of the|of"), index)
    end = sentence.covered(link)[1] if link else index
    return end - index if sentence.capitalised(index - 1) and _is_proper(sentence, end) else 0
