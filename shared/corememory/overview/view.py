"""Reading the rendered core memory, as one caller may see it."""

from dataclasses import dataclass, field
from typing import Any

from corememory.access.caller import SENSITIVE_READ, Call
from corememory.edits.owner_edits import Explicit, OwnerEdits
from corememory.overview.document import Profile
from corememory.overview.inheriting import inherit
from corememory.overview.inputs import ProfileInputs
from corememory.overview.render import View, render
from corememory.profile.app_fields import app_gaps, may_read
from corememory.profile.layers import RECOMMENDED
from corememory.storage.app_copy import app_of
from corememory.storage.user_store import UserStore


@dataclass(frozen=True)
class Seen:
    core: dict[str, Any]
    """The core memory, with the app's fields that the caller may read."""
    host: dict[str, Any]
    """For the owner alone."""
    inherited: list[Explicit] = field(default_factory=list)
    """The explicit values that it has from the default space."""


def read_view(space: UserStore) -> View:
    """One read. A user who has written nothing gets the empty profile."""
    doc = space.store.get(space.path("system", "view"))
    return View.model_validate(doc.data) if doc else render(ProfileInputs(), OwnerEdits(), None)


def seen_by(call: Call) -> Seen:
    """A field is hidden if it is sensitive today, or was when the view was rendered."""
    sensitive = call.caller.has(SENSITIVE_READ)

    def view_of(space: UserStore) -> View:
        return read_view(space) if sensitive else read_view(space).without_sensitive()

    view, inherited = view_of(call.space), list[Explicit]()
    app = app_of(call.space.services, view.app)
    core = view.core | {"app": view.app_values}
    if call.inherits_profile:
        core, inherited = inherit(core, view, view_of(call.space.account))
    values = {name: value for name, value in core.pop("app").items() if may_read(app, call.caller, name)}
    gaps = [name for name in core["gaps"] if name in RECOMMENDED]
    gaps += app_gaps(app, values, sensitive=sensitive)
    return Seen(
        core | {"gaps": gaps} | ({"app": values} if values or app.fields else {}), view.host, inherited
    )


def read_profile(call: Call, *, brief: bool = False) -> Profile:
    if brief:
        core = read_view(call.space).core
        return Profile(
            summary=core["summary"],
            total_memories=core["statistics"]["total_memories"],
            key_topics=core["discovery"]["key_topics"],
        )
    seen = seen_by(call)
    return Profile.model_validate(seen.core | ({"host": seen.host} if call.caller.is_owner else {}))
