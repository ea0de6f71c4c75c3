"""Each way by which a text reaches an operation, with the work that follows from it."""

import io
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, get_args

from corememory import CoreMemory, CoreMemoryError
from corememory.base.times import utc_now
from corememory.overview.prose import NoteKind
from corememory.ports.model import Prompt, Reply
from corememory.transfer.exporting.writing import write_export

_SAID = "I live in Porto with my sister Ana."


@dataclass(frozen=True)
class Account:
    """A new user."""

    memory: CoreMemory
    uid: str

    def call(self, operation: str, **arguments: Any) -> Any:
        return self.memory.user(self.uid).call(operation, arguments)

    def attempt(self, operation: str, **arguments: Any) -> None:
        """A refusal is a fair answer, and what comes after it is still tried."""
        with suppress(CoreMemoryError):
            self.call(operation, **arguments)

    def write(self, content: str = _SAID, **fields: Any) -> str:
        id = self.call("create_memory", content=content, **fields).memory.id
        self.call("get_profile")
        return str(id)


class _Model:
    """Gives the same items, or the same text, whatever it is asked."""

    name = "openai:awkward"

    def __init__(self, answer: str | dict[str, Any]) -> None:
        self._answer = answer

    def generate(self, prompt: Prompt) -> Reply:
        answer, kind = self._answer, prompt.schema["required"][0]
        return Reply(answer if isinstance(answer, str) else json.dumps({kind: [answer]}), 1, 1)


def _read_by_model(account: Account, answer: str | dict[str, Any], content: str = _SAID) -> None:
    account.write(content, context={"conversation_id": "chat", "turn": 0})
    account.call("rebuild_profile")
    waits: list[float] = []
    services = replace(
        account.memory.services,
        model=_Model(answer),
        sleep=waits.append,
        clock=lambda: utc_now() + timedelta(seconds=sum(waits)),
    )
    CoreMemory(services, background=False).settle(account.uid)


def _item(text: str) -> dict[str, Any]:
    texts = dict.fromkeys(("statement", "detail", "replaces", "summary", "text"), text)
    claim = {"subject": "user", "predicate": "likes", "object": text[:100], "quote": text}
    return {"ref": 1, "supported": True, "kind": get_args(NoteKind)[0]} | claim | texts


def _fact(quote: str) -> dict[str, str]:
    return {"predicate": "likes", "object": quote[-20:], "quote": quote[-2000:], "text": quote[:1000]}


def _names(account: Account, text: str) -> None:
    fact = {"subject": text, "predicate": text, "object": text[:100], "quote": text}
    context = {"conversation_id": text, "speaker": text, "role": "other"}
    account.write(
        text, title=text, tags=[text[:100]], related_entities=[text], location=text, facts=[fact],
        context=context, request_id=text,
    )  # fmt: skip
    account.attempt("list_facts", subject=text, predicate=text, entity=text)
    account.attempt("list_memories", tags=[text[:100]], entity=text, conversation_id=text)
    account.call("suggest_merges")
    for entity in account.call("list_entities").entities[:1]:
        account.attempt("get_entity", entity_id=entity.id)
        account.attempt("split_entity", entity_id=entity.id, name=text)


def _unlimited_fields(account: Account, text: str) -> None:
    for field in ("id", "created_at", "timezone", "template_id", "title", "path"):
        account.attempt("create_memory", content=_SAID, **{field: text})
    account.attempt("profile_update", patch={"location": {"country": text}, "timezone": text, text: 1})
    account.attempt("set_preferences", patch={"templates": {"always_suggest": [text]}})
    account.attempt("get_template", id=text)
    account.attempt("upload_part", id=text, offset=0, data=text)
    account.attempt("erase_account", confirm=text)


def _tokens(account: Account, text: str) -> None:
    account.attempt("list_memories", cursor=text)
    account.attempt("memory_search", query="Porto", cursor=text)
    account.attempt("record_template_choice", suggestion_id=text)
    account.attempt("release_field", path=f"/{text}")


def _chat(account: Account, text: str) -> None:
    messages = [{"role": role, "content": text} for role in ("assistant", "user")]
    account.call("memory_ingest", messages=messages, conversation_id="chat")
    account.call("get_profile")
    account.call("get_episode", id="chat")


def _page(account: Account, body: str) -> None:
    account.call("memory_write", path="notes/a", body=body)
    account.call("memory_read", path="notes/a")


