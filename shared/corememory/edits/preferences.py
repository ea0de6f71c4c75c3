"""The owner's preferences."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from corememory.base.shapes import Input, Name, Unit

Names = Annotated[list[Name], Field(max_length=200)]


class CoreMemoryPreferences(Input):
    enable_profile_inference: StrictBool = True
    enable_discovery_hints: StrictBool = True
    visible_to_user: StrictBool = True
    """Off removes `system/core`, which apps listen to, and the memory `core`. `get_profile` still answers."""


class TemplatePreferences(Input):
    mode: Literal["automatic", "manual", "silent"] = "automatic"
    """Whether create_memory suggests unasked, only when asked, or never. suggest_templates always answers."""
    auto_suggest: StrictBool = True
    """Off is the mode `silent`."""
    suggestion_threshold: Unit = 0.5
    max_suggestions: Annotated[int, Field(ge=1, le=5, strict=True)] = 3
    show_preview: StrictBool = True
    remember_choice: StrictBool = True
    suppressed_templates: Names = []
    suppressed_categories: Names = []
    always_suggest: Names = []
    """Templates that are offered on any sign at all, whatever the threshold."""

    @property
    def silent(self) -> bool:
        return self.mode == "silent" or not self.auto_suggest


class CompanionPreferences(Input):
    enabled: StrictBool = False


class Preferences(Input):
    core_memory: CoreMemoryPreferences = Field(default_factory=CoreMemoryPreferences)
    templates: TemplatePreferences = Field(default_factory=TemplatePreferences)
    companion: CompanionPreferences = Field(default_factory=CompanionPreferences)
