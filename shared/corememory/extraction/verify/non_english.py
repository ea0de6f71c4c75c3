"""The checks that can be made on a sentence that is not in English."""

import re

from corememory.base.text import normalise
from corememory.extraction.claim import USER
from corememory.extraction.verify.predicate_cues import relations_in
from corememory.language.languages import Language
from corememory.language.lexicon import words
from corememory.language.sentences import Sentence
from corememory.memories.memory import Proposal

_PAUSE = re.compile("[,;、]")


def holds_non_english(sentence: Sentence, language: Language, proposal: Proposal, moods: set[str]) -> bool:
    """Judge the part of the sentence that holds the value, by the little that we know of its language."""
    text, value = normalise(sentence.text).replace("’", "'"), normalise(proposal.object)
    before = text[: max(text.find(value), 0)]
    part = _PAUSE.split(before)[-1] + value + _PAUSE.split(text[len(before) + len(value) :])[0]
    unreal = re.search(language.unreal, before + part) and not moods & {"wish", "request"}
    if unreal or re.search("[?¿]", text) or not _is_about(sentence, language, proposal, before or part):
        return False
    if proposal.predicate == "dislikes" or "denial" in moods or (proposal.ends and not language.cues):
        return True
    over = re.search(language.denial, part) or ("past" not in moods and re.search(language.past, part))
    cued = re.search(language.cues.get(proposal.predicate, ""), text)
    return bool(over) if proposal.ends else bool(cued) and not over


def _is_about(sentence: Sentence, language: Language, proposal: Proposal, before: str) -> bool:
    if proposal.subject != sentence.voice:
        _, named, since = before.rpartition(normalise(proposal.subject))
        return proposal.subject != USER and bool(named) and not re.search(language.me, since)
    if proposal.predicate == "related_to" or relations_in(proposal.predicate):
        return True
    opens_with_name = sentence.words[0] in words("first_names") and not re.search(language.me, before)
    return not (opens_with_name or language.about_another(before))
