"""The only commands of the manual that no test runs as written: why, and what runs in their place."""

import re
from typing import NamedTuple


class NotRun(NamedTuple):
    command: str
    """A pattern for the start of the command."""
    reason: str
    instead: str
    """What replaces that start. After `:`, bash only parses the arguments and expands them."""


NOT_RUN = [
    NotRun(
        r"make (test|lint|generate|lock|bench|bench-mem0|fuzz)",
        "It is the test suite itself, rewrites the checkout, or takes many minutes",
        r'make --dry-run -C "$CHECKOUT" \1',
    ),
    NotRun(
        r"make emulators",
        "It takes fixed ports. tests/firebase/ starts the same emulators on free ones",
        r'make --dry-run -C "$CHECKOUT" emulators',
    ),
    NotRun(r"(?:gcloud|firebase|terraform)", "It needs a real Google project", ":"),
]


def with_replacements(script):
    for command, _, instead in NOT_RUN:
        script = re.sub(pattern_of(command), instead, script)
    return script


def pattern_of(command):
    return rf"(?m)(?:^|(?<=[ (])){command}(?= |$)"
