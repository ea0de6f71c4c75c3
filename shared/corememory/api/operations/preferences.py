"""The owner's preferences."""

from functools import partial

from pydantic import Field

from corememory.access.caller import Call
from corememory.api.table import NoArguments, operation
from corememory.base.merge_patch import merge_patch
from corememory.base.shapes import Input, JsonObject, Shape
from corememory.edits.owner_edits import (
    OwnerEdits,
    change_owner_edits,
    infers,
    read_owner_edits,
    set_inference,
)
from corememory.edits.preferences import Preferences
from corememory.upkeep.fold.run import fold_now


class SetPreferences(Input):
    patch: JsonObject = Field(description="A JSON Merge Patch. Null puts a preference back to its default.")


class PreferencesResult(Shape):
    preferences: Preferences


@operation("Get preferences", "read", audience="owner")
def get_preferences(call: Call, args: NoArguments) -> PreferencesResult:
    """Read the privacy switches, the template preferences and companion mode."""
    owner_edits = read_owner_edits(call.space)
    if not call.space.is_default:
        set_inference(owner_edits, on=infers(read_owner_edits(call.space.account)))
    return PreferencesResult(preferences=owner_edits.preferences)


@operation("Set preferences", "write", audience="owner")
def set_preferences(call: Call, args: SetPreferences) -> PreferencesResult:
    """Change preferences. Inference is on or off for every space, and turning it off also removes what was
    inferred."""

    def edit(owner_edits: OwnerEdits) -> Preferences:
        owner_edits.preferences = Preferences.parse(
            merge_patch(owner_edits.preferences.wire(), args.patch), "patch"
        )
        return owner_edits.preferences

    preferences = change_owner_edits(call.space, edit)
    switches = args.patch.get("core_memory", {})
    spaces = [call.space]
    if switches is None or "enable_profile_inference" in switches:
        # The default space goes first, since a new space copies it.
        spaces = call.space.all_spaces()
        for space in spaces:
            on = preferences.core_memory.enable_profile_inference
            change_owner_edits(space, partial(set_inference, on=on))
    for space in spaces:
        fold_now(space, seconds=30 / len(spaces))
    return get_preferences(call, NoArguments())
