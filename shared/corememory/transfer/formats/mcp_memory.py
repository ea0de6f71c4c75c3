"""The MCP memory server's file, and the output of its `read_graph`. A model wrote all of it."""

from collections.abc import Iterator
from typing import Any

from corememory.base.errors import InvalidInput
from corememory.base.text import normalise
from corememory.transfer.formats.items import Item, Notice, Record, Skipped, one_record
from corememory.transfer.formats.json_stream import Values
from corememory.transfer.formats.rows import plain
from corememory.transfer.importing.options import ImportOptions

_MAX_NAME = 200


def recognises(value: dict[str, Any]) -> bool:
    names = set(map(plain, value))
    return "content" not in names and bool(names & {"entitytype", "observations", "relationtype"})


def read(values: Values, options: ImportOptions) -> Iterator[Item]:
    if options.role is None:
        yield Notice("A model wrote these memories, so they are no evidence about you without --role user.")
    for place, value in values:
        yield from one_record(place, value, _read, options)


def _read(place: str, value: dict[str, Any], options: ImportOptions) -> Iterator[Item]:
    row = {plain(name): item for name, item in value.items()}
    kind = row.get("type") or ("relation" if "relationtype" in row else "entity")
    kind = plain(normalise(kind[:_MAX_NAME]))
    if kind == "entity":
        name = _named(row, "name", "entityname")
        if len(name) > _MAX_NAME:
            raise InvalidInput.at("name", f"is longer than {_MAX_NAME} characters")
        observations = row.get("observations") or []
        observations = [observations] if isinstance(observations, str) else observations
        said = [f"{name}: {text.strip()}" for text in observations if text.strip()]
        names = [name]
        said = said or [f"{name} ({row.get('entitytype') or 'entity'})"]
    elif kind == "relation":
        names = [_named(row, "from", "fromid"), _named(row, "to", "toid")]
        said = [f"{names[0]} {_named(row, 'relationtype')} {names[1]}."]
    else:
        yield Skipped("a line that is neither an entity nor a relation")
        return
    others = [
        name for name in names if name.lower() not in ("user", "default user") and not options.is_me(name)
    ]
    for text in said:
        context = {"role": options.role or "assistant"}
        fields = {"content": text, "type": "memory", "related_entities": others, "context": context}
        yield Record(place, ("mcp", text), fields)


def _named(row: dict[str, Any], *keys: str) -> str:
    name = next((row[key] for key in keys if row.get(key)), None)
    if not isinstance(name, str):
        raise InvalidInput.at(keys[0], "must be text, and not empty")
    return name.replace("_", " ").strip()
