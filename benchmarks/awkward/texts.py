"""Awkward texts, each of any length."""

from collections.abc import Callable
from itertools import count

Make = Callable[[int], str]

_RUNS = {
    "one letter": "a", "capitals": "A", "short words": "a ", "spaces": " ", "tabs and spaces": "\t ",
    "line ends": "\n", "blank lines": " \n", "short lines": "a\n", "digits": "9", "numbers": "1,1.",
    "dates": "on 3 May 2024 ", "clock times": "1:", "full stops": ".", "initials": "Ana B. ", "commas": ",",
    "semicolons": ";", "dashes": "-", "hyphenated": "a-", "apostrophes": "a'", "stars": "*", "hashes": "#",
    "backslashes": "\\", "backticks": "`", "fences": "```\n", "parentheses": "(", "brackets": "[",
    "braces": '{"a":', "wiki links": "[[a ", "links": "](", "quotation marks": '"', "open quotes": "“a ",
    "single quotes": " 'a", "open tags": "<a ", "open attributes": '<a b="', "open comments": "<!--",
    "scripts": "<script>", "entities": "&a", "encoded words": "=?utf-8?q?a?= ", "addresses": "a@b.",
    "labels": "Ana: ", "list items": "Likes:\n- a\n", "quoted lines": "> a\n", "one name": "Ana ",
    "possessives": "my sister's ", "adverbs": "really ", "pronouns": "I he ", "CJK": "我住在東京",
    "emoji": "👩‍👩‍👧", "ligatures": "\ufdfa", "accents": "e\u0301", "Tibetan marks": "\u0f73",
    "controls": "\x1b\u200b",
}  # fmt: skip
_CLAUSES = {
    "tastes": ("", "I like tea and "),
    "lists": ("I like ", "tea, "),
    "verbs": ("I ", "really "),
    "relatives": ("", "my sister Ana, "),
    "pets": ("I have ", "a dog named Rex and "),
    "plans": ("I will ", "fly to Rome on 3 May and "),
    "requests": ("", "forget that "),
    "fillers": ("", "so , "),
}
"""Sentences just short of the length up to which the rules read one."""


def _filled(unit: str, size: int) -> str:
    return unit * (size // len(unit))


def _run(unit: str) -> Make:
    return lambda size: f"I like a{_filled(unit, size - 10)}b."


def _halves(first: str, second: str) -> Make:
    return lambda size: f"a{_filled(first, size // 2 - 1)}{_filled(second, size // 2 - 1)}!"


def _sentences(opening: str, clause: str) -> Make:
    return lambda size: _filled(f"{opening}{_filled(clause, min(size, 980) - 20)}tea. ", size)


def _distinct(form: str) -> Make:
    def make(size: int) -> str:
        letters = str.maketrans("0123456789", "aeioubdklm")
        names = (f"K{number:04}".translate(letters) for number in count())
        return "".join(form.format(next(names)) for _ in range(size // (len(form) + 4)))

    return make


TEXTS: dict[str, Make] = {
    **{name: _run(unit) for name, unit in _RUNS.items()},
    **{f"sentences of {name}": _sentences(*parts) for name, parts in _CLAUSES.items()},
    "marks out of order": _halves("\u0301", "\u0323"),
    "Thai marks out of order": _halves("\u0e48", "\u0e38"),
    "spaces, then hashes": _halves(" ", "#"),
    "nested brackets": _halves("[", "]"),
    "nested parentheses": _halves("(", ")"),
    "a long word, then short ones": _halves("a", " a"),
    "many names": _distinct("{}, "),
    "many employers": _distinct("I work at {}. "),
    "many tags": _distinct("#{} "),
}
