"""The triggers. A Firestore event is only a hint, so the document is read again from the store."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

import yaml
from cloudevents.http import CloudEvent
from firebase_functions import firestore_fn
from google.events.cloud.firestore import DocumentEventData  # type: ignore[import-untyped]

from corememory.app.naming import APP_FILE, document_pattern, trigger_name
from corememory.functions.declaring import options, setting, switched_on
from corememory.functions.runtime import background, services

Handler = Callable[[CloudEvent], None]
USER_DELETED = "google.firebase.auth.user.v2.deleted"
_DATABASE = re.compile(r"^projects/[^/]+/databases/[^/]+/documents/")
_USER = f"{setting('root')}/{{uid}}"


def _on_written(document: str) -> Callable[[Any], Handler]:
    """Declare a trigger with retry, which the SDK has no option for.

    Only the declaration is the SDK's. Its wrapper would look up credentials and decode both versions of the
    document at each event, and could fail before our handler starts.
    """
    sdk = firestore_fn.on_document_written(
        document=document, database=setting("database"), **options(timeout=120)
    )

    def declare(handler: Any) -> Handler:
        handler.__firebase_endpoint__ = vars(sdk(handler))["__firebase_endpoint__"]
        handler.__firebase_endpoint__.eventTrigger["retry"] = True
        declared: Handler = handler
        return declared

    return declare


@_on_written(f"{_USER}/memories/{{id}}")
def corememory_memory_written(event: CloudEvent) -> None:
    _notice("memory", event)


@_on_written(f"{_USER}/links/{{id}}")
def corememory_link_written(event: CloudEvent) -> None:
    _notice("link", event)


@_on_written(f"{_USER}/spaces/{{space}}/memories/{{id}}")
def corememory_space_memory_written(event: CloudEvent) -> None:
    _notice("memory", event)


@_on_written(f"{_USER}/spaces/{{space}}/links/{{id}}")
def corememory_space_link_written(event: CloudEvent) -> None:
    _notice("link", event)


def optional(source: Path) -> Iterator[Handler]:
    """The triggers that the settings and the app's definition ask for."""
    if switched_on("erase_deleted_users"):
        yield _user_deleted()
    # The deploy has checked the file. Checking it again here would slow every cold start.
    path = source / (setting("app") or APP_FILE)
    defined = yaml.safe_load(path.read_bytes()) if path.exists() else None
    for mirror in (defined or {}).get("mirror") or ():
        yield _mirror(mirror["collection"])


def _mirror(collection: str) -> Handler:
    def handle(event: CloudEvent) -> None:
        from corememory.base.errors import Unavailable
        from corememory.mirroring.following import on_source_write

        with background("trigger", event["id"], retry_on=Unavailable):
            path, change = _change(event)
            on_source_write(
                services(), collection, path, lambda name: [_text_at(each, name) for each in _sides(change)]
            )

    handle.__name__ = trigger_name(collection)
    return _on_written(document_pattern(collection))(handle)


def _user_deleted() -> Handler:
    """The SDK has no decorator for this event, so a Firestore trigger's declaration is given its type."""

    def corememory_user_deleted(event: CloudEvent) -> None:
        from corememory.storage.user_store import is_user
        from corememory.transfer.erase import begin_erasure

        with background("trigger", event["id"], retry_on=Exception):
            data = event.data if isinstance(event.data, dict) else {}
            user = data.get("oldValue") or data.get("old_value") or {}
            subject = re.fullmatch("users/(.+)", event.get("subject") or "")
            uid = user.get("uid") or (subject[1] if subject else "")
            if event["type"] == USER_DELETED and is_user(uid):
                begin_erasure(services().space(uid))

    declared: Any = _on_written(_USER)(corememory_user_deleted)
    declared.__firebase_endpoint__.eventTrigger.clear()
    declared.__firebase_endpoint__.eventTrigger.update(eventType=USER_DELETED, eventFilters={}, retry=True)
    return corememory_user_deleted


def _notice(kind: Literal["memory", "link"], event: CloudEvent) -> None:
    from corememory.base.errors import Unavailable
    from corememory.upkeep.events import on_write

    with background("trigger", event["id"], retry_on=Unavailable):
        path, change = _change(event)
        # `source.write` is new at each of the server's writes, and no app can set it.
        before, after = (_text_at(each, "source.write") for each in _sides(change))
        if space := services().space_of(path):
            on_write(space, kind, path.rpartition("/")[2], marked=after not in ("", before))


def _change(event: CloudEvent) -> tuple[str, Any]:
    """The document's path, and the event's payload."""
    change = DocumentEventData.pb().FromString(event.data if isinstance(event.data, bytes) else b"")
    # An event too large to have a payload leaves only the header, in which the name is escaped.
    name = change.value.name or change.old_value.name or unquote(event["document"])
    return _DATABASE.sub("", name), change


def _sides(change: Any) -> tuple[Any, Any]:
    return change.old_value, change.value


def _text_at(document: Any, name: str) -> str:
    """The text or the reference at a dotted name, or nothing."""
    *above, last = name.split(".")
    for step in above:
        document = document.fields[step].map_value
    return str(document.fields[last].string_value or document.fields[last].reference_value)
