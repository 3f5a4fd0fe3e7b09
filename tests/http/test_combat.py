"""Posed hitboxes, the `hitboxes` filter, shots' `exclude` and `evidence`, and trajectories."""
import math
import struct
import tempfile
from typing import Any

import msgpack

from checks import GROUND, WorldTest, ball, sphere
from events import Reader
from harness import Server
from recorded import WORLD, download

TICK = "POST /v1/worlds/w/tick"
PATCH = "PATCH /v1/worlds/w/bodies/doll"
HEAD = sphere(0.25, name="head", position=[0, 1, 0])
ARM = {"type": "capsule", "radius": 0.125, "points": [[0, 0, 0], [1, 0, 0]], "name": "arm"}
HITBOXES = {"type": "compound", "shapes": [HEAD, ARM]}
DOLL = {"id": "doll", "shape": sphere(0.5), "hitboxes": HITBOXES}
SHOOTER = {"id": "shooter", "shape": sphere(50), "position": [0, 0, 60]}


def leaning(x: float) -> list[list[float]]:
    return [[x, 1, 0, 0, 0, 0, 1], [0, 0, 0, 0, 0, 1, 0]]


def flat(poses: list[list[float]]) -> list[float]:
    return [number for pose in poses for number in pose]


def packed(numbers: list[float]) -> bytes:
    return struct.pack(f"<{len(numbers)}f", *numbers)


def posing(time: float, poses: Any, **more: Any) -> dict[str, Any]:
    return {"time": time, "upsert": [{"id": "doll", "hitbox_poses": poses, **more}]}


def toward(x: float, **more: Any) -> dict[str, Any]:
    return {"origin": [x, 1, 20], "direction": [0, 0, -1], **more}


def shot_at(x: float, **more: Any) -> dict[str, Any]:
    return toward(x, shooter="shooter", **more)


