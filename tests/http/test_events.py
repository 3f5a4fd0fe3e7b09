"""The event stream: what it tells, and when it ends."""
import random
import threading
import unittest

from checks import GROUND, WorldTest, ball, sphere
from events import Reader
from harness import Server, problem, wait_for
from wire import Wire, head

PLAYER = ball("p", position=[0, 1, 0], mover={"max_speed": 6})


def random_patch(dice):
    choices = {
        "position": [[0, 0, 0], [dice.uniform(-3, 3), 1, dice.uniform(-3, 3)]],
        "rotation": [None, [dice.random(), 1, 0, dice.random()]],
        "velocity": [None, [dice.random(), 0, 0]],
        "layer": [None, "a", "b"],
        "trigger": [None, True, ["a"]],
        "hitboxes": [None, {"type": "compound", "shapes": [sphere(dice.random(), name="head")]}],
        "mover": [None, {"max_speed": 5, "blocked_by": None}, {"max_speed": 4, "blocked_by": []},
                  {"max_speed": 5, "min_ledge": 0, "glide_fall_speed": None},
                  {"max_speed": 5, "min_ledge": None, "glide_fall_speed": 4}],
        "epoch": [0, dice.randrange(9)],
        "data": [None, {"note": "two\nlines", "n": dice.random()}],
        "shape": [sphere(), sphere(dice.random())],
    }
    return {key: dice.choice(choices[key]) for key in dice.sample(list(choices), dice.randrange(3))}


def random_change(dice, present, time):
    name = dice.choice("abcdef")
    path = f"/v1/worlds/w/bodies/{name}"
    if dice.random() < 0.3:
        edits = [(f"PATCH {path}", random_patch(dice)), (f"DELETE {path}", None)]
        return dice.choice([(f"PUT {path}", ball(name))] + (edits if name in present else []))
    removed = dice.sample("abcdef", dice.randrange(2))
    upserts = [{**({"id": each} if each in present - set(removed) else ball(each)),
                "teleport": dice.random() < 0.2, **random_patch(dice)}
               for each in dice.sample("abcdef", 3)]
    moves = [{"body": each, dice.choice(["to", "motion"]): [dice.uniform(-5, 5), 1, 0]}
             for each in "abc"]
    return "POST /v1/worlds/w/tick", {"time": time, "remove": removed, "upsert": upserts,
                                      "moves": moves}


