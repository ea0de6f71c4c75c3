"""A model that answers Core Memory's prompts from a script."""

import json

from tests.support.fakes import ScriptedModel


class PhraseModel(ScriptedModel):
    """`claims` and `notes` map a phrase to the items to return for each memory that holds it.

    An item quotes its whole memory unless it has a `quote`. `hook(kind, data)` runs first, and may raise, or
    return the reply's text. `wrap` dresses the JSON. As the judge it supports all but what it `doubts`.
    It answers a question by citing all the evidence.
    """

    def __init__(self, claims=None, notes=None, hook=None, wrap="{}", doubts=lambda check: False):
        self.doubts = doubts
        self.claims, self.notes, self.hook, self.wrap = claims or {}, notes or {}, hook, wrap
        super().__init__(self._answer)

    def shown(self, kind=None):
        """The data of each call so far, as it was sent."""
        return [prompt.data for prompt in self.prompts if kind in (None, kind_of(prompt))]

    def _answer(self, prompt):
        kind, data = kind_of(prompt), json.loads(prompt.data)
        text = self.hook(kind, data) if self.hook else None
        if text is None and kind == "ok":
            return {"ok": True}
        if text is None and kind == "citations":
            cited = [{"ref": each["ref"], "quote": each["text"]} for each in data["evidence"]]
            return {kind: cited, "answers": [{"text": " ".join(each["quote"] for each in cited)}]}
        return self.wrap.format(json.dumps({kind: self._items(kind, data)})) if text is None else text

    def _items(self, kind, data):
        if kind == "verdicts":
            return [{"ref": each["ref"], "supported": not self.doubts(each)} for each in data["to_check"]]
        if kind == "summaries":
            return [
                {
                    "ref": each["ref"],
                    "summary": " ".join([each["summary_so_far"], *(t["text"] for t in each["turns"])]),
                }
                for each in data["conversations"]
            ]
        script, defaults = (self.claims, {"subject": "user"}) if kind == "claims" else (self.notes, {})
        return [
            {"ref": memory["ref"], "quote": memory["text"], **defaults, **item}
            for memory in data["memories"]
            for phrase, items in script.items()
            if phrase in memory["text"]
            for item in items
        ]


def kind_of(prompt):
    """`claims`, `verdicts`, `summaries`, `notes` or `citations`."""
    return prompt.schema["required"][0]
