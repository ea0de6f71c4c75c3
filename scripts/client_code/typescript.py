"""The generated modules of `clients/typescript`."""

import json
import textwrap

from scripts.client_code.description import Description, Schema, alternatives

FOLDER = "clients/typescript/src/generated"
_SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def modules(api: Description, notice: str) -> dict[str, str]:
    given = {method.arguments_name: method.arguments for method in api.methods} | api.inputs
    bodies = {
        "arguments": "\n".join(_declaration(name, schema, given=True) for name, schema in given.items()),
        "results": "\n".join(_declaration(name, schema, given=False) for name, schema in api.results.items()),
        "operations": _operations(api),
    }
    return {f"{FOLDER}/{name}.ts": f"// {notice}\n\n{body}" for name, body in bodies.items()}


def _operations(api: Description) -> str:
    lines = [
        'import type { CallOptions, Traits } from "../sending.js";',
        'import type * as given from "./arguments.js";',
        'import type * as results from "./results.js";',
        "",
        "export interface Signatures {",
        *(
            f"  {each.name}: {{ arguments: given.{each.arguments_name}; result: results.{each.result} }};"
            for each in api.methods
        ),
        "}",
        "",
        "export const TRAITS: Record<string, Traits> = {",
        *(
            f'  {each.name}: {{ repeat: "{each.repeat}", wholeAccount: {json.dumps(each.whole_account)} }},'
            for each in api.methods
        ),
        "};",
        "",
        "export abstract class Operations {",
        "  abstract call<Result>(operation: string, args?: object, options?: CallOptions): Promise<Result>;",
    ]
    for method in api.methods:
        optional = "" if method.arguments.get("required") else "?"
        lines += [
            "",
            *_comment(method.about, "  "),
            f"  {method.name}(",
            f"    args{optional}: given.{method.arguments_name},",
            "    options?: CallOptions,",
            f"  ): Promise<results.{method.result}> {{",
            f'    return this.call("{method.name}", args, options);',
            "  }",
        ]
    return "\n".join([*lines, "}", ""])


def _declaration(name: str, schema: Schema, given: bool) -> str:
    lines = _comment(schema.get("description", ""), "")
    if not schema.get("properties"):
        return "\n".join([*lines, f"export type {name} = {_type(schema, given)};", ""])
    # `object` lets in an SDK's own message, whose type is wider than ours.
    is_open = given and schema.get("additionalProperties") is True
    lines += [f"export type {name} = object | {{" if is_open else f"export interface {name} {{"]
    for key, field in schema["properties"].items():
        optional = "" if key in schema.get("required", ()) else "?"
        lines += _comment(field.get("description", ""), "  ")
        lines += [f"  {key if key.isidentifier() else json.dumps(key)}{optional}: {_type(field, given)};"]
    return "\n".join([*lines, "};" if is_open else "}", ""])


def _comment(text: str, margin: str) -> list[str]:
    lines = textwrap.wrap(" ".join(text.split()).replace("*/", "*\\/"), 100)
    if len(lines) > 1:
        return [f"{margin}/**", *(f"{margin} * {line}" for line in lines), f"{margin} */"]
    return [f"{margin}/** {line} */" for line in lines]


def _type(schema: Schema, given: bool) -> str:
    """`given` is for arguments, where a time may be a `Date`."""
    if members := alternatives(schema):
        return " | ".join(dict.fromkeys(_type(member, given) for member in members))
    if "$ref" in schema:
        return str(schema["$ref"])
    if "enum" in schema or "const" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if schema.get("format") == "date-time" and given:
        return "string | Date"
    if schema.get("type") == "array":
        return f"{'ReadonlyArray' if given else 'Array'}<{_type(schema.get('items', {}), given)}>"
    if schema.get("type") == "object":
        values = schema.get("additionalProperties", True)
        if isinstance(values, dict):
            return f"Record<string, {_type(values, given)}>"
        if values is False and not schema.get("properties"):
            return "Record<string, never>"
        # A value whose type is an interface is no `Record`.
        return "object" if given else "Record<string, unknown>"
    return _SCALARS.get(schema.get("type", ""), "unknown")
