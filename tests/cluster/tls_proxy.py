"""Offers TLS in front of a database, and ends each long answer with a full record."""
import contextlib
import socket
import ssl
import subprocess
from pathlib import Path

from proxy import Proxy

LARGEST_RECORD = 16384
TLS_REQUEST_SIZE = 8
READY_FOR_QUERY = b"Z\0\0\0\5"


class TlsProxy(Proxy):
    def __init__(self, database_port: int, folder: Path) -> None:
        self.certificate, key = folder / "proxy.crt", folder / "proxy.key"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                        "/CN=127.0.0.1", "-keyout", key, "-out", self.certificate],
                       check=True, capture_output=True)
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._context.load_cert_chain(self.certificate, key)
        super().__init__(database_port)

    def _serve(self, node: socket.socket) -> None:
        with contextlib.suppress(OSError), node:
            node.recv(TLS_REQUEST_SIZE, socket.MSG_WAITALL)
            node.sendall(b"S")
            with self._context.wrap_socket(node, server_side=True) as secured:
                self._converse(secured)

    def _converse(self, node: ssl.SSLSocket) -> None:
        """Each of the node's requests must fit in one record."""
        with socket.create_connection(self._database_address) as database:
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
