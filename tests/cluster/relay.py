"""Stands between one node and its database on loopback, and can watch or hinder what they send."""
import contextlib
import socket
import threading
from typing import Optional

from proxy import Proxy


class Relay(Proxy):
    def __init__(self, database_port: int) -> None:
        self.flowing = threading.Event()
        self.flowing.set()
        # The node is cut off from the first request with these bytes, which then waits its turn.
        self.cut_at: Optional[bytes] = None
        self.may_deliver = threading.Event()
        self.delivered = threading.Event()
        self._is_severed = False
        self._links: list[socket.socket] = []
        self.sent = bytearray()  # by the node, on all of its connections
        super().__init__(database_port)

    def close(self) -> None:
        self.flowing.set()
        self.may_deliver.set()
        super().close()

    def sever(self) -> None:
        """Breaks every connection, and new ones too until `mend`."""
        self._is_severed = True
        for link in self._links:
            with contextlib.suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def mend(self) -> None:
        self._is_severed = False

    def _serve(self, node: socket.socket) -> None:
        self._links.append(node)
        address = self._database_address
        with contextlib.suppress(OSError), node, socket.create_connection(address) as database:
            if self._is_severed:
                return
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
                if source in self._links:
                    self.sent += data
                target.sendall(data)
        with contextlib.suppress(OSError):
            target.shutdown(socket.SHUT_WR)
        return cutting
