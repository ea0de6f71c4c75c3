"""The templates that one user has, cached in the process for as long as their revision stands."""

from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from corememory.base.caching import cached_property
from corememory.base.errors import InvalidInput
from corememory.base.forks import Lock
from corememory.base.shapes import Row
from corememory.ports.store import Query, scan
from corememory.storage.app_copy import app_of
from corememory.storage.user_store import UserStore
from corememory.templates.keywords import KeywordIndex
from corememory.templates.library import builtin_definitions, compose
from corememory.templates.state import State, read_state
from corememory.templates.template import Template

CACHED_TEMPLATES = 2000
"""Users' templates that a process keeps, over all users."""


class Saved(Row):
    """`templates/{id}`."""

    template: Template
    earlier: list[Template] = []
    embedder: str = ""
    embedding: str = ""
    """The mean vector of the template's descriptions, packed."""


@dataclass
class Catalogue:
    own: Mapping[str, Saved] = field(default_factory=dict)
    """Without their earlier versions."""
    of_app: Mapping[str, Template] = field(default_factory=dict)
    derived: dict[str, Any] = field(default_factory=dict)
    """What was computed from the templates for an embedder, by its name."""

    @property
    def definitions(self) -> dict[str, Template]:
        """A user's template stays theirs if a later release, or the app, has one of the same id."""
        own = {id: saved.template for id, saved in self.own.items()}
        return {**builtin_definitions(), **self.of_app, **own}

    @cached_property
    def templates(self) -> Mapping[str, Template]:
        """Every template, with the fields that it inherits."""
        return compose(self.definitions)

    @cached_property
    def keywords(self) -> list[KeywordIndex]:
        added = [template for template in self.definitions.values() if not template.builtin]
        return [_builtin_keywords(), KeywordIndex(added)]

    def require(self, id: str, path: str = "template_id") -> Template:
        if id not in self.templates:
            raise InvalidInput.at(path, f"there is no template `{id}`; see list_templates")
        return self.templates[id]


_cached: OrderedDict[tuple[str, str, str], Catalogue] = OrderedDict()
_lock = Lock()


def read_catalogue(space: UserStore, state: State | None = None) -> Catalogue:
    """With the state at hand, this reads nothing unless a template has changed."""
    revision, app = (state or read_state(space)).revision, app_of(space.services)
    # Users with no template of their own share one catalogue.
    holder = space.path() if revision else ""
    key = (holder, revision, app.templates_digest)
    with _lock:
        if key in _cached:
            _cached.move_to_end(key)
            return _cached[key]
    # One query is one snapshot. If it is newer than the revision, nobody will ask for that revision again.
    query = Query(space.path("templates"), fields=["format", "template", "embedder", "embedding"])
    catalogue = Catalogue(
        {doc.id: Saved.model_validate(doc.data) for doc in (scan(space.store, query) if revision else ())},
        {data["id"]: Template.model_validate(data) for data in app.templates},
    )
    with _lock:
        for stale in [other for other in _cached if other[0] == holder]:
            del _cached[stale]
        _cached[key] = catalogue
        while sum(len(kept.own) + len(kept.of_app) + 1 for kept in _cached.values()) > CACHED_TEMPLATES:
            _cached.popitem(last=False)
    return catalogue


@cache
def _builtin_keywords() -> KeywordIndex:
    return KeywordIndex(list(builtin_definitions().values()))
