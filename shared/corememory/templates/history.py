"""Records choices and uses, and forgets them."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from corememory.access.caller import Call
from corememory.base.shapes import Input, Shape
from corememory.edits.owner_edits import read_owner_edits
from corememory.memories.memory import Id, Memory
from corememory.storage.user_store import UserStore, is_id
from corememory.templates.catalogue import read_catalogue
from corememory.templates.state import State, Usage, edit_state, memory_key, note_key, template_key
from corememory.templates.suggestion_token import decode_token

MAX_CHOSEN = 5
MAX_RECENT = 20


class Choice(Input):
    suggestion_id: Annotated[str, Field(max_length=2000)]
    template_id: Id | None = Field(
        None, description="The template that the user took, offered or not. Null declines them all."
    )
    memory_id: Id | None = Field(
        None, description="The memory made from the note. What is learned is forgotten with it."
    )


class ChoiceRecorded(Shape):
    template_id: str | None
    accepted: bool
    remembered: bool = Field(description="False if the owner has turned `remember_choice` off.")


def record_choice(call: Call, choice: Choice) -> ChoiceRecorded:
    """A repeat changes nothing. A second template adds to the first, and a decline replaces both."""
    space, now = call.space, call.space.now()
    token = decode_token(space.uid, choice.suggestion_id, now)
    if choice.template_id is not None:
        read_catalogue(space).require(choice.template_id)
    remember = read_owner_edits(space).preferences.templates.remember_choice
    memory_id = token.memory_id or choice.memory_id
    # The reply is the same whether or not the memory exists, since the caller may not be allowed to know.
    sensitive = _is_sensitive(space, memory_id) if memory_id else False
    lesson = token.lesson.model_copy(
        update={
            "at": now,
            "sensitive": token.lesson.sensitive or bool(sensitive),
            "memory": memory_key(memory_id) if memory_id else "",
        }
    )

    def learn(state: State) -> None:
        known = next((row for row in state.lessons if row.id == lesson.id), None)
        if known is None:
            state.lessons.append(known := lesson.model_copy())
        elif lesson.memory:
            known.memory, known.sensitive = lesson.memory, known.sensitive or lesson.sensitive
        chosen = [*known.chosen, template_key(choice.template_id)] if choice.template_id else []
        known.chosen = list(dict.fromkeys(chosen))[-MAX_CHOSEN:]

    if remember and sensitive is not None:
        edit_state(space, learn)
        if memory_id and _is_sensitive(space, memory_id) != sensitive:
            forget_notes(space, [memory_id])
    return ChoiceRecorded(
        template_id=choice.template_id, accepted=choice.template_id is not None, remembered=remember
    )


def record_use(space: UserStore, template_id: str, memory: Memory) -> None:
    key, made, now = template_key(template_id), memory_key(memory.id), space.now()

    def count(state: State) -> None:
        row = next((r for r in state.usage if (r.template, r.sensitive) == (key, memory.sensitive)), None)
        if row is None:
            state.usage.append(row := Usage(template=key, sensitive=memory.sensitive, at=now))
        if made not in row.recent:
            row.earlier += len(row.recent) == MAX_RECENT
            row.recent, row.at = [*row.recent, made][-MAX_RECENT:], now

    edit_state(space, count)


def forget_notes(space: UserStore, ids: Iterable[str], excerpts: Iterable[str] = ()) -> None:
    """Drop what was learned from these memories, and from notes that opened with these texts."""
    memories = set(map(memory_key, ids))
    notes = {note_key(space.uid, opening) for opening in excerpts}

    def forget(state: State) -> None:
        state.lessons = [row for row in state.lessons if row.memory not in memories and row.note not in notes]
        for row in state.usage:
            row.recent = [key for key in row.recent if key not in memories]
        state.usage = [row for row in state.usage if row.recent or row.earlier]

    if memories or notes:
        edit_state(space, forget)


def drop_old_history(space: UserStore) -> None:
    """Every edit of the state drops what has expired, so an empty one is enough."""
    edit_state(space, lambda state: None)


def _is_sensitive(space: UserStore, memory_id: str) -> bool | None:
    """None if there is no such memory."""
    doc = space.store.get(space.path("memories", memory_id), ["sensitivity"]) if is_id(memory_id) else None
    return None if doc is None else doc.data.get("sensitivity") == "sensitive"
