"""A proposal that has passed its checks, and where in its memory it stands."""

from dataclasses import dataclass

from corememory.app.definition import AppField
from corememory.extraction.parsing.clauses import Clause
from corememory.extraction.parsing.parsed_memory import ParsedMemory
from corememory.extraction.sources import ClaimSource
from corememory.language.dates import When, find_when
from corememory.language.lexicon import compiled, words
from corememory.memories.memory import Proposal


@dataclass(frozen=True)
class Verified:
    """A proposal that its memory supports, with its predicate, subject and quote in their stored forms."""

    proposal: Proposal
    source: ClaimSource
    clause: Clause
    when: When | None = None
    relation: str = ""
    detail: str = ""
    """The claim's detail, where its source knows more than the clause says."""
    field: AppField | None = None
    """The app's field that it gives a value of."""


def date_in(parsed: ParsedMemory, clause: Clause, moods: set[str]) -> When | None:
    """The clause's date, which may open the sentence: "Yesterday I ran"."""
    sentence = clause.sentence
    follows = any(each.subject and each.start < clause.start for each in clause.line.referents)
    start = clause.start if follows or sentence.word(clause.start - 1) in words("conjunctions") else 0
    verbs = sentence.between(clause.start, clause.first + 1)
    looks_back = compiled(r"{past_verbs}|{change_verbs}|\w+ed|since|been").search(verbs)
    return find_when(sentence, parsed.today, start, clause.end, ahead="wish" in moods or not looks_back)
