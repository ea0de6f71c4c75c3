"""A note about the user with no subject, as mem0 writes them, in the user's own voice."""

import re

_SUBJECT = re.compile(r"(?:the )?user(?P<owns>['’]s)? (?:named \w+ )?", re.IGNORECASE)
_ADVERB = r"(?:also|currently|recently|usually|often|always|never|now|still|really|previously|no longer)"
_START = re.compile(rf"(?P<adverb>{_ADVERB} )?(?P<verb>[\w'’]+) (?P<rest>.+)", re.IGNORECASE | re.DOTALL)
_OWNED = re.compile(
    r"(?:(?:full |first |last |nick)?name|age|birthday|job|occupation|profession|hometown|email|pronouns"
    r"|favou?rite \w+(?: \w+)?|wife|husband|partner|son|daughter|sister|brother|mother|father|dog|cat)"
    r"(?:['’]s name)? (?:is|are) ",
    re.IGNORECASE,
)
_IRREGULAR = {"is": "am", "has": "have", "does": "do", "doesn't": "don't", "goes": "go", "studies": "study",
              "teaches": "teach", "watches": "watch"}  # fmt: skip
_REGULAR = re.compile(
    "(?:work|live|like|love|enjoy|prefer|hate|dislike|speak|play|own|use|want|plan|need|drink|eat|drive|run"
    "|keep|avoid|follow|read|write|practi[cs]e|volunteer)s"
)
_PAST = re.compile("was|had|moved|worked|lived|studied|started|joined|left|quit|grew|graduated")
_OF_A_NOUN = re.compile(r"(?:is|are|was|were|of|by)\b")
"""As in "Plans are made" or "Works of Chekhov"."""


def in_first_person(text: str) -> str:
    """Makes "I work at Stripe" of "Works at Stripe". A text that starts in another way stays as it is."""
    subject = _SUBJECT.match(text)
    said = text[subject.end() :] if subject else text
    if subject and subject["owns"]:
        return f"My {said}"
    if _OWNED.match(said):
        return f"My {said[0].lower()}{said[1:]}"
    if not (start := _START.fullmatch(said)) or _OF_A_NOUN.match(start["rest"]) or said.endswith("?"):
        return text
    verb = start["verb"].lower().replace("’", "'")
    own = verb[:-1] if _REGULAR.fullmatch(verb) else verb if _PAST.fullmatch(verb) else _IRREGULAR.get(verb)
    return f"I {(start['adverb'] or '').lower()}{own} {start['rest']}" if own else text
