"""The readers that take a rule's value, one for each kind."""

from corememory.extraction.parsing.phrases import (
    Reader,
    Span,
    items,
    numbered_end,
    proper,
    run_end,
    skip,
    statement,
    thing,
)
from corememory.extraction.parsing.referents import is_brand, likely_name_end, name_end
from corememory.extraction.verify.predicate_cues import is_occupation
from corememory.language.codes import (
    country_code,
    is_demonym,
    is_given_name,
    is_known_place,
    language_code,
    may_be_town,
)
from corememory.language.lexicon import compiled, function_words, pairs, pattern, singular, words
from corememory.language.sentences import Sentence


def read_values(kind: str, sentence: Sentence, start: int) -> list[Span]:
    """The value of a kind that starts at a word, or each of a list of them."""
    read = _READERS[kind]
    if read in (thing, interest, topic, language, pet, pastime, any_name):
        return items(sentence, start, read, wary=read in (thing, interest, topic))
    return [span] if (span := read(sentence, start)) else []


def interest(sentence: Sentence, start: int) -> Span | None:
    """A thing or an activity: "jazz", "to read", "listening to jazz"."""
    if _is_at_hand(sentence, start) or sentence.match(pattern("resumed"), start):
        return None
    start += sentence.word(start) == "to"
    start += sentence.word(start) in ("go", "going") and sentence.word(start + 1).endswith("ing")
    verb = sentence.word(start)
    if verb in words("light_verbs", "transitive_verbs"):
        link = sentence.match(pattern("verb_and_link"), start)
        if link and (rest := thing(sentence, sentence.covered(link)[1])):
            return None if sentence.match(pattern("unfinished"), rest[1]) else (start, rest[1])
        if sentence.word(start + 1) == "out":
            return start, start + 2
    span = None if verb in words("light_verbs") else title(sentence, start) or thing(sentence, start)
    if span and not words("offerings").isdisjoint((sentence.words[span[0]], sentence.words[span[1] - 1])):
        return span if sentence.capitalised(span[1] - 1) and sentence.word(span[0] - 1) != "the" else None
    return None if span is None or sentence.match(pattern("unfinished"), span[1]) else span


def title(sentence: Sentence, start: int) -> Span | None:
    """All that stands in quotation marks."""
    marks = (at for at in range(start + 2, len(sentence.words)) if sentence.words[at] in ('"', "”"))
    end = next(marks, None) if sentence.word(start) in ('"', "“") else None
    return (start + 1, end - (sentence.word(end - 1) in (",", ".") and end > start + 2)) if end else None


def topic(sentence: Sentence, start: int) -> Span | None:
    """A subject, and neither one thing on offer ("the window seat") nor something to do ("trying it")."""
    word = sentence.word(start)
    if word in words("quantifiers") or not (span := interest(sentence, start)):
        return None
    closed = span[1] == start + 1 and sentence.word(span[1]) in ("", ".", ",", "!", "and")
    return span if not word.endswith("ing") or closed else None


def _is_at_hand(sentence: Sentence, start: int) -> bool:
    """Whether "the ..." after a verb of taste points at something in view: "I love the new design"."""
    definite = sentence.match(compiled("(?:all )?the"), start)
    if not (definite and sentence.cased and sentence.match(compiled("{stative_verbs}(?:e?d)?"), start - 1)):
        return False
    phrase = range(first := sentence.covered(definite)[1], run_end(sentence, first))
    general = words("general_things", "games")
    return not any(sentence.capitalised(at) or sentence.words[at] in general for at in phrase)


def place(sentence: Sentence, start: int) -> Span | None:
    """A named place, in any case, or a numbered flat."""
    if address := sentence.match(pattern("address"), start):
        return sentence.covered(address)
    start += sentence.word(start) in words("scenic") and not sentence.capitalised(start)
    if sentence.word(start) in words("technologies", "products", "companies", "networks", "fields"):
        return None
    if named := proper(sentence, start):
        lettered = sentence.match(compiled(r"{not_places} (?:[b-h]|\d+)"), start)
        return None if lettered or "'s" in sentence.words[named[1] - 1 : named[1] + 1] else named
    if sentence.word(start) == "the":
        end = max(run_end(sentence, start + 1), start + 2)
        return (start + 1, end) if country_code(sentence.between(start + 1, end)) else None
    end = run_end(sentence, start)
    name = sentence.words[start:end]
    if not 0 < len(name) - name.count(".") <= 3 or name[0][0].isdigit():
        return None
    common = name[0] != "new" and name[0] in words("weekdays", "months", "vague", "numbers")
    head = name[0] if name[-1] in ("city", "beach") else name[-1]
    if common or head in words("not_places"):
        return None
    # Without its capital, a word that could as well be a common noun has to be a place that we know.
    doubtful = pattern("common_noun").fullmatch(head) or (sentence.cased and sentence.word(start - 1) == "to")
    return None if doubtful and not any(map(is_known_place, (" ".join(name), *name))) else (start, end)


def town(sentence: Sentence, start: int) -> Span | None:
    """A place where other names may stand, as after "moved to": one that we know, or called a home."""
    if not (span := place(sentence, start)):
        return None
    said, within = (
        sentence.written(*span),
        sentence.word(span[1]) in (",", "in") and place(sentence, span[1] + 1),
    )
    named = (said, sentence.written(span[0], span[0] + 1), *([sentence.written(*within)] if within else ()))
    is_home = pattern("address").match(said.lower()) or pattern("housing").search(sentence.plain)
    return span if is_home or (may_be_town(said) or any(map(is_known_place, named))) else None


