"""Reading `corememory.yaml`. A fault is reported with its line."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import AliasChoices, ConfigDict, Field

from corememory.app.definition import AppDefinition
from corememory.base.errors import CoreMemoryError, InvalidInput, Violation
from corememory.base.shapes import Name
from corememory.base.text import normalise
from corememory.memories.memory import Id
from corememory.storage.user_store import SPACE_RULE, is_space
from corememory.templates.editing import check
from corememory.templates.library import builtin_definitions
from corememory.templates.template import Definition, Template, TemplateId, Version

MAX_TEMPLATES = 25


class AppTemplate(Definition):
    """A template that every user has, as `save_template` takes it."""

    id: TemplateId | None = Field(
        None, validation_alias=AliasChoices("id", "template_id"), description="By default, from its name."
    )
    copy_from: Id | None = Field(None, description="A built-in template, or an earlier one, to start from.")
    template_name: Name
    template_version: Version = 1


class AppFile(AppDefinition):
    """What an app remembers about its users."""

    model_config = ConfigDict(title="corememory.yaml")

    templates: Annotated[list[AppTemplate], Field(max_length=MAX_TEMPLATES)] = Field(  # type: ignore[assignment]
        [], description="Templates that every user has."
    )


class _Loader(yaml.SafeLoader):
    """Only `true` and `false` are truth values, and dates stay text. So `choices: [yes, no]` works."""

    yaml_implicit_resolvers = {
        first: [
            (tag, re.compile(r"(?i)^(?:true|false)$") if tag.endswith(":bool") else pattern)
            for tag, pattern in resolvers
            if not tag.endswith(":timestamp")
        ]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | AppFile.model_json_schema()


def read_app_file(path: Path, root: str = "corememory") -> AppDefinition:
    """`root` is the root collection. Raises `InvalidInput`."""
    try:
        text = path.read_bytes()
    except OSError as error:
        raise InvalidInput.at("COREMEMORY_APP", f"{path} cannot be read: {error.strerror}") from None
    try:
        top, data = yaml.compose(text, _Loader), yaml.load(text, _Loader)
        faults = list(_repeated_keys(top))
    except yaml.MarkedYAMLError as error:
        mark, began = error.problem_mark, error.context_mark
        within = f", {error.context} from line {began.line + 1}" if began and error.context else ""
        raise _refusal(path, [(mark.line + 1 if mark else 1, f"{error.problem}{within}")]) from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise _refusal(path, [(1, "it is not YAML in UTF-8 or UTF-16")]) from None
    if faults or not isinstance(data, dict | None):
        raise _refusal(path, faults or [(1, "it must be a mapping, with keys such as `fields`")])
    try:
        return _definition({name: value for name, value in (data or {}).items() if value is not None}, root)
    except CoreMemoryError as error:
        named = [(each.path.removesuffix(".[key]"), each.message) for each in error.violations]
        raise _refusal(path, [(_line_of(top, at), f"{at}: {why}") for at, why in named]) from None


def _definition(data: dict[str, Any], root: str) -> AppDefinition:
    file = AppFile.parse(data)
    for number, mirror in enumerate(file.mirror):
        if mirror.collection.strip("/").partition("/")[0] == root:
            raise InvalidInput.at(
                f"mirror.{number}.collection", f"must lie outside `{root}`, which is our own"
            )
        if not is_space(mirror.space):
            raise InvalidInput.at(f"mirror.{number}.space", SPACE_RULE)
    known = dict(builtin_definitions())
    templates = []
    for number, given in enumerate(file.templates):
        try:
            template = _template(given, known)
        except CoreMemoryError as error:
            faults = error.violations or [Violation("", error.message)]
            placed = [Violation(f"templates.{number}.{v.path}".rstrip("."), v.message) for v in faults]
            raise InvalidInput(error.message, placed) from None
        known[template.id] = template
        templates.append(template)
    for number, template in enumerate(templates):
        try:
            check(template, known, linked=True)
        except InvalidInput as error:
            raise InvalidInput.at(f"templates.{number}.related_templates", error.message) from None
    whole = [template.wire() for template in templates]
    return AppDefinition(**dict(file) | {"templates": whole})


def _template(given: AppTemplate, known: dict[str, Template]) -> Template:
    """With the fields that it inherits as its own, so that no template of a user's can change it."""
    id = given.id or "_".join(re.findall(r"[a-z0-9]+", normalise(given.template_name)))[:64]
    if not id or id in known:
        raise InvalidInput.at("id", f"`{id}` is taken; give it another" if id else "is needed for this name")
    if given.copy_from and given.copy_from not in known:
        raise InvalidInput.at("copy_from", f"there is no template `{given.copy_from}`")
    defined = set(Definition.model_fields)
    kept = known[given.copy_from].model_dump(include=defined - {"example"}) if given.copy_from else {}
    template = Template(
        **kept | given.model_dump(include=given.model_fields_set & defined),
        id=id,
        template_version=given.template_version,
        parent_template_id=given.copy_from,
        from_app=True,
    )
    return check(template, known, linked=False).model_copy(update={"composed_from": []})


def _repeated_keys(node: yaml.Node | None) -> Iterator[tuple[int, str]]:
    """YAML would let the second silently replace the first."""
    if isinstance(node, yaml.MappingNode):
        names = [str(key.value) for key, _ in node.value]
        for number, (key, value) in enumerate(node.value):
            if names[number] in names[:number]:
                yield key.start_mark.line + 1, f"`{names[number]}` is given twice"
            yield from _repeated_keys(value)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _repeated_keys(item)


def _line_of(node: yaml.Node | None, path: str) -> int:
    """The line of a dotted path, or of as much of it as the file has."""
    steps: list[tuple[str, yaml.Node, yaml.Node]] = []
    if isinstance(node, yaml.MappingNode):
        steps = [(str(key.value), key, value) for key, value in node.value]
    elif isinstance(node, yaml.SequenceNode):
        steps = [(str(number), item, item) for number, item in enumerate(node.value)]
    for name, start, value in steps:
        if f"{path}.".startswith(f"{name}."):
            return _line_of(value, path[len(name) + 1 :]) or start.start_mark.line + 1
    return 0


def _refusal(path: Path, faults: Sequence[tuple[int, str]]) -> InvalidInput:
    return InvalidInput("\n".join(f"{path}, line {line or 1}: {why}" for line, why in faults))
