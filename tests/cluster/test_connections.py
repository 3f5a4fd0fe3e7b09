"""A node's connections: which host they go to, how they are kept, and what they leave behind."""
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from database import PASSWORD, Database, DatabaseTest, first_answer, free_port
from everything import TRIANGLE, send
from harness import problem, wait_for
from tls_proxy import TlsProxy
from wire import run_program

KEEP_ALIVE_TIMER = "02"


def url_of(*ports):
    hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
    return f"postgres://game:{PASSWORD}@{hosts}/postgres"


def keep_alive_seconds(port):
    """For each end of each idle connection to the port, the time until its next probe."""
    found = {}
    for line in Path("/proc/net/tcp").read_text().splitlines()[1:]:
        _, local, remote, _, _, timer, *_ = line.split()
        kind, hundredths = timer.split(":")
        if kind == KEEP_ALIVE_TIMER and f"0100007F:{port:04X}" in (local, remote):
            found[local, remote] = int(hundredths, 16) / 100
    return found


class Connections(DatabaseTest):
    def test_a_node_follows_the_primary(self):
        standby = Database(standby_of=self.database)
        self.addCleanup(standby.remove)
        node = self.node_of(url_of(standby.port, self.database.port))
        send(node, "PUT /v1/worlds/before", {})
        self.addCleanup(self.database.configure, "default_transaction_read_only", "off")
        self.database.configure("default_transaction_read_only", "on")
        written = self.database.sql("SELECT pg_current_wal_flush_lsn()")
        wait_for(lambda: standby.sql(f"SELECT pg_last_wal_replay_lsn() >= '{written}'") == "t",
                 "the standby to catch up")
        standby.sql("SELECT pg_promote()")
        self.assertEqual(first_answer(node, "PUT /v1/worlds/after", {}).status, 201)
        self.assertEqual(standby.sql("SELECT name FROM collided_items ORDER BY name").split(),
                         ["after", "before"])

    def test_backends_that_wait_for_an_absent_standby_are_not_left_behind(self):
        node = self.node()
        worlds = [f"/v1/worlds/w{i}" for i in range(4)]
        for world in worlds:
            send(node, f"PUT {world}", {})
        self.addCleanup(self.database.configure, "synchronous_standby_names", "")
        self.database.configure("synchronous_standby_names", "absent")
        wait_for(lambda: self.database.backends("wait_event = 'SyncRep'"), "a heartbeat to wait")
        with ThreadPoolExecutor(len(worlds)) as threads:
            ticks = threads.map(lambda world: node.client().call(f"POST {world}/tick", {"time": 1}),
                                worlds)
            abandoned = wait_for(lambda: len(found := self.database.backends(
                "wait_event = 'SyncRep'")) > 1 and found, "commits to wait")
            self.assertEqual({problem(tick) for tick in ticks}, {(503, "storage_failed")})
        self.assertEqual(node.call("GET /readyz").status, 503)
        wait_for(lambda: not abandoned & self.database.backends(), "those backends to end")

        self.database.configure("synchronous_standby_names", "")
        for world in worlds:
            self.assertEqual(first_answer(node, f"POST {world}/tick", {"time": 1}).json["tick"], 1)

    def test_a_backend_that_is_stuck_for_another_reason_is_ended_too(self):
        relay = self.relay()
        node = self.node(port=relay.port)
        self.database.sql("""CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_sleep(1000); RETURN NEW; END';
            CREATE TRIGGER stall BEFORE INSERT ON collided_items
                FOR EACH ROW WHEN (NEW.name = 'stuck') EXECUTE FUNCTION stall()""")
        with ThreadPoolExecutor() as threads:
            stuck = threads.submit(node.client().call, "PUT /v1/worlds/stuck", {})
            abandoned = wait_for(lambda: self.database.backends("wait_event = 'PgSleep'"), "it")
            relay.sever()
            self.assertEqual(stuck.result().status, 503)
        relay.mend()
        self.assertEqual(first_answer(node, "PUT /v1/worlds/other", {}).status, 201)
        self.assertEqual(abandoned & self.database.backends(), set())

    def test_both_ends_probe_an_idle_connection(self):
        send(self.node(), "GET /v1/worlds")
        ends = wait_for(lambda: len(found := keep_alive_seconds(self.database.port)) >= 4 and found,
                        "two connections to be idle")
        self.assertLessEqual(max(ends.values()), 10)

    def test_an_answer_that_ends_in_a_full_tls_record_is_read(self):
        names = [f"{i:064}" for i in range(100)]
        writer = self.node()
        for name in names:
            send(writer, f"PUT /v1/worlds/{name}", {})
        proxy = TlsProxy(self.database.port, self.database.folder)
        self.addCleanup(proxy.close)
        reader = self.node_of(f"{url_of(proxy.port)}?sslmode=verify-full"
                              f"&sslrootcert={proxy.certificate}")
        for count in range(40, 101, 4):
            listed = send(reader, f"GET /v1/worlds?limit={count}")["worlds"]
            self.assertEqual([world["name"] for world in listed], names[:count])

    def test_a_statements_name_means_the_same_on_every_connection(self):
        relay = self.relay()
        send(self.node(port=relay.port), "PUT /v1/worlds/w", {})
        send(self.node(port=relay.port), "PUT /v1/meshes/floor", TRIANGLE)
        prepared = set(re.findall(rb"P\0\0..(\w+)\0([A-Z][^\0]+)\0", bytes(relay.sent), re.DOTALL))
        self.assertGreater(len(prepared), 5)
        self.assertEqual(len({name for name, _ in prepared}), len(prepared))
        self.assertEqual(len({text for _, text in prepared}), len(prepared))

    def test_a_failed_connection_tells_what_each_host_said(self):
        closed = [free_port() for _ in range(7)]
        url = url_of(*closed, self.database.port).replace(PASSWORD, "wrong")
        _, output = run_program("--store", url)
        for port in closed:
            self.assertIn(f"port {port} failed: Connection refused", output)
        self.assertIn("password authentication failed", output)
        self.assertEqual(output.count("\n"), 1)
