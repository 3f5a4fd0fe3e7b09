"""What the relay and the TLS proxy share: a loopback port, and a thread for each connection."""
import contextlib
import socket
import threading


class Proxy:
    def __init__(self, database_port: int) -> None:
        self._database_address = ("127.0.0.1", database_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                node, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=(node,), daemon=True).start()

    def _serve(self, node: socket.socket) -> None:
        raise NotImplementedError
