"""Worlds and their bodies: documents, patches and what is refused."""
from urllib.parse import quote

from checks import FLOOR, WorldTest, ball, sphere
from harness import PATIENCE, problem

PUT_BODY = "PUT /v1/worlds/w/bodies/b"
PATCH_BODY = "PATCH /v1/worlds/w/bodies/b"
MOVER = {"max_speed": 5, "burst": 0.5, "tolerance": 0.08, "step_height": 0.4, "max_slope": 50,
         "jump_height": 1.25, "max_fall_speed": 60, "flying": False, "enforce": True,
         "drop_through": False, "turns": "none", "air_jumps": 0, "wall_jumps": 0}
PLAIN = {"id": "b", "shape": sphere(), "position": [0, 0, 0], "rotation": [0, 0, 0, 1],
         "velocity": [0, 0, 0], "layer": "default", "trigger": False, "epoch": 0}
FULL = {"id": "b", "shape": sphere(), "position": [0.1, 2, 3], "rotation": [0, 1, 0, 0],
        "velocity": [4, 5, 6], "layer": "players", "trigger": False, "epoch": 7, "data": [1],
        "hitboxes": {"type": "compound", "shapes": [sphere(name="head")]},
        "mover": {**MOVER, "burst": 2, "flying": True, "blocked_by": ["walls"]}}


class Worlds(WorldTest):
    def test_defaults(self):
        summary = self.create()
        settings = {"instance": summary["instance"], "dimensions": 3, "gravity": [0, -9.81, 0],
                    "units_per_metre": 1, "time": 0, "tick": 0, "history": 1, "max_rewind": 0.5,
                    "durable": True}
        self.assertEqual(summary, {"name": "w", **settings, "body_count": 0})
        self.assertEqual(self.ok("GET /v1/worlds/w"), {**settings, "bodies": []})
        self.assert_has(self.ok("PUT /v1/worlds/w", {"dimensions": 2, "history": 0.25}),
                        {"gravity": [0, 0], "max_rewind": 0.25})

    def assert_round_trip(self):
        first = self.ok("GET /v1/worlds/w")
        instance = self.ok("PUT /v1/worlds/w", first)["instance"]
        self.assertNotEqual(instance, first["instance"])
        self.assertEqual(self.ok("GET /v1/worlds/w"), {**first, "instance": instance})
        return first

    def test_a_document_goes_back_unchanged(self):
        self.create(FULL, ball("é", trigger=["players"], rotation=[0.3, -0.1, 0.7, 0.2]),
                    ball(10, trigger=[]), ball(9, shape={"type": "mesh", **FLOOR}, trigger=True),
                    time=1800000000.123, tick=2 ** 60 + 1, history=3, durable=False)
        document = self.assert_round_trip()
        self.assertEqual([body["id"] for body in document["bodies"]], ["10", "9", "b", "é"])
        self.assertEqual([body["trigger"] for body in document["bodies"]],
                         [[], True, False, ["players"]])
        self.assertEqual((document["bodies"][2], document["tick"]), (FULL, 2 ** 60 + 1))

    def test_a_2d_document_goes_back_unchanged(self):
        capsule = {"type": "capsule", "radius": 1, "height": 3}
        self.create({"id": "b", "shape": capsule, "angle": 7.1}, dimensions=2)
        self.assert_has(self.assert_round_trip()["bodies"], [{"angle": 7.1, "position": [0, 0]}])

    def test_create_only_list_and_delete(self):
        only = {"If-None-Match": "*"}
        summary = self.call("PUT /v1/worlds/w", {"bodies": [ball("b")]}, only).json
        self.assertEqual(problem(self.call("PUT /v1/worlds/w", {}, only)), (412, "exists"))
        self.post("tick", time=2)
        listed = self.ok("GET /v1/worlds")
        self.assertLess(listed["worlds"][0].pop("idle_seconds"), PATIENCE)
        self.assertEqual(listed, {"worlds": [{**summary, "tick": 1, "time": 2}], "next": None})
        self.ok("DELETE /v1/worlds/w", status=204)
        for line in ("GET /v1/worlds/w", "DELETE /v1/worlds/w", "POST /v1/worlds/w/pairs",
                     PUT_BODY):
            self.assertEqual(problem(self.call(line, {})), (404, "not_found"))

    def test_a_bad_document_leaves_the_old_world(self):
        self.create(ball("b"))
        before = self.ok("GET /v1/worlds/w")
        for document, pointer in (
            ({"dimensions": 4}, "/dimensions"),
            ({"dimensions": 2, "gravity": [0, 0, 0]}, "/gravity"),
            ({"dimensions": 2, "bodies": [{"id": "a", "shape": sphere()}]}, "/bodies/0/shape/type"),
            ({"tick": 1.5}, "/tick"),
            ({"history": -1}, "/history"),
            ({"max_rewind": 2}, "/max_rewind"),
            ({"durable": 0}, "/durable"),
            ({"bodies": {}}, "/bodies"),
            ({"bodies": [{"shape": sphere()}]}, "/bodies/0/id"),
            ({"bodies": [ball("7"), ball(7)]}, "/bodies/1/id"),
        ):
            self.refused("PUT /v1/worlds/w", document, pointer)
        self.assertEqual(self.ok("GET /v1/worlds/w"), before)


