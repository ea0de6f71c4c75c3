"""The profile as a pure function of its layers: explicit values first, then what was inferred."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import orjson

from corememory.base.shapes import Shape, omitted_if_none
from corememory.edits.owner_edits import Explicit, OwnerEdits
from corememory.facts.timeline import Evidence
from corememory.profile.explicit import entries
from corememory.profile.fields import is_list
from corememory.profile.inference import PLACE, Inferences, identity
from corememory.profile.namespaces import CORE, OVERVIEW, Namespace
from corememory.profile.pointers import nest
from corememory.profile.provenance import Inferred, Provenance, Suggestion
from corememory.profile.schema import PCP_VERSION, CoreProfile, OverviewProfile

RECOMMENDED = ("name", "languages", "timezone", "communication", "ai_instructions")
MAX_ITEMS = 20
MAX_LIST_BYTES = 2400
MAX_SUGGESTIONS = 5
_JOB = {"/work/role": "occupation", "/work/organization": "company"}
_RENAMED = _JOB | {
    "/timezone": "location/timezone",
    "/location/city": "location/city",
    "/location/country": "location/country",
    "/interests": "interests",
}


class Whereabouts(Shape):
    city: str | None = omitted_if_none()
    country: str | None = omitted_if_none()
    timezone: str | None = omitted_if_none()


class WiderProfile(OverviewProfile):
    """The profile in the core memory. A field's `confidence` is that of its least certain part."""

    occupation: str | None = omitted_if_none()
    company: str | None = omitted_if_none()
    location: Whereabouts | None = omitted_if_none()
    interests: list[str] | None = omitted_if_none()
    confidence: dict[str, float] = {}


@dataclass(frozen=True)
class Layered:
    """Both views of the profile. `values` and `provenance` are by pointer into `core` or `overview`."""

    values: dict[str, Any]
    provenance: dict[str, Provenance]
    suggestions: list[Suggestion]
    overruled: list[Inferred]

    def lay(
        self,
        namespace: Namespace,
        path: str,
        entry: Explicit | None,
        inferred: list[Inferred],
        quotes: Mapping[str, str],
        *,
        is_list: bool,
    ) -> None:
        """Give one field its explicit value, or else what was inferred for it."""
        inferred = _fitting(inferred)
        if entry:
            self.values[path], self.provenance[path] = entry.value, _set_by(entry, quotes)
            dissent = _dissent(entry, inferred)
            self.overruled.extend(dissent)
            newer = [item for item in dissent if item.at > (entry.begun_at or entry.at)][:MAX_SUGGESTIONS]
            self.suggestions.extend(
                Suggestion(namespace=namespace.name, path=path, **dict(item)) for item in newer
            )
        elif inferred:
            self.values[path] = [item.value for item in inferred] if is_list else inferred[0].value
            self.provenance[path] = _drawn_from(inferred)

    def provenance_in(self, namespace: Namespace) -> dict[str, Provenance]:
        return {path: self.provenance[path] for path in namespace.fields if path in self.provenance}

    def core(self) -> CoreProfile:
        updated = max((origin.at for origin in self.provenance_in(CORE).values()), default=None)
        stamps = {"pcp_version": PCP_VERSION, "updated": updated}
        return CoreProfile.model_validate({"name": ""} | self._document(CORE) | stamps)

    def wider(self) -> WiderProfile:
        shared = nest({f"/{name}": self.values.get(path) for path, name in _RENAMED.items()})
        confidence: dict[str, float] = {}
        for path in (path for path, value in self.values.items() if value):
            section = path.split("/")[1]
            for name in (section, _JOB.get(path, section)):
                confidence[name] = min(confidence.get(name, 1.0), self.provenance[path].confidence)
        return WiderProfile.model_validate(shared | self._document(OVERVIEW) | {"confidence": confidence})

    def gaps(self) -> list[str]:
        """The recommended fields that are empty."""
        known = {path.split("/")[1] for path, value in self.values.items() if value}
        return [name for name in RECOMMENDED if name not in known]

    def _document(self, namespace: Namespace) -> dict[str, Any]:
        return nest({path: self.values.get(path) for path in namespace.fields})


def layer(owner_edits: OwnerEdits, inferences: Inferences, quotes: Mapping[str, str]) -> Layered:
    """Lay the explicit values over the inferred. `quotes` holds the text of their citations."""
    # One ill-formed value, from an archive or a newer release, must not stop the fold.
    explicit = {
        path: entry
        for namespace in (CORE, OVERVIEW)
        for path, entry in entries(owner_edits, namespace).items()
        if namespace.holds(path, entry.value)
    }
    result = Layered({}, {}, [], [])
    # Half of a place must not be completed from another place.
    elsewhere = any(_dissent(explicit[path], inferences.get(path, [])) for path in PLACE if path in explicit)
    for namespace in (CORE, OVERVIEW):
        for path in namespace.fields:
            is_elsewhere = elsewhere and path in PLACE and path not in explicit
            inferred = [] if is_elsewhere else inferences.get(path, [])
            result.lay(namespace, path, explicit.get(path), inferred, quotes, is_list=is_list(path))
    return result


def _fitting(inferred: list[Inferred]) -> list[Inferred]:
    sizes = accumulate(len(orjson.dumps(item.value)) for item in inferred[:MAX_ITEMS])
    return inferred[: sum(size <= MAX_LIST_BYTES for size in sizes)]


def _dissent(entry: Explicit, inferred: list[Inferred]) -> list[Inferred]:
    held = {identity(value) for value in (entry.value if isinstance(entry.value, list) else [entry.value])}
    return [item for item in inferred if identity(item.value) not in held]


def _set_by(entry: Explicit, quotes: Mapping[str, str]) -> Provenance:
    evidence = [
        Evidence(memory_id=c.memory_id, quote=quotes[c.key]) for c in entry.evidence if c.key in quotes
    ]
    return Provenance(actor=entry.actor, at=entry.at, evidence=evidence, held_empty=entry.value is None)


def _drawn_from(inferred: list[Inferred]) -> Provenance:
    evidence = {(found.memory_id, found.quote): found for item in inferred for found in item.evidence}
    return Provenance(
        actor=inferred[0].actor,
        at=max(item.at for item in inferred),
        evidence=list(evidence.values()),
        confidence=min(item.confidence for item in inferred),
        inferred=inferred,
    )
