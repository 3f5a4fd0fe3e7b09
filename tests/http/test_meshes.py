"""Stored meshes: uploads, lists, and when one counts as in use."""
import base64
import json
import struct

from checks import FLOOR, WorldTest, ball, sphere
from harness import problem

OBJ = b"v 0 0 0\nv 100 0 0\nv 0 200 300\nf 1 2 3\nl 1 2\n"
MESH = {"type": "mesh", "mesh": "m"}
PARTS = {"type": "compound", "shapes": [sphere(), MESH, MESH]}


class Uploads(WorldTest):
    def setUp(self):
        self.addCleanup(self.call, "DELETE /v1/meshes/m")

    def test_upload_describe_and_delete(self):
        summary = self.ok("PUT /v1/meshes/m?scale=1e-2&up=Z", OBJ, 201)
        self.assert_has(summary, {"name": "m", "triangles": 1, "skipped": [{"count": 1}],
                                  "bounds": {"min": [0, 0, -2], "max": [1, 3, 0]}})
        self.assertEqual(self.ok("GET /v1/meshes/m"), summary)
        self.assertEqual(self.ok("GET /v1/meshes"), {"meshes": [summary], "next": None})
        self.assertEqual(self.ok("PUT /v1/meshes/m", FLOOR)["triangles"], 2)
        self.assertEqual(self.ok("GET /v1/meshes/m/geometry"), FLOOR)
        self.ok("DELETE /v1/meshes/m", status=204)
        for line in ("GET /v1/meshes/m", "GET /v1/meshes/m/geometry", "DELETE /v1/meshes/m"):
            self.assertEqual(problem(self.call(line)), (404, "not_found"))

    def test_a_bad_upload_changes_nothing(self):
        self.ok("PUT /v1/meshes/m", FLOOR, 201)
        self.refused("PUT /v1/meshes/m", {**FLOOR, "triangles": [[0, 1, 9]]}, "/triangles/0/2")
        self.refused("PUT /v1/meshes/m", b"", None)
        self.refused("PUT /v1/meshes/m", b'{"vertices": [', None, kind=(400, "malformed_json"))
        for query in ("scale=0", "scale=-1", "scale=", "scale=0,5", "scale=nan", "up=x", "scal=1"):
            self.refused(f"PUT /v1/meshes/m?{query}", OBJ, None, query[:2])
        reply = self.call("PUT /v1/meshes/m", OBJ, {"If-None-Match": "*"})
        self.assertEqual(problem(reply), (412, "exists"))
        self.assertEqual(self.ok("GET /v1/meshes/m/geometry"), FLOOR)

    def test_encodings(self):
        self.ok("PUT /v1/meshes/m", b"o caf\xe9\n" + OBJ, 201)
        for encoding in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
            self.ok("PUT /v1/meshes/m", ("\ufeff" + OBJ.decode()).encode(encoding))
            self.refused("PUT /v1/meshes/m", OBJ.decode().encode(encoding), None, "byte-order mark")
        self.refused("PUT /v1/meshes/m", b"v caf\xe9 0 0\n", None, "caf\ufffd")

    def test_a_long_data_uri_may_have_escapes_anywhere(self):
        points = [[i, i % 7, i % 11] for i in range(6000)]
        data = b"".join(struct.pack("<3f", *point) for point in points)
        model = json.dumps({
            "asset": {"version": "2.0"},
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3",
                           "count": len(points)}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"uri": "data:;base64,DIGITS"}]})
        digits = base64.encodebytes(data).decode().replace("\n", r"\r\n").replace("/", r"\/")
        digits = digits.replace("A", r"\u0041")
        self.ok("PUT /v1/meshes/m", model.replace("DIGITS", digits).encode(), 201)
        self.assertEqual(self.ok("GET /v1/meshes/m/geometry")["vertices"], points)

    def test_pages(self):
        for name in "bCac":
            self.addCleanup(self.call, f"DELETE /v1/meshes/{name}")
            self.ok(f"PUT /v1/meshes/{name}", FLOOR, 201)
        for query, names, following in (("limit=2", "Ca", "a"), ("limit=2&after=a", "bc", None),
                                        ("after=aa", "bc", None), ("after=c&limit=5000", "", None)):
            page = self.ok(f"GET /v1/meshes?{query}")
            self.assertEqual([mesh["name"] for mesh in page["meshes"]], list(names))
            self.assertEqual(page["next"], following)


class Use(WorldTest):
    def setUp(self):
        self.addCleanup(self.call, "DELETE /v1/meshes/m")
        self.ok("PUT /v1/meshes/m", FLOOR, 201)

    def assert_in_use(self):
        self.assertEqual(problem(self.call("DELETE /v1/meshes/m")), (409, "mesh_in_use"))
        self.assertEqual(problem(self.call("PUT /v1/meshes/m", OBJ)), (409, "mesh_in_use"))
        self.ok("PUT /v1/meshes/m", FLOOR)

    def assert_unused(self):
        self.ok("DELETE /v1/meshes/m", status=204)
        self.ok("PUT /v1/meshes/m", FLOOR, 201)

    def test_shapes_parts_and_hitboxes_all_count(self):
        self.create(ball("b"))
        for patch in ({"shape": MESH}, {"shape": PARTS}, {"hitboxes": PARTS}):
            self.ok("PATCH /v1/worlds/w/bodies/b", patch)
            self.ok("PATCH /v1/worlds/w/bodies/b", {"layer": "other"})
            self.post("tick", time=0, upsert=[{"id": "b", "position": [1, 2, 3]}])
            self.assert_in_use()
            self.ok("PUT /v1/worlds/w/bodies/b", ball("b"))
            self.assert_unused()

    def test_the_last_user_frees_it(self):
        self.create(ball("a", shape=MESH), ball("b", shape=MESH))
        self.ok("PUT /v1/worlds/other", {"bodies": [ball("a", shape=MESH)]}, 201)
        self.ok("DELETE /v1/worlds/other", status=204)
        self.post("tick", time=0, remove=["a", "b"], upsert=[ball("b", shape=MESH)])
        self.assert_in_use()
        self.ok("PUT /v1/worlds/w", {})
        self.assert_unused()

    def test_failed_changes_count_for_nothing(self):
        self.create()
        upsert = [ball("a", shape=MESH), {"id": "b"}]
        self.refused("POST /v1/worlds/w/tick", {"time": 0, "upsert": upsert}, "/upsert/1/shape")
        self.refused("PUT /v1/worlds/w", {"bodies": upsert}, "/bodies/1/shape")
        self.post("collide", shape=MESH)
        self.assert_unused()
        self.post("tick", time=0, upsert=upsert[:1])
        self.refused("POST /v1/worlds/w/tick", {"time": 0, "remove": ["a"], "upsert": [1]},
                     "/upsert/0")
        self.assert_in_use()

    def test_history_keeps_a_deleted_mesh_without_using_it(self):
        self.create(ball("a", shape=MESH))
        self.post("tick", time=0.5, remove=["a"])
        self.ok("DELETE /v1/meshes/m", status=204)
        self.assert_has(self.post("raycast", origin=[0.5, 2, 0], to=[0.5, -2, 0], at=0.25),
                        {"body": "a", "triangle": 0, "distance": 2})