class Poses(WorldTest):
    def setUp(self) -> None:
        self.create(DOLL, SHOOTER)

    def shoot(self, shot: dict[str, Any]) -> Any:
        return self.post("tick", time=0.25, shots=[shot])["shots"][0]

    def test_a_head_that_leans_far_out_is_struck_between_ticks(self) -> None:
        self.ok(TICK, posing(0.25, leaning(8)))
        struck = {"hit": True, "body": "doll", "part": "head", "distance": 19.75}
        self.assert_has(self.shoot(shot_at(4, at=0.125, target="doll")), struck)
        self.assert_has(self.shoot(shot_at(4.5, at=0.125, radius=0.5))["part"], "head")
        self.assert_has(self.shoot(shot_at(4, at=0.125, all=True))["hits"],
                        [{**struck, "exit_distance": 20.25}])
        self.assert_has(self.shoot(shot_at(5, at=0.125, target="doll")),
                        {"reason": "missed", "miss_distance": 0.75})
        self.assert_has(self.shoot(shot_at(4)), {"hit": False})

    def test_a_mover_is_posed_and_claims_in_one_tick(self) -> None:
        self.ok(PATCH, {"mover": {"max_speed": 8, "flying": True}})
        tick = {**posing(0.25, leaning(8)), "moves": [{"body": "doll", "to": [2, 0, 0]}],
                "shots": [shot_at(5, at=0.125)]}
        self.assert_has(self.ok(TICK, tick), {"moves": [{"accepted": True}],
                                              "shots": [{"part": "head", "distance": 19.75}]})

    def test_a_posed_part_hides_a_target_unless_it_is_excluded(self) -> None:
        tick = posing(0.25, leaning(8))
        tick["upsert"].append({"id": "far", "shape": sphere(), "position": [8, 1, -5]})
        self.ok(TICK, tick)
        self.assert_has(self.shoot(shot_at(8, target="far")), {"reason": "occluded"})
        for others in ([], list("abcdefghij")):
            verdict = self.shoot(shot_at(8, target="far", exclude=["doll", *others]))
            self.assertTrue(verdict["accepted"])

    def test_evidence_is_of_the_target_or_else_the_body_struck(self) -> None:
        self.assert_has(self.shoot(shot_at(0, evidence=True))["evidence"], {"hitbox_poses": None})
        self.ok(TICK, posing(0.5, leaning(8), position=[2, 0, 0]))
        half = math.sqrt(0.5)
        wanted = {"body": "doll", "position": [1, 0, 0], "rotation": [0, 0, 0, 1],
                  "hitbox_poses": [[4, 1, 0, 0, 0, 0, 1], [0, 0, 0, 0, 0, half, half]]}
        shots = [shot_at(5, at=0.375, evidence=True),
                 shot_at(9, at=0.375, evidence=True, target="doll"),
                 shot_at(9, at=0.375, evidence=True), shot_at(5, at=0.375)]
        verdicts = self.post("tick", time=0.5, shots=shots)["shots"]
        self.assert_has(verdicts[:3], [{"evidence": wanted}] * 2 + [{"evidence": None}])
        self.assertNotIn("evidence", verdicts[3])

    def test_every_form_gives_the_same_poses(self) -> None:
        given = [[3, 1, 0, 0, 0, 0, 2], leaning(0)[1]]
        for form in (given, flat(given), packed(flat(given))):
            self.ok(PATCH, {"hitbox_poses": None})
            self.assertNotIn("hitbox_poses", self.body("doll"))
            self.ok(PATCH, msgpack.packb({"hitbox_poses": form}))
            self.assert_has(self.body("doll"), {"hitbox_poses": leaning(3), "epoch": 0})

    def test_only_other_hitboxes_reset_them(self) -> None:
        other = {**HITBOXES, "shapes": [ARM, HEAD]}
        for patch, is_kept in [({"hitboxes": HITBOXES}, True), ({"data": 1}, True),
                               ({"shape": sphere(2), "position": [1, 0, 0]}, True),
                               ({"hitboxes": other}, False), ({"hitboxes": None}, False)]:
            self.ok(PATCH, {"hitbox_poses": leaning(3)})
            self.assertEqual("hitbox_poses" in self.ok(PATCH, patch), is_kept, patch)

    def test_bad_poses_are_refused_with_their_place(self) -> None:
        head, arm = leaning(3)
        for poses, place, words in [
                ([head], "", "has 1 poses, and needs 2"), (head, "", "has 7 numbers, and needs 14"),
                ([head, arm[:6]], "/1", "qw]"), ([head, [0] * 7], "/1", "no length"),
                (head + [0] * 7, "", "part 1"), ([head, [2e9, *arm[1:]]], "/1/0", ""),
                ("up", "", "array of poses"), (b"abc", "", "four"),
                (packed(head + [math.nan] * 7), "/7", ""), (packed(head), "", "needs 14")]:
            with self.subTest(poses=poses):
                self.refused(PATCH, msgpack.packb({"hitbox_poses": poses}),
                             f"/hitbox_poses{place}", words)
        self.refused(PATCH, {"hitboxes": None, "hitbox_poses": [head, arm]}, "/hitbox_poses",
                     "only for a body with `hitboxes`")

    def test_the_stream_tells_them_in_the_short_form_when_they_change(self) -> None:
        reader = Reader(self.server, "w")
        self.addCleanup(reader.close)
        motion = {"id", "position", "rotation", "velocity", "epoch"}
        for time, poses, is_told in [(1, leaning(1), True), (2, leaning(1), False),
                                     (3, None, True)]:
            self.ok(TICK, posing(time, poses, position=[time, 0, 0]))
            told, = reader.tick()["upsert"]
            self.assertEqual(set(told) - motion, {"hitbox_poses"} if is_told else set())
            self.assertEqual(reader.copy()["bodies"], self.ok("GET /v1/worlds/w")["bodies"])

    def test_each_query_may_take_hitboxes_for_shapes(self) -> None:
        self.ok(TICK, {"time": 1, "remove": ["shooter"], "upsert": [
            {"id": "doll", "hitbox_poses": leaning(8)}, ball("near", position=[8, 2, 0]),
            ball("walker", position=[8, 0, 9], mover={"max_speed": 1, "flying": True})]})
        probe = {"shape": sphere(0.25, position=[8, 1, 0]), "exclude": ["near", "walker"]}
        beam = {"origin": [8, 0.875, 5], "exclude": ["walker"]}
        queries = [
            {"op": "raycast", **beam, "direction": [0, 0, -1]},
            {"op": "raycast", **beam, "direction": [0, 0, -1], "any": True},
            {"op": "trajectory", **beam, "velocity": [0, 0, -900], "seconds": 0.1},
            {"op": "sweep", **probe, "motion": [0, 1, 0]},
            {"op": "intersect", "a": "doll", "b": "near"},
            {"op": "collide", "body": "doll"}, {"op": "contact", **probe}, {"op": "pairs"},
            {"op": "slide", "body": "walker", "motion": [0, 0, -9], "exclude": ["near"]}]
        for query in queries:
            both = [query, {**query, "hitboxes": True}]
            plain, posed = self.post("batch", queries=both)["results"]
            found = [any(reply.get(key) for key in ("hit", "overlap", "contacts", "pairs"))
                     for reply in (plain, posed)]
            self.assertEqual(found, [False, True], (query, posed))


