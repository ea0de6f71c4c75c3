"""A detailed profile, laid out for a terminal."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from corememory.base.text import excerpt
from corememory.overview.document import Profile
from corememory.profile.pointers import flatten

Line = tuple[str, str, str]
"""A label, a value and a remark."""
_BARS = "▁▂▃▄▅▆▇█"
# Control codes drive a terminal, and direction overrides can make a line read as something else.
_UNSAFE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def show_profile(profile: Profile, console: Console | None = None) -> None:
    """Print the detailed format of `get_profile`."""
    console, found = console or Console(), profile.wire()
    console.print(_plain(found["summary"]))
    for title, lines in (
        ("Profile", _fields(found)),
        ("The app's fields", _app_fields(found)),
        ("Suggested changes", _suggestions(found)),
        ("Memories", _statistics(found)),
        ("Insights", _insights(found)),
        ("Latest", ((s["date"][:10], excerpt(s["excerpt"], 100), "") for s in found["snippets"]["recent"])),
        ("Most significant", _significant(found)),
        ("Next", _next_steps(found)),
    ):
        table = Table.grid(padding=(0, 2))
        table.add_column(style="cyan", min_width=14, overflow="fold")
        table.add_column(overflow="fold")
        for label, value, remark in lines:
            if value:
                table.add_row(_plain(label), _plain(value) + _plain(remark and f"  ({remark})", "dim"))
        if table.row_count:
            console.print(Text(f"\n{title}", "bold"), Padding.indent(table, 2))


def _plain(text: str, style: str = "") -> Text:
    """Users' text, which rich takes for no markup and the terminal for no codes."""
    return Text(_UNSAFE.sub(" ", text), style)


def _fields(found: Mapping[str, Any]) -> Iterator[Line]:
    host = found.get("host", {})
    values = dict(flatten(found["profile"])) | dict(flatten(found["core"]))
    return _with_origins(values, host.get("provenance", {}) | host.get("overview_provenance", {}))


def _app_fields(found: Mapping[str, Any]) -> Iterator[Line]:
    return _with_origins(dict(flatten(found.get("app", {}))), found.get("host", {}).get("app_provenance", {}))


def _with_origins(values: Mapping[str, Any], provenance: Mapping[str, Any]) -> Iterator[Line]:
    for path, origin in provenance.items():
        remark = f"{origin['actor']}, {origin['confidence']:.0%}" if origin["inferred"] else origin["actor"]
        yield _label(path), "kept empty" if origin["held_empty"] else _worded(values[path]), remark


def _suggestions(found: Mapping[str, Any]) -> Iterator[Line]:
    for each in found.get("host", {}).get("suggestions", []):
        yield _label(each["path"]), _worded(each["value"]), f"“{excerpt(each['evidence'][0]['quote'], 80)}”"


def _statistics(found: Mapping[str, Any]) -> Iterator[Line]:
    statistics, hidden = found["statistics"], found.get("host", {}).get("sensitive_memories")
    if statistics["total_memories"] or hidden:
        yield "Total", f"{statistics['total_memories']:,}", f"and {hidden:,} sensitive" if hidden else ""
    if statistics["total_memories"]:
        yield (
            "Dates",
            " to ".join(dict.fromkeys(statistics["date_range"][end][:10] for end in ("oldest", "newest"))),
            "",
        )
        days = statistics["activity"]["by_weekday"]
        tallest = max(days.values())
        bars = (
            f"{day[:3].title()} {_BARS[count * (len(_BARS) - 1) // tallest]}" for day, count in days.items()
        )
        yield "Activity", "  ".join(bars), ""
    yield "Links", f"{statistics['total_relationships']:,}" if statistics["total_relationships"] else "", ""
    yield "Types", _counted(found["categories"]["top_types"], "type"), ""
    yield "Tags", _counted(statistics["common_tags"][:10], "tag"), ""
    yield "People", _counted(statistics["people_most_mentioned"][:5], "name"), ""
    yield "Projects", _worded(found["categories"]["active_projects"]), ""


def _insights(found: Mapping[str, Any]) -> Iterator[Line]:
    insights, essence = found["insights"], found["essence"]
    yield (
        "Big Five",
        ", ".join(f"{each['name']} {each['score']:.2f}" for each in essence["dominant_traits"]),
        "",
    )
    yield "Values", _worded(essence["core_values"]), ""
    yield "Focus", _worded(insights["focus_areas"]), ""
    yield "Patterns", "\n".join(insights["patterns"]), ""
    yield "Communication", insights["communication_notes"], ""


def _significant(found: Mapping[str, Any]) -> Iterator[Line]:
    for each in found["snippets"]["significant"]:
        yield f"Weight {each['weight']:.2g}", excerpt(each["excerpt"], 100), ""


def _next_steps(found: Mapping[str, Any]) -> Iterator[Line]:
    yield "Still unknown", _worded(found["gaps"]), "set them with profile_update"
    yield "Try searching", "\n".join(found["discovery"]["sample_queries"][:4]), ""
    yield "Reminders", "\n".join(found["discovery"]["nudges"]), ""


def _label(pointer: str) -> str:
    return pointer.rpartition("/")[2].replace("_", " ").capitalize().replace("Ai ", "AI ")


def _counted(rows: Iterable[Mapping[str, Any]], key: str) -> str:
    return ", ".join(f"{row[key]} {row['count']:,}" for row in rows)


def _worded(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_worded, value))
    if isinstance(value, dict):
        name = value.get("name") or value.get("description") or value["code"]
        detail = value.get("relationship") or value.get("date") or value.get("proficiency")
        return f"{name} ({detail.removeprefix('--')})" if detail else str(name)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
