"""All that a program can name, a line each. At a release: `python -m tests.compatibility.surface`."""

import inspect
import tempfile

import typer

import corememory
from corememory.api.http import create_app
from corememory.api.mcp.tools import TOOLS
from corememory.api.table import table
from corememory.base.settings import Settings
from corememory.cli.main import app


def _of_schema(schema, path, definitions, seen=()):
    if name := schema.get("$ref", "").rpartition("/")[2]:
        yield from _of_schema(definitions[name], path, definitions, (*seen, name)) if name not in seen else ()
    if "type" in schema:
        yield f"{path} is {schema['type']}"
    yield from (f"{path} may be {value!r}" for value in schema.get("enum", ()))
    yield from (f"{path} has {name}" for name in schema.get("required", ()))
    for name, inner in schema.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from _of_schema(inner, f"{path}.{name}", definitions, seen)
    for choice in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _of_schema(choice, path, definitions, seen)
    for inner in (schema.get("items"), schema.get("additionalProperties")):
        yield from _of_schema(inner, f"{path}[]", definitions, seen) if isinstance(inner, dict) else ()


def _of_operations():
    for name, operation in table().items():
        yield f"operation {name} needs {operation.requirement}"
        for part, shape, mode in (
            ("argument", operation.arguments, "validation"),
            ("result", operation.result, "serialization"),
        ):
            schema = shape.model_json_schema(mode=mode)
            yield from _of_schema(schema, f"{part} {name}", schema.get("$defs", {}))
    yield from (f"tool {name}" for name in TOOLS)


def _of_python():
    yield from (f"export {name}" for name in corememory.__all__)
    with (
        tempfile.TemporaryDirectory() as folder,
        corememory.CoreMemory.local(folder, background=False, embedder="none") as memory,
    ):
        rules = list(create_app(memory.services).url_map.iter_rules())
    yield from (f"route {method} {rule.rule}" for rule in rules for method in rule.methods)
    for name, method in inspect.getmembers(corememory.CoreMemory, callable):
        parameters = inspect.signature(method).parameters if not name.startswith("_") else ()
        yield from (f"method {name} takes {parameter}" for parameter in parameters)
    yield from (f"setting {name}" for name in Settings.model_fields)


def _of_commands():
    for name, command in typer.main.get_command(app).commands.items():
        yield from (f"flag {name} {flag}" for parameter in command.params for flag in parameter.opts)


def surface():
    import main

    functions = (f"function {name}" for name in main.__all__)
    return {*_of_operations(), *_of_python(), *_of_commands(), *functions}


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
