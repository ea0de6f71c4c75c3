"""`corememory mcp`."""

import logging
from contextlib import suppress
from typing import Annotated

import typer

from corememory.base.errors import Forbidden
from corememory.base.logs import log_to_stderr
from corememory.cli.common import Data, Project, Scopes, Space, User, opened, warn_of_shared_name

Client = Annotated[str, typer.Option(metavar="NAME", help="The name to record for this client.")]


def command(
    user: User,
    client: Client = "MCP",
    scope: Scopes = None,
    space: Space = None,
    compact: Annotated[bool, typer.Option("--compact", help="Offer the six main tools only.")] = False,
    data: Data = None,
    project: Project = None,
) -> None:
    """Serve MCP on standard input and output, as a client of this user."""
    from corememory.access.caller import Call, caller_for
    from corememory.access.client_names import LOCAL, take_name
    from corememory.access.erased import commit_unless_erased
    from corememory.api.mcp.stdio import serve_stdio

    caller = caller_for(client, scope or None, space)
    log_to_stderr(logging.WARNING)
    with opened(data, project, background=True) as memory:
        account = memory.services.space(user)
        warn_of_shared_name(account, client)
        with suppress(Forbidden):  # The account is erased, as each tool will say.
            commit_unless_erased(account, *take_name(account, client, LOCAL))
        serve_stdio(Call(account, caller).in_space(None), compact=compact)
