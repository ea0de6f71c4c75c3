"""Of the values that are found in a note, those that it says are so."""

import re
from collections.abc import Sequence
from functools import cache, partial

from corememory.templates.entities import entities, find, matches
from corememory.templates.naming import is_in_name
from corememory.templates.note import Note
from corememory.templates.stance import answer, is_affirmed, is_denied
from corememory.templates.wording import read_data

_KEYWORDS = frozenset(
    {"activity", "condition", "cuisine", "frequency", "mood", "praised_dishes", "priority", "screen_type"}
)
"""The finders that look for set words. The note must affirm them, and they must be no part of a name."""
_DENIABLE = frozenset(
    {"blockers", "decisions", "expertise", "goal", "gratitude", "interests", "rating", "relationship", "task"}
)
"""The finders whose value stands under a doubt, as in "maybe I should call", but not under a denial."""
_NAMED_THINGS = frozenset({"country", "dish", "place_name"})
"""The finders whose value is the note's subject even under a denial, but not as part of a longer name."""
_END_OF_CLAUSE = re.compile(r"[.,;!?\n]| (?:and|but) ")


def stated(note: Note, finder: str) -> list[str]:
    if finder in _KEYWORDS | _DENIABLE | _NAMED_THINGS:
        return find(note, finder, partial(_stands, note, finder))
    return entities(note, finder)


def _stands(note: Note, finder: str, match: re.Match[str]) -> bool:
    if finder in _DENIABLE:
        return not is_denied(note, *match.span())
    if is_in_name(note, *match.span("v")):
        return False
    return finder in _NAMED_THINGS or is_affirmed(note, *match.span())


def stated_options(options: Sequence[str], note: Note, *, names: bool) -> list[str]:
    """The options that the note affirms. `names` says whether its capitals may be those of a name."""

    def is_stated(option: str) -> bool:
        ways = "|".join(re.escape(way) for way in (option.replace("_", " "), *_synonyms().get(option, ())))
        return any(
            is_affirmed(note, *match.span()) and not (names and is_in_name(note, *match.span()))
            for match in re.finditer(rf"(?<![\w$-])(?:{ways})(?![\w$'’-])", note.text, re.IGNORECASE)
        )

    return list(filter(is_stated, options))


@cache
def _synonyms() -> dict[str, list[str]]:
    return dict(read_data("options.yaml"))


def yes_or_no(yes: str, no: str, note: Note) -> bool | None:
    """The answer, if the note gives one and not also the other."""
    return _agreed({said for said, _ in _answers(note, yes, no)})


def has_visited(note: Note) -> bool | None:
    """A note on a trip tells of other places too, so what it says of the destination comes first."""
    place = next(iter(stated(note, "place_name")), None)
    answers = _answers(note, "visited", "unvisited")
    of_place = {said for said, clause in answers if place and place in clause}
    # "We never stayed out late" does not deny the trip.
    denied = {_clause(note, match) for match in matches(note, "visited") if is_denied(note, *match.span("v"))}
    return _agreed(of_place or {said for said, clause in answers if clause not in denied})


def _answers(note: Note, yes: str, no: str) -> list[tuple[bool, str]]:
    """Each plain answer, with the words that give it. A denied "no" is too faint to be a "yes"."""
    ayes = [(answer(note, *match.span("v")), match) for match in matches(note, yes)]
    noes = [(False, match) for match in matches(note, no) if answer(note, *match.span("v"))]
    return [(said, _clause(note, match)) for said, match in ayes + noes if said is not None]


def _clause(note: Note, match: re.Match[str]) -> str:
    return _END_OF_CLAUSE.split(note.text[match.start("v") :], maxsplit=1)[0]


def _agreed(answers: set[bool]) -> bool | None:
    return answers.pop() if len(answers) == 1 else None
