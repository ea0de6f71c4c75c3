"""The profile's fields, one to a row, in the order and the words in which the console shows them.

A row is all that a new inferred field needs: its schema, the claims read for it and its place in the console
all follow. `make generate` writes the console's copy.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from corememory.profile import values
from corememory.profile.values import Reader


@dataclass(frozen=True)
class ProfileField:
    section: str
    namespace: Literal["core", "overview"]
    """`core` is a closed standard, so a new field goes in `overview`."""
    pointer: str
    label: str
    predicates: Mapping[str, int] = field(default_factory=dict)
    """Those that fill it, each with how many of its latest facts are read. Endings count too."""
    read: Reader = values.as_said
    is_list: bool = False
    is_taste: bool = False
    """It takes a claim that was said as lasting, or else in more than one conversation."""


_YOU, _WORK, _TALK = "About you", "Work", "How assistants should answer"
_LIFE, _NATURE = "Your life", "Personality"
_PASTIMES = {"has_hobby": 10, "plays": 4}
_LIKED = {"likes": 20, "learning": 3, **_PASTIMES}
_DATES = {"birthday": 8, "anniversary": 3, "plans": 4}
_TONE, _LAYOUT = {"prefers_tone": 2}, {"prefers_formatting": 2}
_Field = ProfileField

FIELDS = [
    _Field(_YOU, "core", "/name", "Name", {"name": 4}, values.name),
    _Field(_YOU, "core", "/preferred_name", "Preferred name", {"preferred_name": 3}, values.name),
    _Field(_YOU, "core", "/pronouns", "Pronouns", {"pronouns": 2}),
    _Field(_YOU, "core", "/location/city", "City", {"lives_in": 10}, values.city),
    _Field(_YOU, "core", "/location/country", "Country", {"lives_in": 10}, values.country),
    _Field(_YOU, "core", "/timezone", "Time zone", {"timezone": 2}, values.zone),
    _Field(_YOU, "core", "/languages", "Languages", {"speaks": 8}, values.language, is_list=True),
    _Field(_YOU, "core", "/locale", "Date and number format"),
    _Field(_WORK, "core", "/work/role", "Role", {"works_as": 6}),
    _Field(_WORK, "core", "/work/organization", "Organization", {"works_at": 10}),
    _Field(_WORK, "core", "/work/field", "Field of work", {"works_in": 3}),
    _Field(_WORK, "core", "/work/context", "Work context"),
    _Field(_WORK, "overview", "/skills", "Skills", {"skilled_in": 12}, is_list=True),
    _Field(_TALK, "core", "/communication/verbosity", "Length", {"prefers_verbosity": 2}, values.verbosity),
    _Field(_TALK, "core", "/communication/tone", "Tone", _TONE, values.style),
    _Field(_TALK, "core", "/communication/formatting", "Formatting", _LAYOUT, values.style),
    _Field(_TALK, "core", "/ai_instructions", "Instructions"),
    _Field(_LIFE, "core", "/interests", "Interests", _LIKED, values.interest, is_list=True, is_taste=True),
    _Field(_LIFE, "overview", "/hobbies", "Hobbies", _PASTIMES, values.interest, is_list=True, is_taste=True),
    _Field(_LIFE, "overview", "/dislikes", "Dislikes", {"dislikes": 8}, is_list=True, is_taste=True),
    _Field(_LIFE, "overview", "/diet", "Diet", {"diet": 2}),
    _Field(_LIFE, "overview", "/pets", "Pets", {"has_pet": 8, "pet_name": 4}, values.pet, is_list=True),
    _Field(_LIFE, "overview", "/key_people", "Key people", {"related_to": 15}, values.person, is_list=True),
    _Field(_LIFE, "overview", "/important_dates", "Important dates", _DATES, values.date, is_list=True),
    _Field(_NATURE, "overview", "/personality/traits", "Traits", is_list=True),
    _Field(_NATURE, "overview", "/personality/values", "Values", is_list=True),
    _Field(_NATURE, "overview", "/personality/communication_style", "Communication style"),
    _Field(_NATURE, "overview", "/personality/working_style", "Working style"),
    _Field(_NATURE, "overview", "/personality/tone_preferences", "Tone preferences", _TONE, values.style),
]  # fmt: skip


def is_list(pointer: str) -> bool:
    return any(each.is_list for each in FIELDS if each.pointer == pointer)


def is_taste(predicate: str) -> bool:
    return any(each.is_taste for each in FIELDS if predicate in each.predicates)
