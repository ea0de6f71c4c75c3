"""`corememory users`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from corememory.cli.common import Data, Project, opened
from corememory.cli.terminal import print_json, printable

if TYPE_CHECKING:
    from corememory.storage.user_store import UserStore


def command(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with each space's counts.")] = False,
    data: Data = None,
    project: Project = None,
) -> None:
    """List the users, with how many memories, links and spaces each has."""
    from corememory.cli.doctor_checks import PROBE_USER

    with opened(data, project) as memory:
        services = memory.services
        users = [_counted(services.space(uid)) for uid in services.users() if uid != PROBE_USER]
    if as_json:
        print_json({"users": users}, indent=2)
        return
    print(f"{'Memories':>9} {'Links':>7} {'Spaces':>7}  User" if users else "There are no users yet.")
    for user in users:
        name = printable(user["uid"]) + (" (erased)" if user["erased"] else "")
        print(f"{user['memories']:>9} {user['links']:>7} {len(user['spaces']):>7}  {name}")


def _counted(account: "UserStore") -> dict[str, Any]:
    from corememory.access.tombstone import is_erased
    from corememory.storage.census import count_space

    spaces = list(map(count_space, account.all_spaces()))
    return {
        "uid": account.uid,
        "memories": sum(space.memories for space in spaces),
        "links": sum(space.links for space in spaces),
        "erased": is_erased(account),
        "spaces": [space.wire() for space in spaces],
    }
