"""The names on hits, `exclude`, and a mesh's nodes."""
import itertools
import math
import random

import msgpack

from checks import WorldTest, sphere
from harness import Server, problem
from levels import DOWN, WINTER_YARD, YARD, gltf, names_of
from recorded import TICK, WORLD, download, player, run_on, text_of

MESH = {"type": "mesh", "mesh": "m"}
LEVEL = {"id": "level", "shape": MESH}
LAWN, WALL, FIELD = ("lawn", "grass"), ("wall", "brick"), ("field", "snow")


def turned(rotation, vector):
    def cross(a, b):
        return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]

    twice = [2 * value for value in cross(rotation[:3], vector)]
    return [value + rotation[3] * first + second
            for value, first, second in zip(vector, twice, cross(rotation[:3], twice))]


class MeshTest(WorldTest):
    def setUp(self):
        self.addCleanup(self.call, "DELETE /v1/meshes/m")

    def upload(self, content, query=""):
        reply = self.call(f"PUT /v1/meshes/m{query}", content)
        self.assertIn(reply.status, (200, 201), reply.body)
        return reply.json

    def nodes(self):
        return self.ok("GET /v1/meshes/m/nodes")["nodes"]


class Hits(MeshTest):
    def test_every_query_gives_names_however_the_mesh_is_placed(self):
        self.upload(YARD)
        other = {**MESH, "position": [50, 0, 0]}
        named = {**MESH, "name": "p"}
        shapes = [MESH, {**MESH, "scale": [-2, 1, 1]},
                  {"type": "compound", "shapes": [other, MESH]},
                  {"type": "compound", "shapes": [sphere(position=[0, 50, 0]), named]}]
        ball, down = sphere(0.5, position=[0, 0.4, 1]), [0, -1, 0]
        self.create(player("ann"))
        for shape, part in zip(shapes, [None, None, None, "p"]):
            self.post("tick", time=0, upsert=[{"id": "level", "shape": shape}])
            only = {"exclude": ["ann"]}
            slide = self.post("slide", body="ann", motion=down)
            hits = [self.ok("POST /v1/raycast", {"target": shape, **DOWN}),
                    self.ok("POST /v1/contact", {"a": ball, "b": shape}),
                    self.ok("POST /v1/sweep", {"a": ball, "b": shape, "motion_a": down}),
                    self.ok("POST /v1/intersect", {"a": ball, "b": shape}),
                    self.post("raycast", **DOWN), self.post("raycast", **DOWN, all=True)["hits"][0],
                    self.post("sweep", shape=ball, motion=down, **only),
                    self.post("contact", shape=ball, **only)["contacts"][0], slide["ground"]]
            for number, hit in enumerate(hits):
                self.assertEqual((names_of(hit), hit.get("part")), (LAWN, part), (shape, number))

    def test_verdicts_and_conduct_give_names(self):
        self.upload(YARD)
        target = {"id": "target", "shape": sphere(), "position": [5, 0.9, 0]}
        self.create(LEVEL, target, player("ann"), player("bob"), record=True)
        shot = {"shooter": "ann", "origin": [0, 0.9, 0], "direction": [1, 0, 0],
                "layers": ["default"]}
        shots = [{**shot, "target": "target"}, {**shot, "radius": 0.1}]
        reply = self.post("tick", time=1, shots=shots,
                          moves=[{"body": "bob", "motion": [3, 0, 0], "contacts": True}])
        self.assertEqual([names_of(hit) for hit in reply["shots"]], [WALL, WALL])
        self.assertEqual(names_of(reply["moves"][0]["ground"]), LAWN)
        self.assertIn(WALL, map(names_of, reply["moves"][0]["contacts"]))
        claim = self.post("tick", time=2, moves=[{"body": "ann", "to": [3, 0.9, 0]}])["moves"][0]
        self.assertEqual(names_of(claim["evidence"]), WALL)
        kept = self.ok(f"GET {WORLD}/conduct?body=ann")["movers"][0]["recent"]
        self.assertEqual([names_of(kept[0]), names_of(kept[1]["evidence"])], [WALL, WALL])
        replayed = run_on("replay", [text_of(download(self.server))])
        self.assertIn("a face of wall at", replayed.stdout)

    def test_the_past_keeps_the_names_of_a_mesh_that_is_gone(self):
        self.upload(YARD)
        self.create(LEVEL, history=5)
        self.post("tick", time=1)
        self.post("tick", time=2, remove=["level"])
        self.upload(WINTER_YARD, "?scale=2")
        self.post("tick", time=3, upsert=[LEVEL])
        self.assertEqual(names_of(self.post("raycast", **DOWN, at=0.5)), LAWN)
        self.assertEqual(names_of(self.post("raycast", **DOWN)), FIELD)

    def test_equal_geometry_adds_changes_and_removes_names_in_use(self):
        self.upload(YARD)
        bare = self.ok("GET /v1/meshes/m/geometry")
        self.ok("DELETE /v1/meshes/m", status=204)
        self.upload(bare)
        self.create(LEVEL)
        for content, names in ((YARD, LAWN), (WINTER_YARD, FIELD), (bare, (None, None))):
            self.ok("PUT /v1/meshes/m", content)
            self.assertEqual(names_of(self.post("raycast", **DOWN)), names)
        self.assertEqual(self.nodes(), [])
        reply = self.call("PUT /v1/meshes/m?exclude=wall", YARD)
        self.assertEqual(problem(reply), (409, "mesh_in_use"))

    def test_a_mirrored_node_keeps_its_front(self):
        for scale in itertools.product((1, -1), repeat=3):
            self.upload(gltf({"scale": scale, "children": [1]}, {"mesh": 0}))
            x, y, z = scale
            ray = {"origin": [x / 4, y, z / 4], "direction": [0, -y, 0]}
            self.assert_has(self.ok("POST /v1/raycast", {"target": MESH, **ray}),
                            {"back": False, "material": "stone"})

    def test_a_recording_replays_with_the_names_of_each_tick(self):
        self.upload(YARD)
        self.create(LEVEL, record=True)
        replies = []
        like_a_data_uri = YARD.replace(b"lawn", b"data:\\")
        for time, content in enumerate((YARD, WINTER_YARD, WINTER_YARD, like_a_data_uri)):
            self.upload(content)
            replies.append(self.post("tick", time=time, queries=[{"op": "raycast", **DOWN}]))
        calls = download(self.server)
        self.assertEqual([call for call, _ in calls].count("PUT /v1/meshes/m"), 3)
        with Server() as other:
            again = [(call, other.call(call, send).json) for call, send in calls]
        self.assertEqual([reply["results"] for call, reply in again if call == TICK],
                         [reply["results"] for reply in replies])
        self.assertEqual(names_of(replies[1]["results"][0]), FIELD)


