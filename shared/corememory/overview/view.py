"""Reading the rendered core memory."""

from corememory.access.caller import Call
from corememory.edits.owner_edits import OwnerEdits
from corememory.overview.document import Profile
from corememory.overview.inputs import ProfileInputs
from corememory.overview.render import View, render
from corememory.storage.user_store import UserStore


def read_view(space: UserStore) -> View:
    """One read. A user who has written nothing gets the empty profile."""
    doc = space.store.get(space.path("system", "view"))
    return View.model_validate(doc.data) if doc else render(ProfileInputs(), OwnerEdits(), None)


def read_profile(call: Call, *, brief: bool = False) -> Profile:
    view = read_view(call.space)
    if brief:
        return Profile(
            summary=view.core["summary"],
            total_memories=view.core["statistics"]["total_memories"],
            key_topics=view.core["discovery"]["key_topics"],
        )
    return Profile.model_validate(view.core | ({"host": view.host} if call.caller.is_owner else {}))
