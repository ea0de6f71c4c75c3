"""The address at which clients reach this server, and the hosts and origins that it trusts."""

import ipaddress
import os
import re
from urllib.parse import urlsplit

from werkzeug.wrappers import Request

from corememory.base.emulation import functions_emulated
from corememory.base.errors import Forbidden
from corememory.storage.user_store import Services

FUNCTION = "corememory_api"
MCP_PATH = "/mcp"
COMPACT_MCP_PATH = "/mcp/compact"
MCP_PATHS = (MCP_PATH, COMPACT_MCP_PATH)
_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def base_url(services: Services, request: Request) -> str:
    """The URL of the app's root, with no closing slash. Firebase strips its path before the app sees it."""
    settings = services.settings
    if settings.public_url:
        return settings.public_url.rstrip("/")
    if not _in_function():
        return request.root_url.rstrip("/")
    emulated = functions_emulated()
    scheme = "http" if emulated else "https"
    if hosting := _HOST.match(request.headers.get("X-Forwarded-Host", "")):
        return f"{scheme}://{hosting[0]}"
    if emulated:
        return f"http://{request.host}/{services.project}/{settings.region}/{FUNCTION}"
    return f"https://{request.host}" + (
        f"/{FUNCTION}" if request.host.endswith(".cloudfunctions.net") else ""
    )


def base_path(services: Services, request: Request) -> str:
    """What to put before `/sign-in` in a link: empty, or a prefix such as `/corememory_api`."""
    return urlsplit(base_url(services, request)).path


def opened_by(audience: str) -> list[str]:
    """The URLs at which an OAuth token is good. One for `/mcp` also opens the compact endpoint below it."""
    below = audience.removesuffix(MCP_PATH) + COMPACT_MCP_PATH
    return [audience, below] if audience.endswith(MCP_PATH) else [audience]


def origin_of(url: str) -> str:
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc.removesuffix(_DEFAULT_PORTS.get(parts.scheme, ''))}"


def is_own_origin(services: Services, request: Request) -> bool:
    """Whether the browser says that one of our own pages sent the request."""
    own = (origin_of(base_url(services, request)), origin_of(request.host_url))
    return request.headers.get("Origin") in own


def allowed_origins(services: Services) -> list[str]:
    return [origin.strip().rstrip("/") for origin in services.settings.allowed_origins.split(",")]


def check_origin(services: Services, request: Request) -> None:
    """Refuse a request from a web page that is neither ours nor allowed."""
    origin = request.headers.get("Origin")
    if origin and origin not in allowed_origins(services) and not is_own_origin(services, request):
        raise Forbidden("Pages of this origin may not call the server. See COREMEMORY_ALLOWED_ORIGINS.")


def check_host(services: Services, request: Request) -> None:
    """Refuse a name that someone else may have pointed at this machine (DNS rebinding)."""
    if _in_function():
        return
    try:
        name = urlsplit(f"//{request.host}").hostname or ""
        if name not in ("localhost", urlsplit(services.settings.public_url).hostname):
            ipaddress.ip_address(name)
    except ValueError:
        raise Forbidden("The server does not know this host name. Set COREMEMORY_PUBLIC_URL to it.") from None


def _in_function() -> bool:
    return "FUNCTION_TARGET" in os.environ or functions_emulated()
