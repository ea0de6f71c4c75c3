"""`system/fold`: the fold's own state. Every change to derived rows is conditional on it, and changes it."""

from datetime import timedelta

from corememory.base.settings import Judge
from corememory.base.shapes import Row
from corememory.base.times import Time
from corememory.extraction.derive import EDITION
from corememory.overview.inputs import ProfileInputs
from corememory.ports.store import Doc, Index
from corememory.storage.app_copy import app_of
from corememory.storage.user_store import UserStore

INDEXES = (Index("system", order=("sweep_at",), group=True),)
CHECK_AFTER_CHANGE = timedelta(hours=1)


class FoldState(Row):
    folds: int = 0
    """Only makes each commit a change, since Firestore keeps the version of an unchanged document."""
    digest: str = "{}"
    """The `ProfileInputs` as JSON text, which is one field to Firestore's indexes and has no depth."""
    board_shapes: dict[str, str] = {}
    cited: list[str] = []
    """The citation keys that have been looked up, whether or not their quotes are still there."""
    edition: int = 1
    zone: str = ""
    judge: Judge = "model"
    app: str = ""
    """The digest of the app's definition. With the three above, what every memory is derived under."""
    resting: int = 0
    """How many entries rest on other memories."""
    make_believe: int = 0
    """How many announce a role play or a text to come. While none does, none is looked for."""
    problems: int = 0
    link_entries: int = 0
    prose_version: int = 0
    view_hash: str = ""
    core_hash: str = ""
    sensitive_hash: str = ""
    changed_at: Time | None = None
    burst: bool = False
    """The last fold that found changes found several."""
    started_at: Time | None = None
    reconciled_at: Time | None = None
    sweep_at: Time | None = None

    @property
    def conditions(self) -> tuple[object, ...]:
        """When one changes, every memory is derived again."""
        return self.edition, self.zone, self.judge, self.app

    def read_inputs(self) -> ProfileInputs:
        return ProfileInputs.model_validate_json(self.digest)


def is_outdated(space: UserStore, state: FoldState) -> bool:
    """Whether an earlier release derived the memories, or the judge or the app's definition has changed."""
    is_redefined = state.app != app_of(space.services, state.app).digest
    return state.edition < EDITION or state.judge != judge_for(space, state) or is_redefined


def judge_for(space: UserStore, state: FoldState) -> Judge:
    """A process with no model, such as a command beside the server, has no say in it."""
    return space.services.settings.judge if space.services.model else state.judge


def read_zone(space: UserStore) -> str:
    """The profile's time zone, or nothing."""
    return state_from(space.store.get(state_path(space), ["zone"])).zone


def state_path(space: UserStore) -> str:
    return space.path("system", "fold")


def state_from(doc: Doc | None) -> FoldState:
    return FoldState.model_validate(doc.data if doc else {})


def read_pace(space: UserStore) -> FoldState | None:
    """The state with only its times, for those who decide when to fold."""
    doc = space.store.get(state_path(space), ["changed_at", "burst", "reconciled_at"])
    return state_from(doc) if doc else None
