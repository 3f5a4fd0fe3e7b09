"""Measures the server under wrk on loopback. `make bench-service` runs this."""
import argparse
import csv
import math
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Callable, Iterator

from harness import Server
from load import CONNECTIONS, Figures, Load, apply, measure, nginx, resident_bytes
from scenes import HERTZ, Level, Match, compact, must

CELLS = 300
TENFOLD_CELLS = 949
RAYS = 1000
MATCHES = 200
SECONDS = 2
ROUNDS = 7
ENCODINGS = {"json": "JSON", "msgpack": "MessagePack"}
# Few enough that each world plays for much longer than its history.
FEW_CONNECTIONS = 2

BOXES = {
    "a": {"type": "box", "half_extents": [0.5, 0.4, 0.6], "position": [0.7, 0.3, 0.2],
          "rotation": [0.1826, 0.3651, 0.5477, 0.7303]},
    "b": {"type": "box", "half_extents": [0.6, 0.5, 0.3], "position": [0, 0, 0],
          "rotation": [0, 0.3827, 0, 0.9239]},
}

Row = dict[str, object]
Start = Callable[[int], Load]  # for so many connections


def contact_load(level: Level) -> Load:
    if not must(level.server, "POST /v1/contact", BOXES)["overlap"]:
        raise SystemExit("The boxes should overlap")
    file = level.folder / "contact.json"
    file.write_text(compact(BOXES))
    return Load("/v1/contact", arguments=(file,))


def cheapest(runs: dict[str, Callable[[], Figures]]) -> dict[str, Figures]:
    """For each run, the cheapest of a few interleaved rounds."""
    rounds = [[run() for run in runs.values()] for _ in range(ROUNDS)]
    return {name: min(tries, key=attrgetter("cpu")) for name, tries in zip(runs, zip(*rounds))}


def cost_row(name: str, figures: Figures, against: str, baseline: float, alone: Figures) -> Row:
    return {"request": name, "cpu_us": figures.cpu, "against": against, "against_us": baseline,
            "ratio": figures.cpu / baseline, "p50_us": figures.p50, "p99_us": figures.p99,
            "alone_p50_us": alone.p50, "alone_p99_us": alone.p99}


def costs(level: Level) -> Iterator[Row]:
    """CPU for each request, with its latency among 32 connections and on one alone."""
    server, match = level.server, Match(level)

    def again(load: Load) -> Start:
        return lambda connections: replace(load, connections=connections)

    # Each request, with how to start it and what it is set against.
    requests: dict[str, tuple[Start, str]] = {
        "healthz": (again(Load("/healthz")), "nginx"),
        "box-box contact": (again(contact_load(level)), "nginx"),
        "tick": (match.start, "nginx"),
        "tick in MessagePack": (partial(match.start, encoding="msgpack"), "nginx"),
        "durable tick": (partial(match.start, durable=True), "tick"),
        "durable tick in MessagePack": (partial(match.start, encoding="msgpack", durable=True),
                                        "tick in MessagePack"),
        "1,000 rays": (again(level.rays(RAYS)), "parse and cast"),
        "1,000 rays in MessagePack": (again(level.rays(RAYS, "msgpack")), "1,000 rays"),
    }

    def run(start: Start, connections: int = CONNECTIONS, seconds: int = SECONDS) -> Figures:
        return measure(server, start(connections), seconds)

    with nginx(level.folder) as rival:
        best = cheapest({"nginx": lambda: measure(rival, Load("/"), SECONDS),
                         **{name: partial(run, start) for name, (start, _) in requests.items()},
                         "parse and cast": lambda: level.parse_and_cast(RAYS)})
    for name, (start, against) in requests.items():
        alone = min((run(start, 1, 1) for _ in range(ROUNDS)), key=attrgetter("p99"))
        yield cost_row(name, best[name], against, best[against].cpu, alone)


def mixed(level: Level) -> Iterator[Row]:
    """The latency of small requests, with and without heavy ones beside them."""
    small = replace(contact_load(level), connections=FEW_CONNECTIONS)
    heavy = replace(level.rays(10 * RAYS), connections=8)
    quiet = measure(level.server, small, SECONDS)
    with ThreadPoolExecutor() as pool:
        batches = pool.submit(apply, level.server, heavy, SECONDS + 1)
        busy = apply(level.server, small, SECONDS)
        batches.result()
    for beside, figures in (("nothing", quiet), ("8 batches of 10,000 rays", busy)):
        yield {"beside": beside, "per_second": figures.rate, "p50_us": figures.p50,
               "p99_us": figures.p99}


