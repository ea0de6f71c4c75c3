"""The file that Firebase loads. It makes the library importable and names the deployed functions."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "shared"))

from corememory.base.logs import log_to_stderr
from functions.api import corememory_api
from functions.callables import corememory_call, get_profile, profile_update, suggest_templates
from functions.tasks import corememory_sweep, corememoryfold, corememoryjob, corememoryupkeep
from functions.triggers import (
    corememory_link_written,
    corememory_memory_written,
    corememory_space_link_written,
    corememory_space_memory_written,
)

log_to_stderr()

__all__ = [
    "corememory_api",
    "corememory_call",
    "corememory_link_written",
    "corememory_memory_written",
    "corememory_space_link_written",
    "corememory_space_memory_written",
    "corememory_sweep",
    "corememoryfold",
    "corememoryjob",
    "corememoryupkeep",
    "get_profile",
    "profile_update",
    "suggest_templates",
]
