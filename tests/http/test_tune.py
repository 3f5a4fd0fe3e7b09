"""`collided tune`, on players whose true speed and jumps are known."""
import json
import math
import unittest

from recorded import FLOOR, TICK, WALL, WORLD, player, run_on, text_of

RATE, GRAVITY = 20, 20


def laps(speed, jump=0.0, seconds=40):
    """Round a circle beside the wall, with a jump every 3 s."""
    take_off = math.sqrt(2 * GRAVITY * jump)
    for tick in range(seconds * RATE):
        angle, flight = speed * tick / RATE / 20, tick / RATE % 3
        height = max(take_off * flight - GRAVITY * flight**2 / 2, 0)
        yield [20 * math.sin(angle), 0.9 + height, 20 * math.cos(angle) - 20]


def match(bodies, paths, arrival=lambda tick: tick, extra=lambda tick: {}):
    count = max(map(len, paths.values()))
    ticks = [{"time": (tick + 1) / RATE, "moves": [], **extra(tick)} for tick in range(count)]
    for name, path in paths.items():
        for tick, place in enumerate(path):
            ticks[arrival(tick)]["moves"].append({"body": name, "to": place})
    world = {"gravity": [0, -GRAVITY, 0], "bodies": [FLOOR, WALL, *bodies]}
    return text_of([(f"PUT {WORLD}", world), *((TICK, tick) for tick in ticks)])


def watched(name, layer="players", **mover):
    return player(name, layer, enforce=False, **mover)


def in_pixels(path, *bodies):
    """A flat world that does not give its `units_per_metre`."""
    ground = {"id": "ground", "shape": {"type": "halfspace", "normal": [0, 1]}}
    hero = {"id": "hero", "shape": {"type": "circle", "radius": 16}, "position": path[0],
            "mover": {"max_speed": 1, "enforce": False}}
    world = {"dimensions": 2, "gravity": [0, -100 * GRAVITY], "bodies": [ground, hero, *bodies]}
    ticks = [{"time": tick / RATE, "moves": [{"body": "hero", "to": place}]}
             for tick, place in enumerate(path)]
    return text_of([(f"PUT {WORLD}", world), *((TICK, tick) for tick in ticks)])


