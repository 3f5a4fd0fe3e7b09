"""Uploads that are packed, compressed, or heightmaps."""
import json
import signal
import struct
import unicodedata
import zipfile
from pathlib import Path

from checks import FLOOR, RouteTest
from harness import Server
from level_files import chunk, compressed, gltf_and_buffer, png, png_of, split_glb, zipped

PUT = "PUT /v1/meshes/m"
OBJ = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
STL = bytes(80) + struct.pack("<I12fH", 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0)
TEXT_STL = (b"solid\nfacet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
            b"endloop\nendfacet\n")
GREY = png([[0, 255], [51, 0]], 8)
COLOUR = png_of((2, 2, 8, 2, False), bytes(14))
CLUTTER = {
    "textures/": b"", "textures/rough.png": GREY, "textures/wall.png": COLOUR,
    "level.mtl": b"# Materials\nnewmtl wall\nKd 1 1 1\n",
    "__MACOSX/._level.obj": b"\0\5\x16\7" + bytes(200),
    "README.txt": b"Solid walls.\nA vertex is written\nv 0 0 0\nin the file.\n",
    "package.json": b'{"asset": 1, "name": "vertices", "counts": {"triangles": 1}}',
    "other.bin": struct.pack("<200I", *range(200)), "empty.obj": b""}


class LevelFileTest(RouteTest):
    def upload(self, body, query=""):
        summary = self.ok(PUT + query, body, 201)
        geometry = self.ok("GET /v1/meshes/m/geometry")
        self.ok("DELETE /v1/meshes/m", status=204)
        return {**summary, "geometry": geometry}


class Archives(LevelFileTest):
    def test_every_format_is_found_among_clutter(self):
        long_comment = b"# A long licence.\n" * 2000
        for content in (OBJ, long_comment + OBJ, OBJ.decode().encode("utf-16"), STL, STL + bytes(9),
                        TEXT_STL, compressed("plain"), json.dumps(FLOOR).encode()):
            self.assertEqual(self.upload(zipped({**CLUTTER, "level": content})),
                             self.upload(content))

    def test_a_buffer_is_found_as_on_its_authors_disk(self):
        decomposed = unicodedata.normalize("NFD", "forêt.bin")
        for uri, path in (("a%20b.bin", "x/a b.bin"), ("./../data/a.bin", "data/a.bin"),
                          ("data\\a.bin", "x/data/a.bin"), ("data/a.bin", "x\\data\\a.bin"),
                          ("for%C3%AAt.bin", f"x/{decomposed}"), ("FORÊT.bin", "./x/forêt.bin"),
                          ("100%.bin", "x/100%.bin"), ("a%20b.bin", "x/a%20b.bin")):
            model, buffer = gltf_and_buffer(uri)
            self.assertEqual(self.upload(zipped({"x/a.gltf": model, path: buffer}))["triangles"], 1)

    def test_names_may_be_in_a_code_page(self):
        for name, code_page in (("forêt", "cp437"), ("São", "cp850"), ("лес", "cp866"),
                                ("表", "cp932")):
            model, buffer = gltf_and_buffer(f"{name}.bin")
            raw = f"{name}.bin".encode(code_page)
            archive = zipped({"a.gltf": model, "@" * len(raw): buffer})
            archive = archive.replace(b"@" * len(raw), raw)
            self.assertEqual(self.upload(archive)["triangles"], 1)

    def test_a_path_never_leaves_the_archive(self):
        for uri in ("../a.bin", "/a.bin", "%2e%2e/a.bin", "file:///a.bin", "x/../../a.bin", ""):
            model, buffer = gltf_and_buffer(uri)
            archive = zipped({"a.gltf": model, "a.bin": buffer, "../a.bin": buffer})
            self.refused(PUT, archive, "/buffers/0/uri", 'In file "a.gltf": The ZIP lacks')

    def test_one_of_several_is_chosen_by_its_whole_path(self):
        archive = zipped({**CLUTTER, "a/one.obj": OBJ, "b/two.json": json.dumps(FLOOR).encode()})
        for query in ("", "?file=two.json", "?file="):
            self.refused(PUT + query, archive, None, ' "a/one.obj", "b/two.json".')
        self.assertEqual(self.upload(archive, "?file=b/two.json")["triangles"], 2)
        self.refused(PUT, zipped({f"{i}.obj": OBJ for i in range(99)}), None, " more.")
        self.refused(PUT + "?file=a.obj", OBJ, None, "this upload is none")

    def test_bad_archives_are_explained(self):
        stored = zipped({"a.obj": OBJ}, zipfile.ZIP_STORED)
        locked = bytearray(stored)
        locked[stored.index(b"PK\1\2") + 8] |= 1
        for archive, words in ((stored[:-5], "cut short"), (stored + stored[-22:], "damaged"),
                               (stored.replace(b"v 1", b"v 2"), "CRC"),
                               (zipped({}), "no mesh file"),
                               (zipped({"a.fbx": b"Kaydara FBX Binary  \0"}), "from FBX"),
                               (bytes(locked), 'In file "a.obj": The file is encrypted'),
                               (zipped({"a.obj": OBJ}, zipfile.ZIP_LZMA), "Deflate"),
                               (zipped({"a.obj": OBJ + b"f 1 2 9\n"}), '"a.obj": Line 5')):
            self.refused(PUT, archive, None, words)
        long_names = zipped({f"{i}".ljust(60000, "x"): b"" for i in range(71)})
        self.refused(PUT, long_names, None, "list of files", (422, "too_complex"))


