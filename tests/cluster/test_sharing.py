"""Two nodes asked directly: leases, fencing, meshes, lists, and a database that comes and goes."""
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import tokens
from database import PASSWORD, DatabaseTest, first_answer
from events import Reader
from everything import BALL, MESH, TRIANGLE, send
from harness import problem, wait_for
from levels import DOWN, WINTER_YARD, YARD
from store_cases import crowd, step, tick_of_whole

NOT_OWNER = (503, "not_owner")
STORAGE_FAILED = (503, "storage_failed")
IN_USE = (409, "mesh_in_use")
ON_FLOOR = {"bodies": [{"id": "floor", "shape": MESH}]}
RAY = {"target": MESH, "origin": [1.5, 1, 0.1], "direction": [0, -1, 0]}


class Sharing(DatabaseTest):
    def setUp(self):
        super().setUp()
        self.way = self.relay()
        self.one, self.two = self.node(port=self.way.port), self.node()

    def test_a_world_changes_hands_two_seconds_after_its_last_use(self):
        send(self.one, "PUT /v1/worlds/w", crowd(1))
        stream = Reader(self.one, "w")
        self.addCleanup(stream.close)
        began = time.monotonic()
        while (last_use := time.monotonic()) < began + 2.5:  # longer than one lease
            send(self.one, "POST /v1/worlds/w/pairs", {})
            for line in ("GET /v1/worlds/w", "PUT /v1/worlds/w", "DELETE /v1/worlds/w"):
                self.assertEqual(problem(self.two.call(line, {})), NOT_OWNER)
        send(self.one, "GET /v1/worlds/w")
        self.assertEqual(first_answer(self.two, "POST /v1/worlds/w/tick", step(1, 1)).status, 200)
        self.assertGreaterEqual(time.monotonic() - last_use, 2)
        self.assertIsNone(stream.tick())
        self.assertEqual(self.one.call("GET /v1/worlds/w").headers["Retry-After"], "1")

    def test_a_node_that_was_frozen_serves_nothing_stale(self):
        send(self.one, "PUT /v1/worlds/w", crowd(1))
        self.one.process.send_signal(signal.SIGSTOP)
        first_answer(self.two, "POST /v1/worlds/w/tick", step(5, 1))
        self.one.process.send_signal(signal.SIGCONT)
        self.assertEqual(problem(self.one.call("GET /v1/worlds/w")), NOT_OWNER)
        self.two.stop()  # which frees its worlds at once
        self.assertEqual(tick_of_whole(send(self.one, "GET /v1/worlds/w")), 5)

    def test_a_node_that_has_lost_a_world_unawares_cannot_commit(self):
        send(self.one, "PUT /v1/worlds/w", crowd(1))
        self.way.flowing.clear()
        with ThreadPoolExecutor() as threads:
            late = threads.submit(self.one.call, "POST /v1/worlds/w/tick", step(9, 1))
            self.assertEqual(tick_of_whole(first_answer(self.two, "GET /v1/worlds/w").json), 0)
            self.assertEqual(self.one.client().call("GET /healthz").status, 200)
            self.way.flowing.set()
            self.assertEqual(late.result().status, 503)
        self.two.stop()
        self.assertEqual(tick_of_whole(first_answer(self.one, "GET /v1/worlds/w").json), 0)

    def test_if_match_is_judged_by_the_stored_world_and_not_a_stale_copy(self):
        first = {"If-Match": self.one.call("PUT /v1/worlds/w", {}).headers["ETag"]}
        second = first_answer(self.two, "PUT /v1/worlds/w", {}, first)
        self.assertEqual(second.status, 200)
        self.two.stop()
        for line in ("PUT /v1/worlds/w", "DELETE /v1/worlds/w"):
            reply = first_answer(self.one, line, {}, first)
            self.assertEqual(problem(reply), (412, "world_replaced"))
        current = {"If-Match": second.headers["ETag"]}
        self.assertEqual(self.one.call("PUT /v1/worlds/w", {}, current).status, 200)

    def test_a_conditional_put_that_arrives_late_replaces_nothing(self):
        first = {"If-Match": self.one.call("PUT /v1/worlds/w", {}).headers["ETag"]}
        self.way.flowing.clear()
        with ThreadPoolExecutor() as threads:
            late = threads.submit(self.one.call, "PUT /v1/worlds/w", {}, first)
            second = first_answer(self.two, "PUT /v1/worlds/w", {}).json["instance"]
            self.two.stop()
            self.way.flowing.set()
            self.assertIn(late.result().status, (412, 503))
        self.assertEqual(first_answer(self.one, "GET /v1/worlds/w").json["instance"], second)

    def tick_in_doubt(self):
        send(self.one, "PUT /v1/worlds/w", {})
        self.way.cut_at = b"phantom"
        tick = {"time": 1, "upsert": [{"id": "phantom", "shape": BALL}]}
        self.assertEqual(problem(self.one.call("POST /v1/worlds/w/tick", tick)), STORAGE_FAILED)

    def assert_no_phantom_is_stored(self):
        self.one.stop()
        world = send(self.two, "GET /v1/worlds/w")
        self.assertEqual((world["tick"], world["bodies"]), (1, []))

    def test_a_commit_whose_reply_was_lost_is_undone(self):
        self.way.may_deliver.set()
        self.tick_in_doubt()
        self.way.delivered.wait()
        self.assertEqual(first_answer(self.one, "POST /v1/worlds/w/tick", {"time": 1}).status, 200)
        self.assert_no_phantom_is_stored()

    def test_a_commit_that_arrives_after_its_503_is_barred(self):
        self.tick_in_doubt()
        version = "SELECT version FROM collided_items"
        before = self.database.sql(version)
        wait_for(lambda: self.database.sql(version) != before, "the node to settle its doubt")
        self.way.may_deliver.set()
        self.way.delivered.wait()
        self.assertEqual(first_answer(self.one, "POST /v1/worlds/w/tick", {"time": 1}).status, 200)
        self.assert_no_phantom_is_stored()

    def test_a_lost_database(self):
        send(self.two, "PUT /v1/worlds/w", crowd(1))
        self.database.crash()
        for line, body in (("POST /v1/worlds/w/tick", step(1, 1)), ("PUT /v1/worlds/new", {}),
                           ("PUT /v1/meshes/floor", TRIANGLE)):
            self.assertEqual(problem(self.two.call(line, body)), STORAGE_FAILED)
        send(self.two, "POST /v1/collide", {"a": BALL, "b": BALL})
        self.two.wait_for_log("storage failed")
        self.database.start()
        self.assertEqual(first_answer(self.two, "POST /v1/worlds/w/tick", step(1, 1)).status, 200)
        self.two.wait_for_log("storage recovered")
        self.assertNotIn(PASSWORD, self.two.log_text())

    def test_meshes_are_the_same_on_every_node(self):
        mesh = send(self.one, "PUT /v1/meshes/floor", TRIANGLE)
        self.assertEqual(send(self.two, "GET /v1/meshes")["meshes"], [mesh])
        self.assertFalse(send(self.two, "POST /v1/raycast", RAY)["hit"])
        self.assertEqual(self.one.call("PUT /v1/meshes/floor?scale=2", TRIANGLE).status, 200)
        self.assertTrue(send(self.two, "POST /v1/raycast", RAY)["hit"])
        for durable in (True, False):
            send(self.two, "PUT /v1/worlds/w", {"durable": durable})
            send(self.two, "PUT /v1/worlds/w/bodies/floor", {"shape": MESH})
            self.assertEqual(problem(self.one.call("DELETE /v1/meshes/floor")), IN_USE)
            self.assertEqual(problem(self.one.call("PUT /v1/meshes/floor", TRIANGLE)), IN_USE)
            self.assertEqual(self.one.call("PUT /v1/meshes/floor?scale=2", TRIANGLE).status, 200)
        send(self.two, "DELETE /v1/worlds/w/bodies/floor")
        send(self.one, "DELETE /v1/meshes/floor")
        self.assertEqual(self.two.call("GET /v1/meshes/floor").status, 404)
        self.assertEqual(self.two.call("PUT /v1/worlds/w", ON_FLOOR).status, 422)

    def test_new_names_reach_every_node_while_worlds_use_the_mesh(self):
        def material_in_world():
            return send(self.two, "POST /v1/worlds/w/raycast", DOWN)["material"]

        send(self.one, "PUT /v1/meshes/floor", YARD)
        send(self.two, "PUT /v1/worlds/w", ON_FLOOR)
        send(self.one, "PUT /v1/meshes/floor", WINTER_YARD)
        wait_for(lambda: material_in_world() == "snow", "the new names")
        for node, other, content, name in ((self.one, self.two, YARD, "lawn"),
                                           (self.two, self.one, WINTER_YARD, "field")):
            send(node, "PUT /v1/meshes/floor", content)
            self.assertEqual(send(other, "GET /v1/meshes/floor/nodes")["nodes"][0]["name"], name)
        send(self.two, "PUT /v1/worlds/w/bodies/again", {"shape": MESH})
        self.assertEqual(problem(self.one.call("DELETE /v1/meshes/floor")), IN_USE)

    def test_of_nodes_that_race_to_create_one_wins(self):
        races = (("PUT /v1/meshes/floor", TRIANGLE, {}, 200),
                 ("PUT /v1/worlds/w", {}, {"If-None-Match": "*"}, 412))
        with ThreadPoolExecutor(8) as threads:
            for line, body, headers, loser in races:
                tries = [threads.submit(node.client().call, line, body, headers)
                         for node in [self.one, self.two] * 4]
                self.assertCountEqual([each.result().status for each in tries], [201] + [loser] * 7)

    def test_a_world_that_is_not_durable_lives_and_dies_with_its_node(self):
        send(self.two, "PUT /v1/meshes/floor", TRIANGLE)
        send(self.one, "PUT /v1/worlds/w", {**ON_FLOOR, "durable": False})
        lapsed = "SELECT lease_until < now() FROM collided_items WHERE name = 'w'"
        wait_for(lambda: self.database.sql(lapsed) == "t", "the lease to lapse")
        self.assertEqual(problem(self.two.call("GET /v1/worlds/w")), NOT_OWNER)
        send(self.one, "POST /v1/worlds/w/tick", {"time": 1})
        self.assertEqual(send(self.one, "GET /v1/worlds")["worlds"][0]["tick"], 1)
        self.one.crash()
        self.database.sql("UPDATE collided_nodes SET alive_until = now() - interval '15 s'"
                          " WHERE node IN (SELECT node FROM collided_items WHERE name = 'w')")
        self.assertEqual(first_answer(self.two, "GET /v1/worlds/w").status, 404)
        self.assertEqual(send(self.two, "GET /v1/worlds")["worlds"], [])
        self.assertEqual(self.two.call("DELETE /v1/meshes/floor").status, 204)

    def test_lists_and_rights_cover_every_node(self):
        send(self.one, "PUT /v1/meshes/floor", TRIANGLE)
        send(self.one, "PUT /v1/worlds/B", ON_FLOOR)
        send(self.two, "PUT /v1/worlds/a", {})
        send(self.one, "PUT /v1/worlds/c", {})
        send(self.one, "POST /v1/worlds/B/tick", {"time": 1})
        page = send(self.two, "GET /v1/worlds?limit=2")
        self.assertEqual([(each["name"], each["tick"]) for each in page["worlds"]],
                         [("B", 1), ("a", 0)])
        self.assertEqual(send(self.two, f"GET /v1/worlds?after={page['next']}")["next"], None)
        self.assertEqual(send(self.two, "GET /v1/worlds?after=b%FF")["worlds"][0]["name"], "c")
        guarded = self.node(*tokens.FLAGS)
        for world, status in (("B", 200), ("a", 403)):
            token = tokens.scoped("read", world, "absent")
            self.assertEqual(guarded.call("GET /v1/meshes/floor", None, token).status, status)
            listed = guarded.call("GET /v1/worlds", None, token).json["worlds"]
            self.assertEqual([each["name"] for each in listed], [world])
