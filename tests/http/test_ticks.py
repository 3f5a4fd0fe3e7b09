"""Ticks: their order, atomicity and retries, and the wire form of verdicts and events."""
import json

from checks import GROUND, WorldTest, ball, sphere
from events import Reader

TICK = "POST /v1/worlds/w/tick"
CONFLICT = (409, "tick_conflict")
PUSH = {"velocity": [20, 0, 0], "seconds": 0.5}


class Ticks(WorldTest):
    def test_the_reply_always_has_every_list(self):
        self.create(tick=4)
        self.assertEqual(
            self.post("tick", time=0.5),
            {"tick": 5, "time": 0.5, "moves": [], "shots": [], "events": [], "results": []})
        self.assertEqual(self.post("tick", tick=9, time=0.5)["tick"], 9)

    def test_parts_run_in_order_however_they_are_written(self):
        self.create(ball("a", data=1))
        reply = self.post("tick", queries=[{"op": "pairs"}], upsert=[ball("a"), ball("b")],
                          remove=["a", "absent"], time=1)
        self.assertEqual(reply["results"], [{"pairs": [{"a": "a", "b": "b"}]}])
        self.assertNotIn("data", self.body("a"))

    def test_an_upsert_patches(self):
        self.create(ball("a", 1, layer="red", data=1))
        self.post("tick", time=1, upsert=[{"id": "a", "rotation": [0, 2, 0, 0]},
                                          {"id": "a", "layer": None}])
        self.assert_has(self.body("a"), {"position": [1, 0, 0], "rotation": [0, 1, 0, 0],
                                         "layer": "default", "data": 1, "epoch": 0})
        self.post("tick", time=2, upsert=[{"id": "a", "position": [0, 0, 0], "teleport": True}])
        self.assert_has(self.body("a"), {"position": [0, 0, 0], "epoch": 1})

    def test_a_shape_sent_again_still_moves_smoothly(self):
        hull = {"type": "hull", "points": [[-1, 0, 0], [0, 1, 0], [0, -1, 1], [0, -1, -1]]}
        self.create(ball("a", shape=hull))
        self.post("tick", time=1, upsert=[ball("a", 4, shape=hull, data="moved")])
        self.assert_has(self.post("raycast", origin=[-5, 0, 0], direction=[1, 0, 0], at=0.5),
                        {"distance": 6})

    def test_a_bad_part_undoes_all(self):
        self.create(ball("a"), ball("b"))
        before = self.ok("GET /v1/worlds/w")
        changes = {"time": 1, "remove": ["a"], "upsert": [ball("b", 5), ball("c")]}
        for members, pointer in (
            ({"time": None}, "/time"),
            ({"remove": ["a", None]}, "/remove/1"),
            ({"upsert": [ball("c"), {"id": "d", "position": [0, 0, 0]}]}, "/upsert/1/shape"),
            ({"upsert": [{"id": "b", "push": PUSH}]}, "/upsert/0/push"),
            ({"moves": {}}, "/moves"),
            ({"queries": 1}, "/queries"),
        ):
            with self.subTest(pointer=pointer):
                self.refused(TICK, {**changes, **members}, pointer)
                self.assertEqual(self.ok("GET /v1/worlds/w"), before)

    def test_a_retry_gets_the_same_reply_and_is_not_applied(self):
        self.create(ball("a"))
        tick = json.dumps({"tick": 1, "time": 1, "upsert": [{"id": "a", "teleport": True}],
                           "queries": [{"op": "collide", "shape": sphere()}]}).encode()
        first = self.call(TICK, tick)
        self.ok("PUT /v1/worlds/w/bodies/b", ball("b"), 201)
        self.refused(TICK, {"time": 2, "upsert": [1]}, "/upsert/0")
        again = self.call(TICK, tick)
        self.assertEqual((again.status, again.body), (200, first.body))
        self.assertEqual(self.body("a")["epoch"], 1)
        self.refused(TICK, tick + b" ", None, "exactly", CONFLICT)
        self.post("tick", time=2)
        self.refused(TICK, tick, None, "tick 2", CONFLICT)

    def test_a_tick_without_its_number_is_never_a_retry(self):
        self.create()
        self.assertEqual([self.post("tick", time=1)["tick"] for _ in range(2)], [1, 2])

    def test_a_conflict_tells_the_clock(self):
        self.create(tick=2 ** 63 - 2, time=1800000000.25)
        self.assert_has(self.refused(TICK, {"time": 3}, None, "1800000000.25", CONFLICT),
                        {"tick": 2 ** 63 - 2, "time": 1800000000.25})
        self.post("tick", time=1800000001)
        self.refused(TICK, {"time": 1800000002}, None, "advances", CONFLICT)

    def test_a_replaced_world_refuses_its_old_server(self):
        tick = {"tick": 1, "time": 1, "instance": self.create()["instance"]}
        self.ok(TICK, tick)
        self.ok("PUT /v1/worlds/w", {})
        self.refused(TICK, tick, None, "replaced", (409, "world_replaced"))

    def test_events(self):
        self.create(ball("zone", trigger=["red"]), ball("a", layer="red"), ball("b"))
        enter = {"type": "enter", "trigger": "zone", "body": "a"}
        self.assertEqual(self.post("tick", time=1)["events"], [enter])
        self.assertEqual(
            self.post("tick", time=2, remove=["a"])["events"], [{**enter, "type": "exit"}])


