"""Bad requests: malformed JSON, bad values and limits, each with its pointer and cure."""
import json

from checks import FLOOR, RouteTest, sphere
from harness import problem

CIRCLE = {"type": "circle", "radius": 1}
GOOD = json.dumps({"a": sphere(), "b": sphere()}).encode()
MALFORMED = (400, "malformed_json")
TOO_COMPLEX = (422, "too_complex")


class MalformedJson(RouteTest):
    def test_the_place_and_the_cure_are_told(self):
        for text, line, column, words in (
            (b"", 1, 1, "empty"),
            (b'{"a":\n  [1,]}', 2, 6, "trailing commas"),
            (b'{"a": 1', 1, 7, "stops short"),
            (b'{"a": 1, "a": 2}', 1, 12, "once"),
            (b'{"a": NaN}', 1, 9, "NaN"),
            (b'{"a": 1e999}', 1, 11, "range of a double"),
            (b"[" + b"9" * 400 + b"]", 1, 401, "range of a double"),
            (b"[" + b"9" * 30 + b", ?]", 1, 34, "double quotes"),
            (b'{"a": "\xff"}', 1, 7, "UTF-8"),
            ('{\n"é": 1\0}'.encode(), 2, 7, "NUL"),
            ("{}".encode("utf-16"), 1, 4, "UTF-16"),
            (b"{} {}", 1, 4, "nothing after"),
            (b"[" * 33 + b"]" * 33, 1, 33, "too deep"),
        ):
            with self.subTest(text=text[:40]):
                found = self.refused("POST /v1/contact", text, None, words, MALFORMED)
                self.assertEqual((found["line"], found["column"]), (line, column))

    def test_what_only_looks_malformed_is_read(self):
        self.ok("POST /v1/contact", b"\xef\xbb\xbf\r\n" + GOOD + b"\r\n")
        self.refused("POST /v1/contact", b"[" * 32 + b"]" * 32, "", "must be an object")
        self.refused("POST /v1/contact", {"a": '\\"' + "[" * 40}, "/a", "must be a shape")

    def test_it_comes_before_any_other_fault(self):
        self.refused("POST /v1/batch?x=1", b'{"queries": [{"op": 1}, {]}', None, "", MALFORMED)


