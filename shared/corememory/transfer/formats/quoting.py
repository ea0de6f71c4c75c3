"""Telling what a mail's sender wrote from what they quoted."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import yaml


@cache
def _marks() -> dict[str, re.Pattern[str]]:
    kinds = yaml.safe_load(files(__package__).joinpath("quoting.yaml").read_text("utf-8"))
    return {kind: re.compile("|".join(patterns), re.IGNORECASE) for kind, patterns in kinds.items()}


def _is(kind: str, line: str) -> bool:
    return _marks()[kind].fullmatch(line.strip()) is not None


def split_body(body: str, tick: Callable[[], None] = lambda: None) -> tuple[str, str]:
    """The sender's own words, and the earlier message below them if it is not quoted line by line."""
    lines = body.replace("\r\n", "\n").split("\n")
    own: list[str] = []
    number = 0
    while number < len(lines):
        tick()
        line, ahead = lines[number], lines[number + 1 : number + 5]
        outlook = _is("sender", line) and any(_is("sent", near) for near in ahead)
        if outlook or _is("forwarded", line) or _is("original", line):
            break
        length = _attribution_lines(line, ahead[0] if ahead else "")
        if length and not next(filter(str.strip, ahead[length - 1 :]), "").lstrip().startswith(">"):
            break
        if not length and not line.lstrip().startswith(">"):
            own.append(line.rstrip())
        number += length or 1
    return _tidy("\n".join(own)).rstrip("_\n "), _tidy("\n".join(lines[number:]))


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


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text).strip()
