"""Rendering the core memory from its inputs, the owner's edits and the prose. No store, and no clock."""

from collections.abc import Iterator
from typing import Any

import orjson

from corememory.app.definition import NO_APP, AppDefinition
from corememory.base.shapes import Row
from corememory.edits.owner_edits import OwnerEdits, infers
from corememory.overview.claims import current_claims, field_claims
from corememory.overview.discovery import discovery
from corememory.overview.document import Discovery, Profile
from corememory.overview.inputs import ProfileInputs
from corememory.overview.prose import Prose, explicit_hash
from corememory.overview.snippets import snippets
from corememory.overview.statistics import categories, essence, statistics
from corememory.overview.summary import insights, introduction, summary
from corememory.overview.tagged import tagged_interests
from corememory.profile.app_fields import app_gaps, layer_app
from corememory.profile.explicit import cleared_at, entries
from corememory.profile.inference import identity, infer
from corememory.profile.layers import layer
from corememory.profile.namespaces import APP, CORE, OVERVIEW
from corememory.profile.pointers import nest
from corememory.profile.provenance import HostReport

VERSION = 1
MAX_BYTES = 96_000
_TRIMMED = ("statistics", "categories", "discovery", "snippets", "insights", "essence")


class View(Row):
    """`system/view`: all that `get_profile` needs, in one document."""

    core: dict[str, Any]
    """Exactly `system/core`."""
    sensitive: dict[str, Any] = {}
    """Exactly `system/sensitive`: the `app` and `gaps` that need the sensitive scope. Empty if none can."""
    app: str = ""
    """The digest of the app's definition that it was rendered under."""
    host: dict[str, Any]
    """A `HostReport`, for the owner alone."""

    def without_sensitive(self) -> "View":
        return self.model_copy(update={"sensitive": {}})

    @property
    def app_values(self) -> dict[str, Any]:
        return {**self.core.get("app", {}), **self.sensitive.get("app", {})}


def render(
    inputs: ProfileInputs, owner_edits: OwnerEdits, prose: Prose | None, app: AppDefinition = NO_APP
) -> View:
    switches = owner_edits.preferences.core_memory
    current, past = current_claims(inputs, owner_edits)
    tagged = list(tagged_interests(inputs, owner_edits, [*current, *past]))
    if not infers(owner_edits):
        current, past, tagged, prose = [], [], [], None
    inferences = infer(current)
    inferences["/interests"] = [*inferences.get("/interests", []), *tagged]
    # Where the app has a field of a built-in one's name, no inference may contradict what was set there.
    for path in entries(owner_edits, APP).keys() & {f"/{name}" for name in app.fields if app.is_open(name)}:
        inferences.pop(path, None)
    profile = layer(owner_edits, inferences, inputs.quotes)
    if prose and prose.explicit_hash == explicit_hash(owner_edits):
        # The prose outlives many writes, and must not go on saying what they have corrected.
        outdated = [claim.object for claim in past] + [identity(item.value) for item in profile.overruled]
        prose = prose.without(outdated)
        profile = layer(owner_edits, inferences | prose.inferences(), inputs.quotes)
    else:
        prose = None
    core, wider, counts = profile.core(), profile.wider(), statistics(inputs, owner_edits)
    kinds = categories(inputs, current, prose.said("theme") if prose else [])
    subjects = [*kinds.active_projects[:3], *(core.interests or [])[:5]]
    hints = discovery(inputs, current, subjects) if switches.enable_discovery_hints else Discovery()
    who = introduction(core, wider)
    own = layer_app(
        app, owner_edits, field_claims(inputs, owner_edits, app) if infers(owner_edits) else [], inputs.quotes
    )
    values = nest(own.values)
    open_gaps = app_gaps(app, values, sensitive=False)
    document = Profile(
        summary=summary(who, counts, kinds, hints.key_topics, prose),
        statistics=counts,
        profile=wider,
        categories=kinds,
        discovery=hints,
        snippets=snippets(inputs, profile, prose.notes if prose else []),
        insights=insights(who if infers(owner_edits) else "", core, counts, kinds, prose),
        essence=essence(inputs, owner_edits, core.interests or []),
        core=core,
        app={name: value for name, value in values.items() if app.is_open(name)} if app.fields else None,
        gaps=[*profile.gaps(), *open_gaps],
        version=VERSION,
        update_count=inputs.update_count,
        last_full_rebuild=inputs.last_full_rebuild,
    )
    report = HostReport(
        sensitive_memories=inputs.sensitive_memories,
        provenance=profile.provenance_in(CORE),
        overview_provenance=profile.provenance_in(OVERVIEW),
        app_provenance=own.provenance,
        suggestions=[*profile.suggestions, *own.suggestions],
        cleared_at=cleared_at(owner_edits),
    )
    hidden: dict[str, Any] = {
        "app": {name: value for name, value in values.items() if not app.is_open(name)},
        "gaps": [name for name in app_gaps(app, values, sensitive=True) if name not in open_gaps],
    }
    sensitive = hidden if any(hidden.values()) else {}
    return View(core=_trimmed(document.wire()), sensitive=sensitive, app=app.digest, host=report.wire())


def _trimmed(document: dict[str, Any]) -> dict[str, Any]:
    """Shorten the largest lists until the document fits. The profile has its own limits, and is not cut."""
    lists = [items for section in _TRIMMED for items in _lists(document[section])]
    while len(orjson.dumps(document)) > MAX_BYTES and any(lists):
        largest = max(lists, key=lambda items: len(orjson.dumps(items)))
        del largest[len(largest) // 2 :]
    return document


def _lists(section: dict[str, Any]) -> Iterator[list[Any]]:
    return (value for value in section.values() if isinstance(value, list))
