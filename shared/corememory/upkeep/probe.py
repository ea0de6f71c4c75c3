"""Trying the embedder and the model. `doctor` does so, and has the functions do so as their account."""

import json
from contextlib import suppress

from corememory.base.errors import CoreMemoryError, Unavailable
from corememory.base.shapes import Row
from corememory.ports.embedder import Embedder
from corememory.ports.model import Model, ModelError, Prompt
from corememory.ports.store import put
from corememory.storage.user_store import UserStore

SAY_OK = "Answer in JSON, with `ok` set to true."
OK = {
    "type": "object",
    "properties": {"ok": {"type": "boolean"}},
    "required": ["ok"],
    "additionalProperties": False,
}


class Probe(Row):
    """`system/probe`."""

    id: str
    reached: list[str] = []
    fault: str = ""


def try_embedder(embedder: Embedder) -> int:
    """Returns its dimensions."""
    (vector,) = embedder.embed(["A check of the embedder."], "document")
    return len(vector)


def try_model(model: Model) -> None:
    reply = model.generate(Prompt(SAY_OK, "{}", OK, 512))
    with suppress(ValueError, TypeError, KeyError):
        if isinstance(json.loads(reply.text)["ok"], bool):
            return
    raise Unavailable(f"{model.name} ignores JSON schemas. Use a model and server that follow them.")


def run_probe(space: UserStore, id: str) -> None:
    probe, services = Probe(id=id), space.services
    try:
        if services.embedder:
            try_embedder(services.embedder)
            probe.reached.append(services.embedder.name)
        if services.model:
            try_model(services.model)
            probe.reached.append(services.model.name)
    except (CoreMemoryError, ModelError) as error:
        probe.fault = str(error)
    space.commit(put(space.path("system", "probe"), probe.stored()))


def read_probe(space: UserStore, id: str) -> Probe | None:
    doc = space.store.get(space.path("system", "probe"))
    return Probe.model_validate(doc.data) if doc and doc.data["id"] == id else None
