"""Fills a server with every kind of shape, member and stored entry, and reads it all back."""
import json
import re
from pathlib import Path
from typing import Any

from harness import Server

TRIANGLE = b"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n"
MESH = {"type": "mesh", "mesh": "floor"}
BALL: dict[str, Any] = {"type": "sphere", "radius": 0.5}
TURN = [0.1, -0.7, 0.3, 0.2]

SHAPES_3D: list[dict[str, Any]] = [
    {"type": "point", "position": [0, 0, 0]},
    BALL,
    {"type": "box", "half_extents": [1, 2, 0.3], "rotation": TURN},
    {"type": "OBB", "half_extents": {"x": 1, "y": 0.5, "z": 0.25}},
    {"type": "aabb", "min": [-1, -1, -1], "max": [0.1, 0.2, 0.3]},
    {"type": "capsule", "radius": 0.4, "height": 1.8},
    {"type": "capsule", "radius": 0.1, "points": [[0, -1, 0], [0, 1, 0]]},
    {"type": "lozenge", "half_extents": [1, 2], "radius": 1e-3},
    {"type": "segment", "points": [[-1, 0, 0], [1, 0, 0]]},
    {"type": "triangle", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 1]]},
    {"type": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0.1, 0.1, 0.1]]},
    {"type": "halfspace", "normal": [0, 1e20, 0], "offset": -50},
    MESH,
    {"type": "mesh", "vertices": [0, 0, 0, 2, 0, 0, 0, 0, 2], "triangles": [0, 1, 2]},
]
SHAPES_2D: list[dict[str, Any]] = [
    {"type": "point"},
    {"type": "circle", "radius": 1, "position": [0.5, 0]},
    {"type": "rectangle", "half_extents": [1, 2], "angle": 0.3},
    {"type": "aabb", "min": [-1, -1], "max": [1, 2]},
    {"type": "capsule", "radius": 0.4, "height": 1.8},
    {"type": "segment", "points": [[-1, 0], [1, 0]]},
    {"type": "triangle", "points": [[0, 0], [1, 0], [0, 1]]},
    {"type": "polygon", "points": [[0, 0], [2, 0], [2, 1], [0, 1]]},
    {"type": "halfspace", "normal": [0, 1], "offset": -50},
]
MOVER = {"max_speed": 7, "burst": 0.3, "tolerance": 0.05, "step_height": 0.2, "max_slope": 40,
         "jump_height": 2, "max_fall_speed": 30, "flying": True, "enforce": False,
         "blocked_by": ["default", "glass"], "min_ledge": 0, "glide_fall_speed": 7.5}


def send(server: Server, line: str, body: Any = None) -> Any:
    """The JSON of a reply that must be a success."""
    reply = server.call(line, body)
    if reply.status >= 300:
        raise AssertionError(f"{line} gave {reply.status}: {reply.body!r}")
    return reply.json if reply.body else None


def in_a_row(shapes: list[dict[str, Any]], dimensions: int) -> list[dict[str, Any]]:
    parts = [{**shape, "name": f"part {i}"} for i, shape in enumerate(shapes)]
    return [{"id": i, "shape": shape, "position": [10 * i + 10, 0, 0][:dimensions]}
            for i, shape in enumerate([*shapes, {"type": "compound", "shapes": parts}])]


def fill_3d(server: Server) -> None:
    hitboxes = {"type": "compound", "shapes": [{**BALL, "name": "head"}, MESH]}
    data = {"big": 2 ** 70, "real": 1.0, "text": "\x00\"é😀", "list": [None, True, {}]}
    bodies = [
        *in_a_row(SHAPES_3D, 3),
        {"id": "zone", "shape": {"type": "sphere", "radius": 3}, "trigger": ["players"]},
        {"id": "any", "shape": BALL, "trigger": True, "position": [0, 0, 20]},
        {"id": "é/1", "shape": BALL, "layer": "players", "mover": MOVER, "hitboxes": hitboxes,
         "data": data, "velocity": [1 / 3, 5e-324, -1e9], "rotation": TURN, "epoch": 2 ** 53 - 1},
        {"id": "leaver", "shape": BALL, "layer": "players", "mover": {"max_speed": 1}},
        {"id": "ghost", "shape": BALL, "layer": "players"},
        {"id": "changed", "shape": {"type": "mesh", "mesh": "gone"}, "position": [0, 30, 0]},
    ]
    send(server, "PUT /v1/worlds/solid", {"gravity": [0, 0, -3.7], "history": 2, "max_rewind": 0.25,
                                          "time": 1.8e9, "tick": 2 ** 60, "bodies": bodies})
    send(server, "POST /v1/worlds/solid/tick", {"time": 1.8e9 + 0.1})
    send(server, "POST /v1/worlds/solid/tick", {
        "time": 1.8e9 + 0.2,
        "upsert": [{"id": "leaver", "position": [0, 0, 20], "teleport": True},
                   {"id": "é/1", "position": [0.1, 0, 0], "teleport": True}],
        "moves": [{"body": "é/1", "to": [0.2, 0.1, 1 / 7]}]})
    send(server, "PATCH /v1/worlds/solid/bodies/changed", {"shape": BALL})
    send(server, "DELETE /v1/worlds/solid/bodies/ghost")  # the next tick owes its exit


def fill(server: Server) -> None:
    send(server, "PUT /v1/meshes/floor?scale=0.3", TRIANGLE + b"l 1 2\n")
    send(server, "PUT /v1/meshes/gone", TRIANGLE)
    fill_3d(server)
    send(server, "DELETE /v1/meshes/gone")
    send(server, "PUT /v1/worlds/flat", {"dimensions": 2, "bodies": in_a_row(SHAPES_2D, 2)})
    send(server, "PATCH /v1/worlds/flat/bodies/2", {"angle": 100.1, "velocity": [1, 2]})


def describe(server: Server) -> dict[str, str]:
    """All that can be read of what `fill` made, as text so that every digit counts."""
    lines = ["GET /v1/worlds", "GET /v1/meshes", "GET /v1/meshes/floor/geometry",
             "GET /v1/worlds/solid", "GET /v1/worlds/flat"]
    return {line: re.sub(',"idle_seconds":[^}]*', "", server.call(line).body.decode())
            for line in lines}


def holds(actual: Any, expected: Any) -> bool:
    """Replies may gain members, but none that was there may change."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return bool(actual == expected)


def changed_replies(server: Server, stored: Path) -> list[str]:
    """The requests whose replies no longer hold what they did when a folder was written."""
    replies = json.loads((stored / "replies.json").read_text())
    return [line for line, expected in replies.items() if not holds(send(server, line), expected)]


def distances(server: Server) -> list[Any]:
    """How far each body is from a point, which shows that the shapes were built alike."""
    return [send(server, f"POST /v1/worlds/{name}/contact",
                 {"shape": {"type": "point", "position": position}, "max_distance": 1e3})
            for name, position in (("solid", [3, 9, 4]), ("flat", [3, 9]))]


def next_events(server: Server) -> list[tuple[str, str, str]]:
    """What the next tick reports when the one body that is still in the zone leaves it."""
    reply = send(server, "POST /v1/worlds/solid/tick", {
        "time": 1.9e9, "upsert": [{"id": "é/1", "position": [0, 9, 0]}]})
    return sorted((event["type"], event["trigger"], event["body"]) for event in reply["events"])


NEXT_EVENTS = [("exit", "zone", "ghost"), ("exit", "zone", "é/1")]
