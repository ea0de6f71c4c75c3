"""The functions that this repository deploys, with the settings and the corememory.yaml beside main.py.

Their code is in `corememory.functions`, so that the codebase which `corememory init` writes has it too.
"""

from pathlib import Path

from corememory.functions import declare

DEPLOYED = declare(Path(__file__).parent.parent)
