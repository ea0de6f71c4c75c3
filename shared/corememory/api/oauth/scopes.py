"""The scopes that the consent page offers, in the owner's words."""

from dataclasses import dataclass

from corememory.access import caller
from corememory.base.errors import InvalidInput

MAX_ASKED = 30
_APP_WRITE = "profile.app:write"
MEANINGS = {
    caller.PROFILE_READ: (
        "See your profile: name, pronouns, city and country, time zone, languages, work, interests, "
        "how you like to be answered, your instructions to assistants, and any fields of the app's own"
    ),
    caller.PROFILE_WRITE: (
        "Fill in and change that profile, instructions to assistants included, except what you set yourself"
    ),
    _APP_WRITE: "Fill in and change the app's own fields, except what you set yourself",
    caller.READ: (
        "Search and read all memories that are not marked sensitive, and what was learned from them "
        "about you and other people"
    ),
    caller.WRITE: "Add memories and templates, and rewrite those that it can read, yours included",
    caller.DEFAULT_PROFILE_READ: "If it gets a space of its own, also see your main profile",
    caller.DELETE: "Delete memories for good, without asking you",
    caller.AUDIT_READ: "See the log of its own calls",
    caller.SENSITIVE_READ: (
        "Read everything that is marked sensitive, such as notes on your health, money or relationships"
    ),
    caller.SENSITIVE_WRITE: "Rewrite sensitive memories, and change which ones are marked sensitive",
}


@dataclass(frozen=True)
class Choice:
    scope: str
    meaning: str
    asked: bool
    sensitive: bool
    """Starts unticked even when asked for, so that granting it is the owner's own act."""


def known_scopes(scope: str | None) -> list[str]:
    """Our scopes among those requested. Clients add others, such as `openid` and `offline_access`."""
    return [word for word in dict.fromkeys((scope or "").split()) if _is_scope(word)]


def asked_scopes(scope: str | None) -> list[str]:
    return known_scopes(scope)[:MAX_ASKED] or list(caller.DEFAULT_GRANT)


def choices(asked: list[str], *, app_has_fields: bool = True) -> list[Choice]:
    """What was asked for, and the rest too: most clients have no way to ask for more than the default."""
    offered = [scope for scope in MEANINGS if app_has_fields or scope != _APP_WRITE]
    return [
        Choice(scope, _meaning(scope), scope in asked, scope not in MEANINGS or ".sensitive:" in scope)
        for scope in dict.fromkeys([*offered, *asked])
    ]


def _meaning(scope: str) -> str:
    namespace, _, action = scope.removeprefix("profile.").partition(":")
    verb = "See" if action == "read" else "Change"
    if namespace in ("health", "pcp.health"):
        return f"{verb} your health details: allergies, conditions, medications, care providers and insurance"
    return MEANINGS.get(scope, f"{verb} the “{namespace}” part of your profile")


def _is_scope(word: str) -> bool:
    try:
        return bool(caller.check_scopes([word]))
    except InvalidInput:
        return False
