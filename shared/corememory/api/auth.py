"""From a request's credential to a caller in one user's space."""

from werkzeug.wrappers import Request

from corememory.access.backend_keys import KEY_PREFIX, key_caller
from corememory.access.caller import Call
from corememory.access.tokens import PREFIX, find_eraser, find_token, secret_hash
from corememory.api.address import MCP_PATHS, base_url, is_own_origin, opened_by
from corememory.api.gate import limit
from corememory.api.user_header import USER_HEADER, named_user, names_another
from corememory.base.errors import Forbidden, Unauthenticated
from corememory.storage.user_store import Services, UserStore, is_user

COOKIE = "__session"
"""The only cookie that Firebase Hosting passes on."""
_UNKNOWN = "The token is unknown, expired or revoked. Refresh it, or get one with `corememory token`."


def authenticate(services: Services, request: Request) -> Call:
    """Identify the caller, and count the request against their rate limit."""
    if "Authorization" in request.headers:
        call = _bearer(services, request)
        if call.caller.kind != "backend" and names_another(request.headers.get(USER_HEADER), call.space.uid):
            raise Forbidden(f"Only the app's backend can name another user in {USER_HEADER}.")
    elif request.path not in MCP_PATHS and (session := browser_session(services, request)):
        require_own_page(services, request)
        call = session
        if USER_HEADER in request.headers and named_user(request.headers[USER_HEADER]) != call.space.uid:
            raise Forbidden("Someone else has signed in to this browser since this page opened. Reload it.")
    else:
        raise Unauthenticated("Send `Authorization: Bearer TOKEN`, or sign in.")
    limit(call)
    return call


def browser_session(services: Services, request: Request) -> Call | None:
    """The owner who is signed in to this browser. Any site can make a browser send the cookie."""
    for secret in request.cookies.getlist(COOKIE)[:3]:
        if held := find_token(services, secret, "session"):
            return held.call
        if eraser := find_eraser(services, secret):
            return eraser
    return None


def require_own_page(services: Services, request: Request) -> None:
    """Refuse a request that another site made the browser send."""
    if request.method in ("GET", "HEAD"):
        own = not came_from_elsewhere(request)
    else:
        own = is_own_origin(services, request)
    if not own:
        raise Forbidden("This request did not come from one of this server's own pages.")


def form_token(request: Request) -> str:
    """A value for a form to carry, which only the holder of this browser's cookie can know."""
    return secret_hash(f"form:{request.cookies.get(COOKIE)}")


def came_from_elsewhere(request: Request) -> bool:
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")


def _bearer(services: Services, request: Request) -> Call:
    scheme, _, secret = request.headers["Authorization"].strip().partition(" ")
    secret = secret.strip()
    if scheme.lower() != "bearer" or not secret:
        raise Unauthenticated("The Authorization header must read `Bearer TOKEN`.")
    if secret.startswith(KEY_PREFIX):
        caller = key_caller(services, secret)
        return Call(services.space(named_user(request.headers.get(USER_HEADER))), caller)
    if not secret.startswith(PREFIX):
        return _id_token(services, request, secret)
    held = find_token(services, secret, "bearer")
    if held is None:
        if eraser := find_eraser(services, secret):
            return eraser
        raise Unauthenticated(_UNKNOWN)
    audience = held.token.audience
    if audience and base_url(services, request) + request.path not in opened_by(audience):
        raise Unauthenticated(f"This token is good only at {audience}.")
    return held.call


def _id_token(services: Services, request: Request, token: str) -> Call:
    if not (services.project or services.settings.backend_accounts):
        raise Unauthenticated(_UNKNOWN)
    from corememory.api import id_tokens

    if id_tokens.is_from_google(token):
        caller = id_tokens.backend_caller(services, token)
        return Call(_service_accounts_user(services, request.headers.get(USER_HEADER, "")), caller)
    if services.project is None:
        raise Unauthenticated(_UNKNOWN)
    return Call(services.space(id_tokens.firebase_claims(services.project, token)["sub"]))


def _service_accounts_user(services: Services, value: str) -> UserStore:
    """Service accounts once named users with no encoding, so an existing user of that very id is meant."""
    is_ambiguous = "%" in value or not value.isascii()
    if is_ambiguous and is_user(value) and not services.space(value).is_empty():
        return services.space(value)
    return services.space(named_user(value))
