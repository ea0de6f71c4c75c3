"""Signing the owner in, by a one-time link or by Firebase Auth, and out."""

import re
import time
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from flask import Flask, request
from werkzeug import Response
from werkzeug.utils import redirect

from corememory.access.caller import Call
from corememory.access.sign_in import SESSION_LIFETIME, redeem_link, start_session
from corememory.access.tokens import PREFIX
from corememory.access.tombstone import end_visit
from corememory.api.address import base_path, base_url
from corememory.api.auth import COOKIE, browser_session, came_from_elsewhere, require_own_page
from corememory.api.browser.pages import Policy, page, page_blueprint
from corememory.api.gate import limit, perform
from corememory.base.errors import Forbidden, NotFound, Unauthenticated
from corememory.storage.user_store import Services, UserStore

RECENT_SIGN_IN = 600
"""Seconds. An ID token that has only been refreshed must not buy a week's session."""
FIREBASE_SDK = "https://www.gstatic.com/firebasejs/12.19.0"
_NEXT = re.compile(r"/(?![/\\])[!-~]{0,8000}")
_CODE = re.compile(PREFIX + r"[\w.-]+", re.ASCII)


def register(app: Flask, services: Services) -> None:
    routes = page_blueprint("sign_in", services, static_folder="static", static_url_path="/sign-in")

    @routes.get("/sign-in")
    def show() -> Response:
        code = request.args.get("code")
        if code and (request.method == "HEAD" or came_from_elsewhere(request)):
            # Another site could otherwise sign this browser in to an account of its choosing.
            return page(services, "confirm.html", code=code, next=_next())
        if code and (space := redeem_link(services, code)):
            return _signed_in(space)
        if browser_session(services, request):
            return redirect(base_url(services, request) + _next(), 303)
        return _form(services, "That link was used already, or is over an hour old." if code else "")

    @routes.post("/sign-in")
    def submit() -> Response:
        require_own_page(services, request)
        try:
            return _signed_in(_identify(services))
        except Unauthenticated as error:
            return _form(services, error.message)

    @routes.post("/sign-out")
    def sign_out() -> Response:
        require_own_page(services, request)
        _end_session(services)
        response = redirect_to_sign_in(services, _next())
        response.delete_cookie(COOKIE, **_cookie(services))
        return response

    app.register_blueprint(routes)


def redirect_to_sign_in(services: Services, next: str = "/") -> Response:
    """`next` is where to go afterwards: a path within the app, without the prefix."""
    query = "" if next == "/" else f"?{urlencode({'next': next})}"
    return redirect(f"{base_url(services, request)}/sign-in{query}", 303)


def _identify(services: Services) -> UserStore:
    if services.project and (token := request.form.get("id_token")):
        from corememory.api.id_tokens import firebase_claims

        claims = firebase_claims(services.project, token)
        if time.time() - claims.get("auth_time", 0) > RECENT_SIGN_IN:
            raise Unauthenticated("That sign-in is too old. Please sign in again.")
        return services.space(claims["sub"])
    code = _CODE.search(request.form.get("link", ""))
    if space := code and redeem_link(services, code[0]):
        return space
    raise Unauthenticated("That is not a sign-in link, or it was used already, or is over an hour old.")


def _signed_in(space: UserStore) -> Response:
    services = space.services
    limit(Call(space))
    session = start_session(space)
    _end_session(services)
    response = redirect(base_url(services, request) + _next(), 303)
    response.set_cookie(COOKIE, session, SESSION_LIFETIME, **_cookie(services))
    return response


def _end_session(services: Services) -> None:
    if owner := browser_session(services, request):
        end_visit(owner.space, "session", owner.caller.grant or "")
        with suppress(NotFound, Forbidden):
            perform(owner, "revoke_grant", {"id": owner.caller.grant})


def _cookie(services: Services) -> dict[str, Any]:
    """Lax, since a client's link to the consent page must find the owner signed in."""
    secure = base_url(services, request).startswith("https:")
    return {
        "path": base_path(services, request) or "/",
        "secure": secure,
        "httponly": True,
        "samesite": "Lax",
    }


def _next() -> str:
    next = request.values.get("next", "/")
    return next if _NEXT.fullmatch(next) else "/"


def _form(services: Services, problem: str) -> Response:
    firebase, policy = _firebase(services)
    return page(
        services,
        "sign_in.html",
        401 if problem else 200,
        policy,
        problem=problem,
        next=_next(),
        firebase=firebase,
        project=services.project,
        url=base_url(services, request),
    )


def _firebase(services: Services) -> tuple[dict[str, str], Policy]:
    """What the page needs for Firebase Auth, and the sites that it must then be allowed to reach."""
    if services.project is None:
        return {}, {}
    from corememory.api.id_tokens import auth_emulator

    emulator = f"http://{auth_emulator()}" if auth_emulator() else ""
    key = services.settings.web_api_key or (emulator and "emulator")
    if not key:
        return {}, {}
    domain = f"{services.project}.firebaseapp.com"
    api = (
        f"{emulator}/identitytoolkit.googleapis.com" if emulator else "https://identitytoolkit.googleapis.com"
    )
    return {"key": key, "api": api, "domain": domain, "emulator": emulator, "sdk": FIREBASE_SDK}, {
        "script-src": f"'self' {FIREBASE_SDK}/ https://apis.google.com",
        "connect-src": emulator or f"{api} https://securetoken.googleapis.com https://apis.google.com",
        "frame-src": emulator or f"https://{domain}",
    }
