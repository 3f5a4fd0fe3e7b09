"""The evidence for a refusal, and the conduct that is kept of each player."""
import unittest

import msgpack
from checks import GROUND, WorldTest, ball, sphere
from events import Reader
from harness import Server, problem
from tokens import ADMIN, FLAGS, scoped

WALL = {"id": "wall", "shape": {"type": "compound", "shapes": [
    {"type": "aabb", "name": "bricks", "min": [2, 0, -20], "max": [2.2, 9, 20]}]}}
CONDUCT = "GET /v1/worlds/w/conduct"
NONE_REFUSED = {"too_fast": 0, "blocked": 0, "airborne": 0}


def player(name="p", position=(0, 1, 0), **mover):
    return ball(name, position=position, mover={"max_speed": 6, **mover})


def claim(*to, body="p", **members):
    return {"body": body, "to": to, **members}


class Evidence(WorldTest):
    def verdict(self, time, *to, **members):
        return self.post("tick", time=time, moves=[claim(*to, **members)])["moves"][0]

    def test_only_refused_claims_have_it(self):
        self.create(GROUND, player())
        moves = [claim(0.1, 1, 0), claim(-9, 1, 0), claim(0, 1, 0, epoch=0), {"body": "p"},
                 {"body": "p", "motion": [0, 0, 0]}]
        verdicts = self.post("tick", time=0.1, moves=moves)["moves"]
        self.assertEqual([sorted({"late", "evidence"} & set(each)) for each in verdicts],
                         [[], ["evidence", "late"], [], [], []])

    def test_each_allowance_is_named(self):
        self.create(*(player(name, (0, 99, 0), max_fall_speed=10) for name in "abc"),
                    gravity=[0, -10, 0])
        for name, to, evidence in [
                ("a", (4, 99, 0), {"allowance": "distance", "had": 3.08, "needed": 4}),
                ("b", (0, 119, 0), {"allowance": "rising", "needed": 20}),
                ("c", (4, 90, 0), {"allowance": "falling", "had": 5.08, "needed": 9})]:
            self.assert_has(self.verdict(0, *to, body=name), {"late": False, "evidence": evidence})

    def test_what_was_struck_is_named(self):
        self.create(GROUND, WALL, player(position=(0.9, 1, 0)))
        self.assert_has(self.verdict(0.1, 3.3, 1, 0)["evidence"],
                        {"body": "wall", "part": "bricks", "point": [2, 1, 0],
                         "normal": [-1, 0, 0]})

    def test_a_turn_strikes_too(self):
        plank = {**player(position=(1.5, 0), turns="free"),
                 "shape": {"type": "rectangle", "half_extents": [0.2, 1]}}
        self.create({"id": "wall", "shape": {"type": "aabb", "min": [2, -9], "max": [3, 9]}}, plank,
                    dimensions=2)
        verdict = self.verdict(0.1, 1.5, 0, angle=1.5)
        self.assert_has(verdict, {"reason": "blocked",
                                  "evidence": {"body": "wall", "normal": [-1, 0]}})
        self.assertAlmostEqual(verdict["evidence"]["point"][0], 2, delta=0.5)

    def test_a_way_that_is_only_too_high_strikes_nothing(self):
        self.create(GROUND, player())
        self.assert_has(self.verdict(0.1, 0, 1, 0, via=[[0, 5, 0]]),
                        {"reason": "blocked", "evidence": {"point": None, "normal": None}})

    def test_the_footing_is_the_one_that_allows_most(self):
        ledge = {"id": "ledge", "shape": {"type": "aabb", "min": [-9, 0, -9], "max": [0, 0.6, 9]}}
        self.create(GROUND, ledge, player(position=(-1, 1.6, 0)))
        self.assertTrue(self.verdict(0.1, -0.5, 1.6, 0)["accepted"])
        self.assertTrue(self.verdict(0.2, 0, 1.6, 0)["accepted"])
        self.assertTrue(self.verdict(0.3, 1.2, 1.6, 0)["accepted"])
        verdict = self.verdict(0.4, 1.3, 4, 0)
        evidence = verdict["evidence"]
        self.assertAlmostEqual(evidence["footing"][1], 1.6, delta=0.01)
        self.assertLess(evidence["footing"][0], 0.3)
        self.assertEqual((verdict["reason"], evidence["time"]), ("airborne", 0.3))
        self.assertAlmostEqual(evidence["limit"], 4 - verdict["excess"])

    def test_in_a_fall_it_is_where_the_mover_was_put(self):
        self.create(player(position=(3, 50, 0)), time=7)
        self.assert_has(self.verdict(9, 3, 50, 0),
                        {"late": True, "evidence": {"footing": [3, 50, 0], "time": 7}})


