"""`collided replay`."""
import gzip
import json
import tempfile
import unittest
from pathlib import Path

from harness import Server, wait_for
from recorded import FLOOR, TICK, WALL, WORLD, player, run_on, text_of
from tokens import ADMIN, FLAGS
from wire import run_program


def claim(time, body, to, **more):
    return TICK, {"time": time, "moves": [{"body": body, "to": to, **more}]}


MATCH = [
    (f"PUT {WORLD}", {"bodies": [FLOOR, WALL, player("ann"), player("bob")],
                      "expires_after": 1e-9}),
    claim(0.05, "ann", [4, 0.9, 0], epoch=0),
    claim(0.1, "ann", [40, 0.9, 0], epoch=0),
    (TICK, {"time": 1, "instance": "another", "upsert": [{"id": "bob", "position": [0, 0.9, 4]}]}),
    claim(2, "bob", [0, 0.9, 6]),
    claim(3, "ann", [3, 3.9, 0]),
    (TICK, {"time": 4, "shots": [{"shooter": "bob", "origin": [9, 9, 9], "direction": [1, 0, 0]}]}),
]
TEXT = text_of(MATCH)

# Two bodies in a trigger, one of which leaves a past behind it.
CROWDED = text_of([
    (f"PUT {WORLD}", {"bodies": [FLOOR, player("ann"), player("bob"), {
        "id": "zone", "trigger": True, "shape": {"type": "sphere", "radius": 9}}]}),
    *(claim(tick / 50, "ann", [tick / 10, 0.9, 0]) for tick in range(1, 9)),
])
TIGHT_LIMITS = ("--max-pairs", "1", "--max-world-history", "1")


def refusals(*flags, text=TEXT):
    done = run_on("replay", [text], "--json", *flags)
    return [(line["time"], line["reason"]) for line in map(json.loads, done.stdout.splitlines())]


class Replay(unittest.TestCase):
    def test_each_refusal_is_explained(self):
        done = run_on("replay", [TEXT])
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        lines = done.stdout.splitlines()
        self.assertEqual(lines[0], "0.050 s, tick 1: ann moved too fast. The way to (4, 0.9, 0) "
                                   "needed 4 of its distance allowance, and it had 3.08.")
        for line, words in zip(lines[1:], ("bob was blocked by wall on its way to (0, 0.9, 6)",
                                           "ann was airborne", "bob shot from (9, 9, 9), a bad"),
                               strict=True):
            self.assertIn(words, line)

    def test_invalid_claims_are_not_passed_over_in_silence(self):
        calls = [MATCH[0], claim(1, "Ann", [0, 0, 0]), claim(2, "ann", [])]
        done = run_on("replay", [text_of(calls)])
        self.assertEqual((done.returncode, done.stdout), (0, ""))
        self.assertRegex(done.stderr, "invalid, 2 in all. The first is at line 2: `body` names no")

    def test_body_and_from_choose(self):
        self.assertEqual(refusals("--body", "bob"), [(2, "blocked"), (4, "bad_origin")])
        self.assertEqual(refusals("--from", "3"), [(3, "airborne"), (4, "bad_origin")])

    def test_under_set_a_claim_is_stale_only_if_it_was(self):
        self.assertEqual(refusals("--body", "ann", "--set", "max_speed=9"), [(3, "airborne")])
        self.assertEqual(refusals("--body=ann", "--set=max_speed=9", "--set=flying=true"), [])
        run = [MATCH[0], *(claim(n / 2, "ann", [2 * n, 0.9, 0], epoch=0) for n in (1, 2, 3))]
        self.assertEqual(refusals(text=text_of(run)), [])
        self.assertEqual(refusals("--set", "max_speed=1", text=text_of(run)),
                         [(n / 2, "too_fast") for n in (1, 2, 3)])

    def test_under_set_an_edit_that_now_teleports_makes_no_claim_stale(self):
        start = [MATCH[0], claim(0.05, "ann", [4, 0.9, 0], epoch=0)]
        stop = json.loads(run_on("replay", [text_of(start)], "--json").stdout)["position"]
        start += [(f"PATCH {WORLD}/bodies/ann", {"epoch": 1}),
                  (f"PATCH {WORLD}/bodies/ann", {"position": stop})]
        for epoch in (1, 1.0):
            text = text_of([*start, claim(1, "ann", [40, 0.9, 0], epoch=epoch)])
            for flags in ([], ["--set=burst=0.5"]):
                self.assertEqual(refusals(*flags, text=text), [(0.05, "too_fast"), (1, "too_fast")])

    def test_under_set_invalid_moves_stay_so_and_keep_their_places(self):
        moves = [{"body": "ann", "to": [0, 0.9, 0], "epoch": 0}, 7,
                 {"body": "ann", "motion": [0, 0, 0], "epoch": 1},
                 *({"body": "ann", "to": [0, 0.9, 0], "epoch": epoch}
                   for epoch in (-1, 1.5, "1", 1e300, 2**64))]
        tick = (TICK, {"tick": 9, "time": 1, "moves": moves})
        for flags in ([], ["--set=burst=1"]):
            self.assertIn("7 in all. The first is at line 3: `moves[1]` must",
                          run_on("replay", [text_of([*MATCH[:2], tick, tick])], *flags).stderr)

    def test_limits_on_a_world_do_not_bind(self):
        done = run_on("replay", [CROWDED], *TIGHT_LIMITS)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))

    def test_a_file_cannot_steer_a_terminal(self):
        name = "é\x9b31m\x80\x9f\x1b"
        for call in ((f"PUT /{name}", {}), (TICK, {"time": 1, name: 1}),
                     claim(1, "ann", [0, 0.9, 0], **{name: 1})):
            self.assertIn("é?31m???", run_on("replay", [text_of([MATCH[0], call])]).stderr)

    def test_meshes_alone_are_no_recording(self):
        mesh = {"vertices": [[0, 0, 0], [9, 0, 0], [0, 0, 9]], "triangles": [[0, 2, 1]]}
        done = run_on("replay", [text_of([("PUT /v1/meshes/m", mesh), (f"DELETE {WORLD}", None)])])
        self.assertEqual(done.returncode, 1)
        self.assertIn("it holds no world", done.stderr)

    def test_set_also_overrides_later_movers_and_patches(self):
        calls = [MATCH[0], (f"PATCH {WORLD}/bodies/ann", {"mover": {"max_speed": 1}}),
                 (TICK, {"time": 0, "upsert": [player("cy")]}),
                 claim(1, "ann", [9, 0.9, 0]), claim(2, "cy", [9, 0.9, 0])]
        self.assertEqual(len(refusals(text=text_of(calls))), 2)
        self.assertEqual(refusals("--set=max_speed=20", "--set=turns=free", text=text_of(calls)),
                         [])

    def test_other_spellings_of_a_file_read_alike(self):
        lines = TEXT.splitlines()
        queries = text_of([("DELETE /v1/worlds/old", None), (f"GET {WORLD}/events", None),
                           ("GET /metrics", None), ("POST /v1/contact", {})])
        for text in (b"\xef\xbb\xbf" + b"\r\n".join(lines), b"\r".join(lines), b"\n \n".join(lines),
                     gzip.compress(TEXT), gzip.compress(TEXT[:99]) + gzip.compress(TEXT[99:]),
                     queries + TEXT):
            self.assertEqual(refusals(text=text), refusals(), text[:40])

    def test_a_bad_file_plays_as_far_as_it_is_sound(self):
        start = text_of(MATCH[:2])
        packed = gzip.compress(TEXT, compresslevel=0)
        for text, place in (
            (TEXT[:len(start) + 30], "line 3: it is cut off"),
            (packed[:len(start) + 40], "line 3: the file is cut off"),
            (packed[:-8] + bytes(8), "line 8: the compressed data is damaged"),
            (start + b'{"call": "POST /v1/worlds/w/tick", "send": {"time": x}}', "line 3: POST"),
            (start.replace(b"\n", b"\r\n") + b'{"send": {}}', "line 3: it has no `call`"),
            (start + text_of([("PUT http://host/\x1b", {})]), "no route `PUT http://host/?`"),
            (start + text_of([(TICK, {"time": 0})]), "would take time backward"),
        ):
            done = run_on("replay", [text])
            self.assertEqual(done.returncode, 1)
            self.assertIn("ann moved too fast", done.stdout)
            self.assertIn(place, done.stderr)
        self.assertIn("no world", run_on("replay", [b""]).stderr)
        self.assertIn("UTF-8", run_on("replay", [TEXT.decode().encode("utf-16")]).stderr)

    def test_misuse_names_the_cure(self):
        for arguments, cure in (
            ("replay", "collided replay FILE"),
            ("replay a b", "one file"),
            ("replay a --set max_speed", "max_speed=6.5"),
            ("replay a --set max_sped=1", "Did you mean `max_speed`?"),
            ("replay a --set max_slope=90", "less than 90"),
            ("replay a --set enforce=true", "only watched"),
            ("replay a --listen 127.0.0.1:0 --json", "leave out"),
            ("tune - a -", "only once"),
            ("tune a --json", "'collided replay' only"),
        ):
            status, output = run_program(*arguments.split())
            self.assertEqual(status, 2, arguments)
            self.assertIn(cure, output)


