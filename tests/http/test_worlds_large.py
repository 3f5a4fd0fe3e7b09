"""Worlds too large for any other request go back as they were got, whole or in parts."""
import unittest

import msgpack

from checks import ball
from harness import Server, problem

PACKED = {"Accept": "application/msgpack"}
WORLD = "/v1/worlds/w"


def put_in_parts(server, world, size):
    """The manual's way."""
    parts = [world["bodies"][start:start + size] for start in range(0, len(world["bodies"]), size)]
    settings = {**world, "bodies": [], "tick": max(0, world["tick"] - len(parts))}
    replies = [server.call(f"PUT {WORLD}", settings)]
    replies += [server.call(f"POST {WORLD}/tick", {"time": world["time"], "upsert": part})
                for part in parts]
    return {reply.status for reply in replies}


class LargeWorlds(unittest.TestCase):
    def test_120_000_bodies_go_back_in_either_format(self):
        bodies = [ball(i, position=[i % 400 * 3, i // 400 * 3, 0.1]) for i in range(120_000)]
        # Only the limit on work is raised, for slow machines and sanitizers.
        with Server("--max-work-seconds", "1h") as server:
            created = server.call(f"PUT {WORLD}", {"bodies": bodies, "durable": False})
            self.assertEqual(created.status, 201)
            for accept in ({}, PACKED):
                got = server.call(f"GET {WORLD}", headers=accept)
                self.assertGreater(len(got.body), 16 << 20)
                self.assertEqual(server.call(f"PUT {WORLD}", got.body).status, 200)
                again = server.call(f"GET {WORLD}", headers=accept)
                old, new = (reply.headers["ETag"].strip('"').encode() for reply in (got, again))
                self.assertTrue(again.body == got.body.replace(old, new))

    def test_a_packed_world_needs_the_working_memory_of_one_body(self):
        with Server("--max-request-memory", "64KiB") as server:
            world = {"bodies": [ball(i, 3 * i) for i in range(5000)], "durable": False}
            reply = server.call(f"PUT {WORLD}", msgpack.packb(world))
            self.assertEqual(reply.json["body_count"], 5000)

    def test_a_world_beyond_the_limit_goes_back_in_ticks(self):
        kinds = [{"epoch": 3, "data": [1]}, {"mover": {"max_speed": 5}}, {"trigger": ["players"]}]
        bodies = [ball(i, 3 * i, **kinds[i % 3]) for i in range(1000)]
        with Server("--max-world-bytes", "100KiB") as server:
            put_in_parts(server, {"bodies": bodies, "tick": 77, "time": 2.5}, 1000)
            got = server.call(f"GET {WORLD}")
            refusal = server.call(f"PUT {WORLD}", got.body)
            self.assertEqual(problem(refusal), (413, "too_large"))
            self.assertIn("--max-world-bytes", refusal.json["detail"])
            self.assertEqual(put_in_parts(server.client(), got.json, 300), {200})
            again = server.client().call(f"GET {WORLD}").json
            self.assertEqual(again, {**got.json, "instance": again["instance"]})
