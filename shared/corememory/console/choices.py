"""What the console's pickers offer, from the same lists that the server checks against."""

import re
from dataclasses import asdict
from functools import cache
from typing import Any, get_args
from zoneinfo import available_timezones

from corememory.api.oauth import scopes
from corememory.api.table import table
from corememory.memories.memory import Aspect, EntityType, MemoryType

_HEALTH = ["profile.health:read", "profile.health:write"]
_FOR_APPS = {"system", "action", "audit", "history", "ghost", "profile", "agent", "rem"}
"""Types that programs give their own records, and that mean nothing to an owner."""
# The other names are old aliases, such as `US/Eastern`.
_ZONE = re.compile("(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/|UTC")


@cache
def choices() -> dict[str, Any]:
    import pycountry

    return {
        "memoryTypes": sorted(set(get_args(MemoryType)) - _FOR_APPS),
        "entityTypes": [type for type in get_args(EntityType) if type != "Predicate"],
        "aspects": get_args(Aspect),
        "zones": sorted(filter(_ZONE.match, available_timezones())),
        "countries": [country.alpha_2 for country in pycountry.countries],
        "languages": [language.alpha_2 for language in pycountry.languages if hasattr(language, "alpha_2")],
        "scopes": {choice.scope: asdict(choice) for choice in scopes.choices(_HEALTH)},
        "operations": {name: operation.title for name, operation in table().items()},
    }
