"""Reading an export. Every checksum and every row is checked before anything is restored."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

import orjson
from pydantic import ValidationError

from corememory.base.errors import refusal
from corememory.storage.user_store import DEFAULT_SPACE, SPACES, is_space
from corememory.transfer.exporting.parts import KIND, MANIFEST, PARTS, VERSION, Manifest, folder_of
from corememory.transfer.formats.items import Unreadable
from corememory.transfer.formats.limits import check_value, json_parts, lines_of
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.pieces import Kept
from corememory.transfer.importing.sources import File


def exports_among(files: Sequence[File]) -> tuple[dict[PurePosixPath, list[File]], list[File]]:
    """The files of each export by its folder, and all other files."""
    exports: dict[PurePosixPath, list[File]] = {folder: [] for folder in sorted(_export_folders(files))}
    outermost: list[PurePosixPath] = []
    for folder in exports:
        if not (outermost and folder.is_relative_to(outermost[-1])):
            outermost.append(folder)
    others: list[File] = []
    for file in files:
        before = bisect_left(outermost, file.path)
        is_inside = before and file.path.is_relative_to(outermost[before - 1])
        (exports[outermost[before - 1]] if is_inside else others).append(file)
    return exports, others


def _export_folders(files: Sequence[File]) -> set[PurePosixPath]:
    """The folders among these files that are exports, whole or not."""
    names = {file.name for file in files}
    found = {f.path.parent for f in files if f.path.name == MANIFEST and KIND.encode() in f.head(200)}
    beside = {file.path.parent for file in files if file.path.name == "host.json"}
    found |= {folder for folder in beside if str(folder / "import_ledger.jsonl") in names}
    return {each for each in found if not (each.parent.name == SPACES and each.parent.parent in found)}


def read(folder: PurePosixPath, files: Sequence[File], options: ImportOptions) -> Iterator[Kept]:
    by_name = {str(file.path.relative_to(folder)): file for file in files}
    manifest = _manifest(by_name.get(MANIFEST))
    for name, checksum in manifest.files.items():
        if name not in by_name:
            raise Unreadable(f"The export is not whole: {name} is missing.")
        if by_name[name].sha256() != checksum.sha256:
            raise Unreadable(f"The export is damaged or was edited: {name} does not match its checksum.")
    spaces = [DEFAULT_SPACE, *_named_spaces(by_name)]
    parts = {folder_of(space) + name for space in spaces for name in PARTS}
    if unlisted := sorted(by_name.keys() & parts - manifest.files.keys()):
        raise Unreadable(f"The export was edited: {unlisted[0]} is not in its manifest.")
    for space in spaces:
        yield from _rows_of(space, by_name, options)


def _named_spaces(names: Iterable[str]) -> list[str]:
    found = {name.split("/")[1] for name in names if name.startswith(f"{SPACES}/") and name.count("/") > 1}
    if wrong := sorted(name for name in found if not is_space(name) or name == DEFAULT_SPACE):
        raise Unreadable(f"The export was edited: {SPACES}/{wrong[0][:80]} cannot be a space.")
    return sorted(found)


def _rows_of(space: str, by_name: Mapping[str, File], options: ImportOptions) -> Iterator[Kept]:
    folder = folder_of(space)
    read = {data["id"] for _, data in _checked(by_name.get(f"{folder}readings.jsonl"), folder)}
    for name in PARTS:
        for place, data in _checked(by_name.get(folder + name), folder):
            if name != "memories.jsonl":
                yield Kept(place, name, data, space=space)
            elif options.sensitive and data.get("sensitivity") != "sensitive":
                yield Kept(place, name, data | {"sensitivity": "sensitive"}, space=space)
            else:
                yield Kept(place, name, data, data["id"] in read, space)


def _checked(file: File | None, folder: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if file is None:
        return
    for row, text in _rows(file):
        place = folder + row
        check_value(place, len(text), json_parts(text), file.max_text)
        try:
            data = orjson.loads(text)
            PARTS[file.path.name].model_validate(data)
        except orjson.JSONDecodeError:
            raise Unreadable(f"The export is damaged: {place} is not JSON.") from None
        except ValidationError as error:
            raise Unreadable(f"The export is damaged: {place}: {refusal(error).message}") from None
        yield place, data


def _manifest(file: File | None) -> Manifest:
    if file is None:
        raise Unreadable(f"The export is not whole: {MANIFEST} is missing.")
    text = file.whole()
    check_value(MANIFEST, len(text), json_parts(text), file.max_text)
    try:
        data = orjson.loads(text)
        if data["version"] > VERSION:
            raise Unreadable("The export was made by a newer version of Core Memory. Upgrade to restore it.")
        return Manifest.model_validate(data)
    except (ValueError, LookupError, TypeError):
        raise Unreadable(f"The export is damaged: {MANIFEST} cannot be read.") from None


def _rows(file: File) -> Iterator[tuple[str, bytes]]:
    if file.suffix == ".json":
        yield file.path.name, file.whole()
        return
    with file.open() as stream:
        for number, line in lines_of(stream, file.max_text):
            yield f"{file.path.name}, line {number}", line
