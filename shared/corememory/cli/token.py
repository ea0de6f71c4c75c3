"""`corememory token`."""

from datetime import timedelta
from typing import Annotated

import typer

from corememory.cli.common import Client, Data, Project, Scopes, Space, User, opened, warn_of_shared_name

Days = Annotated[
    int | None, typer.Option(min=1, max=36500, help="How long it lasts.", show_default="until revoked")
]


def command(
    user: User,
    client: Client = None,
    scope: Scopes = None,
    space: Space = None,
    days: Days = None,
    data: Data = None,
    project: Project = None,
) -> None:
    """Print a new bearer token: the owner's, or with --client, a client's, which is bound to one space."""
    from corememory.access.caller import caller_for
    from corememory.access.tokens import issue_token

    caller = caller_for(client, scope or None, space)
    with opened(data, project) as memory:
        warn_of_shared_name(memory.services.space(user), client)
        print(issue_token(memory.services.space(user), caller, timedelta(days=days) if days else None))
