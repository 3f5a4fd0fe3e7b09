"""Cylinders and cones in a world: as the level, a mover, hitboxes and a trigger."""
from checks import GROUND, WorldTest

DRUM = {"type": "cylinder", "radius": 0.5, "height": 2}
CONE = {"type": "cone", "radius": 3, "height": 4}
PLAYER = {"id": "p", "shape": DRUM, "position": [0, 1, 0], "mover": {"max_speed": 9}}


class Curved(WorldTest):
    def tick(self, time, **members):
        return self.post("tick", time=time, **members)

    def test_a_mover_stops_at_a_pillar_and_steps_onto_a_stump(self):
        pillar = {"id": "pillar", "shape": DRUM, "position": [3, 1, 0]}
        stump = {"id": "stump", "shape": {**DRUM, "height": 0.6}, "position": [2, 0, 2]}
        self.create(GROUND, pillar, stump, PLAYER)
        verdicts = self.tick(1, moves=[{"body": "p", "to": [2.07, 1, 0]},
                                       {"body": "p", "to": [2.3, 1, 0]},
                                       {"body": "p", "to": [2, 1.3, 2], "epoch": 1}])["moves"]
        self.assert_has(verdicts[0], {"accepted": True})
        self.assert_has(verdicts[1], {"reason": "blocked", "blocker": "pillar"})
        self.assert_has(verdicts[2], {"accepted": True, "grounded": True})

    def test_shots_meet_hitboxes_as_they_were(self):
        parts = [{**CONE, "name": "hat"}, {**DRUM, "name": "stem", "position": [0, -3, 0]}]
        target = {"id": "t", "shape": DRUM, "position": [10, 1, 0],
                  "hitboxes": {"type": "compound", "shapes": parts}}
        self.create(GROUND, PLAYER, target)
        self.tick(1)
        self.tick(1.1, upsert=[{"id": "t", "position": [10, 1, 20]}])
        shot = {"shooter": "p", "origin": [0, 1, 0], "direction": [1, 0, 0], "at": 1}
        thin, thick, beyond = self.tick(1.2, shots=[
            {**shot, "all": True}, {**shot, "radius": 0.4},
            {**shot, "origin": [0.6, 1, 0.6]}])["shots"]
        self.assert_has(thin, {"body": "t", "part": "hat", "distance": 8.5})
        self.assertAlmostEqual(thin["hits"][0]["exit_distance"], 11.5)
        self.assert_has(thick, {"body": "t", "distance": 8})
        self.assert_has(beyond, {"reason": "bad_origin"})

    def test_a_trigger_is_round(self):
        zone = {"id": "zone", "shape": {**DRUM, "radius": 2}, "trigger": True}
        self.create(zone, {"id": "b", "shape": DRUM, "position": [1.8, 0, 1.8]})
        self.assertEqual(self.tick(1)["events"], [])
        events = self.tick(2, upsert=[{"id": "b", "position": [-1.8, 0, 1.8]}])["events"]
        self.assertEqual([event["type"] for event in events], ["enter", "exit"])

    def test_bad_sizes_are_named(self):
        self.refused("POST /v1/contact", {"a": DRUM, "b": {**CONE, "height": -1}}, "/b/height")
        self.refused("POST /v1/contact", {"a": {"type": "cone", "height": 1}, "b": DRUM},
                     "/a/radius")
