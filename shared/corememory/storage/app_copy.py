"""The app's definition, for every process of a deployment.

One that was given the file keeps a copy in the store. One that was not, such as a command run beside the
server, uses that copy. Otherwise each would undo what the other had derived.
"""

from corememory.app.definition import NO_APP, AppDefinition
from corememory.base.shapes import FORMAT
from corememory.ports.store import delete, put
from corememory.storage.user_store import Services


def app_of(services: Services, seen: str | None = None) -> AppDefinition:
    """`seen` is the digest that something stored was made under. If it is another, the copy is read again."""
    if services.app is not None:
        return services.app
    if services.stored_app is None or seen not in (None, services.stored_app.digest):
        services.stored_app = _read(services)
    return services.stored_app


def publish_app(services: Services, *, look_again: bool = False) -> None:
    """Bring the copy level with this process's file, if it has one. `look_again` reads the copy anew."""
    app = services.app
    if look_again:
        services.stored_app = None
    if app is None or services.stored_app is app:
        return
    if _read(services).model_dump_json() != (text := app.model_dump_json()):
        write = (
            delete(_path(services))
            if app.is_empty
            else put(_path(services), {"format": FORMAT, "json": text})
        )
        services.store.commit([write])
    services.stored_app = app


def _read(services: Services) -> AppDefinition:
    doc = services.store.get(_path(services))
    return AppDefinition.model_validate_json(doc.data["json"]) if doc else NO_APP


def _path(services: Services) -> str:
    return services.shared().path("system", "app")