class BadValues(RouteTest):
    def test_bad_shapes(self):
        for shape, pointer, words in (
            (None, "", "must be a shape"),
            ({}, "/type", "missing"),
            ({"type": "sphear"}, "/type", "mean `sphere`"),
            ({"type": "sphere\0"}, "/type", "NUL"),
            (CIRCLE, "/type", "2D"),
            ({"type": "sphere"}, "/radius", "missing"),
            (sphere("1"), "/radius", "not text"),
            (sphere(True), "/radius", "not true"),
            (sphere(-1), "/radius", "negative"),
            (sphere(10 ** 300), "/radius", "too large"),
            (sphere(pos=[0, 0, 0]), "/pos", "mean `position`"),
            (sphere(name="x"), "/name", "not a member"),
            (sphere(**{"a/b~": 1}), "/a~1b~0", "not a member"),
            (sphere(**{"é" * 999: 1}), "", "not a member"),
            (sphere(angle=1), "/angle", "Give `rotation`"),
            (sphere(position=[0, 0]), "/position", "2D"),
            (sphere(position=[0, 0, 0, 0]), "/position", "needs 3 numbers"),
            (sphere(position=[0, None, 0]), "/position/1", "`position[1]` must be a number"),
            (sphere(position={"x": 0, "y": 0, "Z": 0}), "/position/Z", "mean `z`"),
            (sphere(position={"x": 0, "y": 2e9, "z": 0}), "/position/y", "too large"),
            (sphere(rotation=[0, 0, 0]), "/rotation", "quaternion"),
            (sphere(rotation=[0, 0, 0, 0]), "/rotation", "no length"),
            ({"type": "box", "halfExtents": [1, 1, 1]}, "/halfExtents", "mean `half_extents`"),
            ({"type": "box", "half_extents": [1, -1, 1]}, "/half_extents/1", "negative"),
            ({"type": "aabb", "min": [0, 1, 0], "max": [1, 0, 1]}, "/min", "above `max`"),
            ({"type": "capsule", "radius": 1}, "/height", "or two `points`"),
            ({"type": "capsule", "radius": 1, "height": 1}, "/height", "twice the radius"),
            ({"type": "capsule", "radius": 1, "height": 2, "points": []}, "/height", "one or"),
            ({"type": "segment", "points": [[0, 0, 0]]}, "/points", "exactly 2"),
            ({"type": "hull", "points": []}, "/points", "empty"),
            ({"type": "halfspace", "normal": [0, 0, 0]}, "/normal", "no length"),
            ({"type": "mesh"}, "/mesh", "missing"),
            ({"type": "mesh", "mesh": "absent"}, "/mesh", "Upload it"),
            ({"type": "mesh", "mesh": "m", **FLOOR}, "/vertices", "one or"),
            ({"type": "mesh", **FLOOR, "triangles": [[0, 1, 4]]}, "/triangles/0/2", "0 to 3"),
            ({"type": "mesh", **FLOOR, "triangles": [0, 1, 0.5]}, "/triangles/2", "whole"),
            ({"type": "mesh", **FLOOR, "triangles": [[0, 1, 2, 3]]}, "/triangles/0", "three"),
            ({"type": "mesh", **FLOOR, "vertices": [0, 0]}, "/vertices", "multiple of three"),
            ({"type": "compound", "shapes": []}, "/shapes", "empty"),
            ({"type": "compound", "shapes": [sphere(name="")]}, "/shapes/0/name", "1 to 128"),
            ({"type": "compound", "shapes": [{"type": "compound"}]}, "/shapes/0/type", "nest"),
        ):
            with self.subTest(shape=shape):
                self.refused("POST /v1/contact", {"a": sphere(), "b": shape}, "/b" + pointer, words)

    def test_bad_2d_shapes(self):
        bow = {"type": "polygon", "points": [[0, 0], [2, 2], [2, 0], [0, 2]]}
        line = {"type": "line", "points": [[0, 0], [1, 0]]}
        parts = {"type": "compound", "shapes": [CIRCLE]}
        for op, members, pointer, words in (
            ("contact", {"b": bow}, "/b/points", "crosses itself"),
            ("contact", {"b": line}, "/b/type", "endless"),
            ("collide", {"b": {**parts, "shapes": [line]}}, "/b/shapes/0/type", "endless"),
            ("contact", {"b": {**CIRCLE, "rotation": [0, 0, 0, 1]}}, "/b/rotation", "`angle`"),
            ("intersect", {"b": parts}, "/b", "one by one"),
            ("intersect", {"b": CIRCLE, "dt": 1}, "/dt", "3D only"),
            ("sweep", {"b": CIRCLE, "motion_a": [1, 0, 0]}, "/motion_a", "do not mix"),
        ):
            with self.subTest(pointer=pointer):
                self.refused(f"POST /v1/{op}", {"a": CIRCLE, **members}, pointer, words)

    def test_bad_rays(self):
        for members, pointer in (
            ({}, "/direction"),
            ({"direction": [0, 0, 0]}, "/direction"),
            ({"direction": [1, 0, 0], "max_distance": -1}, "/max_distance"),
            ({"to": [3, 0, 0]}, "/to"),
            ({"to": [0, 0, 0], "direction": [1, 0, 0]}, "/to"),
            ({"to": [0, 0, 0], "max_distance": 1}, "/max_distance"),
        ):
            self.refused("POST /v1/raycast", {"target": sphere(), "origin": [3, 0, 0], **members},
                         pointer)

    def test_methods(self):
        reply = self.call("GET /v1/contact")
        self.assertEqual((problem(reply), reply.headers["Allow"]),
                         ((405, "method_not_allowed"), "POST"))
        reply = self.call("HEAD /v1/worlds")
        self.assertEqual((reply.status, reply.body), (200, b""))


class Limits(RouteTest):
    flags = ("--max-batch-items", "2", "--max-hull-points", "4", "--max-mesh-triangles", "1")

    def test_batch_items(self):
        self.ok("POST /v1/batch", {"queries": [{}] * 2})
        self.refused("POST /v1/batch", {"queries": [{}] * 3}, "/queries", "is 2", TOO_COMPLEX)

    def test_hull_points(self):
        def pair(count):
            return {"a": sphere(), "b": {"type": "hull", "points": [[0, 0, 0]] * count}}

        self.ok("POST /v1/collide", pair(4))
        self.refused("POST /v1/collide", pair(5), "/b/points", "is 4", TOO_COMPLEX)
        batch = self.ok("POST /v1/batch", {"queries": [{"op": "collide", **pair(5)}]})
        self.assertEqual(batch["results"][0]["error"]["code"], "too_complex")

    def test_mesh_triangles(self):
        pair = {"a": sphere(), "b": {"type": "mesh", **FLOOR}}
        self.refused("POST /v1/collide", pair, "/b/triangles", "is 1", TOO_COMPLEX)
        self.assertEqual(problem(self.call("PUT /v1/meshes/m", FLOOR)), TOO_COMPLEX)
