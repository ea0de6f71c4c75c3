"""Authlib's authorization server, on our grants and tokens. One is made for each request."""

from dataclasses import dataclass
from typing import Any

import flask
from authlib.integrations.flask_oauth2 import AuthorizationServer
from authlib.oauth2 import OAuth2Error
from authlib.oauth2.rfc6749 import (
    AuthorizationCodeGrant,
    AuthorizationCodeMixin,
    InvalidGrantError,
    InvalidScopeError,
    RefreshTokenGrant,
    TokenMixin,
)
from authlib.oauth2.rfc7009 import RevocationEndpoint
from authlib.oauth2.rfc7636 import CodeChallenge
from authlib.oauth2.rfc9207 import IssuerParameter

from corememory.access.connections import (
    ACCESS_LIFETIME,
    close_connection,
    may_redeem,
    note_reuse,
    open_connection,
    rotate,
)
from corememory.access.tokens import Held, Token, TokenKind, find_token, new_secret
from corememory.api.address import MCP_PATH, opened_by
from corememory.api.gate import limit
from corememory.api.oauth.clients import AUTH_METHODS, Client, find_client
from corememory.api.oauth.scopes import known_scopes
from corememory.base.text import new_id
from corememory.storage.user_store import Services, UserStore


@dataclass(frozen=True)
class Approval:
    """What the owner agreed to."""

    space: UserStore
    client: str
    site: str
    scopes: list[str]
    bound_to: str
    """The name of the only space that the client may use."""


class Presented(AuthorizationCodeMixin, TokenMixin):
    """A code or token, in the form that Authlib asks questions of."""

    code_challenge_method = "S256"

    def __init__(self, held: Held) -> None:
        self.held = held
        self.code_challenge = held.token.code_challenge

    def get_redirect_uri(self) -> str | None:
        return self.held.token.redirect_uri

    def get_scope(self) -> str:
        return " ".join(self.held.token.scopes)

    def check_client(self, client: Client) -> bool:
        return self.held.token.client_key == client.key


class Server(AuthorizationServer[Client, Any]):
    defer_anonymous_errors = False

    def __init__(self, services: Services, base_url: str) -> None:
        super().__init__(query_client=find_client)
        self.services = services
        self.base_url = base_url
        self.resource = base_url + MCP_PATH
        self.register_token_generator("default", _new_tokens)
        self.register_grant(CodeGrant, [RequiredS256()])
        self.register_grant(RefreshGrant)
        self.register_endpoint(Revocation(services))
        self.register_extension(Issuer(base_url))

    def create_oauth2_request(self, request: Any) -> Any:
        """Authlib refuses plain HTTP, and behind a proxy only the public address shows that it is not."""
        flask.request.url = self.base_url + flask.request.full_path
        return super().create_oauth2_request(request)

    def save_token(self, token: dict[str, Any], request: Any) -> None:
        """Spending the old and storing the new are one commit, so Authlib's later steps are empty."""
        held = (request.authorization_code or request.refresh_token).held
        if not rotate(held, token["access_token"], token["refresh_token"], token["scope"].split()):
            raise InvalidGrantError("It was used or revoked a moment ago.")

    def redeemable(self, secret: str, kind: TokenKind, client: Client, request: Any) -> Presented | None:
        """This client's code or refresh token, if it can still be used."""
        held = find_token(self.services, secret, kind)
        if held is None or held.token.client_key != client.key:
            return None
        if not may_redeem(held.token, held.space.now()):
            note_reuse(held)
            return None
        _check_resource(request, str(held.token.audience))
        limit(held.call)
        return Presented(held)


class CodeGrant(AuthorizationCodeGrant[Client, Any, Presented]):
    TOKEN_ENDPOINT_AUTH_METHODS = AUTH_METHODS
    server: Server

    def validate_authorization_request_payload(self, redirect_uri: str) -> None:
        super().validate_authorization_request_payload(redirect_uri)
        _check_resource(self.request, self.server.resource)

    def generate_authorization_code(self) -> str:
        return new_secret(self.request.user.space)

    def save_authorization_code(self, code: str, request: Any) -> None:
        approval: Approval = request.user
        token = Token(
            kind="code",
            grant=new_id(),
            client=approval.client,
            scopes=approval.scopes,
            space=approval.bound_to,
            audience=_check_resource(request, self.server.resource),
            client_key=request.client.key,
            redirect_uri=request.payload.redirect_uri,
            code_challenge=request.payload.data["code_challenge"],
        )
        open_connection(approval.space, code, token, approval.site)

    def query_authorization_code(self, code: str, client: Client) -> Presented | None:
        return self.server.redeemable(code, "code", client, self.request)

    def authenticate_user(self, authorization_code: Presented) -> UserStore:
        return authorization_code.held.space

    def delete_authorization_code(self, authorization_code: Presented) -> None:
        pass


class RefreshGrant(RefreshTokenGrant[Client, Any, Presented]):
    TOKEN_ENDPOINT_AUTH_METHODS = AUTH_METHODS
    server: Server

    def authenticate_refresh_token(self, refresh_token: str) -> Presented | None:
        return self.server.redeemable(refresh_token, "refresh", self.request.client, self.request)

    def authenticate_user(self, refresh_token: Presented) -> UserStore:
        return refresh_token.held.space

    def _validate_token_scope(self, token: Presented) -> None:
        """Scopes that are not ours, such as `offline_access`, are ignored here as they were at consent."""
        if not set(known_scopes(self.request.payload.scope)) <= set(token.held.token.scopes):
            raise InvalidScopeError()

    def issue_token(self, user: UserStore, refresh_token: Presented) -> dict[str, Any]:
        scope = " ".join(known_scopes(self.request.payload.scope)) or refresh_token.get_scope()
        return self.generate_token(user=user, scope=scope, include_refresh_token=True)

    def revoke_old_credential(self, refresh_token: Presented) -> None:
        pass


class Revocation(RevocationEndpoint[Client, Any, Presented]):
    CLIENT_AUTH_METHODS = AUTH_METHODS

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services

    def query_token(self, token_string: str, token_type_hint: str) -> Presented | None:
        held = find_token(self._services, token_string, "bearer", "refresh")
        return Presented(held) if held else None

    def revoke_token(self, token: Presented, request: Any) -> None:
        close_connection(token.held)


class RequiredS256(CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]

    def is_code_challenge_required(self, request: Any) -> bool:
        return True


class Issuer(IssuerParameter):
    def __init__(self, url: str) -> None:
        self._url = url

    def get_issuer(self) -> str:
        return self._url


def _new_tokens(user: UserStore, scope: str, request: Any, **_: Any) -> dict[str, Any]:
    return {
        "token_type": "Bearer",
        "access_token": new_secret(user),
        "expires_in": int(ACCESS_LIFETIME.total_seconds()),
        "refresh_token": new_secret(user),
        "scope": scope,
    }


def _check_resource(request: Any, widest: str) -> str:
    """RFC 8707. The audience that serves the resources which are asked for; with none, the widest."""
    offered = {url.lower(): url for url in opened_by(widest)}
    asked = {url.rstrip("/").lower() for url in request.payload.datalist.get("resource", ())}
    if not asked <= offered.keys():
        raise OAuth2Error("The resource must be this server's MCP URL.", error="invalid_target")
    return offered[asked.pop()] if len(asked) == 1 else widest
