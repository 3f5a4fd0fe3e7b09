"""Ticks durable worlds a million times, and shows memory, disk use and start-up time on the way.

It fails if memory or disk use in the second half is a quarter above the most of the first.
"""
import http.client
import json
import math
import socket
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from harness import Server

WORLDS, PLAYERS, TICKS, REPORTS = 50, 4, 1_000_000, 10
BALL: dict[str, Any] = {"type": "sphere", "radius": 0.4}
WORLD = {"gravity": [0, 0, 0], "bodies": [
    {"id": "zone", "shape": {**BALL, "radius": 2}, "position": [3, 0, 0], "trigger": True},
    *({"id": i, "shape": BALL, "mover": {"max_speed": 500}} for i in range(PLAYERS))]}


def tick_body(tick: int) -> bytes:
    """Players circle through a trigger, and each tick swaps a grenade for one of a new name."""
    now = tick / 60
    moves: list[dict[str, Any]] = [
        {"body": i, "to": [3 * math.cos(now + i), 0, 3 * math.sin(now + i)]}
        for i in range(PLAYERS)]
    return json.dumps({"tick": tick, "time": now, "moves": moves, "remove": [f"g{tick - 1}"],
                       "upsert": [{"id": f"g{tick}", "shape": BALL}]}).encode()


def tick_all(connections: list[socket.socket], tick: int) -> None:
    body = tick_body(tick)
    for world, connection in enumerate(connections):
        connection.sendall(b"POST /v1/worlds/%d/tick HTTP/1.1\r\nHost: localhost\r\n"
                           b"Content-Length: %d\r\n\r\n%s" % (world, len(body), body))
    for connection in connections:
        reply = b""
        while not reply.endswith(b"}\n") and (more := connection.recv(65536)):
            reply += more
        if not reply.startswith(b"HTTP/1.1 200"):
            raise http.client.HTTPException(reply)


def mebibytes(server: Server, folder: Path) -> tuple[float, float]:
    """Of memory and of disk."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    resident = int(status.split("VmRSS:")[1].split()[0]) * 1024
    return resident / 2 ** 20, sum(path.stat().st_size for path in folder.iterdir()) / 2 ** 20


def soak(server: Server, folder: Path) -> list[tuple[float, float]]:
    for world in range(WORLDS):
        server.call(f"PUT /v1/worlds/{world}", WORLD)
    connections = [socket.create_connection((server.host, server.port)) for _ in range(WORLDS)]
    samples = []
    started = time.monotonic()
    print("ticks\tseconds\tmemory MiB\tdisk MiB")
    for tick in range(1, TICKS // WORLDS + 1):
        tick_all(connections, tick)
        if tick * WORLDS % (TICKS // REPORTS) == 0:
            memory, disk = mebibytes(server, folder)
            samples.append((memory, disk))
            print(f"{tick * WORLDS}\t{time.monotonic() - started:.0f}\t{memory:.1f}\t{disk:.1f}",
                  flush=True)
    return samples


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        with Server("--data", folder) as server:
            samples = soak(server, Path(folder))
            server.crash()
        started = time.monotonic()
        with Server("--data", folder):
            print(f"start after a crash: {time.monotonic() - started:.2f} s")
    half = REPORTS // 2
    return any(max(series[half:]) > 1.25 * max(series[:half]) for series in zip(*samples))


if __name__ == "__main__":
    sys.exit(main())
