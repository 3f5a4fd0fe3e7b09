"""Runs HAProxy with the shipped configuration, and a name server on loopback that lists nodes."""
import contextlib
import http.client
import os
import socket
import struct
import subprocess
import threading

from database import free_port
from harness import PATIENCE, ROOT, Client

ADDRESS_RECORD = 1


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

    def __init__(self) -> None:
        self.port, self.node_port = free_port(), free_port()
        self.addresses: list[str] = []
        self._names = socket.socket(type=socket.SOCK_DGRAM)
        self._names.bind(("127.0.0.1", 0))
        threading.Thread(target=self._serve_names, daemon=True).start()
        settings = {"ROUTER_LISTEN": f"127.0.0.1:{self.port}",
                    "ROUTER_NODES": f"nodes.test:{self.node_port}",
                    "ROUTER_NAMESERVER": f"127.0.0.1:{self._names.getsockname()[1]}"}
        self._process = subprocess.Popen(
            ["/usr/sbin/haproxy", "-db", "-q", "-f", ROOT / "deploy" / "haproxy.cfg"],
            env={**os.environ, **settings}, stdout=subprocess.DEVNULL)

    def _serve_names(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                query, sender = self._names.recvfrom(512)
                self._names.sendto(answer(query, list(self.addresses)), sender)

    def client(self) -> Client:
        return Client(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE))

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait(PATIENCE)
        self._names.close()
