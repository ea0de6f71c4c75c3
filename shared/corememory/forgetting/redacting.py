"""Taking a name out of a value, and keeping the rest."""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

from corememory.forgetting.traces import Traces
from corememory.language.lexicon import words

GAP = "[…]"


class Redactor:
    def __init__(self, traces: Traces, context: str = "") -> None:
        """`context` holds the keys that are in use, so that no changed key falls on another."""
        self._traces, self._context = traces, context
        self._keys: dict[str, str] = {}

    def text(self, text: str) -> str:
        for start, end in reversed(self._traces.spans(text)) if self._traces.within(text) else ():
            text = text[:start] + GAP + text[end:]
        return text

    def key(self, key: str) -> str:
        if key not in self._keys:
            new = self.text(key) if self._traces.counts_as_text(key) else key
            numbered = (f"{new} {number}" if number > 1 else new for number in count(1))
            free = (
                each for each in numbered if each not in self._context and each not in self._keys.values()
            )
            self._keys[key] = key if new == key else next(free)
        return self._keys[key]

    def value(self, value: Any, fits: Callable[[Any], bool] = lambda value: True) -> Any:
        """What was only the name is left out, where the rest still `fits`. None if nothing is left."""
        if isinstance(value, list):
            items = (self.value(item, lambda item: fits([item])) for item in value)
            return [new for old, new in zip(value, items, strict=True) if new is not None or old is None] or (
                None if value else value
            )
        for leave_out in (True, False):
            new = self._changed(value, leave_out)
            if new is None or new == value or fits(new):
                return new
        return None

    def _changed(self, value: Any, leave_out: bool) -> Any:
        if isinstance(value, str):
            new = self.text(value)
            said = set(re.findall(r"\w+", new.lower())) - words("titles")
            return None if leave_out and new != value and not said else new
        if not isinstance(value, dict | list):
            return value
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        changed = ((key, old, self._changed(old, leave_out)) for key, old in pairs)
        kept = {key: new for key, old, new in changed if new is not None or old is None}
        if value and not kept:
            return None
        return [*kept.values()] if isinstance(value, list) else {self.key(str(k)): v for k, v in kept.items()}