class Bodies(WorldTest):
    def test_put_replaces_all_and_delete_removes(self):
        self.create()
        self.assertEqual(self.ok(PUT_BODY, FULL, 201), FULL)
        self.assertEqual(problem(self.call(PUT_BODY, FULL, {"If-None-Match": "*"})),
                         (412, "exists"))
        self.assertEqual(self.ok(PUT_BODY, {"shape": sphere()}), {**PLAIN, "epoch": 8})
        self.ok("DELETE /v1/worlds/w/bodies/b", status=204)
        for method in ("GET", "PATCH", "DELETE"):
            self.assertEqual(problem(self.call(f"{method} /v1/worlds/w/bodies/b", {})),
                             (404, "not_found"))

    def test_a_patch_changes_only_what_it_names(self):
        self.create(FULL)
        self.assertEqual(self.ok(PATCH_BODY, {}), FULL)
        self.assertEqual(self.ok(PATCH_BODY, {"shape": sphere(2), "mover": {"tolerance": 1}}),
                         {**FULL, "shape": sphere(2), "mover": {**FULL["mover"], "tolerance": 1}})

    def test_null_resets(self):
        self.create(FULL)
        mover = dict.fromkeys(("burst", "flying", "blocked_by"))
        self.assertEqual(self.ok(PATCH_BODY, {"mover": mover}), {**FULL, "mover": MOVER})
        kept = {"position": FULL["position"], "epoch": 8}
        nulls = dict.fromkeys(FULL.keys() - {"id", "shape", *kept})
        self.assertEqual(self.ok(PATCH_BODY, nulls), {**PLAIN, **kept})

    def test_a_patch_may_not_reset_position_or_epoch(self):
        self.create(FULL)
        for member in ("position", "epoch"):
            self.refused(PATCH_BODY, {member: None, "data": 2}, f"/{member}", "Leave it out")
            tick = {"time": 1, "upsert": [{"id": "b", member: None}]}
            self.refused("POST /v1/worlds/w/tick", tick, f"/upsert/0/{member}")
        self.assertEqual(self.body("b"), FULL)
        whole = {"shape": sphere(), "position": None, "epoch": None}
        self.assertEqual(self.ok(PUT_BODY, whole), {**PLAIN, "epoch": 8})

    def test_null_for_the_turn_of_the_other_dimension_is_absent(self):
        flat = {"id": "b", "shape": {"type": "circle", "radius": 1}, "angle": 2}
        for dimensions, body, other in ((3, FULL, "angle"), (2, flat, "rotation")):
            self.create({**body, other: None}, dimensions=dimensions)
            before = self.body("b")
            self.assert_has(before, body)
            self.assertEqual(self.ok(PATCH_BODY, {other: None}), before)
            self.post("tick", time=1, upsert=[{"id": "b", other: None}])
            self.assertEqual(self.body("b"), before)
            self.refused(PATCH_BODY, {other: 1}, f"/{other}")
            self.call("DELETE /v1/worlds/w")

    def test_only_a_change_of_pose_is_a_teleport(self):
        self.create(ball("b"))
        for patch, epoch in (({"data": 1}, 0), ({"position": [0, 0,
                                                              0]}, 0), ({"position": [1, 0, 0]}, 1),
                             ({"rotation": [1, 0, 0, 0], "layer": "x"}, 2), ({"epoch": 9}, 9)):
            self.assertEqual(self.ok(PATCH_BODY, patch)["epoch"], epoch, patch)

    def test_a_shape_is_kept_as_given_in_one_spelling(self):
        part = {"position": {"z": 3, "y": 2.5, "x": -0.0}, "type": "Sphere", "radius": 1.0,
                "rotation": {"w": 2, "x": 0, "y": 0, "z": 0}, "name": None}
        self.create(ball("b", shape={"type": "COMPOUND", "shapes": [part]}))
        self.assertIn(b'"shape":{"type":"compound","shapes":[{"type":"sphere","position":[0,2.5,3],'
                      b'"radius":1,"rotation":[0,0,0,2]}]}', self.call("GET /v1/worlds/w").body)

    def test_data_is_kept_exactly(self):
        data = {"9" * 30: [2 ** 63 - 1, 2 ** 64 - 1, 0.1, -10 ** 40, 1.0, 3], 'a"\n': "\0é😀",
                "type": {"x": None, "y": [True, False, {}]}}
        self.create(ball("b", data=data))
        self.assertEqual(repr(self.body("b")["data"]), repr(data))

    def test_ids_may_be_any_text_or_integer(self):
        names = ["a/b?c#d%e+f", 'q"\\', "é" * 64, "...", -5, 2 ** 63 - 1, 2 ** 64 - 1]
        self.create(*map(ball, names))
        for name in map(str, names):
            self.assertEqual(self.body(quote(name, safe=""))["id"], name)
        for name in ("", ".", "..", "a\tb", "a\0", "\x7f", "\x85", "x" * 129, 1.5, True):
            self.refused("PUT /v1/worlds/w", {"bodies": [ball(name)]}, "/bodies/0/id")
        for name in ("%2E%2E", "a%0A", "%C3", "a%00"):
            self.refused(f"PUT /v1/worlds/w/bodies/{name}", {"shape": sphere()}, None)

    def test_a_bad_patch_changes_nothing(self):
        self.create(FULL)
        nested = []
        for _ in range(29):
            nested = [nested]
        for patch, pointer, words in (
            ({"id": "c"}, "/id", "path"),
            ({"shape": None}, "/shape", "must be a shape"),
            ({"shape": {"type": "mesh", **FLOOR}}, "/shape", "convex"),
            ({"teleport": True}, "/teleport", "not a member"),
            ({"angle": 1}, "/angle", "`rotation`"),
            ({"trigger": "players"}, "/trigger", "array of the layers"),
            ({"hitboxes": sphere()}, "/hitboxes/type", "`compound`"),
            ({"mover": {"max_speed": None}}, "/mover/max_speed", "number"),
            ({"mover": {"max_slope": 90}}, "/mover/max_slope", "less than 90"),
            ({"mover": {"min_ledge": -1}}, "/mover/min_ledge", "negative"),
            ({"mover": {"glide_fall_speed": "slow"}}, "/mover/glide_fall_speed", "number"),
            ({"mover": {"maxSpeed": 1}}, "/mover/maxSpeed", "mean `max_speed`"),
            ({"epoch": -1}, "/epoch", "whole"),
            ({"data": "x" * 4095}, "/data", "4096"),
            ({"data": nested}, "/data", "too deep"),
        ):
            self.refused(PATCH_BODY, {"position": [9, 9, 9], **patch}, pointer, words)
        self.assertEqual(self.body("b"), FULL)
        self.ok(PATCH_BODY, {"data": "x" * 4094})
        self.ok(PATCH_BODY, {"data": nested[0]})
        self.ok("PUT /v1/worlds/w", self.ok("GET /v1/worlds/w"))


class Limits(WorldTest):
    flags = ("--max-world-bodies", "65")

    def test_layers_and_bodies(self):
        too_complex = (422, "too_complex")
        self.create(*(ball(n, layer=n) for n in range(64)))
        self.refused(PUT_BODY, ball("b", layer=64), "/layer", "64 layers", too_complex)
        self.ok(PUT_BODY, ball("b", layer=0), 201)
        self.ok(PUT_BODY, ball("b", layer=1))
        tick = {"time": 0, "upsert": [ball("c", layer=0)]}
        self.refused("POST /v1/worlds/w/tick", tick, "/upsert/0", "65 bodies", too_complex)
        self.post("tick", **tick, remove=["b"])


class SuggestionTest(WorldTest):
    def test_only_a_near_word_is_suggested(self):
        self.create()
        line = "PUT /v1/worlds/w/bodies/b"
        self.refused(line, {"postion": 0}, "/postion", "Did you mean `position`?")
        far = self.refused(line, {"remarks": 0}, "/remarks", "here. The members are: ")
        self.assertNotIn("Did you mean", far["detail"])