class Listening(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file, self.data = Path(folder.name, "match"), Path(folder.name, "data")

    def serve(self, text, *flags):
        self.file.write_bytes(text)
        return Server("replay", str(self.file), "--listen", "127.0.0.1:0", "--data", str(self.data),
                      *flags)

    def test_it_keeps_to_the_pace_of_the_ticks_and_stores_nothing(self):
        later = [(TICK, {"time": time}) for time in (5000, 5000.01, 9000)]
        with self.serve(text_of(MATCH + later), "--from", "4000", *FLAGS) as server:
            self.assertEqual(server.call(f"GET {WORLD}").status, 401)
            wait_for(lambda: server.call(f"GET {WORLD}", None, ADMIN).json["time"] == 5000.01,
                     "a tick")
            conduct = server.call(f"GET {WORLD}/conduct?body=bob", None, ADMIN).json
            self.assertEqual(conduct["movers"][0]["refused"]["blocked"], 1)
            self.assertEqual(server.call("GET /readyz").status, 200)
        self.assertFalse(self.data.exists())

    def test_the_world_stays_where_a_cut_off_file_ends(self):
        with self.serve(TEXT[:-20], "--from", "9") as server:
            self.assertIn("line 7", server.wait_for_log("replay ended")["detail"])
            self.assertEqual(server.call(f"GET {WORLD}").json["time"], 3)

    def test_limits_on_a_world_do_not_bind(self):
        with self.serve(CROWDED, "--from", "9", *TIGHT_LIMITS) as server:
            self.assertNotIn("detail", server.wait_for_log("replay ended"))
            ray = {"origin": [0.2, 0.9, -5], "direction": [0, 0, 1], "at": 0.04}
            self.assertEqual(server.call(f"POST {WORLD}/raycast", ray).status, 200)

    def test_it_does_not_start_without_a_world(self):
        self.file.write_bytes(b"nonsense")
        status, output = run_program("replay", str(self.file), "--listen", "127.0.0.1:0")
        self.assertEqual(status, 1)
        self.assertIn("line 1", output)
