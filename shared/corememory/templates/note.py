"""A note under analysis."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from corememory.base.caching import cached_property
from corememory.language.dates import find_when
from corememory.language.sentences import sentences
from corememory.templates.wording import Word, split_words

MAX_ANALYSED = 4000
"""A long text shows its kind early, and its tail would match a little of everything."""
_DEADLINE = re.compile(r"\b(?:before|due(?: on| by)?|until|deadline(?: is|:)?)(?= \w)", re.IGNORECASE)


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

    def day_in(self, text: str, *, ahead: bool) -> str | None:
        """The first day that some of the note's text names. "Friday" is the coming one if `ahead`."""
        for sentence in sentences(_DEADLINE.sub("by", text), None):
            when = find_when(sentence, self.moment.date(), 0, len(sentence.words), ahead=ahead)
            if when and when.unit == "day":
                return when.day.isoformat()
        return None
