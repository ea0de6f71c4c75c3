"""Firestore's security rules, made from the template and the models that they guard."""

import re
import textwrap
from collections.abc import Iterable
from string import Template
from typing import get_args

from corememory.deploying.app_files import packaged
from corememory.memories.links import Link
from corememory.memories.memory import MAX_CONTENT, Draft, MemoryType
from corememory.storage.user_store import DEFAULT_SPACE, SHARED, SPACE_PATTERN

_EMPTY = """\
rules_version = '2';

service cloud.firestore {
  match /databases/{database}/documents {
  }
}
"""
_OURS = re.compile(r"[ \t]*// BEGIN corememory.*?// END corememory[^\n]*\n?", re.S)
_STRING_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/""", re.S)
_DOCUMENTS = re.compile(r"match\s+/databases/\{(\w+)\}/documents\s*\{")
_DENIES_ALL = re.compile(r"(?:\s*allow[\w\s,]+:\s*if\s+false\s*(?:;\s*)?)*\s*\}")


def fragment(root: str) -> str:
    return Template(packaged("firestore.rules.template")).substitute(
        root=root,
        shared=SHARED,
        default_space=DEFAULT_SPACE,
        space_pattern=SPACE_PATTERN,
        max_content=MAX_CONTENT,
        memory_fields=_listed(name for name in Draft.model_fields if name not in ("id", "path")),
        memory_types=_listed([None, *get_args(MemoryType)]),
        link_fields=_listed(name for name in Link.model_fields if name not in ("id", "binds")),
    )


def whole_rules(root: str) -> str:
    """The rules of a database that holds nothing else."""
    return merge_rules(_EMPTY, root)


def merge_rules(rules: str, root: str) -> str:
    """An app's rules with our fragment in them, in place of any earlier one."""
    if rules.count("// BEGIN corememory") != rules.count("// END corememory"):
        raise ValueError("`// BEGIN corememory` and `// END corememory` do not pair up. Delete that block.")
    earlier = _OURS.search(rules)
    rules = _OURS.sub("", rules)
    code = _code(rules)
    if code.count("{") != code.count("}"):
        raise ValueError(f"They have {code.count('{')} opening braces and {code.count('}')} closing ones.")
    documents = _DOCUMENTS.search(code)
    if documents is None:
        raise ValueError("They have no `match /databases/{database}/documents {` to add to.")
    ours = fragment(root).replace("$(database)", f"$({documents[1]})")
    if earlier:
        return rules[: earlier.start()] + ours + rules[earlier.start() :]
    head, tail = rules[: documents.end()], rules[documents.end() :]
    return f"{head}\n{ours}" + tail.removeprefix("\n")


def collections_in(rules: str) -> set[str]:
    """The collections that an app's own rules name."""
    return {step for path in _paths(rules) for step in path.split("/") if step and not step.startswith("{")}


def reaches(rules: str, root: str) -> list[str]:
    """An app's own patterns that may also match our documents. Firestore grants what any rule allows."""
    code, found = _code(_OURS.sub("", rules)), []
    open_blocks: list[str | None] = []
    for token in re.finditer(r"match\s+((?:/(?:\{[^}]*\}|[^\s/{]+))+)\s*\{|[{}]", code):
        if token[0] == "}":
            open_blocks = open_blocks[:-1]
            continue
        outermost = sum(map(bool, open_blocks)) == 1
        if token[1] and outermost and (token[1].startswith("/{") or token[1].split("/")[1] == root):
            found += [] if _DENIES_ALL.match(code, token.end()) else [token[1]]
        open_blocks = [*open_blocks, token[1]]
    return found


def _paths(rules: str) -> list[str]:
    return re.findall(r"match\s+(/\S+)", _code(_OURS.sub("", rules)))


def _code(rules: str) -> str:
    """The rules with comments and strings blanked out, and everything else where it was."""
    return _STRING_OR_COMMENT.sub(lambda found: " " * len(found[0]), rules)


def _listed(names: Iterable[str | None]) -> str:
    items = ", ".join("null" if name is None else f"'{name}'" for name in names)
    return textwrap.indent(textwrap.fill(items, 96), " " * 12)
