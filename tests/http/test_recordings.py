"""A world's recording: what it holds, its limits, and that it gives the same replies again."""
import gzip
import json
import math
import random
import struct
import tempfile
import unittest

import msgpack

from harness import Server, ServerTest, problem
from recorded import FLOOR, TICK, WALL, WORLD, download, player, run_on
from tokens import ADMIN, FLAGS, scoped
from wire import Wire

RECORDED = {"record": True, "durable": False}


def terrain(chance, side=4):
    vertices = [[8 * x - 12, chance.uniform(-0.5, 0.5), 8 * z - 12]
                for x in range(side) for z in range(side)]
    corners = [side * x + z for x in range(side - 1) for z in range(side - 1)]
    return {"vertices": vertices,
            "triangles": [triangle for at in corners for triangle in
                          ([at, at + 1, at + side], [at + 1, at + side + 1, at + side])]}


def mesh_body(name):
    return {"id": name, "shape": {"type": "mesh", "mesh": name}}


class RandomGame:
    """Plays at random, and keeps the reply to each request that changed the world."""

    def __init__(self, server, seed):
        self.server, self.chance = server, random.Random(seed)
        self.replies, self.tick, self.time = [], 0, 0
        self.places = {name: [0, 2, 0] for name in ("ann", "bob", "zoë/\"1\"")}
        for name in ("land", "probe"):
            server.call(f"PUT /v1/meshes/{name}", terrain(self.chance))
        bodies = [{**player(name), "position": place} for name, place in self.places.items()]
        zone = {"id": "zone", "shape": {"type": "sphere", "radius": 2}, "trigger": True}
        world = {**RECORDED, "bodies": [mesh_body("land"), zone, *bodies]}
        self.instance = server.call(f"PUT {WORLD}", self.encode(world)).json["instance"]

    def encode(self, body):
        if self.chance.random() < 0.5:
            return msgpack.packb(body, use_single_float=self.chance.random() < 0.3)
        text = json.dumps(body, indent=self.chance.choice([None, 1]), ensure_ascii=False)
        text = text.replace('"instance"', self.chance.choice(['"instance"', '"\\u0069nstance"']))
        return (self.chance.choice(["", "\ufeff"]) + text.replace("\n", "\r\n")).encode()

    def change(self, line, body=None):
        reply = self.server.call(line, body if body is None else self.encode(body))
        if reply.status < 300:
            self.replies.append((line, reply.body))
        return reply

    def vector(self, reach):
        return [self.chance.choice([self.chance.uniform(-reach, reach)] * 5 + [-0.0])
                for _ in "xyz"]

    def move(self, name):
        if self.chance.random() < 0.3:
            return {"body": name, "motion": self.vector(1)}
        to = [at + step for at, step in zip(self.places[name], self.vector(0.6))]
        return {"body": name, "to": to, "epoch": self.chance.choice([0, 10**6, 10**6])}

    def play_tick(self):
        self.tick, self.time = self.tick + 1, self.time + self.chance.randint(0, 8) / 64
        shot = {"shooter": "ann", "origin": self.places["ann"], "direction": self.vector(1),
                "at": self.time - 0.1, "target": "bob"}
        probe = {"op": "contact", "shape": {"type": "mesh", "mesh": "probe"}}
        tick = {"tick": self.tick, "time": self.time, "instance": self.instance,
                "moves": [*map(self.move, self.places), {"body": "nobody", "to": [0, 0, 0]}],
                "shots": [shot], "queries": [probe] * (self.chance.random() < 0.1)}
        sent = self.encode(tick)
        reply = self.server.call(TICK, sent)
        self.replies.append((TICK, reply.body))
        self.places.update({move["body"]: move["position"] for move in reply.json["moves"][:-1]})
        if self.chance.random() < 0.1:
            self.server.call(TICK, sent)

    def replace_land(self):
        self.change(f"DELETE {WORLD}/bodies/land")
        assert self.server.call("PUT /v1/meshes/land", terrain(self.chance)).status == 200
        self.change(f"PUT {WORLD}/bodies/land", mesh_body("land"))

    def replace_probe(self):
        self.server.call("DELETE /v1/meshes/probe")
        self.server.call("PUT /v1/meshes/probe", terrain(self.chance))

    def edit(self):
        name = self.chance.choice(["ann", "zo%C3%AB%2F%221%22", "nobody"])
        self.change(f"PATCH {WORLD}/bodies/{name}", self.chance.choice([
            {"mover": {"max_speed": self.chance.uniform(-1, 9)}},
            {"position": self.vector(3)},
            {"data": {"id": 2**63 + 1, "ratio": 1.0, "note": "two\nlines"}}]))

    def refused_tick(self):
        self.change(TICK, {"time": self.time, "remove": ["bob"], "upsert": [{"id": "shapeless"}]})

    def play(self, steps):
        actions = [self.play_tick, self.edit, self.refused_tick, self.replace_land,
                   self.replace_probe]
        for action in self.chance.choices(actions, [30, 4, 1, 1, 1], k=steps):
            action()