class FlatPoses(WorldTest):
    def test_an_angle_turns_the_short_way(self) -> None:
        arm = {"type": "segment", "points": [[0, 0], [2, 0]], "name": "arm"}
        self.create({"id": "doll", "shape": {"type": "point"}, "hitbox_poses": [0, 0, 3],
                     "hitboxes": {"type": "compound", "shapes": [arm]}},
                    {"id": "shooter", "shape": {"type": "point"}, "position": [-1, 5]},
                    dimensions=2)
        shot = {"shooter": "shooter", "origin": [-1, 5], "direction": [0, -1], "at": 0.125,
                "evidence": True}
        verdict, = self.ok(TICK, {**posing(0.25, [[0, 0, -3]]), "shots": [shot]})["shots"]
        self.assert_has(verdict, {"part": "arm", "distance": 5,
                                  "evidence": {"angle": 0, "hitbox_poses": [[0, 0, math.pi]]}})
        self.assertEqual(self.body("doll")["hitbox_poses"], [[0, 0, -3]])


class Keeping(WorldTest):
    def play(self, server: Server, ticks: int) -> None:
        """Poses by floats, by doubles, not at all, and back to the parts' own, in turn."""
        for tick in range(1, ticks + 1):
            poses = [packed(flat(leaning(tick % 9))), leaning(tick % 9 + 0.1), None][tick % 3]
            change = posing(tick / 8, poses, **({"data": tick} if tick % 5 == 0 else {}))
            if tick % 4 == 0:
                change["upsert"] = [{"id": "doll", "position": [0, tick / 1e4, 0]}]
            self.assertEqual(server.call(f"POST {WORLD}/tick", msgpack.packb(change)).status, 200)

    def look(self, server: Server, ticks: int) -> Any:
        queries = [{"op": "contact", "shape": sphere(position=[20, 1, 0]), "max_distance": 99,
                    "hitboxes": True, "at": ticks / 8 - back / 20} for back in range(18)]
        results = server.call(f"POST {WORLD}/batch", {"queries": queries}).json["results"]
        self.assertGreater(len({result["contacts"][0]["distance"] for result in results}), 9)
        return results, server.call(f"GET {WORLD}").json["bodies"]

    def test_a_restart_keeps_them_and_their_past_through_compaction(self) -> None:
        many = {"type": "compound", "shapes": [sphere()] * 900}
        with tempfile.TemporaryDirectory() as folder:
            with Server("--data", folder) as server:
                still = {**DOLL, "id": "still", "hitbox_poses": leaning(-7), "position": [0, 9, 0]}
                crowd = {**DOLL, "id": "crowd", "hitboxes": many, "position": [0, 900, 0]}
                server.call(f"PUT {WORLD}", {"bodies": [DOLL, still, crowd], "durable": True})
                for filler in range(8):
                    server.call(f"PATCH {WORLD}/bodies/crowd",
                                {"hitbox_poses": [filler + 0.1, 0, 0, 0, 0, 0, 1] * 900})
                self.play(server, 31)
                before = self.look(server, 31)
                server.crash()
            with Server("--data", folder) as server:
                self.assertEqual(self.look(server, 31), before)

    def test_a_recording_poses_them_again(self) -> None:
        self.addCleanup(self.call, f"DELETE {WORLD}")
        doll = {**DOLL, "hitbox_poses": leaning(2)}
        self.ok(f"PUT {WORLD}", {"bodies": [doll], "record": True}, 201)
        self.play(self.server, 10)
        before, calls = self.look(self.server, 10), download(self.server)
        self.ok(f"DELETE {WORLD}", status=204)
        for line, sent in calls:
            self.assertLess(self.call(line, sent).status, 300)
        self.assertEqual(self.look(self.server, 10), before)


