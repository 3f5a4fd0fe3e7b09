"""The server's main job in brief, to ask of any copy of it: referee a tick in a stored level."""
from typing import Any, Optional
from unittest import TestCase

from harness import ROOT, Client

PLAYER: dict[str, Any] = {"shape": {"type": "capsule", "radius": 0.4, "height": 1.8},
                          "mover": {"max_speed": 6}}
WORLD = {"bodies": [{"id": "level", "shape": {"type": "mesh", "mesh": "level"}},
                    {"id": "red", "position": [0, 0.9, 0], **PLAYER},
                    {"id": "blue", "position": [1, 0.9, 4], **PLAYER},
                    {"id": "green", "position": [19, 0.9, 0], **PLAYER}]}
TICK = {"time": 0.2,
        "moves": [{"body": "red", "to": [1, 0.9, 0]}, {"body": "green", "to": [21, 0.9, 0]}],
        "shots": [{"shooter": "red", "origin": [1, 0.9, 0], "direction": [0, 0, 1]}]}


def play_match(test: TestCase, client: Client, headers: Optional[dict[str, str]] = None) -> None:
    level = (ROOT / "examples" / "level.obj").read_bytes()
    test.assertEqual(client.call("PUT /v1/meshes/level", level, headers).status, 201)
    test.assertEqual(client.call("PUT /v1/worlds/arena", WORLD, headers).status, 201)
    verdicts = client.call("POST /v1/worlds/arena/tick", TICK, headers).json
    honest, through_the_wall = verdicts["moves"]
    test.assertTrue(honest["accepted"])
    test.assertEqual(through_the_wall["reason"], "blocked")
    test.assertEqual(verdicts["shots"][0]["body"], "blue")
    test.assertAlmostEqual(verdicts["shots"][0]["distance"], 3.6)
