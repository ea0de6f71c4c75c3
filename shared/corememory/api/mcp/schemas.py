"""Tools' JSON Schemas, in the plain form that every client accepts: no `$ref`, and an object at the top."""

from typing import Any

from corememory.base.shapes import Shape

Schema = dict[str, Any]
_ERROR = {
    "type": "object",
    "description": "Only in a failed call.",
    "properties": {"code": {"type": "string"}, "message": {"type": "string"}},
    "required": ["code", "message"],
}
_HOLD_ONE = ("items", "additionalProperties", "propertyNames", "not")
_HOLD_LIST = ("anyOf", "oneOf", "allOf", "prefixItems")
_HOLD_MAP = ("properties", "patternProperties")
_DROPPED = ("title", "$defs", "$ref", "discriminator")


def input_schema(arguments: type[Shape]) -> Schema:
    schema = arguments.model_json_schema()
    plain: Schema = _plain(schema, schema.get("$defs", {}))
    plain.pop("description", None)
    return plain


def without_null(field: Schema) -> Schema:
    """An optional field as its first type alone: a model leaves it out, and need not be told of null."""
    first: Schema = field.get("anyOf", [{}])[0]
    return first | {key: value for key, value in field.items() if key != "anyOf" and value is not None}


def output_schema(result: type[Shape], without: str = "") -> Schema:
    """Some clients check a failed call's content against this too, so it allows for an error."""
    schema = result.model_json_schema(mode="serialization")
    plain = _plain(schema, schema.get("$defs", {}))
    fields = {name: field for name, field in plain.get("properties", {}).items() if name != without}
    required = [name for name in plain.get("required", ()) if name != without]
    return {
        "type": "object",
        "properties": {"warning": {"type": "string"}, "error": _ERROR} | fields,
        "anyOf": [{"required": required}, {"required": ["error"]}],
    }


def _plain(schema: Any, definitions: Schema) -> Any:
    """Inline references and drop generated titles. One back to an enclosing schema allows anything."""
    if not isinstance(schema, dict):
        return schema
    plain: Schema = {}
    if name := schema.get("$ref", "").rpartition("/")[2]:
        plain = _plain(definitions.get(name, {}), {k: v for k, v in definitions.items() if k != name})
    for key, value in schema.items():
        if key in _HOLD_ONE:
            plain[key] = _plain(value, definitions)
        elif key in _HOLD_LIST:
            plain[key] = [_plain(item, definitions) for item in value]
        elif key in _HOLD_MAP:
            plain[key] = {field: _plain(item, definitions) for field, item in value.items()}
        elif key not in _DROPPED:
            plain[key] = value
    return plain
