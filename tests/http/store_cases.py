"""Tests that every back end must pass. A subclass says how to start a server on its storage."""
import contextlib
import http.client
import os
import random
import threading
import time
import unittest
from typing import Any
from unittest import mock
from urllib.parse import urlencode

import everything
import jump_pad
import levels
import msgpack
import tokens
from everything import BALL, MESH, TRIANGLE, send
from harness import Client, Server, problem, wait_for
from jump_pad import PLAYGROUND, jump_pad_tick


def crowd(count: int) -> dict[str, Any]:
    return {"bodies": [{"id": i, "shape": BALL} for i in range(count)]}


def step(tick: int, count: int) -> dict[str, Any]:
    """A tick after which each body of a crowd shows which tick moved it last."""
    return {"tick": tick, "time": tick,
            "upsert": [{"id": i, "position": [tick, 2 * i, 0]} for i in range(count)]}


def tick_of_whole(world: dict[str, Any]) -> int:
    """The tick of a crowd that only `step` has changed, all of whose bodies must agree."""
    shown = {body["position"][0] for body in world["bodies"]} | {world["time"]}
    if shown != {world["tick"]}:
        raise AssertionError(f"tick {world['tick']} is mixed with others: {shown}")
    return int(world["tick"])


def grid_mesh(side: int) -> bytes:
    vertices = [f"v {x} {x * z % 3} {z}\n" for x in range(side) for z in range(side)]
    corners = [x * side + z + 1 for x in range(side - 1) for z in range(side - 1)]
    return "".join([*vertices, *(f"f {i} {i + 1} {i + side}\n" for i in corners)]).encode()


class Ticker(threading.Thread):
    """Ticks a crowd until the server dies."""

    def __init__(self, client: Client, world: str, tick: int, count: int) -> None:
        super().__init__()
        self.client, self.world, self.acknowledged, self.count = client, world, tick, count
        self.refusal = b""
        self.start()

    def run(self) -> None:
        with contextlib.suppress(OSError, http.client.HTTPException):
            while not self.refusal:
                reply = self.client.call(f"POST /v1/worlds/{self.world}/tick",
                                         step(self.acknowledged + 1, self.count))
                self.acknowledged += reply.status == 200
                self.refusal = b"" if reply.status == 200 else reply.body


