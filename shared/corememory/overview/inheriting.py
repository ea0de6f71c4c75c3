"""The default space's profile beneath another space's own, so that a name or a language is told once."""

from dataclasses import dataclass
from typing import Any

from corememory.edits.owner_edits import Explicit
from corememory.overview.render import View
from corememory.profile.explicit import OWNER
from corememory.profile.inference import PLACE
from corememory.profile.layers import Layered
from corememory.profile.namespaces import APP, CORE, OVERVIEW, Namespace
from corememory.profile.pointers import flatten, nest
from corememory.profile.provenance import HostReport, Provenance


@dataclass(frozen=True)
class _Held:
    value: Any
    origin: Provenance

    @property
    def rank(self) -> int:
        """The owner's word, then a client's, then an inference."""
        return 1 if self.origin.inferred else 3 if self.origin.actor == OWNER else 2


_Fields = dict[tuple[Namespace, str], _Held]


def inherit(core: dict[str, Any], own: View, default: View) -> tuple[dict[str, Any], list[Explicit]]:
    """The core memory with both profiles, and the explicit values that it took from the default one.

    Of two values the higher layer's stands, and within a layer the space's own.
    """
    ours, theirs = _fields(own), _fields(default)
    taken = {key: held for key, held in theirs.items() if _rank(theirs, key) > _rank(ours, key)}
    kept = {key: held for key, held in ours.items() if _rank(theirs, key) <= _rank(ours, key)}
    built_in = {path: held for (namespace, path), held in (kept | taken).items() if namespace != APP}
    profile = Layered(
        {path: held.value for path, held in built_in.items()},
        {path: held.origin for path, held in built_in.items()},
        [],
        [],
    )
    merged = {
        "core": profile.core().wire(),
        "profile": profile.wider().wire(),
        "app": nest(
            {path: held.value for (namespace, path), held in (kept | taken).items() if namespace == APP}
        ),
        "gaps": profile.gaps(),
    }
    explicit = [
        Explicit(
            namespace=namespace.name, path=path, value=held.value, actor=held.origin.actor, at=held.origin.at
        )
        for (namespace, path), held in taken.items()
        if not held.origin.inferred
    ]
    return core | merged, explicit


def _rank(fields: _Fields, key: tuple[Namespace, str]) -> int:
    """A city and its country go together, or half of one home could be completed from another."""
    keys = [(CORE, path) for path in PLACE] if key[1] in PLACE else [key]
    return max((fields[each].rank for each in keys if each in fields), default=0)


def _fields(view: View) -> _Fields:
    host = HostReport.model_validate(view.host)
    parts = (
        (CORE, view.core["core"], host.provenance),
        (OVERVIEW, view.core["profile"], host.overview_provenance),
        (APP, view.app_values, host.app_provenance),
    )
    return {
        (namespace, path): _Held(values.get(path), origin)
        for namespace, document, origins in parts
        for values in [dict(flatten(document))]
        for path, origin in origins.items()
        if path in values or origin.held_empty
    }
