"""The log: JSON lines, quiet by default, safe with any text, and never in a request's way."""
import http.client
import json
import subprocess
import tempfile
import unittest

from harness import PATIENCE, PROGRAM, Client, Server, environment
from wire import Wire, head


class Log(unittest.TestCase):
    def test_requests_are_not_logged_by_default(self):
        with Server() as server:
            server.call("GET /healthz")
            server.call("GET /nowhere")
            server.process.terminate()
            server.process.wait(PATIENCE)
            messages = [line["message"] for line in server.log() if line["level"] != "warning"]
            self.assertEqual(messages, ["listening", "stopping", "stopped"])

    def test_debug_logs_a_request_with_its_text_escaped(self):
        with Server("--log-level", "debug") as server, Wire(server) as wire:
            status = wire.ask(head('GET /a"\\\x1b\xff?token=hush')).status
            line = server.wait_for_log("request")
            self.assertEqual((line["level"], line["method"], line["path"], line["status"]),
                             ("debug", "GET", '/a"\\\x1b\xff', status))
            self.assertEqual(line["client"], "127.0.0.1")
            self.assertNotIn("hush", server.log_text())

    def test_requests_go_on_while_nothing_reads_the_log(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        command = [PROGRAM, "--listen", "127.0.0.1:0", "--data", folder, "--log-level", "debug"]
        process = self.enterContext(
            subprocess.Popen(command, stderr=subprocess.PIPE, env=environment()))
        self.addCleanup(process.kill)
        url = next(line["url"] for line in map(json.loads, process.stderr) if "url" in line)
        client = Client(http.client.HTTPConnection(url.split("//")[1], timeout=PATIENCE))
        self.addCleanup(client.connection.close)

        # Enough to fill the pipe and the server's own backlog.
        statuses = {client.call(f"GET /{'x' * 500}").status for _ in range(1500)}
        process.terminate()
        lines = [json.loads(line) for line in process.stderr]

        self.assertEqual((statuses, process.wait(PATIENCE)), ({404}, 0))
        self.assertIn("log lines dropped", [line["message"] for line in lines])
