"""What becomes of worlds and requests when a node stops, or some or all nodes lose the database."""
import socket
import unittest

from database import DatabaseTest, first_answer
from everything import BALL, MESH, TRIANGLE, send
from harness import PATIENCE, problem, wait_for
from router import Router, haproxy_major_version

LIVE = {"durable": False, "bodies": [{"id": "floor", "shape": MESH}]}
WORLDS = [f"/v1/worlds/match-{i}" for i in range(20)]


def wait_until_unready(node):
    wait_for(lambda: node.call("GET /readyz").status != 200, "the node to turn unready")


class LiveWorlds(DatabaseTest):
    def setUp(self):
        super().setUp()
        self.owners_way, self.others_way = self.relay(), self.relay()
        self.owner = self.node(port=self.owners_way.port)
        self.other = self.node(port=self.others_way.port)
        send(self.other, "PUT /v1/meshes/floor", TRIANGLE)
        send(self.owner, "PUT /v1/worlds/w", LIVE)
        send(self.owner, "POST /v1/worlds/w/tick", {"time": 1})

    def assert_world_outlives_the_cut(self):
        self.assertEqual(problem(self.other.call("GET /v1/worlds/w")), (503, "not_owner"))
        self.assertEqual(problem(self.other.call("DELETE /v1/meshes/floor")), (409, "mesh_in_use"))
        self.owners_way.mend()
        first_answer(self.owner, "GET /readyz")
        tick = first_answer(self.owner, "POST /v1/worlds/w/tick", {"time": 2})
        self.assertEqual(tick.json["tick"], 2)

    def test_a_node_that_is_cut_off_is_unready_but_keeps_them(self):
        self.owners_way.sever()
        wait_until_unready(self.owner)
        self.assertEqual(problem(self.owner.call("GET /readyz")), (503, "storage_failed"))
        send(self.owner, "GET /healthz")
        lapsed = ("SELECT greatest(lease_until, alive_until) < now()"
                  " FROM collided_items JOIN collided_nodes USING (node) WHERE name = 'w'")
        wait_for(lambda: self.database.sql(lapsed) == "t", "its lease to lapse")
        self.assert_world_outlives_the_cut()

    def test_the_first_node_back_from_a_long_outage_leaves_the_others_theirs(self):
        self.owners_way.sever()
        self.others_way.sever()
        wait_until_unready(self.owner)
        wait_until_unready(self.other)
        self.database.sql("UPDATE collided_nodes SET alive_until = now() - interval '1 hour';"
                          "UPDATE collided_items SET lease_until = now() - interval '1 hour'")
        self.others_way.mend()
        first_answer(self.other, "GET /readyz")
        self.assert_world_outlives_the_cut()


class ThroughTheRouter(DatabaseTest):
    def setUp(self):
        super().setUp()
        self.router = Router()
        self.addCleanup(self.router.stop)
        self.client = self.router.client()
        self.addCleanup(self.client.connection.close)
        self.way = self.relay()
        self.first = self.add_node(self.way.port)
        wait_for(self.router.is_ready, "the router to find the node")

    def add_node(self, port=0):
        address = f"127.0.0.{len(self.router.addresses) + 2}"
        node = self.node("--listen", f"{address}:{self.router.node_port}", port=port)
        self.router.addresses.append(address)
        return node

    def add_second_node(self):
        second = self.add_node()
        wait_for(lambda: self.client.call("GET /v1/worlds").status == 200
                 and b'route="/v1/worlds"' in second.call("GET /metrics").body,
                 "the router to use the second node")

    def test_an_upload_outlasts_the_stop_of_its_node(self):
        with socket.create_connection(("127.0.0.1", self.router.port), PATIENCE) as link:
            replies = self.enterContext(link.makefile("rb"))
            link.sendall(b"PUT /v1/meshes/floor HTTP/1.1\r\nHost: localhost\r\n"
                         b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(TRIANGLE))
            self.assertIn(b" 100 ", replies.readline() + replies.readline())
            self.add_second_node()
            self.first.process.terminate()
            wait_for(lambda: self.router.log_since("code: 503"), "the router to see it stop")
            link.sendall(TRIANGLE)
            self.assertIn(b" 201 ", replies.readline())

    def test_worlds_leave_a_node_that_has_lost_the_database(self):
        for world in WORLDS:
            send(self.client, f"PUT {world}", {})
        self.add_second_node()
        self.way.sever()
        for world in WORLDS:
            tick = first_answer(self.client, f"POST {world}/tick", {"time": 1})
            self.assertEqual(tick.json["tick"], 1)

    def test_when_every_node_has_lost_it_they_still_answer(self):
        self.way.sever()
        wait_for(lambda: "backend nodes has no server" in self.router.log_since("stopping"),
                 "the router to find no ready node")
        send(self.client, "POST /v1/collide", {"a": BALL, "b": BALL})
        self.assertEqual(problem(self.client.call("GET /v1/worlds/w")), (503, "storage_failed"))

    @unittest.skipIf(haproxy_major_version() < 3, "it has no hash-key")
    def test_another_router_finds_each_world_on_the_same_node(self):
        self.add_second_node()
        for world in WORLDS:
            send(self.client, f"PUT {world}", {"durable": False})
        other = Router(self.router.node_port)
        self.addCleanup(other.stop)
        for number, address in enumerate(reversed(self.router.addresses), 1):
            other.addresses.append(address)
            wait_for(lambda: other.log_since(f"Server nodes/node{number} "), "the router's DNS")
        client = other.client()
        self.addCleanup(client.connection.close)
        for world in WORLDS:
            self.assertEqual(first_answer(client, f"GET {world}").status, 200)