class Trajectories(WorldTest):
    THROW = {"origin": [0, 5, 0], "velocity": [4, 0, 0], "seconds": 9}

    def test_it_is_the_same_alone_in_a_batch_and_in_a_tick(self) -> None:
        floor = {"type": "heightfield", "heights": [[0, 0], [0, 0]], "spacing": [99, 99],
                 "position": [-1, 0, -50], "name": "lawn"}
        self.create({"id": "yard", "shape": {"type": "compound", "shapes": [floor]}},
                    gravity=[0, -10, 0])
        query = {**self.THROW, "max_bounces": 1, "friction": 0.25}
        names = {"body": "yard", "part": "lawn", "triangle": 0, "normal": [0, 1, 0]}
        alone = self.post("trajectory", **query)
        self.assert_has(alone, {"hit": True, "resting": False, **names,
                                "bounces": [{"time": 1, **names}]})
        self.assertAlmostEqual(alone["time"], 2, delta=1e-6)
        listed = [{"op": "trajectory", **query}]
        self.assertEqual(self.post("batch", queries=listed)["results"], [alone])
        self.assertEqual(self.post("tick", time=1, queries=listed)["results"], [alone])

    def test_it_flies_through_the_world_as_it_stood(self) -> None:
        self.create({**GROUND, "layer": "level"}, gravity=[0, -10, 0])
        self.post("tick", time=1, upsert=[{"id": "ground", "position": [0, 4, 0]}])
        self.assert_has(self.post("trajectory", **self.THROW, at=0), {"time": 1})
        self.assert_has(self.post("trajectory", **self.THROW), {"time": math.sqrt(0.2)})
        self.assertEqual(self.post("trajectory", **self.THROW, layers=["other"]), {
            "hit": False, "time": 9, "position": [36, -400, 0], "velocity": [4, -90, 0],
            "resting": False, "bounces": []})

    def test_its_hits_name_a_stored_mesh_s_node_and_material(self) -> None:
        obj = b"o Yard\nusemtl Grass\nv -99 0 -99\nv 0 0 99\nv 99 0 -99\nf 1 2 3\n"
        self.ok("PUT /v1/meshes/yard", obj, 201)
        self.create({"id": "yard", "shape": {"type": "mesh", "mesh": "yard"}})
        names = {"node": "Yard", "material": "Grass"}
        self.assert_has(self.post("trajectory", **self.THROW, max_bounces=1),
                        {**names, "bounces": [names]})

    def test_bad_members_are_named(self) -> None:
        self.create(GROUND)
        for member, value in [("seconds", None), ("seconds", -1), ("velocity", [1, 2]),
                              ("max_bounces", 65), ("restitution", 1.01), ("friction", -1),
                              ("radius", -1), ("gravity", 9.81)]:
            self.refused("POST /v1/worlds/w/trajectory", {**self.THROW, member: value},
                         f"/{member}")
