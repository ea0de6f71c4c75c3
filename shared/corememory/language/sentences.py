"""A memory's text as sentences of normalised words, each knowing whose words they are."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from corememory.base.caching import cached_property
from corememory.base.text import unicode_form
from corememory.language.delicate import is_delicate
from corememory.language.languages import Language, language_of
from corememory.language.lexicon import function_words, pairs, pattern, words

MAX_SENTENCE = 1000
_OPENING_SENTENCES = 3
_TOKEN = re.compile(r"\w[\w\u0300-\u036f]*(?:[-'’./&@][\w\u0300-\u036f]+|:\d\d)*(?:\+\+?|#)?|\S")
_BREAK = re.compile(r"(?<![.!?…])[.!?…]+[\"”’')]*(?=\s|$)|[。！？]+[」』]?|\n")
_BULLET = re.compile(r"[ \t]{0,8}(?:[-*•]|\d{1,2}[.)])[ \t]+(?:\[[ x]\] )?")
_SHORT_ITEM = re.compile(_BULLET.pattern + r"(?:[^\s.:]{1,30} ?){1,4}+(?:\n|$)")
_LABEL = re.compile(r"[ \t*]{0,8}(\w[\w.]{0,20}(?: [A-Z]\w{1,20})?)\**:\** ")
_LOGGED = re.compile(
    r"\u200e?(?:\[[^\]\n]{0,30}?\d[:.]\d\d[^\]\n]{0,30}\]|\d[\d./-]{4,10},? \d\d?[:.]\d\d[^\n-]{0,9} -)"
    r" ([^:\n]{1,40}): "
)
"""The start of a line in a messenger's log: its time, and who wrote it."""
_BORROWED = re.compile(
    r"^[ \t]{0,3}(```|~~~).*?(?:^[ \t]{0,3}\1|\Z)|`[^`\n]{1,500}`"
    r"|^[ \t]{0,8}(?:(?:[-*•]|\d{1,2}[.)]) (?=> ))?>[^\n]*"
    r"|<(script|style|blockquote)\b.*?(?:</\2>|\Z)"
    r"|^(?:-{2,20} ?(?:forwarded|original) message|begin forwarded message).*",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
_QUOTED = re.compile(
    r'"[^"]{1,1000}"|“[^“”]{1,1000}”|«[^«»]{1,1000}»|「[^「」]{1,1000}」'
    r"|(?<!\S)['‘](?=\w)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,500}['’](?!\w)"
)
_CAPITALISED = re.compile(r" ([A-ZÄÖÜ]\w+)")
_SPEECH = re.compile(r"\b(?:i|my|we|our|me)\b|[私僕我]", re.IGNORECASE)


@dataclass
class Sentence:
    """`words` are in lower case with contractions written out, and `spans` places each in `content`."""

    content: str
    words: list[str]
    spans: list[tuple[int, int]]
    voice: str | None
    """Who "I" is: the owner, a named speaker, or nobody whom we know."""
    earnest: bool = True
    """False inside a story, a role play or a text handed over to be worked on, and before "just kidding"."""

    @cached_property
    def plain(self) -> str:
        return " ".join(self.words)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(word) + 1 for word in self.words)]

    @cached_property
    def text(self) -> str:
        return self.written(0, len(self.words))

    @cached_property
    def language(self) -> Language | None:
        """None for English."""
        return language_of(self.words, self.text)

    @cached_property
    def delicate(self) -> bool:
        return is_delicate(self.text)

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def between(self, start: int, end: int) -> str:
        return " ".join(self.words[start:end])

    def written(self, start: int, end: int) -> str:
        """Some words as the memory spells them."""
        return self.content[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""

    def capitalised(self, index: int) -> bool:
        """The capital of "I'll" is that of its first word alone."""
        if index >= len(self.words) or (index > 0 and self.spans[index] == self.spans[index - 1]):
            return False
        return self.content[self.spans[index][0]].isupper() and not self._shouted

    @cached_property
    def _shouted(self) -> bool:
        capitals = sum(map(str.isupper, self.text))
        return len(self.words) > 2 and capitals > 9 * sum(map(str.islower, self.text))

    @property
    def cased(self) -> bool:
        """Whether its writer uses capitals, so that a word without one is unlikely to be a name."""
        return self.capitalised(0)

    def offset(self, index: int) -> int:
        """Where a word starts in `plain`."""
        return self._starts[index]

    def match(self, regex: re.Pattern[str], index: int) -> re.Match[str] | None:
        return regex.match(self.plain, self._starts[index]) if index < len(self.words) else None

    def covered(self, match: re.Match[str], group: str | int = 0) -> tuple[int, int]:
        """The words that a match in `plain` covers."""
        start, end = match.span(group)
        return bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1)


