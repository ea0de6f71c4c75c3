"""`corememory token`."""

import sys
from datetime import timedelta
from typing import Annotated

import typer

from corememory.cli.common import Client, Data, Project, Scopes, Space, opened, warn_of_shared_name

User = Annotated[str | None, typer.Option("--user", metavar="UID", help="Whose memories.")]
Backend = Annotated[
    bool, typer.Option("--backend", help="Make a key for your backend, which acts for any user.")
]
Days = Annotated[
    int | None, typer.Option(min=1, max=36500, help="How long it lasts.", show_default="until revoked")
]


def command(
    user: User = None,
    client: Client = None,
    scope: Scopes = None,
    space: Space = None,
    backend: Backend = False,
    days: Days = None,
    data: Data = None,
    project: Project = None,
) -> None:
    """Print a new bearer token: the owner's; with --client, a client's, which is bound to one space; or with
    --backend, a key that acts for the user whom a request names in X-Corememory-User.
    """
    from corememory.access.backend_keys import issue_key
    from corememory.access.caller import caller_for
    from corememory.access.tokens import issue_token

    lifetime = timedelta(days=days) if days else None
    if backend:
        _check_for_backend(user, scope, space)
        with opened(data, project) as memory:
            print(issue_key(memory.services, client, lifetime))
        return
    if user is None:
        raise typer.BadParameter("Give --user UID, or --backend for a key that acts for any user.")
    caller = caller_for(client, scope or None, space)
    with opened(data, project, user) as memory:
        warn_of_shared_name(memory.services.space(user), client)
        print(issue_token(memory.services.space(user), caller, lifetime))


def _check_for_backend(user: str | None, scopes: list[str] | None, space: str | None) -> None:
    if scopes:
        raise typer.BadParameter("A backend's scopes are COREMEMORY_BACKEND_SCOPES.", param_hint="--scope")
    if space is not None:
        raise typer.BadParameter("A backend may use any space, named in each call.", param_hint="--space")
    if user is not None:
        print("Warning: a backend key acts for every user. --user does not limit it.", file=sys.stderr)
