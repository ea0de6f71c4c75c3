"""Standard codes for countries, languages and time zones, and which words name places and people."""

import re
from functools import cache
from zoneinfo import available_timezones

from corememory.base.text import normalise
from corememory.language.lexicon import long_list, pairs, words
from corememory.language.names import name_words


@cache
def _countries() -> dict[str, str]:
    import pycountry

    return {
        normalise(name): country.alpha_2
        for country in pycountry.countries
        for field in ("name", "common_name", "official_name")
        if (name := getattr(country, field, None))
    } | pairs("country_names")


@cache
def _languages() -> dict[str, str]:
    import pycountry

    return {
        normalise(language.name.partition(" (")[0]): code
        for language in pycountry.languages
        if (code := getattr(language, "alpha_2", None))
    } | pairs("language_names")


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones()}


@cache
def _places() -> frozenset[str]:
    import pycountry

    regions = (region.name for region in pycountry.subdivisions)
    cities = (zone.rpartition("/")[2] for zone in _zones())
    return frozenset(" ".join(name_words(name)) for name in (*regions, *cities, *words("cities")))


def zone_name(name: str) -> str:
    """A time zone's IANA name as it is properly spelled, or nothing."""
    return _zones().get(name.lower(), "")


def is_known_place(name: str) -> bool:
    """Whether it is a country, a region of one, or a well-known city."""
    return bool(country_code(name)) or " ".join(name_words(name)) in _places()


def may_be_town(name: str) -> bool:
    """Whether any town has this name. Many words do, so only the words around it can show that it is one."""
    said = " ".join(name_words(name))
    return is_known_place(name) or not long_list("towns").isdisjoint((said, f"{said} city"))


def is_given_name(word: str) -> bool:
    """Whether a word in lower case is someone's first name and no English word."""
    return word in words("first_names") or word in long_list("given_names")


def is_demonym(word: str) -> bool:
    """Whether it is made from a country's name, as "Venezuelan" and "Nepalese" are."""
    root = re.sub("(?:ian|ean|an|ese|ish)$", "", word)
    return root != word and len(root) > 3 and any(name.startswith(root) for name in _countries())


def country_code(name: str) -> str:
    """The ISO 3166-1 alpha-2 code of a country's English name, or nothing."""
    return _countries().get(normalise(name).replace(".", "").removeprefix("the "), "")


def country_name(code: str) -> str:
    import pycountry

    country = pycountry.countries.get(alpha_2=code)
    return getattr(country, "common_name", country.name) if country else code


def language_code(name: str) -> str:
    """The BCP 47 code of a language's English name, or nothing."""
    return _languages().get(normalise(name), "")