def sentences(content: str, voice: str | None, *, transcript: bool = False) -> list[Sentence]:
    """The sentences of a text, without its code, quoted lines and quoted speech."""
    return [copy(sentence) for sentence in _split(content, voice, transcript)]


@lru_cache(maxsize=1)  # A fold asks twice in a row for each memory.
def _split(content: str, voice: str | None, transcript: bool) -> list[Sentence]:
    text = _QUOTED.sub(_without_speech, _BORROWED.sub(lambda found: "\n" * len(found[0]), content))
    found: list[Sentence] = []
    speaker, framed, pasted, announces, in_log = voice, False, False, False, False
    for start, end in _stretches(text):
        if start == 0 or text[start - 1] == "\n":
            if found and not (announces or in_log) and text.endswith("\n\n", 0, start):
                speaker, framed = voice, False
            if 0 < len(found) <= _OPENING_SENTENCES:
                pasted |= (framed and announces) or _follows_request(found, tokens_of(text[start:end][:60]))
            if logged := _LOGGED.match(text, start):
                speaker, start, in_log = _writer(logged[1], voice), logged.end(), True
            elif label := _LABEL.match(text, start, end):
                name = label[1].lower()
                if name in words("owner_labels"):
                    speaker, start = voice, label.end()
                elif name in words("machine_labels"):
                    speaker, start = None, label.end()
                elif transcript or name.split()[0] in words("first_names"):
                    speaker, start = label[1], label.end()
            elif bullet := _BULLET.match(text, start, end):
                start = bullet.end()
        # A sentence too long to judge whole is cut, and only its first piece is believed.
        for piece in range(start, end, MAX_SENTENCE):
            said, spans = _tokens(text, piece, min(end, piece + MAX_SENTENCE))
            handed = 0 if framed or pasted else _end_of_lead_in(said, found[-1].plain if found else "")
            if handed:
                found.append(Sentence(content, said[:handed], spans[:handed], speaker))
                # A message that opens so is a request, and the text runs to its end. A note goes on after it.
                framed, pasted, announces = True, len(found) <= _OPENING_SENTENCES, True
            if not said[handed:]:
                continue
            sentence = Sentence(content, said[handed:], spans[handed:], speaker)
            joking = bool(pattern("joking").search(sentence.plain))
            if joking and found and len(sentence.words) <= 6:
                found[-1].earnest = False
            is_own = ":" in sentence.words and pattern("about_oneself").search(sentence.plain)
            frames = bool(pattern("framing").search(sentence.plain) and not is_own)
            framed, announces = framed or frames, frames or sentence.plain.endswith(":")
            sentence.earnest = not (framed or pasted or joking or piece > start)
            found.append(sentence)
    return found


def _follows_request(opening: list[Sentence], line: list[str]) -> bool:
    """Whether a new line starts a text that the first line hands over with no colon."""
    said = " ".join(sentence.plain for sentence in opening)
    if pattern("about_oneself").search(said.rstrip(" :")) and not pattern("on_behalf").search(said):
        return False
    points = any(pattern("pointing_below").search(sentence.plain) for sentence in opening)
    return points or bool(pattern("salutation").search(" ".join(line)))


def _writer(name: str, voice: str | None) -> str | None:
    """Whom a log's line is by. It may show a number or a nickname, which is nobody whom we know."""
    if name.lower() in words("owner_labels"):
        return voice
    return name if name.lower().partition(" ")[0] in words("first_names") else None


