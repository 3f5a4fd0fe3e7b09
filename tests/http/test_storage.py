"""The embedded store: the tests of every back end, and a full disk, compaction and backups."""
import resource
import shutil
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import everything
import store_cases
from everything import TRIANGLE, send
from harness import Server, problem, wait_for
from store_cases import Ticker, crowd, grid_mesh, step, tick_of_whole

MIB = 2 ** 20


class Embedded(store_cases.StoreCases):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.data = self.root / "a new" / "f?old%er#"

    def launch(self, *flags):
        return Server("--data", str(self.data), *flags)

    def disk_use(self):
        return sum(path.stat().st_size for path in self.data.iterdir())

    def limit_files_to(self, size):
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE,
                         (size, resource.RLIM_INFINITY))

    def assert_storage_failed(self, reply):
        self.assertEqual(problem(reply), (503, "storage_failed"))
        self.assertEqual(reply.headers["Retry-After"], "1")

    def test_a_full_disk_refuses_writes_and_changes_nothing(self):
        everything.fill(self.start())
        send(self.server, "PUT /v1/meshes/spare", TRIANGLE)
        send(self.server, "PUT /v1/worlds/fleeting", {"durable": False})
        send(self.server, "DELETE /v1/worlds/fleeting")
        before = everything.describe(self.server)
        self.limit_files_to(4096)
        for line, body in [
            ("POST /v1/worlds/solid/tick", {"time": 1.9e9, "remove": ["é/1", 12, 14]}),
            ("PUT /v1/worlds/flat/bodies/new", {"shape": {"type": "point"}}),
            ("PUT /v1/worlds/solid/bodies/new", {"shape": {"type": "mesh", "mesh": "spare"}}),
            ("DELETE /v1/worlds/flat/bodies/1", None),
            ("PUT /v1/worlds/new", {}),
            ("PUT /v1/worlds/flat", {}),
            ("PUT /v1/worlds/flat", {"durable": False}),
            ("DELETE /v1/worlds/flat", None),
            ("PUT /v1/meshes/new", TRIANGLE),
            ("PUT /v1/meshes/spare?scale=2", TRIANGLE),
            ("DELETE /v1/meshes/spare", None),
        ]:
            with self.subTest(line):
                self.assert_storage_failed(self.server.call(line, body))
                self.assertEqual(everything.describe(self.server), before)
        send(self.server, "PUT /v1/worlds/fleeting", {"durable": False})
        send(self.server, "POST /v1/worlds/fleeting/tick", {"time": 1})
        self.assertEqual(problem(self.server.call("DELETE /v1/meshes/floor")), (409, "mesh_in_use"))
        self.assertEqual(everything.describe(self.restart()), before)

    def test_it_recovers_by_itself_once_there_is_room(self):
        send(self.start(), "PUT /v1/worlds/w", crowd(300))
        self.limit_files_to(200 * 1024)
        ticker = Ticker(self.server.client(), "w", 0, 300)
        ticker.join()
        self.assertIn(b"storage_failed", ticker.refusal)
        self.assertEqual(tick_of_whole(send(self.server, "GET /v1/worlds/w")), ticker.acknowledged)
        self.assertEqual(self.server.wait_for_log("storage failed")["level"], "error")
        self.limit_files_to(resource.RLIM_INFINITY)
        send(self.server, "POST /v1/worlds/w/tick", step(ticker.acknowledged + 1, 300))
        self.server.wait_for_log("storage recovered")
        self.assertEqual(tick_of_whole(send(self.restart(), "GET /v1/worlds/w")),
                         ticker.acknowledged + 1)

    def test_deleting_worlds_relieves_a_full_disk(self):
        world = {"bodies": [{**body, "data": "x" * 4000} for body in crowd(25)["bodies"]]}
        send(self.start(), "PUT /v1/worlds/ticked", crowd(1))
        self.limit_files_to(MIB // 2)
        stored = [name for name in range(30)
                  if self.server.call(f"PUT /v1/worlds/{name}", world).status == 201]
        self.assertIn(len(stored), range(2, 10))
        for tick in range(1, 100):  # more than fills what is left of the log
            self.server.call("POST /v1/worlds/ticked/tick", step(tick, 1))
        for name in stored:
            wait_for(lambda: self.server.call(f"DELETE /v1/worlds/{name}").status == 204, "room")
        wait_for(lambda: self.server.call("PUT /v1/worlds/new", world).status == 201, "room")

    def test_a_deletion_does_not_fail_with_the_writes_beside_it(self):
        world = {"bodies": [{**body, "data": "x" * 4000} for body in crowd(40)["bodies"]]}
        self.start()
        for name in range(30):
            send(self.server, f"PUT /v1/worlds/{name}", world if name >= 20 else {})
        self.server.stop()
        self.start()
        self.limit_files_to((self.data / "collided.db").stat().st_size)
        done = threading.Event()

        def ask_for_room(client, name):
            while not done.is_set():
                self.assert_storage_failed(client.call(f"PUT /v1/worlds/new{name}", world))

        with ThreadPoolExecutor(8) as pool:
            writers = [pool.submit(ask_for_room, self.server.client(), name) for name in range(8)]
            try:
                self.server.wait_for_log("storage failed")
                replies = [self.server.call(f"DELETE /v1/worlds/{name}") for name in range(20)]
            finally:
                done.set()
        self.assertEqual([writer.exception() for writer in writers], [None] * 8)
        self.assertEqual([reply.status for reply in replies], [204] * 20)

    def test_a_mesh_that_does_not_fit_leaves_room_for_ticks(self):
        send(self.start(), "PUT /v1/worlds/w", crowd(1))
        self.limit_files_to(3 * MIB // 2)
        self.assert_storage_failed(self.server.call("PUT /v1/meshes/grid", grid_mesh(260)))
        wait_for(lambda: self.server.call("POST /v1/worlds/w/tick", step(1, 1)).status == 200,
                 "a tick")
        self.restart().stop()
        self.assertEqual(send(self.start(), "GET /v1/meshes")["meshes"], [])

    def test_disk_use_follows_a_worlds_size_and_not_its_age(self):
        send(self.start(), "PUT /v1/worlds/w", crowd(500))
        for tick in range(1, 201):  # 3 MiB of poses
            send(self.server, "POST /v1/worlds/w/tick", step(tick, 500))
        self.server.stop()
        self.assertLess(self.disk_use(), 0.75 * MIB)
        self.assertEqual(tick_of_whole(send(self.start(), "GET /v1/worlds/w")), 200)

    def test_room_is_given_back_when_a_world_shrinks(self):
        bodies = [{**body, "data": "x" * 4000} for body in crowd(3500)["bodies"]]
        send(self.start(), "PUT /v1/worlds/w", {"bodies": bodies})
        database = self.data / "collided.db"
        self.assertGreater(database.stat().st_size, 8 * MIB)
        send(self.server, "POST /v1/worlds/w/tick", {"time": 1, "remove": list(range(1, 3500))})
        wait_for(lambda: database.stat().st_size < 5 * MIB, "the file to shrink")

    def test_backup_of_a_running_server(self):
        everything.fill(self.start())
        send(self.server, "PUT /v1/worlds/w", crowd(50))
        ticker = Ticker(self.server.client(), "w", 0, 50)
        earliest = wait_for(lambda: ticker.acknowledged, "a tick")
        (self.root / "restored").mkdir()
        backup = self.root / "restored" / "collided.db"
        subprocess.run(["sqlite3", self.data / "collided.db", f"VACUUM INTO '{backup}'"],
                       check=True)
        world = self.server.call("GET /v1/worlds/solid").body
        self.server.process.kill()
        ticker.join()
        self.assertEqual(ticker.refusal, b"")
        self.data = backup.parent
        self.assertGreaterEqual(tick_of_whole(send(self.restart(), "GET /v1/worlds/w")), earliest)
        self.assertEqual(self.server.call("GET /v1/worlds/solid").body, world)
        self.assertEqual(everything.next_events(self.server), everything.NEXT_EVENTS)

    def test_backup_of_a_stopped_server(self):
        everything.fill(self.start())
        before = everything.describe(self.server)
        self.server.stop()
        self.assertEqual([path.name for path in self.data.iterdir()], ["collided.db"])
        self.data = shutil.copytree(self.data, self.root / "restored")
        self.assertEqual(everything.describe(self.start()), before)
