"""Starts the real server on loopback for a test, and talks to it.

    class Health(ServerTest):                   # one server for the whole class
        flags = ("--max-batch-items", "10")

        def test_answers(self):
            self.assertEqual(self.call("GET /healthz").status, 200)

    with Server("--workers", "1") as server:    # or one of a test's own
        server.call("POST /v1/collide", {"a": a, "b": b}).json

The variable COLLIDED names the program, and is build/collided by default. A server that does
not exit with 0 on SIGTERM fails its test, which is how sanitizers' reports are noticed.
"""
import contextlib
import http.client
import json
import os
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any, Callable, ClassVar, Optional, TypeVar

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("COLLIDED", str(ROOT / "build" / "collided"))
PATIENCE = 60  # seconds; only a failing test waits this long

T = TypeVar("T")


def wait_for(condition: Callable[[], Optional[T]], what: str) -> T:
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.005)
    return found


def environment(variables: Optional[dict[str, str]] = None) -> dict[str, str]:
    """The caller's environment without their own settings for the server."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("COLLIDED_")}
    return {**kept, **(variables or {})}


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    @classmethod
    def read(cls, response: http.client.HTTPResponse) -> "Reply":
        return cls(response.status, response.headers, response.read())

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    """One keep-alive connection. Each thread needs its own."""

    def __init__(self, connection: http.client.HTTPConnection) -> None:
        self.connection = connection

    def call(self, line: str, body: Any = None, headers: Optional[dict[str, str]] = None) -> Reply:
        """Sends "METHOD /path". A body of bytes goes as it is, and any other as JSON."""
        method, target = line.split(" ", 1)
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        # A refusal may arrive, and the connection close, before the body is all sent.
        with contextlib.suppress(BrokenPipeError, ConnectionResetError):
            self.connection.request(method, target, body, headers or {})
        return Reply.read(self.connection.getresponse())


class Server:
    """A running server with a data folder of its own, on a port that the system chose."""

    def __init__(self, *flags: str, variables: Optional[dict[str, str]] = None) -> None:
        self._resources = contextlib.ExitStack()
        self._crashed = False
        folder = Path(self._resources.enter_context(tempfile.TemporaryDirectory()))
        self._log_file = folder / "log"
        settings = {"COLLIDED_LISTEN": "127.0.0.1:0", "COLLIDED_DATA": str(folder / "data")}
        with self._log_file.open("wb") as log:
            self.process = subprocess.Popen([PROGRAM, *flags], stdout=log, stderr=log,
                                            env=environment({**settings, **(variables or {})}))
        self._resources.callback(self.process.wait)
        self._resources.callback(self.process.kill)
        try:
            self.url: str = self.wait_for_log("listening")["url"]
        except BaseException:
            self._resources.close()
            raise
        host, port = self.url.split("//")[1].rsplit(":", 1)
        self.host, self.port = host.strip("[]"), int(port)
        self._client = self.client()

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def client(self) -> Client:
        connection = http.client.HTTPConnection(self.host, self.port, timeout=PATIENCE)
        self._resources.callback(connection.close)
        return Client(connection)

    def call(self, line: str, body: Any = None, headers: Optional[dict[str, str]] = None) -> Reply:
        return self._client.call(line, body, headers)

    def log_text(self) -> str:
        return self._log_file.read_text(errors="replace")

    def log(self) -> list[dict[str, Any]]:
        whole_lines = self.log_text().split("\n")[:-1]
        return [json.loads(line) for line in whole_lines if line.startswith("{")]

    def wait_for_log(self, message: str) -> dict[str, Any]:
        def find() -> Optional[dict[str, Any]]:
            exited = self.process.poll() is not None
            line = next((line for line in self.log() if line["message"] == message), None)
            if line is None and exited:
                raise AssertionError(f"the server exited before '{message}':\n{self.log_text()}")
            return line

        return wait_for(find, f"the log line '{message}'")

    def crash(self) -> None:
        """Ends the server with SIGKILL, after which `stop` does nothing."""
        self._crashed = True
        self._resources.close()

    def stop(self) -> None:
        if self._crashed:
            return
        with self._resources:
            self._client.connection.close()
            self.process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(PATIENCE)
            if self.process.returncode != 0:
                raise AssertionError(
                    f"the server's exit status is {self.process.returncode}:\n{self.log_text()}")


class ServerTest(unittest.TestCase):
    """Tests that share one server, started with `flags`."""

    flags: ClassVar[tuple[str, ...]] = ()
    server: ClassVar[Server]

    @classmethod
    def setUpClass(cls) -> None:
        cls.server = Server(*cls.flags)
        cls.addClassCleanup(cls.server.stop)

    def call(self, line: str, body: Any = None, headers: Optional[dict[str, str]] = None) -> Reply:
        return self.server.call(line, body, headers)


def problem(reply: Reply) -> tuple[int, str]:
    """The status and code of a reply that must be a problem document."""
    if reply.headers.get_content_type() != "application/problem+json":
        raise AssertionError(f"not a problem document: {reply.status} {reply.body[:300]!r}")
    return reply.status, reply.json["code"]
