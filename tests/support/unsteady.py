"""A proxy in front of a real server, which fails on cue."""

import json
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import httpx

from tests.support.local_servers import Handler, handling

LOSE = "The server does the work, and the connection breaks before its reply."
HANG = "The server does the work, and its reply never comes."


@contextmanager
def unsteady(url):
    """Each request meets the next of `proxy.faults`: `LOSE`, `HANG`, or a status, headers and a body."""
    closing = threading.Event()

    class Relaying(Handler):
        def do_POST(self):
            body = self.read_body()
            proxy.requests.append(SimpleNamespace(path=self.path, body=json.loads(body), at=time.monotonic()))
            fault = proxy.faults.pop(0) if proxy.faults else None
            if isinstance(fault, tuple):
                return self.answer(*fault)
            headers = {name: value for name, value in self.headers.items() if name.lower() != "host"}
            real = http.post(self.path, content=body, headers=headers)
            if fault is None:
                return self.answer(real.status_code, {}, real.text)
            return fault is HANG and closing.wait(60)

        def answer(self, status, headers, body):
            self.reply(status, headers, [(body if isinstance(body, str) else json.dumps(body)).encode()])

    with httpx.Client(base_url=url, timeout=60) as http, handling(Relaying) as proxy:
        proxy.faults, proxy.requests = [], []
        try:
            yield proxy
        finally:
            closing.set()
