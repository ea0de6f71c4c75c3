"""Embeds templates once and keeps their vectors, so that a suggestion embeds only the note."""

from contextlib import suppress
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from corememory.base.errors import Unavailable
from corememory.base.forks import Lock
from corememory.base.logs import log_failure
from corememory.base.shapes import FORMAT
from corememory.base.text import stable_hash
from corememory.ports.embedder import Embedder
from corememory.ports.store import StaleWrite, patch, put
from corememory.storage.user_store import UserStore
from corememory.templates.catalogue import Catalogue, Saved
from corememory.templates.library import PLAIN, builtin_definitions
from corememory.templates.template import Template
from corememory.templates.wording import read_data

if TYPE_CHECKING:
    from corememory.templates.meaning import BuiltinVectors, Meaning, UserVectors

REPAIRS_PER_CALL = 8
"""Templates with no vector of this embedder, after an outage or a restore, are embedded a few at a time."""
_fitted: dict[str, "BuiltinVectors"] = {}
_of_app: dict[str, str] = {}
_drawing = Lock()


def meaning_of(space: UserStore, catalogue: Catalogue, text: str) -> "Meaning | None":
    """None if there is no embedder, or it does not answer."""
    embedder = space.services.embedder
    if embedder is None:
        return None
    try:
        [vector] = embedder.embed([text], "query")
        return _user_vectors(space, catalogue, embedder).locate(vector)
    except Unavailable as error:
        log_failure("template suggestion fell back to keywords", error)
        return None


def embedded(space: UserStore, template: Template, previous: Saved | None) -> dict[str, str]:
    """The `embedder` and `embedding` to save with a template. Empty if they must wait."""
    embedder = space.services.embedder
    if embedder is None:
        return {}
    if previous and (previous.embedder, previous.template.descriptions) == (
        embedder.name,
        template.descriptions,
    ):
        return {"embedder": previous.embedder, "embedding": previous.embedding}
    try:
        return _embed(embedder, template)
    except Unavailable as error:
        log_failure("template saved without a vector", error)
        return {}


def _embed(embedder: Embedder, template: Template) -> dict[str, str]:
    from corememory.templates.meaning import pack_mean

    return {"embedder": embedder.name, "embedding": pack_mean(embedder.embed(template.descriptions, "query"))}


def _user_vectors(space: UserStore, catalogue: Catalogue, embedder: Embedder) -> "UserVectors":
    from corememory.templates.meaning import UserVectors

    user_vectors: UserVectors | None = catalogue.derived.get(embedder.name)
    if user_vectors is None:
        lacking = [saved for saved in catalogue.own.values() if saved.embedder != embedder.name]
        for saved in lacking[:REPAIRS_PER_CALL]:
            _repair(space, embedder, saved)
        own = {id: saved.embedding for id, saved in catalogue.own.items() if saved.embedder == embedder.name}
        of_app = {id: t for id, t in catalogue.of_app.items() if id not in catalogue.own}
        added = {id: _app_vector(space, embedder, template) for id, template in of_app.items()} | own
        unsampled = {id for id in added if not catalogue.definitions[id].sample_notes}
        user_vectors = UserVectors(_builtin_vectors(space, embedder), added, unsampled)
        if len(own) == len(catalogue.own):
            catalogue.derived[embedder.name] = user_vectors
    return user_vectors


def _repair(space: UserStore, embedder: Embedder, saved: Saved) -> None:
    vector = _embed(embedder, saved.template)
    saved.embedding, saved.embedder = vector["embedding"], vector["embedder"]
    doc = space.store.get(space.path("templates", saved.template.id))
    if doc and Saved.model_validate(doc.data).template == saved.template:
        with suppress(StaleWrite):
            space.commit(patch(doc.path, vector, doc.version))


def _app_vector(space: UserStore, embedder: Embedder, template: Template) -> str:
    """Made once for a deployment and an embedder, and read once by a process."""
    shared, key = space.services.shared(), stable_hash(embedder.name, template.descriptions)
    if key not in _of_app:
        doc = shared.store.get(path := shared.path("template_vectors", key))
        row = doc.data if doc else _embed(embedder, template) | {"format": FORMAT}
        if doc is None:
            shared.commit(put(path, row))
        _of_app[key] = str(row["embedding"])
    return _of_app[key]


def _builtin_vectors(space: UserStore, embedder: Embedder) -> "BuiltinVectors":
    """Drawn once for a deployment and an embedder. Later processes read it in one document."""
    from corememory.templates.meaning import BuiltinVectors, fit_builtin_vectors

    with _drawing:
        if embedder.name not in _fitted:
            samples, shared = _samples(), space.services.shared()
            path = shared.path("template_vectors", stable_hash(embedder.name, samples))
            if doc := shared.store.get(path):
                builtin = BuiltinVectors.model_validate(doc.data)
            else:
                vectors = iter(
                    embedder.embed([text for texts in samples.values() for text in texts], "query")
                )
                groups = {id: list(islice(vectors, len(texts))) for id, texts in samples.items()}
                builtin = fit_builtin_vectors(embedder.name, groups)
                shared.commit(put(path, builtin.stored()))
            _fitted[embedder.name] = builtin
        return _fitted[embedder.name]


@cache
def _samples() -> dict[str, list[str]]:
    plain = {PLAIN + kind: notes for kind, notes in read_data("plain_notes.yaml").items()}
    return {id: template.descriptions for id, template in builtin_definitions().items()} | plain
