"""A row of a table, or a JSON object, as a memory."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice
from typing import Any, get_args

import yaml

from corememory.base.caching import cached_property
from corememory.base.errors import InvalidInput
from corememory.base.text import normalise, stable_hash
from corememory.memories.memory import MAX_BYTES, Context, MemoryType
from corememory.storage.user_store import is_id
from corememory.transfer.formats.dates import order_shown_by, read_time
from corememory.transfer.formats.items import Item, Notice, Record, Unreadable
from corememory.transfer.importing.options import FIELDS, ImportOptions

_SET_BY_SERVER = ("updated_at", "version", "source")
_SAMPLED_ROWS = 1000
_MAX_NAME = 1000
_MAX_NUMBER = 200
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)? ?([ap]m)?", re.IGNORECASE)
_ROLES = {"user": "user", "human": "user", "me": "user", "assistant": "assistant", "ai": "assistant"}


def plain(name: str) -> str:
    """A column's name without what varies between spellings of it."""
    return re.sub(r"[\W_]+", "", name[:_MAX_NAME].lower())


@cache
def _names() -> dict[str, list[str]]:
    others = yaml.safe_load(files(__package__).joinpath("columns.yaml").read_text("utf-8"))
    return {
        field: [plain(name) for name in (field, *others.get(field, ()))] for field in (*FIELDS, "context")
    }


def match_columns(columns: tuple[str, ...], chosen: tuple[tuple[str, str], ...] = ()) -> dict[str, str]:
    """For each field, the column that holds it. `chosen` pairs of field and column come first."""
    free = {plain(column): column for column in reversed(columns)}
    matched = {field: free.pop(plain(column)) for field, column in chosen if plain(column) in free}
    for field, names in _names().items():
        if field not in dict(chosen) and (name := next((name for name in names if name in free), None)):
            matched[field] = free.pop(name)
    return matched


def split_tags(value: object) -> list[str]:
    """Tags from a list, or from text in which commas, semicolons, bars or `#` part them."""
    if isinstance(value, list):
        return [tag for item in value if item is not None and (tag := str(item).strip().lstrip("#"))]
    if len(text := str(value)) > MAX_BYTES:
        raise InvalidInput.at("tags", f"is larger than {MAX_BYTES // 1024} KB, the limit for a memory")
    parts = re.split(r"[,;|\n]|\s(?=#)", text.strip().removeprefix("[").removesuffix("]"))
    return split_tags([part.strip().strip("\"'") for part in parts])


def read_sensitivity(value: object) -> str:
    word = str(value).strip().lower()
    if word in ("sensitive", "private", "confidential", "secret", "true", "yes", "1"):
        return "sensitive"
    if word in ("normal", "public", "false", "no", "0"):
        return "normal"
    raise InvalidInput.at("sensitivity", "must be `normal` or `sensitive`")


def typed(name: str, value: Any) -> Any:
    """The value of a field, from the text that a table or front matter holds for it."""
    if name == "tags" or name == "related_entities":
        return split_tags(value)
    if name == "sensitivity":
        return read_sensitivity(value)
    if name in ("content", "title", "id", "conversation_id", "speaker") and isinstance(
        value, str | int | float
    ):
        return str(value).strip()
    if not isinstance(value, str):
        return value
    if name in ("weight", "priority_score", "turn", "template_version") and len(value) <= _MAX_NUMBER:
        with suppress(ValueError):
            number = float(normalise(value).replace(",", ".").replace("%", "e-2").replace(" ", ""))
            return int(number) if name in ("turn", "template_version") and number.is_integer() else number
    if name == "role":
        return _ROLES.get(value.strip().lower(), "other")
    return value.strip().lower() if name == "type" else value.strip()


def is_type(value: object) -> bool:
    return value in get_args(MemoryType)


