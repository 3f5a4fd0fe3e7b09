"""`collided token` and `collided health`."""
import base64
import json
import socket
import tempfile
import time
import unittest
from pathlib import Path

from harness import Server
from tokens import SECRET, bearer
from wire import Wire, run_program


class Token(unittest.TestCase):
    def test_the_server_accepts_what_it_prints(self):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "secret")
            file.write_bytes(f"\ufeff{SECRET}\r\n".encode())
            status, token = run_program("token", "--jwt-secret-file", str(file), "--scope", "query",
                                        "--worlds", "a, b", "--layers", "red team,level",
                                        "--expires-in", "2h")
        self.assertEqual(status, 0, token)
        claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
        self.assertAlmostEqual(claims.pop("exp"), time.time() + 7200, delta=100)
        self.assertEqual(claims,
                         {"scope": "query", "worlds": ["a", "b"], "layers": ["red team", "level"]})
        with Server(variables={"COLLIDED_JWT_SECRET": SECRET}) as server:
            for name, status in (("b", 404), ("c", 403)):
                reply = server.call(f"POST /v1/worlds/{name}/pairs", {}, bearer(token.strip()))
                self.assertEqual(reply.status, status)

    def test_misuse_names_the_cure(self):
        for arguments, cure in (
            ("token", "--scope"),
            ("token --scope admin", "query, read or write"),
            ("token --scope read", "--worlds"),
            ("token --scope read --world a", "did you mean --worlds?"),
            ("token --scope read --worlds a/b", "A-Z"),
            ("token --scope read --worlds a --layers b", "only a query token"),
            ("token --scope query --worlds a", "--layers"),
            ("--scope read", "'collided token' only"),
            ("--jwt-secret-file x", "keep one"),
            ("tokn", "token, health, replay and tune"),
        ):
            status, output = run_program(*arguments.split(),
                                         variables={"COLLIDED_JWT_SECRET": SECRET})
            self.assertEqual(status, 2, arguments)
            self.assertIn(cure, output)
        self.assertIn("--jwt-secret", run_program("token", "--scope", "query")[1])

    def test_a_short_secret_is_refused_and_not_shown(self):
        for command in ((), ("token", "--scope", "query")):
            status, output = run_program(*command, "--jwt-secret", SECRET[:31])
            self.assertEqual(status, 1)
            self.assertIn("at least 32", output)
            self.assertNotIn(SECRET[:31], output)


class Health(unittest.TestCase):
    def test_ready_and_then_stopping(self):
        with Server("--token", "t") as server, Wire(server) as unfinished:
            for host in ("127.0.0.1", "0.0.0.0", "[::]", "localhost"):
                variables = {"COLLIDED_LISTEN": f"{host}:{server.port}"}
                self.assertEqual(run_program("health", variables=variables), (0, "ready\n"))
            unfinished.begin_upload("POST /v1/collide", 1, "Authorization: Bearer t")
            server.process.terminate()
            server.wait_for_log("stopping")
            status, output = run_program("health", variables=variables)
            self.assertEqual(status, 1)
            self.assertIn("503", output)

    def test_a_server_that_is_absent_or_silent(self):
        with socket.socket() as mock:
            mock.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{mock.getsockname()[1]}"
            refused = run_program("health", "--listen", address)
            mock.listen()
            ignored = run_program("health", "--listen", address)
        self.assertEqual((refused[0], ignored[0]), (1, 1))
        self.assertIn(f"cannot reach {address}", refused[1])
        self.assertIn("in time", ignored[1])
