"""Rendering the core memory from its inputs, the owner's edits and the prose. No store, and no clock."""

from collections.abc import Iterator
from typing import Any

import orjson

from corememory.base.shapes import Row
from corememory.edits.owner_edits import OwnerEdits, infers
from corememory.overview.claims import current_claims
from corememory.overview.discovery import discovery
from corememory.overview.document import Discovery, Profile
from corememory.overview.inputs import ProfileInputs
from corememory.overview.prose import Prose, explicit_hash
from corememory.overview.snippets import snippets
from corememory.overview.statistics import categories, essence, statistics
from corememory.overview.summary import insights, introduction, summary
from corememory.overview.tagged import tagged_interests
from corememory.profile.explicit import cleared_at
from corememory.profile.inference import identity, infer
from corememory.profile.layers import layer
from corememory.profile.namespaces import CORE, OVERVIEW
from corememory.profile.provenance import HostReport

VERSION = 1
MAX_BYTES = 96_000
_TRIMMED = ("statistics", "categories", "discovery", "snippets", "insights", "essence")


class View(Row):
    """`system/view`: all that `get_profile` needs, in one document."""

    core: dict[str, Any]
    """Exactly `system/core`."""
    host: dict[str, Any]
    """A `HostReport`, for the owner alone."""


def render(inputs: ProfileInputs, owner_edits: OwnerEdits, prose: Prose | None) -> View:
    switches = owner_edits.preferences.core_memory
    current, past = current_claims(inputs, owner_edits)
    tagged = list(tagged_interests(inputs, owner_edits, [*current, *past]))
    if not infers(owner_edits):
        current, past, tagged, prose = [], [], [], None
    inferences = infer(current)
    inferences["/interests"] = [*inferences.get("/interests", []), *tagged]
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
        gaps=profile.gaps(),
        version=VERSION,
        update_count=inputs.update_count,
        last_full_rebuild=inputs.last_full_rebuild,
    )
    report = HostReport(
        sensitive_memories=inputs.sensitive_memories,
        provenance=profile.provenance_in(CORE),
        overview_provenance=profile.provenance_in(OVERVIEW),
        suggestions=profile.suggestions,
        cleared_at=cleared_at(owner_edits),
    )
    return View(core=_trimmed(document.wire()), host=report.wire())


def _trimmed(document: dict[str, Any]) -> dict[str, Any]:
    """Shorten the largest lists until the document fits. The profile has its own limits, and is not cut."""
    lists = [items for section in _TRIMMED for items in _lists(document[section])]
    while len(orjson.dumps(document)) > MAX_BYTES and any(lists):
        largest = max(lists, key=lambda items: len(orjson.dumps(items)))
        del largest[len(largest) // 2 :]
    return document


def _lists(section: dict[str, Any]) -> Iterator[list[Any]]:
    return (value for value in section.values() if isinstance(value, list))
