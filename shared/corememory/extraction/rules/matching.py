"""The rules: what plain English sentences say, found without a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from corememory.extraction.claim import MAX_OBJECT, USER
from corememory.extraction.mentions import type_of
from corememory.extraction.parsing.clauses import Clause, clause_at
from corememory.extraction.parsing.parsed_memory import Line, ParsedMemory
from corememory.extraction.parsing.phrases import Span
from corememory.extraction.parsing.referents import Referent
from corememory.extraction.predicates import predicate_name
from corememory.extraction.rules.values import pet_names, read_values
from corememory.extraction.verify.cues import by_cues
from corememory.extraction.verify.grounding import quote_around
from corememory.extraction.verify.verified import Verified
from corememory.language.dates import find_when
from corememory.language.lexicon import compiled, expand, pairs, pattern, singular, table, words
from corememory.language.sentences import Sentence
from corememory.memories.memory import Proposal

_GENERAL = ("likes", "has_habit", "prefers", "did", "instructs", "has_goal")
"""Dropped where a narrower rule has read the same words."""
_POSSESSED = ("has_pet", "pet_name", "has_condition", "birthday")


@dataclass(frozen=True)
class Rule:
    """A row of data/rules.toml, which explains the fields."""

    predicate: str
    verb: str = ""
    anywhere: str = ""
    value: str = ""
    then: str = ""
    whom: str = ""
    ends: bool = False
    dated: bool = False
    whole: bool = False


@cache
def _rules() -> list[tuple[Rule, re.Pattern[str]]]:
    rules = [Rule(**row) for row in table("rules", "extraction")["rules"]]
    # A match ends before a space, or at the start of a word if it only looked ahead.
    frame = r"(?<!\S)(?:{})(?:(?!\S)|(?<!\S))"
    return [(rule, re.compile(frame.format(expand(rule.verb or rule.anywhere)))) for rule in rules]


@cache
def _any_anywhere() -> re.Pattern[str]:
    """Finds each word at which some `anywhere` rule may start. One pass is far quicker than one for each."""
    either = "|".join(f"(?:{expand(rule.anywhere)})" for rule, _ in _rules() if rule.anywhere)
    return re.compile(r"(?<!\S)(?={})".format(re.sub(r"\(\?P<\w+>", "(?:", either)))


def by_rule(parsed: ParsedMemory, line: Line) -> list[Verified]:
    """What the rules find in one sentence and the verifier admits."""
    if not line.sentence.earnest or parsed.memory.role == "assistant":
        return []
    if line.sentence.language:
        return _dated_non_english(parsed, line)
    ties = [
        tie
        for each in line.referents
        if each.relation and each.name and each.owner and not _is_unnamed(each.owner)
        for tie in _judged(parsed, clause_at(line, *each.name), each.owner, "related_to")
    ]
    found: list[Verified] = []
    for rule, predicate, who, span in _matches(parsed, line):
        for verified in _proposed(parsed, line, rule, predicate, who, span):
            if not ((predicate in _GENERAL or not rule.predicate) and _restates(verified, found)):
                found += [verified, *_pet_names(parsed, verified)]
    return ties + found


def _matches(parsed: ParsedMemory, line: Line) -> Iterator[tuple[Rule, str, str, Span]]:
    """Each rule that matches, with a predicate, a subject and a value."""
    sentence, plain = line.sentence, line.sentence.plain
    verbs = [(subject, sentence.offset(index)) for subject, index in _verbs(line)]
    found: list[tuple[Rule, Referent | None, re.Match[str]]] = []
    starts = [start.start() for start in _any_anywhere().finditer(plain)]
    for rule, regex in _rules():
        if not rule.anywhere:
            for verbs_subject, offset in verbs:
                if match := regex.match(plain, offset):
                    found.append((rule, verbs_subject, match))
            continue
        for start in starts:
            if regex.match(plain, start):
                found += [(rule, None, match) for match in regex.finditer(plain, start)]
                break
    for rule, subject, match in found:
        for span in _values(parsed, sentence, rule, match):
            if who := _whom(line, rule, subject, span):
                predicates = (rule.predicate or match["predicate"]).split()
                yield from ((rule, predicate_name(each), who, span) for each in predicates)


def _verbs(line: Line) -> Iterator[tuple[Referent, int]]:
    """Each person who is a subject, with each place where their verb could start."""
    sentence = line.sentence
    subjects = [each for each in line.referents if each.subject]
    if not (subjects and subjects[0].start == 0) and sentence.match(pattern("diary"), 0):
        subjects.insert(0, Referent(0, 0, line.implied))
    strangers = {each.end for each in subjects if each.person and each.who is None}
    for subject, following in zip(subjects, [*subjects[1:], None], strict=False):
        # Neither "a housemate I like left" nor "Sounds like fun" says what anyone likes.
        relative = subject.start in strangers and sentence.word(subject.start) == "i"
        alone = subject.name and sentence.word(subject.start - 1) != "and" and sentence.cased
        no_name = (alone or not subject.sure) and sentence.word(subject.end) in words("present_verbs")
        if relative or no_name or not (subject.person and subject.who):
            continue
        end = following.start if following else len(sentence.words)
        joints = (at + 1 for at in range(subject.end, end) if sentence.words[at] in ("and", "but", ","))
        for index in (subject.end, *(at for at in joints if sentence.match(pattern("further_verb"), at))):
            while index < end:
                yield subject, index
                skipped = sentence.match(pattern("before_verb"), index)
                index = sentence.covered(skipped)[1] if skipped else end


def _values(parsed: ParsedMemory, sentence: Sentence, rule: Rule, match: re.Match[str]) -> list[Span]:
    start = sentence.plain.count(" ", 0, match.end() + 1) + (match.end() == len(sentence.plain))
    if rule.value == "date":
        when = find_when(sentence, parsed.today, start, start + 1, ahead=True)
        return [(when.start, when.end)] if when and when.unit == "day" else []
    spans = read_values(rule.value, sentence, start) if rule.value else [sentence.covered(match, "v")]
    if rule.then:
        return [span for span in spans if compiled(rule.then).match(sentence.between(span[1], span[1] + 4))]
    return spans


def _whom(line: Line, rule: Rule, subject: Referent | None, span: Span) -> str | None:
    """The subject of the proposal, if the rule applies to them."""
    voice = line.sentence.voice
    if subject is None:
        if rule.predicate not in _POSSESSED:
            return voice
        things = [each for each in line.referents if each.start < span[0] and not each.person]
        owner = next(
            (each.owner for each in things if span[0] < each.end), things[-1].owner if things else None
        )
        # "My daughter's birthday" is worth keeping without her name.
        return (
            None if owner and _is_unnamed(owner) and (rule.predicate, voice) != ("birthday", USER) else owner
        )
    who = subject.who or ""
    if who == voice:
        return None if rule.whom == "others" else who
    if rule.whom == "speaker" or _is_unnamed(who):
        return None
    if rule.whom == "others":
        return who if subject.relation or type_of(who) == "Person" else None
    return who if subject.sure or rule.whom == "anyone" else None


def _is_unnamed(who: str) -> bool:
    return who in words("relations")


def _proposed(
    parsed: ParsedMemory, line: Line, rule: Rule, predicate: str, who: str, span: Span
) -> list[Verified]:
    clause = clause_at(line, *span)
    if rule.whole:
        asked = "?" in line.sentence.words and predicate != "asks_to_forget"
        return (
            [] if asked else [Verified(proposal_at(clause, who, predicate, ends=rule.ends), "rule", clause)]
        )
    if _is_for_the_moment(parsed, clause, predicate):
        return []
    if rule.dated:
        when = find_when(line.sentence, parsed.today, 0, clause.end, ahead=predicate == "plans")
        if when is None or (when.day > parsed.today) != (predicate == "plans"):
            return []
        if when.start > span[0] + 1 and when.end >= span[1]:
            clause = clause_at(line, span[0], when.start)
        return [each for each in _judged(parsed, clause, who, predicate) if each.when]
    found = [] if rule.ends else _judged(parsed, clause, who, predicate)
    # "I don't like X" is a dislike; any other denial may end a fact, as may a pet's death.
    over = clause.ceased or (clause.denied and predicate != "likes") or predicate == "has_pet"
    if not found and (rule.ends or (over and rule.value != "statement")):
        return _judged(parsed, clause, who, predicate, ends=True)
    return found


def _is_for_the_moment(parsed: ParsedMemory, clause: Clause, predicate: str) -> bool:
    """An aim within the task at hand, or an order in a note that is not addressed to an assistant."""
    sentence = clause.sentence
    if predicate in ("has_goal", "has_task") and "remind" not in clause.lead:
        return bool(pattern("at_hand").search(sentence.between(clause.first, clause.last)))
    addressed = parsed.memory.type == "conversation" or clause.line is parsed.lines[0]
    return predicate == "instructs" and not (addressed or pattern("personal").search(sentence.plain))


def proposal_at(clause: Clause, who: str, predicate: str, *, ends: bool = False) -> Proposal:
    quote = quote_around(clause.sentence, clause.first, clause.last)
    return Proposal.model_construct(
        subject=who, predicate=predicate, object=_value(clause, predicate), quote=quote, ends=ends
    )


def _judged(
    parsed: ParsedMemory, clause: Clause, who: str, predicate: str, *, ends: bool = False
) -> list[Verified]:
    verified = by_cues(parsed, clause, proposal_at(clause, who, predicate, ends=ends), "rule")
    return [verified] if verified else []


def _value(clause: Clause, predicate: str) -> str:
    value = " ".join(clause.sentence.written(clause.first, clause.last).split())
    if predicate in ("likes", "dislikes") and clause.sentence.word(clause.first - 1) == "to":
        value = f"to {value}"
    elif predicate == "has_hobby":
        known = pairs("pastimes") | pairs("hobbyists")
        value = known.get(singular(value.lower(), words("pastimes", "hobbyists")), value)
    elif predicate in ("name", "preferred_name") and value.islower():
        value = value.title()
    return value if len(value) <= MAX_OBJECT else value[:MAX_OBJECT].rsplit(" ", 1)[0]


def _restates(statement: Verified, found: list[Verified]) -> bool:
    """Whether a claim adds nothing: "I row on Sundays" is one fact, the hobby."""
    first, last = statement.clause.first, statement.clause.last
    return any(
        first <= each.clause.first < last and each.proposal.predicate not in _POSSESSED for each in found
    )


def _pet_names(parsed: ParsedMemory, pet: Verified) -> Iterator[Verified]:
    """Each name, and a further pet for each name after the first."""
    clause, proposal = pet.clause, pet.proposal
    if proposal.predicate == "has_pet":
        for number, span in enumerate(pet_names(clause.sentence, clause.last)):
            yield from [replace(pet, detail=clause.sentence.written(*span))] if number else ()
            yield from _judged(
                parsed, clause_at(clause.line, *span), proposal.subject, "pet_name", ends=proposal.ends
            )


def _dated_non_english(parsed: ParsedMemory, line: Line) -> list[Verified]:
    """In Japanese, Chinese and Korean, a sentence with "next month" or "yesterday" is kept whole."""
    sentence, language = line.sentence, line.sentence.language
    when = find_when(sentence, parsed.today, 0, 0, ahead=True)
    if not (language and when and sentence.voice):
        return []
    if re.search(f"{language.unreal}|{language.impersonal}", sentence.text):
        return []
    clause = clause_at(line, 0, len(sentence.words) - (not sentence.words[-1][0].isalnum()))
    return _judged(parsed, clause, sentence.voice, "plans" if when.day > parsed.today else "did")
