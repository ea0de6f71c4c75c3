"""Whether a note affirms some of its words, denies them, or leaves them open.

The patterns are in the notation of `language/data/patterns.toml`.
"""

from dataclasses import dataclass

from corememory.language.lexicon import after_last, compiled, pattern, singular, words
from corememory.templates.note import Note, Passage
from corememory.templates.wording import word_set

_TURN = "{contrast}|[:(—–-]"
_NEW_CLAUSE = ",(?! that )|because|(?:and|so)(?= {subject_pronouns}| it| the| {auxiliaries})|and$"
_ASIDE = ", (?:{adverbs}|frankly|sadly|though|to be (?:honest|fair)|in all honesty) ,"
_EMPHASIS = """
(?:can|could) not wait|not hesitate|(?:no|without an?|without) (?:doubt|question|hesitation)
|(?:not|never) forget|why not|even if|if (?:only for|a (?:bit|little|touch)|slightly|somewhat)
|if you ask me"""
_DENIAL = "{denying}|nothing|none|anything but"
_REACH = """
{adverbs}|{auxiliaries}|{articles}|i|id|we|it|this|that|to|in|on|of|so|as|at|ever|yet|longer|exactly|necessarily
|much|think|believe|reckon|say|call|see|imagine|feel|felt|seem|myself|ourselves|what|way|chance|reason
|(?:a|the (?:kind|sort) of) \\S+(?= (?:that )?(?:i|we) )|somewhere|something|one|best"""
"""The words across which a denial reaches a value, as in "I don't think that I would go back"."""
_OWN_VIEW = "(?<=not ){adv}(?:think|say|believe)(?! ,)(?: that)?|(?:i|we) {adv}(?:think|believe)"
_CONDITION = (
    "if|unless|provided|providing|assuming|depending|(?:as|so) long as|only when|(?:when|once|until) they"
)
_HEDGE = "maybe|perhaps|possibly|not sure|unsure|i doubt|who knows"
_SECOND_THOUGHT = f"{_CONDITION}|{_HEDGE}|instead"
_DOUBT = f"""
{{supposing}}|{_CONDITION}|{_HEDGE}|might|(?:i|we|it|this|that) may|wonder
|not (?:know|certain|convinced)|hard to say|unlikely|like hell
|^(?:were|had|should) (?:it|they|there|i|we)|(?:almost|nearly|(?:would|could|should) {{adv}}have)$"""
_YET_TO_BE = "(?:will|would|should|could|to) {adv}be(?: {articles}| {adverbs})*$"
_TAKEN_FOR_GRANTED = "(?:the|this|my|our)(?: new| old| little| local| whole)?$"
_BEFORE_VERB = "{before_verb}|highly|strongly|probably|ever"
_YES = "yes|yep|absolutely|definitely|of course|for sure"
_NO = "(?:no|nope|never)(?! \\w)|no way|(?:absolutely|definitely|probably) not"


@dataclass(frozen=True)
class _Setting:
    """What a sentence says before a passage."""

    stretch: str
    """Back to a "but", which is as far as a doubt or a condition reaches."""
    clause: str

    @classmethod
    def of(cls, passage: Passage) -> "_Setting":
        stretch = after_last(compiled(_TURN), _without(passage.before, _ASIDE, _EMPHASIS))
        return cls(stretch, after_last(compiled(_NEW_CLAUSE), stretch))

    @property
    def doubts(self) -> bool:
        return bool(compiled(_DOUBT).search(_without(self.stretch, _OWN_VIEW)))

    @property
    def denials(self) -> int:
        return len(compiled(_DENIAL).findall(self.clause))

    @property
    def denies(self) -> bool:
        """Whether a denial is of the passage itself, and not of something else in its clause."""
        return bool(compiled(f"(?:{_DENIAL})(?: (?:{_REACH})){{0,12}}$").search(self.clause))


def is_denied(note: Note, start: int, end: int) -> bool:
    passage = note.passage(start, end)
    return passage is not None and _Setting.of(passage).denies


def is_affirmed(note: Note, start: int, end: int) -> bool:
    """Whether a describing word, such as "urgent" or "Thai", is said to apply."""
    passage = note.passage(start, end)
    if passage is None or (setting := _Setting.of(passage)).denies:
        return False
    if compiled(_TAKEN_FOR_GRANTED).search(setting.clause):
        return True
    asked = "?" in passage.after and (
        compiled("is|are|was|were|has|have|did").match(setting.stretch) or not setting.clause
    )
    open_ended = compiled(_CONDITION).match(_without(passage.after, _EMPHASIS))
    return not (
        asked
        or open_ended
        or setting.denials
        or setting.doubts
        or compiled(_YET_TO_BE).search(setting.clause)
    )


def answer(note: Note, start: int, end: int) -> bool | None:
    """Whether the writer says of themselves that they do this, such as "go back". None if it is not plain."""
    passage = note.passage(start, end)
    if passage is None or pattern("joking").search(passage.next_sentence):
        return None
    setting = _Setting.of(passage)
    after = compiled("but(?! only)|;").split(_without(passage.after, _EMPHASIS))[0]
    reported = pattern("reporting").search(_without(setting.clause, _OWN_VIEW))
    limited = compiled("only$").search(setting.clause) or compiled(_SECOND_THOUGHT).search(after)
    if setting.doubts or reported or limited or _is_anothers(passage):
        return None
    reply = passage.next_sentence if "?" in after else after[2:] if after.startswith(":") else ""
    if compiled(_NO).match(reply):
        return None if setting.denials else False
    if "?" in after and (setting.denials or not compiled(_YES).match(reply)):
        return None
    if not setting.denials:
        return True
    return False if setting.denials == 1 and setting.denies else None


def _is_anothers(passage: Passage) -> bool:
    """Whether the word before the verbs is someone other than the writer. Notes often leave out "I"."""
    sentence, index = passage.sentence, passage.first
    while index and (word := sentence.words[index - 1]).isalpha() and compiled(_BEFORE_VERB).match(word):
        index -= 1
    subject = sentence.word(index - 1)
    passive = not {"is", "are"}.isdisjoint(sentence.words[index : passage.first])
    if passive or subject in ("", "i", "we"):
        return False
    if subject in words("subject_pronouns") or singular(subject, words("relations", "occupations")):
        return True
    ordinary = any(subject in word_set(name) for name in ("common", "calendar", "verdict"))
    return sentence.capitalised(index - 1) and not ordinary and subject != "id"


def _without(text: str, *sources: str) -> str:
    for source in sources:
        text = compiled(source).sub("", text)
    return " ".join(text.split())
