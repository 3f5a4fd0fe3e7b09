"""Everything at once on one world. ThreadSanitizer finds the races that the replies do not show."""
import threading
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from checks import FLOOR, ball, sphere
from events import Reader
from harness import Server, wait_for
from tokens import ADMIN, FLAGS, scoped

LEVEL = {"id": "level", "shape": {"type": "mesh", "mesh": "m"}, "position": [0, -9, 0]}
PLAYER = scoped("query", "w", layers=["default"])
SPECTATOR = scoped("read", "w")


class Contention(unittest.TestCase):
    """Each role does one round, and says whether it found the world there."""

    def ask(self, client, line, body=None, token=ADMIN, absent=404):
        reply = client.call(line, body, token)
        self.assertIn(reply.status, (200, 201, 204, absent), reply.body)
        return None if reply.status == absent else reply

    def replace_and_delete(self, client):
        for durable in (False, False, True):
            self.ask(client, "PUT /v1/worlds/w",
                     {"durable": durable, "bodies": [ball("a"), ball("b"), LEVEL]})
            for _ in range(3):
                self.tick(client)
        return self.ask(client, "DELETE /v1/worlds/w")

    def tick(self, client):
        tick = {"time": 0, "remove": ["a", "b", "level"], "upsert": [ball("a"), ball("b"), LEVEL]}
        return self.ask(client, "POST /v1/worlds/w/tick", tick)

    def query(self, client):
        reply = self.ask(client, "POST /v1/worlds/w/collide", {"shape": sphere()}, PLAYER)
        if reply:
            self.assertEqual(reply.json["bodies"], ["a", "b"])
        return reply

    def look_around(self, client):
        self.ask(client, "GET /metrics")
        self.ask(client, "GET /v1/worlds", token=SPECTATOR)
        return self.ask(client, "GET /v1/meshes/m", token=SPECTATOR, absent=403)

    def follow(self, _, most=1000):
        try:
            reader = Reader(self.server, "w", SPECTATOR)
        except LookupError:
            return False
        ticks = [event["tick"] for _, event in zip(range(most), iter(reader.tick, None))]
        reader.close()
        first = reader.snapshot["tick"] + 1
        self.assertEqual(ticks, list(range(first, first + len(ticks))))
        return ticks

    def follow_and_leave(self, client):
        return self.follow(client, most=1)

    def test_readers_ticks_streams_and_deletion(self):
        roles = [self.replace_and_delete, self.tick, self.query, self.look_around, self.follow,
                 self.follow_and_leave]
        found, done = Counter(), threading.Event()

        def repeat(role):
            client = self.server.client()
            while not done.is_set():
                found[role] += bool(role(client))

        with Server(*FLAGS, "--loops", "2") as self.server, ThreadPoolExecutor(len(roles)) as pool:
            self.server.call("PUT /v1/meshes/m", FLOOR, ADMIN)
            runs = [pool.submit(repeat, role) for role in roles]
            try:
                wait_for(lambda: all(found[role] >= 30 for role in roles)
                         or any(run.done() for run in runs), "thirty rounds of each")
            finally:
                done.set()
                runs[0].exception()
                self.server.call("DELETE /v1/worlds/w", headers=ADMIN)
            for run in runs:
                run.result()
