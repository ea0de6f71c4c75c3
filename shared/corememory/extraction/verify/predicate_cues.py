"""Whether a clause's words bear out a predicate, and what kind of value the predicate takes."""

import re
from dataclasses import dataclass
from functools import cache

from corememory.extraction.parsing.clauses import Clause
from corememory.extraction.predicates import PREDICATES
from corememory.language.codes import is_given_name, language_code
from corememory.language.lexicon import expand, function_words, pattern, singular, table, words
from corememory.language.words import stem
from corememory.memories.memory import Proposal

_ASPECT_MOODS = {
    "Event": "past wish",
    "Decision": "past wish",
    "Goal": "wish",
    "Task": "wish",
    "Directive": "request",
}


@dataclass(frozen=True)
class Cue:
    """A row of data/cues.toml, which explains the fields."""

    cue: str = ""
    unless: str = ""
    mood: str = ""


@cache
def _cue(predicate: str) -> Cue:
    return Cue(**table("cues", "extraction").get(predicate, {}))


def is_statement(predicate: str) -> bool:
    """Whether the object may be a phrase of any shape, and not the name of one thing."""
    return predicate not in PREDICATES or PREDICATES[predicate].phrase


def moods_of(proposal: Proposal) -> set[str]:
    """What a clause may be besides a statement of the present. An open predicate says so by its name."""
    if proposal.predicate in PREDICATES:
        return set(_cue(proposal.predicate).mood.split())
    parts = proposal.predicate.split("_")
    moods = set(_ASPECT_MOODS.get(proposal.aspect or "", "").split())
    if any(
        part in words("past_verbs") or part.endswith("ed") or part in ("born", "former") for part in parts
    ):
        moods.add("past")
    if pattern("wishing").search(" ".join(parts)):
        moods.add("wish")
    if pattern("denying").search(" ".join(parts)) or parts[0] in ("avoids", "cannot", "doesnt", "lacks"):
        moods.add("denial")
    return moods


def relations_in(predicate: str) -> frozenset[str]:
    """The relations that an open predicate names, as `has_cousin` does."""
    return words("relations").intersection(predicate.split("_"))


def is_any_job(predicate: str, value: str) -> bool:
    """Whether an ending is of whichever job there is, as in "I quit my job" and "I was laid off"."""
    return predicate in ("works_at", "works_as") and bool(pattern("out_of_work").fullmatch(value.lower()))


def is_occupation(word: str) -> bool:
    return word in words("occupations") or word.endswith(
        ("ologist", "therapist", "iatrist", "trician", "smith", "keeper", "monger", "wright")
    )


def fits(clause: Clause, proposal: Proposal, *, trusted: bool) -> bool:
    """Whether the clause speaks of this predicate. A memory's own writer is trusted with an open one."""
    predicate, value = proposal.predicate, clause.sentence.words[clause.first : clause.last]
    if all(word in function_words() for word in value) and predicate not in ("pronouns", "name", "lives_in"):
        return False
    if predicate not in PREDICATES:
        return _shares_word(clause, predicate, trusted=trusted)
    row = _cue(predicate)
    if proposal.ends and (
        pattern("directly").search(clause.marked) or is_any_job(predicate, proposal.object)
    ):
        return True
    if row.unless and re.search(expand(row.unless), clause.marked):
        return False
    is_verb = clause.subject is not None and clause.first - clause.subject.end in (0, 1)
    if predicate == "has_hobby" and is_verb and singular(value[0], words("pastimes")):
        return True
    text = f"{clause.marked} {' '.join(value)}" if is_statement(predicate) else clause.marked
    return bool(re.search(expand(row.cue), text)) and _right_kind(clause, predicate, value)


def _right_kind(clause: Clause, predicate: str, value: list[str]) -> bool:
    """Values that the cue lets through and that cannot be meant: "I am tired" gives no name and no job."""
    if predicate == "works_as":
        if not words("not_job_words").isdisjoint(clause.lead.split()[-2:]):
            return False
        return (
            value[0] == "teach"
            or any(map(is_occupation, value))
            or bool(
                re.search(
                    r"work|job|employ|profession|trade|living|title|role|promot|hired|§ at ", clause.marked
                )
            )
        )
    if predicate == "name" and not re.search("name|call|known", clause.marked):
        proper = clause.sentence.capitalised(clause.first) or is_given_name(value[0])
        return proper and value[0] not in words("not_names") and not language_code(value[0])
    if predicate == "speaks":
        return bool(
            language_code(" ".join(value))
            or language_code(value[-1])
            or re.search("speak|fluen|language", clause.marked)
        )
    if predicate == "has_pet":
        known = any(
            singular(word, words("pets", "livestock"))
            for word in [*value, *clause.lead.split()[-3:], " ".join(value[-2:])]
        )
        return known or bool(re.search(r"\bpets?\b|adopt|named|called", clause.marked))
    if predicate == "has_condition":
        return not words("conditions", "delicate").isdisjoint(value) or bool(
            re.search("suffer|diagnos|treat|pain|disease|disorder|syndrome", f"{clause.marked} {value}")
        )
    return True


def _shares_word(clause: Clause, predicate: str, *, trusted: bool) -> bool:
    parts = [part for part in predicate.split("_") if part not in words("predicate_glue")]
    said = {stem(word) for word in clause.sentence.words[clause.start : clause.end]}
    if trusted or not parts:
        return trusted or not said.isdisjoint(("have", "has", "am", "is", "are", "my"))
    wanted = {stem(part) for part in parts}
    for group in words("kindred"):
        kin = {stem(word) for word in group.split()}
        if not kin.isdisjoint(map(stem, parts)):
            wanted |= kin
    return any(
        word == other or (len(word) > 4 < len(other) and word[:5] == other[:5])
        for word in wanted
        for other in said
    )