class Conduct(WorldTest):
    def movers(self, query=""):
        return self.ok(CONDUCT + query)["movers"]

    def test_it_counts_and_keeps_what_the_stream_tells(self):
        self.create(GROUND, WALL, player(), player("foe", (5, 1, 0)), player("idle", (-9, 1, 0)))
        reader = Reader(self.server, "w")
        self.addCleanup(reader.close)
        shot = {"shooter": "foe", "origin": [5, 1, 0], "direction": [-1, 0, 0], "target": "p"}
        shots = [{**shot, "all": True}, {**shot, "origin": [9, 9, 9]},
                 {**shot, "direction": [0, 1, 0]}, {"shooter": "foe"}]
        self.post("tick", time=0.1, shots=shots,
                  moves=[claim(0.9, 1, 0), claim(2.9, 1, 0, at=0.05, epoch=0),
                         claim(0, 1, 0, epoch=0), claim(0, 1), claim(0, 1, 0, body=7), []])
        first = reader.tick()
        self.post("tick", time=2, moves=[claim(-5, 1, 0), {"body": "idle", "motion": [0, 0, 0]}])
        second = reader.tick()
        self.assert_has(first["moves"], [{"at": None, "claimed_epoch": None},
                                         {"at": 0.05, "claimed_epoch": 0}, {"reason": "stale"},
                                         {"reason": "invalid", "body": "p"}, {"body": "7"}, {}])
        self.assertEqual(first["shots"][3]["shooter"], "foe")
        self.assertEqual(self.movers(), [
            {"body": "foe", "claims": 0, "refused": NONE_REFUSED, "late": 0, "shots": 3,
             "refused_shots": 2,
             "recent": [{"tick": 1, "time": 0.1, **each} for each in first["shots"][:2]]},
            {"body": "p", "claims": 4, "refused": {**NONE_REFUSED, "blocked": 1}, "late": 1,
             "shots": 0, "refused_shots": 0,
             "recent": [{"tick": 1, "time": 0.1, **first["moves"][1]},
                        {"tick": 2, "time": 2, **second["moves"][0]}]}])

    def test_it_keeps_the_last_sixteen(self):
        self.create(GROUND, player("a b/c"), player())
        for tick in range(1, 41):
            self.post("tick", time=0, moves=[claim(tick + 9, 1, 0, body="a b/c"), claim(0, 1, 0)])
        [mover] = self.movers("?body=a%20b%2Fc")
        self.assertEqual(mover["refused"]["too_fast"], 40)
        self.assertEqual([each["tick"] for each in mover["recent"]], list(range(25, 41)))
        self.assertEqual(self.movers("?body=nobody"), [])
        self.refused(CONDUCT + "?body=", None, None, "`body` must be")

    def test_only_committed_ticks_count(self):
        self.create(GROUND, player())
        tick = {"tick": 1, "time": 0.1, "moves": [claim(9, 1, 0)]}
        self.assertEqual(self.call("POST /v1/worlds/w/tick", {**tick, "shots": 7}).status, 422)
        self.assertEqual(self.movers(), [])
        self.assertEqual(self.post("tick", **tick), self.post("tick", **tick))
        self.assert_has(self.movers(), [{"claims": 1, "recent": [{"tick": 1}]}])

    def test_a_tick_that_outgrows_its_quick_try_counts_once(self):
        self.create(GROUND, player(), durable=False)
        self.post("tick", time=0.1, moves=[claim(9, 1, 0)] * 1000)
        self.assert_has(self.movers(), [{"claims": 1000, "refused": {"too_fast": 1000}}])

    def test_the_last_thousand_removed_are_kept(self):
        names = [f"{number:04}" for number in range(1100)]
        self.create(*(player(name) for name in names), durable=False)
        self.post("tick", time=0, moves=[claim(9, 1, 0, body=name) for name in reversed(names)])
        self.ok("DELETE /v1/worlds/w/bodies/0000", status=204)
        self.post("tick", time=0, remove=names[1:50])
        self.post("tick", time=0, upsert=[player("0001")])
        self.post("tick", time=0, remove=names[50:-1], moves=[claim(0, 1, 0, body="0001")])
        movers = self.movers()
        self.assertEqual([each["body"] for each in movers], ["0001", *names[99:]])
        self.assertEqual(movers[0]["claims"], 2)

    def test_other_bodies_that_shot_do_not_push_removed_movers_out(self):
        names = [f"{number:04}" for number in range(1100)]
        self.create(player("runner"), player("sniper"), *map(ball, names), durable=False)
        shots = [{"shooter": name, "origin": [0, 99, 0], "direction": [0, 1, 0]}
                 for name in ("sniper", *names)]
        self.post("tick", time=0, moves=[claim(9, 1, 0, body="runner")], shots=shots)
        self.post("tick", time=0, remove=["runner", "sniper"])
        self.post("tick", time=0, remove=names)
        self.assertEqual([each["body"] for each in self.movers()],
                         [*names[100:], "runner", "sniper"])

    def test_a_new_world_starts_clean(self):
        self.create(GROUND, player())
        self.post("tick", time=0.1, moves=[claim(9, 1, 0)])
        self.ok("PUT /v1/worlds/w", {"bodies": [player()]})
        self.assertEqual(self.movers(), [])

    def test_counts_are_integers_in_messagepack(self):
        self.create(GROUND, player())
        self.post("tick", time=0, moves=[claim(9, 1, 0, epoch=0)])
        packed = self.call(CONDUCT, None, {"Accept": "application/msgpack"}).body
        [mover] = msgpack.unpackb(packed)["movers"]
        self.assertEqual([mover], self.movers())
        [refusal] = mover["recent"]
        counts = [mover[key] for key in ("claims", "late", "shots", "refused_shots")]
        counts += [*mover["refused"].values(), refusal["tick"], refusal["claimed_epoch"]]
        self.assertEqual({type(count) for count in counts}, {int})
        self.assertIs(type(refusal["evidence"]["needed"]), float)


class Rights(unittest.TestCase):
    def test_a_player_may_not_read_it(self):
        with Server(*FLAGS) as server:
            server.call("PUT /v1/worlds/w", {"bodies": [{"id": "a", "shape": sphere()}]}, ADMIN)
            self.assertEqual(server.call(CONDUCT, None, scoped("read", "w")).json, {"movers": []})
            for token in (scoped("query", "w", layers=["default"]), scoped("read", "other")):
                self.assertEqual(problem(server.call(CONDUCT, None, token)), (403, "forbidden"))


if __name__ == "__main__":
    unittest.main()
