"""One party's greed gets that party refused, and costs a match beside it nothing."""
import contextlib
import functools
import json
import os
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Server, problem, wait_for
from tokens import ADMIN, FLAGS, scoped
from wire import BALL, Wire, head

MEBIBYTE = 1 << 20
PLAYER = scoped("query", "w", layers=["default"])


def memory_of(server, key):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return 1024 * int(status.split(f"{key}:")[1].split()[0])


@functools.cache
def cap():
    """Sanitizers add to what the program itself takes."""
    with Server() as server:
        return memory_of(server, "VmRSS") + 96 * MEBIBYTE


def lines(headers):
    return [f"{name}: {value}" for name, value in headers.items()]


def balls(first, count, **members):
    return [{"id": i, "shape": BALL, "position": [3 * i, 0, 0], **members}
            for i in range(first, first + count)]


class SharingTest(unittest.TestCase):
    flags = ()

    def setUp(self):
        variables = {"ASAN_OPTIONS": "quarantine_size_mb=0"}
        self.server = self.enterContext(
            Server(*FLAGS, "--max-memory", str(cap()), *self.flags, variables=variables))
        for world in ("w", "match"):
            self.must(f"PUT /v1/worlds/{world}", {"durable": False, "bodies": balls(0, 500)})

    def must(self, line, body=None, headers=ADMIN):
        reply = self.server.client().call(line, body, headers)
        self.assertLess(reply.status, 300, reply.body[:500])
        return reply

    def assert_match_is_served(self):
        """On new connections, with a tick that is too large for the event loop."""
        self.must("POST /v1/worlds/match/tick", {"time": 1, "upsert": balls(0, 510) * 2})
        self.must("POST /v1/worlds/match/collide", {"shape": BALL},
                  scoped("query", "match", layers=["default"]))
        if not os.environ.get("SANITIZE"):
            self.assertLess(memory_of(self.server, "VmHWM"), cap())

    def crowd(self, message, count):
        wires = [self.enterContext(Wire(self.server)) for _ in range(count)]
        for wire in wires:
            wire.send_what_is_taken(message)
        return wires


class Memory(SharingTest):
    def test_a_players_unfinished_bodies_stop_at_its_share(self):
        size = 300_000
        start = head("POST /v1/batch", *lines(PLAYER), f"Content-Length: {size}")
        self.crowd(start + b" " * (size - 1), 400)
        self.assertEqual(self.server.wait_for_log("overloaded")["limit"], "--max-memory")
        self.assert_match_is_served()

    def test_a_readers_untaken_replies_stop_at_its_share(self):
        self.must("PUT /v1/worlds/w", {"bodies": balls(0, 100, data="x" * 4000)})
        for batch in range(1, 20):
            self.must("POST /v1/worlds/w/tick",
                      {"time": 0, "upsert": balls(100 * batch, 100, data="x" * 4000)})
        wires = self.crowd(head("GET /v1/worlds/w", *lines(scoped("read", "w"))), 30)
        self.assertIn(b"HTTP/1.1 503", {wire.first_bytes(12) for wire in wires})
        self.assert_match_is_served()

    def test_one_match_cannot_fill_the_server(self):
        greedy = scoped("write", "w")
        for first in range(500, 100_000, 100):
            bodies = [{**body, "data": [body["id"], "x" * 4000]} for body in balls(first, 100)]
            tick = {"time": 0, "upsert": bodies}
            reply = self.server.call("POST /v1/worlds/w/tick", tick, greedy)
            if reply.status != 200:
                break
        self.assertEqual(problem(reply), (503, "overloaded"))
        self.must("POST /v1/worlds/w/tick", {"time": 1, "upsert": balls(0, 500)}, greedy)
        self.assert_match_is_served()

    def test_an_upload_is_stopped_by_what_it_really_takes(self):
        level = b"v 0 0 0\nv 1 0 0\nv 0 0 1\n" + b"f 1 2 3\n" * 3_000_000
        with ThreadPoolExecutor() as threads:
            upload = threads.submit(self.server.client().call, "PUT /v1/meshes/m", level, ADMIN)
            while not upload.done():
                reply = self.server.call("POST /v1/worlds/match/tick", {"time": 1}, ADMIN)
                self.assertEqual(reply.status, 200)
        self.assertIn(upload.result().status, (413, 422, 503))
        self.assertIn("memory", upload.result().json["detail"])
        self.assert_match_is_served()

    def test_every_request_gives_back_what_it_held(self):
        self.must("POST /v1/worlds/w/tick", {"time": 1, "upsert": balls(0, 5000)})
        self.must("GET /v1/worlds/w")
        with contextlib.ExitStack() as stack:
            stream, upload = (stack.enter_context(Wire(self.server)) for _ in range(2))
            stream.send(head("GET /v1/worlds/w/events", *lines(ADMIN)))
            stream.first_bytes(12)
            upload.begin_upload("PUT /v1/meshes/m", MEBIBYTE, *lines(ADMIN))
            upload.send(bytes(MEBIBYTE // 2))
        wait_for(lambda: b"\ncollided_reserved_memory_bytes 0\n" in self.must("GET /metrics").body,
                 "nothing to be held")


class Connections(SharingTest):
    flags = ("--max-connections", "20", "--request-timeout", "1h")

    def test_silent_strangers_make_way(self):
        self.crowd(b"", 400)
        self.assert_match_is_served()

    def test_resting_strangers_make_way(self):
        self.crowd(head("GET /healthz"), 400)
        self.assert_match_is_served()

    def test_one_matchs_spectators_make_way(self):
        wires = self.crowd(head("GET /v1/worlds/w/events", *lines(scoped("read", "w"))), 40)
        self.assertIn(b"HTTP/1.1 503", {wire.first_bytes(12) for wire in wires})
        self.assert_match_is_served()


class Loop(SharingTest):
    flags = ("--loops", "1")

    def test_requests_that_wait_for_a_later_round_are_all_answered(self):
        self.must("POST /v1/worlds/w/tick", {"time": 0, "upsert": balls(0, 20_000)})
        query = json.dumps({"shape": {"type": "sphere", "radius": 1e6}}).encode()
        flood = head("POST /v1/worlds/w/collide", *lines(PLAYER), f"Content-Length: {len(query)}")
        wires = self.crowd(flood + query, 150)
        self.assert_match_is_served()
        self.assertLessEqual({wire.reply().status for wire in wires}, {200, 422})
