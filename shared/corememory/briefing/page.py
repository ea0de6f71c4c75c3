"""The text of a brief, which takes one line after another while they fit."""

from collections.abc import Callable
from typing import Any

from corememory.briefing.shapes import Brief, QuotedSummary
from corememory.facts.timeline import Fact
from corememory.search.framing import as_data, framed, framed_instructions, tokens
from corememory.search.shapes import Result
from corememory.search.snippets import snippet

PROFILE, CONSTRAINTS, REQUESTS = (
    "Profile:",
    "Health and diet, to be kept in mind:",
    "What the user has asked for:",
)
PINNED, FACTS, MEMORIES, SUMMARIES = "Pinned:", "Facts:", "Memories:", "Summaries of conversations:"
_ORDER = (PROFILE, CONSTRAINTS, REQUESTS, PINNED, FACTS, MEMORIES, SUMMARIES)
_SHORTEST = 60


class Page:
    """Each `add` returns whether the thing is in the brief. `within` caps what it may bring `spent` to."""

    def __init__(self, budget: int) -> None:
        self.budget, self.spent, self.truncated = budget, tokens(framed()), False
        self._lines: dict[str, list[str]] = {title: [] for title in _ORDER}
        self._instructions: str | None = None
        self._profile: dict[str, Any] = {}
        self._facts: dict[str, Fact] = {}
        self._in_part: set[str] = set()
        self._summaries: list[QuotedSummary] = []
        self.memories: dict[str, Result] = {}

    def add_instructions(self, text: str, share: int) -> None:
        for length in _shrinking(len(text)):
            cut = snippet(text, 0, 0, (), length)
            if (cost := tokens(framed_instructions(cut) + "\n")) <= min(share, self.budget - self.spent):
                self._instructions, self.spent = cut, self.spent + cost
                break
        self.truncated |= self._instructions != text

    def add_value(
        self, name: str, value: Any, namespace: str | None = None, within: int | None = None
    ) -> bool:
        """A list that does not fit is shortened."""
        holder = self._profile.get(namespace, {}) if namespace else self._profile
        while name not in holder:
            if self._add(PROFILE, {namespace: {name: value}} if namespace else {name: value}, within):
                holder[name] = value
                self._profile |= {namespace: holder} if namespace else {}
            elif isinstance(value, list) and len(value) > 1:
                value = value[: len(value) * 3 // 4]
            else:
                return False
        return True

    def add_fact(self, fact: Fact, section: str = FACTS, within: int | None = None) -> bool:
        """One that a quoted memory states, or that is there in the same words, takes no line."""
        said = any(
            cited.memory_id in self.memories and cited.quote in self.memories[cited.memory_id].snippet
            for cited in fact.evidence
        )
        if fact.text in self._facts or said or self._add(section, fact_line(fact), within):
            self._facts.setdefault(fact.text, fact)
        return fact.text in self._facts

    def add_memory(self, result: Result, section: str = MEMORIES, within: int | None = None) -> bool:
        """One of which a sentence is there already is quoted again only if this quote says much more."""
        earlier = self.memories.get(result.id)
        is_new = earlier is None or (
            result.id in self._in_part and len(result.snippet) > len(earlier.snippet) + _SHORTEST
        )
        if is_new and self._add(section, memory_line(result), within):
            self.memories[result.id] = result
            self._in_part.discard(result.id)
            self._in_part |= {result.id} if section in (CONSTRAINTS, REQUESTS) else set()
        return result.id in self.memories

    def add_shortened(
        self, quote: Callable[[int], Result], length: int, section: str, within: int | None
    ) -> bool:
        """A memory at the greatest length that fits."""
        return any(self.add_memory(quote(each), section, within) for each in _shrinking(length))

    def quotes_of(self, memory_id: str) -> list[str]:
        """Its words that the facts so far rest on."""
        return [
            cited.quote
            for fact in self._facts.values()
            for cited in fact.evidence
            if cited.memory_id == memory_id
        ]

    def add_summary(self, summary: QuotedSummary) -> None:
        date = summary.covered_until.date().isoformat()
        if self._add(
            SUMMARIES, {"conversation": summary.conversation_id, "date": date, "summary": summary.snippet}
        ):
            self._summaries.append(summary)

    def brief(self, omitted: list[str]) -> Brief:
        text = framed(*(line for title, lines in self._lines.items() if lines for line in (title, *lines)))
        if self._instructions:
            text = f"{framed_instructions(self._instructions)}\n{text}"
        return Brief(
            text=text,
            tokens=tokens(text),
            omitted=omitted,
            truncated=self.truncated,
            instructions=self._instructions,
            profile=self._profile | ({"ai_instructions": self._instructions} if self._instructions else {}),
            facts=list(self._facts.values()),
            memories=list(self.memories.values()),
            summaries=self._summaries,
        )

    def _add(self, section: str, value: object, within: int | None = None) -> bool:
        line, lines = as_data(value), self._lines[section]
        cost = tokens(f"{line}\n" if lines else f"{section}\n{line}\n")
        if self.spent + cost > min(self.budget, within or self.budget):
            self.truncated = True
            return False
        lines.append(line)
        self.spent += cost
        return True


def fact_line(fact: Fact) -> dict[str, str]:
    line = {"fact": fact.text, "since": fact.valid_from.date().isoformat()}
    return line if fact.current else line | {"status": fact.status}


def memory_line(memory: Result) -> dict[str, Any]:
    context = memory.context
    line = {
        "id": memory.id,
        "date": memory.created_at.date().isoformat(),
        "title": memory.title,
        "said_by": context and context.role != "user" and (context.speaker or context.role),
        "superseded": memory.superseded,
        "text": memory.snippet,
    }
    return {name: value for name, value in line.items() if value}


def _shrinking(length: int) -> list[int]:
    lengths = [length]
    while lengths[-1] > _SHORTEST:
        lengths.append(max(lengths[-1] * 3 // 4, _SHORTEST))
    return lengths
