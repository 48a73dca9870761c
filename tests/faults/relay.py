"""A line to a port on loopback, which can be cut."""

import socket
import threading
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, port):
        self._target, self._listener = ("127.0.0.1", port), socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._ends, self._is_cut = set(), False
        self._marker = None

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_error):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        _hang_up(*self._ends)

    @contextmanager
    def cut(self):
        self._is_cut = True
        _hang_up(*self._ends)
        yield
        self._is_cut = False

    def lose_the_answer(self, marker):
        """The next transaction that carries it is committed, but its sender never hears so."""
        self._marker = marker

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _address = self._listener.accept()
                server = socket.create_connection(self._target)
                self._ends |= {client, server}
                if self._is_cut:
                    _hang_up(client, server)
                for ends in ((client, server), (server, client)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        is_marked = False
        with suppress(OSError):
            while data := source.recv(65536):
                is_marked |= bool(self._marker and self._marker in data)
                if is_marked and b"COMMIT" in data:
                    self._marker = None
                    _hang_up(source)
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)
        self._ends.discard(source)


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
