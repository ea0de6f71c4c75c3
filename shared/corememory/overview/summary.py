"""The summary and insights: sentences from templates, which are always current, and then the model's."""

import re
from collections.abc import Sequence

from corememory.base.text import excerpt
from corememory.language.codes import country_name
from corememory.overview.document import Categories, Insights, Statistics, TypeCount
from corememory.overview.prose import Prose
from corememory.profile.layers import WiderProfile
from corememory.profile.schema import CoreProfile

ENOUGH_FOR_PATTERNS = 10
MARKED = 1.75
"""How far above an even spread a count must be to make a pattern."""
_PART = 60


def introduction(core: CoreProfile, wider: WiderProfile) -> str:
    """Who the owner is, or nothing."""
    job = _part(f"as{_article(wider.occupation)}", wider.occupation) + _part("at", wider.company)
    place = _place(core.location.city, core.location.country) if core.location else ""
    facts = " and ".join(filter(None, (job and f"works{job}", place and f"lives{_part('in', place)}")))
    name = excerpt(core.preferred_name or core.name or "", _PART)
    opening = f"{name or 'The user'} {facts}." if facts else name and f"The user is called {name}."
    interests = f"Interests include {_listed(core.interests[:5])}." if core.interests else ""
    return f"{opening} {interests}".strip()


def _place(city: str | None, code: str | None) -> str:
    country = country_name(code) if code else ""
    if city:
        return f"{city}, {country}" if country else city
    return f"the {country}" if re.search("^United |Republic$|lands$|^Philippines", country) else country


def summary(
    who: str, statistics: Statistics, categories: Categories, topics: Sequence[str], prose: Prose | None
) -> str:
    sentences = [who, _holdings(statistics.total_memories, categories.top_types[:3])]
    sentences.append(f"Key topics: {_listed(topics[:5])}." if topics else "")
    written = [" ".join(prose.said(kind)) for kind in ("summary", "pattern")] if prose else []
    return "\n\n".join(filter(None, [" ".join(filter(None, sentences)), *written]))


def insights(
    who: str, core: CoreProfile, statistics: Statistics, categories: Categories, prose: Prose | None
) -> Insights:
    """The model's, where it wrote any. Otherwise what counts and rules can say."""
    counted = Insights(
        summary=who,
        patterns=_patterns(statistics),
        focus_areas=(categories.active_projects[:2] + categories.recurring_themes)[:5],
        communication_notes=_communication(core),
    )
    if prose is None:
        return counted
    return Insights(
        summary=" ".join(prose.said("summary")[:3]) or counted.summary,
        patterns=prose.said("pattern") + counted.patterns,
        focus_areas=prose.said("focus_area") or counted.focus_areas,
        communication_notes=counted.communication_notes or " ".join(prose.said("communication_note")),
        last_generated=prose.generated_at,
    )


def _holdings(total: int, types: Sequence[TypeCount]) -> str:
    if not total:
        return "No memories are stored yet. Save one, and this profile starts to fill itself in."
    stored = "1 memory is stored" if total == 1 else f"{total:,} memories are stored"
    if len(types) == 1:
        return f"{stored}, of type {types[0].type}."
    return f"{stored}; the commonest types are {_listed([f'{t.type} ({t.count:,})' for t in types])}."


def _patterns(statistics: Statistics) -> list[str]:
    total, days = statistics.total_memories, statistics.activity.by_weekday
    oldest, newest = statistics.date_range.oldest, statistics.date_range.newest
    # An import with no dates lands on one day, which says nothing of anyone's habits.
    if total < ENOUGH_FOR_PATTERNS or not (oldest and newest) or (newest - oldest).days < 14:
        return []
    weekend, busiest = days["saturday"] + days["sunday"], max(days, key=lambda day: days[day])
    if weekend / total >= MARKED * 2 / 7:
        return [f"Saves memories mostly at weekends ({weekend / total:.0%} of them)."]
    if days[busiest] / total >= MARKED / 7:
        return [f"Saves memories most often on {busiest.title()}s ({days[busiest] / total:.0%} of them)."]
    return []


def _communication(core: CoreProfile) -> str:
    given = core.communication.wire() if core.communication else {}
    return " ".join(f"Preferred {name}: {excerpt(value, _PART)}." for name, value in given.items())


def _article(job: str | None) -> str:
    """A capital may start a title, such as "Head of Design", which takes none."""
    if not job or not re.match(r"(?!(an?|the) )[a-z]", job):
        return ""
    return " an" if re.match(r"[aeio]|u[^ins]|un[^i]", job) else " a"


def _part(word: str, value: str | None) -> str:
    return f" {word} {excerpt(value, _PART)}" if value else ""


def _listed(items: Sequence[str]) -> str:
    *others, last = [excerpt(item, _PART) for item in items] or [""]
    return f"{', '.join(others)} and {last}" if others else last
