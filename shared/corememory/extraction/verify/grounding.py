"""Grounding, which every claim must pass: its quote is in its memory, and its value is in the quote.

The one exception is an app's field whose values have a fixed form: "twice a week" holds no 2.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from corememory.app.values import value_in
from corememory.base.text import normalise, unicode_form
from corememory.extraction.claim import MAX_OBJECT, MAX_QUOTE, USER
from corememory.extraction.parsing.clauses import Clause, clause_at
from corememory.extraction.parsing.parsed_memory import Line, ParsedMemory
from corememory.extraction.predicates import predicate_name
from corememory.extraction.reasons import Refusal
from corememory.extraction.verify.predicate_cues import is_statement
from corememory.language.languages import UNSPACED
from corememory.language.lexicon import function_words, pattern, words
from corememory.language.names import name_words
from corememory.language.sentences import Sentence, sentences, tokens_of
from corememory.language.words import stem
from corememory.memories.memory import Memory, Proposal

_MAX_PLACES = 5
_SHORTEST_STEM = 4
_SELF = frozenset({USER, "the user", "i", "me", "myself", "we", "owner", "the owner"})
_SETTING_OFF = re.compile(r"[\"“”«»「」`~<>]|(?<!\w)['‘’]|['’](?!\w)")


@dataclass(frozen=True)
class Placed:
    """A proposal in its stored form, and one place where its memory has its value."""

    proposal: Proposal
    clause: Clause
    set_off: bool = False
    """It stands in quotation marks or code, or runs over a sentence's end, where the rules do not read."""
    normalised: bool = False
    """The quote does not hold the value word for word, so the clause is only where the quote ends."""


def ground(parsed: ParsedMemory, proposal: Proposal) -> list[Placed] | Refusal:
    """Each place where the quote holds the value, or why there is none."""
    memory, value = parsed.memory, " ".join(proposal.object.split())
    subject = _subject(memory, proposal.subject)
    fields = parsed.app.fields if subject == USER else {}
    predicate = predicate_name(proposal.predicate, fields)
    if not predicate:
        return "no_predicate"
    if len(value) > MAX_OBJECT:
        return "too_long"
    if subject == USER and memory.role != "user":
        return "not_the_owner"
    tidy = {"subject": subject, "predicate": predicate, "object": value}

    def places(lines: Iterable[Line], start: int, end: int, set_off: bool) -> Iterator[Placed]:
        for line in lines:
            for span in value_spans(line.sentence, value, (start, end), loose=is_statement(predicate)):
                whole = end - start <= MAX_QUOTE
                quote = memory.content[start:end] if whole else quote_around(line.sentence, *span)
                placed = proposal.model_copy(update=tidy | {"quote": quote})
                yield Placed(placed, clause_at(line, *span), set_off)

    quotes = list(quote_spans(memory.content, proposal.quote))
    found = [each for span in quotes for each in places(parsed.lines_within(*span), *span, False)]
    found = found or [each for span in quotes for each in places(_as_line(memory, *span), *span, True)]
    field = fields.get(predicate)
    if quotes and field and field.is_normalised and (not found or field.type == "boolean"):
        if value_in(field, value) is not None:
            return _whole_quote(parsed, proposal.model_copy(update=tidy), *quotes[0]) or "value_missing"
        return found or "wrong_value"
    return found or ("value_missing" if quotes else "quote_missing")


def quote_spans(content: str, quote: str) -> Iterator[tuple[int, int]]:
    """Where a quote stands. Case, spacing, the shape of apostrophes and a final stop may differ."""
    core = quote.strip().strip('"“”').rstrip(".!。 ")
    for form in dict.fromkeys(unicode_form(form, core) for form in ("NFC", "NFD")):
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
        yield from _within_words(sentence, value, within, inside)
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
    elif not exact and len(value) >= _SHORTEST_STEM and (sentence.language or not value.isascii()):
        # Other languages join endings and prepositions to a name: "w Gdańsku", "İzmir'de".
        yield from _within_words(sentence, value, within, inside)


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


def _whole_quote(parsed: ParsedMemory, proposal: Proposal, start: int, end: int) -> list[Placed]:
    placed = proposal.model_copy(update={"quote": parsed.memory.content[start:end][:MAX_QUOTE]})
    lines = parsed.lines_within(start, end)
    found = []
    for line in lines or _as_line(parsed.memory, start, end):
        said = zip(line.sentence.words, line.sentence.spans, strict=True)
        inside = [n for n, (word, span) in enumerate(said) if start <= span[0] < end and word[0].isalnum()]
        found += [Placed(placed, clause_at(line, n, n + 1), not lines, normalised=True) for n in inside[-1:]]
    return found


def _counts(word: str) -> bool:
    return word[0].isalnum() and word not in words("articles")


def _within_words(
    sentence: Sentence, value: str, within: tuple[int, int], inside: list[int]
) -> list[tuple[int, int]]:
    quoted = sentence.content[max(within[0], sentence.spans[0][0]) : min(within[1], sentence.spans[-1][1])]
    head = tokens_of(value)[0]
    spans = [(index, index + 1) for index in inside if head in sentence.words[index]]
    return spans[:_MAX_PLACES] if normalise(value) in normalise(quoted) else []


def _as_line(memory: Memory, start: int, end: int) -> list[Line]:
    """A quote as one sentence, whatever sets it off in its memory. Nobody is known to be its "I"."""
    parts = sentences(_SETTING_OFF.sub(" ", memory.content[start:end]), None)
    said = [word for part in parts for word in part.words]
    spans = [(start + first, start + last) for part in parts for first, last in part.spans]
    return [Line(Sentence(memory.content, said, spans, None), [], None)] if said else []


def _subject(memory: Memory, proposed: str) -> str:
    name = " ".join(proposed.split())[:MAX_OBJECT]
    own_name = memory.role == "user" and memory.context and memory.context.speaker
    if normalise(name) in _SELF or (own_name and name_words(own_name) == name_words(name)):
        return USER
    return re.sub(r"(?i)^(?:my|our|(?:the )?user['’]s) ", "", name)
