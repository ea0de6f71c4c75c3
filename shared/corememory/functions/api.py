"""The HTTP API, MCP and the console: one Flask app behind one function."""

from functools import cache
from io import BytesIO
from typing import Any

from firebase_functions import https_fn
from flask import Flask, Request, Response

from corememory.functions.declaring import model_secrets, options, setting
from corememory.functions.runtime import services

_OPTIONS: dict[str, Any] = options(timeout=300) | {"min_instances": int(setting("min_instances"))}


@https_fn.on_request(invoker="public", secrets=model_secrets(), **_OPTIONS)
def corememory_api(request: Request) -> Response:
    # The Functions Framework reads the body again after the reply, so the app gets a copy.
    body = request.get_data()
    environ = {**request.environ, "wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    return Response.from_app(_app(), environ)  # type: ignore[return-value]


@cache
def _app() -> Flask:
    from corememory.api.http import create_app

    return create_app(services())
