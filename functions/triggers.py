"""The Firestore triggers. An event is only a hint, so the document is read again from the store."""

import re
from collections.abc import Callable
from typing import Any, Literal
from urllib.parse import unquote

from cloudevents.http import CloudEvent
from firebase_functions import firestore_fn
from google.events.cloud.firestore import DocumentEventData  # type: ignore[import-untyped]

from functions.declaring import options, setting
from functions.runtime import background, services

Handler = Callable[[CloudEvent], None]
_DATABASE = re.compile(r"^projects/[^/]+/databases/[^/]+/documents/")


def _on_written(collection_path: str) -> Callable[[Any], Handler]:
    """Declare a trigger with retry, which the SDK has no option for.

    Only the declaration is the SDK's. Its wrapper would look up credentials and decode both versions of the
    document at each event, and could fail before our handler starts.
    """
    document = f"{setting('root')}/{{uid}}/{collection_path}/{{id}}"
    sdk = firestore_fn.on_document_written(
        document=document, database=setting("database"), **options(timeout=120)
    )

    def declare(handler: Any) -> Handler:
        handler.__firebase_endpoint__ = vars(sdk(handler))["__firebase_endpoint__"]
        handler.__firebase_endpoint__.eventTrigger["retry"] = True
        declared: Handler = handler
        return declared

    return declare


@_on_written("memories")
def corememory_memory_written(event: CloudEvent) -> None:
    _notice("memory", event)


@_on_written("links")
def corememory_link_written(event: CloudEvent) -> None:
    _notice("link", event)


@_on_written("spaces/{space}/memories")
def corememory_space_memory_written(event: CloudEvent) -> None:
    _notice("memory", event)


@_on_written("spaces/{space}/links")
def corememory_space_link_written(event: CloudEvent) -> None:
    _notice("link", event)


def _notice(kind: Literal["memory", "link"], event: CloudEvent) -> None:
    from corememory.base.errors import Unavailable
    from corememory.upkeep.events import on_write

    with background("trigger", event["id"], retry_on=Unavailable):
        change = DocumentEventData.pb().FromString(event.data if isinstance(event.data, bytes) else b"")
        # An event too large to have a payload leaves only the header, in which the name is escaped.
        name = change.value.name or change.old_value.name
        path = _DATABASE.sub("", name or unquote(event["document"]))
        marked = _server_write(change.value) not in ("", _server_write(change.old_value))
        if space := services().space_of(path):
            on_write(space, kind, path.rpartition("/")[2], marked=marked)


def _server_write(document: Any) -> str:
    """`source.write`, which is new at each of the server's writes and which no app can set."""
    return str(document.fields["source"].map_value.fields["write"].string_value)
