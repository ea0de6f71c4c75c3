"""The file that Firebase loads. It makes the library importable and names the deployed functions."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "shared"))

from functions import DEPLOYED

globals().update(DEPLOYED)
__all__ = sorted(DEPLOYED)
