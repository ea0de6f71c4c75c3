"""The audit trail: who called what, when, and how it ended. It holds no argument and no result."""

from datetime import datetime, timedelta

from pydantic import Field

from corememory.access.caller import SENSITIVE_READ, Call
from corememory.access.erased import commit_unless_erased
from corememory.base.errors import Forbidden
from corememory.base.logs import log_failure
from corememory.base.shapes import FORMAT, Input, Limit, Name, Shape
from corememory.base.text import new_id
from corememory.base.times import Time
from corememory.ports.store import Filter, Query, put
from corememory.storage.paging import Cursor, read_page
from corememory.storage.user_store import DEFAULT_SPACE, Services, UserStore

MAX_CLIENTS = 100


class AuditEntry(Shape):
    id: str
    at: Time
    actor: str = Field(description="`owner` or `client:NAME`.")
    client: str | None = None
    grant: str | None = Field(None, description="The caller's grant; for `create_grant`, the new one.")
    about: str | None = Field(None, description="For a grant that was made or revoked, its client.")
    space: str = DEFAULT_SPACE
    action: str = Field(description="An operation's name, `create_grant` or `refresh_token`.")
    outcome: str = Field(description="`ok`, an error code, or `token_reused`.")
    count: int | None = Field(None, description="How many items the reply listed, if it was a list.")


class AuditQuery(Input):
    since: Time | None = None
    until: Time | None = None
    actor: Name | None = Field(None, description="`owner` or `client:NAME`.")
    limit: Limit = 50
    cursor: Cursor | None = None


class AuditPage(Shape):
    entries: list[AuditEntry]
    next_cursor: str | None
    retention_days: int


def kept_since(services: Services) -> datetime:
    return services.clock() - timedelta(days=services.settings.audit_days)


def record(
    call: Call,
    action: str,
    outcome: str = "ok",
    *,
    count: int | None = None,
    grant: str | None = None,
    about: str | None = None,
) -> None:
    """Add an entry. This never raises, since the call that it records has already happened."""
    space, caller = call.space, call.caller
    entry = AuditEntry(
        id=new_id(),
        at=space.now(),
        actor=caller.actor,
        client=caller.client,
        grant=grant or caller.grant,
        about=about,
        space=space.name,
        action=action,
        outcome=outcome,
        count=count,
    )
    # Its count may take in sensitive memories, which a narrower grant of the same client must not learn of.
    row = entry.stored() | {"format": FORMAT, _tier_field(space): caller.has(SENSITIVE_READ)}
    try:
        commit_unless_erased(space.account, put(space.account.path("audit", entry.id), row))
    except Forbidden:
        pass
    except Exception as error:
        log_failure("audit entry lost", error, action=action, outcome=outcome)


def read_audit(call: Call, args: AuditQuery) -> AuditPage:
    """Newest first. The owner sees every entry, or one named space's. A client sees its own in its space."""
    space, caller = call.space, call.caller
    if not caller.is_owner and args.actor not in (None, caller.actor):
        raise Forbidden("A client can list only its own calls. Leave out `actor`.")
    oldest = kept_since(space.services)
    where: list[Filter] = [("at", ">=", max(oldest, args.since or oldest))]
    if args.until:
        where.append(("at", "<", args.until))
    if actor := args.actor if caller.is_owner else caller.actor:
        where.append(("actor", "==", actor))
    if not space.is_default:
        where.append(("space", "==", space.name))
    if not caller.is_owner:
        where.append((_tier_field(space), "in", caller.tiers))
    query = Query(space.account.path("audit"), where, ["-at"])
    docs, cursor = read_page(space.store, query, args.limit, args.cursor)
    return AuditPage(
        entries=[AuditEntry.model_validate(doc.data) for doc in docs],
        next_cursor=cursor,
        retention_days=space.services.settings.audit_days,
    )


def logged_clients(space: UserStore) -> list[str]:
    """The clients that have entries, by name. It costs one read for each."""
    names: list[str] = []
    while len(names) < MAX_CLIENTS:
        after: Filter = ("actor", ">", "client:" + (names[-1] if names else ""))
        docs = space.store.query(Query(space.account.path("audit"), [after], ["actor"], 1, fields=["client"]))
        if not docs or docs[0].data["actor"] == "owner":
            break
        names.append(docs[0].data["client"])
    return names


def _tier_field(space: UserStore) -> str:
    """An older entry names no space, so the default space's are told apart by having this field."""
    return "sensitive" if space.is_default else "sensitive_in_space"
