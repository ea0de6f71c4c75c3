"""`corememory serve`."""

import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corememory.app.naming import APP_FILE
from corememory.base.errors import Unavailable
from corememory.base.logs import log_to_stderr
from corememory.cli.common import Data, Project, opened

if TYPE_CHECKING:
    from corememory.api.python import CoreMemory

DEFAULT_PORT = 8765
_SIGN_IN = "(sign in with `corememory login`)"
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]


def command(
    port: Port = DEFAULT_PORT,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    user: Annotated[
        str | None, typer.Option(metavar="UID", help="Print a link that signs this user in.")
    ] = None,
    data: Data = None,
    project: Project = None,
) -> None:
    """Serve the HTTP API, MCP and the console, and do the background work."""
    log_to_stderr()
    # With --project, the deployed functions say what the app's definition is.
    is_beside = not (project or os.environ.get("COREMEMORY_APP")) and Path(APP_FILE).exists()
    with opened(data, project, user, background=True, **{"app": APP_FILE} if is_beside else {}) as memory:
        serve(memory, host, port, user)


def serve(memory: "CoreMemory", host: str, port: int, uid: str | None) -> None:
    """Run until interrupted or terminated."""
    from corememory.access.sign_in import sign_in_link
    from corememory.api.http import create_app
    from corememory.cli.web_server import web_server

    services = memory.services
    try:
        server = web_server(create_app(services), host, port)
    except (OSError, ValueError) as error:
        raise Unavailable(f"Cannot listen on {host}:{port} ({error}). Choose another with --port.") from None
    port = getattr(server, "effective_port", port)
    name = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
    url = services.settings.public_url.rstrip("/") or f"http://{name}:{port}"
    console = sign_in_link(services.space(uid), url) if uid else f"{url}/  {_SIGN_IN}"
    print(
        f"Core Memory is serving on {url}\n  Console  {console}\n"
        f"  MCP      {url}/mcp/compact\n  OpenAPI  {url}/openapi.json",
        flush=True,
    )
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    server.run()
