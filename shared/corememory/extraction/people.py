"""What a memory says of a person whom it names: what they are to the owner, and how the owner feels."""

import re
from collections.abc import Iterable, Sequence

from corememory.extraction.claim import USER, Claim
from corememory.extraction.parsing.parsed_memory import ParsedMemory
from corememory.index.tallies import Mention
from corememory.language.kinds import relation_of
from corememory.language.lexicon import pattern
from corememory.language.sentences import tokens_of

_MOST_SENTENCES = 50


def describe_people(parsed: ParsedMemory, mentions: Sequence[Mention], claims: Iterable[Claim]) -> None:
    """Set each mention's `relation` and `feeling`."""
    relations = {
        claim.object_key: relation_of(claim.detail)
        for claim in claims
        if (claim.subject, claim.predicate) == (USER, "related_to")
    }
    people = [mention for mention in mentions if mention.type in ("Person", None)]
    felt = [
        line.sentence.plain
        for line in parsed.lines[:_MOST_SENTENCES]
        if people and line.sentence.voice == USER and line.sentence.earnest and "?" not in line.sentence.words
    ]
    for mention in people:
        mention.relation = relations.get(mention.key, "")
        marked = " . ".join(_marked(said, mention.name, is_only=len(people) == 1) for said in felt)
        mention.feeling = bool(pattern("warmth").search(marked)) - bool(pattern("coldness").search(marked))


def _marked(said: str, name: str, *, is_only: bool) -> str:
    """With § for the person. "She" and "my wife" are taken for them only if nobody else is named."""
    words = tokens_of(name)
    said = re.sub(rf"(?<!\S)(?:{re.escape(' '.join(words))}|{re.escape(words[0])})(?!\S)", "§", said)
    return pattern("the_person").sub("§", said) if is_only else said
