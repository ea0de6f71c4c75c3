"""A whole deployment on a real store, with a clock and a queue that the test drives."""

import copy
from dataclasses import replace
from functools import cached_property

from corememory import CoreMemory
from corememory.access.caller import caller_for
from corememory.access.tokens import issue_token
from corememory.api.tasks import run_task
from corememory.ports.store import VECTOR, Query, scan
from corememory.storage.user_store import DEFAULT_SPACE
from tests.support.fakes import Clock, ListQueue


class World:
    def __init__(self, services, folder=None):
        self.folder, self.space_name = folder, DEFAULT_SPACE
        self.clock = Clock()
        self.queue = ListQueue()
        self.services = replace(services, queue=self.queue, clock=self.clock, sleep=self.clock.advance)
        self.memory = CoreMemory(self.services, background=False)

    @property
    def store(self):
        return self.services.store

    def configure(self, **settings):
        self.services.settings = self.services.settings.model_copy(update=settings)

    def inside(self, space_name):
        """The same world, in which users, tokens and documents are those of one space."""
        world = copy.copy(self)
        world.space_name = space_name
        return world

    def user(self, uid="ada", client=None, scopes=None):
        return self.memory.user(uid, client, scopes, self.space_name)

    def space(self, uid="ada"):
        return self.services.space(uid, self.space_name)

    def settle(self, uid="ada"):
        self.memory.settle(uid)

    def deliver(self, within=60):
        """Run queued tasks, moving the clock to each, until none is due `within` seconds."""
        for _ in range(1000):
            waits = [
                ((t.not_before or self.clock()) - self.clock()).total_seconds() for t in self.queue.tasks
            ]
            if not waits or min(waits) > within:
                return
            self.clock.advance(max(min(waits), 0) + 0.001)
            run_task(self.services, self.queue.tasks.pop(waits.index(min(waits))))
        raise AssertionError("The tasks never end")

    def documents(self, uid="ada", only=None):
        """The data of every document of the space, by its path below that. Vectors are left out."""
        root = self.space(uid).path()
        return {
            doc.path.removeprefix(f"{root}/"): {k: v for k, v in doc.data.items() if k != VECTOR}
            for collection in only or self.store.collections(root)
            for doc in scan(self.store, Query(f"{root}/{collection}"))
        }

    def file_bytes(self):
        """All that the SQLite files hold; nothing on Firestore."""
        return b"".join(path.read_bytes() for path in self.folder.iterdir()) if self.folder else b""

    def token(self, uid="ada", client=None, scopes=None):
        return issue_token(self.space(uid).account, caller_for(client, scopes, client and self.space_name))

    @cached_property
    def http(self):
        from corememory.api.http import create_app

        return create_app(self.services).test_client()

    def post(self, operation, arguments=None, token=None):
        headers = {"Authorization": f"Bearer {token or self.token()}"}
        return self.http.post(f"/v1/{operation}", json=arguments or {}, headers=headers)