def _asked(operation: str, field: str) -> Callable[[Account, str], None]:
    def ask(account: Account, text: str) -> None:
        account.write(context={"speaker": "Ana", "role": "other"})
        account.call(operation, **{field: text})

    return ask


def _found(account: Account, text: str) -> None:
    id = account.write(text)
    account.call("memory_search", query="like a tea Ana")
    account.call("memory_search", similar_to=id)
    account.call("context_brief", focus="tea")
    account.call("explain_memory", id=id)


def _profile(account: Account, text: str) -> None:
    evidence = [{"memory_id": account.write(text), "quote": text[:240]}]
    patch = {"ai_instructions": text, "work": {"context": text}, "interests": [text[:200]]}
    account.call("profile_update", patch=patch, evidence=evidence)
    account.call("get_profile")
    account.call("context_brief")


def _label(account: Account, text: str) -> None:
    account.call("save_label", name=text[:100], description=text)
    account.write(text)
    account.call("memory_search", query=text)


def _template(account: Account, text: str) -> None:
    fields = [
        {"name": "kind", "type": "enum", "options": [text[: len(text) // 5]], "description": text},
        *({"name": type, "type": type} for type in ("text", "number", "datetime", "array")),
    ]
    account.call(
        "save_template", id="own", template_name=text[:200], template_description=text, fields=fields,
        trigger_keywords=[text[: len(text) // 10], "kind"], sample_notes=[text],
    )  # fmt: skip
    note = "\n".join(f"{label}: {text}" for label in ("Kind", "Number", "Datetime", "Array"))
    account.call("suggest_templates", content=note)
    account.call("get_template", id="own", content={"text": text})
    account.write(text, template_id="own", structured_content={"text": text})


def _forget_request(account: Account, text: str) -> None:
    account.write(f"Please forget that {text}", type="conversation")
    account.call("list_forget_requests")


def _export(account: Account, text: str) -> None:
    account.call("create_memory", content=text, title=text[:300])
    write_export(account.memory.services.space(account.uid), io.BytesIO())


def _link(account: Account, text: str) -> None:
    ids = [account.write(), account.write()]
    account.call("link_memories", memory_ids=ids, relationship_type=text[:200], observation=text)
    traits = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")
    account.call("save_user_analysis", summary=text, **dict.fromkeys(traits, 0.5))
    account.call("get_profile")


OPERATIONS: dict[str, tuple[int, Callable[[Account, str], object]]] = {
    "create_memory: content": (50_000, lambda a, text: a.write(text)),
    "create_memory: interpretation": (10_000, lambda a, text: a.write(ai_interpretation=text)),
    "create_memory: structured content, metadata": (
        20_000,
        lambda a, text: a.write(type="person", structured_content={"name": text}, metadata={"a": text}),
    ),
    "create_memory: names, and listings by them": (200, _names),
    "create_memory: a writer's facts": (10_000, lambda a, text: a.write(text, facts=[_fact(text)])),
    "update_memory": (5000, lambda a, text: a.call("update_memory", id=a.write(), patch={"content": text})),
    "ids, times, zones and keys": (100_000, _unlimited_fields),
    "cursors, tokens and pointers": (2000, _tokens),
    "memory_ingest: text": (200_000, lambda a, text: a.call("memory_ingest", text=text)),
    "memory_ingest: messages": (10_000, _chat),
    "memory_write: front matter": (19_000, lambda a, text: _page(a, f"---\nx_a: {text}\n---\nHello")),
    "memory_write: open front matter": (49_000, lambda a, text: _page(a, f"---\n{text}")),
    "memory_search": (2000, _asked("memory_search", "query")),
    "context_brief": (2000, _asked("context_brief", "focus")),
    "searching and explaining a memory": (10_000, _found),
    "suggest_templates": (4000, lambda a, text: a.call("suggest_templates", content=text)),
    "check_sensitivity": (50_000, lambda a, text: a.call("check_sensitivity", content=text)),
    "profile_update": (2000, _profile),
    "save_label": (500, _label),
    "save_template, and notes that use it": (1000, _template),
    "link_memories, save_user_analysis": (5000, _link),
    "a model's reply": (100_000, _read_by_model),
    "a model's items": (2000, lambda a, text: _read_by_model(a, _item(text), text)),
    "list_forget_requests": (5000, _forget_request),
    "export": (50_000, _export),
}
"""For each, the length of the larger text, which is within the limit of its field."""
