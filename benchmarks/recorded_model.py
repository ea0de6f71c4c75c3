"""A stand-in for a capable model: it proposes recorded claims, and judges them by their labels."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from corememory.ports.model import Prompt, Reply

Labelled = dict[str, Any]
"""A recorded claim: `subject`, `predicate`, `object`, `quote`, `statement` and perhaps `ends`."""


def overlaps(one: str, other: str) -> bool:
    return one.lower() in other.lower() or other.lower() in one.lower()


class RecordedModel:
    """It shows what the product lets a model achieve, and nothing about any real model."""

    name = "openai:recorded"

    def __init__(self) -> None:
        self._claims: dict[str, list[tuple[Labelled, bool]]] = defaultdict(list)

    def record(self, text: str, right: Iterable[Labelled], wrong: Iterable[Labelled] = ()) -> None:
        self._claims[text] += [*((claim, True) for claim in right), *((claim, False) for claim in wrong)]

    def generate(self, prompt: Prompt) -> Reply:
        kind, data = prompt.schema["required"][0], json.loads(prompt.data)
        items: list[dict[str, Any]] = []
        if kind == "claims":
            items = [
                {"ref": memory["ref"], **claim}
                for memory in data["memories"]
                for claim, _ in self._recorded(memory["text"])
                if claim["quote"] in memory["text"]
            ]
        elif kind == "verdicts":
            items = [{"ref": check["ref"], "supported": self._is_right(check)} for check in data["to_check"]]
        text = json.dumps({kind: items})
        return Reply(text, len(prompt.instructions + prompt.data) // 4, len(text) // 4)

    def _recorded(self, stretch: str) -> list[tuple[Labelled, bool]]:
        if stretch in self._claims:
            return self._claims[stretch]
        return [each for text, claims in self._claims.items() if stretch in text for each in claims]

    def _is_right(self, check: dict[str, Any]) -> bool:
        """A claim with no label of its own, as a rule's may be, must agree with a right one."""
        recorded = self._recorded(check["text"])
        for claim, is_right in recorded:
            if claim["statement"] == check["statement"] and overlaps(claim["object"], check["object"]):
                return is_right
        return any(
            is_right
            and claim["predicate"] == check["predicate"]
            and overlaps(claim["subject"], check["subject"])
            and overlaps(claim["object"], check["object"])
            for claim, is_right in recorded
        )
