"""Deadlines and overload: a client is answered or cut off, and never left hanging."""
import contextlib
import json
import resource
import select
import socket
import unittest
from pathlib import Path

from harness import Server, ServerTest, problem, wait_for
from wire import BALL, PAIR, Wire, chunked, head, padded_pair

COLLIDE = "POST /v1/collide"
MEBIBYTE = 1 << 20


def assert_overloaded(test, reply, flag):
    test.assertEqual(problem(reply), (503, "overloaded"))
    test.assertEqual(reply.headers["Retry-After"], "1")
    test.assertIn(flag, reply.json["detail"])


def health_on_new_connection(server):
    """The Connection header, which is "close" when the server had no room."""
    with Wire(server) as wire:
        return wire.ask(head("GET /healthz")).headers.get("Connection", "keep-alive").lower()


class RequestDeadline(ServerTest):
    flags = ("--request-timeout", "300ms", "--idle-timeout", "1h")

    def test_silence_at_any_point_is_cut_off(self):
        starts = (b"", b"GET /hea", head("GET /healthz")[:-2], head(COLLIDE, "Content-Length: 9"))
        wires = [self.enterContext(Wire(self.server)) for _ in starts]
        for wire, start in zip(wires, starts):
            wire.send(start)
        self.assertEqual([wire.read_to_end() for wire in wires], [b""] * len(starts))
        self.server.wait_for_log("slow client cut off")

    def test_a_trickle_is_cut_off(self):
        def trickle():
            with contextlib.suppress(ConnectionError):
                wire.send(b" ")
            return select.select([wire.socket], [], [], 0)[0]

        with Wire(self.server) as wire:
            wire.ask(head("GET /healthz"))
            wire.begin_upload(COLLIDE, MEBIBYTE)
            wait_for(trickle, "the server to hang up")
            self.assertEqual(wire.read_to_end(), b"")

    def test_a_resting_connection_outlives_the_deadline_for_a_request(self):
        with Wire(self.server) as resting:
            resting.ask(head("GET /healthz"))
            with Wire(self.server) as silent:
                silent.read_to_end()
            self.assertEqual(resting.ask(head("GET /healthz")).status, 200)


class Deadlines(unittest.TestCase):
    def test_an_idle_connection_is_closed(self):
        with Server("--idle-timeout", "100ms", "--request-timeout", "1h") as server:
            with Wire(server) as wire:
                self.assertEqual(wire.ask(head("GET /healthz")).status, 200)
                self.assertEqual(wire.read_to_end(), b"")

    def test_a_client_that_never_reads_is_cut_off(self):
        with Server("--request-timeout", "300ms") as server, Wire(server) as wire:
            with self.assertRaises(ConnectionError):
                while True:
                    wire.send(head("GET /openapi.json") * 1000)
            server.wait_for_log("slow client cut off")


class Connections(unittest.TestCase):
    def test_one_too_many_is_told_so_until_another_leaves(self):
        with Server("--max-connections", "1") as server:
            with Wire(server) as first, contextlib.ExitStack() as stack:
                self.assertEqual(first.ask(head("GET /v1/worlds")).status, 200)
                second = stack.enter_context(Wire(server))
                assert_overloaded(self, second.ask(head("GET /v1/worlds")), "--max-connections")
                self.assertEqual(second.read_to_end(), b"")
                self.assertEqual(health_on_new_connection(server), "close")
                self.assertEqual(first.ask(head("GET /v1/worlds")).status, 200)
            wait_for(lambda: health_on_new_connection(server) != "close", "a free place")
            self.assertEqual(server.wait_for_log("overloaded")["limit"], "--max-connections")

    def test_a_silent_flood_is_turned_away_and_spares_those_inside(self):
        with Server("--max-connections", "1", "--request-timeout", "1h") as server:
            server.call("GET /healthz")
            flood = [self.enterContext(Wire(server)) for _ in range(400)]
            self.assertEqual(server.call(COLLIDE, PAIR).status, 200)
            self.assertEqual({wire.read_to_end() for wire in flood}, {b""})

    def test_an_abandoned_upload_gives_up_its_place(self):
        with Server("--max-connections", "1", "--request-timeout", "1h") as server:
            with Wire(server) as wire:
                wire.begin_upload(COLLIDE, 1000)
                # Corked, so that the last bytes and the hang-up arrive as one packet.
                wire.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_CORK, 1)
                wire.send(b"{")
            wait_for(lambda: health_on_new_connection(server) != "close", "a free place")


