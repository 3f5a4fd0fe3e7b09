"""MessagePack in and out, against Python's own msgpack and the JSON replies."""
import json
import struct
import unittest

import everything
import msgpack
from checks import GROUND, WorldTest, ball, sphere
from events import Reader
from harness import Server, problem

PACKED = {"Accept": "application/msgpack"}
PLAYER = ball("p", position=[0, 1, 0], mover={"max_speed": 6})
TICK = {"tick": 1, "time": 1, "moves": [{"body": "p", "to": [1, 1, 0]}, {"body": "nobody"}],
        "shots": [{"shooter": "p", "origin": [1, 1, 0], "direction": [0, -1, 0]}],
        "queries": [{"op": "raycast", "origin": [5, 3, 0], "direction": [0, -1, 0]}]}
TRIANGLE = [0, 0, 0, 4, 0, 0, 0, 0, 4]


def pair(b):
    return {"a": sphere(position=[1, 3, 1]), "b": b}


def mesh_of(vertices):
    return {"type": "mesh", "vertices": vertices, "triangles": [0, 1, 2]}


def floats(*numbers):
    return struct.pack(f"<{len(numbers)}f", *numbers)


def nested(depth):
    return [nested(depth - 1)] if depth else 0


class MessagePackTest(WorldTest):
    def packed(self, line, body=None):
        reply = self.call(line, None if body is None else msgpack.packb(body), PACKED)
        self.assertLess(reply.status, 300, reply.body)
        self.assertEqual(reply.headers["Content-Type"], "application/msgpack")
        return msgpack.unpackb(reply.body)

    def assert_same(self, got, wanted):
        """Python takes 1 for 1.0, and here they must differ."""
        self.assertEqual(json.dumps(got), json.dumps(wanted))

    def test_every_document_has_the_values_of_its_json(self):
        with Server() as server:
            everything.fill(server)
            for line, text in everything.describe(server).items():
                got = msgpack.unpackb(server.call(line, None, PACKED).body)
                for world in got.get("worlds", []):
                    self.assertIsInstance(world.pop("idle_seconds"), float)
                self.assertEqual(got, json.loads(text), line)

    def test_either_encoding_may_ask_for_either_reply(self):
        request = pair(sphere())
        wanted = self.ok("POST /v1/contact", request)
        self.assertEqual(self.ok("POST /v1/contact", msgpack.packb(request)), wanted)
        reply = self.call("POST /v1/contact", request, PACKED)
        self.assertEqual(msgpack.unpackb(reply.body), wanted)

    def test_accept_chooses_the_reply(self):
        for accept, subtype in [("*/*", "json"), ("application/msgpack;q=0", "json"),
                                ("application/msgpack; q=0.5, application/json", "json"),
                                ("application/json;q=0.5, Application/MsgPack", "msgpack"),
                                ("application/msgpackish", "json")]:
            reply = self.call("POST /v1/contact", pair(sphere()), {"Accept": accept})
            self.assertEqual(reply.headers["Content-Type"], f"application/{subtype}", accept)

    def test_lengths_are_64_bit_floats_and_counts_are_integers(self):
        self.create(ball("b"))
        body = self.packed("GET /v1/worlds/w/bodies/b")
        self.assert_same([body["shape"]["radius"], body["position"], body["epoch"]],
                         [1.0, [0.0, 0.0, 0.0], 0])
        reply = self.call("GET /v1/worlds/w/bodies/b", None, PACKED)
        self.assertEqual(reply.body, msgpack.packb(body))

    def test_data_keeps_every_number(self):
        whole = [0, -1, -33, 200, -2 ** 31 - 1, -2 ** 63, 2 ** 63, 2 ** 64 - 1]
        data = {"whole": whole, "real": 1.0, "text": "\x00é", "other": [None, True, False, {}]}
        self.create()
        self.assert_same(self.packed("PUT /v1/worlds/w/bodies/b",
                                     {"shape": sphere(), "data": data})["data"], data)
        self.assert_same(self.body("b")["data"], data)
        self.ok("PATCH /v1/worlds/w/bodies/b", {"data": [2 ** 64, -2 ** 63 - 1]})
        self.assert_same(self.packed("GET /v1/worlds/w/bodies/b")["data"], [2.0 ** 64, -2.0 ** 63])

    def test_long_lists_get_longer_headers(self):
        query = {"op": "collide", **pair(sphere())}
        for count in (0, 15, 16, 65535, 65536):
            results = self.packed("POST /v1/batch", {"queries": [query] * count})["results"]
            self.assertEqual(results, [{"overlap": False, "touching": False}] * count)

    def test_a_failed_item_is_worded_in_its_place(self):
        queries = [{"op": "x" + "é" * 40}, {"op": "collide", **pair(sphere())}]
        self.assertEqual(self.packed("POST /v1/batch", {"queries": queries}),
                         self.ok("POST /v1/batch", {"queries": queries}))

    def test_a_bin_stands_for_vertices_and_is_kept_as_them(self):
        self.assertEqual(self.packed("POST /v1/contact", pair(mesh_of(floats(*TRIANGLE)))),
                         self.ok("POST /v1/contact", pair(mesh_of(TRIANGLE))))
        self.create()
        self.packed("PUT /v1/worlds/w/bodies/m", {"shape": mesh_of(floats(*TRIANGLE))})
        self.assertEqual(self.body("m")["shape"], mesh_of(TRIANGLE))

    def test_what_json_cannot_say_is_invalid_with_its_pointer(self):
        self.create()
        for body, pointer in [({"shape": sphere(float("nan"))}, "/shape/radius"),
                              ({"position": [0, float("inf"), 0]}, "/position/1"),
                              ({"shape": mesh_of(floats(*TRIANGLE)[1:])}, "/shape/vertices"),
                              ({"shape": mesh_of(floats(float("nan"), *TRIANGLE[1:]))},
                               "/shape/vertices/0"),
                              ({"layer": b"bytes"}, "/layer"),
                              ({"data": {"a/b": [float("nan")]}}, "/data/a~1b/0"),
                              ({"data": [b"bytes"]}, "/data/0")]:
            self.refused("PUT /v1/worlds/w/bodies/b", msgpack.packb({"shape": sphere(), **body}),
                         pointer)

    def test_malformed_bytes_are_refused_with_their_cause(self):
        many = b"\xde\x00\x15" + b"".join(msgpack.packb(str(i % 20)) + b"\0" for i in range(21))
        for body, words in [(b"\x81\xa1a", "stops short"), (b"\x81\xa1a\xcb\0", "stops short"),
                            (b"\x81\xdb\xff\xff\xff\xffa", "stops short"),
                            (b"\x81\xa1a\xdd\xff\xff\xff\xff", "stops short"),
                            (b"\x80\x80", "more follows"), (b"\x81\xa1a\xc1", "offset 3"),
                            (b"\x82\xa1a\0\xa1a\0", "`a` twice"), (many, "`0` twice"),
                            (b"\x81\x01\x01", "not text"), (b"\x81\xa1\0\x01", "NUL"),
                            (b"\x81\xa1a\xa1\xff", "UTF-8"), (b"\x81\xa1a\xd4\x01\0", "extension"),
                            (msgpack.packb({"a": nested(32)}), "too deep")]:
            reply = self.call("POST /v1/contact", body, PACKED)
            self.assertEqual(problem(reply), (400, "malformed_json"), body)
            self.assertIn(words, reply.json["detail"])
        self.refused("POST /v1/contact", msgpack.packb({"a": nested(31)}), "/a")

    def first_reply_to_tick(self):
        self.create(GROUND, PLAYER)
        reply = self.packed("POST /v1/worlds/w/tick", TICK)
        self.ok("DELETE /v1/worlds/w", status=204)
        self.create(GROUND, PLAYER)
        return reply

    def test_a_tick_sent_again_is_answered_as_it_now_asks(self):
        wanted = self.first_reply_to_tick()
        as_json = self.call("POST /v1/worlds/w/tick", msgpack.packb(TICK)).body
        self.assert_same(self.packed("POST /v1/worlds/w/tick", TICK), wanted)
        self.ok("DELETE /v1/worlds/w", status=204)
        self.create(GROUND, PLAYER)
        self.packed("POST /v1/worlds/w/tick", TICK)
        self.assertEqual(self.call("POST /v1/worlds/w/tick", msgpack.packb(TICK)).body, as_json)

    def test_a_stream_stays_json_beside_packed_ticks(self):
        wanted = self.first_reply_to_tick()
        reader = Reader(self.server, "w", PACKED)
        self.addCleanup(reader.close)
        self.assert_same(self.packed("POST /v1/worlds/w/tick", TICK), wanted)
        self.assert_has(reader.tick()["moves"], wanted["moves"])


if __name__ == "__main__":
    unittest.main()
