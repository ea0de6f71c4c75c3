"""Finding a proposal's quote in its memory, and its value in the quote."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from corememory.base.text import normalise
from corememory.extraction.claim import MAX_QUOTE
from corememory.language.languages import UNSPACED
from corememory.language.lexicon import function_words, pattern, words
from corememory.language.sentences import Sentence, tokens_of
from corememory.language.words import stem

_MAX_PLACES = 5


def quote_spans(content: str, quote: str) -> Iterator[tuple[int, int]]:
    """Where a quote stands. Case, spacing, the shape of apostrophes and a final stop may differ."""
    core = quote.strip().strip('"“”').rstrip(".!。 ")
    for form in dict.fromkeys(unicodedata.normalize(form, core) for form in ("NFC", "NFD")):
        source = re.sub("['’]", "['’]", r"\s+".join(map(re.escape, form.split())))
        if source:
            yield from (found.span() for found in islice(re.finditer(source, content, re.I), _MAX_PLACES))


def value_spans(
    sentence: Sentence, value: str, within: tuple[int, int], *, loose: bool
) -> Iterator[tuple[int, int]]:
    """The words of a sentence, within some characters, that are the value in any inflection.

    With `loose`, the value may leave words out, though not a denial.
    """
    inside = [
        index for index, (start, end) in enumerate(sentence.spans) if start < within[1] and end > within[0]
    ]
    if UNSPACED.search(value) or UNSPACED.search(sentence.text):
        quoted = normalise(
            sentence.content[max(within[0], sentence.spans[0][0]) : min(within[1], sentence.spans[-1][1])]
        )
        if normalise(value) in quoted:
            head = tokens_of(value)[0]
            yield from ((index, index + 1) for index in inside if head in sentence.words[index])
        return
    wanted = [stem(word) for word in tokens_of(value) if _counts(word)]
    places = [index for index in inside if _counts(sentence.words[index])]
    stems = [stem(sentence.words[index]) for index in places]
    exact = [at for at in range(len(stems)) if wanted and stems[at : at + len(wanted)] == wanted]
    yield from ((places[at], places[at + len(wanted) - 1] + 1) for at in exact[:_MAX_PLACES])
    content = {stem(word) for word in tokens_of(value) if _counts(word) and word not in function_words()}
    if loose and not exact and content and content <= set(stems):
        found = [places[stems.index(word)] for word in content]
        first, last = min(found), max(found) + 1
        denials = (
            pattern("denying").search(text) for text in (sentence.between(first, last), " ".join(wanted))
        )
        if len({bool(denial) for denial in denials}) == 1:
            yield first, last


def quote_around(sentence: Sentence, first: int, last: int) -> str:
    """The sentence, or as much of it around a value as a claim can hold."""
    start, end = sentence.spans[0][0], sentence.spans[-1][1]
    if end - start > MAX_QUOTE:
        limit = min(sentence.spans[last - 1][1] - MAX_QUOTE, sentence.spans[first][0])
        start = next(begin for begin, _ in sentence.spans if begin >= limit)
        end = max(
            (stop for _, stop in sentence.spans if start < stop <= start + MAX_QUOTE),
            default=start + MAX_QUOTE,
        )
    return sentence.content[start:end]


def _counts(word: str) -> bool:
    return word[0].isalnum() and word not in words("articles")
