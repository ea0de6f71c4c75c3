"""The manual's pages and their fenced blocks. tests/manual/test_pages.py says how they are tested."""

import ast
import re
import textwrap
from dataclasses import dataclass, field
from functools import cache

from scripts.tools import ROOT

DOCS = ROOT / "docs"
PAGES = ["README.md", *sorted(path.relative_to(DOCS).as_posix() for path in DOCS.rglob("*.md"))]
_FENCED = re.compile(r"^( *)(`{3,})([^\n]*)\n(.*?)^\1\2$", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    language: str
    code: str = field(repr=False)
    lead: str = field(repr=False)
    """The paragraph before the block."""


def path_of(page):
    return (ROOT if page == "README.md" else DOCS) / page


def blocks_of(page):
    """All of a page's blocks. Unlike `examples`, this claims none."""
    text = path_of(page).read_text("utf-8")
    blocks = []
    for found in _FENCED.finditer(text):
        before = text[: found.start()]
        lead = " ".join(before.rstrip().rpartition("\n\n")[2].split())
        blocks.append(Block(page, before.count("\n") + 1, found[3], textwrap.dedent(found[4]), lead))
    return blocks


def examples(page, language=None, having=""):
    """The page's blocks in that language that hold that text. A call with literal arguments claims them."""
    found = [b for b in blocks_of(page) if language in (None, b.language) and having in b.code]
    assert found, f"{page} has no {language or 'fenced'} block with {having!r}"
    return found


def example(page, language, having=""):
    """The code of the one such block, which is claimed likewise."""
    (block,) = examples(page, language, having)
    return block.code


@cache
def claimed(page):
    """The page's blocks that some test fetches by a literal call of `manual.example` or `manual.examples`."""
    return {block for arguments in _claims() if arguments[0] == page for block in examples(*arguments)}


@cache
def _claims():
    folders = [folder for folder in (ROOT / "tests").iterdir() if folder.name != "node_modules"]
    sources = [path.read_text("utf-8") for folder in folders for path in folder.rglob("*.py")]
    return [
        [argument.value for argument in arguments]
        for source in sources
        if "manual.example" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("manual.example", "manual.examples")
        for arguments in [[*node.args, *(keyword.value for keyword in node.keywords)]]
        if all(isinstance(argument, ast.Constant) for argument in arguments)
    ]
