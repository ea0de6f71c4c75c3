"""The judge: a second call, in which the model sees each claim beside its text and says whether it holds."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from pydantic import Field

from corememory.base.shapes import Shape
from corememory.extraction.model.app_prompts import for_judging
from corememory.extraction.model.batching import batches
from corememory.extraction.model.replies import items_in, prompt_for
from corememory.extraction.model.window import in_halves
from corememory.extraction.reading import Verdict
from corememory.extraction.reasons import Objection
from corememory.ports.model import ModelError, Prompt

Ask = Callable[[Prompt], str]

MOST_CHECKS = 80
MOST_CHARACTERS = 36_000
"""More than for proposing, since each claim repeats its text, and one call should judge one batch."""
_OBJECTIONS: dict[str, Verdict] = {code: code for code in get_args(Objection)}

INSTRUCTIONS = """\
Each item of `to_check` has a `text` that the owner of some notes and messages wrote, and a claim that \
someone drew from it. Decide for each whether a careful reader of the text would believe the claim: its \
subject, predicate and object, and its statement. The subject "user" is the owner. If there is a `by`, that \
person wrote the text instead. `before` holds the turns just before the text, and `opening` the start of a \
text that is shown only in part.

The text may be in any language or spelling. A claim is supported if the text states it or plainly takes it \
for granted, also in passing, inside a request or as a bare answer to the turn before. With `ends`, the \
claim is that this has stopped being so. With `replaces`, the text must also end, correct or take the place \
of that earlier value. With both, the object may be just the word that ends it. \
A claim whose predicate starts with "note_" is a remark about the owner: every \
person, thing and event in it must be in the text, it must be in the text's language, and a view of their \
character must be a fair one.

Give every item's ref, a `why`, and `supported`, which is true only with "said":
- said: the text supports it.
- other_person: it is true of someone else.
- not_own_words: it is from a story, a role play, an example or a pasted text that is not about the owner.
- denied: the text denies it.
- unreal: the text only asks, wishes, supposes or jokes, and the claim says more than that.
- past: it was so once, and the claim says that it still is.
- not_said: the text does not say it, or the object is a fragment or of the wrong kind."""


class Check(Shape):
    """One claim, with what the judge needs to see."""

    by: str | None = None
    type: str | None = None
    before: list[dict[str, str]] | None = None
    opening: str | None = None
    text: str
    subject: str
    predicate: str
    object: str
    statement: str
    detail: str | None = None
    ends: bool | None = None
    replaces: str | None = None
    field: str | None = None
    date: str | None = None

    def shown(self) -> dict[str, Any]:
        return {name: value for name, value in self.wire().items() if value}


class Given(Shape):
    ref: int
    why: str = Field("", json_schema_extra={"enum": ["said", *_OBJECTIONS]})
    supported: bool


def judge(ask: Ask, checks: Sequence[Check], ignore: Sequence[str] = ()) -> list[Verdict]:
    """One verdict for each check. `ignore` holds topics. Raises `ModelError` if a reply has no verdict."""
    return [
        verdict
        for batch in batches(checks, lambda check: len(str(check.shown())), MOST_CHECKS, MOST_CHARACTERS)
        for verdicts in in_halves(batch, lambda some: _verdicts_in(ask(_prompt(some, ignore)), len(some)))
        for verdict in verdicts
    ]


def _prompt(checks: Sequence[Check], ignore: Sequence[str]) -> Prompt:
    to_check = [{"ref": ref, **check.shown()} for ref, check in enumerate(checks, 1)]
    more = for_judging(ignore, any_field=any(check.field for check in checks))
    return prompt_for("\n\n".join([INSTRUCTIONS, *more]), {"to_check": to_check}, "verdicts", Given)


def _verdicts_in(reply: str, count: int) -> list[Verdict]:
    given = items_in(reply, "verdicts", Given)
    if not given:
        raise ModelError("empty", "the judge's reply holds no verdict.")
    verdicts: dict[int, Verdict] = {}
    # Of two verdicts on one claim, the no stands.
    for each in sorted(given, key=lambda each: not each.supported):
        if 1 <= each.ref <= count:
            verdicts[each.ref] = "supported" if each.supported else _OBJECTIONS.get(each.why, "unsupported")
    if not verdicts:
        raise ModelError("malformed", "no verdict has the ref of a claim.")
    return [verdicts.get(ref, "no_verdict") for ref in range(1, count + 1)]
