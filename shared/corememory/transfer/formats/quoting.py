"""Telling what a mail's sender wrote from what they quoted."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import yaml

from corememory.transfer.formats.forwards import Purpose, is_attribution, names_a_mailbox, starts_a_message


@cache
def _marks() -> dict[str, re.Pattern[str]]:
    kinds = yaml.safe_load(files(__package__).joinpath("quoting.yaml").read_text("utf-8"))
    return {kind: re.compile("|".join(patterns), re.IGNORECASE) for kind, patterns in kinds.items()}


def _is(kind: str, line: str) -> bool:
    return _marks()[kind].fullmatch(line.strip()) is not None


def split_body(
    body: str, tick: Callable[[], None] = lambda: None, purpose: Purpose | None = "new"
) -> tuple[str, str]:
    """The sender's own words, and the earlier message below them if it is not quoted line by line.

    With no `purpose`, only the known wordings count. Mail with no id is known by what that leaves of it, so
    a change to `quoting.yaml` would have such mail imported twice.
    """
    lines = body.replace("\r\n", "\n").split("\n")
    own: list[str] = []
    number = 0
    while number < len(lines):
        tick()
        line, ahead = lines[number], lines[number + 1 : number + 5]
        outlook = _is("sender", line) and any(_is("sent", near) for near in ahead)
        if outlook or _is("forwarded", line) or _is("original", line):
            break
        if purpose and starts_a_message(lines, number, purpose):
            break
        length = _attribution_lines(line, ahead[0] if ahead else "")
        if purpose and not length:
            length = _shaped_attribution_lines(line, ahead[0] if ahead else "")
        quotes = length and next(filter(str.strip, ahead[length - 1 :]), "").lstrip().startswith(">")
        if length and (purpose == "forward" or not quotes):
            break
        if not length and not line.lstrip().startswith(">"):
            own.append(line.rstrip())
        number += length or 1
    return _tidy("\n".join(own)).rstrip("_\n "), _tidy("\n".join(lines[number:]))


def is_surely_quoted(earlier: str) -> bool:
    """A header in unknown words and with no mailbox may be the sender's own list of what, when and where."""
    start = earlier[:2000]
    return names_a_mailbox(start) or bool(split_body(start, purpose=None)[1])


def quoted_lines(text: str) -> int:
    return sum(line.lstrip().startswith(">") for line in text.split("\n"))


def _attribution_lines(line: str, following: str) -> int:
    """How many lines "On DATE, NAME wrote:" takes from here. A long one is wrapped after its date."""
    if _is("attribution", line):
        return 1
    dated = re.search(r"\d\d:\d\d|\d{4}", line)
    whole_below = _is("attribution", following) and following.split()[:1] == line.split()[:1]
    return (
        2
        if dated
        and not whole_below
        and line.rstrip()[-1] not in ".!?"
        and _is("attribution", f"{line} {following}")
        else 0
    )


def _shaped_attribution_lines(line: str, following: str) -> int:
    if is_attribution(line):
        return 1
    wrapped = re.search(r"\d[:.]\d\d", line) and line.rstrip()[-1] not in ".!?"
    # Gmail wraps the line after the bracket that opens the address.
    joined = line.rstrip() + ("" if line.rstrip().endswith("<") else " ") + following
    return 2 if wrapped and not is_attribution(following) and is_attribution(joined) else 0


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text).strip()
