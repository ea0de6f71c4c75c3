"""The `.env` files of a codebase, as the Firebase CLI reads them."""

import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from corememory.deploying.app_files import read_json, read_text

PREFIX = "COREMEMORY_"


def settings_in(source: Path, project: str | None, *, emulated: bool = False) -> dict[str, str]:
    """Our variables in `.env`, then in the project's own file, and under the emulators in `.env.local`."""
    suffixes = [*([project, *_aliases(source, project)] if project else []), *(["local"] if emulated else [])]
    found: dict[str, str] = {}
    for path in (source / ".env", *(source / f".env.{suffix}" for suffix in suffixes)):
        if path.is_file():
            found |= settings_of(read_text(path))
    return found


def settings_of(text: str) -> dict[str, str]:
    values = dotenv_values(stream=StringIO(text), interpolate=False)
    return {name: value for name, value in values.items() if name.startswith(PREFIX) and value}


def with_settings(text: str, values: Mapping[str, str]) -> str:
    """Each takes the place of its line, even of one that is commented out, or else goes at the end."""
    for name, value in values.items():
        if settings_of(text).get(name) == value:
            continue
        lines = text.splitlines()
        sets = re.compile(rf"\s*(# ?)?(export\s+)?{name}\s*=")
        places = sorted((not found[1], n) for n, line in enumerate(lines) if (found := sets.match(line)))
        at = places[-1][1] if places else len(lines)
        lines[at : at + 1] = [f'{name}="{value}"']
        text = "\n".join(lines) + "\n"
    return text


def projects_of(app: Path) -> dict[str, str]:
    """The projects in `.firebaserc`, by alias."""
    path = app / ".firebaserc"
    projects = read_json(path).get("projects") if path.is_file() else None
    return projects if isinstance(projects, dict) else {}


def _aliases(source: Path, project: str) -> list[str]:
    folders = (source.resolve(), *source.resolve().parents)
    app = next((folder for folder in folders if (folder / "firebase.json").is_file()), source)
    return [alias for alias, id in projects_of(app).items() if id == project]