def _end_of_lead_in(said: list[str], before: str) -> int:
    """Past the colon of "fix the grammar:", which hands over a text. 0 if the words have none."""
    if ":" not in said:
        return 0
    colon = said.index(":")
    lead, opening = " ".join(said[:colon]), " ".join([before, *said[:colon]]).strip()
    # A clause of the writer's own may follow a request: "Fix the table. My hobbies are: chess and go".
    continues = said[colon - 1] in words("auxiliaries", "prepositions") and not pattern("writings").search(
        lead
    )
    if continues or said[colon + 1 : colon + 2] == ["/"]:
        return 0
    is_own = pattern("about_oneself").search(opening) and not pattern("on_behalf").search(opening)
    asks = pattern("handing_over").search(lead) or (colon > 3 and pattern("handing_over").search(before))
    return colon + 1 if asks and not is_own else 0


def tokens_of(text: str) -> list[str]:
    """The normalised words of a short text."""
    return _tokens(text, 0, len(text))[0] or [text]


def _without_speech(quoted: re.Match[str]) -> str:
    """A title or a nickname in quotation marks stays; somebody's words go."""
    inner = quoted[0][1:-1]
    if not _SPEECH.search(inner) and inner.count(" ") < 6:
        return quoted[0]
    return '"' + " " * (len(inner) - 1) + '".' if inner[-1] in ".!?" else '"' + " " * len(inner) + '"'


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for stop in _BREAK.finditer(text):
        before = text[max(start, stop.start() - 20) : stop.start()].split()
        last = before[-1] if before else ""
        if stop[0] == ".":
            initial = (
                len(last) == 1 and last.isupper() and last != "I" and len(before) > 1 and before[-2].istitle()
            )
            numbered = last.isdigit() and len(before) == 1 and len(last) < 3
            if initial or numbered or last.lower() in words("abbreviations"):
                continue
        elif stop[0] == "\n" and last and _runs_on(text, start, stop.end(), last):
            continue
        yield start, stop.end()
        start = stop.end()
    yield start, len(text)


def _runs_on(text: str, start: int, line: int, last: str) -> bool:
    """Whether a line continues the one before: wrapped text, or a short item of a list under a heading."""
    if _SHORT_ITEM.match(text, line):
        return last.endswith(":") or ":\n" in text[start : min(line, start + MAX_SENTENCE)]
    following = text[line : line + 2]
    if not following[:1].isalpha() or _LABEL.match(text, line):
        return False
    dangling = last.lower() in function_words() and last.lower() not in words(
        "trailers", "pronouns", "adverbs"
    )
    return (
        dangling
        or last.endswith(("n't", "not", "never"))
        or (following.islower() and following not in ("i ", "i'"))
    )


def _is_german_im(text: str, after: int, previous: str) -> bool:
    """Before a capital it is "in the", unless a greeting or a first name shows it to be "I'm"."""
    noun = _CAPITALISED.match(text, after)
    return bool(
        noun and previous not in ("hi", "hey", "hello") and noun[1].lower() not in words("first_names")
    )


def _tokens(text: str, start: int, end: int) -> tuple[list[str], list[tuple[int, int]]]:
    found: list[str] = []
    spans: list[tuple[int, int]] = []
    contractions, clitics = pairs("contractions"), pairs("clitics")
    for token in _TOKEN.finditer(text, start, end):
        word = token[0].lower()
        if not word.isascii():
            word = "".join(unicode_form("NFKC", word).replace("’", "'").split()) or word
        previous = found[-1] if found else ""
        if word in "-*•" and text[token.start() - 1] == "\n":
            word = ","
        if word in ("'", "‘", "*") or (word == "," and previous == ":"):
            continue
        if word == "t" and previous.endswith("n"):  # "don t", as some keyboards and corpora write it
            found[-1], word = {"can": "can", "won": "will"}.get(previous, previous[:-1]), "not"
        elif word in clitics and previous in words("subject_pronouns"):
            word = "is" if word == "s" else clitics[word]
        elif word in contractions and not (word == "im" and _is_german_im(text, token.end(), previous)):
            word = contractions[word]
        elif token[0] in pairs("chat_spellings"):
            word = pairs("chat_spellings")[word]
        elif word.endswith("n't"):
            word = f"{word[:-3]} not"
        elif "'" in word and (parts := word.rpartition("'"))[2] in clitics:
            cut = token.end() - len(parts[2]) - 1
            found += [parts[0], clitics[parts[2]]]
            spans += [(token.start(), cut), (cut, token.end())]
            continue
        if previous == "'s" and word in ("a", "an", "my", "our", "not", "been"):
            found[-1] = "is"
        for part in word.split():
            found.append(part)
            spans.append(token.span())
    return found, spans