class Queue(unittest.TestCase):
    def test_a_burst_gets_answers_and_refusals(self):
        batch = json.dumps({"queries": [{"op": "collide", "a": BALL, "b": BALL}] * 3000}).encode()

        def refusals_in_burst():
            with contextlib.ExitStack() as stack:
                wires = [stack.enter_context(Wire(server)) for _ in range(8)]
                for wire in wires:
                    wire.send(head("POST /v1/batch", f"Content-Length: {len(batch)}") + batch[:-1])
                for wire in wires:
                    wire.send(batch[-1:])
                self.assertEqual(server.call("GET /healthz").status, 200)
                replies = [wire.reply() for wire in wires]
            self.assertIn(200, [reply.status for reply in replies])
            return [reply for reply in replies if reply.status != 200]

        with Server("--workers", "1", "--max-queue", "1") as server:
            for reply in wait_for(refusals_in_burst, "a full queue"):
                assert_overloaded(self, reply, "--max-queue")
            self.assertEqual(server.call("POST /v1/batch", batch).status, 200)


class FullMemory(ServerTest):
    flags = ("--max-memory", "1MiB")  # less than any running server takes

    def test_what_would_take_more_is_refused(self):
        assert_overloaded(self, self.call("PUT /v1/worlds/w", {}), "--max-memory")
        self.assertEqual(problem(self.call(COLLIDE, padded_pair(MEBIBYTE))), (413, "too_large"))

    def test_a_chunked_body_is_refused_as_it_grows(self):
        with Wire(self.server) as wire:
            reply = wire.ask(chunked(COLLIDE, padded_pair(MEBIBYTE), MEBIBYTE))
            self.assertEqual(problem(reply), (413, "too_large"))
            self.assertIn("--max-memory", reply.json["detail"])

    def test_a_body_that_nothing_reads_takes_none(self):
        for line, status in (("GET /healthz", 200), ("GET /", 200), ("POST /v1/nowhere", 404)):
            with self.subTest(line):
                self.assertEqual(self.call(line, bytes(MEBIBYTE)).status, status)

    def test_probes_small_queries_and_deletion_go_on(self):
        self.assertEqual(self.call("GET /healthz").status, 200)
        self.assertEqual(self.call(COLLIDE, PAIR).status, 200)
        self.assertEqual(problem(self.call("DELETE /v1/worlds/w")), (404, "not_found"))


class BufferedBodies(unittest.TestCase):
    def test_they_count_against_the_cap_until_they_are_dropped(self):
        with Server() as server:
            pages = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1])
        cap = pages * resource.getpagesize() + 160 * MEBIBYTE

        def has_room_for(size):
            with Wire(server) as wire:
                wire.send(head("PUT /v1/meshes/b", f"Content-Length: {size}",
                               "Expect: 100-continue"))
                return wire.socket.recv(12) == b"HTTP/1.1 100"

        # AddressSanitizer would otherwise keep what is freed resident.
        variables = {"ASAN_OPTIONS": "quarantine_size_mb=0"}
        with Server("--max-memory", str(cap), variables=variables) as server:
            with Wire(server) as holder:
                holder.begin_upload("PUT /v1/meshes/a", 100 * MEBIBYTE)
                self.assertTrue(has_room_for(100 * MEBIBYTE))
                holder.send(bytes(30 * MEBIBYTE))
                wait_for(lambda: not has_room_for(100 * MEBIBYTE), "the body to be counted")
            wait_for(lambda: has_room_for(100 * MEBIBYTE), "the memory to be given back")