class Tune(unittest.TestCase):
    def tune(self, *files):
        done = run_on("tune", files)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return json.loads(done.stdout)["layers"]

    def assert_fits(self, mover, speed, jump):
        self.assertTrue(speed <= mover["max_speed"] <= 1.06 * speed, mover)
        self.assertTrue(0.9 * jump <= mover["jump_height"] <= 1.15 * jump, mover)

    def test_each_layer_gets_tight_settings_that_refuse_nothing(self):
        text = match([watched("ann"), watched("ogre", "beasts", blocked_by=["default"])],
                     {"ann": list(laps(7, 1.5)), "ogre": list(laps(3))})
        layers = self.tune(text)
        self.assert_fits(layers["players"]["mover"], 7, 1.5)
        self.assert_fits(layers["beasts"]["mover"], 3, 0)
        self.assertEqual(layers["beasts"]["mover"]["blocked_by"], ["default"])
        self.assertEqual((layers["players"]["claims"], layers["players"]["refused"]), (800, 0))
        self.assertNotIn("air_jumps", layers["players"]["mover"])
        flags = [f"--set={name}={value}" for name, value in layers["players"]["mover"].items()]
        self.assertEqual(run_on("replay", [text], *flags).stdout, "")

    def test_the_moment_that_needed_a_setting_shows_a_cheat(self):
        honest = match([watched("ann")], {"ann": list(laps(6, 1))})
        mixed = match([watched("ann"), watched("eve")],
                      {"ann": list(laps(6, 1.4)), "eve": list(laps(9, 1))})
        needs = self.tune(honest, mixed)["players"]["needed_by"]
        self.assertEqual({name: (need["body"], need["file"]) for name, need in needs.items()},
                         {"max_speed": ("eve", "1"), "jump_height": ("ann", "1")})

    def test_a_walk_through_a_wall_is_not_explained(self):
        ghost = [[0, 0.9, abs((tick / 4 + 10) % 20 - 10)] for tick in range(800)]
        found = self.tune(match([watched("ann"), watched("eve")],
                                {"ann": list(laps(6, 1.2)), "eve": ghost}))["players"]
        self.assert_fits(found["mover"], 6, 1.2)
        self.assertGreater(found["refused"], 0)
        self.assertEqual([(moment["body"], moment["reason"], round(moment["time"]))
                          for moment in found["unexplained"]],
                         [("eve", "blocked", time) for time in range(1, 40, 2)])

    def test_a_stall_is_put_down_to_burst(self):
        found = self.tune(match([watched("ann")], {"ann": list(laps(6, 1.2))},
                                lambda tick: 430 if 400 <= tick < 430 else tick))["players"]
        self.assertLess(found["mover"]["max_speed"], 6.4)
        self.assertTrue(1.5 <= found["mover"]["burst"] <= 2.5, found)
        self.assertEqual((found["refused"], round(found["needed_by"]["burst"]["time"])), (0, 22))

    def test_a_glide_is_granted_when_nothing_else_will_do(self):
        glide = [[0, max(80 - tick / 8, 0.9), -tick / 4] for tick in range(900)]
        glider = {**watched("ann"), "position": glide[0]}
        found = self.tune(match([glider], {"ann": glide}))["players"]
        self.assertEqual((found["mover"]["glide_fall_speed"], found["refused"]), (2, 0))
        self.assertLess(found["mover"]["jump_height"], 1)

    def test_a_platform_that_moves_in_every_tick_still_carries(self):
        deck = {"id": "deck", "shape": {"type": "box", "half_extents": [30, 1, 3]}}
        pacing = [abs((tick / 10 + 20) % 40 - 20) for tick in range(600)]
        ride = [[(tick + 1) / 2 + along, 1.9, 0] for tick, along in enumerate(pacing)]
        text = match([deck, {**watched("ann"), "position": [0, 1.9, 0]}], {"ann": ride},
                     extra=lambda tick: {"upsert": [{"id": "deck",
                                                     "position": [(tick + 1) / 2, 0, 0]}]})
        found = self.tune(text)["players"]
        self.assertLess(found["mover"]["max_speed"], 2.2)
        self.assertEqual(found["refused"], 0)

    def test_a_flat_world_in_pixels_is_tuned_in_its_own_units(self):
        ground = {"id": "ground", "shape": {"type": "halfspace", "normal": [0, -1]}}
        hero = {"id": "hero", "shape": {"type": "circle", "radius": 16}, "position": [0, -16],
                "mover": {"max_speed": 1, "enforce": False}}
        world = {"dimensions": 2, "units_per_metre": 40, "gravity": [0, 40 * GRAVITY],
                 "bodies": [ground, hero]}
        ticks = [{"time": tick / RATE, "moves": [{"body": "hero", "to": [10 * tick, 20 - 40 * y]}]}
                 for tick, (_, y, _) in enumerate(laps(5, 2))]
        found = self.tune(text_of([(f"PUT {WORLD}", world), *((TICK, tick) for tick in ticks)]))
        self.assert_fits(found["default"]["mover"], 200, 80)
        self.assertEqual(found["default"]["mover"]["tolerance"], 3.2)

    def test_pixels_need_no_units(self):
        for speed, jump in ((300, 100), (1400, 0), (50000, 900)):
            path = [[speed * tick / RATE, 16 + 100 * (y - 0.9)]
                    for tick, (_, y, _) in enumerate(laps(1, jump / 100, 20))]
            found = self.tune(in_pixels(path))["default"]
            self.assert_fits(found["mover"], speed, jump)
            self.assertEqual(found["refused"], 0)
            self.assertEqual(set(found["mover"]) & {"air_jumps", "glide_fall_speed"}, set())

    def test_a_wide_mover_gets_the_tolerance_that_whole_pixels_need(self):
        wall = {"id": "wall", "shape": {"type": "aabb", "min": [215, 0], "max": [300, 900]}}
        path = [[200 - abs(10 * (tick % 40) - 200), 16] for tick in range(200)]
        found = self.tune(in_pixels(path, wall))["default"]
        self.assertEqual(found["refused"], 0)
        self.assertTrue(0.5 <= found["mover"]["tolerance"] <= 1.5, found)

    def test_a_layer_cannot_have_two_units(self):
        def walk(layer, units):
            world = {"units_per_metre": units, "bodies": [FLOOR, watched("ann", layer)]}
            tick = {"time": 1, "moves": [{"body": "ann", "to": [1, 0.9, 0]}]}
            return text_of([(f"PUT {WORLD}", world), (TICK, tick)])
        whole, half = walk("a", 1), walk("a", 2)
        for files, second in (([whole, half], 1), ([whole + half], 0)):
            done = run_on("tune", files)
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn("`a` has a `units_per_metre` of 1 in 0, but of 2 in the world `w` of "
                          f"{second}", done.stderr)
        self.assertEqual(set(self.tune(whole, walk("b", 2))), {"a", "b"})

    def test_a_repeated_tick_counts_once(self):
        text = match([watched("ann")], {"ann": list(laps(6, seconds=5))},
                     extra=lambda tick: {"tick": tick + 1})
        world, *ticks = text.splitlines(keepends=True)
        self.assertEqual(self.tune(world + b"".join(2 * tick for tick in ticks)), self.tune(text))

    def test_an_edit_that_now_teleports_makes_no_claim_stale(self):
        start = [(f"PUT {WORLD}", {"bodies": [FLOOR, {**player("ann"), "position": [0, 0.9, 4]},
                                              WALL]}),
                 (TICK, {"time": 1, "moves": [{"body": "ann", "to": [0, 0.9, 6]}]})]
        x, y, z = json.loads(run_on("replay", [text_of(start)], "--json").stdout)["position"]
        edits = [(f"PATCH {WORLD}/bodies/ann", edit)
                 for edit in ({"epoch": 1}, {"position": [x, y, z]})]
        run = [(TICK, {"time": 1 + tick / RATE,
                       "moves": [{"body": "ann", "to": [x, y, z - tick / 4], "epoch": 1}]})
               for tick in range(1, 600)]
        found = self.tune(text_of(start + edits + run))["players"]
        self.assertLessEqual(found["refused"], 1)
        self.assertGreaterEqual(found["mover"]["max_speed"], 5)

    def test_a_cut_off_file_is_tuned_as_far_as_it_goes(self):
        done = run_on("tune", [match([watched("ann")], {"ann": list(laps(6))})[:-20]])
        self.assertEqual(done.returncode, 1)
        self.assertIn("ends at line 801", done.stderr)
        self.assertEqual(json.loads(done.stdout)["layers"]["players"]["claims"], 799)

    def test_without_claims_there_is_nothing_to_tune(self):
        done = run_on("tune", [text_of([(f"PUT {WORLD}", {})])])
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("no mover made a claim", done.stderr)
