"""The manual's Python examples run and print what they say, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from corememory import CoreMemory

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NEEDS_GOOGLE = ("google.", 'CoreMemory.firestore("my-project").user')
NEEDS_A_SERVER = ("clients.md", "frameworks.md")
"""tests/clients/ runs the examples of these pages."""


def examples(page):
    if page.name in NEEDS_A_SERVER:
        return []
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [block for block in blocks if not any(sign in block for sign in NEEDS_GOOGLE)]


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_a_pages_python_examples_run_in_order(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COREMEMORY_EMBEDDER", "none")
    if files := re.findall(r"^```yaml\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE):
        Path("corememory.yaml").write_text("".join(files), "utf-8")
    with CoreMemory.local("given", background=False) as given:
        ada = given.user("ada")
        ada.create_memory(content="I had lunch with Bruna.")
        for code in examples(page):
            exec(code, {"ada": ada, "user": ada})
            promised = re.findall(r"^ *print\(.*\)  # (.*)$", code, re.MULTILINE)
            printed = capsys.readouterr().out.splitlines()
            assert not promised or printed == promised


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_within_the_project_resolve(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)$", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
