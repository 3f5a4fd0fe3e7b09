"""Helpers for recordings, and for the commands that read them."""
import gzip
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from harness import PATIENCE, PROGRAM, Server, environment

WORLD = "/v1/worlds/w"
TICK = f"POST {WORLD}/tick"
CAPSULE = {"type": "capsule", "radius": 0.4, "height": 1.8}
FLOOR = {"id": "floor", "shape": {"type": "halfspace", "normal": [0, 1, 0]}}
WALL = {"id": "wall", "shape": {"type": "box", "half_extents": [50, 3, 0.05]},
        "position": [0, 3, 5]}

Call = tuple[str, Any]


def player(name: str, layer: str = "players", **mover: Any) -> dict[str, Any]:
    return {"id": name, "layer": layer, "shape": CAPSULE, "position": [0, 0.9, 0],
            "mover": {"max_speed": 6, **mover}}


def download(server: Server) -> list[Call]:
    reply = server.call(f"GET {WORLD}/recording")
    assert (reply.status, reply.headers.get_content_type()) == (200, "application/gzip"), reply
    lines = map(json.loads, gzip.decompress(reply.body).splitlines())
    return [(line["call"], line.get("send")) for line in lines]


def text_of(calls: list[Call]) -> bytes:
    return "".join(json.dumps({"call": call, "send": send}) + "\n" for call, send in calls).encode()


def run_on(command: str, files: list[bytes], *flags: str) -> "subprocess.CompletedProcess[str]":
    """Runs `collided COMMAND` on files named 0, 1 and so on."""
    with tempfile.TemporaryDirectory() as folder:
        for number, content in enumerate(files):
            Path(folder, str(number)).write_bytes(content)
        return subprocess.run([PROGRAM, command, *map(str, range(len(files))), *flags], cwd=folder,
                              env=environment(), capture_output=True, text=True,
                              timeout=5 * PATIENCE, check=False)
