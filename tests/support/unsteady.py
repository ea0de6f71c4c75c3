"""A proxy in front of a real server, which fails on cue."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import httpx

LOSE = "The server does the work, and the connection breaks before its reply."
HANG = "The server does the work, and its reply never comes."


@contextmanager
def unsteady(url):
    """Each request meets the next of `proxy.faults`: `LOSE`, `HANG`, or a status, headers and a body."""
    closing = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            proxy.requests.append(SimpleNamespace(path=self.path, body=json.loads(body), at=time.monotonic()))
            fault = proxy.faults.pop(0) if proxy.faults else None
            if isinstance(fault, tuple):
                return self.reply(*fault)
            headers = {name: value for name, value in self.headers.items() if name.lower() != "host"}
            real = http.post(self.path, content=body, headers=headers)
            if fault is None:
                return self.reply(real.status_code, {}, real.text)
            return fault is HANG and closing.wait(60)

        def reply(self, status, headers, body):
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

        def log_message(self, *_):
            pass

    with (
        httpx.Client(base_url=url, timeout=60) as http,
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy,
    ):
        proxy.faults, proxy.requests, proxy.url = [], [], f"http://127.0.0.1:{proxy.server_port}"
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield proxy
        finally:
            closing.set()
            proxy.shutdown()
