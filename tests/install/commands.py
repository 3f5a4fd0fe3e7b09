"""Runs the tools that a user would, and fails with their own words."""
import subprocess
from pathlib import Path
from typing import Optional, Union

from harness import ROOT, environment

# What the make that runs the tests hands down to any make below it.
MAKE_VARIABLES = ("MAKEFLAGS", "MAKELEVEL", "BUILD", "SANITIZE")


def run(*command: Union[str, Path], folder: Path = ROOT,
        variables: Optional[dict[str, str]] = None) -> str:
    """The output of a command that must succeed."""
    settings = environment(variables)
    for name in MAKE_VARIABLES:
        settings.pop(name, None)
    done = subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True,
                          stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        raise AssertionError(f"{' '.join(map(str, command))} exited with {done.returncode}:\n"
                             f"{done.stdout[-4000:]}{done.stderr[-4000:]}")
    return done.stdout
