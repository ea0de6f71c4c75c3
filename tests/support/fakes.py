"""Small working stand-ins for the clock, the queue, the model and the embedder."""

import json
import math
import re
import zlib
from datetime import UTC, datetime, timedelta

from corememory.base.errors import TooLarge, Unavailable
from corememory.ports.model import Reply

INDEX_ENTRY = 200


class Clock:
    """The real time, plus however far a test has moved it on."""

    def __init__(self):
        self.offset = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self.offset

    def advance(self, seconds):
        self.offset += timedelta(seconds=seconds)


class ListQueue:
    """Holds tasks until a test delivers them. As on Cloud Tasks, a used name stays used."""

    def __init__(self):
        self.tasks = []
        self.names = set()
        self.down = False

    def enqueue(self, task):
        if self.down:
            raise Unavailable("The queue is down.")
        if task.name not in self.names:
            self.names.add(task.name)
            self.tasks.append(task)


class WordEmbedder:
    """Texts that share words get similar vectors."""

    def __init__(self, name="fake:words", size=64):
        self.name = name if size == 64 else f"{name}-{size}"
        self.size = size
        self.texts = []
        self.down = False

    def embed(self, texts, purpose):
        if self.down:
            raise Unavailable("The embedder is down.")
        self.texts += texts
        return [self._vector(text) for text in texts]

    def _vector(self, text):
        vector = [0.001] * self.size
        for word in re.findall(r"\w+", text.lower()):
            vector[zlib.crc32(word.encode()) % self.size] += 1
        length = math.hypot(*vector)
        return [value / length for value in vector]


class ScriptedModel:
    """Replies with what `answer(prompt)` returns: text, or a value to send as JSON. `answer` may raise."""

    name = "fake:scripted"

    def __init__(self, answer):
        self.answer = answer
        self.prompts = []

    def generate(self, prompt):
        self.prompts.append(prompt)
        answer = self.answer(prompt)
        text = answer if isinstance(answer, str) else json.dumps(answer)
        return Reply(text, len(prompt.instructions + prompt.data) // 4, len(text) // 4)


def limit_commits(world, limit=10 * 2**20):
    """Refuse a commit whose documents and their terms' index entries, old and new, pass the limit."""
    commit, refused = world.store.commit, []

    def limited(writes):
        olds = world.store.get_many([write.path for write in writes if write.action == "delete"])
        rows = [doc.data for doc in olds if doc] + [write.data for write in writes]
        size = sum(len(json.dumps(row)) + INDEX_ENTRY * len(row.get("terms", ())) for row in rows)
        if size > limit:
            refused.append(size)
            raise TooLarge("The commit is too large.")
        return commit(writes)

    world.store.commit = limited
    return refused
