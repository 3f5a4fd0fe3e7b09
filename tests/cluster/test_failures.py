"""Ticks 30 worlds through HAProxy while nodes die, freeze and join, and the database restarts."""
import contextlib
import http.client
import signal
import threading
import time

from database import DatabaseTest
from everything import BALL, MESH, TRIANGLE
from harness import wait_for
from router import Router

WORLDS = 30
WORLD = {"gravity": [0, 0, 0], "bodies": [
    {"id": "floor", "shape": MESH, "position": [0, -5, 0]},
    {"id": "runner", "shape": BALL, "mover": {"max_speed": 100}}]}


def call_until_answered(client, line, body=None):
    """As a game server would. Also tells whether an earlier try may have been applied."""
    repeated = False

    def attempt():
        nonlocal repeated
        with contextlib.suppress(OSError, http.client.HTTPException):
            reply = client.call(line, body)
            if reply.status < 500:
                return reply
        client.connection.close()
        repeated = True
        time.sleep(0.1)

    return wait_for(attempt, line), repeated


class Game(threading.Thread):
    """Each tick moves the runner 1 further, so a tick that is lost or repeated shows."""

    def __init__(self, client, name):
        super().__init__(daemon=True)
        self.client, self.path = client, f"/v1/worlds/{name}"
        self.tick, self.fault, self.ending = 0, None, threading.Event()

    def run(self):
        while not self.fault and not self.ending.wait(0.05):
            self.fault = self.play(self.tick + 1)
            self.tick += 1

    def play(self, tick):
        reply, repeated = call_until_answered(self.client, f"POST {self.path}/tick", {
            "tick": tick, "time": tick, "moves": [{"body": "runner", "motion": [1, 0, 0]}]})
        if reply.status == 200 and reply.json["moves"][0]["position"] == [tick, 0, 0]:
            return None
        if reply.status == 409 and repeated and reply.json["tick"] == tick:
            return None
        return f"{self.path}, tick {tick}: {reply.status} {reply.body}"


class Failures(DatabaseTest):
    def setUp(self):
        super().setUp()
        self.router = Router()
        self.addCleanup(self.router.stop)
        self.nodes = [self.add_node() for _ in range(3)]
        self.games = [Game(self.router.client(), f"match-{i}") for i in range(WORLDS)]
        for game in self.games:
            self.addCleanup(game.client.connection.close)
            self.addCleanup(game.ending.set)

    def add_node(self):
        address = f"127.0.0.{len(self.router.addresses) + 2}"
        node = self.node("--listen", f"{address}:{self.router.node_port}")
        self.router.addresses.append(address)
        return node

    def wait_for_ticks(self, after):
        """Returns how long it took until every world had answered a request sent from now on."""
        started = time.monotonic()
        wanted = [game.tick + 2 for game in self.games]
        wait_for(lambda: all(game.fault or game.tick >= tick
                             for game, tick in zip(self.games, wanted)), f"ticks after {after}")
        seconds = time.monotonic() - started
        self.assertEqual([game.fault for game in self.games if game.fault], [])
        print(f"after {after}, every world answered within {seconds:.1f} s")
        return seconds

    def wait_until_spread_over(self, count):
        query = ("SELECT count(DISTINCT node) FROM collided_items"
                 " WHERE kind = 0 AND lease_until > now() + interval '1.5 s'")
        wait_for(lambda: time.sleep(0.2) or self.database.sql(query) == str(count),
                 f"worlds on {count} nodes")
        self.wait_for_ticks(f"spreading over {count} nodes")

    def begin(self):
        call_until_answered(self.games[0].client, "PUT /v1/meshes/floor", TRIANGLE)
        for game in self.games:
            reply, _ = call_until_answered(game.client, f"PUT {game.path}", WORLD)
            self.assertEqual(reply.status, 201)
            game.start()
        self.wait_until_spread_over(3)

    def test_no_acknowledged_tick_is_lost_or_applied_twice(self):
        self.begin()

        self.nodes[0].crash()
        self.assertLess(self.wait_for_ticks("a kill"), 5)

        self.nodes[1].process.send_signal(signal.SIGSTOP)
        self.addCleanup(self.nodes[1].process.send_signal, signal.SIGCONT)
        self.wait_for_ticks("a freeze")
        self.nodes[1].process.send_signal(signal.SIGCONT)
        self.wait_until_spread_over(2)

        self.add_node()
        self.wait_until_spread_over(3)

        self.database.crash()
        self.database.start()
        self.wait_for_ticks("a restart of the database")

        for game in self.games:
            game.ending.set()
        for game in self.games:
            game.join()
        self.check_stored_worlds()

    def check_stored_worlds(self):
        """A new node reads them, so that it is the database that answers."""
        fresh = self.node().client()
        for game in self.games:
            world = call_until_answered(fresh, f"GET {game.path}")[0].json
            self.assertEqual((game.fault, world["tick"], world["bodies"][1]["position"]),
                             (None, game.tick, [game.tick, 0, 0]))
