"""A match whose verdicts depend on the past: on a push, and on where a player lately was."""
from typing import Any

from everything import BALL, send
from harness import Server

STORED_TICKS = 6


def player(name: str, x: float, z: float) -> dict[str, Any]:
    return {"id": name, "shape": {"type": "capsule", "radius": 0.4, "height": 1.8},
            "position": [x, 0.9, z], "mover": {"max_speed": 6}}


PLAYGROUND = [{"id": "floor", "shape": {"type": "halfspace", "normal": [0, 1, 0], "offset": 0}},
              {"id": "ring", "shape": BALL, "position": [0.5, 1.5, 0], "trigger": True},
              player("flier", 0, 0), player("runner", 30, 10), player("sniper", 30, 40)]


def jump_pad_tick(number: int) -> dict[str, Any]:
    """One player is launched, and another is shot where it was 0.3 s ago, 1.5 m back."""
    now = number / 20
    seen = max(0, now - 0.3)
    launch = {"id": "flier", "push": {"velocity": [12, 15, 0], "seconds": 2}}
    return {"tick": number, "time": now, "upsert": [launch] if number == 1 else [],
            "moves": [{"body": "flier", "to": [12 * now, 0.9 + 15 * now - 4.905 * now ** 2, 0]},
                      {"body": "runner", "to": [30 + 5 * now, 0.9, 10]}],
            "shots": [{"shooter": "sniper", "target": "runner", "at": seen, "origin": [30, 1, 40],
                       "direction": [5 * seen, 0, -30]}]}


def refusals(server: Server, number: int) -> list[Any]:
    reply = send(server, "POST /v1/worlds/w/tick", jump_pad_tick(number))
    return [each for each in reply["moves"] + reply["shots"] if not each["accepted"]]


def fill(server: Server) -> None:
    """Leaves a player in flight, and a log that has lost its head."""
    send(server, "PUT /v1/worlds/w", {"time": -10, "expires_after": 1e12, "bodies": PLAYGROUND})
    for number in range(66):
        send(server, "PATCH /v1/worlds/w/bodies/floor", {"data": f"{number:4000}"})
    for number in range(1, STORED_TICKS + 1):
        refusals(server, number)


def refusals_after_fill(server: Server) -> list[Any]:
    """It begins with a retry."""
    return [each for number in range(STORED_TICKS, 30) for each in refusals(server, number)]