class Nodes(MeshTest):
    def test_unnamed_nodes_belong_to_an_ancestor_and_equal_names_stay_apart(self):
        self.upload(gltf({"name": "a", "children": [2, 1]}, {"name": "a", "mesh": 0},
                         {"name": "", "mesh": 0, "translation": [0, 3, 0]}, {"mesh": 0}))
        self.assert_has(self.nodes(), [
            {"name": "a", "triangles": 1, "bounds": {"min": [0, 3, 0], "max": [1, 3, 1]},
             "extras": None},
            {"name": "a", "triangles": 1, "bounds": {"min": [0, 0, 0], "max": [1, 0, 1]}}])

    def test_a_pose_puts_the_nodes_points_where_the_mesh_has_them(self):
        chance = random.Random(5)
        nodes = [{"name": "n", "mesh": 0, "translation": [chance.uniform(-9, 9) for _ in range(3)],
                  "rotation": [chance.gauss(0, 1) for _ in range(4)],
                  "scale": [chance.choice([-2, -1, 0, 0.5, 3]) for _ in range(3)]}
                 for _ in range(200)]
        self.upload(gltf(*nodes), "?scale=3&up=z")
        vertices = self.ok("GET /v1/meshes/m/geometry")["vertices"]
        for number, node in enumerate(self.nodes()):
            self.assertAlmostEqual(math.hypot(*node["rotation"]), 1)
            for corner, got in zip(([0, 0, 0], [0, 0, 1], [1, 0, 0]), vertices[3 * number:]):
                offset = turned(node["rotation"], [a * b for a, b in zip(corner, node["scale"])])
                self.assert_has(got, [a + b for a, b in zip(offset, node["position"])])

    def test_a_sheared_node_has_a_true_rotation(self):
        matrix = [2, 0, 0, 0, 3, 4, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]
        self.upload(gltf({"name": "n", "mesh": 0, "matrix": matrix}))
        self.assert_has(self.nodes(),
                        [{"position": [1, 2, 3], "rotation": [0, 0, 0, 1], "scale": [2, 5, 1]}])

    def test_extras_come_back_in_both_encodings(self):
        extras = {"n": 3, "x": -0.5, "ok": True, "none": None, 'é"\n': [[], {}, "a\0b"],
                  "icon": "data:,é/", "icons": ["data:0"]}
        self.upload(gltf({"name": "data:n", "mesh": 0, "extras": extras},
                         {"name": "zero", "extras": 0}))
        packed = self.call("GET /v1/meshes/m/nodes", headers={"Accept": "application/msgpack"}).body
        for nodes in (self.nodes(), msgpack.unpackb(packed)["nodes"]):
            self.assertEqual(repr([(node["name"], node["extras"]) for node in nodes]),
                             repr([("data:n", extras), ("zero", 0)]))

    def test_exclude(self):
        level = gltf({"name": "tree 1", "children": [1]}, {"name": "leaf", "mesh": 0},
                     {"name": "rock", "mesh": 0, "translation": [5, 0, 0]})
        for query in ("tree%201", "tree+1,leaf", "*e*1*"):
            self.assertEqual(self.upload(level, f"?exclude={query}")["triangles"], 1)
            self.assertEqual([(node["excluded"], node["triangles"]) for node in self.nodes()],
                             [(True, 0), (True, 1), (False, 1)])
        self.assertEqual(len(self.ok("GET /v1/meshes/m/geometry")["vertices"]), 3)
        for query, words in (("tree", "`tree`"), ("leaf,Rock", "`Rock`"), ("leaf,", "``"),
                             ("*", "every")):
            self.refused(f"PUT /v1/meshes/m?exclude={query}", level, None, words)
        flat = {"heights": [[0, 0], [0, 0]]}
        self.refused("PUT /v1/meshes/m?exclude=*", flat, None, "no named nodes")
