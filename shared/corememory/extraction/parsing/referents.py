"""Who and what a sentence refers to, and which of them are subjects."""

from dataclasses import dataclass, replace

from corememory.extraction.claim import USER
from corememory.language.codes import is_demonym, is_given_name, language_code
from corememory.language.lexicon import compiled, function_words, pattern, singular, words
from corememory.language.sentences import Sentence

_VERB = "{verb}"
_ANY_VERB = r"{verb}|{adv}\w{3,}s"
_ACTS = (
    "said|says|told|asked|called|texted|thinks|loves|likes|hates|lives|works|wants|and i"
    "|is (?:my|our) (?:\\S+ )?{relations}"
)
_NAMING = "(?:, |\\( )?(?:(?:'s name |who )?is )?(?:called|named)|'s name is|name is"
_IS_TIE = (
    "(?:is|,) (?P<whose>my|our|his|her) (?:(?!{relations} )\\w\\S* )?(?:{relations} )?{relations}(?! 's)"
)


@dataclass(frozen=True)
class Referent:
    """A stretch of words that refers to someone or something."""

    start: int
    end: int
    who: str | None = None
    """`user`, a name, or for someone unnamed what they are ("sister"). None if we cannot tell."""
    name: tuple[int, int] | None = None
    relation: str = ""
    owner: str | None = None
    """Whose sister, dog or job it is."""
    person: bool = True
    subject: bool = False
    sure: bool = True
    """False for a word whose only sign of being a name is that it starts the sentence."""


def name_end(sentence: Sentence, start: int, *, announced: bool = False) -> int:
    """Where a name that begins at `start` ends; `start` if there is none. After "named", any word will do."""
    index = start
    if sentence.word(index) in words("titles") and sentence.word(index) != "miss":
        index += 2 if sentence.word(index + 1) == "." else 1
        announced = announced or sentence.capitalised(start)
    first = index
    while index < first + 4 and sentence.word(index) and _in_name(sentence, index, index == first, announced):
        index += 1
        initial = len(sentence.word(index - 1)) == 1 and sentence.word(index) == "."
        if (initial or sentence.word(index) in words("name_particles")) and sentence.capitalised(index + 1):
            index += _in_name(sentence, index + 1, False, False) and sentence.word(index) != "of"
    return index if index > first else start


def likely_name_end(sentence: Sentence, start: int) -> int:
    """The same where a name is to be expected, so that a rarer one counts without its capital."""
    end, word = name_end(sentence, start), sentence.word(start)
    is_rare = end == start and word.isalpha() and word not in function_words() and is_given_name(word)
    return name_end(sentence, start, announced=True) if is_rare and not language_code(word) else end


def _is_word_as_name(sentence: Sentence, index: int) -> bool:
    """Whether "Will" or "May" is somebody, by the words around it."""
    word, before = sentence.words[index], sentence.word(index - 1)
    if word not in words("names_and_words") or sentence.word(index + 1)[:1].isdigit():
        return False
    introduced = before in words("relations") or before in ("with", "met", "told", "asked", "thanks", "dear")
    acts = sentence.match(compiled(_ACTS), index + 1) and before not in words("prepositions", "trailers")
    return (
        introduced
        or bool(acts)
        or (word == "will" and (before.isalpha() or before == ",") and before != "free")
    )


def opens(sentence: Sentence, index: int) -> bool:
    """Whether a word would have a capital here in any case."""
    return index == 0 or not (
        sentence.words[index - 1][0].isalnum() or sentence.words[index - 1] in (",", "(", "'s")
    )


def is_plain_word(sentence: Sentence, index: int) -> bool:
    """ "Mark the date" and "Hope you are well" name nobody. A name that opens is followed by what it does."""
    after = sentence.word(index + 1)
    if sentence.words[index] not in words("ordinary_names") or not opens(sentence, index):
        return False
    if after in _objects() or after in ("as", "up", "down", "off", "all"):
        return after != "who"
    acts = sentence.match(compiled(_ANY_VERB), index + 1) or sentence.word(index + 2) in _objects()
    return after.isalpha() and not (acts or after in function_words() or sentence.capitalised(index + 1))


def _objects() -> frozenset[str]:
    """Words that begin the object of a verb."""
    return words("articles", "pronouns")


def _in_name(sentence: Sentence, index: int, first: bool, announced: bool) -> bool:
    word = sentence.words[index]
    if not word[0].isalpha() or word == "i" or (first and not announced and is_plain_word(sentence, index)):
        return False
    if word in function_words() or word in words("fillers", "not_names", "months", "weekdays"):
        named_so = word in words("names_and_words") or word in ("black", "white", "young", "long")
        placed = announced or (_is_word_as_name(sentence, index) if first else word != "may")
        return named_so and sentence.capitalised(index) and placed
    if sentence.capitalised(index):
        return index > 0 or word not in words(
            "past_verbs", "change_verbs", "present_verbs", "relations", "commands"
        )
    if first:
        return announced or word in words("first_names")
    surname = (
        announced and not sentence.capitalised(index - 1) and sentence.word(index + 1) in ("", ".", ",", "!")
    )
    return surname and not sentence.match(compiled(_VERB), index)


