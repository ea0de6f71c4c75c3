"""Grants and the audit trail."""

from corememory.access.audit import AuditPage, AuditQuery, read_audit
from corememory.access.caller import AUDIT_READ, Call
from corememory.access.grants import Grants, read_grants, revoke
from corememory.api.table import NoArguments, operation
from corememory.base.shapes import Input, Name, Shape


class GrantId(Input):
    id: Name


class Revoked(Shape):
    id: str


@operation("List the audit trail", "read", AUDIT_READ, tool="plain")
def audit_list(call: Call, args: AuditQuery) -> AuditPage:
    """List past calls, newest first, with no content. Call it when the user asks what was read or changed.
    A client sees only its own calls."""
    return read_audit(call, args)


@operation("List grants", "read", audience="owner", whole_account=True)
def list_grants(call: Call, args: NoArguments) -> Grants:
    """List the connected clients with their scopes, and the owner's own tokens and browsers."""
    return read_grants(call.space)


@operation("Revoke a grant", "delete", audience="owner", whole_account=True)
def revoke_grant(call: Call, args: GrantId) -> Revoked:
    """End a grant. Its tokens stop working at once; what the client wrote stays."""
    revoke(call.space, args.id)
    return Revoked(id=args.id)
