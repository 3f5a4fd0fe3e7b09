"""Runs cmocka programs and unittest modules, one on each core, and adds up their results.

    tests/run.py build/tests/unit/server/options_test tests/http/test_server.py

A suite's output is shown only when it fails. SUITES_PER_CORE is for suites that mostly wait.
"""
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SECONDS_FOR_A_SUITE = 600


@dataclass
class Result:
    passed: int
    failed: int
    output: str


def execute(command: list[str]) -> tuple[bool, str]:
    """Whether a command succeeded, and all that it printed."""
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              stdin=subprocess.DEVNULL, timeout=SECONDS_FOR_A_SUITE)
    except subprocess.TimeoutExpired as expired:
        output = (expired.output or b"").decode(errors="replace")
        return False, f"{output}\nstopped after {SECONDS_FOR_A_SUITE} s"
    return done.returncode == 0, done.stdout.decode(errors="replace")


def total(pattern: str, output: str) -> int:
    return sum(map(int, re.findall(pattern, output, re.MULTILINE)))


def run_suite(path: Path) -> Result:
    if path.suffix == ".py":
        succeeded, output = execute([sys.executable, "-m", "unittest", "discover",
                                     "--start-directory", str(path.parent), "--pattern", path.name])
        failed = total(r"^FAILED \(failures=(\d+)", output)
        failed += total(r"^FAILED \(.*errors=(\d+)", output)
        passed = max(total(r"^Ran (\d+) tests? in", output) - failed, 0)
    else:
        succeeded, output = execute([str(path)])
        failed = total(r"^\[  FAILED  \] (\d+) test", output)
        passed = total(r"^\[  PASSED  \] (\d+) test", output)
    # A crash, a sanitizer's report or an empty suite fails with no failed test to show for it.
    if not succeeded or passed == 0:
        failed = max(failed, 1)
    return Result(passed, failed, output)


def run_and_report(path: Path) -> Result:
    start = time.monotonic()
    result = run_suite(path)
    summary = f"{path} ({result.passed + result.failed} in {time.monotonic() - start:.1f} s)\n"
    sys.stdout.write(f"{result.output}\nFAIL {summary}" if result.failed else f"ok   {summary}")
    sys.stdout.flush()
    return result


def main() -> int:
    suites_at_once = len(os.sched_getaffinity(0)) * int(os.environ.get("SUITES_PER_CORE", "1"))
    with ThreadPoolExecutor(suites_at_once) as pool:
        results = list(pool.map(run_and_report, map(Path, sys.argv[1:])))
    passed = sum(result.passed for result in results)
    failed = sum(result.failed for result in results)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
