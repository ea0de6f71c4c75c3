"""Chooses the adapters. No other module imports them."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from corememory.adapters.sqlite_queue import SqliteQueue
from corememory.app.definition import NO_APP, AppDefinition
from corememory.app.naming import APP_FILE, account_in
from corememory.base.emulation import firestore_emulator
from corememory.base.errors import InvalidInput
from corememory.base.settings import Settings, load_settings
from corememory.ports.embedder import Embedder, Reranker
from corememory.ports.model import Model
from corememory.ports.queue import Queue, Task
from corememory.ports.store import Index, Store
from corememory.storage.user_store import Services

SWEEP_SECONDS = 60
_STORE_FILE = "corememory.db"
_LOCAL_DIMENSIONS = 384
_INDEX_MODULES = (
    "storage.markers",
    "access.indexes",
    "memories.replaced",
    "index.rows",
    "facts.indexes",
    "profile.indexes",
    "search.indexes",
    "overview.indexes",
    "upkeep.fold.state",
    "transfer.indexes",
    "mirroring.records",
    "forgetting.indexes",
)


def all_indexes() -> list[Index]:
    """Every query shape that the library uses."""
    modules = (import_module(f"corememory.{name}") for name in _INDEX_MODULES)
    return list(dict.fromkeys(index for module in modules for index in module.INDEXES))


def vector_dimensions(settings: Settings) -> int:
    from corememory.adapters.vertex_embedder import DIMENSIONS

    return _LOCAL_DIMENSIONS if settings.embedder.startswith("local") else DIMENSIONS


def local_services(folder: Path, **overrides: Any) -> Services:
    """SQLite files in a folder."""
    from corememory.adapters.sqlite_store import SqliteStore

    settings = load_settings(**overrides)
    app = _app(settings)
    store = SqliteStore(folder / _STORE_FILE, all_indexes())
    return _services(store, SqliteQueue(folder / "queue.db"), settings, app, None)


def back_up(folder: Path, target: Path) -> None:
    """The queue is left out, since the sweep finds whatever work was waiting."""
    from corememory.adapters.sqlite_files import copy_database

    copy_database(folder / _STORE_FILE, target / _STORE_FILE)


def firestore_services(project: str, **overrides: Any) -> Services:
    """Firestore, from outside the functions. Tasks go to Cloud Tasks if it is set up, and else run here."""
    settings = load_settings(deployed=not firestore_emulator(), **overrides)
    in_cloud = (
        os.environ.get("CLOUD_TASKS_EMULATOR_HOST") if firestore_emulator() else settings.service_account
    )
    return _firebase(project, settings, _app(settings), cloud_tasks=bool(in_cloud))


def deployed_services(source: Path) -> Services:
    """Inside the functions, deployed or emulated. `source` is the folder of `main.py`."""
    project = os.environ.get("GCLOUD_PROJECT") or os.environ.get("GOOGLE_CLOUD_PROJECT")
    if not project:
        raise InvalidInput.at("GCLOUD_PROJECT", "must name the Firebase project")
    settings = load_settings(deployed=not firestore_emulator())
    return _firebase(project, settings, deployed_app(settings, source), cloud_tasks=True)


def deployed_app(settings: Settings, source: Path) -> AppDefinition:
    """The functions' source is the whole truth, so with no file there, nothing is defined."""
    path = source / (settings.app or APP_FILE)
    return _read_app(path, settings) if settings.app or path.exists() else NO_APP


def start_workers(services: Services, handle: Callable[[Task], None], sweep: Callable[[], object]) -> None:
    """Run the queue's tasks in this process, unless Cloud Tasks delivers them. An embedded one sweeps too."""
    if isinstance(services.queue, SqliteQueue):
        services.queue.start(handle, None if services.project else (sweep, SWEEP_SECONDS))


def close(services: Services) -> None:
    """A task that runs on fails at its next use of the store, and stays in the queue for the next start."""
    queue = services.queue if isinstance(services.queue, SqliteQueue) else None
    if queue:
        queue.stop(wait=2)
    services.store.close()
    if queue:
        queue.close()


def _app(settings: Settings) -> AppDefinition | None:
    return _read_app(Path(settings.app).expanduser(), settings) if settings.app else None


def _read_app(path: Path, settings: Settings) -> AppDefinition:
    from corememory.app_file import read_app_file

    return read_app_file(path, settings.root)


def _firebase(project: str, settings: Settings, app: AppDefinition | None, cloud_tasks: bool) -> Services:
    try:
        from corememory.adapters.firestore_store import FirestoreStore
    except ImportError:
        raise InvalidInput.at("project", "needs Google's libraries: install the extra `firebase`") from None
    queue: Queue
    if cloud_tasks:
        from corememory.adapters.cloud_tasks import CloudTasksQueue

        queue = CloudTasksQueue(project, settings.region, account_in(project, settings.service_account))
    else:
        queue = SqliteQueue(None)
    store = FirestoreStore(project, settings.database, all_indexes())
    services = _services(store, queue, settings, app, project)
    services.triggers = cloud_tasks
    return services


def _services(
    store: Store, queue: Queue, settings: Settings, app: AppDefinition | None, project: str | None
) -> Services:
    vertex_project = settings.vertex_project or project or os.environ.get("GOOGLE_CLOUD_PROJECT", "")
    return Services(
        store,
        queue,
        settings,
        model=_model(settings, vertex_project),
        embedder=_embedder(settings, vertex_project),
        reranker=_reranker(settings),
        project=project,
        app=app,
    )


def _model(settings: Settings, project: str) -> Model | None:
    kind, _, name = settings.model.partition(":")
    if kind == "openai":
        from corememory.adapters.openai_model import OpenAIModel

        return OpenAIModel(name, settings.model_url, settings.model_key, settings.model_timeout)
    if kind == "vertex":
        from corememory.adapters.vertex_model import VertexModel

        return VertexModel(
            name, project, settings.vertex_location, settings.model_timeout, settings.model_url
        )
    return None


def _embedder(settings: Settings, project: str) -> Embedder | None:
    kind, _, name = settings.embedder.partition(":")
    if kind == "local":
        from corememory.adapters.local_embedder import LocalEmbedder

        return LocalEmbedder(name or None)
    if kind == "vertex":
        from corememory.adapters.vertex_embedder import VertexEmbedder

        url = "" if settings.model.startswith("openai:") else settings.model_url
        return VertexEmbedder(name, project, settings.vertex_location, url)
    return None


def _reranker(settings: Settings) -> Reranker | None:
    kind, _, folder = settings.reranker.partition(":")
    if kind == "local":
        from corememory.adapters.local_reranker import LocalReranker

        return LocalReranker(folder or None)
    return None
