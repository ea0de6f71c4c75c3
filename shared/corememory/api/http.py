"""The HTTP entry point: one Flask app for the operations, MCP, OAuth, archives and the console."""

import json
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, RequestEntityTooLarge

from corememory import __version__
from corememory.api import archives
from corememory.api.address import allowed_origins, base_url, check_host
from corememory.api.auth import authenticate
from corememory.api.browser import sign_in
from corememory.api.gate import perform
from corememory.api.mcp import routes as mcp
from corememory.api.oauth import routes as oauth
from corememory.api.openapi import openapi
from corememory.api.requests import MAX_REQUEST, parse_arguments, too_large
from corememory.api.user_header import USER_HEADER
from corememory.base.errors import CoreMemoryError, InvalidInput, NotFound, RateLimited, Unauthenticated
from corememory.base.logs import log_failure, request_id
from corememory.base.text import new_id
from corememory.console import routes as console
from corememory.storage.user_store import Services


def create_app(services: Services) -> Flask:
    app = Flask("corememory", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST

    @app.before_request
    def begin() -> None:
        request_id.set(new_id())
        check_host(services, request)

    @app.get("/health")
    def health() -> Response:
        services.store.get(services.shared().path("system", "census"), ())
        return _json({"status": "ok", "version": __version__})

    @app.get("/openapi.json")
    def describe() -> Response:
        return _json(openapi() | {"servers": [{"url": base_url(services, request)}]})

    @app.post("/v1/<name>")
    def operate(name: str) -> Response:
        call = authenticate(services, request)
        result = perform(call, name, parse_arguments(request.get_data()))
        return Response(result.model_dump_json(), mimetype="application/json")

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.setdefault("Cache-Control", "private, no-store")
        response.headers.setdefault("X-Content-Type-Options", "nosniff")
        response.headers["X-Request-Id"] = request_id.get()
        if request.path.startswith("/v1/"):
            _allow_listed_origin(services, response)
        return response

    app.register_error_handler(Exception, _error_response)
    for part in (sign_in, oauth, mcp, archives, console):
        part.register(app, services)
    return app


def _json(body: dict[str, Any], status: int = 200) -> Response:
    return Response(json.dumps(body), status, mimetype="application/json")


def _error_response(cause: Exception) -> Response:
    error = _as_ours(cause)
    response = _json({"error": error.body()}, error.status)
    if isinstance(cause, MethodNotAllowed):
        response.status_code = 405
        response.headers["Allow"] = ", ".join(sorted(cause.valid_methods or ()))
    elif isinstance(error, RateLimited):
        response.headers["Retry-After"] = str(error.retry_after)
    elif isinstance(error, Unauthenticated):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _as_ours(error: Exception) -> CoreMemoryError:
    if isinstance(error, CoreMemoryError):
        return error
    if isinstance(error, RequestEntityTooLarge):
        return too_large()
    if isinstance(error, HTTPException) and error.code == 404:
        return NotFound("There is nothing at this address. Operations are at POST /v1/<operation>.")
    if isinstance(error, HTTPException) and (error.code or 500) < 500:
        return InvalidInput(error.description or error.name)
    log_failure("request failed", error)
    return CoreMemoryError(f"The server failed. Its log has the request {request_id.get()}.")


def _allow_listed_origin(services: Services, response: Response) -> None:
    """Listed sites may call with a bearer token. Cookies are never allowed across sites."""
    response.vary.add("Origin")
    if request.origin and request.origin in allowed_origins(services):
        response.access_control_allow_origin = request.origin
        response.headers["Access-Control-Allow-Headers"] = f"Authorization, Content-Type, {USER_HEADER}"
        response.headers["Access-Control-Expose-Headers"] = "Retry-After, X-Request-Id"
        response.access_control_max_age = 3600
