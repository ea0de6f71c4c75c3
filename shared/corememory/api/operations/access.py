"""Grants and the audit trail."""

from corememory.access.audit import AuditPage, AuditQuery, logged_clients, read_audit
from corememory.access.caller import AUDIT_READ, Call
from corememory.access.grants import Grants, read_grants, revoke
from corememory.api.table import NoArguments, operation
from corememory.base.shapes import Input, Name, Shape


class GrantId(Input):
    id: Name


class Revoked(Shape):
    id: str
    client: str | None


class Clients(Shape):
    clients: list[str]


@operation("List the audit trail", "read", AUDIT_READ, tool="plain")
def audit_list(call: Call, args: AuditQuery) -> AuditPage:
    """List past calls, newest first, with no content. Call it when the user asks what was read or changed.
    A client sees only its own calls."""
    return read_audit(call, args)


@operation("List the audited clients", "read", audience="owner", whole_account=True)
def list_audited_clients(call: Call, args: NoArguments) -> Clients:
    """Name up to 100 clients that have calls in the audit trail, whether or not they are still connected."""
    return Clients(clients=logged_clients(call.space))


@operation("List grants", "read", audience="owner", whole_account=True)
def list_grants(call: Call, args: NoArguments) -> Grants:
    """List the connected clients with their scopes, and the owner's own tokens and browsers."""
    return read_grants(call.space)


@operation("Revoke a grant", "delete", audience="owner", whole_account=True, about="client")
def revoke_grant(call: Call, args: GrantId) -> Revoked:
    """End a grant. Its tokens stop working at once; what the client wrote stays."""
    return Revoked(id=args.id, client=revoke(call.space, args.id))
