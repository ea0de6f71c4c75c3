"""What the compact tools say. Our own sentences stand outside the frame, and all that was stored inside."""

from collections.abc import Iterable
from typing import Any

from corememory.api.operations.facts import Corrected
from corememory.api.operations.forget_requests import DeletedOrAsked
from corememory.api.operations.memories import CreatedMemory, MemoryResult
from corememory.briefing.page import fact_line, memory_line
from corememory.briefing.shapes import Brief
from corememory.facts.timeline import Fact
from corememory.search.framing import as_data, framed
from corememory.search.searching import result_for
from corememory.search.shapes import Answer

_MOST_WEAK = 3


def brief(result: Brief) -> str:
    if result.profile or result.facts or result.memories:
        return result.text
    return "Nothing that you may see is known about this user yet."


def search(answer: Answer) -> str:
    matches = [memory_line(result) for result in answer.results if not result.weak]
    weak = [] if matches else [memory_line(result) for result in answer.results[:_MOST_WEAK]]
    lines = [
        *_section("Memories:", matches),
        *_section("Nothing matches. These are only the nearest memories, and probably unrelated:", weak),
        *_section("Facts:", map(_fact, answer.facts)),
    ]
    if not lines:
        return "Nothing was found. Try other words, or tell the user that you have no memory of it."
    return framed(*lines, *_section("Notices:", answer.notices))


def memory(result: MemoryResult) -> str:
    whole = result.memory
    line = memory_line(result_for(whole, whole.content, 1))
    return framed(as_data(line | ({"tags": whole.tags} if whole.tags else {})))


def saved(result: CreatedMemory) -> str:
    return f"Saved.\n{framed(as_data({'id': result.memory.id}))}"


def corrected(result: Corrected) -> str:
    said = "Corrected."
    if result.held_by_owner:
        said += (
            " The user set this in their profile themselves, and that value still stands. Tell them that "
            "they can change it in the Core Memory console."
        )
    lines = _section("The correction says:", map(_fact, result.facts))
    return f"{said}\n{framed(*lines)}" if lines else said


def forgotten(result: DeletedOrAsked) -> str:
    gone, waiting = [*result.deleted, *result.also_deleted], result.awaiting_owner
    said = [f"Erased {_counted(gone)} for good."] if gone else []
    if waiting:
        said.append(
            f"Not erased yet: {_counted(waiting)}. You may not delete, so a request now waits on the Profile "
            "page of the Core Memory console. Tell the user to confirm it there. Until then, do not use what "
            "they asked you to forget."
        )
    return " ".join(said) or "Those memories were gone already."


def _fact(fact: Fact) -> dict[str, Any]:
    sources = [cited.memory_id for cited in fact.evidence]
    return {"fact_id": fact.id, **fact_line(fact), "value": fact.object, "memory_ids": sources}


def _section(heading: str, values: Iterable[object]) -> list[str]:
    lines = [as_data(value) for value in values]
    return [heading, *lines] if lines else []


def _counted(ids: list[str]) -> str:
    return "1 memory" if len(ids) == 1 else f"{len(ids)} memories"
