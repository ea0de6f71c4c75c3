"""Writes the files that are made from the tables of operations and profile fields, and the settings."""

import json
import subprocess
import sys
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from corememory.api.table import Operation, table
from corememory.app_file import json_schema
from corememory.base.settings import DEPLOYED, Settings
from corememory.deploying.codebase import TERRAFORM
from corememory.profile.fields import FIELDS
from scripts.client_code import python, typescript
from scripts.client_code.description import describe

ROOT = Path(__file__).parent.parent
STUB = "shared/corememory/api/python_user.pyi"
CONSOLE_FIELDS = "shared/corememory/console/static/profile/fields.js"
NOTICE = "Written by `make generate`. Do not edit."


def generated() -> dict[str, str]:
    """The text that each file should have, by its path."""
    return {
        STUB: _stub(),
        CONSOLE_FIELDS: console_fields(),
        "docs/corememory.schema.json": json.dumps(json_schema(), indent=2) + "\n",
        "docs/reference/operations.md": _operations(),
        "docs/reference/configuration.md": _configuration(),
        **{path: _tidied(path, source) for path, source in python.modules(describe(), NOTICE).items()},
        **typescript.modules(describe(), NOTICE),
        **_copies_for_init(),
    }


def _copies_for_init() -> dict[str, str]:
    """`corememory init` runs from the package, which therefore carries the pins and the Terraform."""
    pins = (ROOT / "requirements.txt").read_text().splitlines(keepends=True)
    texts = {name: (ROOT / "infra" / name).read_text() for name in TERRAFORM}
    texts["requirements.txt"] = "".join(line for line in pins if not line.startswith("#"))
    return {
        f"shared/corememory/deploying/files/{name}": f"# {NOTICE}\n{text}" for name, text in texts.items()
    }


def console_fields() -> str:
    rows = ([each.section, each.namespace, each.pointer, each.label, each.is_list] for each in FIELDS)
    lines = "".join(f"  {json.dumps(row)},\n" for row in rows)
    about = "// Section, namespace, pointer, label, and whether it is a list."
    return f"// {NOTICE}\n{about}\nexport const FIELDS = [\n{lines}];\n"


def _stub() -> str:
    modules: set[str] = set()
    methods = []
    for operation in table().values():
        parameters = [
            f"{name}: {_python_type(field.annotation, modules)}" + ("" if field.is_required() else " = ...")
            for name, field in operation.arguments.model_fields.items()
        ]
        signature = ", ".join(["self", *(["*", *parameters] if parameters else [])])
        methods.append(f"    def {operation.name}({signature}) -> {_named(operation.result, modules)}: ...")
    source = "\n".join(
        [
            f"# {NOTICE}",
            "from collections.abc import Mapping, Sequence",
            "from datetime import datetime",
            "from typing import Any, Literal",
            *(f"import {module}" for module in modules),
            "from corememory.access.caller import Call",
            "from corememory.base.shapes import Shape",
            "class User:",
            "    def __init__(self, call: Call) -> None: ...",
            "    def call(self, operation: str, arguments: Mapping[str, Any] | None = None) -> Shape: ...",
            *methods,
        ]
    )
    return _tidied(STUB, source)


