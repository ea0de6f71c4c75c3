"""A note under analysis."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from datetime import datetime

from corememory.base.caching import cached_property
from corememory.language.dates import find_when
from corememory.language.sentences import Sentence, sentences
from corememory.templates.wording import Word, split_words

MAX_ANALYSED = 4000
"""A long text shows its kind early, and its tail would match a little of everything."""
_AROUND = 40
"""How many words on either side of a passage can bear on it."""
_DEADLINE = re.compile(r"\b(?:before|due(?: on| by)?|until|deadline(?: is|:)?)(?= \w)", re.IGNORECASE)


@dataclass(frozen=True)
class Passage:
    """Some words of a note, and the normalised words around them."""

    sentence: Sentence
    first: int
    before: str
    after: str
    next_sentence: str


@dataclass
class Note:
    text: str
    moment: datetime
    """When it was made, on the user's own clock."""
    found: dict[str, list[str]] = field(default_factory=dict)
    """What each finder has returned so far."""

    @classmethod
    def of(cls, content: str, moment: datetime) -> "Note":
        return cls(content[:MAX_ANALYSED], moment)

    @cached_property
    def words(self) -> list[Word]:
        return split_words(self.text)

    @cached_property
    def _sentences(self) -> list[Sentence]:
        return sentences(self.text, None)

    def passage(self, start: int, end: int) -> Passage | None:
        """The passage at some characters. None within code or somebody's quoted words."""
        at = bisect_right(self._sentences, start, key=lambda sentence: sentence.spans[-1][1])
        if at == len(self._sentences):
            return None
        sentence = self._sentences[at]
        first = bisect_right(sentence.spans, start, key=lambda span: span[1])
        last = bisect_left(sentence.spans, end, key=lambda span: span[0])
        if first >= last:
            return None
        return Passage(
            sentence,
            first,
            before=sentence.between(max(first - _AROUND, 0), first),
            after=sentence.between(last, last + _AROUND),
            next_sentence="".join(following.plain for following in self._sentences[at + 1 : at + 2]),
        )

    def day_in(self, text: str, *, ahead: bool) -> str | None:
        """The first day that some of the note's text names. "Friday" is the coming one if `ahead`."""
        for sentence in sentences(_DEADLINE.sub("by", text), None):
            when = find_when(sentence, self.moment.date(), 0, len(sentence.words), ahead=ahead)
            if when and when.unit == "day":
                return when.day.isoformat()
        return None
