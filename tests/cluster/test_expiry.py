"""Idle time and expiry, as a node sees them that does not hold the world."""
import time

from database import DatabaseTest, first_answer
from everything import send
from harness import wait_for


class Expiry(DatabaseTest):
    def setUp(self):
        super().setUp()
        self.one, self.two = self.node(), self.node()

    def idle_seconds(self):
        return send(self.two, "GET /v1/worlds")["worlds"][0]["idle_seconds"]

    def test_a_world_that_no_node_holds_is_deleted(self):
        send(self.one, "PUT /v1/worlds/kept", {"expires_after": 1000})
        send(self.one, "PUT /v1/worlds/w", {"expires_after": 1})
        self.one.crash()
        wait_for(lambda: self.database.sql("SELECT name FROM collided_items") == "kept", "expiry")
        self.assertEqual(self.two.call("GET /v1/worlds/w").status, 404)

    def test_a_stale_copy_does_not_expire_a_world_that_moved_on(self):
        send(self.one, "PUT /v1/worlds/w", {"expires_after": 4})
        until = time.monotonic() + 5
        while time.monotonic() < until:
            reply = first_answer(self.two, "POST /v1/worlds/w/tick", {"time": 1})
            self.assertEqual(reply.status, 200)
            time.sleep(0.1)

    def test_ticks_count_and_reads_do_not(self):
        for durable in (True, False):
            send(self.one, "PUT /v1/worlds/w", {"durable": durable})
            wait_for(lambda: send(self.one, "GET /v1/worlds/w") and self.idle_seconds() > 1, "1 s")
            began = time.monotonic()
            send(self.one, "POST /v1/worlds/w/tick", {"time": 1})
            wait_for(lambda: self.idle_seconds() < time.monotonic() - began + 0.1, "the tick")
