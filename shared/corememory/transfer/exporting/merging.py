"""Merging an export's explicit values, rejections, merges and preferences into an account's."""

from corememory.base.merge_patch import difference, merge_patch
from corememory.edits.owner_edits import OwnerEdits
from corememory.edits.preferences import Preferences
from corememory.profile.explicit import CLEARED, cleared_at
from corememory.profile.namespaces import OVERVIEW

_PARTS = {
    "explicit": "profile",
    "analysis": "profile",
    "rejections": "rejections",
    "merges": "merges",
    "dismissed_merges": "merges",
    "preferences": "preferences",
}


def merge_owner_edits(edits: OwnerEdits, exported: OwnerEdits, *, force: bool = False) -> list[str]:
    """Add what only the export has, and return which parts that changed.

    A value that was set here stays, unless a client set it and the owner set the export's, or with `force`.
    """
    before = edits.model_copy(deep=True)
    if cleared_at(edits) != cleared_at(exported):
        # Or the profile that was inferred when the export was made would stay hidden.
        edits.explicit = [v for v in edits.explicit if (v.namespace, v.path) != (OVERVIEW.name, CLEARED)]
    for value in exported.explicit:
        rivals = [
            v for v in edits.explicit if v.namespace == value.namespace and _overlap(v.path, value.path)
        ]
        rivals = [rival for rival in rivals if rival not in exported.explicit]
        owners = [rival for rival in rivals if rival.actor == "owner"]
        outranks = (force or not owners) if value.actor == "owner" else (force and not owners)
        if value not in edits.explicit and (not rivals or outranks):
            edits.explicit = [v for v in edits.explicit if v not in rivals] + [value]
    own = {key for side in (edits, exported) for key in {*side.rejections}.difference(side.carried)}
    edits.carried = sorted({*edits.carried, *exported.carried} - own)
    edits.dismissed_merges = sorted({*edits.dismissed_merges, *exported.dismissed_merges})
    edits.rejections = list(dict.fromkeys([*edits.rejections, *exported.rejections]))
    edits.sensitive_fields = sorted({*edits.sensitive_fields, *exported.sensitive_fields})
    merged = {key for group in edits.merges for key in group}
    edits.merges = edits.merges + [group for group in exported.merges if merged.isdisjoint(group)]
    edits.placed = list(
        dict.fromkeys([*edits.placed, *(key for key in exported.placed if key not in merged)])
    )
    analyses = filter(None, (edits.analysis, exported.analysis))
    edits.analysis = max(analyses, key=lambda analysis: analysis.analyzed_at, default=None)
    chosen_here = {} if force else difference(Preferences().wire(), edits.preferences.wire())
    edits.preferences = Preferences.parse(merge_patch(exported.preferences.wire(), chosen_here))
    return list(dict.fromkeys(part for name, part in _PARTS.items() if edits[name] != before[name]))


def _overlap(one: str, other: str) -> bool:
    return f"{one}/".startswith(f"{other}/") or f"{other}/".startswith(f"{one}/")
