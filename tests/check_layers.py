"""Fails if a call goes up a layer, or if calls go round in a circle through two folders.

Usage: check_layers.py BUILD_FOLDER OBJECT...
"""
import graphlib
import subprocess
import sys
from pathlib import Path

# Each may call those before it.
LAYERS = ["core", "api/wire", "api/import", "api/schema", "api/hosting", "api/storing",
          "api/access", "api/routes", "server"]

Calls = dict[Path, set[Path]]


def symbols_of(compiled: Path, which: str) -> list[str]:
    command = ["nm", "--quiet", "--extern-only", "--just-symbols", which, str(compiled)]
    return subprocess.check_output(command, text=True).split()


def owner_for(caller: Path, owners: list[Path]) -> Path:
    """The core hides its own names from the rest, so each side may have one of the same name."""
    in_core = caller.is_relative_to("core")
    return min(owners, key=lambda owner: owner.is_relative_to("core") != in_core)


def read_calls(build: Path, objects: list[Path]) -> Calls:
    """For each object file, the others whose symbols it uses."""
    owners: dict[str, list[Path]] = {}
    for compiled in objects:
        for symbol in symbols_of(build / compiled, "--defined-only"):
            owners.setdefault(symbol, []).append(compiled)
    return {compiled: {owner_for(compiled, owners[symbol])
                       for symbol in symbols_of(build / compiled, "--undefined-only")
                       if symbol in owners}
            for compiled in objects}


def layer_of(compiled: Path) -> int:
    for number, folder in enumerate(LAYERS):
        if compiled.is_relative_to(folder):
            return number
    sys.exit(f"{compiled} is in no layer. Move it, or add its folder to {__file__}.")


def upward_calls(calls: Calls) -> list[str]:
    return [f"{caller} calls {callee}, which is in a higher layer."
            for caller, callees in calls.items() for callee in sorted(callees)
            if layer_of(callee) > layer_of(caller)]


def merge(calls: Calls, circle: set[Path]) -> Calls:
    """The same calls, with the files of a circle taken as one."""
    kept = min(circle)
    merged: Calls = {}
    for caller, callees in calls.items():
        caller = kept if caller in circle else caller
        renamed = {kept if callee in circle else callee for callee in callees}
        merged.setdefault(caller, set()).update(renamed - {caller})
    return merged


def wide_circles(calls: Calls) -> list[str]:
    while True:
        try:
            graphlib.TopologicalSorter(calls).prepare()
            return []
        except graphlib.CycleError as error:
            circle: list[Path] = error.args[1][::-1]
        if len({compiled.parent for compiled in circle}) > 1:
            return ["Calls go round through two folders: " + " -> ".join(map(str, circle))]
        calls = merge(calls, set(circle))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    found = read_calls(folder, [Path(name).relative_to(folder) for name in sys.argv[2:]])
    sys.exit("\n".join(upward_calls(found) + wide_circles(found)) or None)