def replies_on_another_server(calls):
    with Server() as other:
        replies = [(call, other.call(call, send)) for call, send in calls]
    assert all(reply.status < 300 for _, reply in replies), replies
    return [(call, reply.body) for call, reply in replies if WORLD + "/" in call]


class Recordings(ServerTest):
    flags = ("--max-work-seconds", "600")  # a sanitizer slows the large upload

    def test_random_play_replays_to_the_same_bytes(self):
        for seed in range(6):
            with self.subTest(seed=seed), Server() as server:
                game = RandomGame(server, seed)
                game.play(300)
                self.assertEqual(replies_on_another_server(download(server)), game.replies)
                packed = server.call(f"GET {WORLD}/recording").body
                self.assertNotIn(game.instance.encode(), gzip.decompress(packed))

                printed = run_on("replay", [packed], "--json", "--body", "ann").stdout.splitlines()
                ann = server.call(f"GET {WORLD}/conduct?body=ann").json["movers"][0]
                self.assertEqual(len(ann["recent"]), 16)
                self.assertEqual(list(map(json.loads, printed[-16:])), ann["recent"])

    def test_what_json_cannot_say_gets_the_same_verdicts(self):
        corners = struct.pack("<9f", -9, 0.1, -9, 0, 0.1, 9, 9, 0.1, -9)
        mat = {"id": "mat", "shape": {"type": "mesh", "vertices": corners, "triangles": [0, 1, 2]}}
        self.call(f"PUT {WORLD}", msgpack.packb({"record": True, "bodies": [mat, player("a")]}))
        moves = [{"body": "a", "to": [0, 1, 0], **odd} for odd in (
            {"at": math.nan}, {"to": [math.inf, 1, 0]}, {"to": corners[:12]}, {"via": b""},
            {"to": [0, -1, 0]})]
        reply = self.call(TICK, msgpack.packb({"time": 1, "moves": moves})).json
        again = json.loads(replies_on_another_server(download(self.server))[0][1])
        self.assertEqual([move["reason"] for move in again["moves"]], ["invalid"] * 4 + ["blocked"])
        self.assertEqual(again["moves"][-1], reply["moves"][-1])

    def test_a_world_records_only_if_asked(self):
        self.assertNotIn("recording", self.call(f"PUT {WORLD}", {"record": False}).json)
        self.assertEqual(problem(self.call(f"GET {WORLD}/recording")), (404, "not_found"))
        self.assertEqual(self.call(f"PUT {WORLD}", {"record": True}).json["recording"], "on")
        document = self.call(f"GET {WORLD}").json
        self.assertEqual(self.call(f"PUT {WORLD}", document).json["recording"], "on")
        del document["instance"]
        self.assertEqual(download(self.server), [(f"PUT {WORLD}", document)])

    def test_a_tick_that_outgrows_the_loop_is_recorded_once(self):
        self.call(f"PUT {WORLD}", {**RECORDED, "bodies": [FLOOR, player("a")]})
        moves = [{"body": "a", "motion": [0, 0, 1]}] * 1400
        self.call(TICK, msgpack.packb({"time": 1, "moves": moves}))
        self.assertEqual([call for call, _ in download(self.server)], [f"PUT {WORLD}", TICK])

    def test_a_download_outlasts_its_world_and_its_mesh(self):
        land = terrain(random.Random(1), 400)
        self.assertLess(self.call("PUT /v1/meshes/land", land).status, 300)
        self.call(f"PUT {WORLD}", {**RECORDED, "bodies": [mesh_body("land")]})
        connection = self.server.client().connection
        connection.request("GET", f"{WORLD}/recording")
        reply = connection.getresponse()
        with Wire(self.server) as abandoned:
            head = f"GET {WORLD}/recording HTTP/1.1\r\nHost: localhost\r\n\r\n"
            abandoned.socket.sendall(head.encode())
            abandoned.socket.recv(1)
        self.call(f"DELETE {WORLD}")
        self.assertEqual(self.call("DELETE /v1/meshes/land").status, 204)
        self.assertEqual(json.loads(gzip.decompress(reply.read()).splitlines()[0]),
                         {"call": "PUT /v1/meshes/land", "send": land})


