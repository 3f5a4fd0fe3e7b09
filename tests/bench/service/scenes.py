"""What the service benchmark asks of a server: levels, batches of rays and recorded matches."""
import json
import math
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgpack

from harness import Server
from load import Figures, Load

HERTZ = 30
LAP_TICKS = 120
LAP_RADIUS = 2.5  # which makes a run of 3.9 m/s
REWIND_TICKS = 3
PLAYERS = 64
PLAYERS_FOR_A_SHOT = 4
AREA_FOR_A_PLAYER = 225  # square metres
PLAYER = {"type": "capsule", "radius": 0.4, "height": 1.8}
EYES = 0.6  # above a player's centre
SKY = 40  # above the highest roof
SEEN_AT = "@time seen@"  # which ticks.lua replaces

Point = list[float]
Lap = list[Point]


def must(server: Server, line: str, body: Any = None) -> Any:
    reply = server.call(line, body)
    if reply.status >= 300:
        raise SystemExit(f"{line} got {reply.status}: {reply.body[:500]!r}")
    return reply.json if reply.body else None


def compact(document: Any) -> str:
    return json.dumps(document, separators=(",", ":"))


def encode(document: Any, encoding: str) -> bytes:
    return compact(document).encode() if encoding == "json" else bytes(msgpack.packb(document))


@dataclass
class Level:
    """The library benchmark's level, stored in a server with a world of the same name."""

    server: Server
    program: Path  # that makes the level and its rays
    folder: Path
    cells: int

    def __post_init__(self) -> None:
        self.name = f"level-{self.cells}"
        self.batch_path = f"/v1/worlds/{self.name}/batch"
        must(self.server, f"PUT /v1/meshes/{self.name}", self.input("level"))
        self.put_world(self.name, [])

    def input(self, wanted: str, *counts: int) -> bytes:
        return subprocess.check_output([self.program, wanted, str(self.cells), *map(str, counts)])

    def put_world(self, name: str, bodies: list[Any], **options: Any) -> None:
        level = {"id": "level", "shape": {"type": "mesh", "mesh": self.name}}
        must(self.server, f"PUT /v1/worlds/{name}",
             {"durable": False, **options, "bodies": [level, *bodies]})

    def ask(self, batch: Any) -> Any:
        return must(self.server, f"POST {self.batch_path}", batch)["results"]

    def rays(self, count: int, encoding: str = "json") -> Load:
        request = self.input("rays", count)
        hits = int(self.input("hits", count))
        results = self.ask(request)
        if len(results) != count or sum(result["hit"] for result in results) != hits:
            raise SystemExit("The server's rays and the library's do not agree")
        file = self.folder / f"rays-{self.cells}-{count}.{encoding}"
        file.write_bytes(encode(json.loads(request), encoding))
        return Load(self.batch_path, arguments=(file,), encoding=encoding)

    def parse_and_cast(self, count: int) -> Figures:
        """What that batch costs in-process, where all of its time is the CPU's."""
        microseconds = int(self.input("cost", count)) / 1000
        return Figures(microseconds, 1e6 / microseconds, math.nan, math.nan)

    def lap(self, x: float, z: float, phase: float) -> Lap:
        """A player's places round a circle on the ground, or none if a building is in the way."""
        angles = (phase + math.tau * tick / LAP_TICKS for tick in range(LAP_TICKS))
        starts = [[round(x + LAP_RADIUS * math.cos(angle), 3), SKY,
                   round(z + LAP_RADIUS * math.sin(angle), 3)] for angle in angles]
        drops = [{"op": "sweep", "shape": dict(PLAYER, position=start),
                  "motion": [0, -2 * SKY, 0]} for start in starts]
        hits = self.ask({"queries": drops})
        ground_triangles = 2 * self.cells ** 2
        if any(hit["triangle"] >= ground_triangles for hit in hits):
            return []
        return [[start[0], round(SKY - 2 * SKY * hit["fraction"] + 0.01, 3), start[2]]
                for start, hit in zip(starts, hits)]


class Match:
    """Players who run laps in a level. In each tick a quarter of them shoot at a rival."""

    def __init__(self, level: Level, players: int = PLAYERS) -> None:
        self.level = level
        self.laps: list[Lap] = []
        draws, reach = random.Random(1), math.sqrt(players * AREA_FOR_A_PLAYER) / 2
        while len(self.laps) < players:
            x, z = draws.uniform(-reach, reach), draws.uniform(-reach, reach)
            if lap := level.lap(x, z, draws.uniform(0, math.tau)):
                self.laps.append(lap)
        self.targets = [self.rival(player) for player in range(players)]
        self.frames = [self.frame(tick) for tick in range(LAP_TICKS)]

    def rival(self, player: int) -> int:
        """The player who starts nearest to 30 m away."""
        starts = [lap[0] for lap in self.laps]
        return min((other for other in range(len(starts)) if other != player),
                   key=lambda other: abs(math.dist(starts[player], starts[other]) - 30))

    def shot(self, player: int, tick: int) -> dict[str, Any]:
        x, y, z = self.laps[player][tick]
        origin = [x, round(y + EYES, 3), z]
        seen = self.laps[self.targets[player]][tick - REWIND_TICKS]
        direction = [round(to - start, 3) for start, to in zip(origin, seen)]
        return {"shooter": f"p{player}", "origin": origin, "direction": direction, "at": SEEN_AT,
                "target": f"p{self.targets[player]}"}

    def frame(self, tick: int) -> dict[str, Any]:
        moves = [{"body": f"p{player}", "to": lap[tick], "epoch": 0}
                 for player, lap in enumerate(self.laps)]
        shooters = range(tick % PLAYERS_FOR_A_SHOT, len(self.laps), PLAYERS_FOR_A_SHOT)
        shots = [self.shot(player, tick) for player in shooters]
        return {"moves": moves, "shots": shots}

    def write(self, encoding: str) -> Path:
        """The file for ticks.lua."""
        file = self.level.folder / f"match-{self.level.cells}-{len(self.laps)}.{encoding}"
        frames = (encode(frame, encoding) for frame in self.frames)
        file.write_bytes(b"".join(b"%d\n%s" % (len(frame) - 1, frame[1:]) for frame in frames))
        return file

    def bodies(self) -> list[Any]:
        return [{"id": f"p{player}", "shape": PLAYER, "position": lap[0], "mover": {"max_speed": 6}}
                for player, lap in enumerate(self.laps)]

    def start(self, worlds: int, paced: bool = False, encoding: str = "json",
              **options: Any) -> Load:
        """Makes fresh worlds, and gives the load that plays the match once in each."""
        for world in range(worlds):
            self.level.put_world(f"match-{world}", self.bodies(), **options)
        claims = len(self.laps)
        arguments = (self.write(encoding), HERTZ, REWIND_TICKS / HERTZ, claims,
                     claims // PLAYERS_FOR_A_SHOT, "paced" if paced else "flat-out")
        return Load("/", "ticks.lua", arguments, connections=worlds, threads=worlds,
                    encoding=encoding)
