"""The query `visible`: its members, its three forms and its errors."""
from checks import WorldTest, ball
from harness import Server, problem

AMONG = ["players"]
WALL = {"id": "wall", "shape": {"type": "aabb", "min": [4, -5, -5], "max": [5, 2, 5]}}


def player(name, x, **members):
    return ball(name, x, layer="players", **members)


class Visible(WorldTest):
    def setUp(self):
        self.create(WALL, player("cid", 10), player("bob", -3), player("ann", 0),
                    ball("drone", -9, layer="drones"), history=5)

    def sees(self, viewer, **members):
        reply = self.post("visible", **{"among": AMONG, "viewers": [viewer], **members})
        return reply["viewers"][0]["sees"]

    def test_all_the_targets_look_by_default(self):
        wanted = {"viewers": [{"body": "ann", "sees": ["bob"]}, {"body": "bob", "sees": ["ann"]},
                              {"body": "cid", "sees": []}]}
        queries = [{"op": "visible", "among": AMONG}]
        self.assertEqual(self.post("visible", among=AMONG), wanted)
        self.assertEqual(self.post("batch", queries=queries)["results"], [wanted])
        self.assertEqual(self.post("tick", time=1, queries=queries)["results"], [wanted])
        self.assertEqual(self.post("visible", among=AMONG, viewers=[]), {"viewers": []})
        self.assertEqual(self.post("visible", among=["unknown"]), {"viewers": []})

    def test_neither_targets_nor_the_viewer_hide(self):
        self.assertEqual(self.sees("drone"), ["ann", "bob"])

    def test_the_filters_choose_only_what_hides(self):
        self.assertEqual(self.sees("ann", layers=["glass"]), ["bob", "cid"])
        self.assertEqual(self.sees("ann", exclude=["wall", "bob"]), ["bob", "cid"])
        self.ok("PATCH /v1/worlds/w/bodies/wall", {"trigger": True})
        self.assertEqual(self.sees("ann"), ["bob", "cid"])
        self.assertEqual(self.sees("ann", triggers=True), ["bob"])

    def test_an_eye_turns_with_its_viewer(self):
        self.assertEqual(self.sees("ann", eye=[0, 4, 0]), ["bob", "cid"])
        self.assertEqual(self.sees({"body": "ann", "eye": [0, 0, 0]}, eye=[0, 4, 0]), ["bob"])
        self.assertEqual(self.sees({"body": "ann"}, eye=[0, 4, 0]), ["bob", "cid"])
        self.ok("PATCH /v1/worlds/w/bodies/ann", {"rotation": [1, 0, 0, 0]})
        self.assertEqual(self.sees("ann", eye=[0, 4, 0]), ["bob"])

    def test_margin_and_distance_are_of_the_box(self):
        self.assertEqual(self.sees("ann", max_distance=2), ["bob"])
        self.assertEqual(self.sees("ann", max_distance=1.9), [])
        self.assertEqual(self.sees("ann", max_distance=1.9, margin=0.2), ["bob"])
        self.assertEqual(self.sees("ann", margin=2), ["bob"])
        self.assertEqual(self.sees("ann", margin=3), ["bob", "cid"])

    def test_a_box_holds_the_hitboxes_as_they_are_posed(self):
        head = {"type": "compound", "shapes": [{"type": "sphere", "radius": 0.2}]}
        self.ok("PATCH /v1/worlds/w/bodies/cid", {"hitboxes": head})
        self.assertEqual(self.sees("ann"), ["bob"])
        self.ok("PATCH /v1/worlds/w/bodies/cid", {"hitbox_poses": [[0, 5, 0, 0, 0, 0, 1]]})
        self.assertEqual(self.sees("ann"), ["bob", "cid"])

    def test_a_turned_body_has_no_more_than_its_bounds(self):
        points = [[3, 3, 0], [-3, -3, 0], [0, 0, 1]]
        hull = {"type": "hull", "points": points}
        mesh = {"type": "mesh", "vertices": points, "triangles": [0, 1, 2]}
        eighth_turn = [0, 0, -0.3826834323650898, 0.9238795325112867]
        for shape in (hull, mesh, {"type": "compound", "shapes": [hull, mesh]}):
            self.ok("PATCH /v1/worlds/w/bodies/cid", {"shape": shape, "rotation": eighth_turn})
            self.assertEqual(self.sees("ann"), ["bob"])
            self.assertEqual(self.sees("ann", eye=[0, 3.5, 0]), ["bob", "cid"])

    def test_hitboxes_may_do_the_hiding(self):
        post = {"type": "compound", "shapes": [{"type": "sphere", "radius": 0.2}]}
        self.ok("PATCH /v1/worlds/w/bodies/wall", {"hitboxes": post, "position": [0, 1, 0]})
        self.assertEqual(self.sees("ann"), ["bob"])
        self.assertEqual(self.sees("ann", hitboxes=True), ["bob", "cid"])

    def test_the_past(self):
        self.post("tick", time=1, upsert=[{"id": "wall", "position": [0, -10, 0]}])
        self.post("tick", time=2, remove=["bob"])
        self.assertEqual(self.sees("ann"), ["cid"])
        self.assertEqual(self.sees("ann", at=0.1), ["bob"])
        self.assertEqual(self.sees("bob", at=0.9), ["ann", "cid"])

    def test_errors_point_at_their_cause(self):
        line = "POST /v1/worlds/w/visible"
        self.refused(line, {}, "/among", "is missing")
        for members, pointer in (({"viewers": "ann"}, "/viewers"),
                                 ({"viewers": ["ann", []]}, "/viewers/1"),
                                 ({"viewers": [{}]}, "/viewers/0/body"),
                                 ({"viewers": [{"body": "ann", "eye": [1]}]}, "/viewers/0/eye"),
                                 ({"viewers": [{"body": "ann", "eyes": 2}]}, "/viewers/0/eyes"),
                                 ({"lookahead": -1}, "/lookahead"), ({"margin": -1}, "/margin")):
            self.refused(line, {"among": AMONG, **members}, pointer)
        self.refused(line, {"among": AMONG, "viewers": ["ann", "zed"]}, "/viewers/1", "no body")
        self.refused(line, {"among": AMONG, "viewers": ["ann"], "at": 9}, "/at",
                     kind=(422, "outside_history"))

    def test_a_viewer_may_be_named_by_a_number(self):
        self.post("tick", time=1, upsert=[player(7, 12)])
        self.assertEqual(self.sees(7), ["cid"])

    def test_a_crowd_too_large_to_answer_is_refused(self):
        with Server("--max-request-memory", "4MiB") as server:
            crowd = [player(i, 3 * i) for i in range(1500)]
            self.assertEqual(server.call("PUT /v1/worlds/w", {"bodies": crowd}).status, 201)
            reply = server.call("POST /v1/worlds/w/visible", {"among": AMONG})
            self.assertEqual(problem(reply), (422, "too_complex"))
            reply = server.call("POST /v1/worlds/w/visible", {"among": AMONG, "max_distance": 4})
            self.assertEqual(reply.json["viewers"][0], {"body": "0", "sees": ["1"]})
