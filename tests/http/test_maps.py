"""Tiled maps as worlds: archives, encodings, large layers, seams, and all that PUT does."""
import base64
import gzip
import json
import random
import tempfile
import zlib

import msgpack

from checks import RouteTest
from events import Reader
from harness import Server, problem
from level_files import zipped
from recorded import download, run_on, text_of
from tiled_maps import (FLIP_DIAGONAL, FLIP_X, FLIP_Y, csv, element, layer, objects, packed,
                        polygon, thing, tileset, tmx)

WORLD = "/v1/worlds/w"
PUT = f"PUT {WORLD}/map?solid=a"
SLOPE = polygon("0,16 16,16 16,8")
NOTCHED = polygon("0,0 8,0 8,8 16,8 16,16 0,16")
SMALL = tmx(tileset(SLOPE), layer([[0, 2], [1, 1]]))
TOO_LARGE = (413, "too_large")
TOO_COMPLEX = (422, "too_complex")


def zstd(data, window_log=10):
    """One frame with one block, which is stored as it is."""
    block_head = (len(data) << 3 | 1).to_bytes(3, "little")
    return b"\x28\xb5\x2f\xfd\0" + bytes([window_log - 10 << 3]) + block_head + data


def coded(text, width=2, height=2, **form):
    data = element("data", text, **form)
    return tmx(tileset(SLOPE), element("layer", data, name="a", width=width, height=height))


def chunked(*chunks):
    parts = (element("chunk", csv(rows), x=x, y=y, width=len(rows[0]), height=len(rows))
             for x, y, rows in chunks)
    return tmx(tileset(), element("layer", element("data", *parts, encoding="csv"), name="a"))


class MapTest(RouteTest):
    def load(self, body, query=""):
        self.call(f"DELETE {WORLD}")
        return self.ok(PUT + query, body, 201)

    def bodies_of(self, body, query=""):
        self.load(body, query)
        return self.ok(f"GET {WORLD}")["bodies"]

    def solid_at(self, *points):
        queries = [{"op": "collide", "shape": {"type": "point", "position": at}} for at in points]
        results = self.ok(f"POST {WORLD}/batch", {"queries": queries})["results"]
        return [result["overlap"] for result in results]


