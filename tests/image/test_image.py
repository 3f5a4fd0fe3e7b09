"""Builds the Dockerfile and uses the container. ENGINE is docker or buildah: see make/image.mk."""
import contextlib
import http.client
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from commands import run
from engines import Buildah, Docker
from harness import PATIENCE, Client, problem, wait_for
from match import play_match

TOKEN = "0123456789abcdef0123456789abcdef"
ADMIN = {"Authorization": f"Bearer {TOKEN}"}


class Image(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        if os.environ["ENGINE"] == "docker":
            cls.engine = Docker()
        else:
            cls.engine = Buildah(cls.folder, os.environ["BASE_ARCHIVE"])
        cls.addClassCleanup(cls.engine.close)

    def is_healthy(self):
        form, *command = self.engine.settings["Healthcheck"]["Test"]
        self.assertEqual(form, "CMD")
        done = subprocess.run(self.engine.inside_command(command), capture_output=True,
                              stdin=subprocess.DEVNULL)
        return done.returncode == 0

    def inside(self, script):
        return run(*self.engine.inside_command(["sh", "-c", script])).strip()

    @contextlib.contextmanager
    def container(self, *flags):
        """Gives a client once the health check passes. SIGTERM must then stop it cleanly."""
        log_file = self.folder / "log"
        with log_file.open("w") as log:
            process = subprocess.Popen(self.engine.serve_command(list(flags)), stdout=log,
                                       stderr=log, stdin=subprocess.DEVNULL)
        connection = http.client.HTTPConnection("127.0.0.1", self.engine.port, timeout=PATIENCE)
        try:
            wait_for(lambda: process.poll() is not None or self.is_healthy(), "the health check")
            self.assertIsNone(process.poll(), log_file.read_text())
            yield Client(connection)
        finally:
            connection.close()
            if process.poll() is None:
                self.engine.stop(process.pid)
            process.wait(PATIENCE)
        self.assertEqual(process.returncode, 0, log_file.read_text())
        self.assertIn('"message":"stopped"', log_file.read_text())

    def test_it_referees_a_match_and_the_volume_keeps_it(self):
        self.assertEqual(list(self.engine.settings["Volumes"]), ["/data"])
        with self.container("--token", TOKEN) as client:
            play_match(self, client, ADMIN)
            self.assertNotEqual(self.inside("ls /data"), "")
        with self.container("--token", TOKEN) as client:
            red = client.call("GET /v1/worlds/arena/bodies/red", None, ADMIN).json
            self.assertEqual(red["position"], [1, 0.9, 0])

    def test_it_can_start_the_draco_decoder(self):
        model = Path("tests/unit/import/compressed/draco-edgebreaker.glb").read_bytes()
        with self.container("--token", TOKEN) as client:
            self.assertEqual(client.call("PUT /v1/meshes/model", model, ADMIN).status, 201)

    def test_it_refuses_to_start_open_and_names_the_cure(self):
        done = subprocess.run(self.engine.serve_command([]), capture_output=True, text=True,
                              stdin=subprocess.DEVNULL, timeout=PATIENCE)
        self.assertEqual(done.returncode, 1)
        self.assertIn("COLLIDED_TOKEN", done.stderr)
        self.assertIn("--insecure", done.stderr)

    def test_with_a_token_it_answers_to_any_name(self):
        named = {"Host": "collided:8080"}
        with self.container("--token", TOKEN) as client:
            self.assertEqual(client.call("GET /v1/worlds", None, {**named, **ADMIN}).status, 200)
            self.assertEqual(problem(client.call("GET /v1/worlds", None, named)),
                             (401, "unauthorized"))

    def test_insecure_answers_to_addresses_and_allowed_names(self):
        with self.container("--insecure", "--allow-host", "collided") as client:
            for host, status in ("172.17.0.2", 200), ("collided", 200), ("other", 403):
                reply = client.call("GET /v1/worlds", None, {"Host": f"{host}:8080"})
                self.assertEqual(reply.status, status, host)

    def test_the_health_check_follows_the_server(self):
        with self.container("--insecure"):
            self.assertTrue(self.is_healthy())
        self.assertFalse(self.is_healthy())

    def test_it_has_the_certificates_of_public_authorities(self):
        with self.container("--insecure"):
            count = self.inside("grep -c BEGIN /etc/ssl/certs/ca-certificates.crt")
        self.assertGreater(int(count), 50)

    def test_it_is_not_root_and_holds_no_tools(self):
        with self.container("--insecure"):
            self.assertEqual(self.inside("id -u; id -g").split(), ["10001", "10001"])
            self.assertEqual(self.inside("find /data ! -user 10001"), "")
            self.assertEqual(self.inside("find /usr/local -writable"), "")
            packages = self.inside("dpkg-query --show --showformat '${Package} '").split()
        self.assertIn("libjansson4", packages)
        self.assertEqual([name for name in packages
                          if name in ("gcc", "make", "curl") or name.endswith("-dev")], [])
