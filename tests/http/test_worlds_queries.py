"""World queries: each one's reply, the filters, and the past."""
from checks import GROUND, WorldTest, ball, sphere

RAY = {"origin": [-5, 0, 0], "direction": [1, 0, 0]}


class Queries(WorldTest):
    def setUp(self):
        self.create(ball("a", 0, velocity=[1, 0, 0]), ball("b", 1.5, layer="red"),
                    ball("c", 6, layer="red"), ball("zone", -3, trigger=True))

    def test_raycast(self):
        self.assert_has(self.post("raycast", **RAY), {"body": "a", "distance": 4})
        self.assertEqual(self.post("raycast", **RAY, any=True), {"hit": True})
        hits = [{"body": "a", "distance": 4, "exit_distance": 6},
                {"body": "b", "distance": 5.5, "exit_distance": 7.5}]
        self.assert_has(self.post("raycast", **RAY, all=True, max_distance=6),
                        {"hit": True, "hits": hits})
        self.assertEqual(self.post("raycast", **RAY, all=True, max_distance=1),
                         {"hit": False, "hits": []})

    def test_a_small_body_flush_with_a_large_one_ties_with_it(self):
        def cube(name, half, y):
            return {"id": name, "position": [0, y, 0],
                    "shape": {"type": "box", "half_extents": [half] * 3}}

        probe = sphere(0.5, position=[0, 1, 0])
        down = {"origin": [0, 1, 0], "direction": [0, -1, 0]}
        for plate, ground in ("ab", "ba"):
            bodies = [cube(plate, 0.3, -0.2), cube(ground, 500, -499.9)]
            self.ok("PUT /v1/worlds/w", {"bodies": bodies})
            firsts = [self.post("raycast", **down),
                      self.post("raycast", **down, all=True)["hits"][0],
                      self.post("sweep", shape=probe, motion=[0, -1, 0]),
                      self.post("contact", shape=probe, max_distance=1, limit=1)["contacts"][0]]
            self.assertEqual([first["body"] for first in firsts], ["a"] * 4)

    def test_filters(self):
        for members, body in (({"layers": ["red", "unknown"]}, "b"), ({"layers": []}, None),
                              ({"layers": None}, "a"), ({"exclude": ["a", "b", 5]}, "c"),
                              ({"triggers": True}, "zone")):
            self.assertEqual(self.post("raycast", **RAY, **members).get("body"), body, members)

    def test_sweep(self):
        self.assert_has(self.post("sweep", body="c", motion=[-5, 0, 0]),
                        {"body": "b", "fraction": 0.5, "normal": [1, 0, 0]})
        self.assertEqual(self.post("sweep", shape=sphere(position=[0, 5, 0]), motion=[0, 1, 0]),
                         {"hit": False})

    def test_collide(self):
        self.assertEqual(self.post("collide", shape=sphere()),
                         {"overlap": True, "bodies": ["a", "b"]})
        self.assertEqual(self.post("collide", body="c"), {"overlap": False, "bodies": []})

    def test_contact(self):
        near = [{"body": "b", "distance": -0.5}, {"body": "c", "distance": 4}]
        self.assert_has(self.post("contact", body="a"), {"contacts": near[:1]})
        self.assert_has(self.post("contact", body="a", max_distance=5), {"contacts": near})
        self.assert_has(self.post("contact", body="a", max_distance=5, limit=1),
                        {"contacts": near[:1]})

    def test_pairs(self):
        self.assertEqual(self.post("pairs"), {"pairs": [{"a": "a", "b": "b"}]})
        self.assert_has(self.post("pairs", contacts=True)["pairs"], [{"a": "a", "distance": -0.5}])

    def test_intersect(self):
        self.assert_has(self.post("intersect", a="a", b="b"), {"hit": True, "time": -0.5})
        self.assert_has(self.post("intersect", a="a", b="c", dt=5), {"hit": True, "time": 4})

    def test_the_past(self):
        self.post("tick", time=1, upsert=[{"id": "a", "position": [-2, 0, 0]}])
        self.assert_has(self.post("raycast", **RAY, at=0.5), {"distance": 3})
        for at in (-0.1, 1.1):
            self.refused("POST /v1/worlds/w/pairs", {"at": at}, "/at", "`history`",
                         (422, "outside_history"))

    def test_a_batch_answers_as_single_queries_do(self):
        queries = [{"op": "raycast", **RAY}, {"op": "collide", "body": "nobody"}, {"op": "pairs"}]
        first, bad, last = self.post("batch", queries=queries)["results"]
        self.assertEqual([first, last], [self.post("raycast", **RAY), self.post("pairs")])
        self.assertEqual(bad["error"]["pointer"], "/queries/1/body")

    def test_bad_queries(self):
        for op, members, pointer in (
            ("raycast", {**RAY, "any": True, "all": True}, "/all"),
            ("raycast", {**RAY, "target": sphere()}, "/target"),
            ("raycast", {**RAY, "layers": "red"}, "/layers"),
            ("raycast", {**RAY, "exclude": [None]}, "/exclude/0"),
            ("raycast", {"origin": [0, 0], "to": [1, 1]}, "/origin"),
            ("collide", {}, "/shape"),
            ("collide", {"shape": sphere(), "body": "a"}, "/body"),
            ("sweep", {"body": "a"}, "/motion"),
            ("contact", {"body": "a", "limit": -1}, "/limit"),
            ("intersect", {"a": "a", "b": "nobody"}, "/b"),
            ("slide", {"body": "a", "motion": [1, 0, 0]}, "/body"),
            ("batch", {}, "/queries"),
        ):
            with self.subTest(op=op, pointer=pointer):
                self.refused(f"POST /v1/worlds/w/{op}", members, pointer)


class OtherWorlds(WorldTest):
    def test_2d(self):
        square = {"type": "rectangle", "half_extents": [1, 1]}
        self.create({"id": "a", "shape": square}, {"id": "b", "shape": square, "position": [1, 1]},
                    dimensions=2)
        self.assert_has(self.post("raycast", origin=[-5, -0.5], direction=[1, 0]),
                        {"body": "a", "point": [-1, -0.5], "normal": [-1, 0]})
        self.assert_has(self.post("intersect", a="a", b="b"), {"kind": "polygon", "area": 1})

    def test_slide(self):
        wall = {"id": "wall", "shape": {"type": "aabb", "min": [3, 0, -9], "max": [4, 9, 9]}}
        self.create(GROUND, wall, ball("p", position=[0, 1, 0], mover={"max_speed": 5}))
        slide = self.post("slide", body="p", motion=[5, 0, 1])
        self.assertEqual([round(value, 1) for value in slide["position"]], [2, 1, 1])
        self.assert_has(slide,
                        {"grounded": True, "ground": {"body": "ground", "normal": [0, 1, 0]}})
        self.assertIn("wall", [touch["body"] for touch in slide["contacts"]])
        self.assertIsNone(self.post("slide", body="p", motion=[0, 3, 0])["ground"])
        self.assertEqual(self.body("p")["position"], [0, 1, 0])
