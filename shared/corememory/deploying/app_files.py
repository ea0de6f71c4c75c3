"""Reading an app's files, and changing several of them together or not at all."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from corememory.base.errors import InvalidInput

_STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', re.S)


def packaged(name: str) -> str:
    return (Path(__file__).parent / "files" / name).read_text(encoding="utf-8")


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InvalidInput(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise InvalidInput(f"{path} is not UTF-8 text.") from None


def without_comments(text: str) -> str:
    """The Firebase CLI allows comments in JSON, and `firebase init` writes some."""
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


def read_json(path: Path) -> dict[str, Any]:
    try:
        value = json.loads(without_comments(read_text(path)))
    except ValueError as error:
        raise InvalidInput(f"{path} is not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise InvalidInput(f"{path} must hold a JSON object.")
    return value


def entries(config: dict[str, Any], product: str) -> list[dict[str, Any]]:
    """A product's entries in firebase.json, which has one or a list of them."""
    found = config.get(product, [])
    listed = found if isinstance(found, list) else [found]
    if not all(isinstance(entry, dict) for entry in listed):
        raise InvalidInput(f"In firebase.json, `{product}` must be an object or a list of objects.")
    return listed


def json_text(value: object, indent: str = "  ") -> str:
    return json.dumps(value, indent=indent, ensure_ascii=False) + "\n"


@dataclass
class Changes:
    files: dict[Path, bytes | None] = field(default_factory=dict)
    """Only those that differ from what is there. None deletes one."""
    warnings: list[str] = field(default_factory=list)

    def write(self, path: Path, content: str | bytes) -> None:
        """A text keeps the line ends that its file has."""
        if path.is_dir():
            raise InvalidInput(f"{path} is a folder, and must be a file.")
        if isinstance(content, bytes):
            if not path.exists() or path.read_bytes() != content:
                self.files[path] = content
        elif not path.exists() or read_text(path) != content:
            has_returns = path.exists() and b"\r\n" in path.read_bytes()
            self.files[path] = (content.replace("\n", "\r\n") if has_returns else content).encode()

    def write_json(self, path: Path, value: dict[str, Any]) -> None:
        if path.exists() and read_json(path) == value:
            return
        old = read_text(path) if path.exists() else ""
        if without_comments(old) != old:
            self.warnings.append(f"The comments in {path.name} are not kept.")
        indent = re.search(r'^([ \t]+)"', old, re.M)
        self.write(path, json_text(value, indent[1] if indent else "  "))

    def listed(self) -> Iterator[tuple[Literal["create", "update", "delete"], Path]]:
        for path, content in sorted(self.files.items()):
            yield "delete" if content is None else "update" if path.exists() else "create", path

    def apply(self) -> None:
        """Every file is written beside its place first, so a full disk or a locked folder changes none."""
        staged: dict[Path, Path] = {}
        with ExitStack() as undo:
            for path, content in self.files.items():
                if content is not None:
                    staged[path.resolve()] = _stage(path.resolve(), content, undo)
            undo.pop_all()
        for path, draft in staged.items():
            draft.replace(path)
        for path in (path for path, content in self.files.items() if content is None):
            path.unlink()


def _stage(path: Path, content: bytes, undo: ExitStack) -> Path:
    draft = path.with_name(f"{path.name}.corememory-new")
    try:
        for folder in reversed([folder for folder in path.parents if not folder.exists()]):
            folder.mkdir()
            undo.callback(folder.rmdir)
        undo.callback(_discard, draft)
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
    except OSError as error:
        raise InvalidInput(f"{path} cannot be written: {error.strerror}. No file was changed.") from None
    return draft


def _discard(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()
