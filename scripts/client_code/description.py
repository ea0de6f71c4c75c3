"""The table of operations as the clients see it: JSON Schemas with plain names, and what may be retried."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from corememory.api.table import Operation, table

Schema = dict[str, Any]
Repeat = Literal["always", "with_request_id", "never"]


@dataclass(frozen=True)
class Method:
    name: str
    about: str
    arguments: Schema
    result: str
    repeat: Repeat
    """When a request that may have arrived can be sent again."""
    whole_account: bool

    @property
    def arguments_name(self) -> str:
        return f"{self.name.title().replace('_', '')}Arguments"


@dataclass(frozen=True)
class Description:
    methods: list[Method]
    inputs: dict[str, Schema]
    """The shapes within arguments. A `$ref` is a key of this, or in a result, of `results`."""
    results: dict[str, Schema]
    """In these, `required` lists the fields that every reply has."""


class _AsSent(GenerateJsonSchema):
    """Pydantic calls a field with a default optional, though the server always sends it."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        if self.mode == "serialization":
            return field.get("serialization_exclude_if") is None
        return super().field_is_required(field, total)

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described, model = super().model_schema(schema), schema["cls"]
        if self.mode == "serialization" and model.__pydantic_decorators__.model_serializers:
            described["required"] = [name for name, each in model.model_fields.items() if each.is_required()]
        return described


@cache
def describe() -> Description:
    operations = list(table().values())
    arguments, inputs = _schemas([each.arguments for each in operations], "validation", "Input")
    result_names, results = _schemas([each.result for each in operations], "serialization", "")
    methods = [
        Method(
            name=operation.name,
            about=f"{operation.description} Needs {operation.requirement}.",
            arguments=inputs[given],
            result=result,
            repeat=_repeat(operation),
            whole_account=operation.whole_account,
        )
        for operation, given, result in zip(operations, arguments, result_names, strict=True)
    ]
    nested = set(re.findall(r'"\$ref": "(\w+)"', json.dumps(inputs)))
    return Description(methods, {name: inputs[name] for name in sorted(nested)}, results)


def alternatives(schema: Schema) -> list[Schema]:
    """The members of a union, or nothing if it is not one."""
    if isinstance(schema.get("type"), list):
        return [schema | {"type": kind} for kind in schema["type"]]
    members: list[Schema] = schema.get("anyOf") or schema.get("oneOf") or []
    return members


def _repeat(operation: Operation) -> Repeat:
    if operation.effect == "read":
        return "always"
    return "with_request_id" if "request_id" in operation.arguments.model_fields else "never"


def _schemas(
    models: Sequence[type[BaseModel]], mode: JsonSchemaMode, suffix: str
) -> tuple[list[str], dict[str, Schema]]:
    """The name of each model's schema, and every schema by name."""
    references, whole = models_json_schema(
        [(model, mode) for model in models], ref_template="{model}", schema_generator=_AsSent
    )
    names: dict[str, str] = {}
    for key in whole["$defs"]:
        name = _plain(key) + suffix
        names[key] = name + (str(len(names)) if name in names.values() else "")
    text = re.sub(r'"\$ref": "([^"]+)"', lambda found: f'"$ref": "{names[found[1]]}"', json.dumps(whole))
    schemas = {names[key]: schema for key, schema in json.loads(text)["$defs"].items()}
    return [names[references[model, mode]["$ref"]] for model in models], dict(sorted(schemas.items()))


def _plain(key: str) -> str:
    """Pydantic tells namesakes apart by their whole path. The package is enough: `ProfileSuggestion`."""
    steps = [step for step in key.split("__") if not step.isdigit()]
    return re.sub(r"\W", "", steps[1].title() + steps[-1] if len(steps) > 2 else steps[-1])
