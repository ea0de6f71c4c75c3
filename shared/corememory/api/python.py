"""The Python entry point."""

import atexit
from collections.abc import Iterable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Self

from corememory import wiring
from corememory.access.caller import Call, caller_for
from corememory.api.python_user import User
from corememory.api.tasks import run_sweep, run_task
from corememory.storage.app_copy import publish_app
from corememory.storage.user_store import Services
from corememory.upkeep import events
from corememory.upkeep.fold.run import mark_if_outdated


class CoreMemory:
    """One deployment's memories. Close it, or use it in a `with` block.

    It is safe to share among threads, and on SQLite, to use after a fork.
    With `background`, threads in this process do the work that follows a write. Without, reads still see
    earlier writes, and `settle` does the rest.
    """

    def __init__(self, services: Services, *, background: bool = True) -> None:
        self.services = services
        self._swept = services.triggers or (background and services.project is None)
        publish_app(services)
        if background:
            # A thread that is inside the embedder when the interpreter ends can crash it.
            atexit.register(self.close)
            wiring.start_workers(services, partial(run_task, services), partial(run_sweep, services))

    @classmethod
    def local(cls, dir: str | PathLike[str], *, background: bool = True, **settings: Any) -> Self:
        """Keep the data in a folder. Keywords override the environment: `embedder="none"`."""
        return cls(wiring.local_services(Path(dir).expanduser(), **settings), background=background)

    @classmethod
    def firestore(cls, project: str, *, background: bool = True, **settings: Any) -> Self:
        """Use a Firebase project, or the emulator that `FIRESTORE_EMULATOR_HOST` names."""
        return cls(wiring.firestore_services(project, **settings), background=background)

    def user(
        self,
        uid: str,
        client: str | None = None,
        scopes: Iterable[str] | None = None,
        space: str | None = None,
    ) -> User:
        """Act as the owner, or as a client of theirs, who has the default grant unless scopes are given.

        A client is bound to `space`. The owner works in it unless a call names another.
        """
        caller = caller_for(client, scopes, None if client is None else space)
        call = Call(self.services.space(uid), caller).in_space(space)
        if not self._swept:
            mark_if_outdated(call.space)
        return User(call)

    def settle(self, uid: str) -> None:
        """Finish a user's pending folds, vectors and jobs now, in every space."""
        for space in self.services.space(uid).all_spaces():
            events.settle(space)
        self.services.store.finish_scrub()

    def close(self) -> None:
        atexit.unregister(self.close)
        wiring.close(self.services)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