class Verdicts(WorldTest):
    def setUp(self):
        head = {"type": "compound", "shapes": [sphere(0.5, name="head")]}
        self.create(GROUND, ball("p", position=[0, 1, 0], mover={"max_speed": 4}),
                    ball("foe", position=[0, 1, 10], hitboxes=head, layer="foes", epoch=3))

    def test_moves(self):
        moves = [{"body": "p", "to": [1, 1, 0], "via": [[0.5, 1, 0]], "at": 0.1, "epoch": 0},
                 {"body": "p", "to": [30, 1, 0]},
                 {"body": "p", "to": [1, 1, 0], "epoch": 0},
                 {"body": "p", "motion": [0, 0, 1]}]
        fair, fast, stale, own = self.post("tick", time=0.1, moves=moves)["moves"]
        self.assertEqual(fair, {"body": "p", "accepted": True, "reason": None, "blocker": None,
                                "position": [1, 1, 0], "grounded": True, "epoch": 0, "excess": 0})
        self.assert_has(fast, {"accepted": False, "reason": "too_fast", "epoch": 1})
        self.assertGreater(fast["excess"], 20)
        self.assert_has(stale, {"accepted": False, "reason": "stale"})
        self.assert_has(own, {"accepted": True, "position": self.body("p")["position"]})

    def test_settings_with_a_derived_default_are_told_only_while_they_are_set(self):
        unset = self.body("p")["mover"]
        self.assertFalse({"min_ledge", "glide_fall_speed"} & set(unset))
        for patch, added in (({"min_ledge": 0}, {"min_ledge": 0}),
                             ({"glide_fall_speed": 4}, {"min_ledge": 0, "glide_fall_speed": 4}),
                             ({"min_ledge": None}, {"glide_fall_speed": 4}),
                             ({"glide_fall_speed": None}, {})):
            self.post("tick", time=1, upsert=[{"id": "p", "mover": patch}])
            self.assertEqual(self.body("p")["mover"], {**unset, **added})

    def test_a_push_allows_more(self):
        push = {"id": "p", "push": PUSH}
        reply = self.post("tick", time=0.5, upsert=[push], moves=[{"body": "p", "to": [9, 1, 0]}])
        self.assert_has(reply["moves"], [{"accepted": True}])

    def test_shots(self):
        shot = {"shooter": "p", "origin": [0, 1, 0], "direction": [0, 0, 2], "target": "foe"}
        shots = [{**shot, "at": -5, "all": True}, {**shot, "origin": [0, 1.75, 0]},
                 {**shot, "origin": [0, 1.75, 0], "radius": 0.5}, {**shot, "origin": [0, 1, 5]},
                 {**shot, "layers": ["default"]}]
        rewound, high, thick, afar, unseen = self.post("tick", time=1, shots=shots)["shots"]
        self.assert_has(rewound, {"accepted": True, "reason": None, "at": 0.5, "clamped": True,
                                  "hit": True, "body": "foe", "part": "head", "distance": 9.5,
                                  "epoch": 3, "hits": [{"exit_distance": 10.5}]})
        self.assert_has(high, {"reason": "missed", "hit": False, "miss_distance": 0.25, "at": 1})
        self.assert_has(thick, {"accepted": True})
        self.assert_has(afar, {"accepted": False, "reason": "bad_origin"})
        self.assert_has(unseen, {"accepted": False, "hit": False})

    def test_what_a_player_sends_fails_alone(self):
        claim = {"body": "p", "to": [0.5, 1, 0]}
        shot = {"shooter": "p", "origin": [0.5, 1, 0], "direction": [0, 0, 1]}
        moves = {"": None,
                 "/to/0": {**claim, "to": [10 ** 300, 0, 0]},
                 "/to": {"body": "p"},
                 "/body": {**claim, "body": "foe"},
                 "/via": {**claim, "via": [[0, 1, 0]] * 33},
                 "/epoch": {**claim, "epoch": 2 ** 70},
                 "/contacts": {**claim, "contacts": True},
                 "/at": {"body": "p", "motion": [0, 0, 0], "at": 0}}
        shots = {"/shooter": {**shot, "shooter": "ghost"}, "/target": {**shot, "target": "\0"},
                 "/direction": {**shot, "direction": [0, 0, 0]}, "/reach": {**shot, "reach": "far"}}
        reply = self.post("tick", time=0.1, moves=[*moves.values(), claim],
                          shots=[*shots.values(), shot])
        for part, bad in (("moves", moves), ("shots", shots)):
            wanted = [{"accepted": False, "reason": "invalid",
                       "error": {"pointer": f"/{part}/{n}{end}"}} for n, end in enumerate(bad)]
            self.assert_has(reply[part], [*wanted, {"accepted": True}])


