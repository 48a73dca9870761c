"""A service on loopback that takes notifications, or fails to."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.place = f"127.0.0.1:{self.server_port}"
        self.asked, self.taken = [], []
        self.takes = lambda _path: True
        self.awake = Event()
        """While it is clear, the reader `slow` gets no answer."""
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.awake.set()
        self.shutdown()
        self.server_close()

    def address(self, reader):
        return f"json://{self.place}/{reader}"

    def letters(self, reader):
        return [body["message"].replace("\u200b", "") for path, body in self.taken if path == f"/{reader}"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        receiver.asked.append(self.path)
        if self.path == "/slow":
            receiver.awake.wait()
        if is_taken := receiver.takes(self.path):
            receiver.taken.append((self.path, body))
        self.send_response(200 if is_taken else 500)
        self.end_headers()

    def log_message(self, *_details):
        pass
