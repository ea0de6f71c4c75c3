"""Finding where another's message starts by its shape, which is the same in every client and language."""

import re
from collections.abc import Sequence
from typing import Literal

Purpose = Literal["forward", "reply", "new"]

_LONGEST_LINE = 1000
_BLOCK_LINES = 12
_LABEL = re.compile(r"\*{0,2}[^\W\d_][^\s:：]{0,20}(?: [^\s:：]{1,12}){0,2}\*{0,2}\s?[:：](?!//)")
_COLON = re.compile(r"[^\W\d_]\s?[:：](?!//)")
_ADDRESS = re.compile(r"\w@[\w-]{1,63}\.\w")
_BRACKETED_ADDRESS = re.compile(r"[<\[(][^\s<\[(@]{1,100}@[^\s>\])]{1,200}[>\])]")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[./-]\d\d?[./-]\d\d")
_CLOCK = re.compile(r"\d[:./h]\d\d(?!\d)")
_RULED_TITLE = re.compile(r"[-—=]{2,20}\s?[^\W\d_][^\n]{3,80}?[-—=]{2}")
_WROTE = re.compile(
    r"\b(?:wrote|schrieb|geschrieben|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti|pisze|napisał"
    r"|napsal|napísal|írta|scris|yazdı|έγραψε|пишет|писал|написал|написав|пише)(?:\(?[aа]\)?)?(?!\w)|写道|寫道|작성",
    re.IGNORECASE,
)
_TIME_OF_DAY = re.compile(r"(?<![\d./-])\d\d?[:.h]\d\d(?![./-]?\d)")
_RULE = re.compile(r"[-_—=]{8,}")


def starts_a_message(lines: Sequence[str], number: int, purpose: Purpose) -> bool:
    """Whether an earlier message starts at this line, or is announced by it."""
    line = _bare(lines[number], purpose)
    if not line:
        return False
    forward = purpose == "forward"
    if forward and lines[number].lstrip().startswith(">"):
        return True
    if title := _RULED_TITLE.match(line):
        # Yahoo puts the whole header on the title's line.
        rest = line[title.end() :]
        if forward or (_ADDRESS.search(rest) and len(_COLON.findall(rest)) >= 3):
            return True
    if title or _RULE.fullmatch(line) or line.endswith((":", "：")):
        below = range(number + 1, min(number + 4, len(lines)))
        first = next((n for n in below if _bare(lines[n], purpose)), None)
        if first is not None and _is_header(lines, first, purpose):
            return True
    return _is_header(lines, number, purpose)


def is_attribution(line: str) -> bool:
    """A line such as "On DATE, NAME <ADDRESS> wrote:". With no address, it needs the verb and the hour."""
    line = line.strip()
    ruled = line.startswith("--") and line.endswith("--")
    if len(line) > _LONGEST_LINE or line.startswith(">") or not (ruled or line.endswith((":", "："))):
        return False
    if not _YEAR.search(line):
        return False
    if names_a_mailbox(line):
        return bool(_CLOCK.search(line))
    return bool(_WROTE.search(line) and _TIME_OF_DAY.search(line))


def names_a_mailbox(text: str) -> bool:
    """Whether it has an address in brackets, as programs write one and people seldom do."""
    return bool(_BRACKETED_ADDRESS.search(text))


def _is_header(lines: Sequence[str], number: int, purpose: Purpose) -> bool:
    """Lines of `Label: value` with an address and a time. The more the subject says, the less is needed."""
    block: list[str] = []
    labels = wrapped = 0
    for line in lines[number : number + _BLOCK_LINES]:
        bare = _bare(line, purpose)
        if (label := _LABEL.match(bare)) and (labels or label.end() < len(bare)):
            labels, wrapped = labels + 1, 0
        elif not labels or (wrapped := wrapped + 1) > 1:
            break
        block.append(bare)
    if labels < 2:
        return False
    text = "\n".join(block)
    addressed, timed = bool(_ADDRESS.search(text)), bool(_YEAR.search(text) and _CLOCK.search(text))
    if purpose == "forward":
        return addressed or timed
    if addressed:
        return labels >= 3 and (timed or names_a_mailbox(block[0]))
    return purpose == "reply" and labels >= 4 and timed and not _CLOCK.search(block[0])


def _bare(line: str, purpose: Purpose) -> str:
    line = line[:_LONGEST_LINE].strip().lstrip("\ufeff")
    return line.lstrip("> ") if purpose == "forward" else line
