from itertools import count

import orjson

from corememory.edits.owner_edits import read_owner_edits
from corememory.overview.inputs import ProfileInputs
from corememory.overview.prose import Note, Prose, explicit_hash
from corememory.overview.prose_prompt import ROOM
from corememory.overview.render import render
from corememory.overview.top_lists import top_lists
from corememory.profile.editing import MAX_CITATIONS
from corememory.profile.namespaces import CORE, OVERVIEW

TIME = "2025-01-01T00:00:00.000000Z"
DETAILS = {
    "birthday": "--03-14",
    "speaks": "pt",
    "lives_in": "PT",
    "related_to": "x" * 40,
    "has_pet": "x" * 40,
}


def wide(length, seed):
    """Characters of four bytes each."""
    return chr(0x20000 + seed) * length


def fullest_row(number, predicate):
    row = {"valid_until": None, "change": None, "object_type": None, "ends": False, "showable": True}
    row |= {"source": "client", "actor": "client:" + "c" * 100, "confidence": 0.9, "type": "documentation"}
    row |= {"rank": 1, "count": 9, "shown": 9, "detail": DETAILS.get(predicate, "")}
    row |= {"id": f"{number:0128}" if not predicate else f"{number:024}", "memory_id": f"{number:0128}"}
    row |= {"relations": ["granddaughter"] * 5, "opening": wide(100, number), "predicate": "has_hobby"}
    row |= {"quote": wide(240, number), "excerpt": wide(200, number)}
    row |= dict.fromkeys(("created_at", "valid_from", "said_at"), TIME)
    row |= dict.fromkeys(("fact", "object_key", "subject_key"), f"{number:024}")
    row |= dict.fromkeys(("object", "subject", "title", "name"), wide(100, number))
    return row | dict.fromkeys(("words", "values"), f"{wide(39, number)}:1")


def fullest_digest():
    filled, numbers = {}, count()
    for _ in range(2):
        for name, board in top_lists(filled).items():
            predicate = name.partition("_")[2] if board.collection == "claims" else ""
            rows = [fullest_row(next(numbers), predicate) for _ in range(board.size)]
            filled.setdefault(name, [{field: row[field] for field in ("id", *board.fields)} for row in rows])
    citations = MAX_CITATIONS * len(CORE.fields + OVERVIEW.fields)
    return ProfileInputs(
        memories=10**6,
        boards=filled,
        by_month={f"{year}-{month:02}": 1 for year in range(1800, 2301) for month in range(1, 13)},
        quotes={f"{number:024}": wide(240, number) for number in range(citations)},
    )


def test_the_fullest_digest_and_core_memory_stay_within_their_limits(sqlite_world):
    ada, items = sqlite_world.user(), [wide(40, number) for number in range(73)]
    ada.profile_update(patch={"interests": items})
    ada.profile_update(namespace="overview", patch={"personality": {"traits": items}})
    digest, host = fullest_digest(), read_owner_edits(sqlite_world.space())
    notes = [
        Note(kind=kind, text=wide(length, 5000 + number), memory_id="m", quote=wide(240, number))
        for kind, (most, length) in ROOM.items()
        for number in range(most)
    ]
    prose = Prose(inputs={}, explicit_hash=explicit_hash(host), model="m", generated_at=TIME, notes=notes)
    core = render(digest, host, prose).core
    assert len(digest.model_dump_json().encode()) < 700_000
    assert len(orjson.dumps(core)) < 100_000
    assert core["core"]["interests"] == items
    assert core["profile"]["skills"] and core["insights"]["last_generated"]
