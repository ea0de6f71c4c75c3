"""`/mcp` and `/mcp/compact`. The SDK is imported by the first request that needs it."""

from flask import Blueprint, Flask, jsonify, request
from werkzeug import Response

from corememory.api.address import COMPACT_MCP_PATH, MCP_PATH, base_url, check_origin
from corememory.api.auth import authenticate
from corememory.api.oauth.metadata import challenge
from corememory.base.errors import Unauthenticated
from corememory.storage.user_store import Services

_METHODS = ["GET", "POST", "DELETE", "OPTIONS"]
_ASSISTANTS = ("https://claude.ai", "https://claude.com", "https://chatgpt.com")
"""Their connectors may send an `Origin`. No cookie counts here, so they still need a token."""


def register(app: Flask, services: Services) -> None:
    routes = Blueprint("mcp", __name__)

    @routes.route(MCP_PATH, methods=_METHODS)
    @routes.route(COMPACT_MCP_PATH, methods=_METHODS)
    def mcp() -> Response:
        if request.origin not in _ASSISTANTS:
            check_origin(services, request)
        response = _preflight() if request.method == "OPTIONS" else _serve(services)
        response.headers["Cache-Control"] = "private, no-store"
        if origin := request.headers.get("Origin"):
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Expose-Headers"] = "WWW-Authenticate, Retry-After"
        return response

    app.register_blueprint(routes)


def _serve(services: Services) -> Response:
    try:
        call = authenticate(services, request)
    except Unauthenticated as error:
        response = jsonify(error=error.body())
        response.status_code = error.status
        response.headers["WWW-Authenticate"] = challenge(
            base_url(services, request), request.path, had_token="Authorization" in request.headers
        )
        return response
    from corememory.api.mcp.http import answer

    return answer(call, request, compact=request.path == COMPACT_MCP_PATH)


def _preflight() -> Response:
    asked = request.headers.get("Access-Control-Request-Headers", "")
    return Response(status=204, headers={"Access-Control-Allow-Headers": asked})
