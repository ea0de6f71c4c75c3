"""The parts of the core memory that are counted: statistics, categories and essence."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta

from corememory.base.text import excerpt, first_spellings
from corememory.base.times import WEEKDAYS, parse_time, stamp
from corememory.edits.owner_edits import OwnerEdits, infers
from corememory.extraction.claim import Claim
from corememory.overview.document import (
    Activity,
    Categories,
    DateRange,
    Essence,
    MonthCount,
    NameCount,
    Statistics,
    TagCount,
    TypeCount,
)
from corememory.overview.inputs import ProfileInputs
from corememory.overview.names import full_names
from corememory.overview.top_lists import first_time, rows, shown
from corememory.overview.words import top_words
from corememory.profile.explicit import cleared_at
from corememory.profile.traits import ranked_traits

MONTHS = 60
ACTIVE = timedelta(days=90)
ENOUGH_MEMORIES = 50


def before_newest(inputs: ProfileInputs, span: timedelta) -> str:
    """A stamp counted back from the newest memory. The clock would change the core memory with no write."""
    newest = first_time(inputs, "newest")
    return newest and stamp(parse_time(newest) - span)


def distinct(texts: Iterable[str], limit: int) -> list[str]:
    return first_spellings(texts, str.casefold)[:limit]


def statistics(inputs: ProfileInputs, owner_edits: OwnerEdits) -> Statistics:
    months = sorted((month, count) for month, count in inputs.by_month.items() if count)[-MONTHS:]
    return Statistics(
        total_memories=inputs.memories,
        total_relationships=inputs.links,
        memory_by_type={type: count for type, count in sorted(inputs.by_type.items()) if count},
        common_tags=[TagCount(tag=row["name"], count=row["count"]) for row in rows(inputs, "tags")],
        date_range=DateRange.model_validate(
            {end: first_time(inputs, end) or None for end in ("oldest", "newest")}
        ),
        last_updated=inputs.last_updated,
        activity=Activity(
            by_month=[MonthCount(month=month, count=count) for month, count in months],
            by_weekday={name: inputs.by_weekday.get(str(day), 0) for day, name in enumerate(WEEKDAYS)},
        ),
        people_most_mentioned=_people(inputs, owner_edits),
    )


def _people(inputs: ProfileInputs, owner_edits: OwnerEdits) -> list[NameCount]:
    """The counts of a person's names are added up, so a memory that uses two of them counts twice."""
    people = shown(rows(inputs, "people"))
    full = full_names({row["name"]: set(row.get("relations") or ()) for row in people}, owner_edits)
    counts: Counter[str] = Counter()
    for row in people:
        counts[full[row["name"]]] += row["shown"]
    return [NameCount(name=name, count=count) for name, count in counts.most_common()]


def frequent_words(inputs: ProfileInputs, limit: int, memories: int = 1, after: str = "") -> list[str]:
    """From the latest and the weightiest showable memories."""
    sample = {row["id"]: row for row in [*rows(inputs, "recent_words"), *rows(inputs, "weighty_words")]}
    return top_words((row["words"] for row in sample.values() if row["created_at"] > after), limit, memories)


def categories(inputs: ProfileInputs, current: Sequence[Claim], themes: Sequence[str]) -> Categories:
    types = sorted((-count, type) for type, count in inputs.by_type.items() if count)[:5]
    since = before_newest(inputs, ACTIVE)
    projects = [
        excerpt(row["title"] or row["excerpt"], 100)
        for row in rows(inputs, "projects")
        if row["showable"] and row["created_at"] >= since
    ]
    projects += [c.object for c in current if c.predicate == "works_on" and stamp(c.said_at) >= since]
    return Categories(
        top_types=[TypeCount(type=type, count=-count) for count, type in types],
        active_projects=distinct(projects, 10),
        recurring_themes=distinct([*themes, *(row["name"] for row in shown(rows(inputs, "tags"), 3))], 10),
        frequent_topics=frequent_words(inputs, 10, memories=2),
    )


def essence(inputs: ProfileInputs, owner_edits: OwnerEdits, interests: Sequence[str]) -> Essence:
    cleared = cleared_at(owner_edits)
    after = stamp(cleared) if cleared else ""
    values = (row["values"] for row in rows(inputs, "weighty_words") if row["created_at"] > after)
    quality = 0.5 * min(inputs.memories / ENOUGH_MEMORIES, 1) + (0.5 if owner_edits.analysis else 0)
    return Essence(
        dominant_traits=ranked_traits(owner_edits.analysis)[:3] if owner_edits.analysis else [],
        core_interests=(frequent_words(inputs, 5, after=after) or [*interests[:5]])
        if infers(owner_edits)
        else [],
        core_values=top_words(values, 5) if infers(owner_edits) else [],
        key_memory_ids=[row["id"] for row in rows(inputs, "weighty_words")[:10] if row["rank"] >= 0],
        data_quality=round(quality, 4),
    )
