"""Heightfields, `scale` and `back`: in pair queries, worlds, the referee and the store."""
import math
import random
import tempfile
from typing import Any

from checks import RouteTest, WorldTest, sphere
from harness import Server, problem

FLAT = {"type": "heightfield", "heights": [[0, 0], [0, 0]]}
# Seen from above, its corners run counter-clockwise.
SHEET = {"vertices": [[-9, 1, -9], [0, 1, 9], [9, 1, -9]], "triangles": [[0, 1, 2]]}
DOWN = {"origin": [0.25, 9, 0.5], "direction": [0, -1, 0]}
UP = {"origin": [0.25, -9, 0.5], "direction": [0, 1, 0]}
PLAYER = {"id": "p", "shape": {"type": "capsule", "radius": 0.4, "height": 1.8},
          "mover": {"max_speed": 8}}


def hills(size: int) -> list[list[float]]:
    return [[math.sin(column / 2) * math.cos(row / 3) for column in range(size)]
            for row in range(size)]


def mesh_of(heights: list[list[float]], scale: list[float]) -> dict[str, Any]:
    size = len(heights)
    triangles = []
    for first in (row * size + column for row in range(size - 1) for column in range(size - 1)):
        triangles += [[first, first + size, first + size + 1], [first, first + size + 1, first + 1]]
    vertices = [[column * scale[0], height * scale[1], row * scale[2]]
                for row, line in enumerate(heights) for column, height in enumerate(line)]
    return {"type": "mesh", "vertices": vertices, "triangles": triangles}


class Pairs(RouteTest):
    def ray(self, target: Any, ray: Any) -> Any:
        return self.ok("POST /v1/raycast", {"target": target, **ray})

    def refused_shape(self, shape: Any, member: str, words: str) -> None:
        self.refused("POST /v1/raycast", {"target": shape, **DOWN}, f"/target/{member}", words)

    def test_triangles_keep_their_numbers_beside_a_hole(self) -> None:
        field = {"type": "heightfield", "heights": [[None, 1, 1], [1, 1, 1]], "spacing": [2, 4]}
        for x, z, wanted in [(1, 3, {"hit": False}), (2.5, 3, {"triangle": 2, "distance": 8}),
                             (3.5, 1, {"triangle": 3, "normal": [0, 1, 0]})]:
            self.assert_has(self.ray(field, {**DOWN, "origin": [x, 9, z]}), wanted)

    def test_a_mirror_keeps_the_back_where_it_was(self) -> None:
        centred = {**FLAT, "spacing": [2, 2]}
        for scale in (1, [-1, 1, 1], [1, -1, 1], [-1, 2, -1], -1):
            x, y, z = scale if isinstance(scale, list) else [scale] * 3
            for shape in ({"type": "mesh", **SHEET}, {**centred, "position": [-x, 0, -z]}):
                with self.subTest(scale=scale, type=shape["type"]):
                    self.assert_has(self.ray({**shape, "scale": scale}, DOWN), {"back": y < 0})
                    self.assert_has(self.ray({**shape, "scale": scale}, UP), {"back": y > 0})
        self.assertNotIn("back", self.ray(sphere(), DOWN))

    def test_a_scale_comes_before_the_rotation(self) -> None:
        rod = {"type": "hull", "points": [[0, 0, 0], [1, 0, 0]], "scale": {"x": 3, "y": 1, "z": 1},
               "rotation": [0, 0, 1, 1]}
        contact = self.ok("POST /v1/contact", {"a": sphere(position=[0, 5, 0]), "b": rod})
        self.assert_has(contact, {"distance": 1, "point_b": [0, 3, 0]})

    def test_bad_heightfields(self) -> None:
        for heights, member, words in [
            (None, "heights", "array"), ([[0, 0]], "heights", "two rows"),
            ([[0], [0]], "heights/0", "two heights"), ([0, 0, 0, 0], "heights/0", "array"),
            ([[0, 0], [0, 0, 0]], "heights/1", "the first row has 2"),
            ([[0, 0], [0, "1"]], "heights/1/1", "number"),
            ([[0, 0], [0, 2e9]], "heights/1/1", ""),
        ]:
            with self.subTest(heights=heights):
                self.refused_shape({**FLAT, "heights": heights}, member, words)
        self.refused_shape({**FLAT, "spacing": [1, 0]}, "spacing", "zero")
        self.refused_shape({**FLAT, "spacing": [-1, 1]}, "spacing/0", "")
        self.refused_shape({**FLAT, "heights": hills(3), "spacing": [1e9, 1]}, "spacing", "limit")

    def test_a_heightfield_obeys_the_limit_on_triangles(self) -> None:
        with Server("--max-mesh-triangles", "8") as server:
            fits, too_large = (server.call("POST /v1/raycast",
                                           {"target": {**FLAT, "heights": hills(size)}, **DOWN})
                               for size in (3, 4))
        self.assertEqual((fits.status, problem(too_large)), (200, (422, "too_complex")))

    def test_a_heightfield_of_holes_meets_nothing(self) -> None:
        for size in 2, 30:
            field = {**FLAT, "heights": [[None] * size] * size, "scale": -2}
            pair = {"a": PLAYER["shape"], "b": field}
            self.assertFalse(self.ray(field, {**DOWN, "origin": [0, 1, 0]})["hit"])
            self.assertFalse(self.ok("POST /v1/intersect", pair)["hit"])
            self.assert_has(self.ok("POST /v1/contact", pair),
                            {"overlap": False, "distance": None, "normal": None})

    def test_bad_scales(self) -> None:
        for scale, words in [(0, "zero"), ([1, 0, 1], "zero"), ([1, 2], "one number, or three"),
                             ("2", "number"), (1e9, "beyond")]:
            for shape in ({"type": "mesh", **SHEET}, {"type": "hull", "points": [[9, 0, 0]]}):
                with self.subTest(scale=scale, type=shape["type"]):
                    self.refused_shape({**shape, "scale": scale}, "scale", words)
        self.refused_shape(sphere(scale=2), "scale", "")


