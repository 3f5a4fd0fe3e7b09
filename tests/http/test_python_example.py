"""The Python example, run as a user would run it."""
import subprocess
import sys

from harness import PATIENCE, ROOT, ServerTest

EXPECTED = """\
move to [1, 0.9, 0]: accepted, now at [1, 0.9, 0]
move to [4, 0.9, 0]: blocked, now at [1.7, 0.9, 0]
move to [1, 0.9, 40]: too_fast, now at [1.6, 0.9, 3.1]
shot: hit wall at 7.0 m
"""


class PythonExample(ServerTest):
    def test_prints_its_verdicts_on_every_run(self):
        # -S leaves out every package but the standard library.
        command = [sys.executable, "-S", ROOT / "examples" / "catch_a_cheat.py", self.server.url]
        for _ in range(2):
            output = subprocess.check_output(command, text=True, timeout=PATIENCE)
            self.assertEqual(output, EXPECTED)
