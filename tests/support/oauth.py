"""An owner's browser and an OAuth client, for an app in this process or behind a URL."""

import base64
import hashlib
import html
import re
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import httpx
from werkzeug import Response
from werkzeug.serving import make_server

from corememory.access.sign_in import sign_in_link
from tests.support.local_servers import running

BASE = "http://127.0.0.1:8787"
CALLBACK = "https://claude.example/callback"
VERIFIER = "v" * 50


def browser_for(world, uid=None, base=BASE):
    """A client with a cookie jar, signed in if a user is named."""
    browser = httpx.Client(transport=httpx.WSGITransport(world.http.application), base_url=base)
    if uid:
        assert browser.get(sign_in_link(world.space(uid), base)).status_code == 303
    return browser


@contextmanager
def serving(app):
    """Yields the URL of a real server for a WSGI app."""

    def buffered(environ, start_response):
        # Werkzeug's server does not close a response, nor so its file, once the browser has hung up.
        return Response.from_app(app, environ, buffered=True)(environ, start_response)

    with running(make_server("127.0.0.1", 0, buffered, threaded=True)) as server:
        yield server.url


def query_of(url):
    return dict(parse_qsl(urlsplit(str(url)).query))


def ticked(page):
    return re.findall(r'name="allow" value="([^"]+)" checked', page.text)


def consent(browser, url, allow=None, decision="allow", headers=None, **fields):
    """Open the consent page and send its form, with the boxes as they come unless `allow` is given."""
    page = browser.get(url)
    assert page.status_code == 200, page.text
    action = page.url.join(html.unescape(re.search(r'action="([^"]+)"', page.text)[1]))
    form = {
        "form_token": re.search(r'name="form_token" value="(\w+)"', page.text)[1],
        "allow": ticked(page) if allow is None else allow,
        "decision": decision,
    }
    return browser.post(action, data=form | fields, headers=headers)


def rpc(http, token, method, params=None, path="/mcp", **headers):
    """One MCP request in the 2025-11-25 revision."""
    headers = {
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": "2025-11-25",
    } | headers
    if token:
        headers["Authorization"] = f"Bearer {token}"
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
    return http.post(path, json=message, headers=headers)


def call_tool(http, token, name, **arguments):
    return rpc(http, token, "tools/call", {"name": name, "arguments": arguments}).json()["result"]


class App:
    """A registered OAuth client. A keyword replaces a parameter of the step, and None leaves it out."""

    def __init__(self, world, **metadata):
        self.http = browser_for(world)
        metadata = {"client_name": "Claude", "redirect_uris": [CALLBACK]} | metadata
        reply = self.http.post("/oauth/register", json=metadata)
        assert reply.status_code == 201, reply.text
        self.info = reply.json()
        self.callback = metadata["redirect_uris"][0]

    def _params(self, params):
        params = {"client_id": self.info["client_id"], "resource": f"{BASE}/mcp"} | params
        return {name: value for name, value in params.items() if value is not None}

    def url(self, **changes):
        challenge = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")
        params = {"response_type": "code", "redirect_uri": self.callback, "state": "a b&c"}
        params |= {"code_challenge": challenge, "code_challenge_method": "S256"}
        return str(httpx.URL(f"{BASE}/oauth/authorize", params=self._params(params | changes)))

    def code(self, browser, allow=None, **changes):
        return query_of(consent(browser, self.url(**changes), allow).headers["Location"])["code"]

    def exchange(self, code, **changes):
        params = {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
        params |= {"redirect_uri": self.callback}
        return self.http.post("/oauth/token", data=self._params(params | changes))

    def refresh(self, token, **changes):
        params = {"grant_type": "refresh_token", "refresh_token": token}
        return self.http.post("/oauth/token", data=self._params(params | changes))

    def revoke(self, token):
        return self.http.post("/oauth/revoke", data=self._params({"token": token}))

    def connect(self, browser, allow=None, **changes):
        return self.exchange(self.code(browser, allow, **changes)).json()

    def works(self, tokens):
        return rpc(self.http, tokens["access_token"], "ping").status_code == 200
