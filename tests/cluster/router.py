"""Runs HAProxy with the shipped configuration, and a name server on loopback that lists nodes."""
import contextlib
import http.client
import os
import socket
import struct
import subprocess
import tempfile
import threading
from pathlib import Path

from database import free_port
from harness import PATIENCE, ROOT, Client

ADDRESS_RECORD = 1
PROGRAM = "/usr/sbin/haproxy"


def haproxy_major_version() -> int:
    banner = subprocess.check_output([PROGRAM, "-v"], text=True)
    return int(banner.split()[2].split(".")[0])


def answer(query: bytes, addresses: list[str]) -> bytes:
    """The reply to a DNS query (RFC 1035) for any name."""
    question = query[12:query.index(0, 12) + 5]
    asked, = struct.unpack(">H", question[-4:-2])
    records = [struct.pack(">HHHIH", 0xC00C, ADDRESS_RECORD, 1, 1, 4) + socket.inet_aton(address)
               for address in addresses if asked == ADDRESS_RECORD]
    header = query[:2] + struct.pack(">5H", 0x8180, 1, len(records), 0, 0)
    return b"".join([header, question, *records])


class Router:
    """Nodes listen on `node_port` at addresses of their own, which are added to `addresses`."""

    def __init__(self, node_port: int = 0) -> None:
        self.port, self.node_port = free_port(), node_port or free_port()
        self.addresses: list[str] = []
        self._names = socket.socket(type=socket.SOCK_DGRAM)
        self._names.bind(("127.0.0.1", 0))
        threading.Thread(target=self._serve_names, daemon=True).start()
        settings = {"ROUTER_LISTEN": f"127.0.0.1:{self.port}",
                    "ROUTER_NODES": f"nodes.test:{self.node_port}",
                    "ROUTER_NAMESERVER": f"127.0.0.1:{self._names.getsockname()[1]}"}
        self._log = tempfile.NamedTemporaryFile()
        self._process = subprocess.Popen(
            [PROGRAM, "-db", "-f", ROOT / "deploy" / "haproxy.cfg"],
            env={**os.environ, **settings}, stdout=self._log, stderr=subprocess.STDOUT)

    def _serve_names(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                query, sender = self._names.recvfrom(512)
                self._names.sendto(answer(query, list(self.addresses)), sender)

    def client(self) -> Client:
        return Client(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE))

    def is_ready(self) -> bool:
        client = self.client()
        with contextlib.suppress(OSError), contextlib.closing(client.connection):
            return client.call("GET /readyz").status == 200
        return False

    def log_since(self, words: str) -> str:
        return Path(self._log.name).read_text().partition(words)[2]

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait(PATIENCE)
        self._names.close()
        self._log.close()
