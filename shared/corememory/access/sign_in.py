"""The owner's browser session, and the one-time link that starts one."""

from datetime import timedelta

from corememory.access.caller import OWNER
from corememory.access.erased import commit_unless_erased
from corememory.access.tokens import (
    Token,
    find_token,
    issue_token,
    new_secret,
    put_token,
    secret_hash,
    space_of,
)
from corememory.access.tombstone import Visit, admit, end_visit
from corememory.ports.store import StaleWrite, delete
from corememory.storage.user_store import Services, UserStore

LINK_LIFETIME = timedelta(hours=1)
SESSION_LIFETIME = timedelta(days=7)


def sign_in_link(space: UserStore, base_url: str) -> str:
    """A URL that signs one browser in as this user, once, within an hour."""
    secret, expires = new_secret(space), space.now() + LINK_LIFETIME
    if not admit(space, "link", Visit(hash=secret_hash(secret), expires=expires)):
        commit_unless_erased(space, put_token(space, secret, Token(kind="link", expires=expires)))
    return f"{base_url.rstrip('/')}/sign-in?code={secret}"


def redeem_link(services: Services, secret: str) -> UserStore | None:
    """Use up a link, and return whose it was."""
    held = find_token(services, secret, "link")
    if held is None:
        space = space_of(services, secret)
        return space if space and end_visit(space, "link", secret_hash(secret)) else None
    try:
        held.space.commit(delete(held.path, held.version))
    except StaleWrite:
        return None
    return held.space


def start_session(space: UserStore) -> str:
    """The value of a new session's cookie."""
    secret = new_secret(space)
    if admit(space, "session", Visit(hash=secret_hash(secret), expires=space.now() + SESSION_LIFETIME)):
        return secret
    return issue_token(space, OWNER, SESSION_LIFETIME, "session")
