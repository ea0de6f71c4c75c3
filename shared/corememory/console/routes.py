"""Serves the console: one page for the signed-in owner, and its scripts and styles."""

import hashlib
import json
from functools import cache
from pathlib import Path

from flask import Flask, request, send_from_directory
from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from werkzeug import Response

from corememory import __version__
from corememory.api.address import COMPACT_MCP_PATH, base_path, base_url
from corememory.api.auth import browser_session
from corememory.api.browser.pages import page_blueprint, protect
from corememory.api.browser.sign_in import redirect_to_sign_in
from corememory.api.table import table
from corememory.console.choices import choices
from corememory.storage.user_store import Services

STATIC = Path(__file__).parent / "static"
# The browser then refuses to turn any string into markup, whatever a script asks for.
POLICY = {"require-trusted-types-for": "'script'", "trusted-types": "'none'"}
# Some systems' own tables call `.js` plain text, and a browser will not run that as a module.
_TYPES = {".js": "text/javascript", ".css": "text/css"}


def register(app: Flask, services: Services) -> None:
    routes = page_blueprint("console", services)

    @routes.get("/")
    def show() -> Response:
        owner = browser_session(services, request)
        if owner is None:
            return redirect_to_sign_in(services)
        base, space = base_path(services, request), owner.in_space(request.args.get("space") or None).space
        html = _page().render(
            base=base,
            assets=f"{base}/console/{_release()}",
            uid=owner.space.uid,
            space=space.name,
            spaces=len({space.name, *(each.name for each in space.all_spaces())}),
            whole_account=" ".join(name for name, each in table().items() if each.whole_account),
            grant=owner.caller.grant,
            mcp=base_url(services, request) + COMPACT_MCP_PATH,
        )
        return protect(Response(html, mimetype="text/html"), POLICY)

    @routes.get("/console/<release>/choices.json")
    def list_choices(release: str) -> Response:
        return _cached(Response(json.dumps(choices()), mimetype="application/json"), release)

    @routes.get("/console/<release>/<path:name>")
    def send_file(release: str, name: str) -> Response:
        return _cached(send_from_directory(STATIC, name, mimetype=_TYPES.get(Path(name).suffix)), release)

    app.register_blueprint(routes)


def _cached(response: Response, release: str) -> Response:
    """On Firebase each file costs a function call, so a browser asks for it once in each release."""
    current = release == _release()
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if current else "no-store"
    return response


@cache
def _release() -> str:
    files = (path.read_bytes() for path in sorted(STATIC.rglob("*")) if path.is_file())
    return hashlib.sha256(__version__.encode() + b"".join(files)).hexdigest()[:12]


@cache
def _page() -> Template:
    loader = PackageLoader("corememory.console")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.get_template("console.html")
