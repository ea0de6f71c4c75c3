"""The discovery documents: RFC 9728 for the MCP endpoints, and RFC 8414 for their authorization server."""

from typing import Any

from corememory.access.caller import DEFAULT_GRANT
from corememory.api.address import MCP_PATH

RESOURCE_METADATA = "/.well-known/oauth-protected-resource"


def challenge(base: str, path: str, *, had_token: bool) -> str:
    """The `WWW-Authenticate` header from which a client finds everything else."""
    error = 'error="invalid_token", ' if had_token else ""
    url = base + RESOURCE_METADATA + path
    return f'Bearer {error}resource_metadata="{url}", scope="{" ".join(DEFAULT_GRANT)}"'


def resource_metadata(base: str, path: str = MCP_PATH) -> dict[str, Any]:
    return {
        "resource": base + path,
        "resource_name": "Core Memory",
        "authorization_servers": [base],
        # Clients ask for every scope listed here, so it names only the default grant.
        "scopes_supported": list(DEFAULT_GRANT),
        "bearer_methods_supported": ["header"],
    }


def server_metadata(base: str) -> dict[str, Any]:
    from corememory.api.oauth.clients import AUTH_METHODS, GRANT_TYPES
    from corememory.api.oauth.scopes import MEANINGS

    return {
        "issuer": base,
        "authorization_endpoint": f"{base}/oauth/authorize",
        "token_endpoint": f"{base}/oauth/token",
        "registration_endpoint": f"{base}/oauth/register",
        "revocation_endpoint": f"{base}/oauth/revoke",
        "scopes_supported": list(MEANINGS),
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": GRANT_TYPES,
        "token_endpoint_auth_methods_supported": AUTH_METHODS,
        "revocation_endpoint_auth_methods_supported": AUTH_METHODS,
        "code_challenge_methods_supported": ["S256"],
        "authorization_response_iss_parameter_supported": True,
    }


def openid_metadata(base: str) -> dict[str, Any]:
    """Under a path prefix, the OpenID address is the only one that clients try and that reaches us.

    They refuse the document without these three fields, though we issue no ID tokens.
    """
    return server_metadata(base) | {
        "jwks_uri": f"{base}/oauth/jwks",
        "subject_types_supported": ["public"],
        "id_token_signing_alg_values_supported": ["RS256"],
    }