class UnpackedBytes(LevelFileTest):
    flags = ("--max-mesh-bytes", "100000")

    def test_what_is_read_counts_whatever_it_claims(self):
        large = zipped({"a.obj": OBJ + b"\n" * 100000})
        modest = large.replace(struct.pack("<I", len(OBJ) + 100000), struct.pack("<I", len(OBJ)))
        model, buffer = gltf_and_buffer("a.bin")
        together = zipped({"a.gltf": model + b" " * 60000, "a.bin": buffer + bytes(60000)})
        for archive in (large, modest, together):
            self.refused(PUT, archive, None, "unpacks to more", (413, "too_large"))

    def test_clutter_does_not_count(self):
        self.upload(zipped({"a.obj": OBJ.ljust(100000), "wall.tga": bytes(200000)}))


def triangles_of(geometry):
    """Each starts at its least corner, since compression may rotate and reorder them."""
    points = [[round(value, 1) + 0.0 for value in point] for point in geometry["vertices"]]
    corners = [[points[index] for index in triangle] for triangle in geometry["triangles"]]
    return sorted(min(each[i:] + each[:i] for i in range(3)) for each in corners)


def repacked(model, binary):
    model["buffers"][0]["uri"] = "a.bin"
    return zipped({"a.gltf": json.dumps(model).encode(), "a.bin": binary})


class Compression(LevelFileTest):
    def test_each_tools_output_is_the_plain_scene(self):
        plain = triangles_of(self.upload(compressed("plain"))["geometry"])
        self.assertEqual(len(plain), 24)
        for name in ("draco-edgebreaker", "draco-sequential", "meshopt-transform", "meshopt-ext",
                     "meshopt-khr"):
            for body in (compressed(name), repacked(*split_glb(compressed(name)))):
                self.assertEqual(triangles_of(self.upload(body)["geometry"]), plain, name)

    def test_draco_may_not_allocate_what_it_claims(self):
        model, binary = split_glb(compressed("draco-edgebreaker"))
        start = binary.index(b"DRACO") + 12
        many = b"\x80\x84\xaf\x5f"  # 200 million vertices, triangles and symbols
        binary = binary[:start] + many + many + b"\1" + many + binary[start + 4:]
        self.refused(PUT, repacked(model, binary),
                     "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression",
                     'In node "rock": The Draco data is damaged')

    def test_a_server_learns_how_its_decoders_end_whatever_it_inherits(self):
        former = signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        try:
            server = Server()
        finally:
            signal.signal(signal.SIGCHLD, former)
        with server:
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            ignored = int(status.split("SigIgn:")[1].split()[0], 16)
            self.assertFalse(ignored >> (signal.SIGCHLD - 1) & 1)
            self.assertEqual(server.call(PUT, compressed("draco-sequential")).status, 201)


class Heightmaps(LevelFileTest):
    def heights(self, body, query, columns, rows):
        """Found by rays, at samples that are 1 apart."""
        self.ok(PUT + query, body, 201)
        land = {"id": "land", "shape": {"type": "mesh", "mesh": "m"}}
        self.ok("PUT /v1/worlds/w", {"bodies": [land]}, 201)
        rays = [{"op": "raycast", "origin": [column, 70000, row], "direction": [0, -1, 0]}
                for row in range(rows) for column in range(columns)]
        hits = self.ok("POST /v1/worlds/w/batch", {"queries": rays})["results"]
        self.ok("DELETE /v1/worlds/w", status=204)
        self.ok("DELETE /v1/meshes/m", status=204)
        return [round(hit["point"][1]) for hit in hits]

    def test_samples_lie_where_the_size_puts_them(self):
        rows = [[(row * 9 + column) * 811 for column in range(9)] for row in range(9)]
        flat = sum(rows, [])
        raw = struct.pack("<81H", *flat)
        gamma = chunk(b"gAMA", struct.pack(">I", 45455)) + chunk(b"tRNS", bytes(2))
        for body, more in ((png(rows, 16, more=gamma), ""), (png(rows, 16, interlaced=True), ""),
                           (zipped({"a.png": png(rows, 16), "b.png": COLOUR, "c.obj": OBJ}), ""),
                           (raw, "&format=r16"),
                           (zipped({**CLUTTER, "other.bin": raw}), "&format=r16")):
            self.assertEqual(self.heights(body, "?size=8,65535,8" + more, 9, 9), flat)
        self.assertEqual(self.heights(GREY, "?size=2,200,2&scale=0.5", 2, 2), [0, 100, 20, 0])

    def test_bad_heightmaps_are_explained(self):
        for body, query, words in (
                (GREY, "", "?size="), (zipped({"a.png": GREY}), "", "?size="),
                (COLOUR, "?size=1,1,1", "colour"), (GREY[:50], "?size=1,1,1", "cut short"),
                (GREY, "?size=1,1,1&up=z", "?up=z"), (GREY, "?size=2e9,1,1", "1e9"),
                (png([[0, 0]], 8), "?size=1,1,1", "2 by 2"), (OBJ, "?size=1,1,1", "?scale="),
                (bytes(12), "?size=1,1,1&format=r16", "square"), (OBJ, "?format=obj", "`format`")):
            self.refused(PUT + query, body, None, words)
        for size in ("1,1", "1,0,1", "1,1,1,", "1,nan,1", ""):
            self.refused(f"{PUT}?size={size}", GREY, None, "`size`")
        self.refused(PUT + "?size=1,1,1", png_of((8194, 8193, 16, 0, False), b""), None,
                     "8194 by 8193", (422, "too_complex"))
