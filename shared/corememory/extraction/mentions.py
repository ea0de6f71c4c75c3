"""The entities that a memory names, and their types where its words give them away."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from corememory.base.text import excerpt
from corememory.extraction.claim import MAX_OBJECT, USER, Claim
from corememory.extraction.keys import NAMING, entity_key_of
from corememory.extraction.parsing.parsed_memory import Line, ParsedMemory
from corememory.extraction.parsing.phrases import Span, numbered_end, proper
from corememory.extraction.parsing.referents import is_plain_word, opens
from corememory.extraction.predicates import PREDICATES
from corememory.extraction.verify.verified import Verified
from corememory.index.tallies import Mention
from corememory.language.codes import country_code, language_code
from corememory.language.lexicon import compiled, function_words, singular, words
from corememory.language.sentences import Sentence
from corememory.memories.memory import EntityType

_BY_NAME: dict[str, EntityType] = {
    "technologies": "Technology",
    "standards": "Standard",
    "products": "Product",
    "companies": "Organization",
}
_BY_LAST_WORD: dict[str, EntityType] = {
    "organization_words": "Organization",
    "place_words": "Place",
    "event_words": "Event",
    "concept_words": "Concept",
}
_BY_LEAD: dict[str, EntityType] = {
    "{socialising} with|met|told|thanks|hi|hey|dear|married|emailed": "Person",
    "in|near|(?:trip|went|go|going|flew|fly|flying|flight|drove|back) to|visit(?:ed|ing)?": "Place",
    "project": "Project",
}
_VERBS = ("commands", "past_verbs", "change_verbs", "present_verbs", "linking_verbs")
_CODES: dict[str, EntityType] = {r"(?:rfc|iso|ieee|pep)[ -]?\d+": "Standard", r"[a-z]{2,10}-\d{2,6}": "Task"}


def type_of(name: str) -> EntityType | None:
    """The type that a name shows by itself."""
    lowered = name.lower().replace("_", " ")
    parts = lowered.split()
    if not parts:
        return None
    for listed, kind in _BY_NAME.items():
        if lowered in words(listed) or (kind == "Product" and parts[0] in words(listed)):
            return kind
    for source, kind in _CODES.items():
        if compiled(source).fullmatch(lowered):
            return kind
    if len(parts) > 1:
        if parts[0] == "project":
            return "Project"
        for listed, kind in _BY_LAST_WORD.items():
            if parts[-1] in words(listed) or (parts[1] == "of" and parts[0] in words(listed)):
                return kind
    if parts[0].rstrip(".") in words("titles", "first_names") and not re.search(r"\d", name):
        return "Person"
    return "Place" if country_code(name) else None


def names_in(line: Line) -> Iterator[tuple[str, EntityType | None]]:
    """The proper names of an English sentence. A first word counts only if something else marks it as one."""
    sentence = line.sentence
    if sentence.language or _is_heading(sentence):
        return
    people = {each.name[0]: each for each in line.referents if each.name and each.sure}
    index, listing = 0, None
    while index < len(sentence.words):
        span = (
            proper(sentence, index)
            if sentence.capitalised(index)
            and sentence.words[index] != "the"
            and not is_plain_word(sentence, index)
            else None
        )
        person = people.get(index)
        if person and person.name and (person.relation or _shows_person(sentence, person.name)):
            index = person.name[1]
            yield sentence.written(*person.name), "Person"
            continue
        if span is None:
            listing = listing if sentence.words[index] in (",", "and") else None
            index += 1
            continue
        first, index = span
        first = _name_start(sentence, first, index, acts=bool(person and person.subject))
        last = index - (sentence.words[index - 1] == "'s")
        if sentence.word(last).isdigit() and sentence.words[last - 1] in ("rfc", "iso", "ieee", "pep"):
            last += 1
        elif type_of(sentence.written(first, last)) in ("Project", "Product"):
            last = numbered_end(sentence, last)
        name = sentence.written(first, last)
        if (
            len(name) > 1
            and not (last == first + 1 and (_is_common(sentence.words[first]) or language_code(name)))
            and not language_code(name.split()[-1])
        ):
            listing = _led_type(sentence, first) or listing
            kind = "Place" if _led_type(sentence, first) == "Place" and country_code(name) else type_of(name)
            yield name, kind or listing
            listing = kind if kind == "Technology" else listing


def _shows_person(sentence: Sentence, name: Span) -> bool:
    """By a title, or for a name that is also a word or a country, by what it does."""
    word, said = sentence.words[name[0]], sentence.written(*name)
    speaks = sentence.match(compiled("said|told|asked|called|texted|loves|and i"), name[1])
    return word in words("titles", "names_and_words") or bool(speaks and country_code(said))


def _name_start(sentence: Sentence, first: int, end: int, *, acts: bool) -> int:
    """Past a post ("CTO of"), or a word that has its capital only for opening the sentence."""
    post = sentence.match(compiled("(?:{officers}|head|director|vp) of"), first)
    if post and first + 2 < end:
        return first + 2
    if sentence.word(first + 1) == "'s" and first + 2 < end:
        return first
    unmarked = opens(sentence, first) and not (acts or type_of(sentence.written(first, end)))
    common = first == 0 and end > 1 and _is_common(sentence.words[0]) and sentence.words[0] != "project"
    return first + (unmarked or common)


def _is_common(word: str) -> bool:
    common = words(
        *_VERBS, "not_names", "fillers", "short_months", "short_days", "workplaces", "activities", "titles"
    )
    return word in function_words() or word in common or bool(singular(word, words("relations", "weekdays")))


def _is_heading(sentence: Sentence) -> bool:
    """Title case and shouting give capitals no meaning."""
    shown = [index for index, word in enumerate(sentence.words) if word.isalpha()]
    return (
        len(shown) > 3
        and all(map(sentence.capitalised, shown))
        and "," not in sentence.words
        or sentence.words[0] == "#"
    )


def _led_type(sentence: Sentence, first: int) -> EntityType | None:
    before = sentence.between(max(first - 2, 0), first)
    return next(
        (kind for source, kind in _BY_LEAD.items() if compiled(f"(?:{source})$").search(before)), None
    )


MAX_MENTIONS = 50


_ONLY_OF_PEOPLE = (
    "related_to", "works_as", "works_at", "lives_in", "comes_from", "studies_at", "volunteers_at", "has_pet",
    "has_hobby", "birthday", "allergic_to", "has_condition", "has_children", "diet",
)  # fmt: skip


def subject_type_of(found: Verified) -> EntityType | None:
    proposal = found.proposal
    if proposal.subject == USER:
        return None
    if found.clause.subject and found.clause.subject.relation and found.clause.who == proposal.subject:
        return "Person"
    personal = found.source == "rule" and proposal.predicate in _ONLY_OF_PEOPLE
    return (
        proposal.subject_type
        or type_of(proposal.subject)
        or ("Person" if personal and "based" not in found.clause.lead else None)
    )


def object_type_of(found: Verified, predicate: str) -> EntityType | None:
    """The type of an object that is a named thing. "A bank" is not one."""
    proposal, sentence, first = found.proposal, found.clause.sentence, found.clause.first
    if predicate not in PREDICATES:
        return proposal.object_type
    unnamed = sentence.word(first - 1) in ("a", "an", "my") or proposal.object.lower().startswith(
        ("a ", "an ")
    )
    generic = proposal.object.islower() and (
        unnamed or proposal.object.split()[-1] in words("workplaces", "relations", "attributes")
    )
    return None if generic and not sentence.language else PREDICATES[predicate].names


def mentions_in(parsed: ParsedMemory, claims: Iterable[Claim], infer: bool) -> list[Mention]:
    memory = parsed.memory
    found: dict[str, Mention] = {}

    def named() -> Iterator[tuple[str, EntityType | None]]:
        yield from ((name, None) for name in memory.related_entities)
        for claim in claims:
            if claim.subject_key in claim.entities:
                yield claim.subject, claim.subject_type
            if claim.object_type and claim.object_key and not (claim.ends and claim.source == "rule"):
                yield claim.object, claim.object_type
        if infer and memory.role != "assistant" and memory.type != "code":
            own = {
                claim.object for claim in claims if claim.subject == USER and claim.predicate in NAMING[:2]
            }
            names = (each for line in parsed.lines for each in names_in(line) if each[0] not in own)
            yield from islice(names, 20 * MAX_MENTIONS)

    for name, kind in named():
        key = entity_key_of(name, kind)
        if key in found:
            found[key].type = found[key].type or kind
        elif len(found) < MAX_MENTIONS:
            found[key] = Mention(key=key, name=excerpt(name, MAX_OBJECT), type=kind)
    for mention in found.values():
        mention.listed = mention.name in memory.related_entities and not memory.source.import_id
        mention.type = mention.type or (type_of(mention.name) if infer else None)
    return list(found.values())
