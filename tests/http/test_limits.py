"""The limits on what a request may ask: each flag works, and small requests cannot explode."""
import json
import re
import unittest
from concurrent.futures import ThreadPoolExecutor

from checks import FLOOR, WorldTest, ball, sphere
from harness import Server, problem, wait_for

TOO_COMPLEX = (422, "too_complex")
PAIRS = "POST /v1/worlds/w/pairs"


def crowd(count):
    """Bodies that all overlap."""
    return {"durable": False, "bodies": [ball(number) for number in range(count)]}


def in_pair(shape):
    return {"a": shape, "b": sphere()}


def hull(count):
    return {"type": "hull", "points": [[i, i * i, i ** 3] for i in range(count)]}


def mesh(count):
    return {**FLOOR, "triangles": [[0, 1, 2]] * count}


def nested(depth):
    return {"shape": sphere(), "data": json.loads("[" * depth + "]" * depth)}


class Flags(WorldTest):
    flags = ("--max-json-bytes", "3000", "--max-json-depth", "8", "--max-mesh-bytes", "4000",
             "--max-mesh-triangles", "3", "--max-batch-items", "4", "--max-hull-points", "5",
             "--max-world-bodies", "6", "--max-pairs", "10", "--max-world-history", "100",
             "--max-world-bytes", "5000")

    def test_each_allows_its_value_and_refuses_one_more(self):
        self.create()
        obj = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
        for line, make, most, refusal in (
            ("POST /v1/batch", b'{"queries": []}'.ljust, 3000, (413, "too_large")),
            ("PUT /v1/worlds/w", b"{}".ljust, 5000, (413, "too_large")),
            ("PUT /v1/meshes/m", obj.ljust, 4000, (413, "too_large")),
            ("PUT /v1/meshes/m", mesh, 3, TOO_COMPLEX),
            ("POST /v1/collide", lambda n: in_pair({"type": "mesh", **mesh(n)}), 3, TOO_COMPLEX),
            ("POST /v1/collide", lambda n: in_pair(hull(n)), 5, TOO_COMPLEX),
            ("POST /v1/batch", lambda n: {"queries": [{}] * n}, 4, TOO_COMPLEX),
            ("POST /v1/worlds/w/tick", lambda n: {"time": 0, "shots": [{}] * n}, 4, TOO_COMPLEX),
            (PAIRS, lambda n: {"layers": ["a"] * n}, 256, TOO_COMPLEX),
            ("PUT /v1/worlds/w", crowd, 6, TOO_COMPLEX),
            ("POST /v1/worlds/w/tick", lambda n: {"time": 0, "upsert": crowd(n)["bodies"]}, 6,
             TOO_COMPLEX),
        ):
            with self.subTest(line=line, most=most):
                self.assertLess(self.call(line, make(most)).status, 300)
                self.assertEqual(problem(self.call(line, make(most + 1))), refusal)
        self.assertEqual(problem(self.call("PUT /v1/worlds/w/bodies/0", nested(8))),
                         (400, "malformed_json"))

    def test_pairs(self):
        self.create(*crowd(6)["bodies"])
        self.assertEqual(len(self.post("pairs", exclude=[0])["pairs"]), 10)
        self.refused(PAIRS, {}, None, "limit of 10 pairs", TOO_COMPLEX)

    def test_a_long_history_keeps_its_latest_part_exactly(self):
        self.create(ball("a"), ball("b"), history=1e9, durable=False)
        for time in range(1, 201):
            moved = [{"id": name, "position": [time, 0, 0]} for name in "ab"]
            self.post("tick", time=time, upsert=moved if time % 3 == 0 else moved[:1])
        ray = {"origin": [-9, 0, 0], "direction": [1, 0, 0], "all": True}
        results = [self.call("POST /v1/worlds/w/raycast", {**ray, "at": at}).json
                   for at in range(201)]
        kept = sum("hits" in result for result in results)
        self.assertIn(kept, range(2, 101))
        for at, result in enumerate(results):
            if at <= 200 - kept:
                self.assertEqual(result["code"], "outside_history")
            else:
                self.assertEqual({hit["body"]: hit["distance"] for hit in result["hits"]},
                                 {"a": at + 8, "b": at - at % 3 + 8})


class PairsOfTriggers(WorldTest):
    flags = ("--max-pairs", "8")

    def test_triggers_refuse_a_tick_until_they_sense_fewer(self):
        self.create(*(ball(number, trigger=number < 3) for number in range(6)))
        self.refused("POST /v1/worlds/w/tick", {"time": 1}, None, "limit of 8", TOO_COMPLEX)
        reply = self.post("tick", time=1, remove=[0])
        self.assertEqual(len(reply["events"]), 6)


class LargeAnswers(unittest.TestCase):
    def test_results_and_the_reply_share_one_request_s_memory(self):
        with Server("--max-request-memory", "8MiB", "--max-work-seconds", "1m") as server:
            server.call("PUT /v1/worlds/w", crowd(1500))
            many = {"queries": [{"op": "contact", "shape": sphere()}] * 100}
            for line, body in ((PAIRS, {}), ("POST /v1/worlds/w/batch", many)):
                reply = server.call(line, body)
                self.assertEqual(problem(reply), TOO_COMPLEX)
                self.assertIn("working memory", reply.json["detail"])


class HeavyWork(unittest.TestCase):
    def test_other_worlds_and_probes_are_answered_while_one_world_is_flooded(self):
        with Server("--workers", "4", "--max-work-seconds", "1") as server:
            server.call("PUT /v1/worlds/w", crowd(300))
            server.call("PUT /v1/worlds/other", {"durable": False})
            heavy = {"queries": [{"op": "contact", "shape": sphere(), "limit": 1}] * 30000}
            heavy = json.dumps(heavy).encode()
            with ThreadPoolExecutor(8) as pool:
                replies = [pool.submit(server.client().call, "POST /v1/worlds/w/batch", heavy)
                           for _ in range(8)]

                def queued():
                    metrics = server.call("GET /metrics").body
                    return int(re.search(rb"^collided_queue_depth (\d+)$", metrics, re.M)[1])

                wait_for(lambda: queued() > 4, "more of the flood than the workers could take")
                for_a_worker = b'{"time": 1}'.ljust(100000)
                reply = server.call("POST /v1/worlds/other/tick", for_a_worker)
                self.assertEqual(reply.status, 200)
                self.assertEqual(server.call("GET /healthz").status, 200)
                self.assertGreater(queued(), 0)
            for reply in replies:
                self.assertEqual(problem(reply.result()), TOO_COMPLEX)