class BesideAWall(WorldTest):
    """A wall at x = 2 ends at y = 0, in a 3D world whose up is Z and in a 2D one without up."""

    def open(self, dimensions):
        self.call("DELETE /v1/worlds/w")
        self.at = lambda *point: list(point[:dimensions])
        wall = {"type": "aabb", "min": self.at(2, -20, 0), "max": self.at(2.2, 0, 9)}
        floor = {"type": "halfspace", "normal": [0, 0, 1]}
        round_shape = sphere(type="sphere" if dimensions == 3 else "circle")
        self.create({"id": "wall", "shape": wall},
                    {"id": "p", "shape": round_shape, "position": self.at(0, -3, 1),
                     "mover": {"max_speed": 20}},
                    {"id": "foe", "shape": round_shape, "position": self.at(30, 0.5, 1)},
                    *[{"id": "floor", "shape": floor}] * (dimensions == 3),
                    dimensions=dimensions, gravity=self.at(0, 0, -10))

    def test_a_motion_tells_its_contacts_as_a_slide_does(self):
        for dimensions in (2, 3):
            self.open(dimensions)
            move = {"body": "p", "motion": self.at(3, -1, -1)}
            slide = self.post("slide", **move)
            self.assertIn("wall", [touch["body"] for touch in slide["contacts"]])
            self.assertEqual(slide["ground"] is None, dimensions == 2)
            told, untold, bad = self.post("tick", time=1, moves=[
                {**move, "contacts": True}, {**move, "contacts": False}, {**move, "contacts": 1},
            ])["moves"]
            self.assertEqual({key: told[key] for key in slide}, slide)
            self.assertEqual(set(told) - set(untold), {"ground", "contacts"})
            self.assertEqual(bad["error"]["pointer"], "/moves/2/contacts")

    def test_a_peek_inside_a_tick_is_unexposed(self):
        for dimensions in (2, 3):
            self.open(dimensions)
            reader = Reader(self.server, "w")
            self.addCleanup(reader.close)
            peek = {"body": "p", "via": [self.at(0, 0.5, 1)], "to": self.at(0, -3, 1)}
            shot = {"shooter": "p", "origin": self.at(0, 0.5, 1), "direction": self.at(1, 0, 0),
                    "target": "foe", "all": True}
            refusal = [{"accepted": False, "reason": "unexposed", "hit": False, "hits": []}]
            self.assert_has(self.post("tick", time=1, moves=[peek], shots=[shot])["shots"], refusal)
            self.assert_has(reader.tick()["shots"], refusal)
        self.assertIn(b'{kind="shot",reason="unexposed"} 2\n', self.call("GET /metrics").body)
