"""The authorization endpoint: the page on which the owner lets a client in, scope by scope."""

import hmac
from urllib.parse import urlencode

from authlib.oauth2 import OAuth2Error
from flask import request
from werkzeug import Response

from corememory.access.client_names import distinct_name
from corememory.access.connections import earlier_connections
from corememory.access.erased import refuse_if_erased
from corememory.api.address import base_url, is_own_origin
from corememory.api.auth import browser_session, form_token
from corememory.api.browser.pages import notice, page
from corememory.api.browser.sign_in import redirect_to_sign_in
from corememory.api.gate import limit
from corememory.api.oauth.clients import site_of
from corememory.api.oauth.scopes import asked_scopes, choices
from corememory.api.oauth.server import Approval, Server
from corememory.base.errors import Forbidden
from corememory.storage.app_copy import app_of
from corememory.storage.user_store import DEFAULT_SPACE, SPACE_RULE, Services, is_space

_SPACES_OFFERED = 100


def authorize(services: Services) -> Response:
    server = Server(services, base_url(services, request))
    owner = browser_session(services, request)
    here = f"{request.path}?{urlencode(list(request.args.items(multi=True)))}"
    try:
        grant = server.get_consent_grant(end_user=owner)
    except OAuth2Error as error:
        # Anyone can register a redirect URI, so with no owner present this would be an open redirect.
        if error.redirect_uri and owner:
            return server.handle_error_response(request, error)
        reason = f"{error.description or ''} ({error.error})"
        return notice(services, "This app's request is not valid", reason, 400)
    if owner is None:
        return redirect_to_sign_in(services, here)
    limit(owner)
    refuse_if_erased(owner.space)
    site = site_of(str(grant.redirect_uri))
    name = distinct_name(owner.space, grant.request.client.name, site)
    offered = choices(asked_scopes(request.args.get("scope")), app_has_fields=bool(app_of(services).fields))
    earlier = earlier_connections(owner.space, name, site)
    ticked = [choice.scope for choice in offered if choice.asked and not choice.sensitive]
    bound_to, problem = earlier[0].space if earlier else DEFAULT_SPACE, None
    if request.method == "POST":
        _require_own_form(services)
        ticked = [choice.scope for choice in offered if choice.scope in request.form.getlist("allow")]
        bound_to = request.form.get("space", bound_to).strip() or DEFAULT_SPACE
        if request.form.get("decision") != "allow":
            return server.create_authorization_response(grant=grant)
        if not ticked:
            problem = "Tick at least one permission, or cancel."
        elif not is_space(bound_to):
            problem = f"The name of a space {SPACE_RULE.replace('`', '')}."
        else:
            approval = Approval(owner.space, name, site, ticked, bound_to)
            return server.create_authorization_response(grant=grant, grant_user=approval)
    return page(
        services,
        "consent.html",
        # Browsers apply `form-action` to each redirect that follows, and a client may make several.
        policy={"form-action": None},
        client=name,
        site=site,
        replaces=bool(earlier),
        user=owner.space.uid,
        choices=offered,
        here=here,
        form_token=form_token(request),
        ticked=ticked,
        bound_to=bound_to,
        spaces=[space.name for space in owner.space.all_spaces()[:_SPACES_OFFERED]],
        problem=problem,
    )


def _require_own_form(services: Services) -> None:
    foreign = "Origin" in request.headers and not is_own_origin(services, request)
    given = request.form.get("form_token", "")
    if foreign or not hmac.compare_digest(given.encode(), form_token(request).encode()):
        raise Forbidden("This form is not from your current sign-in. Start again from the app.")