def _tidied(path: str, source: str) -> str:
    for step in (["check", "--quiet", "--fix-only"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--stdin-filename", path]
        source = subprocess.run(
            command, input=source, text=True, capture_output=True, check=True, cwd=ROOT
        ).stdout
    return source


def _named(kind: type, modules: set[str]) -> str:
    modules.add(kind.__module__)
    return f"{kind.__module__}.{kind.__qualname__}"


def _python_type(kind: Any, modules: set[str]) -> str:
    """What a caller may pass: a model may be given as a mapping, and a time as text."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _python_type(parts[0], modules)
    if origin is Literal:
        return f"Literal[{', '.join(map(repr, parts))}]" if len(parts) < 8 else "str"
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(_python_type(part, modules) for part in parts))
    if origin is list:
        return f"Sequence[{_python_type(parts[0], modules)}]"
    if origin is dict:
        return "dict[str, Any]"
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return "dict[str, Any]"
    names: dict[Any, str] = {NoneType: "None", datetime: "datetime | str", Any: "Any", object: "Any"}
    return names.get(kind) or str(kind.__name__)


def _operations() -> str:
    lines = [
        "# Operations",
        f"<!-- {NOTICE} -->",
        "This page lists everything that you can ask Core Memory to do. [The API page](api.md) shows how to\n"
        "call an operation, and [the glossary](../glossary.md) explains the terms. The descriptions are\n"
        "also what AI agents read, so some of them say when to call the operation.",
        'An argument marked `*` is required. "Needs" names the [scopes](access.md) that a client must have,\n'
        "or says who alone may call the operation. The owner is the user whom the memories are about.\n"
        "A running server describes every nested field and limit at `/openapi.json`.",
        "Every operation also takes a [`space`](../guides/spaces.md) to work in, except for these, which\n"
        "concern the whole account: "
        + ", ".join(f"`{name}`" for name, each in table().items() if each.whole_account)
        + ".",
        " · ".join(f"[{name}](#{name})" for name in table()),
    ]
    return "\n\n".join(lines + [_section(operation) for operation in table().values()]) + "\n"


def _section(operation: Operation) -> str:
    schema = operation.own_arguments.model_json_schema()
    rows = [
        f"| `{name}`{'*' * (name in schema.get('required', ()))} | {_json_type(field, schema)} | "
        f"{_about(field)} |"
        for name, field in schema["properties"].items()
    ]
    keys = ", ".join(
        f"`{name}`" for name in operation.result.model_json_schema(mode="serialization")["properties"]
    )
    parts = [
        f"## {operation.name}",
        operation.description,
        f"Needs {operation.requirement}. Returns {keys or '`{}`'}.",
    ]
    return "\n\n".join(
        parts + (["\n".join(["| Argument | Type | Notes |", "|---|---|---|", *rows])] if rows else [])
    )


def _json_type(field: Mapping[str, Any], schema: Mapping[str, Any]) -> str:
    if "$ref" in field:
        return _json_type(schema["$defs"][field["$ref"].rpartition("/")[2]], schema)
    if "anyOf" in field:
        return " or ".join(_json_type(part, schema) for part in field["anyOf"] if part.get("type") != "null")
    if "enum" in field:
        shown = ", ".join(f"`{value}`" for value in field["enum"][:12])
        return shown + (f" and {len(field['enum']) - 12} more" if len(field["enum"]) > 12 else "")
    if field.get("type") == "array":
        return f"list of {_json_type(field.get('items', {}), schema)}"
    if 0 < len(field.get("properties", ())) <= 8:
        return "`{" + ", ".join(field["properties"]) + "}`"
    return "time" if field.get("format") == "date-time" else str(field.get("type", "any"))


def _about(field: Mapping[str, Any]) -> str:
    default = field.get("default")
    shown = (
        ""
        if default in (None, [], {}, "")
        else f"Default `{str(default).lower() if isinstance(default, bool) else default}`."
    )
    return " ".join(f"{field.get('description', '')} {shown}".split()).replace("|", "\\|")


def _configuration() -> str:
    rows = [
        f"| `COREMEMORY_{name.upper()}` | {f'`{field.default}`' if field.default != '' else ''} | "
        f"{field.description} |"
        for name, field in Settings.model_fields.items()
    ]
    return (
        f"# Configuration\n\n<!-- {NOTICE} -->\n\n"
        "You configure Core Memory with environment variables. On Firebase, put them in the `.env` file\n"
        "beside `main.py`. In Python you can also pass a setting as a keyword, in lower case and without\n"
        'the prefix, as in `CoreMemory.local("data", embedder="none")`. A keyword overrides the variable.\n'
        "Run `corememory doctor` to check your settings.\n\n"
        "The [model](../guides/model.md) is the language model that reads memories. The embedder is the\n"
        "model that lets search match by meaning, and the optional reranker reorders the best results.\n\n"
        "The table gives the defaults on your own machine and under the emulators. Two of them differ in\n"
        "deployed functions and in commands run with `--project`. There, the model is\n"
        f"`{DEPLOYED['model']}` and the embedder is `{DEPLOYED['embedder']}`.\n\n"
        "| Variable | Default | Meaning |\n|---|---|---|\n" + "\n".join(rows) + "\n"
    )


if __name__ == "__main__":
    for path, text in generated().items():
        (ROOT / path).write_text(text, encoding="utf-8")
