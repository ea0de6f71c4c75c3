"""A user's templates and learning, as an export holds them."""

from typing import Any

from corememory.base.errors import InvalidInput
from corememory.base.shapes import Input
from corememory.base.text import new_id
from corememory.ports.store import ABSENT, Query, Write, put, scan
from corememory.storage.user_store import UserStore
from corememory.templates.catalogue import Saved, read_catalogue
from corememory.templates.editing import KEPT_VERSIONS, check
from corememory.templates.state import Lesson, State, Usage, edit_state, read_state
from corememory.templates.template import Template


class Archived(Input):
    template: Template
    earlier: list[Template] = []


class TemplateArchive(Input):
    templates: list[Archived] = []
    lessons: list[Lesson] = []
    usage: list[Usage] = []


def export_templates(space: UserStore) -> dict[str, Any]:
    saved = [Saved.model_validate(doc.data) for doc in scan(space.store, Query(space.path("templates")))]
    state = read_state(space).seen([False, True], space.now())
    return TemplateArchive(
        templates=[Archived(template=row.template, earlier=row.earlier) for row in saved],
        lessons=state.lessons,
        usage=state.usage,
    ).wire()


def missing_templates(space: UserStore, data: dict[str, Any]) -> list[str]:
    own = read_catalogue(space).own
    return [row.template.id for row in TemplateArchive.parse(data).templates if row.template.id not in own]


def restore_templates(space: UserStore, data: dict[str, Any]) -> None:
    """Add what the user does not have. Vectors are made again as suggestions are asked for."""
    archive = TemplateArchive.parse(data, "templates")
    if any(row.template.builtin or row.template.from_app for row in archive.templates):
        raise InvalidInput.at("templates", "must not hold a built-in template, or one of the app's")
    catalogue = read_catalogue(space)
    rows = {row.template.id: row for row in archive.templates if row.template.id not in catalogue.own}
    definitions = catalogue.definitions | {id: row.template for id, row in rows.items()}
    for row in rows.values():
        # A change to a base may have outdated the example, which is no reason to lose the template.
        check(row.template.model_copy(update={"example": None}), definitions, linked=False)

    def add(id: str) -> None:
        """A commit each, bases first, so that every step leaves a whole catalogue."""
        if (row := rows.pop(id, None)) is None:
            return
        for base in row.template.composed_from:
            add(base)

        def attempt(state: State) -> list[Write]:
            if space.store.get(path := space.path("templates", id), ["format"]):
                return []
            state.revision = new_id()
            return [
                put(path, Saved(template=row.template, earlier=row.earlier[-KEPT_VERSIONS:]).stored(), ABSENT)
            ]

        edit_state(space, attempt)

    def remember(state: State) -> None:
        lessons, usage = {row.id for row in state.lessons}, {(r.template, r.sensitive) for r in state.usage}
        state.lessons += [row for row in archive.lessons if row.id not in lessons]
        state.usage += [row for row in archive.usage if (row.template, row.sensitive) not in usage]

    for id in list(rows):
        add(id)
    edit_state(space, remember)
