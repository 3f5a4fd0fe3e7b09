"""One-way bodies, claims that turn and a world's units, as they go over the wire."""
from checks import GROUND, WorldTest
from events import Reader

CAPSULE = {"type": "capsule", "radius": 0.5, "height": 2}
PLAYER = {"id": "p", "shape": CAPSULE, "position": [0, 1, 0], "mover": {"max_speed": 6}}
DECK = {"id": "deck", "shape": {"type": "aabb", "min": [-5, 0.9, -5], "max": [5, 1, 5]},
        "one_way": [0, 2, 0]}
BODY = "/v1/worlds/w/bodies/"


class Platforms(WorldTest):
    def move(self, **move):
        return self.post("tick", time=1, moves=[{"body": "p", **move}])["moves"][0]

    def assert_invalid(self, verdict, member, words):
        self.assert_has(verdict, {"reason": "invalid", "error": {"pointer": f"/moves/0/{member}"}})
        self.assertIn(words, verdict["error"]["detail"])

    def test_one_way_is_kept_as_given_until_it_is_null(self):
        self.create(DECK)
        self.assertEqual(self.ok(f"PATCH {BODY}deck", {"layer": "decks"})["one_way"], [0, 2, 0])
        self.assertEqual(self.ok(f"PATCH {BODY}deck", {"one_way": [1, 0, 0]})["one_way"], [1, 0, 0])
        self.assertNotIn("one_way", self.ok(f"PATCH {BODY}deck", {"one_way": None}))
        self.refused(f"PATCH {BODY}deck", {"one_way": [0, 0, 0]}, "/one_way", "no length")
        self.refused(f"PATCH {BODY}deck", {"one_way": True}, "/one_way")

    def test_a_motion_a_slide_and_a_claim_drop(self):
        self.create(GROUND, DECK, {**PLAYER, "position": [0, 2, 0]})
        slide = {"body": "p", "from": [3, 5, 0], "motion": [0, -9, 0]}
        self.assert_has(self.post("slide", **slide),
                        {"position": [3, 2, 0], "ground": {"body": "deck"}})
        self.assert_has(self.post("slide", drop=True, **slide), {"position": [3, 1, 0]})
        self.assert_has(self.move(motion=[0, -0.01, 0], drop=True),
                        {"position": [0, 1.99, 0], "grounded": False})
        self.assert_has(self.move(motion=[0, -0.5, 0]), {"position": [0, 2, 0]})
        self.assert_has(self.move(to=[0, 1, 0]), {"reason": "blocked", "blocker": "deck"})
        self.assert_invalid(self.move(to=[0, 1, 0], drop=True), "drop", "drop_through")
        self.ok(f"PATCH {BODY}p", {"mover": {"drop_through": True}})
        self.assert_has(self.move(to=[0, 1, 0]), {"accepted": True})

    def test_a_turn_is_told_in_the_verdict_and_on_the_stream(self):
        self.create(GROUND, {**PLAYER, "mover": {"max_speed": 6, "turns": "upright"}})
        stream = Reader(self.server, "w")
        self.addCleanup(stream.close)
        turned = {"rotation": [0, 1, 0, 0]}
        verdict = self.move(to=[0, 1, 0], rotation=[0, 3, 0, 0])
        self.assert_has(verdict, {"accepted": True, **turned})
        self.assert_has(stream.tick(), {"upsert": [turned], "moves": [turned]})
        self.assert_has(self.body("p"), turned)
        self.assertNotIn("rotation", self.move(to=[0, 1, 0]))

    def test_turns_that_are_invalid(self):
        self.create(GROUND, PLAYER)
        self.assert_invalid(self.move(to=[0, 1, 0], rotation=[0, 1, 0, 0]), "rotation", "`none`")
        self.ok(f"PATCH {BODY}p", {"mover": {"turns": "upright"}})
        self.assert_invalid(self.move(to=[0, 1, 0], rotation=[1, 0, 0, 0]), "rotation", "`upright`")
        self.assert_invalid(self.move(to=[0, 1, 0], angle=1), "angle", "is for 2D")
        self.assert_invalid(self.move(motion=[0, 0, 0], rotation=[0, 1, 0, 0]), "rotation",
                            "motion")
        self.refused(f"PATCH {BODY}p", {"mover": {"turns": True}}, "/mover/turns", "`upright`")

    def test_a_null_angle_is_absent_in_3d(self):
        self.create(GROUND, PLAYER)
        self.assert_has(self.move(to=[0, 1, 0], angle=None, rotation=None), {"accepted": True})
        self.assert_has(self.move(motion=[0, 0, 0], angle=None), {"accepted": True})

    def test_a_null_rotation_is_absent_in_2d(self):
        self.create({**PLAYER, "position": [0, 0], "mover": {"max_speed": 6, "turns": "free"}},
                    dimensions=2)
        self.assert_has(self.move(to=[0, 0], angle=1, rotation=None),
                        {"accepted": True, "angle": 1})
        self.assert_invalid(self.move(to=[0, 0], rotation=[0, 0, 0, 1]), "rotation", "is for 3D")

    def test_an_angle_is_kept_as_given(self):
        self.create({**PLAYER, "position": [0, 0], "mover": {"max_speed": 6, "turns": "upright"}},
                    dimensions=2)
        self.assert_has(self.move(to=[0, 0], angle=7), {"accepted": True, "angle": 7})
        self.assert_has(self.move(to=[0, 0], angle=1, epoch=0), {"angle": 1})

    def test_units_scale_the_defaults_and_nothing_that_is_given(self):
        player = {**PLAYER, "mover": {"max_speed": 6, "step_height": 3}}
        self.assert_has(self.create(player, units_per_metre=100),
                        {"units_per_metre": 100, "gravity": [0, -981, 0]})
        self.assert_has(self.body("p")["mover"],
                        {"max_speed": 6, "step_height": 3, "tolerance": 8, "jump_height": 125,
                         "max_fall_speed": 6000, "burst": 0.5, "max_slope": 50})
        self.assert_has(self.ok(f"PATCH {BODY}p", {"mover": {"step_height": None}}),
                        {"mover": {"step_height": 40}})
        shots = [{"shooter": "p", "origin": [x, 1, 0], "direction": [1, 0, 0]} for x in (30, 31)]
        self.assert_has(self.post("tick", time=1, shots=shots)["shots"],
                        [{"reason": None}, {"reason": "bad_origin"}])
        for wrong in (0, -1, 1e7, "16"):
            self.refused("PUT /v1/worlds/w", {"units_per_metre": wrong}, "/units_per_metre")
