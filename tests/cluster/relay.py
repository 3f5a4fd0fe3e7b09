"""Stands between one node and its database on loopback, and can hold back what they send."""
import contextlib
import socket
import threading
from typing import Optional


class Relay:
    def __init__(self, database_port: int) -> None:
        self._database_port = database_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        self.flowing = threading.Event()
        self.flowing.set()
        # The node is cut off from the first request with these bytes, which then waits its turn.
        self.cut_at: Optional[bytes] = None
        self.may_deliver = threading.Event()
        self.delivered = threading.Event()
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        self.flowing.set()
        self.may_deliver.set()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=(self._listener.accept()[0],),
                                 daemon=True).start()

    def _serve(self, node: socket.socket) -> None:
        with node, socket.create_connection(("127.0.0.1", self._database_port)) as database:
            answers = threading.Thread(target=self._copy, args=(database, node), daemon=True)
            answers.start()
            was_cut = self._copy(node, database)
            answers.join()
            if was_cut:
                self.delivered.set()

    def _copy(self, source: socket.socket, target: socket.socket) -> bool:
        cutting = False
        with contextlib.suppress(OSError):
            while not cutting and (data := source.recv(65536)):
                self.flowing.wait()
                if cutting := bool(self.cut_at and self.cut_at in data):
                    self.cut_at = None
                    source.shutdown(socket.SHUT_RDWR)
                    self.may_deliver.wait()
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)
        return cutting
