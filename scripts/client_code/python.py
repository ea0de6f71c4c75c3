"""The generated modules of `clients/python`, before ruff formats them."""

import keyword
import textwrap

from pydantic import BaseModel

from scripts.client_code.description import Description, Method, Schema, alternatives

PACKAGE = "clients/python/corememory_client"
_SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
_IMPORTS = """
from __future__ import annotations
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, Required, TypedDict, Unpack
from pydantic import BaseModel
"""
"""Ruff drops those that a module does not use."""


def modules(api: Description, notice: str) -> dict[str, str]:
    bodies = {"arguments": _arguments(api), "results": _results(api), "operations": _operations(api)}
    return {f"{PACKAGE}/{name}.py": f"# {notice}\n{body}\n" for name, body in bodies.items()}


def _arguments(api: Description) -> str:
    lines = ['"""The keywords that each operation takes."""', _IMPORTS]
    for method in api.methods:
        lines += [f"class {method.arguments_name}(TypedDict, total=False):"]
        for name, field in (fields := _nameable(method.arguments)).items():
            kind = _given(field, api)
            required = name in method.arguments.get("required", ())
            lines += [f"    {name}: {f'Required[{kind}]' if required else kind}", *_docstring(field, 4)]
        lines += [] if fields else ["    pass"]
    return "\n".join(lines)


def _results(api: Description) -> str:
    lines = ['"""What the operations return."""', _IMPORTS, "from corememory_client.shapes import Shape"]
    for title, schema in api.results.items():
        lines += [f"class {title}(Shape):", *_docstring(schema, 4)]
        fields = {name: field for name, field in _nameable(schema).items() if not hasattr(BaseModel, name)}
        for name, field in fields.items():
            kind = _returned(field)
            if name not in schema.get("required", ()) or field.get("default", ...) is None:
                kind = f"{kind.removesuffix(' | None')} | None = None"
            lines += [f"    {name}: {kind}", *_docstring(field, 4)]
        lines += [] if fields else ["    pass"]
    return "\n".join(lines)


def _operations(api: Description) -> str:
    def names(methods: list[Method]) -> str:
        return f"frozenset({[method.name for method in methods]})"

    lines = [
        '"""A method for each operation."""',
        _IMPORTS,
        "from corememory_client import arguments, results",
        "from corememory_client.shapes import Shape",
        f"READS = {names([each for each in api.methods if each.repeat == 'always'])}",
        f"WITH_REQUEST_ID = {names([each for each in api.methods if each.repeat == 'with_request_id'])}",
        f"WHOLE_ACCOUNT = {names([each for each in api.methods if each.whole_account])}",
        "RESULTS: dict[str, type[Shape]] = {",
        *(f"{method.name!r}: results.{method.result}," for method in api.methods),
        "}",
    ]
    for title, define, wait in (("Operations", "def", ""), ("AsyncOperations", "async def", "await ")):
        lines += [
            f"class {title}(ABC):",
            "    @abstractmethod",
            f"    {define} call(self, operation: str, arguments: Mapping[str, Any]) -> Any: ...",
        ]
        for method in api.methods:
            keywords, result = f"Unpack[arguments.{method.arguments_name}]", f"results.{method.result}"
            lines += [
                f"    {define} {method.name}(self, **given: {keywords}) -> {result}:",
                *_docstring({"description": method.about}, 8),
                f"        result: {result} = {wait}self.call({method.name!r}, given)",
                "        return result",
            ]
    return "\n".join(lines)


def _nameable(schema: Schema) -> dict[str, Schema]:
    """Any other field still travels, and is read by its key."""
    fields: dict[str, Schema] = schema.get("properties", {})
    return {
        name: each for name, each in fields.items() if name.isidentifier() and not keyword.iskeyword(name)
    }


def _docstring(schema: Schema, indent: int) -> list[str]:
    text = " ".join(schema.get("description", "").split()).replace("\\", "\\\\").replace('"', "'")
    margin = " " * indent
    return textwrap.wrap(text and f'"""{text}"""', 106, initial_indent=margin, subsequent_indent=margin)


def _given(schema: Schema, api: Description) -> str:
    if members := alternatives(schema):
        return " | ".join(dict.fromkeys(_given(member, api) for member in members))
    if "$ref" in schema:
        return _given(api.inputs[schema["$ref"]], api)
    if 0 < len(schema.get("enum", ())) < 8:
        return f"Literal{schema['enum']}"
    if schema.get("format") == "date-time":
        return "datetime | str"
    if schema.get("type") == "array":
        return f"Sequence[{_given(schema.get('items', {}), api)}]"
    return (_SCALARS | {"object": "Mapping[str, Any] | BaseModel"}).get(schema.get("type", ""), "Any")


def _returned(schema: Schema) -> str:
    """With no limits and no choices, since a later server may widen them."""
    if members := alternatives(schema):
        return " | ".join(dict.fromkeys(map(_returned, members)))
    if "$ref" in schema:
        return str(schema["$ref"])
    if schema.get("format") == "date-time":
        return "datetime"
    if schema.get("type") == "array":
        return f"list[{_returned(schema.get('items', {}))}]"
    if schema.get("type") == "object":
        values = schema.get("additionalProperties")
        return f"dict[str, {_returned(values) if isinstance(values, dict) else 'Any'}]"
    return _SCALARS.get(schema.get("type", ""), "Any")