class Resolver:
    """Reads a memory's sentences in order, remembering whom "he" or "she" could mean."""

    def __init__(self, known: frozenset[str]) -> None:
        self._known = set(known)
        self._earlier: list[Referent] = []
        self._found: list[Referent] = []

    def read(self, sentence: Sentence) -> list[Referent]:
        self._found = []
        index = 0
        while index < len(sentence.words):
            referent = self._at(sentence, index)
            if referent:
                self._found.append(referent)
                if referent.name and referent.sure:
                    self._known.add(sentence.words[referent.name[0]])
            index = referent.end if referent else index + 1
        self._earlier = [each for each in self._found if self._is_third(each, sentence)] or self._earlier
        return self._found

    @staticmethod
    def _is_third(referent: Referent, sentence: Sentence) -> bool:
        if not referent.person or referent.who == sentence.voice:
            return False
        placed = sentence.word(referent.start - 1) in ("in", "at", "from", "into", "near", "the", "for")
        return bool(referent.relation or referent.subject or not placed)

    def _antecedent(self, sentence: Sentence) -> str | None:
        here = [each for each in self._found if self._is_third(each, sentence)]
        candidates = {each.who for each in here or self._earlier}
        return candidates.pop() if len(candidates) == 1 else None

    def _at(self, sentence: Sentence, index: int) -> Referent | None:
        word, after = sentence.words[index], index + 1
        if word in ("i", "we"):
            return Referent(index, after, sentence.voice, subject=True)
        if word in ("he", "she"):
            return Referent(index, after, self._antecedent(sentence), subject=True)
        if word == "who":
            last = self._found[-1] if self._found and index - self._found[-1].end <= 1 else None
            return Referent(index, after, last.who if last and last.person else None, subject=True)
        if word in words("subject_pronouns") or word in ("it", "that", "this", "there", "which"):
            is_subject = bool(sentence.match(compiled(_VERB), after)) and sentence.word(after) != ","
            return Referent(index, after, person=False, subject=True) if is_subject else None
        if word in words("possessives"):
            owners = {"my": sentence.voice, "our": sentence.voice, "your": None, "their": None}
            return self._owned(
                sentence, index, after, owners[word] if word in owners else self._antecedent(sentence)
            )
        if word == USER and sentence.between(0, index) in ("", "the") and sentence.voice == USER:
            return self._possessing(sentence, Referent(index, after, USER, subject=True))
        if word in words("articles") and sentence.word(after) != USER:
            return self._described(sentence, index)
        return self._named(sentence, index)

    def _named(self, sentence: Sentence, start: int) -> Referent | None:
        end = name_end(sentence, start)
        if end == start:
            if start == 0 and singular(sentence.words[0], words("relations", "groups")):
                return self._owned(
                    sentence, 0, 0, sentence.voice if sentence.words[0] in words("relations") else None
                )
            return None
        word = sentence.words[start]
        sure = start > 0 or end > 1 or word in self._known or word in words("first_names", "names_and_words")
        named = Referent(start, end, sentence.written(start, end), (start, end), sure=sure)
        if tie := sentence.match(compiled(_IS_TIE), end):
            stop = sentence.covered(tie)[1]
            apposed = sentence.word(end) == "," and sentence.word(stop) in (",", ".", "")
            acts = not word.endswith("ly") and sentence.match(compiled(_ANY_VERB), stop + 1)
            personal = word not in words("pets") and not is_brand(word)
            if (sentence.word(end) == "is" and personal) or (apposed and (sure or acts)):
                owner = sentence.voice if tie["whose"] in ("my", "our") else self._antecedent(sentence)
                named = replace(
                    named, end=stop, relation=_relation(sentence, stop - 1), owner=owner, sure=True
                )
                return replace(named, subject=not apposed or _is_subject(sentence, start, stop))
        is_subject = _is_subject(sentence, start, end, opening=False)
        if not (sure or is_subject or sentence.word(end) == "'s"):
            return None
        return self._possessing(sentence, replace(named, subject=is_subject))

    def _possessing(self, sentence: Sentence, referent: Referent) -> Referent:
        """ "Ana's brother" refers to the brother, and to Ana on the way."""
        if sentence.word(referent.end) != "'s":
            return referent
        owned = self._owned(sentence, referent.start, referent.end + 1, referent.who)
        if owned is None:
            return referent
        self._found.append(replace(referent, subject=False))
        return owned

    def _owned(self, sentence: Sentence, start: int, first: int, owner: str | None) -> Referent | None:
        end = first
        while end < first + 4 and _in_noun_phrase(sentence, end, first):
            end += 1
            kind = singular(sentence.words[end - 1], words("relations"))
            goes_on = singular(sentence.word(end), words("relations", "attributes", "pets"))
            if kind and (not goes_on or sentence.match(pattern("third_person"), end)):
                return self._relative(sentence, Referent(start, end, kind, owner=owner))
        if end == first:
            return None
        is_subject = _is_subject(sentence, start, end)
        phrase = sentence.words[first:end]
        if phrase[-1] in words("attributes") or phrase[0] == "favorite":
            return Referent(start, end, owner, owner=owner, person=False, subject=is_subject)
        thing = Referent(start, end, owner=owner, person=phrase[-1] in words("groups"), subject=is_subject)
        return self._possessing(sentence, thing)

    def _relative(self, sentence: Sentence, relative: Referent) -> Referent:
        start, end = relative.start, relative.end
        relative = replace(relative, relation=_relation(sentence, end - 1))
        naming = sentence.match(compiled(_NAMING), end)
        first = sentence.covered(naming)[1] if naming else end + (sentence.word(end) in (",", "(", "is"))
        last = name_end(sentence, first, announced=True) if naming else likely_name_end(sentence, first)
        closed = sentence.word(last) in ("", ".", ",", ")", "!", "who") or first == end or bool(naming)
        apposed = start == 0 and sentence.word(end) == "," and _is_subject(sentence, start, last)
        if last > first and (closed or apposed) and not _is_no_name(sentence, start, first, last):
            end = last + (sentence.word(last) == ")")
            relative = replace(relative, end=end, who=sentence.written(first, last), name=(first, last))
        return self._possessing(
            sentence, replace(relative, subject=_is_subject(sentence, start, relative.end))
        )

    def _described(self, sentence: Sentence, start: int) -> Referent | None:
        end = start + 1
        while end < start + 4 and _in_noun_phrase(sentence, end, start + 1) and not sentence.capitalised(end):
            end += 1
        kind = singular(sentence.word(end - 1), words("relations"))
        if kind and sentence.between(max(start - 2, 0), start) in ("i have", "we have", "have got"):
            return self._relative(sentence, Referent(start, end, kind, owner=sentence.voice))
        is_subject = end > start + 1 and _is_subject(sentence, start, end)
        person = bool(kind) or sentence.word(end - 1) in words("groups")
        return Referent(start, end, person=person, subject=is_subject) if is_subject or person else None


