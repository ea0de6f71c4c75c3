"""The clause around a value: whom it is about, and whether it asserts, denies, wishes or asks."""

import re
from dataclasses import dataclass

from corememory.base.caching import cached_property
from corememory.extraction.parsing.parsed_memory import Line
from corememory.extraction.parsing.referents import Referent
from corememory.language.lexicon import after_last, compiled, pattern, words
from corememory.language.sentences import Sentence

_NO_DENIAL = re.compile(r"\b(?:can not (?:get enough|live without|stop|wait)|no\b ,)")


@dataclass(frozen=True)
class Clause:
    """Words `start` to `end` of a sentence, with the value at `first` to `last`."""

    line: Line
    subject: Referent | None
    start: int
    first: int
    last: int
    end: int
    inverted: bool = False
    """The value comes before its subject: "Porto is where I live"."""

    @property
    def sentence(self) -> Sentence:
        return self.line.sentence

    @property
    def who(self) -> str | None:
        return self.subject.who if self.subject else self.line.implied

    @cached_property
    def approach(self) -> str:
        """From the subject to the value, or from a "but" between them."""
        if self.inverted:
            return self.sentence.between(self.last, self.end)
        return after_last(pattern("contrast"), self.sentence.between(self.start, self.first))

    @cached_property
    def lead(self) -> str:
        """From the value's own verb to the value: in "I left Acme and work at Initech", "work at"."""
        return (
            self.approach
            if self.inverted
            else after_last(pattern("next_verb"), self.approach + " § ")[:-1].strip()
        )

    @cached_property
    def tail(self) -> str:
        rest = self.sentence.between(self.last, self.end)
        cut = pattern("next_verb").search(rest + " ")
        return rest[: cut.start()].strip() if cut else rest

    @cached_property
    def marked(self) -> str:
        """The value's part of the clause, with § for the value."""
        return f"{'' if self.inverted else self.lead} § {self.tail}".strip()

    @cached_property
    def setting(self) -> str:
        """What the sentence says before the clause, back to a "but"."""
        return after_last(compiled("but|;"), self.sentence.between(0, self.start))

    @property
    def asked(self) -> bool:
        sentence = self.sentence
        if sentence.match(pattern("opens_question"), 0) and "," not in sentence.words[2 : self.start]:
            # In chat, "do you have pets i have a cat" runs a question and its answer together.
            answered = "?" not in sentence.words and sentence.word(self.start) == "i" and self.start > 3
            if not answered or compiled("{reporting}|know|remember|that|when|where").search(self.setting):
                return True
        inverted = sentence.word(self.start - 1) in words("auxiliaries") and sentence.word(self.start) in (
            "i",
            "we",
        )
        if "?" not in sentence.words[self.last :]:
            return inverted and sentence.word(self.start - 2) not in ("so", "as", "nor", "neither")
        # "I live in Ohio, and you?" asks something else.
        moves_on = pattern("asking").search(sentence.between(self.last, len(sentence.words)))
        tagged = sentence.plain.endswith(("not i ?", "do i ?", "am i ?"))
        return inverted or tagged or not moves_on or bool(pattern("asking").search(self.setting))

    @property
    def supposed(self) -> bool:
        return not self.sentence.earnest or bool(pattern("supposing").search(self.setting))

    @property
    def reported(self) -> bool:
        return bool(
            pattern("reporting").search(self.setting) or pattern("attributed").search(self.sentence.plain)
        )

    @property
    def commanded(self) -> bool:
        """An order, whose words say what should be and not what is."""
        opening = self.sentence.match(pattern("commanding"), 0)
        return bool(opening) and not {",", ";", "because", "since"} & set(self.sentence.words[2 : self.start])

    @property
    def fleeting(self) -> bool:
        """Small talk about this very moment: "Hold on, I need to find my keys"."""
        return bool(pattern("fleeting").search(self.sentence.plain))

    @property
    def denied(self) -> bool:
        return bool(pattern("denying").search(_NO_DENIAL.sub("", self.lead)))

    @property
    def wished(self) -> bool:
        name = self.sentence.between(*self.subject.name) if self.subject and self.subject.name else ""
        return bool(
            pattern("wishing").search(self.approach.replace(name, "", 1))
            or pattern("supposing").search(self.approach.removeprefix("once"))
            or pattern("wished_later").search(self.tail)
            or (
                self.setting.endswith(("when", "once", "until"))
                and not compiled("{past_verbs}|\\w+ed").search(self.lead)
            )
        )

    @property
    def ceased(self) -> bool:
        return bool(pattern("ceasing").search(self.lead)) or bool(
            compiled("(?<!am )(?<!got )used to|no longer").search(self.approach)
        )

    @property
    def past(self) -> bool:
        """Told in the past tense, and not as a change that still holds ("I moved", "I have lived")."""
        lead = self.lead.split()
        if self.subject and self.lead == self.sentence.between(self.start, self.first):
            lead = lead[self.subject.end - self.start :]
        verbs = [word for word in lead if word not in words("adverbs") and word != "not"]
        if not words("change_verbs").isdisjoint(verbs[:3]) and verbs[0] != "had":
            return not {"moved", "relocated"}.isdisjoint(verbs) and self._outlived
        if verbs[:2] in (["have", "lived"], ["have", "worked"]):
            # With no "for" or "since" it tells of an experience: "I have lived in Rome".
            return not pattern("lasting").search(self.sentence.plain)
        if verbs and (verbs[0] in words("past_verbs") or (verbs[0].endswith("ed") and verbs[0] != "need")):
            return True
        return bool(pattern("bygone").search(after_last(compiled("and|now"), self.setting)))

    @property
    def _outlived(self) -> bool:
        """Whether a move was in another part of life, or another followed it."""
        after = self.sentence.between(self.last, self.last + 6)
        return bool(pattern("outlived").search(f"{self.setting} § {after}"))

    @property
    def passes_another(self) -> bool:
        """Whether another person stands between subject and value, as in "I rang my sister, a dentist"."""
        return any(
            each.person
            and each.who != self.who
            and self.sentence.word(each.start - 1) != "am"
            and (each.relation or self.sentence.word(each.end) == ",")
            and self.start < each.start < each.end <= self.first
            and (
                self.sentence.word(each.start - 1) not in ("with", "and")
                or self.sentence.word(each.end) == ","
            )
            and not (
                each.name and not each.relation and self.sentence.word(self.first - 1) in (",", "and", "or")
            )
            and self.sentence.between(each.start, each.end) in self.lead
            for each in self.line.referents
        )


