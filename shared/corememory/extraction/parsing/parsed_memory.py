"""A memory, read once for the rules, the verifier and the search for names."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from corememory.app.definition import NO_APP, AppDefinition
from corememory.extraction.claim import USER
from corememory.extraction.make_believe import is_make_believe
from corememory.extraction.parsing.referents import Referent, Resolver
from corememory.extraction.rules.contacts import is_contact
from corememory.language.dates import local_day
from corememory.language.lexicon import pattern
from corememory.language.names import name_words
from corememory.language.sentences import Sentence, sentences
from corememory.memories.memory import Memory

AUTHORED_ELSEWHERE = frozenset(
    {"article", "webpage", "quote", "song", "poetry", "screenplay", "code", "bookmark", "contract", "invoice"}
)


@dataclass(frozen=True)
class Line:
    """A sentence and what it refers to."""

    sentence: Sentence
    referents: list[Referent]
    implied: str | None
    """Whom it is about if it has no subject, as in "Moved to Porto today"."""


@dataclass(frozen=True)
class ParsedMemory:
    memory: Memory
    lines: list[Line]
    today: date
    asked: Sequence[str] = ()
    """What the assistant asked about in the turn before, and any make-believe that is going on."""
    app: AppDefinition = field(default_factory=lambda: NO_APP)

    def lines_within(self, start: int, end: int) -> list[Line]:
        """The lines that some characters of the content touch."""
        first = bisect_right(self.lines, start, key=lambda line: line.sentence.spans[-1][1])
        return self.lines[first : bisect_left(self.lines, end, key=lambda line: line.sentence.spans[0][0])]


def parse_memory(memory: Memory, asked: Sequence[str] = (), app: AppDefinition = NO_APP) -> ParsedMemory:
    voice = voice_of(memory.role, memory.context.speaker if memory.context else None)
    if memory.type in AUTHORED_ELSEWHERE:
        voice = None
    resolver = Resolver(frozenset(word for name in memory.related_entities for word in name_words(name)))
    lines = []
    about_another = is_contact(memory)
    said = sentences(memory.content, voice, transcript=memory.type == "transcript")
    pretends = is_make_believe(asked) and not any(
        pattern("out_of_character").search(each.plain) for each in said
    )
    for sentence in said:
        sentence.earnest &= not pretends
        referents = [] if sentence.language else resolver.read(sentence)
        lines.append(Line(sentence, referents, None if about_another else sentence.voice))
        about_another = about_another or any(
            each.person and each.who != sentence.voice and (each.name or each.relation) for each in referents
        )
    return ParsedMemory(memory, lines, local_day(memory.created_at, memory.zone), asked, app)


def voice_of(role: str, speaker: str | None) -> str | None:
    if role == "user":
        return USER
    return speaker if role == "other" and speaker and speaker.strip().lower() != USER else None
