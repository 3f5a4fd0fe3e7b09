"""GET /metrics: well formed, true, documented, and beyond the reach of clients' text."""
import re
import shutil
import subprocess
import unittest

from checks import FLOOR, GROUND, WorldTest, ball
from events import Reader
from harness import ROOT

TICK = 'method="POST",route="/v1/worlds/{name}/tick"'


class Metrics(WorldTest):
    def text(self):
        return self.call("GET /metrics").body.decode()

    def samples(self):
        lines = [line.rsplit(" ", 1) for line in self.text().splitlines() if line[0] != "#"]
        return {series.removeprefix("collided_"): float(value) for series, value in lines}

    @unittest.skipUnless(shutil.which("promtool"), "deploy/install-dependencies.sh promtool")
    def test_promtool_accepts_them(self):
        self.create()
        self.post("tick", time=1)
        checked = subprocess.run(["promtool", "check", "metrics"], input=self.text(), text=True,
                                 capture_output=True)
        self.assertEqual((checked.returncode, checked.stdout + checked.stderr), (0, ""))

    def test_the_manual_lists_them(self):
        manual = (ROOT / "docs" / "operations.md").read_text()
        self.assertEqual(set(re.findall(r"^# TYPE (\w+)", self.text(), re.MULTILINE)),
                         set(re.findall(r"`((?:collided|process)_\w+)`", manual)))

    def test_they_count_what_happened(self):
        before = self.samples()
        self.create(GROUND, ball("p", position=[0, 1, 0], mover={"max_speed": 6}))
        self.ok("PUT /v1/meshes/m", FLOOR, 201)
        self.addCleanup(Reader(self.server, "w").close)
        tick = {"tick": 1, "time": 1,
                "moves": [{"body": "p", "to": [x, 1, 0]} for x in (0.1, 0.2, 40)],
                "shots": [{"shooter": "p", "origin": [0, 30, 0], "direction": [1, 0, 0]}, {}]}
        self.ok("POST /v1/worlds/w/tick", {**tick, "queries": "spoiled"}, 422)
        self.post("tick", **tick)
        self.post("tick", **tick)
        after = self.samples()
        for series, rise in {
            f'http_requests_total{{{TICK},status="200"}}': 2,
            f'http_requests_total{{{TICK},status="422"}}': 1,
            f"http_request_duration_seconds_count{{{TICK}}}": 3,
            f'http_request_duration_seconds_bucket{{{TICK},le="30"}}': 3,
            "tick_duration_seconds_count": 1,
            "commit_duration_seconds_count": 2,
            'verdicts_total{kind="move",reason="accepted"}': 2,
            'verdicts_total{kind="move",reason="too_fast"}': 1,
            'verdicts_total{kind="move",reason="invalid"}': 0,
            'verdicts_total{kind="shot",reason="bad_origin"}': 1,
            'verdicts_total{kind="shot",reason="unexposed"}': 0,
            'verdicts_total{kind="shot",reason="invalid"}': 1,
            "worlds": 1, "bodies": 2, "meshes": 1, "stream_readers": 1, "connections": 1,
        }.items():
            self.assertEqual(after[series] - before.get(series, 0), rise, series)
        self.assertGreater(after["tick_duration_seconds_sum"], before["tick_duration_seconds_sum"])
        self.assertGreater(after["process_resident_memory_bytes"], 1e6)

    def test_every_world_is_counted(self):
        for number in range(300):
            self.ok(f"PUT /v1/worlds/{number}", {"durable": False, "bodies": [ball("b")]}, 201)
            self.addCleanup(self.call, f"DELETE /v1/worlds/{number}")
        self.assertEqual([self.samples()[name] for name in ("worlds", "bodies")], [300, 300])

    def test_clients_text_makes_no_label(self):
        for line in ("GET /v1/worlds/hush", "GET /hush", "HUSH /healthz", "GET /healthz?hush"):
            self.call(line)
        self.assertNotIn("hush", self.text().lower())
        self.assertIn('method="other",route="other",status="405"', self.text())
