"""A heightmap is used, compared, given back and recorded as any stored mesh is."""
from checks import FLOOR, WorldTest, sphere
from harness import Server, problem
from levels import hills
from recorded import download, run_on, text_of

MESH = {"type": "mesh", "mesh": "m"}
PUT = "PUT /v1/meshes/m"
PUT_R16 = f"{PUT}?format=r16&size=7,3.3,11"
HOLED = {"heights": [[0, 1, 0.1], [2, 3, None]], "spacing": [2, 3]}
RAYS = [{"op": "raycast", "origin": [x / 3, 9, x / 5], "direction": [0.1, -1, 0]} for x in range(9)]


class StoredHeightfields(WorldTest):
    def setUp(self):
        self.addCleanup(self.call, "DELETE /v1/meshes/m")

    def test_its_geometry_is_the_same_content(self):
        summary = self.ok(PUT_R16, hills(5), 201)
        parts = [{**MESH, "scale": -2}, sphere()]
        self.create({"id": "land", "shape": {"type": "compound", "shapes": parts}})
        geometry = self.ok("GET /v1/meshes/m/geometry")
        self.assert_has(geometry["heights"][0][:2], [0, 3.3 * 7919 / 65535])
        self.assertEqual(geometry["spacing"], [7 / 4, 11 / 4])
        self.assertEqual(self.ok(PUT_R16, hills(5)), summary)
        self.assertEqual(self.ok(PUT, geometry), summary)
        self.assertEqual(self.ok("GET /v1/meshes/m/nodes"), {"nodes": []})
        for line, other in ((PUT_R16, hills(5)[:-1] + b"\1"), (PUT_R16 + "1", hills(5)),
                            (PUT_R16, hills(4)), (PUT, FLOOR)):
            self.assertEqual(problem(self.call(line, other)), (409, "mesh_in_use"))

    def test_its_geometry_can_be_thinned(self):
        whole = {"heights": [[0, 1, 2, 3, 4, 5], [6, 7, 8, None, 10, 11]], "spacing": [2, 3]}
        self.ok(PUT, whole, 201)
        self.assertEqual(self.ok("GET /v1/meshes/m/geometry?max_side=6"), whole)
        self.assertEqual(self.ok("GET /v1/meshes/m/geometry?max_side=3"),
                         {"heights": [[0, 3, 5], [6, None, 11]], "spacing": [5, 3],
                          "thinned_from": [6, 2]})
        for bad in ("1", "-3", "2.5", "many"):
            reply = self.call(f"GET /v1/meshes/m/geometry?max_side={bad}")
            self.assertEqual(problem(reply), (422, "invalid"))

    def test_geometry_that_no_reply_can_hold_says_how_to_get_less(self):
        with Server("--max-request-memory", "1MiB") as server:
            self.assertEqual(server.call(PUT_R16, hills(300)).status, 201)
            reply = server.call("GET /v1/meshes/m/geometry")
            self.assertEqual(problem(reply), (422, "too_complex"))
            self.assertIn("?max_side=", reply.json["detail"])
            self.assertEqual(server.call("GET /v1/meshes/m/geometry?max_side=50").status, 200)

    def test_holes_are_kept_and_either_kind_replaces_the_other(self):
        self.ok(PUT, FLOOR, 201)
        for geometry in (HOLED, HOLED, FLOOR):
            self.assertEqual(self.ok(PUT, geometry)["triangles"], 2)
            self.assertEqual(self.ok("GET /v1/meshes/m/geometry"), geometry)
        self.refused(PUT, {"heights": [[None, 0], [0, 0]]}, "/heights", "no triangle")

    def test_a_recording_replays_to_the_bit(self):
        for line, content in ((PUT_R16, hills(3)), (PUT_R16, hills(4)), (PUT, HOLED)):
            self.call(line, content)
            self.create({"id": "land", "shape": MESH}, record=True)
            answers = self.post("tick", time=1, queries=RAYS)["results"]
            calls = download(self.server)
            self.assertEqual("samples" in calls[0][1], line == PUT_R16)
            with Server() as other:
                again = [other.call(call, send).json for call, send in calls]
            self.assertEqual(again[0], self.ok("GET /v1/meshes/m"))
            self.assertEqual(again[-1]["results"], answers)
            self.assertEqual(run_on("replay", [text_of(calls)]).returncode, 0)
            self.call("DELETE /v1/worlds/w")

    def test_bad_packed_samples(self):
        packed = {"columns": 2, "top": 1, "samples": "data:;base64,AAD//wAAAAA="}
        self.assert_has(self.ok(PUT, packed, 201), {"bounds": {"max": [1, 1, 1]}})
        for member, value in (("columns", 0), ("columns", 3), ("top", -1), ("top", None),
                              ("samples", [0]), ("samples", "data:;base64,?"), ("heights", [])):
            self.refused(PUT, {**packed, member: value}, f"/{member}")
        self.refused(PUT, {**packed, "columns": 4}, None, "2 by 2")
