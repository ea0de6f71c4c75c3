"""What a brief holds whatever its focus, as far as the caller may see it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from corememory.access.caller import PROFILE_READ, READ, Call
from corememory.base.slices import slices
from corememory.briefing import standing
from corememory.briefing.page import CONSTRAINTS, PINNED, REQUESTS, Page
from corememory.briefing.shapes import BriefRequest
from corememory.edits.owner_edits import Explicit
from corememory.extraction.claim import USER
from corememory.facts.timeline import Fact
from corememory.memories import filter_keys
from corememory.memories.memory import Memory
from corememory.memories.queries import entries_with, load_memories
from corememory.overview.view import Seen
from corememory.ports.store import Doc, Filter
from corememory.profile.app_fields import may_read
from corememory.profile.explicit import OWNER, document, entries
from corememory.profile.fields import FIELDS
from corememory.profile.namespaces import APP, CORE, HEALTH, OVERVIEW, namespace_named
from corememory.profile.pointers import within
from corememory.search.knowledge import MAX_KEYS, Knowledge
from corememory.search.ordering import CLAIMS_CHECKED
from corememory.search.searching import result_for
from corememory.search.shapes import Result
from corememory.search.snippets import snippet
from corememory.storage.app_copy import app_of

_DIETARY = (
    "allergic_to", "diet", "is_intolerant_to", "intolerant_to", "intolerant_of", "has_intolerance",
    "does_not_eat", "does_not_drink", "cannot_eat", "avoids", "must_avoid", "dietary_restriction",
    "has_dietary_restriction",
)  # fmt: skip
"""Most are open predicates, under the names that the rules, models and writers give them."""
_MEDICAL = ("has_condition", "has_injury", "has_disability", "takes_medication", "is_pregnant")
"""These are delicate, so they are not shown without a task that they might bear on."""
_REQUESTS = ("instructs", "prefers_tone", "prefers_verbosity", "prefers_formatting")
_IDENTITY = ("name", "preferred_name", "pronouns", "lives_in", "works_at", "works_as")
"""The profile answers these. It wins, since the owner may have corrected or emptied it."""
_BACKGROUND = ("dislikes", "interests", "pets", "key_people", "hobbies", "skills")
_NOT_SHOWN = ("pcp_version", "updated", "confidence", "cleared")
_CLAIMS_READ = 60
_STATED_READ = 12
MAX_PINNED = 50
PINNED_LENGTH = 2000


def owner_answers(explicit: Mapping[str, Explicit], predicate: str) -> bool:
    """Whether the owner has set or emptied a field of the profile that this predicate would fill."""
    fields = [field for field in FIELDS if predicate in field.predicates]
    held = [(field, v) for field in fields for path, v in explicit.items() if within(field.pointer, path)]
    return any(v.actor == OWNER and not (field.is_list and v.value) for field, v in held)


class Essentials:
    def __init__(self, call: Call, args: BriefRequest, seen: Seen, knowledge: Knowledge) -> None:
        """The core memory tells of today, so with `as_of`, facts stand for what it infers."""
        self._call, self._args, self._knowledge = call, args, knowledge
        edits, core = knowledge.directory.owner_edits, seen.core
        edits = self._edits = edits.model_copy(update={"explicit": [*edits.explicit, *seen.inherited]})
        app = app_of(call.space.services)
        self._app_fields = {
            name: field for name, field in app.fields.items() if may_read(app, call.caller, name)
        }
        of_app = document(edits, APP) if args.as_of else core.get("app", {})
        self._app = {name: of_app[name] for name in self._app_fields if of_app.get(name) not in (None, [])}
        self._app_owned = {path[1:] for path, v in entries(edits, APP).items() if v.actor == OWNER}
        self._app_owned &= self._app_fields.keys()
        values = document(edits, CORE, OVERVIEW) if args.as_of else {**core["core"], **core["profile"]}
        self._set = entries(edits, CORE, OVERVIEW)
        # The app's `diet` takes the place of the built-in one.
        hidden = {*_NOT_SHOWN, *(name for name in (*self._app, *self._app_owned) if not self._owns(name))}
        self._profile = {name: _plain(v) for name, v in values.items() if v and name not in hidden}
        self._profile = _without_repeats(self._profile) if call.caller.has(PROFILE_READ) else {}
        self._has_profile = call.caller.has(PROFILE_READ) and not args.as_of
        names = sorted(
            {value.namespace for value in edits.explicit}, key=lambda name: (name != HEALTH.name, name)
        )
        self._extensions = [
            each
            for each in map(namespace_named, names)
            if each.is_extension and each.allows(call.caller, "read")
        ]

    def add_to(self, page: Page) -> None:
        """The most harmful to miss go first. What was only inferred takes at most a share of the budget."""
        if HEALTH in self._extensions and (allergies := document(self._edits, HEALTH).get("allergies")):
            page.add_value("allergies", allergies, HEALTH.name)
        for fact in self._facts(_DIETARY):
            page.add_fact(fact, CONSTRAINTS)
        self._add_stated(page, standing.DIET, CONSTRAINTS, (page.spent + 2 * page.budget) // 3)
        profile, instructions = dict(self._profile), self._set.get("/ai_instructions")
        if instructions and instructions.actor == OWNER and "ai_instructions" in profile:
            page.add_instructions(profile.pop("ai_instructions"), page.budget // 2)
        background = {
            name: profile.pop(name) for name in _BACKGROUND if name in profile and not self._owns(name)
        }
        for name, value in profile.items():
            if name != "important_dates" or self._owns(name):
                page.add_value(name, value, within=None if name != "ai_instructions" else page.budget // 2)
        self._add_app_fields(page)
        for fact in self._facts(_IDENTITY) if self._args.as_of else ():
            page.add_fact(fact)
        self._add_pinned(page)
        for name, value, namespace in self._of_extensions(by_owner=True):
            page.add_value(name, value, namespace)
        share = page.spent + page.budget // 5
        for fact in self._facts(_MEDICAL) if self._args.focus else ():
            page.add_fact(fact, CONSTRAINTS, share)
        if self._args.focus:
            self._add_stated(page, standing.HEALTH, CONSTRAINTS, share)
        self._add_stated(page, standing.REQUEST, REQUESTS, share)
        for fact in self._facts(_REQUESTS[: 1 if self._has_profile else None], lasting=True):
            page.add_fact(fact, REQUESTS, share)
        share = page.spent + page.budget // 8
        for name, value in background.items():
            page.add_value(name, value, within=share)
        for name, value, namespace in self._of_extensions(by_owner=False):
            page.add_value(name, value, namespace, share)

    def overrules(self, fact: Fact) -> bool:
        """Whether the profile has the last word on what this fact says."""
        if fact.subject != USER or not fact.current:
            return False
        if fact.predicate in self._app_owned:
            return True
        by_owner = owner_answers(self._set, fact.predicate)
        return (
            self._call.caller.has(PROFILE_READ)
            and by_owner
            or (self._has_profile and fact.predicate in _IDENTITY)
        )

    def _add_app_fields(self, page: Page) -> None:
        share = page.spent + page.budget // 3
        for name, value in sorted(self._app.items(), key=lambda item: item[0] not in self._app_owned):
            page.add_value(name, value, APP.name, None if name in self._app_owned else share)
        names = tuple(self._app_fields) if self._args.as_of else ()
        for some in slices(names, MAX_KEYS):
            for fact in self._facts(some):
                page.add_fact(fact, within=share)

    def _owns(self, name: str) -> bool:
        return any(within(path, f"/{name}") and value.actor == OWNER for path, value in self._set.items())

    def _facts(self, predicates: tuple[str, ...], *, lasting: bool = False) -> list[Fact]:
        if not self._call.caller.has(READ):
            return []
        periods = self._knowledge.holding(predicates, _CLAIMS_READ)
        facts = (p.fact() for p in periods if not lasting or any(claim.lasting for claim in p.claims))
        return [fact for fact in facts if not self.overrules(fact)]

    def _of_extensions(self, *, by_owner: bool) -> Iterator[tuple[str, Any, str]]:
        """All of the health extension counts as the owner's."""
        for namespace in self._extensions:
            owned = {
                path.split("/")[1] for path, v in entries(self._edits, namespace).items() if v.actor == OWNER
            }
            for name, value in document(self._edits, namespace).items():
                if by_owner == (namespace == HEALTH or name.replace("~", "~0").replace("/", "~1") in owned):
                    yield name, value, namespace.name

    def _entries(self, key: str, limit: int) -> list[Doc]:
        if not self._call.caller.has(READ):
            return []
        query = entries_with(self._call, key, ["claims"])
        until: list[Filter] = [("created_at", "<=", self._args.as_of)] if self._args.as_of else []
        return self._call.space.store.query(replace(query, where=[*query.where, *until], limit=limit))

    def _add_stated(self, page: Page, kind: standing.Standing, section: str, share: int) -> None:
        """Newest first. Not a sentence that a fact in the brief rests on, nor one rejected or since ended."""
        docs = self._entries(kind.key, _STATED_READ)
        ids = _claim_ids(docs)
        spent = [claim for claim in self._knowledge.claims(ids) if claim.rejected]
        spent += [claim for claim, _, ended in self._knowledge.stated_in(ids) if ended]
        quoted = set()
        for memory in load_memories(self._call, [doc.id for doc in docs]):
            quotes = [c.quote for c in spent if c.memory_id == memory.id] + page.quotes_of(memory.id)
            said = [s for s in standing.stated(kind, memory) if not any(q in s or s in q for q in quotes)]
            if said and (text := " … ".join(said)).casefold() not in quoted:
                quoted.add(text.casefold())
                page.add_memory(result_for(memory, snippet(text, 0, 0, ()), memory.weight), section, share)

    def _add_pinned(self, page: Page) -> None:
        """Each gets an even share of the room, and leaves what it does not need to the longer ones."""
        docs = self._entries(filter_keys.PINNED, MAX_PINNED + 1)
        page.truncated |= len(docs) > MAX_PINNED
        stated = self._knowledge.stated_in(_claim_ids(docs))
        superseded = {claim.memory_id for claim, _, ended in stated if ended}
        memories = sorted(
            load_memories(self._call, [doc.id for doc in docs[:MAX_PINNED]]), key=lambda m: len(m.content)
        )
        for number, memory in enumerate(memories):
            quote = partial(_quoted, memory, memory.id in superseded)
            share = page.spent + (page.budget - page.spent) * 2 // 3 // (len(memories) - number)
            length = min(len(memory.content), PINNED_LENGTH)
            if not page.add_shortened(quote, length, PINNED, share):
                page.add_memory(quote(0), PINNED)


def _claim_ids(entries: Sequence[Doc]) -> list[str]:
    return [id for doc in entries for id in doc.data["claims"][:CLAIMS_CHECKED]]


def _quoted(memory: Memory, superseded: bool, length: int) -> Result:
    return result_for(
        memory, snippet(memory.content, 0, 0, (), length or 60), memory.weight, superseded=superseded
    )


def _plain(value: Any) -> Any:
    """Less the ids in a list of people, which say nothing to a model."""
    if not isinstance(value, list):
        return value
    return [
        {k: v for k, v in each.items() if k != "memory_id"} if isinstance(each, dict) else each
        for each in value
    ]


def _without_repeats(profile: dict[str, Any]) -> dict[str, Any]:
    """The overview says some things again that `profile.core` has."""
    work, interests = profile.get("work", {}), profile.get("interests", [])
    kept = profile | {"hobbies": [each for each in profile.get("hobbies", []) if each not in interests]}
    repeats = {"occupation": work.get("role"), "company": work.get("organization"), "hobbies": []}
    return {name: value for name, value in kept.items() if value != repeats.get(name)}
