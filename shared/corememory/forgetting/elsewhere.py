"""An entity's name outside the memories: in the profile, links, labels, analyses, templates and imports."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import orjson

from corememory.access.caller import Call
from corememory.base.errors import NotFound
from corememory.base.text import excerpt
from corememory.edits.owner_edits import Explicit, OwnerEdits, change_owner_edits
from corememory.forgetting.memories import written_in
from corememory.forgetting.redacting import Redactor
from corememory.forgetting.shapes import Edit, Place
from corememory.forgetting.shown import Shown
from corememory.forgetting.traces import Traces
from corememory.memories import replaced
from corememory.ports.store import Doc, Query, StaleWrite, Write, delete, patch, put, scan
from corememory.profile.namespaces import namespace_named
from corememory.profile.pointers import nest
from corememory.search.labels import StoredLabel
from corememory.storage.markers import mark
from corememory.templates.archive import export_templates
from corememory.transfer.uploads.receiving import Upload, current_upload, waiting_texts, withdraw_upload

_PAGE = 100
_OF_THE_OWNER = ("core:/name", "core:/preferred_name", "core:/location")
"""A friend may share the owner's name, or that of their town."""


class Elsewhere:
    """Finds it all when it is made. `clear` then does just what was found."""

    def __init__(self, call: Call, owner_edits: OwnerEdits, traces: Traces, shown: Shown) -> None:
        self._space, self._traces, self._shown = call.space, traces, shown
        self._redactor = Redactor(traces, str([(each.path, each.value) for each in owner_edits.explicit]))
        self._writes: list[Write] = []
        self._values: list[tuple[Explicit, Explicit | None]] = []
        self.link_ids: list[str] = []
        self.labels: list[str] = []
        self.edits: list[Edit] = []
        self.kept: list[Place] = []
        self.upload: Upload | None = None
        for value in owner_edits.explicit:
            self._find_in_value(value)
        self.profile_fields = [edit.place for edit in self.edits]
        self._find_in_documents()
        self._find_in_templates()
        self._find_in_upload()

    def clear(self) -> None:
        space = self._space
        if self.upload:
            with suppress(NotFound):
                withdraw_upload(space, self.upload.id)
        for write in self._writes:
            link = [write.path.rpartition("/")[2]] if write.path.startswith(space.path("links")) else []
            with suppress(StaleWrite):  # Someone has just written it anew.
                space.commit(write, *mark(space, "link", link))
        change_owner_edits(space, self._edit)

    def _edit(self, owner_edits: OwnerEdits) -> None:
        for old, new in self._values:
            if old in owner_edits.explicit:
                at = owner_edits.explicit.index(old)
                owner_edits.explicit[at : at + 1] = [new] if new else []
        if (latest := owner_edits.analysis) and (
            doc := self._space.store.get(self._space.path("analyses", latest.id))
        ):
            latest.summary = doc.data["summary"]

    def _goes(self, place: str, written: Any, *, sure: bool = True) -> bool:
        """Whether this surely names the entity, and was previewed. If it may and stays, it is listed."""
        if sure and self._traces.within(written) and self._shown.takes(place, written):
            return True
        if self._traces.maybe_within(written):
            self.kept.append(Place(place=place, excerpt=excerpt("; ".join(_strings(written)))))
        return False

    def _find_in_value(self, value: Explicit) -> None:
        """A time zone is named after a city and says nothing about it. Only an extension's keys are free."""
        namespace, place = namespace_named(value.namespace), f"{value.namespace}:{value.path}"
        steps = value.path.split("/")
        keys = dict.fromkeys(steps) if namespace.is_extension and not namespace.schema else {}
        owners_own = self._traces.person and place.startswith(_OF_THE_OWNER)
        if value.path == "/timezone" or not self._goes(place, [value.value, keys], sure=not owners_own):
            return
        left = self._redactor.value(value.value, partial(namespace.holds, value.path))
        path = "/".join(map(self._redactor.key, steps)) if keys else value.path
        new = None if left is None else value.model_copy(update={"path": path, "value": left})
        self._values.append((value, new))
        before, after = (
            (value.value, left)
            if path == value.path
            else (nest({value.path: value.value}), nest({path: left}))
        )
        self.edits.append(Edit(place=place, before=before, after=after or left))

    def _find_in_documents(self) -> None:
        for doc in self._all("links", "observation", "relationship_type"):
            if self._goes(f"link:{doc.id}", [doc.data.get("observation"), doc.data.get("relationship_type")]):
                self._writes.append(delete(doc.path, doc.version))
                self.link_ids.append(doc.id)
        for doc in self._all("labels", *StoredLabel.model_fields):
            name = doc.data["name"]
            if not self._goes(f"label:{name}", [name, doc.data["description"]]):
                continue
            if self._traces.within(name):
                self._writes.append(delete(doc.path, doc.version))
                self.labels.append(name)
            else:
                left = self._take_out(f"label:{name}", doc.data["description"])
                self._writes.append(
                    put(doc.path, doc.data | {"description": left, "embedder": ""}, doc.version)
                )
        for doc in self._all("analyses", "summary"):
            if self._goes(f"analysis:{doc.id}", doc.data["summary"]):
                left = self._take_out(f"analysis:{doc.id}", doc.data["summary"])
                self._writes.append(patch(doc.path, {"summary": left}, doc.version))
        for doc in self._all("imports", "name"):
            if self._goes(place := f"import:{doc.id}", doc.data.get("name")):
                self._writes.append(patch(doc.path, {"name": None}, doc.version))
                self.edits.append(Edit(place=place, before=doc.data["name"], after=None))
        for doc in self._all(replaced.COLLECTION, "memory_id", "document"):
            id, earlier = doc.data["memory_id"], orjson.loads(doc.data["document"])
            if self._goes(place := f"earlier_text:{id}", written_in("", earlier)):
                self._writes.append(delete(doc.path, doc.version))
                self.edits.append(Edit(place=place, before=excerpt(earlier["content"]), after=None))

    def _take_out(self, place: str, text: str) -> str:
        left = self._redactor.text(text)
        self.edits.append(Edit(place=place, before=text, after=left))
        return left

    def _find_in_templates(self) -> None:
        """A template's fields hold notes' values by name, so only its owner can say how to change it."""
        for row in export_templates(self._space)["templates"]:
            if texts := [text for text in _strings(row) if self._traces.maybe_within(text)]:
                self.kept.append(Place(place=f"template:{row['template']['id']}", excerpt=excerpt(texts[0])))

    def _find_in_upload(self) -> None:
        """Its owner still has the file. One that seems not to name it may, in a form that was not read."""
        if upload := current_upload(self._space):
            named = any(map(self._traces.within, waiting_texts(self._space)))
            if named and self._shown.takes(f"upload:{upload.name}", upload.id):
                self.upload = upload
            else:
                self.kept.append(
                    Place(place=f"upload:{upload.name}", excerpt="A file that waits to be imported.")
                )

    def _all(self, collection: str, *fields: str) -> Iterator[Doc]:
        return scan(self._space.store, Query(self._space.path(collection), fields=fields), _PAGE)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
