"""Rendering a page, with the headers that keep other sites out of it."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from flask import Blueprint, request
from jinja2 import Environment, PackageLoader, StrictUndefined
from werkzeug import Response

from corememory.api.address import base_path
from corememory.base.errors import CoreMemoryError, RateLimited
from corememory.storage.user_store import Services

MAX_FORM = 64 * 1024
Policy = Mapping[str, str | None]
POLICY: Policy = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",
    "form-action": "'self'",
    "base-uri": "'none'",
    "frame-ancestors": "'none'",
}


def protect(response: Response, policy: Policy | None = None) -> Response:
    """Add the security headers. `policy` replaces or drops directives of the content security policy."""
    directives = {**POLICY, **(policy or {})}
    for name, value in {
        "Content-Security-Policy": "; ".join(
            f"{name} {value}" for name, value in directives.items() if value
        ),
        "X-Frame-Options": "DENY",
        "X-Content-Type-Options": "nosniff",
        # With `no-referrer`, a browser would send `Origin: null` with our own forms.
        "Referrer-Policy": "strict-origin",
        "Cache-Control": "private, no-store",
    }.items():
        response.headers.setdefault(name, value)
    return response


def page(
    services: Services, template: str, status: int = 200, policy: Policy | None = None, **values: Any
) -> Response:
    html = _templates().get_template(template).render(base=base_path(services, request), **values)
    return protect(Response(html, status, mimetype="text/html"), policy)


def notice(services: Services, title: str, message: str, status: int) -> Response:
    return page(services, "notice.html", status, title=title, message=message)


def page_blueprint(name: str, services: Services, **options: Any) -> Blueprint:
    """Routes that a person sees, and whose errors are therefore pages."""
    routes = Blueprint(name, __name__, **options)
    routes.after_request(protect)

    @routes.before_request
    def bound_body() -> None:
        request.max_content_length = MAX_FORM

    @routes.errorhandler(CoreMemoryError)
    def explain(error: CoreMemoryError) -> Response:
        response = notice(services, "That did not work", error.message, error.status)
        if isinstance(error, RateLimited):
            response.headers["Retry-After"] = str(error.retry_after)
        return response

    return routes


@cache
def _templates() -> Environment:
    loader = PackageLoader("corememory.api.browser")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
