"""A claim as a sentence."""

import re

from corememory.base.text import excerpt
from corememory.extraction.claim import USER
from corememory.extraction.details import DATED
from corememory.extraction.predicates import PREDICATES
from corememory.extraction.verify.verified import Verified
from corememory.language.kinds import relation_of
from corememory.language.lexicon import function_words, words
from corememory.language.sentences import tokens_of
from corememory.language.words import stem

MAX_TEXT = 500
_THIRD_PERSON = {"my": "their", "our": "their", "me": "them", "myself": "themselves", "mine": "theirs"}
_FIRST_PERSON = re.compile(rf"(?<!\S)(?:{'|'.join(_THIRD_PERSON)})\b")


def wording(subject: str, predicate: str, value: str, detail: str, *, ends: bool = False) -> str:
    """A triple as a sentence."""
    row = PREDICATES.get(predicate)
    says = row.says if row else "{s} " + predicate.replace("_", " ") + " {o}"
    if predicate == "related_to" and relation_of(value) and value.islower():
        says = "{s} speaks of their {o}"
    if subject == USER and (row is None or row.phrase):
        value = _FIRST_PERSON.sub(lambda word: _THIRD_PERSON[word[0]], value)
    text = says.format(s=_spoken_of(subject), o=value, d=detail)
    if detail and predicate in (*DATED, "has_pet"):
        text += f" ({detail})"
    return f"No longer so: {text}" if ends else text[0].upper() + text[1:]


def field_wording(name: str, value: str, *, ends: bool) -> str:
    """A value of one of the app's fields."""
    text = f"user's {name.replace('_', ' ')}: {value}"
    return f"No longer so: the {text}" if ends else f"The {text}"


def statement_of(found: Verified) -> str:
    """The whole statement: the proposer's wording if it adds nothing to the sentence, else the sentence."""
    sentence, text = found.clause.sentence, found.proposal.text
    if text and not sentence.language:
        said = {stem(word) for word in (*sentence.words, USER, *tokens_of(found.proposal.subject))}
        proposed = tokens_of(text)
        new = [
            word
            for word in proposed
            if word.isalnum() and stem(word) not in said and word not in function_words()
        ]
        if not new and ("not" in proposed) == ("not" in sentence.words):
            return excerpt(text, MAX_TEXT)
    return excerpt(sentence.text, MAX_TEXT)


def _spoken_of(subject: str) -> str:
    if subject == USER:
        return "the user"
    return f"the user's {subject}" if subject in words("relations") else subject
