"""Pair queries: every shape's spelling, each query's reply, and batches."""
import math

from checks import FLOOR, RouteTest, sphere

# Each reaches to x = 1, on the x axis.
SOLIDS = [
    {"type": "point", "position": [1, 0, 0]},
    {"type": "SPHERE", "radius": 0.5, "position": {"x": 0.5, "y": 0, "z": 0}, "rotation": None},
    {"type": "box", "half_extents": [2, 1, 3], "rotation": {"x": 0, "y": 0, "z": 5, "w": 5}},
    {"type": "obb", "half_extents": {"x": 1, "y": 0, "z": 0}},
    {"type": "aabb", "min": [-5, -1, -1], "max": [1, 1, 1]},
    {"type": "capsule", "radius": 0.25, "height": 2, "rotation": [0, 0, 1, 1]},
    {"type": "capsule", "radius": 0.5, "points": [[-3, 0, 0], [0.5, 0, 0]]},
    {"type": "lozenge", "half_extents": [0.75, 2], "radius": 0.25},
    {"type": "cylinder", "radius": 1, "height": 3},
    {"type": "cone", "radius": 2, "height": 2, "rotation": [0, 0, -1, 1]},
    {"type": "segment", "points": [[1, -1, 0], [1, 1, 0]]},
    {"type": "triangle", "points": [[1, 0, 0], [0, 1, 0], [0, 0, 1]]},
    {"type": "hull", "points": [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, -1, -1], [0, 0, 0]]},
    {"type": "halfspace", "normal": [4, 0, 0], "offset": 1},
    {"type": "mesh", **FLOOR},
    {"type": "mesh", "vertices": [1, 0, 0, 0, 1, 0, 0, 0, 1], "triangles": [0, 1, 2.0]},
    {"type": "heightfield", "heights": [[0, 0], [0, 0]], "position": [0, 0, -0.5]},
    {"type": "hull", "points": [[-4, 0, 0], [0, 1, 0]], "scale": -0.25},
    {"type": "compound", "shapes": [sphere(0.5), {"type": "point", "position": [1, 0, 0]}]},
]
FIGURES = [
    {"type": "point", "position": {"x": 1, "y": 0}},
    {"type": "circle", "radius": 1},
    {"type": "rectangle", "half_extents": [2, 1], "angle": math.pi / 2},
    {"type": "aabb", "min": [-5, -1], "max": [1, 1]},
    {"type": "capsule", "radius": 1, "height": 4},
    {"type": "segment", "points": [[1, -1], [1, 1]]},
    {"type": "triangle", "points": [[1, 0], [0, 1], [0, -1]]},
    {"type": "polygon", "points": [[1, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]]},
    {"type": "polygon", "points": [[1, 0], [-1, 1], [0, 0], [-1, -1]]},
    {"type": "polyline", "points": [[0, -1], [1, 0], [0, 1]]},
    {"type": "tiles", "cells": [[1, 0], [True, 7]], "size": [0.5, 1], "position": [0, -1.5]},
    {"type": "halfspace", "normal": [1, 0], "offset": 1},
    {"type": "compound", "shapes": [{"type": "circle", "radius": 1}]},
]


class Shapes(RouteTest):
    def test_every_shape_in_both_orders(self):
        for shapes, place in ((SOLIDS, [3, 0, 0]), (FIGURES, [3, 0])):
            point = {"type": "point", "position": place}
            for shape in shapes:
                with self.subTest(shape=shape):
                    self.assert_has(self.ok("POST /v1/contact", {"a": shape, "b": point}),
                                    {"distance": 2, "point_b": place})
                    self.assert_has(self.ok("POST /v1/contact", {"a": point, "b": shape}),
                                    {"distance": 2, "point_a": place})

    def test_a_capsule_by_height_takes_its_dimensions_from_the_rest(self):
        capsule = {"type": "capsule", "radius": 1, "height": 4}
        for origin, direction in (([0, 5], [0, -1]), ([0, 5, 0], [0, -1, 0])):
            ray = {"target": capsule, "origin": origin, "direction": direction}
            self.assert_has(self.ok("POST /v1/raycast", ray), {"distance": 3})
        self.assertEqual(len(self.ok("POST /v1/contact", {"a": capsule, "b": capsule})["normal"]),
                         3)

    def test_parts_and_triangles_are_named(self):
        parts = [sphere(name="head"), {"type": "mesh", **FLOOR, "position": [5, 0, 0], "name": 7}]
        target = {"type": "compound", "shapes": parts}
        for origin, piece in (([0, 5, 0], {"part": "head"}),
                              ([4.5, 5, 0.5], {"part": "7", "triangle": 1})):
            ray = {"target": target, "origin": origin, "direction": [0, -1, 0]}
            self.assert_has(self.ok("POST /v1/raycast", ray), piece)