class RowKeys:
    """A row with no id is known by its text, its time and its speaker, and by how many such came before."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def of(self, content: object, at: datetime | None, context: object) -> tuple[str, ...]:
        said = stable_hash(ascii([content, str(at and at.astimezone(UTC)), context]))
        self._seen[said] += 1
        return "row", said, str(self._seen[said])


class Rows:
    """Reads the rows of one file. `again` gives all of them anew, for what one row cannot tell."""

    def __init__(
        self,
        name: str,
        options: ImportOptions,
        again: Callable[[], Iterable[object]],
        *,
        is_json: bool = False,
    ) -> None:
        self._name, self._options, self._again = name, options, again
        self._may_be_strict = is_json and not (options.keep_extra or options.fields)
        self._keys = RowKeys()
        self._match_columns = lru_cache(maxsize=8)(match_columns)

    def read(self, place: str, row: object) -> Iterator[Item]:
        """JSON in a file that has `content` is a memory as the API takes it, and is checked as strictly."""
        if not isinstance(row, dict):
            raise InvalidInput('It is not an object with fields, such as {"content": "..."}.')
        strict = self._may_be_strict and ("content" in row or self._holds_memories)
        if strict and "content" not in map(plain, row) and not row.get("structured_content"):
            raise InvalidInput.at("content", "is missing")
        matched = self._match(row)
        used = {*matched.values(), *(_SET_BY_SERVER if strict else ())}
        extra = {name: value for name, value in row.items() if name not in used and not _empty(value)}
        fields = {name: row[column] for name, column in matched.items() if row[column] is not None}
        if strict and extra:
            advice = "is not a known field; --keep-extra keeps such fields as metadata"
            raise InvalidInput.at(next(iter(extra))[:100], advice)
        if not strict:
            fields = self._loosely(fields, extra)
            for name in extra.keys() - {"id"}:
                yield Notice(f"`{name[:100]}` is kept as metadata. --field FIELD=NAME maps it to a field.")
        if "content" not in fields and not fields.keys() >= {"template_id", "structured_content"}:
            advice = (
                "is empty" if "content" in matched else "is missing; name its field with --field content=NAME"
            )
            raise InvalidInput.at("content", advice)
        for name in ("created_at", "expires"):
            if name in fields:
                fields[name] = self._time(fields[name], name)
        yield from self._place_in_conversation(fields)
        yield self._record(
            place, {name: value for name, value in fields.items() if value is not None}, strict
        )

    @cached_property
    def _holds_memories(self) -> bool:
        return any(isinstance(row, dict) and "content" in row for row in islice(self._again(), _SAMPLED_ROWS))

    def _match(self, row: Mapping[str, Any]) -> dict[str, str]:
        return self._match_columns(tuple(row), tuple(self._options.fields.items()))

    def _loosely(self, given: dict[str, Any], extra: dict[str, Any]) -> dict[str, Any]:
        fields = {name: typed(name, value) for name, value in given.items() if not _empty(value)}
        if "content" not in fields and "title" in fields:
            fields["content"] = fields.pop("title")
        for name, value in list(extra.items()):
            if plain(name) == "time" and _CLOCK.fullmatch(str(value).strip()) and "created_at" in fields:
                fields["created_at"] = f"{fields['created_at']} {extra.pop(name)}"
        if not isinstance(weight := fields.get("weight", 0), int | float) or not 0 <= weight <= 1:
            del fields["weight"]
            extra["weight"] = given["weight"]  # Someone's kilograms, or `N/A`.
        if "type" in fields and not is_type(fields["type"]):
            extra["type"] = fields.pop("type")
        for name in ("context", "metadata"):
            if not isinstance(fields.get(name, {}), dict):
                extra[name] = fields.pop(name)
        # Row numbers would collide with those of the next file, so they only name a row within this one.
        if isinstance(id := fields.get("id"), str) and (id.isdigit() or not is_id(id)):
            extra["id"] = fields.pop("id")
        if extra:
            fields["metadata"] = fields.get("metadata", {}) | extra
        return fields

    def _time(self, value: object, field: str) -> datetime | None:
        try:
            return read_time(value, self._options, field)
        except Unreadable:
            return read_time(value, self._as_the_file_shows, field)

    @cached_property
    def _as_the_file_shows(self) -> ImportOptions:
        rows = (row for row in self._again() if isinstance(row, dict))
        order = order_shown_by(row.get(self._match(row).get("created_at")) for row in rows)
        return self._options.model_copy(update={"dates": order})

    def _place_in_conversation(self, fields: dict[str, Any]) -> Iterator[Notice]:
        context = {name: fields.pop(name) for name in Context.model_fields if name in fields}
        if "context" in fields:
            if context and isinstance(fields["context"], dict):
                fields["context"] = context | fields["context"]
            return
        if "role" in context:
            context["role"] = typed("role", context["role"])
        elif isinstance(speaker := context.get("speaker"), str):
            context["role"] = "user" if self._options.is_me(speaker) else typed("role", speaker)
            if not self._options.me:
                yield Notice("Rows that name a speaker count as others' words. Name yourself with --me.")
        if self._options.role:
            context.setdefault("role", self._options.role)
        if context:
            fields["context"] = context

    def _record(self, place: str, fields: dict[str, Any], strict: bool) -> Record:
        metadata = fields.get("metadata")
        if "id" in fields:
            return Record(place, (), fields, divisible=not strict)
        if "path" in fields:
            return Record(place, ("path", str(fields["path"]).lower()), fields, divisible=False)
        if not strict and isinstance(metadata, dict) and "id" in metadata:
            return Record(place, ("row", self._name, str(metadata["id"])), fields, movable=True)
        content = fields.get("content", fields.get("structured_content"))
        key = self._keys.of(content, fields.get("created_at"), fields.get("context"))
        return Record(place, key, fields, divisible=not strict)


def _empty(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))
