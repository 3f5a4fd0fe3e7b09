"""Concave polygons, polylines and tiles, in requests, worlds, the referee and the store."""
import itertools
import tempfile
from typing import Any

from checks import RouteTest, WorldTest
from everything import send
from harness import Server, problem

POINT = {"type": "point", "position": [0, 0]}
BOX = {"type": "rectangle", "half_extents": [6, 8]}
MOVERS = [BOX, {"type": "circle", "radius": 8}, {"type": "capsule", "radius": 6, "height": 16},
          {"type": "polygon", "points": [[0, -8], [7, 0], [4, 8], [-4, 8], [-7, 0]]}]
UP = [0, -1]


def tiles(*rows: str, **members: Any) -> dict[str, Any]:
    return {"type": "tiles", "cells": [[int(cell == "#") for cell in row] for row in rows],
            "size": [16, 16], **members}


# Y is down. The floor's top lies at y = 64, and the wall's face at x = 96.
ROOM = tiles(*["......##"] * 4, "########", "########")
OUTLINE = {"type": "polygon", "points": [[0, 64], [32, 64], [64, 64], [96, 64], [96, 32], [96, 0],
                                         [128, 0], [128, 96], [48, 80], [0, 96]]}
LINE = {"type": "polyline", "points": OUTLINE["points"][:6]}


class Requests(RouteTest):
    def test_hits_name_a_cell_a_segment_or_neither(self):
        for shape, names in ((ROOM, {"cell": [2, 4]}), (LINE, {"segment": 1}), (OUTLINE, {})):
            parts = {"type": "compound", "shapes": [{**shape, "name": "n"}]}
            for target, wanted in ((shape, names), (parts, {**names, "part": "n"})):
                hit = self.ok("POST /v1/raycast",
                              {"target": target, "origin": [40, 0], "direction": [0, 1]})
                self.assertEqual(hit, {"hit": True, "distance": 64, "point": [40, 64],
                                       "normal": UP, "inside": False, **wanted})

    def test_bad_members(self):
        for shape, pointer, words in (
            ({**ROOM, "cells": [[1, 0], [1]]}, "/cells/1", "equally long"),
            ({**ROOM, "cells": [1, 0]}, "/cells/0", "array"),
            ({**ROOM, "cells": [[1, 0.5]]}, "/cells/0/1", "whole number"),
            ({**ROOM, "cells": [[1, None]]}, "/cells/0/1", "whole number"),
            ({**ROOM, "cells": [[]]}, "/cells", "no cells"),
            ({**ROOM, "cells": []}, "/cells", "no cells"),
            ({**ROOM, "size": [16, 0]}, "/size", "above 0"),
            ({**ROOM, "size": [1e9, 1]}, "/size", "too large"),
            ({**LINE, "points": [[0, 0]]}, "/points", "two points"),
        ):
            with self.subTest(shape=shape):
                self.refused("POST /v1/contact", {"a": POINT, "b": shape}, "/b" + pointer, words)

    def test_they_have_no_common_region(self):
        for shape, words in ((ROOM, "tiles"), (LINE, "polyline"), (OUTLINE, "concave")):
            self.refused("POST /v1/intersect", {"a": shape, "b": BOX}, "/a", words)

    def test_limits(self):
        with Server("--max-hull-points", "5", "--max-mesh-triangles", "47") as server:
            for shape in ROOM, LINE, OUTLINE:
                reply = server.call("POST /v1/collide", {"a": POINT, "b": shape})
                self.assertEqual(problem(reply), (422, "too_complex"))

    def test_they_outlast_a_restart(self):
        bodies = [{"id": i, "shape": shape} for i, shape in enumerate((ROOM, LINE, OUTLINE))]
        ray = {"origin": [40, 0], "direction": [0, 1], "all": True}
        with tempfile.TemporaryDirectory() as data:
            with Server("--data", data) as server:
                send(server, "PUT /v1/worlds/w", {"dimensions": 2, "bodies": bodies})
                before = send(server, "POST /v1/worlds/w/raycast", ray)
            with Server("--data", data) as server:
                self.assertEqual(send(server, "POST /v1/worlds/w/raycast", ray), before)
                self.assertEqual(send(server, "GET /v1/worlds/w/bodies/0")["shape"], ROOM)
        self.assert_has(before["hits"], [{"exit_distance": 96}, {"exit_distance": 64},
                                         {"exit_distance": 96 - 40 / 3}])


