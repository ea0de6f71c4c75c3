"""For each writing operation, how to draw its arguments.

Two accounts in the same state, with the same seed, get arguments that mean the same. Every text that is
written carries a word of its own, such as `zq12qz`, by which it can be traced.
"""

import base64
import json
from datetime import timedelta

from corememory.access.caller import DEFAULT_GRANT
from tests.support import lives

TRAITS = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")
PEOPLE = ["Zorblat Quenby", "Ottoline Varga", "Ansel"]
OWNED = ("preferred_name", "coach")
"""The fields whose values, once the owner has set them, are checked after every step."""
EVERY_SCOPE = [*DEFAULT_GRANT, "memory:delete profile.core:write profile.app:write memory.sensitive:write"]


class Moves:
    """Each public method returns the arguments of the operation of its name, or None if it has none."""

    def __init__(self, world, chance, step):
        self._world, self._chance, self._step = world, chance, step
        self._owner, self._word = world.user(), f"zq{step}qz"

    def _pick(self, items, key):
        items = sorted(items, key=key)
        return self._chance.choice(items) if items else None

    def _memories(self):
        return self._owner.list_memories(limit=100).memories

    def _memory(self):
        return self._pick(
            self._memories(), lambda memory: (memory.content, memory.sensitivity, memory.title or "")
        )

    def _entity(self):
        return self._pick(self._owner.list_entities(limit=100).entities, lambda entity: entity.id)

    def _text(self):
        friend = f" My friend {self._chance.choice(PEOPLE)} came." if self._chance.random() < 0.3 else ""
        return f"{lives.sentence(self._chance)}{friend} See {self._word}."

    def _sensitivity(self):
        return "sensitive" if self._chance.random() < 0.25 else "normal"

    def _metadata(self):
        return {"run": self._chance.randint(0, 2)}

    def _fields(self):
        fields = lives.memory(self._chance)
        return fields | {"content": f"{self._text()} {fields['content'][:1100]}", "facts": self._facts()}

    def _facts(self):
        """Values of the app's fields, which may come back, be replaced or be ended."""
        values = dict.fromkeys(("coach", "goal", "injuries"), self._word)
        values |= {"weight_kg": self._chance.randint(70, 72), "diet": self._chance.choice(["vegan", "keto"])}
        return [
            {
                "predicate": name,
                "object": values[name],
                "quote": self._word,
                "ends": self._chance.random() < 0.15,
            }
            for name in self._chance.sample(sorted(values), self._chance.randint(0, 2))
        ]

    def _tasks(self):
        return [
            {"task": f"Ring {self._word} {name}"}
            for name in self._chance.sample("abc", self._chance.randint(0, 2))
        ]

    def create_memory(self):
        fields, kind = self._fields() | {"request_id": self._word}, self._chance.random()
        if kind < 0.25:
            meeting = self._owner.get_template(id="meeting_notes").template.example
            content = meeting | {"action_items": self._tasks()}
            return fields | {"template_id": "meeting_notes", "content": content, "title": self._word}
        if kind < 0.35 and (source := self._memory()):
            return fields | {"made_from": source.id}
        if kind < 0.42:
            return fields | {
                "expires": (self._world.clock() + timedelta(hours=self._chance.randint(2, 30))).isoformat()
            }
        return fields

    def create_memories(self):
        return {
            "memories": [self._fields() | {"id": f"m{self._step}-{n}", "title": str(n)} for n in range(3)]
        }

    def update_memory(self):
        if (memory := self._memory()) is None:
            return None
        patches = [{"sensitivity": self._sensitivity()}, {"content": self._text()}, {"tags": [self._word]}]
        patches += (
            [{"structured_content": {"action_items": self._tasks()}}]
            * 4
            * (memory.template_id == "meeting_notes")
        )
        return {"id": memory.id, "patch": self._chance.choice(patches)}

    def delete_memory(self):
        return (memory := self._memory()) and {"id": memory.id}

    def delete_memories(self):
        if self._chance.random() < 0.3 and (chosen := self.undo_import()):
            return {"import_id": chosen["id"]}
        if self._chance.random() < 0.3:
            return {"metadata": self._metadata()}
        return {"conversation_id": f"chat{self._chance.randint(0, 2)}"}

    def memory_ingest(self):
        roles = self._chance.choices(["user", "assistant", "system"], [4, 2, 1], k=3)
        return {
            "messages": [{"role": role, "content": f"{self._text()} {n}"} for n, role in enumerate(roles)],
            "conversation_id": f"chat{self._chance.randint(0, 2)}",
            "sensitivity": self._sensitivity(),
            "request_id": self._word,
            "metadata": self._metadata(),
        }

    def memory_write(self):
        return {"path": f"notes/{self._chance.choice('abc')}", "body": self._text()}

    def link_memories(self):
        pair = [self._memory(), self._memory()]
        if not all(pair) or pair[0].id == pair[1].id:
            return None
        return {"memory_ids": [m.id for m in pair], "relationship_type": "about", "observation": self._text()}

    def unlink_memories(self):
        texts = {memory.id: memory.content for memory in self._memories()}
        link = self._pick(
            self._owner.list_links(limit=100).links,
            lambda link: (link.observation or "", [texts.get(id, "") for id in link.memory_ids]),
        )
        return link and {"id": link.id}

    def profile_update(self):
        return self._chance.choice(
            [
                {"patch": {"preferred_name": self._word}},
                {"patch": {"location": {"city": self._chance.choice(lives.PLACES)}}},
                {"patch": {"interests": [self._word, self._chance.choice(PEOPLE)]}},
                {"namespace": "app", "patch": {"coach": self._word}},
                {"namespace": "app", "patch": {"injuries": [self._word, self._chance.choice(PEOPLE)]}},
                {"namespace": "health", "patch": {"emergency_notes": self._text()}},
                {"namespace": "org.example.friends", "patch": {self._chance.choice(PEOPLE): self._word}},
            ]
        )

    def release_field(self):
        return {"path": self._chance.choice(["/preferred_name", "/location", "/interests", "/coach"])}

    def clear_profile(self):
        return {}

    def _fact(self, rejected):
        facts = self._owner.list_facts(rejected=rejected, limit=100).facts
        fact = self._pick(facts, lambda fact: (fact.subject, fact.predicate, fact.object, fact.text))
        return fact and {"id": fact.id}

    def reject_fact(self):
        return self._fact(rejected=False)

    def restore_fact(self):
        return self._fact(rejected=True)

    def correct_fact(self):
        facts = self._owner.list_facts(predicate="lives_in", limit=100).facts
        if (fact := self._pick(facts, lambda fact: (fact.subject, fact.object))) is None:
            return None
        place = self._chance.choice([place for place in lives.PLACES if place != fact.object])
        statement = f"I live in {place}, not {fact.object}. See {self._word}."
        return {"id": fact.id, "statement": statement, "new_value": place}

    def forget_memories(self):
        memories = [self._memory(), self._memory()]
        return {"memory_ids": [memory.id for memory in memories]} if all(memories) else None

    def _request(self):
        """A client's, of memories that it may see."""
        normal = [memory for memory in self._memories() if not memory.sensitive]
        asked = [self._pick(normal, lambda memory: (memory.content, memory.title or "")) for _ in range(2)]
        if not normal:
            return None
        ids = [memory.id for memory in asked]
        return self._world.user(client="Quill").forget_memories(memory_ids=ids).request_id, ids

    def confirm_forget_request(self):
        request = self._request()
        return request and {"id": request[0], "memory_ids": self._chance.choice([None, request[1][:1]])}

    def dismiss_forget_request(self):
        return (request := self._request()) and {"id": request[0]}

    def merge_entities(self):
        pair = [self._entity(), self._entity()]
        return {"entity_ids": [each.id for each in pair]} if all(pair) and pair[0].id != pair[1].id else None

    def dismiss_merge(self):
        return self.merge_entities()

    def split_entity(self):
        merged = [entity for entity in self._owner.list_entities(limit=100).entities if entity.aliases]
        return (entity := self._pick(merged, lambda entity: entity.id)) and {"entity_id": entity.id}

    def forget_entity(self):
        if (entity := self._entity()) is None:
            return None
        preview = self._owner.forget_entity(entity_id=entity.id, dry_run=True).preview
        return {"entity_id": entity.id, "preview": self._chance.choice([preview, None])}

    def save_label(self):
        name = f"tag{self._chance.randint(0, 3)}"
        return {"name": name, "description": self._text(), "sensitivity": self._sensitivity()}

    def delete_label(self):
        saved = [label for label in self._owner.list_labels().labels if label.saved]
        return (label := self._pick(saved, lambda label: label.name)) and {"name": label.name}

    def save_template(self):
        field = {"name": self._chance.choice("ab"), "type": self._chance.choice(["string", "number"])}
        return {
            "id": f"own{self._chance.randint(0, 1)}",
            "template_name": f"Own {self._word}",
            "fields": [field],
        }

    def delete_template(self):
        own = [each for each in self._owner.list_templates().templates if each.id.startswith("own")]
        return (template := self._pick(own, lambda template: template.id)) and {"id": template.id}

    def record_template_choice(self):
        found = self._owner.suggest_templates(
            content="Meeting with the team today: agenda, action items, minutes."
        )
        taken = self._chance.choice([None, *(each.template_id for each in found.suggestions[:1])])
        return found.suggestion_id and {"suggestion_id": found.suggestion_id, "template_id": taken}

    def save_user_analysis(self):
        return dict.fromkeys(TRAITS, 0.5) | {"summary": self._text()}

    def set_preferences(self):
        infer = {"core_memory": {"enable_profile_inference": self._chance.random() < 0.7}}
        return {
            "patch": self._chance.choice([infer, {"companion": {"enabled": self._chance.random() < 0.5}}])
        }

    def rebuild_profile(self):
        return {}

    def revoke_grant(self):
        self._world.token(client=f"app{self._step}")
        return {"id": self._pick(self._owner.list_grants().grants, lambda grant: grant.client).id}

    def _file(self, size):
        """Rows with the same few ids, so that imports overlap. Its size says which step began it."""
        rows = [
            {"id": f"row{n}", "content": f"I love {lives.THINGS[n]}. See zq{size - n % 2 * size % 3}00{n}qz."}
            for n in range(size % 3, size % 3 + 3)
        ]
        return "\n".join(map(json.dumps, rows)).encode().ljust(size)

    def start_upload(self):
        return {"name": "rows.jsonl", "size": 1000 + self._step}

    def upload_part(self):
        upload = self._owner.get_upload().upload
        if upload is None or upload.received:
            return None
        return {"id": upload.id, "offset": 0, "data": base64.b64encode(self._file(upload.size)).decode()}

    def import_upload(self):
        upload, options = self._owner.get_upload().upload, {"sensitive": self._chance.random() < 0.2}
        if upload is None or not upload.received:
            return None
        return {"id": upload.id, "dry_run": self._chance.random() < 0.15, "options": options}

    def discard_upload(self):
        return (upload := self._owner.get_upload().upload) and {"id": upload.id}

    def undo_import(self):
        imports = self._owner.list_imports().imports
        return {"id": self._chance.choice(imports).id} if imports else None

    def delete_space(self):
        named = [space.name for space in self._owner.list_spaces().spaces[1:]]
        return {"space": self._chance.choice(named)} if named else None

    def erase_account(self):
        return {"confirm": "ada"}

    def reopen_account(self):
        self._world.clock.advance(1000)
        return {"confirm": "ada"}


OPERATIONS = sorted(name for name in vars(Moves) if not name.startswith("_"))
WEIGHTS = dict.fromkeys(OPERATIONS, 2.0) | {
    "create_memory": 12,
    "update_memory": 9,
    "memory_ingest": 4,
    "profile_update": 4,
    "start_upload": 3,
    "upload_part": 30,
    "import_upload": 15,
    "clear_profile": 0.5,
    "delete_space": 0.7,
    "erase_account": 0.3,
    "reopen_account": 0.1,
}