def project(sentence: Sentence, start: int) -> Span | None:
    span = proper(sentence, start)
    return span and (span[0], numbered_end(sentence, span[1]))


def organization(sentence: Sentence, start: int) -> Span | None:
    """A named employer or club, or a kind of one: "a bank"."""
    span = proper(sentence, start) or thing(sentence, start)
    if span is None or sentence.match(compiled(r"\d+|\d+[ap]m|\d+:\d+|{weekdays}s?"), span[0]):
        return None
    if sentence.capitalised(span[0]) or sentence.match(compiled("(?:nursing|care|funeral) home"), span[0]):
        return span
    head = sentence.words[span[1] - 1]
    if sentence.word(span[0] - 1) == "at" and sentence.words[span[0]] in words("light_verbs"):
        return None  # "I work at keeping fit"
    return None if head in words("not_employers", "fields") or singular(head, words("relations")) else span


def workplace(sentence: Sentence, start: int) -> Span | None:
    span = thing(sentence, start)
    return span if span and sentence.words[span[1] - 1] in words("workplaces") else None


def job(sentence: Sentence, start: int) -> Span | None:
    """A noun phrase that ends in a known occupation."""
    first, last = thing(sentence, start) or (start, start)
    end = max((at + 1 for at in range(first, last) if is_occupation(sentence.words[at])), default=first)
    if end == first or not words("not_job_words").isdisjoint(sentence.words[first:end]):
        return None
    if sentence.match(compiled(r"(?:of|for|on) (?:\S+ ){0,4}(?:team|club)"), end):
        return None
    return (first, end) if end == last or sentence.word(end).endswith(("ing", "ed")) else None


def language(sentence: Sentence, start: int) -> Span | None:
    start = skip(sentence, start, words("quantifiers", "proficiencies", "adverbs") | {"only", "good"})
    ends = range(min(start + 3, len(sentence.words)), start, -1)
    end = next((end for end in ends if language_code(sentence.between(start, end))), None)
    # "I know Italian food" names no language.
    if end is None or (sentence.word(start - 1) in ("know", "knows") and _is_noun(sentence, end)):
        return None
    return start, end


def _is_noun(sentence: Sentence, index: int) -> bool:
    word = sentence.word(index)
    return word.isalpha() and word not in function_words() | words("fillers", "proficiencies")


def pet(sentence: Sentence, start: int) -> Span | None:
    """The animal in "two old cats" or "a pet skunk"."""
    if not (found := sentence.match(pattern("animal"), start)):
        return None
    first, last = sentence.covered(found, "kind" if found["kind"] else "any")
    before, after = sentence.words[start:first], sentence.word(last)
    anothers = any(singular(word, words("relations")) for word in before if word != "baby")
    marked = "pet" in before or after in ("named", "called")
    doubtful = sentence.words[first] in words("ambiguous_pets") and not marked
    return None if anothers or doubtful or words("not_pets") & {*before, after} else (first, last)


def any_name(sentence: Sentence, start: int) -> Span | None:
    """A name that shows itself by its capital or by being a common one."""
    end = likely_name_end(sentence, start)
    return (start, end) if end > start and sentence.word(end) != "'s" else None


def name(sentence: Sentence, start: int) -> Span | None:
    """The same where other capitalised words may stand: not "I'm Venezuelan", nor "I'm INTJ"."""
    span, word = any_name(sentence, start), sentence.word(start)
    if span is None or word in words("first_names"):
        return span
    acronym = span[1] == start + 1 and len(word) > 2 and sentence.written(*span).isupper()
    return None if acronym or is_demonym(word) or is_brand(word) else span


def given_name(sentence: Sentence, start: int) -> Span | None:
    """A name that we know to be one, where any word may have a capital."""
    return name(sentence, start) if is_given_name(sentence.word(start)) else None


def announced_name(sentence: Sentence, start: int) -> Span | None:
    """Whatever follows "my name is", if the phrase ends there."""
    start = skip(sentence, start, frozenset({",", "actually", "just"}))
    end = name_end(sentence, start, announced=True)
    after = sentence.word(end)
    closed = not after[:1].isalnum() or after in words("conjunctions", "pronouns", "fillers")
    return (start, end) if end > start and after != "'s" and (closed or name(sentence, start)) else None


def pet_names(sentence: Sentence, after: int) -> list[Span]:
    """The names that follow "my dog" or "two cats"."""
    if naming := sentence.match(compiled("(?:, |is |are )?(?:named|called)|(?:'s )?name is"), after):
        start = sentence.covered(naming)[1]
        span = announced_name(sentence, start)
    else:
        start = after + (sentence.word(after) in (",", "is", "("))
        span = any_name(sentence, start)
        if span and start > after and sentence.match(compiled(r"(?!and )\w\S*"), span[1]):
            return []
    several = span and sentence.words[after - 1].endswith("s") and items(sentence, start, any_name)
    return several or ([span] if span else [])


def pastime(sentence: Sentence, start: int) -> Span | None:
    word = sentence.word(start)
    return (start, start + 1) if word in words("activities") or word in pairs("pastimes").values() else None


_READERS: dict[str, Reader] = {
    reader.__name__: reader
    for reader in (
        *(thing, proper, statement, interest, topic, place, town, project, organization, workplace),
        *(job, language, pet, name, given_name, any_name, announced_name, pastime),
    )
}
