"""The recipes for contributors are followed in a copy of the project."""

import re
import sys
from pathlib import Path

from tests.support import manual
from tests.support.installs import copy_project
from tests.support.reader import reader_in
from tests.support.stand_ins import stand_in


def embeddings(request):
    assert request.path == "/v1/embeddings"
    return 200, {"data": [{"embedding": [len(text), 1, 2]} for text in request.body["input"]]}


def apply_diff(path, diff):
    """Each hunk's old lines must stand in the file exactly once."""
    text = path.read_text("utf-8")
    for hunk in diff.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("\n" + "".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert text.count(old) == 1, f"{path.name} does not have this once:{old}"
        text = text.replace(old, new)
    path.write_text(text, "utf-8")


def test_each_recipe_works_in_a_copy_of_the_project(tmp_path):
    project = copy_project(tmp_path / "project")
    (project / "venv").symlink_to(sys.prefix)
    edited = set()
    with (
        stand_in(embeddings) as server,
        reader_in(
            tmp_path, PWD=str(project), PYTHONPATH=str(project / "shared"), TMPDIR=str(tmp_path)
        ) as reader,
    ):
        reader.replacements["http://localhost:11434"] = server.url
        for block in manual.examples("contributing.md"):
            if block.language not in ("diff", "python"):
                reader.follow([block])
                continue
            (name,) = re.findall(r"`(shared/[^`]+)`", block.lead)
            edited.add(Path(name))
            if block.language == "diff":
                apply_diff(project / name, block.code)
            else:
                (project / name).write_text(block.code, "utf-8")
        assert "coins" not in reader.sh('corememory call list_facts --user ada --data "$TRIAL"')
        # The reader only rehearses `make generate`, which would rewrite the real checkout.
        reader.sh("python -m scripts.generate")
        sources = " ".join(str(path) for path in edited if path.suffix == ".py")
        reader.sh(f"ruff check {sources}\nruff format --check {sources}")

    assert any("a hobby with clay" in request.body["input"] for request in server.requests)
    for name, word in {
        "shared/corememory/console/static/profile/fields.js": "/collections",
        "clients/python/corememory_client/operations.py": "def count_memories",
        "clients/typescript/src/generated/operations.ts": "count_memories",
        "docs/reference/operations.md": "count_memories",
    }.items():
        assert word in (project / name).read_text("utf-8"), name