class Limits(unittest.TestCase):
    def test_a_full_recording_stops_and_the_world_goes_on(self):
        chance = random.Random(1)
        with Server("--max-recording-bytes", "100KiB") as server:
            server.call(f"PUT {WORLD}", {**RECORDED, "bodies": [player("a")]})
            ticks = [{"time": time, "moves": [{"body": "a", "motion": [chance.random(), 0, 0]}
                                              for _ in range(100)]} for time in range(100)]
            self.assertEqual({server.call(TICK, tick).status for tick in ticks}, {200})
            server.call(TICK, {"time": 100})
            self.assertEqual(server.call("GET /v1/worlds").json["worlds"][0]["recording"], "full")
            kept = [send for _, send in download(server)[1:]]
            self.assertEqual(kept, ticks[:len(kept)])
            self.assertTrue(20 < len(kept) < 60, len(kept))

    def test_a_world_that_does_not_fit_has_an_empty_recording(self):
        with Server("--max-recording-bytes", "10") as server:
            self.assertEqual(server.call(f"PUT {WORLD}", RECORDED).json["recording"], "full")
            self.assertEqual(download(server), [])

    def test_meshes_that_only_the_recording_keeps_count_toward_its_limit(self):
        chance = random.Random(1)
        with Server("--max-recording-bytes", "1MiB") as server:
            server.call(f"PUT {WORLD}", RECORDED)
            for _ in range(20):
                server.call("PUT /v1/meshes/land", terrain(chance, 50))
                server.call(f"PUT {WORLD}/bodies/land", mesh_body("land"))
                server.call(f"DELETE {WORLD}/bodies/land")
            self.assertEqual(server.call("GET /v1/worlds").json["worlds"][0]["recording"], "full")

    def test_a_mesh_counts_once_it_is_deleted_or_replaced(self):
        land = terrain(random.Random(1), 50)
        with Server("--max-recording-bytes", "50KiB") as server:
            for change in (("DELETE /v1/meshes/land", None),
                           ("PUT /v1/meshes/land", terrain(random.Random(2)))):
                server.call("PUT /v1/meshes/land", land)
                server.call(f"PUT {WORLD}", {**RECORDED, "bodies": [mesh_body("land")]})
                server.call(f"DELETE {WORLD}/bodies/land")
                self.assertEqual(server.call("GET /v1/worlds").json["worlds"][0]["recording"], "on")
                self.assertLess(server.call(*change).status, 300)
                server.call(TICK, {"time": 1})
                [summary] = server.call("GET /v1/worlds").json["worlds"]
                self.assertEqual(summary["recording"], "full")
                self.assertEqual(len(download(server)), 3)

    def test_after_a_restart_it_begins_with_the_world_as_loaded(self):
        with tempfile.TemporaryDirectory() as folder:
            with Server("--data", folder) as server:
                server.call("PUT /v1/meshes/land", terrain(random.Random(1)))
                bodies = [mesh_body("land"), FLOOR, WALL, player("a")]
                server.call(f"PUT {WORLD}", {"record": True, "bodies": bodies})
                server.call(TICK, {"time": 1, "moves": [{"body": "a", "to": [1, 2, 0]}]})
            with Server("--data", folder) as server:
                document = server.call(f"GET {WORLD}").json
                server.call(TICK, {"time": 2})
                calls = download(server)
        del document["instance"]
        self.assertEqual(calls[0][0], "PUT /v1/meshes/land")
        self.assertEqual(calls[1:], [(f"PUT {WORLD}", document), (TICK, {"time": 2})])

    def test_it_needs_read_and_holds_no_token(self):
        with Server(*FLAGS) as server:
            server.call(f"PUT {WORLD}", {"record": True}, ADMIN)
            server.call(TICK + "?", {"time": 1}, scoped("write", "w"))
            for refused in (scoped("query", "w", layers=["a"]), scoped("read", "other")):
                self.assertEqual(server.call(f"GET {WORLD}/recording", None, refused).status, 403)
            packed = server.call(f"GET {WORLD}/recording", None, scoped("read", "w")).body
        self.assertEqual(gzip.decompress(packed).decode().splitlines(),
                         ['{"call":"PUT /v1/worlds/w","send":{"record": true}}',
                          '{"call":"POST /v1/worlds/w/tick","send":{"time": 1}}'])
