"""`corememory keys`."""

from typing import Annotated

import typer

from corememory.cli.common import Data, Project, opened
from corememory.cli.terminal import print_json

Revoke = Annotated[str | None, typer.Option(metavar="ID", help="Revoke this key: its id, or the key itself.")]


def command(
    revoke: Revoke = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    data: Data = None,
    project: Project = None,
) -> None:
    """List the backend keys, or revoke one. `corememory token --backend` makes them."""
    from corememory.access.backend_keys import read_keys, revoke_key

    with opened(data, project) as memory:
        services = memory.services
        keys = read_keys(services) if revoke is None else [revoke_key(services, revoke)]
        now = services.clock()
    if as_json:
        rows = [key.model_dump(mode="json", exclude={"format"}) | {"state": key.state(now)} for key in keys]
        print_json({"keys": rows}, indent=2)
        return
    heading = f"{'Id':<14}{'State':<9}{'Made':<12}{'Expires':<12}Client"
    print(heading if keys else "There are no backend keys. `corememory token --backend` makes one.")
    for key in keys:
        expires = f"{key.expires:%Y-%m-%d}" if key.expires else "never"
        print(f"{key.id:<14}{key.state(now):<9}{key.created_at:%Y-%m-%d}  {expires:<12}{key.client}")
