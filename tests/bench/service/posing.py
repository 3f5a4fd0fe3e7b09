"""Measures the CPU that posing 64 players of 16 parts adds to a tick on the real server."""
import math
import struct
from pathlib import Path
from typing import Any

import msgpack

from harness import Server
from scenes import must

PLAYERS = 64
PARTS = 16
HERTZ = 60
TICKS = 600
ROUNDS = 5
LIMB: dict[str, Any] = {"type": "capsule", "radius": 0.1, "height": 0.5}
HITBOXES = {"type": "compound", "shapes": [{**LIMB, "name": f"part {i}"} for i in range(PARTS)]}


def cpu_nanoseconds(server: Server) -> int:
    """Of all its threads, and finer than the clock ticks of /proc's `stat`."""
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(file.read_text().split()[0]) for file in threads)


def poses_at(phase: int) -> bytes:
    swings = [math.sin(phase / 10 + part) for part in range(PARTS)]
    return b"".join(struct.pack("<7f", swing / 3, part / 10, 0, swing, 0.1, 0.2, 1)
                    for part, swing in enumerate(swings))


def ticks_of(is_posed: bool) -> list[bytes]:
    frames = [poses_at(phase) for phase in range(TICKS + PLAYERS)]

    def upsert(player: int, tick: int) -> dict[str, Any]:
        moved = {"id": player, "position": [3 * player, 0, tick / 10]}
        return {**moved, "hitbox_poses": frames[tick + player]} if is_posed else moved

    return [msgpack.packb({"tick": tick + 1, "time": (tick + 1) / HERTZ,
                           "upsert": [upsert(player, tick) for player in range(PLAYERS)]})
            for tick in range(TICKS)]


def microseconds_a_tick(server: Server, ticks: list[bytes], durable: bool) -> float:
    bodies = [{"id": player, "shape": LIMB, "hitboxes": HITBOXES} for player in range(PLAYERS)]
    must(server, "PUT /v1/worlds/w", {"bodies": bodies, "durable": durable})
    before = cpu_nanoseconds(server)
    for tick in ticks:
        must(server, "POST /v1/worlds/w/tick", tick)
    return (cpu_nanoseconds(server) - before) / len(ticks) / 1000


def main() -> None:
    kinds = ticks_of(False), ticks_of(True)
    with Server() as server:
        for durable in (False, True):
            rounds = [[microseconds_a_tick(server, ticks, durable) for ticks in kinds]
                      for _ in range(ROUNDS)]
            plain, posed = (min(tries[kind] for tries in rounds) for kind in (0, 1))
            print(f"a {'durable ' if durable else ''}tick on the server: {plain:.0f} us to move "
                  f"{PLAYERS} players, and {posed - plain:.0f} us more to pose them")


if __name__ == "__main__":
    main()
