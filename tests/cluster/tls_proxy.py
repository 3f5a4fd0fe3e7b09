"""Offers TLS in front of a database, and ends each long answer with a full record."""
import contextlib
import socket
import ssl
import subprocess
import threading
from pathlib import Path

LARGEST_RECORD = 16384
TLS_REQUEST_SIZE = 8
READY_FOR_QUERY = b"Z\0\0\0\5"


class TlsProxy:
    def __init__(self, database_port: int, folder: Path) -> None:
        self.certificate, key = folder / "proxy.crt", folder / "proxy.key"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                        "/CN=127.0.0.1", "-keyout", key, "-out", self.certificate],
                       check=True, capture_output=True)
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._context.load_cert_chain(self.certificate, key)
        self._database_port = database_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=(self._listener.accept()[0],),
                                 daemon=True).start()

    def _serve(self, plain: socket.socket) -> None:
        with contextlib.suppress(OSError), plain:
            plain.recv(TLS_REQUEST_SIZE, socket.MSG_WAITALL)
            plain.sendall(b"S")
            with self._context.wrap_socket(plain, server_side=True) as node:
                self._converse(node)

    def _converse(self, node: ssl.SSLSocket) -> None:
        """Each of the node's requests must fit in one record."""
        with socket.create_connection(("127.0.0.1", self._database_port)) as database:
            while request := node.recv(LARGEST_RECORD):
                database.sendall(request)
                answer = read_answer(database)
                node.sendall(answer[:-LARGEST_RECORD])
                node.sendall(answer[-LARGEST_RECORD:])


def read_answer(database: socket.socket) -> bytes:
    """Up to where the database waits for a query, or for the password."""
    answer = b""
    while answer[-6:-1] != READY_FOR_QUERY and answer != b"R\0\0\0\x08\0\0\0\3":
        if not (more := database.recv(65536)):
            break
        answer += more
    return answer