def clause_at(line: Line, first: int, last: int) -> Clause:
    """The clause of the value at words `first` to `last`."""
    sentence = line.sentence
    subjects = [each for each in line.referents if each.subject]
    subject = next((each for each in reversed(subjects) if each.start <= first), None)
    following = [each for each in subjects if each.start >= last]
    if not (subject and subject.person and subject.end <= first):
        turn = sentence.match(pattern("turns_to_speaker"), last)
        if turn and (turn["who"] not in ("my", "our") or sentence.word(last) != ","):
            stop = sentence.covered(turn)[1]
            owned = next((each for each in line.referents if each.start == stop - 1), None)
            if sentence.word(stop) not in words("relations") and not (owned and owned.relation):
                end = next((each.start for each in following if each.start >= stop), len(sentence.words))
                return Clause(line, Referent(stop - 1, stop, sentence.voice), first, first, last, end, True)
    # In "The man I met works at Acme", the verb is not mine.
    speaks = subject and sentence.words[subject.start] in ("i", "we")
    if subject and speaks and pattern("third_person").search(sentence.between(subject.end + 1, first)):
        subject = Referent(subject.start, subject.end)
    if subject is None and first and not _opens_with_verb(sentence):
        subject = Referent(0, 0)
    end = following[0].start if following else len(sentence.words)
    return Clause(line, subject, subject.start if subject else 0, first, last, end)


def _opens_with_verb(sentence: Sentence) -> bool:
    """Whether a sentence with no subject is a note about its writer, or an order, and not about a thing."""
    return bool(sentence.match(pattern("subjectless"), 0) or sentence.match(pattern("commanding"), 0))
