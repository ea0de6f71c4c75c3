"""The closed documents of the profile. Fields are optional, so one model serves both patch and reply."""

import re
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, Field, ValidationInfo, create_model

from corememory.base.shapes import Input, Name, not_blank, omitted_if_none
from corememory.base.times import Time, check_zone
from corememory.memories.memory import Id
from corememory.profile.fields import FIELDS

PCP_VERSION = "0.3"
INCOMING = "incoming"
"""The validation context of a patch. Stored codes are not checked again, since registries change."""


def _on_arrival(check: Callable[[str], str]) -> AfterValidator:
    def run(value: str, info: ValidationInfo) -> str:
        return check(value) if info.context == INCOMING else value

    return AfterValidator(run)


def _check_language(tag: str) -> str:
    import langcodes

    well_formed = re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", tag) and langcodes.tag_is_valid(tag)
    if not well_formed or not langcodes.get(tag).language:
        raise ValueError("must be a BCP 47 language tag, such as `en` or `pt-BR`")
    return tag


def _check_country(code: str) -> str:
    import pycountry

    if not code.isascii() or pycountry.countries.get(alpha_2=code) is None:
        raise ValueError("must be an ISO 3166-1 alpha-2 country code, such as `PT` or `GB`")
    return code.upper()


def _check_day(day: str) -> str:
    # 2000 was a leap year, so 29 February passes with no year.
    whole = re.sub(r"^--", "2000-", day) + ("-01" if re.fullmatch(r"\d{4}-\d\d", day) else "")
    try:
        if date.fromisoformat(whole).isoformat() == whole:
            return day
    except ValueError:
        pass
    raise ValueError("must be a date such as `1990-03-14`, `1990-03`, or `--03-14` with no year")


LanguageTag = Annotated[str, Field(max_length=50), _on_arrival(_check_language)]
Country = Annotated[str, _on_arrival(_check_country)]
Day = Annotated[str, _on_arrival(_check_day)]
Text = Annotated[str, Field(max_length=2000), AfterValidator(not_blank)]
Names = Annotated[list[Name], Field(max_length=100)]
Proficiency = Literal["native", "fluent", "conversational", "basic"]
Verbosity = Literal["minimal", "concise", "balanced", "detailed"]


class Language(Input):
    code: LanguageTag
    proficiency: Proficiency | None = omitted_if_none()
    contexts: Names | None = omitted_if_none()


class Location(Input):
    city: Name | None = omitted_if_none()
    country: Country | None = omitted_if_none()


class Communication(Input):
    tone: Text | None = omitted_if_none()
    verbosity: Verbosity | None = omitted_if_none()
    formatting: Text | None = omitted_if_none()


class Work(Input):
    role: Name | None = omitted_if_none()
    organization: Name | None = omitted_if_none()
    field: Name | None = omitted_if_none()
    context: Text | None = omitted_if_none()


class CoreProfile(Input):
    """`profile.core`. The server sets `pcp_version` and `updated`. An unknown name is empty."""

    pcp_version: str | None = omitted_if_none()
    name: Annotated[str, Field(max_length=200), _on_arrival(not_blank)] | None = omitted_if_none()
    preferred_name: Name | None = omitted_if_none()
    pronouns: Name | None = omitted_if_none()
    languages: Annotated[list[Language], Field(max_length=50)] | None = omitted_if_none()
    locale: LanguageTag | None = omitted_if_none()
    timezone: Annotated[str, _on_arrival(check_zone)] | None = omitted_if_none()
    location: Location | None = omitted_if_none()
    communication: Communication | None = omitted_if_none()
    work: Work | None = omitted_if_none()
    interests: Names | None = omitted_if_none()
    ai_instructions: Annotated[str, Field(max_length=10_000), AfterValidator(not_blank)] | None = (
        omitted_if_none()
    )
    updated: Time | None = omitted_if_none()


class KeyPerson(Input):
    name: Name
    relationship: Name = "contact"
    memory_id: Id | None = omitted_if_none()


class ImportantDate(Input):
    date: Day
    description: Name
    type: Literal["birthday", "anniversary", "event"] = "event"


class Personality(Input):
    traits: Names | None = omitted_if_none()
    communication_style: Text | None = omitted_if_none()
    values: Names | None = omitted_if_none()
    working_style: Text | None = omitted_if_none()
    tone_preferences: Text | None = omitted_if_none()


class _ShapedFields(Input):
    """The fields of `overview` that are more than a name or a list of names."""

    key_people: Annotated[list[KeyPerson], Field(max_length=100)] | None = omitted_if_none()
    important_dates: Annotated[list[ImportantDate], Field(max_length=100)] | None = omitted_if_none()
    personality: Personality | None = omitted_if_none()


def _plain_fields() -> dict[str, Any]:
    return {
        field.pointer[1:]: ((Names if field.is_list else Name) | None, omitted_if_none())
        for field in FIELDS
        if field.namespace == "overview" and field.pointer.split("/")[1] not in _ShapedFields.model_fields
    }


if TYPE_CHECKING:
    OverviewProfile = _ShapedFields
else:
    OverviewProfile = create_model(
        "OverviewProfile",
        __base__=_ShapedFields,
        __doc__="What the wider profile holds beyond `profile.core`.",
        **_plain_fields(),
    )