def _relation(sentence: Sentence, index: int) -> str:
    kind = singular(sentence.words[index], words("relations"))
    before = sentence.word(index - 1)
    return f"{before} {kind}" if before in words("tie_words") else kind


def is_brand(word: str) -> bool:
    return word in words("technologies", "products", "companies", "networks") and word not in words(
        "first_names"
    )


def _is_no_name(sentence: Sentence, start: int, first: int, last: int) -> bool:
    """Neither "my wife is French" nor "I gave my son Lego" names anybody."""
    word = sentence.words[first]
    if word in words("first_names"):
        return False
    given = sentence.word(start - 1) in words("giving_verbs") and sentence.word(first - 1) != ","
    gift = given and sentence.word(last) in ("", ".", "!", "for", "was", "is")
    return gift or bool(language_code(word)) or is_demonym(word) or is_brand(word)


def _in_noun_phrase(sentence: Sentence, index: int, first: int) -> bool:
    word = sentence.word(index)
    if not word[:1].isalnum() or (
        word in function_words() and word not in ("best", "last", "next", "only", "other")
    ):
        return False
    if index == first or word in words("relations", "attributes"):
        return True
    return not sentence.match(compiled(_VERB), index)


def _is_subject(sentence: Sentence, start: int, end: int, *, opening: bool = True) -> bool:
    before = sentence.word(start - 1)
    if start == 0 and opening:
        return True
    if before in words("prepositions", "articles") and before not in (
        "since",
        "as",
        "after",
        "before",
        "like",
    ):
        return False
    if before in words("auxiliaries") or (
        sentence.word(end) == "," and start and before not in words("conjunctions")
    ):
        return False
    opens = start == 0 or before in words("conjunctions") or before in (",", ";", ":", "that")
    if (
        opens
        or pattern("reporting").fullmatch(before)
        or before in ("think", "know", "guess", "when", "hope")
    ):
        return bool(sentence.match(compiled(_ANY_VERB if opens else _VERB), end))
    return bool(sentence.match(compiled("{adv}(?:{auxiliaries}|{third_person})"), end))