class Worlds(WorldTest):
    def level(self, *bodies: Any, mover: Any = BOX, position: Any = (8, 56),
              **settings: Any) -> None:
        self.call("DELETE /v1/worlds/w")
        player = {"id": "p", "shape": mover, "position": position, "layer": "players",
                  "mover": {"max_speed": 200, "jump_height": 40, "step_height": 0, **settings}}
        self.create(player, *bodies, dimensions=2, gravity=[0, 900], units_per_metre=16)
        self.time = 0.0

    def move(self, seconds: float = 0.05, **move: Any) -> Any:
        self.time += seconds
        return self.post("tick", time=self.time, moves=[{"body": "p", **move}])["moves"][0]

    def assert_near(self, verdict: Any, x: float, y: float) -> None:
        self.assertAlmostEqual(verdict["position"][0], x, delta=0.01, msg=verdict)
        self.assertAlmostEqual(verdict["position"][1], y, delta=0.01, msg=verdict)

    def test_none_is_a_mover(self):
        self.level()
        for shape in ROOM, LINE, OUTLINE:
            self.refused("PATCH /v1/worlds/w/bodies/p", {"shape": shape}, "/shape", "convex")

    def test_no_seam_catches_a_mover_on_a_floor_or_a_wall(self):
        for shape in ROOM, LINE, OUTLINE:
            for mover, half_width in zip(MOVERS, (6, 8, 6, 7)):
                with self.subTest(shape=shape["type"], mover=mover["type"]):
                    self.level({"id": "level", "shape": shape}, mover=mover)
                    for x in range(18, 88, 10):
                        self.assert_has(self.move(to=[x, 56]), {"accepted": True, "grounded": True})
                    wall = 96 - half_width
                    self.assert_near(self.move(motion=[-52, 2]), 26, 56)
                    self.assert_near(self.move(motion=[99, 2]), wall, 56)
                    self.assert_near(self.move(motion=[2, -48]), wall, 8)
                    self.assert_near(self.move(motion=[2, 99]), wall, 56)

    def test_a_mover_with_no_area_cannot_go_down_a_seam(self):
        for mover in POINT, {"type": "segment", "points": [[0, -8], [0, 0]]}:
            self.level({"id": "level", "shape": ROOM}, mover=mover, position=[32, 60], flying=True)
            self.assert_has(self.move(1, to=[32, 110]), {"reason": "blocked"})
            self.assert_near(self.move(motion=[0, 50]), 32, 64)

    def test_a_buried_mover_takes_the_nearest_way_out(self):
        for place, way_out in (([90, 30], (90, -5)), ([139, 77], (165, 77))):
            self.level({"id": "level", "shape": tiles(*["#" * 10] * 10)}, position=place,
                       mover={"type": "circle", "radius": 5})
            self.assert_near(self.move(motion=[0, 0]), *way_out)

    def test_a_mover_comes_out_of_tiles_much_smaller_than_itself(self):
        sand = {"type": "tiles", "cells": [[1] * 80] * 50, "size": [0.5, 0.5]}
        for mover in MOVERS:
            with self.subTest(mover=mover["type"]):
                self.level({"id": "level", "shape": sand}, mover=mover, position=[19, 2])
                self.assert_has(self.move(to=[20, 2]), {"accepted": True})
                self.assert_has(self.move(to=[20, 9]), {"reason": "blocked"})
                self.assert_near(self.move(motion=[0, 0]), 20, -8)

    def test_tiles_that_are_all_dug_out_meet_nothing(self):
        self.level({"id": "level", "shape": ROOM, "angle": 1}, position=[0, -20], flying=True)
        self.post("tick", time=0, upsert=[{"id": "level", "shape": tiles("..", "..")}])
        self.assert_has(self.move(1, to=[0, 0]), {"accepted": True})
        self.assertEqual(self.post("contact", body="p", max_distance=99)["contacts"], [])
        self.assertEqual(self.post("pairs")["pairs"], [])
        self.assert_has(self.post("visible", among=["players", "default"])["viewers"],
                        [{"sees": ["p"]}, {"sees": ["level"]}])

    def test_the_referee_names_what_was_met(self):
        for shape, names in ((ROOM, {"cell": [6, 3]}), (LINE, {"segment": 3})):
            self.level({"id": "level", "shape": shape}, position=[88, 56])
            self.assert_has(self.move(to=[99, 56]), {"reason": "blocked", "evidence": names})
            self.assert_has(self.ok("GET /v1/worlds/w/conduct")["movers"][0]["recent"],
                            [{"evidence": names}])
            self.assert_has(self.move(motion=[9, 0], contacts=True), {"contacts": [names]})
            for radius in 0, 1:
                shot = {"shooter": "p", "origin": [88, 56], "direction": [1, 0], "radius": radius}
                self.assert_has(self.post("tick", time=self.time, shots=[shot])["shots"], [names])

    def test_one_way_tiles_carry_only_on_top(self):
        platform = {"id": "deck", "shape": tiles("....", "####", "####"), "one_way": UP}
        for mover, half_width in zip(MOVERS, (6, 8, 6, 7)):
            with self.subTest(mover=mover["type"]):
                self.level(platform, {"id": "level", "shape": ROOM}, mover=mover)
                self.assert_near(self.move(motion=[0, -60]), 8, -4)
                self.assert_near(self.move(motion=[0, 30]), 8, 8)
                self.assert_near(self.move(motion=[48, 1]), 56, 8)
                # It falls past the platform's end, a hair inside it.
                x = 64 + half_width - 0.3
                fall = {"body": "p", "from": [x, 22], "motion": [0, 20]}
                self.assert_near(self.post("slide", **fall), x, 42)

    def test_a_ladder_of_tiles(self):
        ladder = {"id": "ladder", "shape": tiles(*"####"), "trigger": True, "climb": 80}
        self.level(ladder, {"id": "level", "shape": ROOM}, jump_height=0)
        for y in range(52, 0, -4):
            self.assert_has(self.move(to=[8, y]), {"accepted": True})

    def test_a_trigger_is_one_zone_even_for_a_point_on_its_seams(self):
        for shape in ROOM, OUTLINE:
            self.level({"id": "zone", "shape": shape, "trigger": ["dots"]},
                       {"id": "dot", "shape": POINT, "position": [112, -8], "layer": "dots"})
            events = [[event["type"] for event in self.post(
                "tick", time=time, upsert=[{"id": "dot", "position": place}])["events"]]
                for time, place in enumerate(([112, 16], [112, 80], [96, 72], [96, 200]), 1)]
            self.assertEqual(events, [["enter"], [], [], ["exit"]])

    def test_the_past_has_the_cells_that_it_had(self):
        self.level({"id": "level", "shape": ROOM})
        self.post("tick", time=0.1)
        self.post("tick", time=0.2, upsert=[{"id": "level", "shape": tiles(*[".."] * 5, ".#")}])
        ray = {"origin": [24, 0], "direction": [0, 1]}
        self.assert_has(self.post("raycast", **ray), {"cell": [1, 5]})
        self.assert_has(self.post("raycast", at=0.05, **ray), {"cell": [1, 4]})

    def test_a_grenade_and_a_look_meet_no_seam(self):
        for shape in ROOM, OUTLINE:
            self.level({"id": "level", "shape": shape}, position=[32, 20])
            for run, radius in itertools.product((-30, -10, 0, 10, 30, 200), (0, 2)):
                flight = self.post("trajectory", origin=[32 - run, 54 - radius], radius=radius,
                                   velocity=[run, 10], seconds=2, gravity=[0, 0], exclude=["p"])
                self.assert_has(flight, {"hit": True, "normal": UP})
            self.assert_has(self.post("trajectory", origin=[112, 72], velocity=[0, 1], seconds=1),
                            {"hit": True, "time": 0})
            self.ok("PUT /v1/worlds/w/bodies/below",
                    {"shape": BOX, "position": [32, 200], "layer": "players"}, 201)
            self.assert_has(self.post("visible", among=["players"])["viewers"],
                            [{"sees": []}, {"sees": []}])
