import contextlib
import socket
import threading
from urllib.parse import urlsplit


class BreakingProxy:
    """Passes loopback connections on to a server, and cuts each once it has carried so many bytes back.

    The limit doubles with each cut, so that a message of any size gets through in the end.
    """

    def __init__(self, server, limit):
        self._port, self._limit = urlsplit(server).port, limit
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.cuts = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, server = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                for ends in (client, server, 1 << 30), (server, client, self._limit << self.cuts):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, room):
        with source, contextlib.suppress(OSError):
            while room and (data := source.recv(min(room, 1 << 16))):
                sink.sendall(data)
                room -= len(data)
            self.cuts += room == 0
            sink.shutdown(socket.SHUT_WR)

    def close(self):
        with self._listener, contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
