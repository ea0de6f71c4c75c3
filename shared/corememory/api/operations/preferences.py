"""The owner's preferences."""

from pydantic import Field

from corememory.access.caller import Call
from corememory.api.table import NoArguments, operation
from corememory.base.merge_patch import merge_patch
from corememory.base.shapes import Input, JsonObject, Shape
from corememory.edits.owner_edits import OwnerEdits, change_owner_edits, read_owner_edits
from corememory.edits.preferences import Preferences
from corememory.upkeep.fold.run import fold_now


class SetPreferences(Input):
    patch: JsonObject = Field(description="A JSON Merge Patch. Null puts a preference back to its default.")


class PreferencesResult(Shape):
    preferences: Preferences


@operation("Get preferences", "read", audience="owner")
def get_preferences(call: Call, args: NoArguments) -> PreferencesResult:
    """Read the privacy switches, the template preferences and companion mode."""
    return PreferencesResult(preferences=read_owner_edits(call.space).preferences)


@operation("Set preferences", "write", audience="owner")
def set_preferences(call: Call, args: SetPreferences) -> PreferencesResult:
    """Change preferences. Turning inference off also removes what was inferred."""

    def edit(owner_edits: OwnerEdits) -> Preferences:
        owner_edits.preferences = Preferences.parse(
            merge_patch(owner_edits.preferences.wire(), args.patch), "patch"
        )
        return owner_edits.preferences

    preferences = change_owner_edits(call.space, edit)
    fold_now(call.space, seconds=30)
    return PreferencesResult(preferences=preferences)