def play_matches(level: Level, encoding: str) -> Row:
    start = partial(Match(level).start, MATCHES, paced=True, encoding=encoding)
    before = resident_bytes(level.server)
    figures = measure(level.server, start(), 2 * SECONDS)
    # A server that cannot keep up needs longer to play two seconds of each match.
    needed = math.ceil(2 * HERTZ * MATCHES / figures.rate)
    if needed > 2 * SECONDS:
        figures = measure(level.server, start(), min(needed, 20))
    grown = resident_bytes(level.server) - before
    return {"encoding": ENCODINGS[encoding], "matches": MATCHES, "hertz": figures.rate / MATCHES,
            "cpu_us": figures.cpu, "cores": figures.cpu * figures.rate / 1e6,
            "for_a_core": 1e6 / HERTZ / figures.cpu, "p50_us": figures.p50, "p99_us": figures.p99,
            "kib_each": grown / MATCHES / 1024}


def matches(level: Level) -> Iterator[Row]:
    """Many matches in real time, for long enough to fill their history."""
    for encoding in ENCODINGS:
        with Server() as server:  # which has no freed memory to use again
            yield play_matches(replace(level, server=server), encoding)


def scaling(level: Level) -> Iterator[Row]:
    """Each cost again, with one thing ten times as large."""
    def cpu(load: Load) -> float:
        return measure(level.server, replace(load, connections=FEW_CONNECTIONS), SECONDS).cpu

    def row(request: str, tenfold: str, usual: float, load: Load) -> Row:
        cost = cpu(load)
        return {"request": request, "tenfold": tenfold, "usual_us": usual, "cpu_us": cost,
                "ratio": cost / usual}

    large = replace(level, cells=TENFOLD_CELLS)
    match = Match(level)
    crowded = Match(level, 10 * len(match.laps))
    tick = cpu(match.start(FEW_CONNECTIONS))
    yield row("tick", "bodies, claims and shots", tick, crowded.start(FEW_CONNECTIONS))
    yield row("tick", "triangles", tick, Match(large).start(FEW_CONNECTIONS))
    yield row("tick", "history", tick, match.start(FEW_CONNECTIONS, history=10))
    rays = level.rays(RAYS)
    batch = cpu(rays)
    yield row("1,000 rays", "batch size", batch, level.rays(10 * RAYS))
    yield row("1,000 rays", "triangles", batch, large.rays(RAYS))
    level.put_world(level.name, match.bodies())
    among_players = cpu(rays)
    level.put_world(level.name, crowded.bodies())
    yield row("1,000 rays among players", "bodies", among_players, rays)


# Each table has a fresh server. Against nginx's one process, it has one event loop.
TABLES = {costs: ("--loops", "1"), mixed: (), matches: (), scaling: ()}


def report(rows: list[Row], file: Path) -> None:
    lines = [list(rows[0])]
    lines += [[f"{value:.5g}" if isinstance(value, float) else str(value) for value in row.values()]
              for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines)]
    for line in lines:
        print("  ".join(text.ljust(width) for text, width in zip(line, widths)).rstrip())
    with file.open("w", newline="") as output:
        csv.writer(output, delimiter="\t", lineterminator="\n").writerows(lines)


def main() -> None:
    names = [table.__name__ for table in TABLES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path, help="the program built from input.cpp")
    parser.add_argument("results", type=Path, help="the folder for bench-service-*.tsv")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    options = parser.parse_args()
    for table, flags in TABLES.items():
        if table.__name__ in options.only:
            print(f"\n{table.__name__}: {table.__doc__}", flush=True)
            with tempfile.TemporaryDirectory() as folder, Server(*flags) as server:
                rows = list(table(Level(server, options.input, Path(folder).resolve(), CELLS)))
            report(rows, options.results / f"bench-service-{table.__name__}.tsv")


if __name__ == "__main__":
    main()
