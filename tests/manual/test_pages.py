"""Every fenced block of README.md and docs/ runs in a test, and every link leads somewhere.

A page's blocks are followed from top to bottom, in a new home folder whose working folder holds only
`examples/`, with no embedder. A block in any other language than these fails, unless it is claimed.

- `python` blocks share one namespace. `print(...)  # text` promises that output.
- `sh` blocks run in bash, and every command must succeed. Variables and `cd` carry over. `corememory serve`,
  `corememory demo` and `make run` go to the background, and the last one serves until the page ends. Port
  8765 becomes a free one. `curl` must get no error, unless a comment in the block gives the error's status.
- `yaml` blocks add their keys to corememory.yaml, which the product must load.
- A block after "Save this as `NAME`", or a `yaml` block after a paragraph that names another YAML file, is
  written to that file. A later block must use it.
- `text` is the whole output of the last block that ran, but for spacing. `...` stands for anything.
- `json` is a value within that output. It may leave out keys, and "..." stands for any value.
- `text diagram` is a picture, and is not run.

A test that needs more, such as Node.js, sample files or the emulators, claims blocks by fetching them with
literal arguments. They are then left out here, so it must also claim the output that is shown for them:

    code = manual.example("guides/self-hosting.md", "nginx", "proxy_pass")  # the one block with that text

    with reader_in(tmp_path, FIRESTORE_EMULATOR_HOST=host) as reader:  # follows blocks as above
        reader.replacements["my-project"] = "demo-manual"
        reader.follow(manual.examples("guides/mirror.md"))  # a whole page; or add a language and a text

tests/support/not_run.py lists the few commands that cannot be run, and what is checked in their place.
"""

import re

import pytest

from tests.support import manual
from tests.support.not_run import NOT_RUN, pattern_of
from tests.support.reader import reader_in


@pytest.mark.parametrize("page", [*filter(manual.blocks_of, manual.PAGES)])
def test_each_block_of_a_page_runs_here_or_is_claimed(page, tmp_path):
    with reader_in(tmp_path) as reader:
        reader.follow([block for block in manual.blocks_of(page) if block not in manual.claimed(page)])


@pytest.mark.parametrize("page", manual.PAGES)
def test_no_fence_is_overlooked(page):
    fences = re.findall(r"^[ >]*(?:```|~~~)", manual.path_of(page).read_text("utf-8"), re.MULTILINE)
    inner = [line for block in manual.blocks_of(page) for line in re.findall(r"(?m)^ *```", block.code)]
    assert len(fences) - len(inner) == 2 * len(manual.blocks_of(page))


@pytest.mark.parametrize("command", [entry.command for entry in NOT_RUN])
def test_a_command_that_is_not_run_is_still_in_the_manual(command):
    blocks = [block for page in manual.PAGES for block in manual.blocks_of(page) if block.language == "sh"]
    assert any(re.search(pattern_of(command), block.code) for block in blocks)


@pytest.mark.parametrize("page", manual.PAGES)
def test_links_within_the_project_resolve(page):
    path = manual.path_of(page)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)$", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
