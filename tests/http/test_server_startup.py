"""Starting the program: flags, variables, addresses, and what it says when it cannot start."""
import re
import socket
import unittest

from harness import ROOT, Server
from wire import run_program


class CommandLine(unittest.TestCase):
    def test_version(self):
        status, output = run_program("--version")
        self.assertEqual(status, 0)
        self.assertRegex(output, r"^collided \d+\.\d+\.\d+\n$")

    def test_the_manual_lists_the_same_flags_as_the_help(self):
        status, output = run_program("--help")
        manual = (ROOT / "docs" / "operations.md").read_text()
        self.assertEqual(status, 0)
        self.assertEqual(set(re.findall(r"^  (?:-h, )?(--[a-z-]+)", output, re.MULTILINE)),
                         set(re.findall(r"^\| `(--[a-z-]+)", manual, re.MULTILINE)))

    def test_misuse_exits_with_2_and_names_the_cure(self):
        status, output = run_program("--lisen", "127.0.0.1:0")
        self.assertEqual(status, 2)
        self.assertIn("did you mean --listen?", output)

    def test_a_misspelt_variable_is_reported_without_its_value(self):
        variables = {"COLLIDED_TOKN": "hush", "COLLIDED_PORT": "tcp://10.0.0.1:80"}
        with Server(variables=variables) as server:
            warned = [line["variable"] for line in server.log() if "variable" in line]
            self.assertEqual(warned, ["COLLIDED_TOKN"])
            self.assertNotIn("hush", server.log_text())


class Listening(unittest.TestCase):
    def test_a_name(self):
        with Server("--listen", "localhost:0") as server:
            self.assertEqual(server.host, "127.0.0.1")
            self.assertEqual(server.call("GET /readyz").status, 200)

    def test_ipv6(self):
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            self.skipTest("this machine has no IPv6 loopback")
        with Server("--listen", "[::1]:0") as server:
            self.assertTrue(server.url.startswith("http://[::1]:"))
            self.assertEqual(server.call("GET /v1/worlds").status, 200)

    def test_a_second_server_cannot_share_the_port(self):
        with Server() as server:
            status, output = run_program("--listen", f"127.0.0.1:{server.port}")
        self.assertEqual(status, 1)
        self.assertIn(f"127.0.0.1:{server.port}: the port is in use", output)

    def test_the_port_can_be_taken_again_at_once(self):
        with Server() as first:
            first.call("GET /healthz", headers={"Connection": "close"})
        with Server("--listen", f"127.0.0.1:{first.port}") as second:
            self.assertEqual(second.call("GET /healthz").status, 200)

    def test_beyond_loopback_needs_a_token_or_insecure(self):
        for address in ("0.0.0.0:0", "[::]:0"):
            status, output = run_program("--listen", address)
            self.assertEqual(status, 1)
            self.assertIn("--token", output)
            self.assertIn("--insecure", output)

    def test_beyond_loopback_with_a_token(self):
        with Server("--listen", "0.0.0.0:0", "--token", "open-sesame") as server:
            self.assertEqual(server.host, "0.0.0.0")