class StoreCases(unittest.TestCase):
    kills = 20 if os.environ.get("SANITIZE") else 100
    server: Server

    def launch(self, *flags: str) -> Server:
        """A server on this test's storage, free to take up what the last one left."""
        raise NotImplementedError

    def start(self, *flags: str) -> Server:
        self.server = self.launch("--max-work-seconds=600", *flags)
        self.addCleanup(self.server.stop)
        return self.server

    def restart(self, *flags: str) -> Server:
        self.server.crash()
        return self.start(*flags)

    def test_everything_comes_back(self) -> None:
        everything.fill(self.start())
        before = everything.describe(self.server), everything.distances(self.server)
        self.restart()
        self.assertEqual((everything.describe(self.server), everything.distances(self.server)),
                         before)
        self.assertEqual(problem(self.server.call("DELETE /v1/meshes/floor")), (409, "mesh_in_use"))
        self.assertEqual(everything.next_events(self.server), everything.NEXT_EVENTS)

    def test_cylinders_and_cones_come_back(self) -> None:
        bodies = [{"id": kind, "shape": {"type": kind, "radius": 0.1, "height": 1 / 3},
                   "mover": {"max_speed": 1}} for kind in ("cone", "cylinder")]
        send(self.start(), "PUT /v1/worlds/w", {"bodies": bodies})
        before = send(self.server, "GET /v1/worlds/w")
        self.assertEqual([body["shape"] for body in before["bodies"]],
                         [body["shape"] for body in bodies])
        self.assertEqual(send(self.restart(), "GET /v1/worlds/w"), before)

    def test_units_one_way_bodies_and_turns_come_back(self) -> None:
        shape = {"type": "rectangle", "half_extents": [8, 4]}
        mover = {"max_speed": 90, "turns": "free", "drop_through": True}
        send(self.start(), "PUT /v1/worlds/w", {
            "dimensions": 2, "units_per_metre": 16,
            "bodies": [{"id": "car", "shape": shape, "mover": mover},
                       {"id": "gate", "shape": shape, "position": [50, 0], "one_way": [-3, 0]}]})
        send(self.server, "POST /v1/worlds/w/tick",
             {"time": 1, "moves": [{"body": "car", "to": [1, 0], "angle": 7}]})
        before = send(self.server, "GET /v1/worlds/w")
        self.assertEqual((before["units_per_metre"], before["bodies"][0]["angle"]), (16, 7))
        self.assertEqual(send(self.restart(), "GET /v1/worlds/w"), before)
        patched = send(self.server, "PATCH /v1/worlds/w/bodies/car", {"mover": {"tolerance": None}})
        self.assertEqual(patched["mover"]["tolerance"], 1.28)

    def test_lowered_limits_do_not_stop_loading(self) -> None:
        everything.fill(self.start())
        send(self.server, "PUT /v1/meshes/grid", grid_mesh(4))
        before = everything.describe(self.server)
        self.restart("--max-hull-points=1", "--max-world-bodies=1", "--max-batch-items=1",
                     "--max-json-depth=1", "--max-json-bytes=16", "--max-mesh-triangles=1",
                     "--max-mesh-bytes=16", "--max-request-memory=32KiB")
        self.assertEqual(everything.describe(self.server), before)

    def test_what_was_deleted_or_replaced_stays_so(self) -> None:
        self.start()
        for name in ("deleted", "replaced", "forgotten"):
            send(self.server, f"PUT /v1/worlds/{name}", crowd(2))
        send(self.server, "DELETE /v1/worlds/deleted")
        replaced = send(self.server, "PUT /v1/worlds/replaced", crowd(1))
        send(self.server, "PUT /v1/meshes/floor", TRIANGLE)
        mesh = send(self.server, "PUT /v1/meshes/floor?scale=2", TRIANGLE)
        fleeting = {"durable": False, "bodies": [{"id": "floor", "shape": MESH}]}
        self.assertEqual(self.server.call("PUT /v1/worlds/forgotten", fleeting).status, 200)
        self.restart()
        self.assertEqual(send(self.server, "GET /v1/worlds")["worlds"],
                         [{**replaced, "idle_seconds": mock.ANY}])
        self.assertEqual(send(self.server, "GET /v1/meshes")["meshes"], [mesh])
        self.assertEqual(self.server.call("GET /v1/worlds/forgotten").status, 404)
        self.assertEqual(self.server.call("DELETE /v1/meshes/floor").status, 204)

    def test_a_removed_body_need_not_suit_the_mesh_that_now_has_its_name(self) -> None:
        send(self.start(), "PUT /v1/meshes/floor", TRIANGLE)
        send(self.server, "PUT /v1/worlds/w",
             {"bodies": [{"id": 0, "shape": {**MESH, "scale": 1e5}}]})
        send(self.server, "POST /v1/worlds/w/tick",
             {"time": 1, "upsert": [{"id": 0, "position": [1, 0, 0]}]})
        send(self.server, "DELETE /v1/worlds/w/bodies/0")
        send(self.server, "PUT /v1/meshes/floor?scale=1e6", TRIANGLE)
        send(self.server, "PUT /v1/worlds/w/bodies/1", {"shape": MESH})
        before = send(self.server, "GET /v1/worlds/w")
        self.assertEqual(send(self.restart(), "GET /v1/worlds/w"), before)

    def test_a_refused_change_is_not_stored(self) -> None:
        send(self.start(), "PUT /v1/worlds/w", crowd(2))
        before = send(self.server, "GET /v1/worlds/w")
        bad = {"time": 1, "remove": [0], "upsert": [{"id": "no shape"}]}
        self.assertEqual(self.server.call("POST /v1/worlds/w/tick", bad).status, 422)
        again = self.server.call("PUT /v1/worlds/w", {}, {"If-None-Match": "*"})
        self.assertEqual(problem(again), (412, "exists"))
        self.assertEqual(send(self.restart(), "GET /v1/worlds/w"), before)

    def test_a_world_is_replaced_or_deleted_only_if_it_matches(self) -> None:
        self.start()
        for durable in (False, True):
            world = {"durable": durable}
            absent = self.server.call("PUT /v1/worlds/w", world, {"If-Match": "*"})
            self.assertEqual(problem(absent), (412, "world_replaced"))
            first = {"If-Match": self.server.call("PUT /v1/worlds/w", world).headers["ETag"]}
            if durable:
                self.restart()
            second = self.server.call("PUT /v1/worlds/w", world, first)
            self.assertEqual(second.status, 200)
            if durable:
                self.restart()
            for method in ("PUT", "DELETE"):
                stale = self.server.call(f"{method} /v1/worlds/w", world, first)
                self.assertEqual(problem(stale), (412, "world_replaced"))
            current = {"If-Match": second.headers["ETag"]}
            self.assertEqual(self.server.call("DELETE /v1/worlds/w", None, current).status, 204)

    def test_lists_by_prefix_in_pages(self) -> None:
        longest = "e" * 64
        names = sorted(["a", "eu", "eu-", "eu-1", "eu-2", "eu-3", "eu.", "etzz", "euX1", "eu_1",
                        "EU-1", "z", longest, longest[:-1], longest[:-1] + "d",
                        longest[:-2] + "dz"])
        self.start(*tokens.FLAGS)
        for name in names:
            self.server.call(f"PUT /v1/worlds/{name}", {}, tokens.ADMIN)
        prefixes = ["", "e", "eu", "eu-", "eu_", "eu%", "f", "-", "\x01", "é", longest,
                    longest[:-1], longest + "e"]
        own = names[::2]
        for token, visible in ((tokens.ADMIN, names), (tokens.scoped("read", *own), own)):
            for prefix in prefixes:
                wanted = [name for name in visible if name.startswith(prefix)]
                pages = [wanted[start:start + 2] for start in range(0, len(wanted), 2)]
                self.assertEqual(self.pages_of(prefix, token), pages or [[]], prefix)

    def pages_of(self, prefix: str, token: dict[str, str]) -> list[list[str]]:
        pages, after = [], ""
        while after is not None:
            query = urlencode({"prefix": prefix, "after": after, "limit": 2})
            page = self.server.call(f"GET /v1/worlds?{query}", headers=token).json
            pages.append([world["name"] for world in page["worlds"]])
            after = page["next"]
        return pages

    def test_values_at_the_edge_of_their_range_come_back(self) -> None:
        runner = {"shape": {**BALL, "rotation": [1.2345678901234568e20, 1e300, 0, 1]},
                  "position": [1e9 - 1, -1e9, 0], "mover": {"max_speed": 1e9, "enforce": False}}
        layers = [{"id": i, "shape": BALL, "layer": i, "trigger": []} for i in range(63)]
        send(self.start(), "PUT /v1/worlds/w", {
            "time": -1e300, "tick": 2 ** 63 - 2,
            "bodies": [{"id": "moved", **runner}, {"id": "claimed", **runner}, *layers]})
        send(self.server, "POST /v1/worlds/w/tick", {"time": 1e300, "moves": [
            {"body": "moved", "motion": [1e9, -1e9, 0]}, {"body": "claimed", "to": [1e9] * 3}]})
        before = self.server.call("GET /v1/worlds/w").body
        self.assertEqual(self.restart().call("GET /v1/worlds/w").body, before)

    def test_layers_that_gave_way_and_new_velocities_come_back(self) -> None:
        bodies = [{"id": i, "shape": BALL, "layer": i} for i in range(64)]
        send(self.start(), "PUT /v1/worlds/w", {"bodies": [*bodies, {**bodies[0], "id": "twin"}]})
        ticks: list[dict[str, Any]] = [
            {"remove": ["twin", 1], "upsert": [{"id": "twin", "shape": BALL, "layer": "new"}]},
            {"upsert": [{"id": 2, "layer": 3}, {"id": 4, "layer": "newer"},
                        {"id": 3, "layer": 0}, {"id": 2, "layer": "newest"}]},
            {"upsert": [{"id": 0, "position": [1, 0, 0]}, {"id": 5, "layer": 6},
                        {"id": 7, "layer": 6}, {"id": 0, "layer": "last"}]},
            {"upsert": [{"id": 8, "velocity": [0, 1, 0]}]},
        ]
        for number, tick in enumerate(ticks, 1):
            send(self.server, "POST /v1/worlds/w/tick", {"time": number / 60, **tick})
        before = self.server.call("GET /v1/worlds/w").json
        self.assertEqual(self.restart().call("GET /v1/worlds/w").json, before)

    def test_items_of_many_pieces(self) -> None:
        send(self.start(), "PUT /v1/meshes/grid", grid_mesh(260))
        send(self.server, "PUT /v1/worlds/w", {})
        bodies = [{"id": i, "shape": BALL, "data": f"{i:4000}"} for i in range(600)]
        send(self.server, "POST /v1/worlds/w/tick", {"time": 1, "upsert": bodies})
        send(self.server, "POST /v1/worlds/w/tick", {"time": 2, "upsert": bodies[:300]})
        lines = ("GET /v1/worlds/w", "GET /v1/meshes/grid/geometry")
        before = [self.server.call(line).body for line in lines]
        self.restart()
        self.assertTrue([self.server.call(line).body for line in lines] == before)

    def test_names_and_heightfields_come_back(self) -> None:
        send(self.start(), "PUT /v1/meshes/yard", levels.YARD)
        level = {"id": "level", "shape": {**MESH, "mesh": "yard"}}
        send(self.server, "PUT /v1/worlds/w", {"bodies": [level]})
        node = {"name": "é", "rotation": [1, 2, 3, 4], "scale": [-1, 2, 3], "mesh": 0, "extras": 1}
        uploads = {"yard": levels.WINTER_YARD,
                   "nodes?exclude=%C3%A9": levels.gltf(node, {"mesh": 0}),
                   "hills?format=r16&size=7,3,11": levels.hills(9),
                   "holed": {"heights": [[0, 1, 0.1], [2, 3, None]], "spacing": [2, 3]}}
        for target, content in uploads.items():
            send(self.server, f"PUT /v1/meshes/{target}", content)
        lines = [f"GET /v1/meshes/{target.split('?')[0]}{part}"
                 for target in uploads for part in ("", "/nodes", "/geometry")]
        before = [send(self.server, line) for line in lines]
        self.restart()
        self.assertEqual([send(self.server, line) for line in lines], before)
        hit = send(self.server, "POST /v1/worlds/w/raycast", levels.DOWN)
        self.assertEqual(levels.names_of(hit), ("field", "snow"))

    def test_a_world_that_restarts_goes_on_like_one_that_does_not(self) -> None:
        chance = random.Random(7)
        send(self.start(), "PUT /v1/worlds/w", {})
        with Server() as steady:
            send(steady, "PUT /v1/worlds/w", {"durable": False})
            for number in range(1, 301):
                line, body = random_change(chance, number)
                self.assertEqual(self.server.call(line, body).body, steady.call(line, body).body)
                if number % 30 == 0:
                    self.assertEqual(send(self.restart(), "GET /v1/worlds/w")["bodies"],
                                     send(steady, "GET /v1/worlds/w")["bodies"])

    def test_a_retry_gets_its_reply_after_a_crash_in_either_format(self) -> None:
        send(self.start(), "PUT /v1/worlds/w", {"bodies": PLAYGROUND})
        packed = {"Accept": "application/msgpack"}
        for number, headers in ((1, None), (2, packed)):
            first = self.server.call("POST /v1/worlds/w/tick", jump_pad_tick(number), headers)
            expected = msgpack.unpackb(first.body) if headers else first.json
            send(self.server, "PATCH /v1/worlds/w/bodies/floor", {"data": number})
            self.restart()
            self.assertEqual(send(self.server, "POST /v1/worlds/w/tick", jump_pad_tick(number)),
                             expected)
            again = self.server.call("POST /v1/worlds/w/tick", jump_pad_tick(number), packed)
            self.assertEqual(msgpack.unpackb(again.body), expected)
        other = self.server.call("POST /v1/worlds/w/tick", {**jump_pad_tick(2), "moves": []})
        self.assertEqual(problem(other), (409, "tick_conflict"))
        send(self.server, "POST /v1/worlds/w/tick", {"time": 9})
        outdated = self.restart().call("POST /v1/worlds/w/tick", jump_pad_tick(2))
        self.assertEqual(problem(outdated), (409, "tick_conflict"))

    def test_restarts_cost_no_flight_and_no_rewound_shot(self) -> None:
        send(self.start(), "PUT /v1/worlds/w", {"bodies": PLAYGROUND})
        for number in range(1, 36):
            self.assertEqual(jump_pad.refusals(self.server, number), [])
            if number % 4 == 1:
                self.restart()

    def listed(self) -> dict[str, float]:
        worlds = send(self.server, "GET /v1/worlds")["worlds"]
        return {world["name"]: world["idle_seconds"] for world in worlds}

    def test_worlds_expire_while_they_are_read_and_free_their_meshes(self) -> None:
        send(self.start(), "PUT /v1/meshes/floor", TRIANGLE)
        for name, durable in (("stored", True), ("fleeting", False)):
            send(self.server, f"PUT /v1/worlds/{name}", {
                "durable": durable, "expires_after": 0.3, "bodies": [{"id": 0, "shape": MESH}]})
            wait_for(lambda: self.server.call(f"GET /v1/worlds/{name}").status == 404, "expiry")
        wait_for(lambda: not self.listed(), "the sweep")
        self.assertEqual(self.server.call("DELETE /v1/meshes/floor").status, 204)
        self.assertEqual(self.restart().call("GET /v1/worlds/stored").status, 404)

    def test_idle_time_goes_on_while_no_server_runs(self) -> None:
        send(self.start(), "PUT /v1/worlds/long", {"expires_after": 1e300})
        send(self.server, "PUT /v1/worlds/short", {"expires_after": 0.5})
        self.server.crash()
        time.sleep(0.6)
        self.assertEqual(self.start().call("GET /v1/worlds/short").status, 404)
        self.assertEqual(send(self.server, "GET /v1/worlds/long")["expires_after"], 1e300)
        self.assertEqual(list(self.listed()), ["long"])
        self.assertGreater(self.listed()["long"], 0.5)
        began = time.monotonic()
        send(self.server, "POST /v1/worlds/long/tick", {"time": 1})
        self.restart()
        self.assertLess(self.listed()["long"], time.monotonic() - began + 0.1)

    def test_kills_lose_nothing_acknowledged_and_split_no_tick(self) -> None:
        chance = random.Random(11)
        sizes = {"small": 3, "medium": 40, "large": 400}  # the last is restated every 25 ticks
        self.start()
        for name, count in sizes.items():
            send(self.server, f"PUT /v1/worlds/{name}", crowd(count))
        ticks = dict.fromkeys(sizes, 0)
        for _ in range(self.kills):
            tickers = [Ticker(self.server.client(), name, ticks[name], count)
                       for name, count in sizes.items()]
            wait_for(lambda: all(each.acknowledged > ticks[each.world] or each.refusal
                                 for each in tickers), "ticks")
            time.sleep(chance.uniform(0, 0.02))
            self.server.process.kill()
            for ticker in tickers:
                ticker.join()
            self.restart()
            for ticker in tickers:
                stored = tick_of_whole(send(self.server, f"GET /v1/worlds/{ticker.world}"))
                self.assertEqual(ticker.refusal, b"")
                self.assertIn(stored - ticker.acknowledged, (0, 1))
                ticks[ticker.world] = stored


def random_change(chance: random.Random, number: int) -> tuple[str, Any]:
    """Bodies that come, go, move and become triggers, in a space small enough for them to meet."""
    def body() -> dict[str, Any]:
        return {"shape": {"type": "sphere", "radius": chance.choice((1, 2))},
                "position": [chance.uniform(-3, 3) for _ in range(3)],
                "layer": chance.choice("ab"), "trigger": chance.choice((False, True, ["a"]))}

    first, second, third = chance.sample(range(8), 3)
    return chance.choice([
        (f"PUT /v1/worlds/w/bodies/{first}", body()),
        (f"PATCH /v1/worlds/w/bodies/{first}", {"position": body()["position"]}),
        (f"DELETE /v1/worlds/w/bodies/{first}", None),
        ("POST /v1/worlds/w/tick", {"time": number}),
        ("POST /v1/worlds/w/tick", {"time": number, "remove": [first, second], "upsert": [
            {"id": second, **body()}, {"id": third, **body(), "teleport": number % 2 == 0}]}),
    ])
