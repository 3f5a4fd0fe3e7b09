"""Runs Debian's PostgreSQL for a test, in a temporary folder and on a free loopback port."""
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, ClassVar, Optional

from harness import PATIENCE, Client, Reply, Server, wait_for
from relay import Relay

PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: int(path.parent.name))
PASSWORD = "hunter2-swordfish"
# It refuses to run as root.
AS_OWNER: dict[str, Any] = {"user": "postgres", "group": "postgres"} if os.getuid() == 0 else {}


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def first_answer(server: Server | Client, line: str, body: Any = None,
                 headers: Optional[dict[str, str]] = None) -> Reply:
    """The first reply that is not a 503."""
    def attempt() -> Optional[Reply]:
        reply = server.call(line, body, headers)
        return None if reply.status == 503 else reply

    return wait_for(attempt, line)


class Database:
    def __init__(self, standby_of: Optional["Database"] = None) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.port = free_port()
        (self.folder / "password").write_text(PASSWORD)
        if AS_OWNER:
            shutil.chown(self.folder, **AS_OWNER)
        if standby_of:
            program, *arguments = ["pg_basebackup", "--dbname", standby_of.url(),
                                   "--checkpoint=fast", "--write-recovery-conf"]
        else:
            program, *arguments = ["initdb", "--username=game", "--auth=password",
                                   "--pwfile=password", "--encoding=UTF8", "--locale=C"]
        subprocess.run([PROGRAMS / program, *arguments, "--no-sync", "--pgdata=data"],
                       cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **AS_OWNER)
        self.start()

    def url(self, port: int = 0, name: str = "postgres") -> str:
        return f"postgres://game:{PASSWORD}@127.0.0.1:{port or self.port}/{name}"

    def start(self) -> None:
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [PROGRAMS / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port),
                 "-k", ""], cwd=self.folder, stderr=log, **AS_OWNER)
        ready = [str(PROGRAMS / "pg_isready"), "--quiet", "--dbname", self.url()]
        wait_for(lambda: subprocess.run(ready).returncode == 0, "PostgreSQL")

    def crash(self) -> None:
        """Stops at once and without a checkpoint, so the next start must recover."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(PATIENCE)

    def remove(self) -> None:
        self.crash()
        shutil.rmtree(self.folder)

    def run(self, program: str, *arguments: str, name: str = "postgres") -> str:
        command = [str(PROGRAMS / program), "--dbname", self.url(name=name), *arguments]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()

    def sql(self, statements: str) -> str:
        return self.run("psql", "--no-psqlrc", "--quiet", "--tuples-only", "--no-align",
                        "--command", f"SET client_min_messages = warning; {statements}")

    def configure(self, name: str, value: str) -> None:
        """Changes a setting for every session, open ones too."""
        self.run("psql", "--no-psqlrc", "--command", "SET default_transaction_read_only = off",
                 "--command", f"ALTER SYSTEM SET {name} = '{value}'",
                 "--command", "SELECT pg_reload_conf()")
        wait_for(lambda: self.sql(f"SHOW {name}") == value, name)

    def backends(self, condition: str = "true") -> set[str]:
        """The process ids of those that serve nodes."""
        return set(self.sql("SELECT pid FROM pg_stat_activity"
                            f" WHERE application_name = 'collided' AND {condition}").split())

    def forget_nodes(self) -> None:
        """Spares a test the wait for the leases of nodes that it has killed."""
        self.sql("""DO $$ BEGIN
            WHILE EXISTS (SELECT FROM pg_stat_activity WHERE application_name = 'collided') LOOP
                PERFORM pg_sleep(0.005), pg_stat_clear_snapshot();
            END LOOP;
            IF to_regclass('collided_nodes') IS NOT NULL THEN
                DELETE FROM collided_nodes;
                UPDATE collided_items SET lease_until = '-infinity';
            END IF; END $$""")


class DatabaseTest(unittest.TestCase):
    """Tests that share one PostgreSQL, and each find it empty."""

    database: ClassVar[Database]

    @classmethod
    def setUpClass(cls) -> None:
        cls.database = Database()
        cls.addClassCleanup(cls.database.remove)

    def setUp(self) -> None:
        self.database.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")

    def relay(self) -> Relay:
        relay = Relay(self.database.port)
        self.addCleanup(relay.close)
        return relay

    def node(self, *flags: str, port: int = 0) -> Server:
        return self.node_of(self.database.url(port), *flags)

    def node_of(self, url: str, *flags: str) -> Server:
        server = Server("--store", url, *flags)
        self.addCleanup(server.stop)
        return server
