"""HTTP servers that run in a thread of the tests' own process."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def read_body(self):
        return self.rfile.read(int(self.headers["Content-Length"]))

    def reply(self, status, headers, chunks):
        """The client may have given up by now."""
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in chunks:
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def running(server):
    """Serve until the block ends. The server gains a `url`."""
    with server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def handling(handler, port=0):
    return running(_Server(("127.0.0.1", port), handler))


def serving_folder(folder, port=0):
    return handling(partial(SimpleHTTPRequestHandler, directory=folder), port)
