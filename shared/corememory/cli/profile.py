"""`corememory profile`."""

from typing import Annotated

import typer

from corememory.cli.common import Data, Project, Space, User, opened
from corememory.cli.terminal import print_json


def command(
    user: User,
    as_json: Annotated[bool, typer.Option("--json", help="Print get_profile's JSON.")] = False,
    space: Space = None,
    data: Data = None,
    project: Project = None,
) -> None:
    """Show a user's profile and what their memories hold."""
    from corememory.cli.profile_display import show_profile

    with opened(data, project, user) as memory:
        profile = memory.user(user, space=space).get_profile()
    if as_json:
        print_json(profile.wire(), indent=2)
    else:
        show_profile(profile)
