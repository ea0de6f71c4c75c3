"""What a mail's labels, folder and subject say about it, in its owner's language."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import yaml

from corememory.transfer.formats.forwards import Purpose

_PREFIX = re.compile(r"\s*(?:\[[^\]:]{1,60}\]\s*)?\[?([^\s:：\[]{1,12})(?:\[\d+\])?\s?[:：]")


@cache
def _names() -> dict[str, list[str]]:
    text = files(__package__).joinpath("mail_names.yaml").read_text("utf-8")
    return dict(yaml.load(text, yaml.BaseLoader))


def any_means(kind: str, names: Iterable[str]) -> bool:
    return any(unicodedata.normalize("NFC", name.strip(' "')).lower() in _names()[kind] for name in names)


def purpose_of(subject: str, *, in_thread: bool) -> Purpose:
    prefix = [found[1]] if (found := _PREFIX.match(subject)) else []
    if any_means("reply", prefix):
        return "reply"
    if any_means("forward", prefix) or subject.rstrip().lower().endswith("(fwd)"):
        return "forward"
    return "reply" if in_thread else "new"
