"""Speaks HTTP byte by byte, for tests of what a well-behaved client library would never send."""
import contextlib
import http.client
import json
import socket
import subprocess
from typing import Optional

from harness import PATIENCE, PROGRAM, Reply, Server, environment

BALL = {"type": "sphere", "radius": 1}
PAIR = json.dumps({"a": BALL, "b": BALL}).encode()


def padded_pair(size: int) -> bytes:
    """A body for POST /v1/collide of exactly this size."""
    return PAIR.ljust(size)


def head(line: str, *headers: str) -> bytes:
    return "\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode("latin-1")


def chunked(line: str, body: bytes, size: int) -> bytes:
    """A whole request, with its body in chunks of this size."""
    pieces = [body[start:start + size] for start in range(0, len(body), size)] + [b""]
    return head(line, "Transfer-Encoding: chunked") + b"".join(
        b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces)


def run_program(*flags: str, variables: Optional[dict[str, str]] = None) -> tuple[int, str]:
    """The exit status and output of a server that is expected to end by itself."""
    done = subprocess.run([PROGRAM, *flags], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          env=environment({"COLLIDED_LISTEN": "127.0.0.1:0", **(variables or {})}),
                          timeout=PATIENCE, text=True)
    return done.returncode, done.stdout


class Wire:
    """A bare connection to a server."""

    def __init__(self, server: Server) -> None:
        self.socket = socket.create_connection((server.host, server.port), PATIENCE)

    def __enter__(self) -> "Wire":
        return self

    def __exit__(self, *_: object) -> None:
        self.socket.close()

    def send(self, data: bytes) -> None:
        self.socket.sendall(data)

    def send_what_is_taken(self, data: bytes) -> None:
        with contextlib.suppress(ConnectionError):
            self.send(data)

    def first_bytes(self, count: int) -> bytes:
        """Fewer if the server closes the connection first."""
        with contextlib.suppress(ConnectionResetError):
            return self.socket.recv(count, socket.MSG_WAITALL)
        return b""

    def reply(self) -> Reply:
        with http.client.HTTPResponse(self.socket) as response:
            response.begin()
            return Reply.read(response)

    def ask(self, data: bytes) -> Reply:
        self.send(data)
        return self.reply()

    def begin_upload(self, line: str, size: int, *headers: str) -> None:
        """Returns once the server has admitted the request and is waiting for its body."""
        self.send(head(line, *headers, f"Content-Length: {size}", "Expect: 100-continue"))
        expected = b"HTTP/1.1 100 Continue\r\n\r\n"
        received = self.socket.recv(len(expected))
        if received != expected:
            raise AssertionError(f"expected leave to go on, not {received!r}")

    def read_to_end(self) -> bytes:
        """All that arrives until the server closes the connection."""
        received = bytearray()
        with contextlib.suppress(ConnectionResetError):
            while piece := self.socket.recv(1 << 16):
                received += piece
        return bytes(received)