class Worlds(WorldTest):
    def store_sheet(self) -> dict[str, Any]:
        self.ok("PUT /v1/meshes/sheet", SHEET, 201)
        self.addCleanup(self.call, "DELETE /v1/meshes/sheet")
        return {"type": "mesh", "mesh": "sheet"}

    def test_one_stored_mesh_at_several_scales(self) -> None:
        sheet = self.store_sheet()
        self.create(*({"id": str(y), "shape": {**sheet, "scale": [1, y, 1]}} for y in (1, 3, -2)))
        self.assert_has(self.post("raycast", all=True, **DOWN)["hits"],
                        [{"body": "3", "distance": 6, "back": False},
                         {"body": "1", "distance": 8, "back": False},
                         {"body": "-2", "distance": 11, "back": True}])
        self.assertEqual(self.body("3")["shape"], {**sheet, "scale": [1, 3, 1]})

    def test_a_new_scale_moves_the_ground_and_leaves_its_past(self) -> None:
        sheet = self.store_sheet()
        self.create({"id": "floor", "shape": sheet}, {**PLAYER, "position": [0, 1.9, 0]})
        fall = [{"body": "p", "motion": [0, -2, 0]}]
        self.assert_has(self.post("tick", time=1, moves=fall)["moves"], [{"position": [0, 1.9, 0]}])
        lowered = [{"id": "floor", "shape": {**sheet, "scale": 0.5}}]
        self.assert_has(self.post("tick", time=1.1, upsert=lowered, moves=fall)["moves"],
                        [{"position": [0, 1.4, 0]}])
        beside = {**DOWN, "origin": [1, 9, 0]}
        self.assert_has(self.post("raycast", **beside), {"distance": 8.5})
        self.assert_has(self.post("raycast", at=1, **beside), {"distance": 8})

    def test_thin_and_thick_shots_tell_the_back(self) -> None:
        self.create({"id": "deck", "shape": {"type": "mesh", **SHEET}},
                    {"id": "above", "shape": sphere(), "position": DOWN["origin"]},
                    {"id": "below", "shape": sphere(), "position": UP["origin"]})
        shots = [{"shooter": shooter, "radius": radius, **ray}
                 for radius in (0, 0.5) for shooter, ray in (("above", DOWN), ("below", UP))]
        self.assert_has(self.post("tick", time=1, shots=shots)["shots"],
                        [{"body": "deck", "back": back} for back in (False, True) * 2])

    def test_the_underside_of_a_mirrored_one_way_mesh_is_no_floor(self) -> None:
        tent = {"type": "mesh", "vertices": [*SHEET["vertices"], [0, 9, 0]],
                "triangles": [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]]}
        self.create(PLAYER)
        for scale in (1, [-1, 1, 1]):
            self.call("PUT /v1/worlds/w/bodies/tent",
                      {"shape": {**tent, "scale": scale}, "one_way": [0, 1, 0]})
            for start, end in ((2.5, -1.5), (11, 9.9)):
                fall = {"body": "p", "from": [0, start, 0], "motion": [0, -4, 0]}
                self.assert_has(self.post("slide", **fall), {"position": [0, end, 0]})

    def play_on(self, ground: Any) -> list[Any]:
        """A walk by motions, a second player that claims each step, and what both set off."""
        self.call("DELETE /v1/worlds/w")
        start = [-12, 1.6, 12]
        self.create({"id": "ground", "shape": ground}, {**PLAYER, "position": start},
                    {**PLAYER, "id": "q", "position": start},
                    {"id": "mist", "shape": ground, "position": [0, 1.9, 0], "trigger": True,
                     "rotation": [0.02, 0, 0, 1]})
        draw = random.Random(1)
        replies = []
        for tick in range(1, 50):
            motion = [draw.uniform(-0.1, 0.3), -0.4, draw.uniform(-0.1, 0.3)]
            walked = self.post("tick", time=tick / 10, moves=[{"body": "p", "motion": motion}])
            claim = {"body": "q", "to": walked["moves"][0]["position"]}
            replies += [walked, self.post("tick", time=tick / 10 + 0.05, moves=[claim])]
        return replies

    def test_the_referee_sees_a_heightfield_as_its_mesh(self) -> None:
        scale = [-2, 0.5, 2]
        played = self.play_on({"type": "heightfield", "heights": hills(14), "scale": scale})
        self.assert_has(played, self.play_on(mesh_of(hills(14), scale)))
        self.assert_has(played[-2]["moves"], [{"grounded": True}])
        self.assert_has(played[-1]["moves"], [{"accepted": True}])
        self.assertTrue(any(reply.get("events") for reply in played))

    def test_intersect_sees_a_heightfield_as_its_mesh(self) -> None:
        ball = sphere(0.5, position=[2.2, 0.9, 1.3])
        field = {"type": "heightfield", "heights": hills(5)}
        found, wanted = (self.ok("POST /v1/intersect", {"a": ball, "b": ground})
                         for ground in (field, mesh_of(hills(5), [1, 1, 1])))
        self.assertEqual(found, wanted)
        self.assertIn("triangle", found)

    def test_holes_and_scales_are_stored(self) -> None:
        field = {"type": "heightfield", "heights": [[1, 1, None], [1, 1, 1]], "scale": [1, 2, 1]}
        with tempfile.TemporaryDirectory() as data:
            with Server("--data", data) as server:
                server.call("PUT /v1/worlds/w", {"bodies": [{"id": "field", "shape": field}]})
            with Server("--data", data) as server:
                self.assertEqual(server.call("GET /v1/worlds/w/bodies/field").json["shape"], field)
                hit = server.call("POST /v1/worlds/w/raycast", DOWN).json
                self.assert_has(hit, {"distance": 7})