class Files(MapTest):
    def test_every_encoding_gives_the_same_body(self):
        cells = [0, 2, 1, 1]
        wanted = self.bodies_of(SMALL)
        forms = [(packed(cells, pack), {"encoding": "base64", "compression": name})
                 for name, pack in (("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress),
                                    ("zstd", zstd))]
        tiles = '<tile/> <tile gid="2"/><tile gid="1"/>\n<tile gid="1"></tile>'
        for text, form in [*forms, (tiles, {})]:
            self.assertEqual(self.bodies_of(coded(f"\n {text}\n", **form)), wanted, form)
        slope = {"polygon": [{"x": 0, "y": 16}, {"x": 16, "y": 16}, {"x": 16, "y": 8}]}
        tile = {"id": 1, "objectgroup": {"objects": [slope]}}
        for data, form in [*forms, (cells, {})]:
            grid = {"type": "tilelayer", "name": "a", "width": 2, "height": 2, "data": data, **form}
            document = {"tilewidth": 16, "tileheight": 16, "layers": [grid],
                        "tilesets": [{"firstgid": 1, "tiles": [tile]}]}
            self.assertEqual(self.bodies_of(json.dumps(document, indent=1).encode()), wanted, form)

    def test_line_ends_marks_and_encodings_change_nothing(self):
        story = element("properties", element("property", "två\nrader", name="é"))
        xml = tmx(objects(thing(story, width=4, height=4, name="Grüße"))).decode()
        box = {"width": 4, "height": 4, "name": "Grüße", "properties": {"é": "två\nrader"}}
        document = json.dumps({"tilewidth": 16, "tileheight": 16, "layers": [
            {"type": "objectgroup", "name": "a", "objects": [box]}]}, indent=1, ensure_ascii=False)
        wanted = self.bodies_of(xml.encode())
        self.assertEqual(wanted[0]["data"]["properties"], box["properties"])
        self.assertEqual(self.bodies_of(xml.replace("UTF-8", "ISO-8859-1").encode("latin-1")),
                         wanted)
        for text in (xml, document):
            for data in (text.replace("\n", "\r\n").encode(), text.replace("\n", "\r").encode(),
                         text.encode("utf-8-sig"), text.encode("utf-16"), text.encode("utf-32")):
                self.assertEqual(self.bodies_of(data), wanted, data)
                self.assertEqual(self.bodies_of(zipped({"kärta": data})), wanted, data)

    def test_a_zip_may_mix_formats_and_an_object_inherits_in_order(self):
        def properties(**values):
            return [{"name": name, "type": "int", "value": value} for name, value in values.items()]

        tile = {"id": 3, "class": "Spike", "properties": properties(a=1, b=1, c=1),
                "objectgroup": {"objects": [{"template": "../kinds/tip.tx", "x": 2, "y": 4}]}}
        own = element("properties", element("property", name="c", type="int", value=3))
        files = {
            "maps/één.tmx": tmx(objects(thing(own, id=7, template="../kinds/spike.tj", x=5, y=9))),
            "kinds/spike.tj": json.dumps({
                "tileset": {"firstgid": 10, "source": "..\\Sets\\rock.tsj"},
                "object": {"gid": 13, "name": "spike", "template": "spike.tj", "width": 32,
                           "height": 32, "properties": properties(b=2, c=2)}}),
            "kinds/tip.tx": element("template", thing("<ellipse/>", width=4, height=4)),
            "sets/rock.tsj": json.dumps({"tilewidth": 16, "tileheight": 16, "tiles": [tile]}),
            "__MACOSX/maps/._één.tmx": b"\0\5\26\7",
        }
        self.assert_has(self.bodies_of(zipped(files)), [{
            "id": "object-7", "position": [5, 9],
            "shape": {"type": "circle", "radius": 4, "position": [8, -20]},
            "data": {"name": "spike", "class": "Spike", "properties": {"a": 1, "b": 2, "c": 3}}}])
        for lacking in ("kinds/spike.tj", "kinds/tip.tx", "sets/rock.tsj"):
            fewer = zipped({path: data for path, data in files.items() if path != lacking})
            self.assertIn("ZIP", self.refused(PUT, fewer, None, lacking[-6:])["detail"])
        self.refused(PUT, zipped({**files, "kinds/tip.tx": "<template>\n<"}), None,
                     '"kinds/tip.tx": the XML is malformed at line 2')
        self.refused(PUT, zipped({**files, "other": SMALL}), None, "?file=")
        self.assertEqual(self.bodies_of(zipped({**files, "other": SMALL}), "&file=other")[0]["id"],
                         "tiles-1")

    def test_a_map_is_found_in_a_zip_however_it_begins(self):
        size = {"width": 70, "height": 70}
        layers = {"layers": [{"data": [1] * 4900, "name": "a", "type": "tilelayer", **size}]}
        tilesets = {"tilesets": [{"firstgid": 1, "tiles": [{"id": i} for i in range(900)]}]}
        rest = {"tilewidth": 16, "tileheight": 16, **size}
        commented = f"<!-- {'A licence. ' * 990} -->" + SMALL[SMALL.index(b"<map"):].decode()
        for content in (json.dumps({**layers, **tilesets, **rest}),
                        json.dumps({**tilesets, **layers, **rest}), commented):
            archive = zipped({"level": content, "sprite.json": '{"layers": []}'})
            self.assertEqual(self.bodies_of(archive), self.bodies_of(content.encode()))
        self.load(zipped({"level": SMALL, "sprite.json": json.dumps(layers)}))
        self.refused(PUT, zipped({"notes": "None."}), None, "?file=")

    def test_a_map_sent_as_a_mesh_is_shown_the_way(self):
        for body in (SMALL, {"layers": [], "tilewidth": 16}, zipped({"level": SMALL})):
            self.refused("PUT /v1/meshes/m", body, None, "PUT /v1/worlds/{name}/map.")

    def test_a_tile_that_is_its_own_collision_shape_ends_there(self):
        files = {"map": tmx(element("tileset", firstgid=1, source="set"), layer([[2]])),
                 "set": tileset(thing(template="self", x=0, y=8)),
                 "self": element("template", element("tileset", firstgid=1, source="set"),
                                 thing(gid=2, width=8, height=8))}
        self.load(zipped(files))
        self.assertEqual(self.solid_at([4, 4], [12, 4]), [True, False])

    def test_no_path_or_entity_leaves_the_upload(self):
        with tempfile.NamedTemporaryFile("w") as outside:
            outside.write(tileset())
            outside.flush()
            for path in (outside.name, "../" * 20 + outside.name):
                lone = tmx(element("tileset", firstgid=1, source=path), layer([[1]]))
                self.refused(PUT, lone, None, "the upload lacks")
                self.refused(PUT, zipped({"map": lone}), None, "the upload lacks")
            entity = f'<!DOCTYPE map [<!ENTITY set SYSTEM "{outside.name}">]><map'.encode()
            self.refused(PUT, tmx("&set;", layer([[1]])).replace(b"<map", entity), None, "DOCTYPE")
            doctype = f'<!DOCTYPE map SYSTEM "{outside.name}"><map'.encode()
            self.load(SMALL.replace(b"<map", doctype))

    def test_cells_that_are_damaged_or_claim_too_much(self):
        endless = base64.b64encode(zlib.compress(bytes(20_000_000))).decode()
        for text, name, words in (
            (endless, "zlib", "more cells than the 4"),
            (packed([1] * 3, zlib.compress), "zlib", "fewer cells"),
            (packed([1] * 4, lambda data: gzip.compress(data)[:-3]), "gzip", "not sound zlib"),
            (packed([1] * 4, lambda data: zstd(data)[:-3]), "zstd", "not sound zstd"),
            (packed([1] * 4, lambda data: zstd(data, window_log=27)), "zstd", "not sound zstd"),
            ("@@@@", "", "not sound base64"),
            (packed([1] * 4), "lzma", "`lzma`"),
        ):
            body = coded(text, encoding="base64", compression=name)
            self.assertIn("layer `a`", self.refused(PUT, body, None, words)["detail"])
        self.refused(PUT, coded(endless, 10 ** 9, 10 ** 9, encoding="base64", compression="zlib"),
                     None, "--max-mesh-bytes", TOO_LARGE)


class Layers(MapTest):
    def test_chunks_cost_the_same_however_far_apart(self):
        far = 50_000_000
        body, = self.bodies_of(chunked((-far, -far, [[0, 1], [1, 1]]), (far, 3, [[1, 0]])))
        self.assertLess(len(json.dumps(body)), 600)
        self.assertEqual(self.solid_at([8 - 16 * far, 8 - 16 * far], [24 - 16 * far, 8 - 16 * far],
                                       [16 * far + 8, 56], [0, 0]), [False, True, True, False])
        self.refused(PUT, chunked((10 ** 9, 0, [[1]])), None, "layer `a`")

    def test_a_hit_names_the_cell_as_tiled_does(self):
        self.load(chunked((16, 32, [[0, 0], [0, 1]])))
        hit = self.ok(f"POST {WORLD}/raycast", {"origin": [280, 0], "direction": [0, 1]})
        self.assertEqual((hit["cell"], hit["distance"]), ([17, 33], 33 * 16))

    def test_a_mover_crosses_every_kind_of_seam(self):
        shapes = (thing(width=16, height=16), thing(width=16, height=5),
                  polygon("0,0 16,0 16,4 4,4 4,16 0,16"), polygon("0,0 16,0 8,9"),
                  thing(element("polyline", points="0,0 8,0 16,0")))
        floor = [1, 2, 3, 3, 4, 4 | FLIP_X, 5, 5, 6, 6, 1, 3, 1, 5, 4, 1]
        body = tmx(tileset(*shapes), layer([[0] * 16, floor, [1] + [0] * 15]))
        for role in ("solid", "one_way"):
            for shape in ({"type": "rectangle", "half_extents": [4, 6]},
                          {"type": "capsule", "radius": 4, "height": 12}):
                self.call(f"PUT {WORLD}/map?{role}=a&gravity=0,900&units_per_metre=16"
                          "&durable=false", body)
                for name in ("bot", "player"):
                    self.ok(f"PUT {WORLD}/bodies/{name}", {
                        "shape": shape, "position": [8, 10], "layer": "movers",
                        "mover": {"max_speed": 100, "step_height": 0, "blocked_by": ["a"]}}, 201)
                for step in range(1, 61):
                    place = [8 + 4 * step, 10]
                    moves = [{"body": "bot", "motion": [4, 1]}, {"body": "player", "to": place}]
                    tick = {"time": step / 20, "moves": moves}
                    bot, player = self.ok(f"POST {WORLD}/tick", tick)["moves"]
                    self.assertEqual((player["accepted"], bot["grounded"]), (True, True), place)
                    self.assertAlmostEqual(bot["position"][0], place[0], 6)

    def test_many_shapes_are_copies_that_come_back_whole(self):
        chance = random.Random(1)
        flips = (0, FLIP_X, FLIP_Y, FLIP_DIAGONAL)
        rows = [[chance.randrange(4) | chance.choice(flips) for _ in range(120)]
                for _ in range(120)]
        cells = [(chance.randrange(120), chance.randrange(120)) for _ in range(300)]

        def holds(gid, x, y):
            x, y = 16 - x if gid & FLIP_X else x, 16 - y if gid & FLIP_Y else y
            x, y = (y, x) if gid & FLIP_DIAGONAL else (x, y)
            return [False, True, y > 16 - x / 2, x < 8 or y > 8][gid & 3]

        points = [{"type": "point", "position": [16 * column + 13, 16 * row + 2]}
                  for column, row in cells]
        batch = {"queries": [{"op": "collide", "shape": point} for point in points]}
        wanted = [holds(rows[row][column], 13, 2) for column, row in cells]

        def check(server):
            results = server.call(f"POST {WORLD}/batch", batch).json["results"]
            self.assertEqual([result["overlap"] for result in results], wanted)

        with tempfile.TemporaryDirectory() as folder:
            flags = ("--data", folder, "--max-batch-items", "300")
            with Server(*flags) as server:
                self.assertEqual(server.call(PUT, tmx(tileset(SLOPE, NOTCHED), layer(rows))).status,
                                 201)
                check(server)
                document = server.call(f"GET {WORLD}")
            with Server(*flags) as server:
                self.assertEqual(server.call(f"GET {WORLD}").body, document.body)
                check(server)
                self.assertEqual(server.call(f"PUT {WORLD}", document.body).status, 200)
                check(server)


class AsPut(MapTest):
    def test_conditions_streams_and_refusals(self):
        tag = {"If-Match": f'"{self.load(SMALL)["instance"]}"'}
        reader = Reader(self.server, "w")
        self.addCleanup(reader.close)
        self.assertEqual(self.call(PUT, SMALL, {"If-None-Match": "*"}).status, 412)
        self.refused(PUT, SMALL[:-9], None, "malformed")
        reply = self.call(PUT, SMALL, tag)
        self.assertEqual(reply.status, 200)
        self.assertEqual(reply.headers["ETag"], f'"{reply.json["instance"]}"')
        self.assertIsNone(reader.tick())
        self.assertEqual(self.call(PUT, SMALL, tag).status, 412)

    def test_a_recording_has_the_world_that_the_map_made(self):
        self.assert_has(self.load(SMALL, "&record=true&expires_after=60&max_rewind=0.25"),
                        {"recording": "on", "expires_after": 60, "max_rewind": 0.25})
        calls = download(self.server)
        self.assertEqual([(line, body["bodies"][0]["id"]) for line, body in calls],
                         [(f"PUT {WORLD}", "tiles-1")])
        self.assertEqual(run_on("replay", [text_of(calls)]).returncode, 0)

    def test_the_reply_in_messagepack(self):
        values = element("properties", element("property", name="n", type="int", value=2),
                         element("property", name="f", type="float", value=2))
        body = tmx(objects(thing("<point/>", values, id=3, x=1, y=2)))
        reply = msgpack.unpackb(self.call(PUT, body, {"Accept": "application/msgpack"}).body)
        marker, = reply["markers"]
        self.assertEqual(repr([marker["id"], marker["position"], marker["properties"]]),
                         "[3, [1.0, 2.0], {'n': 2, 'f': 2.0}]")
        self.assertEqual((reply["body_count"], reply["skipped"]), (0, []))

    def test_the_limits_of_a_world_hold(self):
        box = thing(width=1, height=1)
        with Server("--max-mesh-triangles", "50", "--max-world-bytes", "2000", "--max-hull-points",
                    "5", "--max-mesh-bytes", "9000") as server:
            for body, kind, words in (
                (tmx(tileset(), layer([[1] * 51])), TOO_COMPLEX, "50 cells or shapes"),
                (tmx(tileset(), layer([[1, 0] * 30])), TOO_COMPLEX, "spread over"),
                (tmx(tileset(SLOPE), layer([[2] * 51])), TOO_COMPLEX, "50 cells or shapes"),
                (tmx(objects(box, NOTCHED)), TOO_COMPLEX, "layer `a`, object 2"),
                (tmx(objects(*[box] * 50)), TOO_LARGE, "--max-world-bytes"),
                (zipped({"map": SMALL + b" " * 9000}), TOO_LARGE, "unpacks"),
            ):
                reply = server.call(PUT, body)
                self.assertEqual(problem(reply), kind, reply.body)
                self.assertIn(words, reply.json["detail"])

    def test_a_file_that_takes_too_much_to_read_is_named(self):
        start = '{"height": 1, "layers": [], "numbers": ['
        for flags, text, kind in (
            (("--max-request-memory", "1MiB"), start + "0," * 100000, TOO_LARGE),
            (("--max-work-seconds", "0.02"), start + "0.1," * 2000000, TOO_COMPLEX),
        ):
            with Server(*flags) as server:
                reply = server.call(PUT, zipped({"a.tmj": text}))
                self.assertEqual(problem(reply), kind, reply.body)
                self.assertIn('"a.tmj"', reply.json["detail"])
