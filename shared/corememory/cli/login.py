"""`corememory login`."""

from typing import Annotated

import typer

from corememory.cli.common import Data, Project, User, opened
from corememory.cli.serve import DEFAULT_PORT

LOCAL_URL = f"http://127.0.0.1:{DEFAULT_PORT}"
Url = Annotated[
    str | None,
    typer.Option(
        "--url", metavar="URL", help="The server's.", show_default=f"its public URL, or {LOCAL_URL}"
    ),
]


def command(user: User, url: Url = None, data: Data = None, project: Project = None) -> None:
    """Print a link that signs a browser in as this user, once, within an hour."""
    from corememory.access.sign_in import sign_in_link

    if url is not None and not url.startswith(("http://", "https://")):
        raise typer.BadParameter("It must start with http:// or https://.", param_hint="--url")
    with opened(data, project, user) as memory:
        services = memory.services
        print(sign_in_link(services.space(user), url or services.settings.public_url or LOCAL_URL))