class Queries(RouteTest):
    def test_contact(self):
        reply = self.call("POST /v1/contact", {"a": sphere(), "b": sphere(position=[1.5, 0, 0])})
        self.assertEqual(reply.headers.get_content_type(), "application/json")
        self.assertEqual(reply.body, b'{"overlap":true,"touching":false,"distance":-0.5,'
                         b'"normal":[-1,0,0],"point_a":[1,0,0],"point_b":[0.5,0,0]}\n')

    def test_endless_overlap_has_nulls(self):
        below = {"type": "halfspace", "normal": [0, 1, 0]}
        self.assert_has(self.ok("POST /v1/contact", {"a": below, "b": below}),
                        {"overlap": True, "distance": None, "normal": None, "point_a": None})

    def test_collide(self):
        self.assertEqual(
            self.ok("POST /v1/collide", {"a": sphere(), "b": sphere(position=[2, 0, 0])}),
            {"overlap": False, "touching": True})
        line = {"type": "line", "points": [[5, 0], [6, 0]]}
        self.assertTrue(self.ok("POST /v1/collide", {"a": line, "b": FIGURES[1]})["overlap"])

    def test_sweep(self):
        pair = {"a": sphere(), "b": sphere(position=[6, 0, 0])}
        self.assertEqual(self.ok("POST /v1/sweep", pair), {"hit": False})
        moving = {**pair, "motion_a": [4, 0, 0], "motion_b": [-4, 0, 0]}
        self.assert_has(self.ok("POST /v1/sweep", moving),
                        {"hit": True, "fraction": 0.5, "point": [3, 0, 0], "normal": [-1, 0, 0],
                         "started_overlapping": False})

    def test_raycast(self):
        ray = {"target": sphere(), "origin": [5, 0, 0]}
        hit = {"hit": True, "distance": 4, "point": [1, 0, 0], "normal": [1, 0, 0], "inside": False}
        for aim in ({"direction": [-1e-200, 0, 0]}, {"direction": [-1e200, 0,
                                                                   0]}, {"to": [0, 0, 0]}):
            self.assertEqual(self.ok("POST /v1/raycast", {**ray, **aim}), hit)
        for aim in ({"direction": [-9, 0, 0], "max_distance": 3}, {"to": [2, 0, 0]}):
            self.assertEqual(self.ok("POST /v1/raycast", {**ray, **aim}), {"hit": False})

    def test_a_ray_at_the_end_of_a_2d_segment_gets_the_normal_of_its_side(self):
        wall = {"type": "segment", "points": [[0, 0], [1, 0]]}
        for origin, end, normal in (([-1, 0.1], [0, 0], [0, 1]), ([3, -1], [1, 0], [0, -1]),
                                    ([-1, 0], [0, 0], [-1, 0])):
            hit = self.ok("POST /v1/raycast", {"target": wall, "origin": origin, "to": end})
            self.assert_has(hit, {"hit": True, "normal": normal})

    def test_intersect_in_2d(self):
        square = {"type": "rectangle", "half_extents": [1, 1]}
        self.assert_has(
            self.ok("POST /v1/intersect", {"a": square, "b": {**square, "position": [1, 1]}}),
            {"hit": True, "kind": "polygon", "area": 1})
        self.assertEqual(
            self.ok("POST /v1/intersect", {"a": square, "b": {**square, "position": [3, 0]}}),
            {"hit": False, "kind": "empty", "points": [], "area": 0, "point": None})
        self.assert_has(self.ok("POST /v1/intersect", {"a": FIGURES[-2], "b": FIGURES[-2]}),
                        {"kind": "unbounded", "points": [], "area": None})

    def test_intersect_in_3d(self):
        pair = {"a": sphere(), "b": sphere(position=[4, 0, 0]), "velocity_a": [4, 0, 0]}
        self.assertEqual(self.ok("POST /v1/intersect", pair), {"hit": False})
        self.assert_has(self.ok("POST /v1/intersect", {**pair, "dt": 1}),
                        {"hit": True, "time": 0.5, "point": [3, 0, 0], "normal_a": [1, 0, 0],
                         "normal_b": [-1, 0, 0]})

    def test_a_batch_answers_as_single_queries_do(self):
        queries = [("Contact", {"a": SOLIDS[10], "b": SOLIDS[12]}),
                   ("sweep", {"a": FIGURES[1], "b": FIGURES[4], "motion_a": [1, 0]}),
                   ("RAYCAST", {"target": sphere(), "origin": [3, 0, 0], "to": [0, 0, 0]})]
        batch = {"queries": [{"op": op, **query} for op, query in queries]}
        self.assertEqual(self.ok("POST /v1/batch", batch)["results"],
                         [self.ok(f"POST /v1/{op.lower()}", query) for op, query in queries])

    def test_a_bad_item_fails_alone(self):
        good = {"op": "collide", "a": sphere(), "b": sphere()}
        queries = [{**good, "op": "colide"}, 5, {}, {**good, "b": sphere(-1)}, {"op": "pairs"},
                   good]
        *bad, last = self.ok("POST /v1/batch", {"queries": queries})["results"]
        self.assertEqual([item["error"]["pointer"] for item in bad],
                         ["/queries/0/op", "/queries/1", "/queries/2/op", "/queries/3/b/radius",
                          "/queries/4/op"])
        self.assertIn("mean `collide`", bad[0]["error"]["detail"])
        self.assertEqual(last, {"overlap": True, "touching": False})
