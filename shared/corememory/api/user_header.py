"""`X-Corememory-User`: a user's id, percent-encoded as in a URL, since a header holds only ASCII safely."""

import re
from contextlib import suppress
from urllib.parse import unquote

from corememory.base.errors import InvalidInput
from corememory.storage.user_store import ID_RULE, is_user

USER_HEADER = "X-Corememory-User"
_ESCAPED_LETTER = re.compile(r"%(3[0-9]|[46][1-9A-F]|[57][0-9A])", re.IGNORECASE)
_HOW = "Percent-encode the id once, as UTF-8: `zoë` is `zo%C3%AB`, and `%` is `%25`"


def named_user(value: str | None) -> str:
    """The id in the header's value. Raises `InvalidInput`."""
    if not value:
        raise InvalidInput.at(USER_HEADER, "is missing. A backend names the user in this header")
    # No encoder escapes a letter or digit. Were it read, a user who is called `%61da` could pass for `ada`.
    if _ESCAPED_LETTER.search(value):
        raise InvalidInput.at(USER_HEADER, f"has an escaped letter or digit. {_HOW}")
    with suppress(UnicodeError):  # WSGI reads every header as Latin-1, and curl sends UTF-8.
        value = value.encode("latin-1").decode()
    try:
        uid = unquote(value, errors="strict")
    except UnicodeError:
        raise InvalidInput.at(USER_HEADER, f"has an escape that is not UTF-8. {_HOW}") from None
    if not is_user(uid):
        raise InvalidInput.at(USER_HEADER, ID_RULE)
    return uid


def names_another(value: str | None, uid: str) -> bool:
    """Whether a header came with a user's own credential, and does not name that user."""
    try:
        return value not in (None, uid) and named_user(value) != uid
    except InvalidInput:
        return True