class Events(WorldTest):
    def follow(self):
        reader = Reader(self.server, "w")
        self.addCleanup(reader.close)
        return reader

    def test_a_reader_keeps_an_exact_copy(self):
        self.create(GROUND)
        reader, dice = self.follow(), random.Random(1)
        self.assertEqual(reader.response.headers["Content-Type"], "text/event-stream")
        for time in range(400):
            self.assertEqual(reader.copy(), self.ok("GET /v1/worlds/w"))
            present = {body["id"] for body in reader.copy()["bodies"]}
            reply = self.call(*random_change(dice, present, time / 10))
            self.assertLess(reply.status, 300, reply.body)
            reader.tick()

    def test_verdicts_come_with_what_was_asked(self):
        self.create(GROUND, PLAYER, ball("foe", position=[5, 1, 0]), ball("zone", trigger=True))
        reader = self.follow()
        shot = {"shooter": "p", "origin": [0, 1, 0], "direction": [2, 0, 0], "target": "foe"}
        claim = {"body": "p", "to": {"x": 0.5, "y": 1, "z": 0}, "via": [[0.2, 1, 0]]}
        reply = self.post("tick", time=1, shots=[shot, {}],
                          moves=[claim, {"body": "nobody"},
                                 {"body": "p", "motion": [-0.5, 0, 0], "drop": True}])
        event = reader.tick()
        asked = [{"to": [0.5, 1, 0], "via": [[0.2, 1, 0]], "at": None, "claimed_epoch": None},
                 {"body": "nobody"}, {"motion": [-0.5, 0, 0], "drop": True}]
        self.assertEqual(event["moves"], [{**a, **b} for a, b in zip(asked, reply["moves"])])
        fired = {**shot, "direction": [1, 0, 0], "radius": 0, "max_distance": None}
        self.assertEqual(event["shots"], [{**fired, **reply["shots"][0]}, reply["shots"][1]])
        self.assertIn({"type": "enter", "trigger": "zone", "body": "p"}, event["events"])
        self.assertEqual([set(patch) for patch in event["upsert"]],
                         [{"id", "position", "rotation", "velocity", "epoch"}])

    def test_a_new_velocity_is_told_as_motion(self):
        self.create(ball("a", hitboxes={"type": "compound", "shapes": [sphere()]}, data="long"))
        reader = self.follow()
        self.post("tick", time=1, upsert=[{"id": "a", "velocity": [1, 2, 3]}])
        self.assertEqual(reader.tick()["upsert"], [{
            "id": "a", "position": [0, 0, 0], "rotation": [0, 0, 0, 1], "velocity": [1, 2, 3],
            "epoch": 0}])

    def test_a_body_that_is_made_again_is_told_as_removed_too(self):
        self.create(ball("a"))
        reader = self.follow()
        self.post("tick", time=1, remove=["a"], upsert=[ball("a", 5)])
        event = reader.tick()
        self.assertEqual(event["remove"], ["a"])
        self.assertEqual([patch["id"] for patch in event["upsert"]], ["a"])
        self.assertEqual(reader.copy(), self.ok("GET /v1/worlds/w"))

    def test_only_committed_changes_are_told(self):
        self.create()
        reader = self.follow()
        self.ok("POST /v1/worlds/w/tick", {"time": 1, "upsert": [ball("a"), {"id": "b"}]}, 422)
        for number in (5, 5, 6):
            self.post("tick", tick=number, time=2)
        self.assertEqual([reader.tick()["tick"], reader.tick()["tick"]], [5, 6])

    def test_no_tick_falls_between_the_snapshot_and_the_rest(self):
        self.create()
        client, done = self.server.client(), threading.Event()

        def keep_ticking():
            while not done.is_set():
                client.call("POST /v1/worlds/w/tick", {"time": 1})

        ticker = threading.Thread(target=keep_ticking)
        ticker.start()
        self.addCleanup(ticker.join)
        self.addCleanup(done.set)
        for _ in range(40):
            reader = self.follow()
            self.assertEqual([reader.tick()["tick"] - reader.snapshot["tick"] for _ in range(3)],
                             [1, 2, 3])
            reader.close()

    def test_it_ends_with_its_world_but_after_its_events(self):
        self.create()
        for line, body in (("PUT /v1/worlds/w", {}), ("DELETE /v1/worlds/w", None)):
            reader = self.follow()
            self.post("tick", time=1)
            self.call(line, body)
            self.assertEqual((reader.tick()["time"], reader.tick()), (1, None))
        self.assertEqual(problem(self.call("GET /v1/worlds/w/events")), (404, "not_found"))

    def test_head_gets_no_stream(self):
        self.create()
        with Wire(self.server) as wire:
            wire.send(head("HEAD /v1/worlds/w/events"))
            self.assertRegex(wire.read_to_end(), rb"\AHTTP/1.1 200 OK\r\n(.+\r\n)+\r\n[0\r\n]*\Z")


class Connections(unittest.TestCase):
    def test_a_silent_stream_has_a_heartbeat_and_outlives_the_deadlines(self):
        with Server("--idle-timeout", "0.3", "--request-timeout", "0.5") as server:
            server.call("PUT /v1/worlds/w", {})
            reader = Reader(server, "w")
            self.assertEqual([reader.block(), reader.block()], [[":"], [":"]])
            server.client().call("POST /v1/worlds/w/tick", {"time": 1})
            self.assertEqual(reader.tick()["tick"], 1)
            server.process.terminate()
            self.assertIsNone(reader.tick())

    def test_a_reader_that_falls_behind_is_dropped_alone(self):
        with Server("--max-stream-backlog", "64KiB") as server:
            server.call("PUT /v1/worlds/w", {"durable": False})
            stalled, keen = Reader(server, "w"), Reader(server, "w")
            for time in range(40):
                bodies = [ball(i, 3 * i, data=f"{time:4000}") for i in range(100)]
                server.call("POST /v1/worlds/w/tick", {"time": time, "upsert": bodies})
                self.assertEqual(keen.tick()["time"], time)
            times = [event["time"] for event in iter(stalled.tick, None)]
            self.assertLess(len(times), 40)
            self.assertEqual(times, list(range(len(times))))

    def test_a_reader_that_leaves_gives_up_its_connection(self):
        with Server("--max-connections", "2") as server:
            server.call("PUT /v1/worlds/w", {})
            Reader(server, "w").close()
            client = server.client()
            wait_for(lambda: client.call("GET /v1/worlds").status == 200, "a free connection")
