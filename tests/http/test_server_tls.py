"""HTTPS, with certificates that openssl makes for the test."""
import http.client
import socket
import ssl
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import PATIENCE, Client, Server, wait_for
from wire import PAIR, Wire, head, padded_pair, run_program

HALF_A_HELLO = b"\x16\x03\x01"


def make_identity(folder, name):
    certificate, key = f"{folder}/{name}.crt", f"{folder}/{name}.key"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=collided", "-addext",
                    "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
                   check=True, capture_output=True)
    return certificate, key


def threads_all_sleep(server):
    stats = Path(f"/proc/{server.process.pid}/task").glob("*/stat")
    return all(stat.read_text().rsplit(")", 1)[1].split()[0] == "S" for stat in stats)


class Tls(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.certificate, cls.key = make_identity(cls.folder, "server")

    def start(self, *flags):
        return Server("--tls-cert", self.certificate, "--tls-key", self.key, *flags)

    def connect(self, server, version=ssl.TLSVersion.TLSv1_3):
        context = ssl.create_default_context(cafile=self.certificate)
        context.maximum_version = version
        connection = http.client.HTTPSConnection(server.host, server.port, timeout=PATIENCE,
                                                 context=context)
        self.addCleanup(connection.close)
        return Client(connection)

    def test_the_health_command_speaks_it(self):
        with self.start() as server:
            probe = ("health", "--listen", f"127.0.0.1:{server.port}")
            self.assertEqual(run_program(*probe, "--tls-cert", self.certificate,
                                         "--tls-key", self.key), (0, "ready\n"))
            self.assertEqual(run_program(*probe)[0], 1)

    def test_small_and_large_requests_in_both_versions(self):
        with self.start() as server:
            self.assertTrue(server.url.startswith("https://"))
            for version in (ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3):
                client = self.connect(server, version)
                for body in (PAIR, padded_pair(1_000_000), PAIR):
                    self.assertTrue(client.call("POST /v1/collide", body).json["overlap"])

    def test_a_half_closed_connection_gets_its_reply(self):
        with self.start() as server:
            for version in (ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3):
                for body in (PAIR, padded_pair(200_000)):
                    connection = self.connect(server, version).connection
                    connection.request("POST", "/v1/collide", body)
                    socket.socket.shutdown(connection.sock, socket.SHUT_WR)  # and keep its TLS
                    self.assertEqual(connection.getresponse().status, 200)

    def test_an_early_refusal_reaches_the_client(self):
        with self.start("--max-json-bytes", "1KiB") as server:
            reply = self.connect(server).call("POST /v1/collide", padded_pair(8_000_000))
            self.assertEqual(reply.status, 413)

    def test_plain_http_gets_nothing(self):
        with self.start() as server, Wire(server) as wire:
            wire.send(head("GET /healthz"))
            self.assertNotIn(b"HTTP", wire.read_to_end())

    def test_a_stalled_handshake_is_cut_off(self):
        with self.start("--request-timeout", "300ms") as server, Wire(server) as wire:
            wire.send(HALF_A_HELLO)
            self.assertNotIn(b"HTTP", wire.read_to_end())

    def test_a_stalled_handshake_busies_no_thread_and_delays_no_stop(self):
        with self.start("--request-timeout", "1h", "--loops", "1") as server, Wire(server) as wire:
            wire.send(HALF_A_HELLO)
            self.assertEqual(self.connect(server).call("GET /healthz").status, 200)
            wait_for(lambda: threads_all_sleep(server), "the server to rest")
            server.process.terminate()
            self.assertEqual(server.process.wait(PATIENCE), 0)

    def test_unusable_files_are_explained(self):
        _, other_key = make_identity(self.folder, "other")
        for certificate, key, cause in ((self.certificate, other_key, "do not match"),
                                        (self.key, self.certificate, "no PEM certificate"),
                                        (self.certificate, self.certificate, "no PEM private key"),
                                        (self.certificate, self.folder, "Is a directory")):
            status, output = run_program("--tls-cert", certificate, "--tls-key", key)
            self.assertEqual(status, 1)
            self.assertIn(cause, output)
