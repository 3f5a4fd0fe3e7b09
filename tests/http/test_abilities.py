"""Further jumps, ladders, pads and pauses: their members, and that they outlast a crash."""
import tempfile
from typing import Any

from checks import GROUND, WorldTest, ball
from harness import Server

WORLD = "/v1/worlds/w"
LAUNCH = {"velocity": [0, 20, 0], "seconds": 0.1}


def player(**mover: Any) -> dict[str, Any]:
    return ball("p", position=[0, 1, 0], mover={"max_speed": 6, **mover})


def zone(**members: Any) -> dict[str, Any]:
    return {"id": "zone", "shape": {"type": "aabb", "min": [-1, 0, -1], "max": [1, 0.1, 1]},
            "trigger": True, **members}


def claim(time: float, *to: float, **members: Any) -> dict[str, Any]:
    return {"time": time, "moves": [{"body": "p", "to": to}], **members}


class Members(WorldTest):
    def test_they_read_back_and_null_removes_them(self):
        jumps = {"air_jumps": 2, "wall_jumps": 3, "wall_slide_speed": 0}
        self.create(player(**jumps), zone(climb=0, launch=LAUNCH))
        self.assert_has(self.body("p")["mover"], jumps)
        self.assert_has(self.body("zone"), {"climb": 0, "launch": LAUNCH})
        self.post("tick", time=1, upsert=[{"id": "p", "mover": dict.fromkeys(jumps)},
                                          {"id": "zone", "climb": None, "launch": None}])
        self.assert_has(self.body("p")["mover"], {"air_jumps": 0, "wall_jumps": 0})
        self.assertNotIn("wall_slide_speed", self.body("p")["mover"])
        self.assertFalse({"climb", "launch"} & set(self.body("zone")))

    def test_bad_ones_are_named(self):
        self.create(player(), zone(climb=3))
        for patch, pointer, words in (
            ({"id": "p", "mover": {"air_jumps": 1.5}}, "/mover/air_jumps", "whole"),
            ({"id": "p", "mover": {"wall_jumps": -1}}, "/mover/wall_jumps", "whole"),
            ({"id": "p", "climb": 3}, "/climb", "only for a trigger"),
            ({"id": "p", "launch": LAUNCH}, "/launch", "only for a trigger"),
            ({"id": "zone", "trigger": False}, "/trigger", "`climb`"),
            ({"id": "zone", "launch": {"velocity": [0, 1, 0]}}, "/launch/seconds", ""),
        ):
            with self.subTest(pointer=pointer):
                self.refused(f"POST {WORLD}/tick", {"time": 1, "upsert": [patch]},
                             "/upsert/0" + pointer, words)
        self.refused(f"POST {WORLD}/tick", {"time": 1, "paused": -1}, "/paused", "negative")

    def test_a_mover_that_holds_a_ladder_may_shoot(self):
        self.create(player(), zone(climb=3), gravity=[0, -20, 0])
        shot = {"shooter": "p", "origin": [0, 1, 0], "direction": [1, 0, 0]}
        self.post("tick", **claim(0.1, 0, 1, 0))
        self.assertIsNone(self.post("tick", time=5, shots=[shot])["shots"][0]["reason"])
        self.post("tick", time=5, remove=["zone"])
        reply = self.post("tick", time=7, shots=[shot])
        self.assertEqual(reply["shots"][0]["reason"], "bad_origin")


class Crashes(WorldTest):
    def reason_after_a_crash(self, bodies: list[Any], before: Any, after: Any) -> Any:
        with tempfile.TemporaryDirectory() as folder:
            with Server("--data", folder) as first:
                first.call(f"PUT {WORLD}", {"gravity": [0, -20, 0], "bodies": [GROUND, *bodies]})
                reply = first.call(f"POST {WORLD}/tick", before).json
                self.assertTrue(reply["moves"][0]["accepted"])
                first.crash()
            with Server("--data", folder) as second:
                return second.call(f"POST {WORLD}/tick", after).json["moves"][0]["reason"]

    def test_a_flight_from_a_pad_goes_on(self):
        bodies = [player(), zone(launch=LAUNCH)]
        rising = claim(0.25, 0, 5.3, 0)
        self.assertIsNone(self.reason_after_a_crash(bodies, rising, claim(0.9, 0, 10.9, 0)))
        too_high = claim(0.9, 0, 12, 0)
        self.assertEqual(self.reason_after_a_crash(bodies, rising, too_high), "airborne")

    def test_a_pause_goes_on(self):
        paused = claim(2, 1, 1, 0, paused=2)
        self.assertIsNone(self.reason_after_a_crash([player()], paused, claim(2.1, 12, 1, 0)))
