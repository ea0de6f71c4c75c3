"""The profile and the core memory."""

from typing import Annotated, Any, Literal

from pydantic import Field

from corememory.access.caller import PROFILE_READ, READ, Call
from corememory.api.table import NoArguments, operation
from corememory.app.definition import AppField
from corememory.base.shapes import Input, Name, Shape
from corememory.base.times import Time
from corememory.overview.document import Profile
from corememory.overview.view import read_profile, seen_by
from corememory.profile.app_fields import may_read
from corememory.profile.editing import FieldPath, ProfilePatch, clear, release_path, update_profile
from corememory.profile.extensions import read_extensions
from corememory.profile.layers import RECOMMENDED
from corememory.profile.namespaces import APP, CORE, namespace_named
from corememory.profile.schema import CoreProfile
from corememory.storage.app_copy import app_of
from corememory.upkeep.fold.run import freshen

Gaps = Annotated[
    list[str], Field(description="The recommended fields of `core`, and the app's own, that are empty.")
]


class ProfileFormat(Input):
    format: Literal["detailed", "summary"] = "detailed"


class Namespaces(Input):
    namespaces: Annotated[list[Name], Field(max_length=50)] | None = Field(
        None, description="Which to return beside `core`. By default, every extension that you may read."
    )


class ProfileDocuments(Shape):
    profile_type: Literal["core"] = "core"
    profile: CoreProfile
    extensions: dict[str, dict[str, Any]]
    gaps: Gaps


class NamedField(AppField):
    name: str


class AppFields(Shape):
    fields: list[NamedField]


class ProfileUpdated(Shape):
    namespace: str
    updated: Time
    changed: list[str] = Field(description="JSON Pointers.")
    skipped: list[str] = Field(description="JSON Pointers to fields that the owner holds or the server sets.")
    gaps: Gaps


class Released(Shape):
    released: list[str] = Field(description="JSON Pointers to the explicit values that were removed.")
    gaps: Gaps


class Cleared(Shape):
    gaps: Gaps


@operation("Get the user's profile and memory overview", "read", PROFILE_READ, READ, fresh=True, tool="plain")
def get_profile(call: Call, args: ProfileFormat) -> Profile:
    """Who the user is and what their memories hold: profile, statistics, topics and queries worth trying.
    Call it at the start of a conversation, or when the user asks what you know about them. A field whose
    `confidence` is below 1 was inferred. The format `summary` gives only the text, a count and the topics."""
    return read_profile(call, brief=args.format == "summary")


@operation("Get the profile document", "read", PROFILE_READ, fresh=True, tool="plain")
def profile_get(call: Call, args: Namespaces) -> ProfileDocuments:
    """The user's name, languages, time zone, work and how they like to be answered. `gaps` names what is
    still unknown: ask the user rather than guess."""
    extensions = read_extensions(call, args.namespaces)
    core = seen_by(call).core
    if "app" in core and (args.namespaces is None or APP.name in args.namespaces):
        extensions[APP.name] = core["app"]
    return ProfileDocuments(profile=core["core"], extensions=extensions, gaps=core["gaps"])


@operation("List the app's fields", "read", needs_any=(PROFILE_READ, "profile.app:read"), tool="app")
def list_app_fields(call: Call, args: NoArguments) -> AppFields:
    """The profile fields that the app has defined, with their types and choices. Set them with
    profile_update and the namespace `app`, or give them as a memory's `facts`."""
    app = app_of(call.space.services)
    shown = {name: field for name, field in app.fields.items() if may_read(app, call.caller, name)}
    return AppFields(fields=[NamedField(name=name, **dict(field)) for name, field in shown.items()])


@operation("Update the profile", "write", needs_any=("profile.*:write",), tool="overwriting")
def profile_update(call: Call, args: ProfilePatch) -> ProfileUpdated:
    """Set fields of the profile to what the user told you or you observed; never to a guess. Cite memories in
    `evidence`. Fields that the owner set are skipped. Keep health, family, legal and money matters out of
    `core`."""
    namespace = namespace_named(args.namespace)
    outcome = update_profile(call, namespace, args)
    core = _refreshed(call)
    stamp = core["core"].get("updated") if namespace == CORE else None
    return ProfileUpdated(
        namespace=args.namespace,
        updated=stamp or call.space.now(),
        changed=outcome.changed,
        skipped=outcome.skipped,
        gaps=core["gaps"] if call.caller.has(PROFILE_READ) else _core_gaps(core) * (namespace == CORE),
    )


@operation("Release a profile field", "write", audience="owner")
def release_field(call: Call, args: FieldPath) -> Released:
    """Remove a field's explicit value, or the hold of a null, so that clients and inference may fill it."""
    return Released(released=release_path(call.space, args), gaps=_refreshed(call)["gaps"])


@operation("Clear the profile", "delete", audience="owner")
def clear_profile(call: Call, args: NoArguments) -> Cleared:
    """Empty the profile in every namespace, and delete the personality analyses. The memories stay, but only
    later ones are inferred from, until `release_field` is called with the path `/cleared`."""
    clear(call.space)
    return Cleared(gaps=_refreshed(call)["gaps"])


def _refreshed(call: Call) -> dict[str, Any]:
    freshen(call.space)
    return seen_by(call).core


def _core_gaps(core: dict[str, Any]) -> list[str]:
    return [name for name in core["gaps"] if name in RECOMMENDED]
