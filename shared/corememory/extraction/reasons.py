"""Why a proposed claim was kept or refused, in words for the owner and for the writer."""

from typing import Literal

Objection = Literal["other_person", "not_own_words", "denied", "unreal", "past", "not_said", "ignored"]
"""What a judge may hold against a claim. It picks a code, so that a verdict holds none of the user's text."""

Refusal = Literal[
    "no_predicate", "too_long", "quote_missing", "value_missing", "not_the_owner",
    "denial", "question", "supposed", "about_another", "order", "no_cue", "no_verdict", "unsupported",
    "too_many", "rejected", "wrong_value", Objection,
]  # fmt: skip
Acceptance = Literal["writer", "judged", "cued", "rule", "repeated"]
Reason = Refusal | Acceptance

SENTENCES: dict[Reason, str] = {
    "no_predicate": "The predicate has no letter or digit.",
    "too_long": "The object is longer than 100 characters.",
    "quote_missing": "The quote is not in the memory's content.",
    "value_missing": "The object is not in the quote.",
    "not_the_owner": "These are not the owner's words, and only those say something of the owner.",
    "denial": "The sentence denies it. If it has stopped being so, set `ends`.",
    "question": "The sentence only asks it.",
    "supposed": "The sentence only wishes or supposes it.",
    "about_another": "The sentence says it of someone else.",
    "order": "The sentence orders that it be made so, and does not say that it is.",
    "no_cue": "No model judged it, and the sentence does not say it in words that the rules know.",
    "no_verdict": "The judge gave no verdict on it, which counts as a no.",
    "unsupported": "The judge found that the text does not support it.",
    "other_person": "The judge found that it is true of someone else.",
    "not_own_words": "The judge found that it comes from pasted text, fiction or role play.",
    "denied": "The judge found that the text denies it.",
    "unreal": "The judge found that it is only asked, wished, supposed or joked about.",
    "past": "The judge found that it was so once, and no longer is.",
    "not_said": "The judge found that the text does not say it.",
    "ignored": "It is on a topic that the app ignores.",
    "wrong_value": "The object does not fit the app's field. `list_app_fields` gives its type and choices.",
    "too_many": "The memory already has as many claims as one may have.",
    "rejected": "The owner rejected this fact.",
    "writer": "The memory's writer gave it, with a quote that is in the memory.",
    "judged": "The model proposed it with a quote that is in the memory, and the judge agreed.",
    "cued": "The model proposed it, and the sentence says it in words that the rules know.",
    "rule": "A rule found it.",
    "repeated": "It repeats another claim of this memory, which was kept.",
}
