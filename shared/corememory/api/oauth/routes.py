"""The OAuth endpoints. Authlib is imported by the first request that needs it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import orjson
from flask import Blueprint, Flask, jsonify, request
from werkzeug import Response

from corememory.api.address import MCP_PATHS, base_url
from corememory.api.browser.pages import page_blueprint
from corememory.api.oauth import metadata
from corememory.base.errors import Forbidden, InvalidInput
from corememory.storage.user_store import Services

if TYPE_CHECKING:
    from corememory.api.oauth.server import Server

MAX_BODY = 64 * 1024
DOCUMENTS: dict[str, Callable[[str], dict[str, Any]]] = {
    metadata.RESOURCE_METADATA: metadata.resource_metadata,
    **{
        metadata.RESOURCE_METADATA + path: partial(metadata.resource_metadata, path=path)
        for path in MCP_PATHS
    },
    "/.well-known/oauth-authorization-server": metadata.server_metadata,
    "/.well-known/openid-configuration": metadata.openid_metadata,
    "/oauth/jwks": lambda base: {"keys": []},
}


def register(app: Flask, services: Services) -> None:
    consent = page_blueprint("consent", services)

    @consent.route("/oauth/authorize", methods=["GET", "POST"])
    def authorize() -> Response:
        from corememory.api.oauth.consent import authorize

        return authorize(services)

    app.register_blueprint(consent)
    app.register_blueprint(_for_clients(services))


def _for_clients(services: Services) -> Blueprint:
    """These take no cookie, so a page of any origin may call them."""
    routes = Blueprint("oauth", __name__)

    def server() -> "Server":
        from corememory.api.oauth.server import Server

        return Server(services, base_url(services, request))

    def document() -> Response:
        return jsonify(DOCUMENTS[request.path](base_url(services, request)))

    for path in DOCUMENTS:
        routes.add_url_rule(path, view_func=document)

    @routes.post("/oauth/register")
    def register_client() -> tuple[Response, int]:
        from corememory.api.oauth.clients import register_client

        try:
            return jsonify(register_client(orjson.loads(request.get_data()))), 201
        except orjson.JSONDecodeError:
            return _error("invalid_client_metadata", "The body must be a JSON object.")
        except InvalidInput as error:
            uris = any(violation.path.startswith("redirect_uris") for violation in error.violations)
            return _error("invalid_redirect_uri" if uris else "invalid_client_metadata", error.message)

    @routes.post("/oauth/token")
    def token() -> Response | tuple[Response, int]:
        try:
            return server().create_token_response()
        except Forbidden as erased:
            return _error("invalid_grant", erased.message)

    @routes.post("/oauth/revoke")
    def revoke() -> Response:
        return server().create_endpoint_response("revocation")

    @routes.before_request
    def bound_body() -> None:
        request.max_content_length = MAX_BODY

    @routes.after_request
    def open_to_pages(response: Response) -> Response:
        response.headers["Access-Control-Allow-Origin"] = "*"
        response.headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type, MCP-Protocol-Version"
        response.headers["Cache-Control"] = "no-store"
        return response

    return routes


def _error(code: str, description: str) -> tuple[Response, int]:
    return jsonify(error=code, error_description=description), 400
