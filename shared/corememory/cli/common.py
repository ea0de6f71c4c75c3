"""What the commands share: their options, and opening the data."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_data_path

if TYPE_CHECKING:
    from corememory.api.python import CoreMemory
    from corememory.storage.user_store import UserStore

Data = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="The data folder.", show_default="your user data folder"),
]
Project = Annotated[str | None, typer.Option("--project", metavar="ID", help="Use this project's Firestore.")]
User = Annotated[str, typer.Option("--user", metavar="UID", help="Whose memories.")]
Client = Annotated[str | None, typer.Option("--client", metavar="NAME", help="Act as this client.")]
Space = Annotated[
    str | None, typer.Option("--space", metavar="NAME", help="Use this space.", show_default="default")
]
Scopes = Annotated[
    list[str] | None,
    typer.Option("--scope", metavar="SCOPE", help="Repeat for more.", show_default="the default grant"),
]


def data_folder(data: Path | None) -> Path:
    return (data or user_data_path("corememory", appauthor=False)).expanduser()


@contextmanager
def opened(
    data: Path | None,
    project: str | None,
    user: str | None = None,
    *,
    background: bool = False,
    **settings: str,
) -> Iterator["CoreMemory"]:
    """The store that the options name. With `background`, this process also runs queued work.

    `user` is one who is expected to have memories there.
    """
    from corememory.api.python import CoreMemory

    if data is not None and project is not None:
        raise typer.BadParameter("Give --data or --project, not both.")
    if project is not None:
        memory = CoreMemory.firestore(project, background=background, **settings)
    else:
        memory = CoreMemory.local(data_folder(data), background=background, **settings)
    with memory:
        if user is not None and data is None and project is None:
            _warn_if_empty(memory.services.space(user))
        yield memory


def _warn_if_empty(account: "UserStore") -> None:
    """A forgotten --data would otherwise let a token, an export or an erasure succeed in the wrong folder."""
    from corememory.ports.store import Query

    firsts = (Query(space.path("memories"), limit=1, fields=[]) for space in account.all_spaces())
    if not any(map(account.store.query, firsts)):
        print(
            f"Note: this user has no memories in the default data folder, {data_folder(None)}. "
            "If yours are in another, name it with --data.",
            file=sys.stderr,
        )


def warn_of_shared_name(space: "UserStore", client: str | None) -> None:
    """Say so if a client is given the name of one that connected by consent."""
    from corememory.access.client_names import holder_of

    if client and (site := holder_of(space, client)):
        print(
            f"Warning: an app from {site} has connected under this name. The two will share their audit "
            "entries and pages. Choose another name to keep them apart.",
            file=sys.stderr,
        )
